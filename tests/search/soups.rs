//! Our soups are Catagolue's.

use sparselife::{Universe, search};

/// The populations in generations 0, 3 and 30 of the soups that lifelib 2.5.6 makes from the seed `k_abc12`.
const POPULATIONS: [(&str, [u128; 3]); 16] = [
    ("C1", [135, 110, 85]),
    ("C2_1", [269, 214, 124]),
    ("C2_2", [270, 214, 172]),
    ("C2_4", [270, 214, 176]),
    ("C4_1", [525, 368, 88]),
    ("C4_4", [540, 360, 180]),
    ("D2_+1", [261, 195, 100]),
    ("D2_+2", [270, 196, 160]),
    ("D2_x", [129, 96, 42]),
    ("D4_+1", [503, 350, 194]),
    ("D4_+2", [522, 352, 138]),
    ("D4_+4", [540, 356, 132]),
    ("D4_x1", [525, 332, 196]),
    ("D4_x4", [540, 324, 52]),
    ("D8_1", [481, 280, 288]),
    ("D8_4", [516, 272, 168]),
];

#[test]
fn every_symmetry_gives_the_soup_that_lifelib_does() {
    for (symmetry, expected) in POPULATIONS {
        let mut universe = Universe::new(&search::soup("k_abc12", symmetry.parse().unwrap()));
        let populations = [0, 3, 27].map(|generations| {
            universe.advance(generations).unwrap();
            universe.population()
        });
        assert_eq!(populations, expected, "{symmetry}");
    }
}

#[test]
fn a_seed_that_starts_with_l_changes_only_the_soup_of_c2_2() {
    // From lifelib 2.5.6, as above.
    let soup = |symmetry: &str| search::soup("l_abc12", symmetry.parse().unwrap());
    let mut universe = Universe::new(&soup("C2_2"));
    let populations = [0, 3, 27].map(|generations| {
        universe.advance(generations).unwrap();
        universe.population()
    });
    assert_eq!(populations, [228, 202, 186]);

    let square = soup("C1");
    for symmetry in ["C2_1", "C2_4", "C2_2_v1"] {
        assert_eq!(soup(symmetry) & square.clone(), square, "{symmetry}");
    }
}
