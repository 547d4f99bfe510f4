//! Pictures of one generation.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::render::{self, ImageFormat, Renderer, Scene, Theme};
use sparselife::{Cell, Engine, ErrorKind, Pattern, Rect, Universe};

use crate::decode::{self, BACKGROUND, DIFFERING, EDGE, ESCAPED, Image, LIVE, brightness};

fn bare() -> Renderer {
    Renderer::new().caption(false)
}

fn image(renderer: &Renderer, scene: impl Into<Scene>) -> Image {
    decode::png(&renderer.draw(scene).unwrap().to_bytes(ImageFormat::Png).unwrap())
}

fn glider() -> Pattern {
    "bo$2bo$3o!".parse().unwrap()
}

fn cells(reach: i64) -> impl Strategy<Value = BTreeSet<Cell>> {
    prop::collection::btree_set((-reach..reach, -reach..reach).prop_map(Cell::from), 0..300)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_shows_exactly_the_cells_in_the_window(
        live in cells(20),
        (x, y, width, height) in (-25..10i64, -25..10i64, 1..40u64, 1..40u64),
        size in 1..9usize,
        offset in prop::sample::select(vec![0, (1i64 << 62) - 100, 100 - (1i64 << 62)]),
    ) {
        let live: BTreeSet<_> = live.iter().map(|cell| Cell::new(cell.x + offset, cell.y - offset)).collect();
        let window = Rect::new(x + offset, y - offset, width, height);
        let picture = bare().window(window).cell_size(size as u32).draw(Pattern::from_iter(live.clone())).unwrap();
        let png = decode::png(&picture.to_bytes(ImageFormat::Png).unwrap());
        prop_assert_eq!((png.width, png.height), (width as usize * size, height as usize * size));
        let expected: BTreeSet<_> = live.into_iter().filter(|&cell| window.contains(cell)).collect();
        prop_assert_eq!(png.cells(window, 0, size, LIVE), expected);
        prop_assert!(png == decode::svg(&picture.to_bytes(ImageFormat::Svg).unwrap()));
        prop_assert!(png == decode::gif(&picture.to_bytes(ImageFormat::Gif).unwrap())[0].0);
    }

    #[test]
    fn populations_count_the_cells_of_each_square(
        live in cells(200),
        (x, y) in (-100..100i64, -100..100i64),
        (side, columns, rows) in (1..64i64, 0..12i64, 0..12i64),
    ) {
        let mut expected = vec![0.0; (columns * rows) as usize];
        for cell in &live {
            let (column, row) = ((cell.x - x).div_euclid(side) + columns / 2, (cell.y - y).div_euclid(side) + rows / 2);
            if (0..columns).contains(&column) && (0..rows).contains(&row) {
                expected[(row * columns + column) as usize] += 1.0;
            }
        }
        let pattern = Pattern::from_iter(live);
        let found = render::populations(&pattern, Cell::new(x, y), side as u64, columns as u32, rows as u32);
        prop_assert_eq!(found.unwrap(), expected);
    }

    #[test]
    fn a_fitted_picture_has_the_size_asked_for_and_loses_no_cell(
        live in cells(12),
        (width, height) in (30..140u32, 30..140u32),
    ) {
        let png = image(&bare().size(width, height), Pattern::from_iter(live.clone()));
        prop_assert_eq!((png.width, png.height), (width as usize, height as usize));
        // Each cell is a whole square of pixels.
        prop_assert!((1..140).any(|side| png.count(LIVE) == live.len() * side * side));
    }

    #[test]
    fn any_options_give_a_picture_or_an_error(
        corners in prop::collection::vec(prop::sample::select(vec![i64::MIN, -3, 0, 900, i64::MAX]), 0..6),
        window in prop::option::of((any::<i64>(), prop::sample::select(vec![0, 1, 77, u64::MAX]))),
        size in prop::option::of((0..70u32, 50..130u32)),
        cell_size in prop::option::of(prop::sample::select(vec![0, 1, 7, u32::MAX])),
        (caption, compared) in any::<(bool, bool)>(),
    ) {
        let pattern: Pattern = corners.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let mut renderer = Renderer::new().caption(caption);
        if let Some((start, side)) = window {
            renderer = renderer.window(Rect::new(start, !start, side, side));
        }
        if let Some((width, height)) = size {
            renderer = renderer.size(width, height);
        }
        if let Some(pixels) = cell_size {
            renderer = renderer.cell_size(pixels);
        }
        let scene = match compared {
            true => Scene::comparison(&glider(), &pattern, Rect::new(0, 0, 3, 3)).unwrap(),
            false => pattern.into(),
        };
        match renderer.draw(scene) {
            Ok(picture) => {
                let png = decode::png(&picture.to_bytes(ImageFormat::Png).unwrap());
                prop_assert_eq!((png.width as u32, png.height as u32), size.unwrap_or((picture.width(), picture.height())));
            }
            Err(error) => prop_assert!(matches!(error.kind(), ErrorKind::InvalidArgument | ErrorKind::TooLarge)),
        }
    }
}

#[test]
fn populations_are_the_same_for_cells_that_are_still_in_the_engine() {
    let soup = Pattern::soup(Rect::new(-50, -50, 100, 100), 0.4, 1).unwrap();
    let universe = Universe::builder().engine(Engine::HashLife).build(&soup).unwrap();
    for side in [1, 3, 8, 9] {
        let count = |pattern: &Pattern| render::populations(pattern, Cell::new(7, -3), side, 9, 6).unwrap();
        assert_eq!(count(&universe.pattern()), count(&soup));
    }
}

#[test]
fn zoomed_out_a_denser_place_is_brighter() {
    let mut pattern = Pattern::new();
    for (index, density) in [0.0, 0.02, 0.2, 1.0].into_iter().enumerate() {
        pattern |= Pattern::soup(Rect::new(100 * index as i64, 0, 100, 100), density, 1).unwrap();
    }
    let png = image(&bare().window(Rect::new(0, 0, 400, 100)).size(8, 2), pattern);
    let shades = [0, 2, 4, 6].map(|x| png.at(x, 0));
    assert_eq!((shades[0], shades[3]), (BACKGROUND, LIVE));
    assert!(shades.is_sorted_by(|&a, &b| brightness(a) < brightness(b)), "{shades:?}");
}

#[test]
fn one_cell_is_visible_beside_a_million() {
    let mut pattern = Pattern::soup(Rect::new(0, 0, 1000, 1000), 1.0, 0).unwrap();
    pattern.extend([(75_500_000_000, 25_500_000_000)]);
    let png =
        image(&bare().window(Rect::new(0, 0, 100_000_000_000, 100_000_000_000)).size(100, 100), pattern);
    assert!(brightness(png.at(75, 25)) > brightness(BACKGROUND) + 250);
    assert_eq!(png.at(25, 75), BACKGROUND);
}

#[test]
fn a_stream_of_a_trillion_gliders_is_an_unbroken_line() {
    let stream = (0..40)
        .fold(glider(), |stream, doubling| &stream | stream.shifted(8 << doubling, 8 << doubling).unwrap());
    assert_eq!(stream.population(), 5 << 40);
    let png = image(&bare().window(stream.bounds().unwrap()).size(300, 300), stream);
    assert!((0..300).all(|place| brightness(png.at(place, place)) > brightness(BACKGROUND) + 400));
    assert!((5..300).all(|place| png.at(place, place - 5) == BACKGROUND));
}

#[test]
fn zoomed_out_nothing_shows_from_beyond_the_window() {
    let beyond = Pattern::from_iter([(95, 50), (50, 95)]);
    let png = image(&bare().window(Rect::new(0, 0, 95, 95)).size(10, 10), beyond);
    assert_eq!(png.count(BACKGROUND), 100);
}

#[test]
fn a_glow_surrounds_a_lone_cell_in_every_row_of_a_large_picture() {
    // Two cells to a pixel. The lit pixels are 4 columns apart, so their glows do not touch.
    let pixels: Vec<(usize, usize)> = (1..399).map(|y| (1 + 4 * y, y)).collect();
    let cells = pixels.iter().map(|&(x, y)| (2 * x as i64, 2 * y as i64));
    let png = image(&bare().window(Rect::new(0, 0, 3200, 800)).size(1600, 400), Pattern::from_iter(cells));
    assert_eq!(png.count(LIVE), pixels.len());
    assert_eq!(png.count(BACKGROUND), 1600 * 400 - 9 * pixels.len());
    assert!(pixels.iter().all(|&(x, y)| png.at(x, y) == LIVE));
}

#[test]
fn a_name_is_shown_as_text_whatever_it_holds() {
    for (name, shown) in [("<script>&", "<script>&"), ("]]>\"'\u{1b}é", "]]>\"'\u{fffd}é")] {
        let picture = Renderer::new().draw(glider().with_name(name).with_generation(1234)).unwrap();
        assert_eq!(
            decode::svg_texts(&picture.to_bytes(ImageFormat::Svg).unwrap()),
            [shown, "gen 1,234", "pop 5"]
        );
    }
}

#[test]
fn a_png_spells_its_caption_and_a_long_one_is_cut() {
    let png = image(&Renderer::new(), glider().with_name("t"));
    let row =
        |y: usize| [0, 1, 2, 3, 4].map(|x| brightness(png.at(10 + 2 * x, png.height - 46 + 2 * y)) > 600);
    assert!(row(0) == [true; 5] && (1..7).all(|y| row(y) == [false, false, true, false, false]));
    let long = image(&Renderer::new(), glider().with_name("W".repeat(10_000)));
    assert_eq!((long.width, long.height, long.count(LIVE)), (png.width, png.height, png.count(LIVE)));
}

#[test]
fn the_light_theme_has_dark_cells_on_white() {
    let png = image(&bare().theme(Theme::Light).window(Rect::new(0, 0, 3, 3)).cell_size(1), glider());
    assert_eq!(png.at(0, 0), [255; 3]);
    assert!(brightness(png.at(1, 0)) < 200);
}

#[test]
fn a_bounded_grid_has_its_edge_drawn() {
    let (window, torus) = (Rect::new(-5, -5, 10, 10), "B3/S23:T8,6".parse().unwrap());
    let png = image(&bare().window(window).cell_size(1), glider().with_rule(torus));
    let ring = Pattern::from_iter(png.cells(window, 0, 1, EDGE));
    assert_eq!((ring.bounds(), ring.population()), (Some(Rect::new(-5, -4, 10, 8)), 10 * 8 - 8 * 6));
}

#[test]
fn a_comparison_marks_the_edge_the_differences_and_the_escaped() {
    let set = |cells: &[(i64, i64)]| cells.iter().copied().map(Cell::from).collect::<BTreeSet<_>>();
    let (bounded, unbounded) =
        (Pattern::from_iter([(0, 0), (1, 1)]), Pattern::from_iter([(0, 0), (2, 1), (4, 2)]));
    let scene = Scene::comparison(&bounded, &unbounded, Rect::new(0, 0, 3, 3)).unwrap();
    let window = Rect::new(-1, -1, 6, 5);
    let png = image(&bare().window(window).cell_size(10), scene.clone());
    let panel = |left| [LIVE, DIFFERING, ESCAPED].map(|colour| png.cells(window, left, 10, colour));
    assert_eq!(panel(0), [set(&[(0, 0)]), set(&[(1, 1)]), set(&[])]);
    assert_eq!(panel(png.width - 60), [set(&[(0, 0)]), set(&[(2, 1)]), set(&[(4, 2)])]);
    for left in [0, png.width - 60] {
        assert_eq!([(10, 35), (40, 15), (35, 10), (15, 40)].map(|(x, y)| png.at(left + x, y)), [EDGE; 4]);
    }
    let svg = Renderer::new().draw(scene).unwrap().to_bytes(ImageFormat::Svg).unwrap();
    assert_eq!(
        decode::svg_texts(&svg),
        ["bounded", "unbounded", "B3/S23", "gen 0", "differing 2", "escaped 1"]
    );
}

#[test]
fn zoomed_out_a_single_differing_cell_stands_out() {
    let board = Rect::new(-1_000_000, -1_000_000, 2_000_000, 2_000_000);
    let scene = Scene::comparison(&Pattern::new(), &Pattern::from_iter([(7, 7)]), board).unwrap();
    assert!(image(&bare(), scene).count(DIFFERING) >= 25);
}

#[test]
fn impossible_options_are_refused_by_name() {
    for (renderer, words) in [
        (bare().window(Rect::new(1, 2, 0, 5)), "window 0×5 at (1, 2) has no cells"),
        (bare().cell_size(0), "at least 1 pixel"),
        (bare().size(20_000, 10), "20000×10 pixels is too large"),
        (bare().cell_size(5_000), "35000×35000 pixels is too large"),
        (bare().size(0, 10), "no room"),
        (bare().size(9, 9).cell_size(10), "does not fit"),
        (Renderer::new().size(100, 40), "leave out the caption"),
    ] {
        let message = renderer.draw(glider()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(
        render::populations(&glider(), Cell::new(0, 0), 0, 1, 1).unwrap_err().kind(),
        ErrorKind::InvalidArgument
    );
    let vast = render::populations(&glider(), Cell::new(0, 0), 1, u32::MAX, u32::MAX);
    assert_eq!(vast.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn saving_follows_the_ending() {
    let (folder, picture) = (tempfile::tempdir().unwrap(), Renderer::new().draw(glider()).unwrap());
    for (name, format) in
        [("a.png", ImageFormat::Png), ("a.SVG", ImageFormat::Svg), ("a.gif", ImageFormat::Gif)]
    {
        picture.save(folder.path().join(name)).unwrap();
        assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), picture.to_bytes(format).unwrap());
    }
    assert!(
        picture.save(folder.path().join("a.jpg")).unwrap_err().to_string().contains(".png, .svg or .gif")
    );
    assert_eq!(picture.save(folder.path().join("missing/a.png")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
