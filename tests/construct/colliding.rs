//! `collide`, against the Life Lexicon and a plain model.

use std::collections::BTreeSet;

use sparselife::construct::{Collision, aim, collide};
use sparselife::{Cell, Control, Orientation, Pattern, Universe};

use crate::{pattern, under};

fn ways(ship: &Pattern, target: &Pattern) -> Vec<Collision> {
    collide(ship, target, Control::new()).unwrap()
}

/// The figures are from the Life Lexicon, under "2-glider collision". Its traffic light is four blinkers, and so on.
#[test]
fn two_gliders_give_the_lexicons_table() {
    let all = ways(&pattern("glider"), &pattern("glider"));
    let count = |name: &str| all.iter().filter(|way| way.pattern.name() == Some(name)).count();
    let clean = [
        "nothing",
        "1 × block",
        "1 × beehive",
        "1 × blinker",
        "1 × boat",
        "1 × eater 1",
        "1 × glider",
        "1 × loaf",
        "1 × pond",
    ];
    assert_eq!((all.len(), clean.map(count)), (71, [28, 6, 1, 3, 1, 1, 2, 1, 2]));
    let familiar = [
        "4 × blinker",
        "4 × beehive",
        "6 × blinker",
        "6 × block, 5 × blinker, 2 × pond",
        "3 × block, 2 × glider, 1 × ship",
    ];
    assert_eq!(familiar.map(count), [3, 5, 1, 3, 3]);
    assert!(all[..28].iter().all(|way| way.pattern.name() == Some("nothing")));
}

/// Runs the two apart and together, and gives the last generation in which that makes no difference.
fn plain_contact(ship: &Pattern, target: &Pattern, most: u64) -> Option<(u64, Vec<Cell>)> {
    let mut runs = [ship.clone(), target.clone(), ship | target].map(|start| Universe::new(&start));
    for generation in 0..most {
        let before = runs[2].pattern();
        runs.iter_mut().for_each(|run| run.advance(1).unwrap());
        if runs[2].pattern() != runs[0].pattern() | runs[1].pattern() {
            let form =
                |turn| before.oriented(turn).unwrap().moved_to(Cell::new(0, 0)).unwrap().cells().collect();
            return Some((generation, Orientation::ALL.map(form).into_iter().min().unwrap()));
        }
    }
    None
}

#[test]
fn the_ways_are_those_of_trying_every_lane_and_phase() {
    for (rule, ship, target, period) in [("Life", "glider", "toad", 2), ("B36/S23", "lwss", "boat", 1)] {
        let (ship, target) = (under(rule, ship), under(rule, target));
        let (dx, dy) = sparselife::analysis::identify(&ship).unwrap().flight().unwrap().direction.step();
        let mut expected = BTreeSet::new();
        for (orientation, phase) in
            Orientation::ALL.into_iter().flat_map(|turn| (0..period).map(move |phase| (turn, phase)))
        {
            let turned = target.advanced(phase).unwrap().oriented(orientation).unwrap();
            for (lane, back) in (-13..13).flat_map(|lane| [(lane, 18), (lane, 19)]) {
                let start = ship.shifted(-back * dx, -back * dy + lane).unwrap();
                expected.extend(plain_contact(&start, &turned, 110).map(|(_, cells)| cells));
            }
        }

        let listed = ways(&ship, &target);
        let contact_of = |way: &Collision| {
            let remade = ship.placed(aim(&ship, way.flight, Control::new()).unwrap()).unwrap();
            assert_eq!(&remade | &target, way.pattern);
            let (generation, cells) = plain_contact(&remade, &target, 200).unwrap();
            assert_eq!(generation, way.contact);
            cells
        };
        assert_eq!(listed.len(), expected.len());
        assert_eq!(listed.iter().map(contact_of).collect::<BTreeSet<_>>(), expected);
    }
}

#[test]
fn an_eater_is_told_from_one_that_is_made_elsewhere() {
    let eater = pattern("eater");
    for way in ways(&pattern("glider"), &eater) {
        let ends_alone = way.pattern.advanced(2_000).unwrap() == eater;
        assert!(!ends_alone || way.is_target_unharmed);
        assert!(!way.is_target_unharmed || (&eater - way.pattern.advanced(2_000).unwrap()).is_empty());
    }
    let named = |way: &Collision| way.pattern.name() == Some("1 × eater 1 (target unharmed)");
    assert!(ways(&pattern("glider"), &eater).iter().any(named));
}

#[test]
fn what_cannot_collide_is_refused() {
    // Under this rule a cell is alive next if its west neighbour is, so everything flies east at one speed.
    let drifting = "MAPAP8A/w";
    for (ship, target, words) in [
        (pattern("block"), pattern("block"), "the ship is not a spaceship"),
        (pattern("glider"), pattern("r-pentomino"), "the target is not periodic"),
        (pattern("glider"), Pattern::new(), "the target has no live cell"),
        (pattern("glider"), under("B36/S23", "block"), "the rules differ"),
        (under(drifting, "o!"), under(drifting, "2o!"), "never meet"),
    ] {
        let error = collide(&ship, &target, Control::new()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
