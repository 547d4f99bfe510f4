//! Every kind of rule on every kernel. The reference is the hash set, which looks each cell up in the rule's
//! table and shares no circuit with the others.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::bounded::Board;
use sparselife::{Engine, Pattern, Rect};

use crate::{advanced, configurations, on};

/// Hensel's letters for 0 to 8 neighbours.
const LETTERS: [&str; 9] =
    ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

/// All 512 neighbourhoods, in even and odd rows and in each column of a byte.
fn neighbourhoods() -> Pattern {
    let block = |n: i64| {
        let (left, top) = (n % 65 * 5, n / 65 * 5);
        (0..9).filter(move |bit| (n % 512) >> bit & 1 == 1).map(move |bit| (left + bit % 3, top + bit / 3))
    };
    (0..4 * 512).flat_map(block).collect()
}

fn assert_agree(rule: &str, generations: u64) {
    let start = neighbourhoods().with_rule(rule.parse().unwrap());
    let expected = advanced(&on(Engine::HashSet), &start, generations).pattern();
    for builder in &configurations()[2..] {
        assert!(advanced(builder, &start, generations).pattern() == expected, "{rule} on {builder:?}");
    }
    let mut board = Board::from_pattern(&start, Rect::new(-9, -9, 350, 180)).unwrap();
    board.advance(generations).unwrap();
    assert!(board.to_pattern() == expected, "{rule} on a board");
}

#[test]
fn each_count_and_each_letter_alone() {
    for (count, letters) in LETTERS.into_iter().enumerate() {
        for entry in letters.chars().map(|letter| format!("{count}{letter}")).chain([count.to_string()]) {
            assert_agree(&format!("B/S{entry}"), 1);
            if count > 0 {
                assert_agree(&format!("B{entry}/S"), 1);
            }
        }
    }
}

/// A list for one side of a rule. Each count is left out, taken whole, or with `chance` given some letters.
fn list(first_count: usize, chance: f64) -> impl Strategy<Value = String> {
    vec((prop::bool::weighted(chance), any::<u16>()), 9).prop_map(move |choices| {
        let entry = |count: usize| match choices[count] {
            (true, bits) => {
                let chosen = LETTERS[count].char_indices().filter(|(index, _)| bits >> index & 1 != 0);
                format!("{count}{}", chosen.map(|(_, letter)| letter).collect::<String>())
            }
            (false, bits) if bits % 2 == 0 => count.to_string(),
            (false, _) => String::new(),
        };
        (first_count..9).map(entry).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1970), failure_persistence: None, cases: 16, max_shrink_iters: 20, ..ProptestConfig::default() })]

    #[test]
    fn rules_with_few_letters(birth in list(1, 0.1), survival in list(0, 0.1)) {
        assert_agree(&format!("B{birth}/S{survival}"), 5);
    }

    #[test]
    fn rules_with_many_letters(birth in list(1, 0.8), survival in list(0, 0.8)) {
        assert_agree(&format!("B{birth}/S{survival}"), 5);
    }
}
