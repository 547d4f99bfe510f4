//! Fitting a picture to the main part, and the scale in the caption.

use sparselife::render::{Fit, ImageFormat, Renderer, Scene};
use sparselife::{CancelToken, Control, ErrorKind, Pattern, Rect, Universe, catalog};

use crate::decode;

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern);
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn known(name: &str, generations: u64) -> Pattern {
    after(&catalog::get(name).unwrap(), generations)
}

fn main_part(scene: impl Into<Scene>) -> Rect {
    Renderer::new().fit(Fit::Main).bounds(scene).unwrap().unwrap()
}

fn caption(renderer: Renderer, pattern: Pattern) -> Vec<String> {
    decode::svg_texts(&renderer.draw(pattern).unwrap().to_bytes(ImageFormat::Svg).unwrap())
}

#[test]
fn the_main_part_of_a_methuselah_is_all_but_its_gliders() {
    // The published final populations, less five cells for each glider that escapes.
    for (name, ash) in [("r-pentomino", 116 - 6 * 5), ("acorn", 633 - 13 * 5)] {
        for generations in [10_000, 1_000_000_000_000] {
            let pattern = known(name, generations);
            let part = main_part(&pattern);
            assert_eq!(pattern.cropped(part).population(), ash, "{name}");
            assert!(part.width.max(part.height) < 230, "{name}: {part}");
        }
    }
}

#[test]
fn the_main_part_of_a_gun_is_the_gun_however_long_its_stream() {
    for name in catalog::guns() {
        let gun = catalog::get(name).unwrap();
        // A multiple of the periods 30, 46 and 120.
        let part = main_part(after(&gun, 2_760_000_000_000));
        assert!(
            part.contains_rect(gun.bounds().unwrap()) && part.width.max(part.height) < 250,
            "{name}: {part}"
        );
    }
}

#[test]
fn the_main_part_of_a_puffer_has_the_whole_trail_and_the_engine() {
    // Paul Callahan's ten cells become a switch engine, which moves up and left at c/12 and leaves blocks.
    let puffer = after(&"6bo$4bob2o$4bobo$4bo$2bo$obo!".parse().unwrap(), 48_000);
    let part = main_part(&puffer);
    assert!(part.contains_rect(Rect::new(-3_950, -3_950, 3_950, 3_950)) && part.width < 4_300, "{part}");
    assert_eq!(part.top_left(), puffer.bounds().unwrap().top_left());
}

#[test]
fn a_pattern_with_no_minor_part_is_shown_whole() {
    let pulsar = known("pulsar", 0);
    let far_apart = &pulsar | pulsar.shifted(1 << 40, 1 << 30).unwrap();
    let chaos = after(&known("acorn", 0).with_rule("B2/S".parse().unwrap()), 150);
    let corners = Pattern::from_iter([(i64::MIN, i64::MIN), (i64::MAX, i64::MAX)]);
    for pattern in [known("glider", 100), pulsar, far_apart, chaos, corners] {
        assert_eq!(Some(main_part(&pattern)), pattern.bounds());
    }
    assert_eq!(Renderer::new().fit(Fit::Main).bounds(Pattern::new()).unwrap(), None);
}

#[test]
fn a_few_far_cells_are_left_out_even_if_there_is_no_memory_for_a_run() {
    let ash = after(&Pattern::soup(Rect::new(0, 0, 200, 200), 0.4, 1).unwrap(), 100);
    let with_blinker = &ash | known("blinker", 0).shifted(-1 << 50, 77).unwrap();
    for bytes in [0, 64 << 20] {
        let renderer = Renderer::new().fit(Fit::Main).control(Control::new().max_memory(bytes));
        let part = renderer.bounds(&with_blinker).unwrap().unwrap();
        assert!(with_blinker.cropped(part) == ash && part.width < 320, "{part}");
    }
}

#[test]
fn a_comparison_keeps_its_board_in_view() {
    let board = Rect::new(-300, -300, 600, 600);
    let scene = Scene::comparison(&Pattern::new(), &known("r-pentomino", 100_000), board).unwrap();
    assert_eq!(main_part(scene), board);
}

#[test]
fn looking_for_the_main_part_can_be_cancelled() {
    let token = CancelToken::new();
    token.cancel();
    let renderer = Renderer::new().fit(Fit::Main).control(Control::new().cancel_token(&token));
    assert_eq!(renderer.bounds(known("acorn", 0)).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn the_caption_says_when_the_view_is_zoomed_out_or_partial() {
    let pair = Pattern::from_iter([(0, 0), (999_999, 0)]).with_name("pair");
    let renderer = Renderer::new().window(Rect::new(0, 0, 1_000_000, 1)).size(500, 100);
    assert_eq!(caption(renderer.clone(), pair.clone()), ["pair", "scale 1:2,000", "gen 0", "pop 2"]);
    assert_eq!(caption(renderer, pair.with_name("x".repeat(500)))[..2], [&"x".repeat(65), "scale 1:2,000"]);
    let ash = known("r-pentomino", 100_000).with_name("R");
    assert_eq!(caption(Renderer::new().fit(Fit::Main), ash), ["R", "main part", "gen 100,000", "pop 116"]);
}
