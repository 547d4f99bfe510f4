//! Rules that lack Life's symmetry, and grids that are joined in other ways.

use sparselife::analysis::{self, Kind};
use sparselife::{Pattern, Rule, Universe, catalog};

fn apgcode(cells: &[(i64, i64)], rule: &str) -> String {
    let pattern = Pattern::from_iter(cells.iter().copied()).with_rule(rule.parse::<Rule>().unwrap());
    analysis::identify(&pattern).unwrap().apgcode().unwrap().to_owned()
}

/// With no births and no deaths, any cells are a still life.
#[test]
fn an_apgcode_is_shared_by_just_the_orientations_that_the_rule_has() {
    let [level, upright, falling, rising] = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|other| [(0, 0), other]);
    // On hexagons, three of the four are pairs of neighbours.
    assert_eq!([level, upright, falling].map(|pair| apgcode(&pair, "B/S0123456H")), ["xs2_3"; 3]);
    assert_ne!(apgcode(&rising, "B/S0123456H"), "xs2_3");
    assert_eq!(apgcode(&rising, "B/S012345678"), apgcode(&falling, "B/S012345678"));
    // W128 gives birth only under three live cells, so it tells level from upright.
    assert_eq!([level, upright].map(|pair| apgcode(&pair, "W128")), ["xs2_11", "xs2_3"]);
}

/// The glider comes back mirrored after 4 × 12 generations, and as it was after twice that at the soonest.
#[test]
fn on_a_klein_bottle_a_glider_has_a_period_but_no_name() {
    let glider = catalog::get("glider").unwrap().with_rule("Life:K12*,12".parse().unwrap());
    let mut universe = Universe::new(&glider);
    let period = (1..).find(|_| universe.advance(1).is_ok() && universe.pattern() == glider);
    let identity = analysis::identify(&glider).unwrap();
    assert_eq!((identity.kind(), identity.period(), identity.apgcode()), (Kind::Oscillator, period, None));
}
