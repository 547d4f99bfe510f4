//! Bitmaps for a live screen, against a plain count of cells.

use std::collections::BTreeMap;

use sparselife::render::{Bitmap, Renderer, Scene, Theme};
use sparselife::{Control, ErrorKind, Pattern, Rect, Rule, Universe, catalog};

/// The pixels that are not empty, by their column and row in the window.
fn lit(bitmap: &Bitmap) -> BTreeMap<(i64, i64), u8> {
    assert_eq!(bitmap.pixels.len(), (bitmap.width * bitmap.height) as usize);
    let place = |index: u32| {
        ((bitmap.left + index % bitmap.width).into(), (bitmap.top + index / bitmap.width).into())
    };
    (0..)
        .zip(&bitmap.pixels)
        .filter(|&(_, &pixel)| pixel != 0)
        .map(|(index, &pixel)| (place(index), pixel))
        .collect()
}

fn bitmap(pattern: &Pattern, window: Rect, side: u64) -> Bitmap {
    Renderer::new().bitmaps(pattern, window, side).unwrap().remove(0)
}

#[test]
fn a_pixel_for_each_cell_shows_its_state_in_any_window_and_from_any_engine() {
    for (seed, rule) in (0..).zip(["B3/S23", "B36/S23", "Star Wars", "Fireworks", "LifeHistory"]) {
        let rule: Rule = rule.parse().unwrap();
        let soup = Pattern::soup(Rect::new(-37, 11, 150, 90), 0.4, seed).unwrap().with_rule(rule);
        let mut universe = Universe::new(&soup);
        universe.advance(25).unwrap();
        for window in [Rect::new(-100, -100, 300, 300), Rect::new(-5, 30, 41, 17), Rect::new(900, 0, 9, 9)] {
            let drawn = bitmap(&universe.pattern(), window, 1);
            let states = universe.pattern().states().filter(|&(cell, _)| window.contains(cell));
            let expected = states.map(|(cell, state)| ((cell.x - window.x, cell.y - window.y), state));
            assert_eq!(lit(&drawn), expected.collect(), "{rule} in {window}");
            if rule.state_count() > 2 && drawn.width > 0 {
                assert_eq!(drawn.palette, Theme::Dark.state_colours(&rule));
            }
        }
    }
}

#[test]
fn zoomed_out_every_cell_is_within_half_a_pixel_of_a_lit_one_and_no_other_is_lit() {
    let soup = Pattern::soup(Rect::new(0, 0, 3000, 2000), 0.000_2, 1).unwrap();
    for (level, shift) in (1..14).zip([0, 3, -7, 100, 1 << 61].into_iter().cycle()) {
        let side = 1 << level;
        let cells = soup.shifted(shift, -shift).unwrap();
        let window = Rect::new(
            shift - 2 * side + 1,
            -shift - 2 * side,
            4000 + 4 * side as u64,
            3000 + 4 * side as u64,
        );
        let lit = lit(&bitmap(&cells, window, side as u64));
        let mut explained = std::collections::BTreeSet::new();
        for cell in cells.cells() {
            let near = |at: i64| [(at - side / 2) / side, (at + side / 2) / side];
            let pixels = near(cell.x - window.x).map(|x| near(cell.y - window.y).map(|y| (x, y))).concat();
            assert!(pixels.iter().any(|pixel| lit.contains_key(pixel)), "{cell} at 1:{side}");
            explained.extend(pixels);
        }
        assert!(lit.keys().all(|pixel| explained.contains(pixel)), "1:{side}");
    }
}

#[test]
fn a_fuller_pixel_is_brighter_and_the_whole_plane_can_be_shown() {
    let stream = catalog::get("gosper-gun").unwrap().advanced(1 << 62).unwrap();
    let scene = stream | catalog::get("block").unwrap().shifted(-1 << 61, -1 << 61).unwrap();
    let drawn = bitmap(&scene, Rect::PLANE, 1 << 56);
    let brightness = |pixel: &u8| drawn.palette[usize::from(*pixel)].map(u32::from).iter().sum::<u32>();
    let lit = lit(&drawn);
    assert!(brightness(&0) < brightness(&lit[&(32, 32)]));
    assert!(brightness(&lit[&(32, 32)]) < brightness(&lit[&(70, 70)]));
}

#[test]
fn zoomed_out_a_pixel_has_the_state_of_most_of_its_cells_and_marks_hide_no_life() {
    for (text, state) in
        [("x = 2, y = 2, rule = WireWorld\nCC$CA!", 3), ("x = 2, y = 2, rule = LifeHistory\nBB$BA!", 1)]
    {
        let cells = text.parse::<Pattern>().unwrap().shifted(4, 5).unwrap();
        assert!(lit(&bitmap(&cells, Rect::new(-64, -64, 256, 256), 64)).into_values().eq([state]), "{text}");
    }
}

#[test]
fn a_comparison_has_a_bitmap_for_each_run_with_its_marks() {
    let [bounded, unbounded] = ["2o!", "ob2o!"].map(|text| text.parse::<Pattern>().unwrap());
    let scene = Scene::comparison(&bounded, &unbounded, Rect::new(0, 0, 3, 1)).unwrap();
    let bitmaps = Renderer::new().bitmaps(scene, Rect::new(0, 0, 4, 1), 1).unwrap();
    let colours = |bitmap: &Bitmap| {
        bitmap.pixels.iter().map(|&pixel| bitmap.palette[usize::from(pixel)]).collect::<Vec<_>>()
    };
    let [dead, live] = Theme::Dark.state_colours(&Rule::LIFE)[..] else { panic!("Life has two states") };
    let (red, amber) = ([0xff, 0x4d, 0x6d], [0xff, 0xb9, 0x38]);
    assert_eq!(colours(&bitmaps[0]), [live, red, dead, dead]);
    assert_eq!(colours(&bitmaps[1]), [live, dead, red, amber]);
}

#[test]
fn an_odd_side_and_too_many_pixels_are_refused() {
    let far_apart: Pattern = [(0, 0), (1 << 20, 1 << 20), (1 << 40, 1 << 40)].into_iter().collect();
    let renderer = Renderer::new().control(Control::new().max_memory(1 << 20));
    let kind = |window, side| renderer.bitmaps(&far_apart, window, side).unwrap_err().kind();
    assert_eq!(kind(Rect::new(0, 0, 9, 9), 3), ErrorKind::InvalidArgument);
    assert_eq!(kind(Rect::new(0, 0, 9, 9), 0), ErrorKind::InvalidArgument);
    assert_eq!(kind(Rect::new(0, 0, 1 << 21, 1 << 21), 1), ErrorKind::MemoryLimit);
    assert_eq!(kind(Rect::PLANE, 1), ErrorKind::TooLarge);
}
