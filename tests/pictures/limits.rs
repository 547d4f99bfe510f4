//! Drawing under a memory budget, a time limit and a cancel token.

use std::time::Duration;

use sparselife::render::{ImageFormat, Renderer, Scene};
use sparselife::{CancelToken, Control, ErrorKind, Pattern, Rect};

use crate::decode::{self, LIVE};

const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Svg, ImageFormat::Gif];
const SQUARE: Rect = Rect::new(0, 0, 600, 600);

/// Cells that no format can compress below 45,000 bytes.
fn noise(seed: u64) -> Pattern {
    Pattern::soup(SQUARE, 0.5, seed).unwrap()
}

/// One pixel for each cell of [`SQUARE`].
fn under(control: Control<'static>) -> Renderer {
    Renderer::new().window(SQUARE).cell_size(1).caption(false).control(control)
}

fn within(bytes: u64) -> Renderer {
    under(Control::new().max_memory(bytes))
}

#[test]
fn a_picture_with_far_more_pixels_than_the_budget_has_bytes_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let picture = within(1_000).draw(noise(1)).unwrap();
    for (name, decode) in [("a.png", decode::png as fn(&[u8]) -> _), ("a.svg", decode::svg)] {
        let path = folder.path().join(name);
        picture.save(&path).unwrap();
        let image = decode(&std::fs::read(path).unwrap());
        assert!(image.cells(SQUARE, 0, 1, LIVE).into_iter().eq(noise(1).cells()), "{name}");
    }
}

#[test]
fn a_file_in_memory_counts_against_the_budget() {
    for format in FORMATS {
        let error = within(40 << 10).draw(noise(1)).unwrap().to_bytes(format).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit, "{format}");
        assert!(error.to_string().contains("40 KiB"), "{error}");

        let expected = under(Control::new()).draw(noise(1)).unwrap().to_bytes(format).unwrap();
        let enough = within(3 * expected.len() as u64);
        assert!(enough.draw(noise(1)).unwrap().to_bytes(format).unwrap() == expected, "{format}");
    }
}

#[test]
fn the_differences_of_a_comparison_count_against_the_budget() {
    let scene = Scene::comparison(&noise(1), &noise(2), SQUARE).unwrap();
    assert_eq!(within(20_000).draw(scene.clone()).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert!(within(2 << 20).draw(scene).is_ok());
}

#[test]
fn zoomed_out_the_copy_of_a_windows_cells_counts_against_the_budget() {
    let draw = |bytes: u64| {
        let renderer = Renderer::new().window(Rect::new(1, 1, 590, 590)).size(200, 200);
        renderer.control(Control::new().max_memory(bytes)).draw(noise(1))
    };
    assert_eq!(draw(20_000).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert!(draw(1 << 20).is_ok());
}

#[test]
fn animations_share_a_budget_for_as_long_as_they_live() {
    // Each keeps a byte for each of its 360,000 pixels.
    let renderer = within(500_000);
    let mut first = renderer.animation(None);
    let mut second = renderer.animation(None);
    first.push(Pattern::new()).unwrap();
    assert_eq!(second.push(Pattern::new()).unwrap_err().kind(), ErrorKind::MemoryLimit);
    drop(first);
    second.push(Pattern::new()).unwrap();
}

#[test]
fn an_animation_goes_on_after_a_frame_that_ran_out_of_memory_half_way() {
    let mut animation = within(360_000 + 30_000).animation(None);
    let top_rows = noise(1).cropped(Rect::new(0, 0, 600, 10));
    animation.push(Pattern::new()).unwrap();
    assert_eq!(animation.push(noise(1)).unwrap_err().kind(), ErrorKind::MemoryLimit);
    // The refused frame began with these same rows, but no viewer has seen them.
    animation.push(&top_rows).unwrap();
    let frames = decode::gif(&animation.into_bytes().unwrap());
    assert_eq!(frames.len(), 2);
    assert!(frames[1].0.cells(SQUARE, 0, 1, LIVE).into_iter().eq(top_rows.cells()));
}

#[test]
fn pictures_and_animations_keep_their_renderers_token() {
    let folder = tempfile::tempdir().unwrap();
    let token = CancelToken::new();
    let renderer = under(Control::new().cancel_token(&token));
    let picture = renderer.draw(noise(1)).unwrap();
    let [mut kept, mut saved] = [renderer.animation(None), renderer.animation(None)];
    kept.push(noise(1)).unwrap();
    saved.push(noise(1)).unwrap();

    token.cancel();
    for format in FORMATS {
        assert_eq!(picture.to_bytes(format).unwrap_err().kind(), ErrorKind::Cancelled);
        let path = folder.path().join(format!("a.{format}"));
        assert_eq!(picture.save(path).unwrap_err().kind(), ErrorKind::Cancelled);
    }
    assert_eq!(saved.save(folder.path().join("b.gif")).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(kept.push(noise(2)).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(decode::gif(&kept.into_bytes().unwrap()).len(), 1);
}

#[test]
fn nothing_is_drawn_once_the_time_limit_has_passed() {
    let renderer = under(Control::new().time_limit(Duration::ZERO));
    assert_eq!(renderer.draw(noise(1)).unwrap_err().kind(), ErrorKind::TimeLimit);
}
