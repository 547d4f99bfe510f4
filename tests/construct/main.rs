//! Building with patterns: `combine`, `aim`, `find` and `collide`.

mod colliding;
mod finding;
mod flights;

use sparselife::construct::combine;
use sparselife::format::Reader;
use sparselife::{Control, Pattern, Rect};

/// Whatever the command line takes as PATTERN.
fn pattern(source: &str) -> Pattern {
    Reader::new().load(source).unwrap().into_pattern()
}

fn under(rule: &str, source: &str) -> Pattern {
    pattern(source).with_rule(rule.parse().unwrap())
}

#[test]
fn combining_reports_each_shared_cell_once() {
    let blocks: Vec<Pattern> = [0, 1, 1, 9, 10].map(|x| pattern("block").shifted(x, 0).unwrap()).into();
    let combined = combine(&blocks, Control::new()).unwrap();
    assert_eq!(combined.pattern, pattern("3o6b3o$3o6b3o!"));
    assert_eq!(combined.overlap, pattern("b2o7bo$b2o7bo!"));
    assert_eq!(combined.pattern.comments(), ["Block", "Never changes."]);
}

#[test]
fn parts_must_share_their_rule_and_their_background() {
    let refusal = |parts: [Pattern; 2]| combine(&parts, Control::new()).unwrap_err().to_string();
    assert!(refusal([pattern("block"), under("B36/S23", "boat")]).contains("part 2 has B36/S23"));
    let flashing = under("B03/S23", "block");
    assert!(refusal([flashing.clone(), flashing.with_generation(1)]).contains("odd generation"));
}

#[test]
fn a_part_wraps_round_a_torus_but_never_leaves_a_plane() {
    let far = |rule| [under(rule, "block").shifted(4 + 30, -6 - 20).unwrap()];
    let wrapped = combine(&far("Life:T10,10"), Control::new()).unwrap().pattern;
    assert_eq!(wrapped, Pattern::from_iter([(4, 4), (-5, 4), (4, -5), (-5, -5)]));
    assert!(combine(&far("Life:P10,10"), Control::new()).is_err());
}

#[test]
fn populations_by_pixel_are_those_of_a_plain_count() {
    let soup = Pattern::soup(Rect::new(-70, -50, 150, 110), 0.4, 3).unwrap();
    let universe = sparselife::Universe::new(&soup);
    let window = Rect::new(-81, -33, 139, 101);
    for side in [1, 2, 3, 7, 8, 9, 16, 50] {
        let columns = window.width.div_ceil(side);
        let mut expected = vec![0.0; (columns * window.height.div_ceil(side)) as usize];
        for cell in soup.cells().filter(|&cell| window.contains(cell)) {
            expected
                [(cell.y.abs_diff(window.y) / side * columns + cell.x.abs_diff(window.x) / side) as usize] +=
                1.0;
        }
        let [mut of_pattern, mut of_universe] = [(); 2].map(|()| vec![9.0; expected.len()]);
        soup.read_populations(window, side, &mut of_pattern).unwrap();
        universe.read_populations(window, side, &mut of_universe).unwrap();
        assert_eq!([&of_pattern, &of_universe], [&expected; 2], "side {side}");
    }
    assert!(universe.read_populations(window, 0, &mut []).is_err());
    assert!(universe.read_populations(window, 2, &mut [0.0]).is_err());
}
