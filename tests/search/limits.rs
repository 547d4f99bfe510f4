//! Explosive rules, small budgets and bad input.

use std::time::Duration;

use sparselife::search::{Findings, Search};
use sparselife::{Control, ErrorKind};

use crate::{assert_says, pattern, soups};

#[test]
fn soups_that_explode_are_listed_as_unknown_within_a_small_budget() {
    for rule in ["Seeds", "Replicator", "Life without death"] {
        let mut findings = Findings::default();
        let search = Search::new().seed("x").rule(rule.parse().unwrap());
        search.extend(&mut findings, 9..11, Control::new().max_memory(32 << 20)).unwrap();
        assert_eq!(findings.unknown(), ["x9", "x10"], "{rule}");
        assert!(findings.census().is_empty());
    }
}

#[test]
fn a_small_budget_changes_nothing_for_common_soups_and_a_tiny_one_is_refused() {
    let search = Search::new().seed("x");
    let mut findings = Findings::default();
    let tiny = search.extend(&mut findings, 0..200, Control::new().max_memory(1 << 20));
    assert_eq!(tiny.unwrap_err().kind(), ErrorKind::MemoryLimit);

    search.extend(&mut findings, 0..200, Control::new().max_memory(16 << 20)).unwrap();
    assert_eq!(findings, soups("x", 0..200));
}

#[test]
fn a_pattern_that_a_small_budget_cannot_hold_stops_the_search_and_is_not_unknown() {
    let blocks = (0..400 * 400).flat_map(|index| {
        let x = index % 400 * 5;
        let y = index / 400 * 5;
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
    });
    let patterns = [pattern("glider"), blocks.collect()];
    let mut findings = Findings::default();
    let mut extend = |bytes: u64| {
        let control = Control::new().max_memory(bytes);
        Search::new().extend_with_patterns(&mut findings, patterns.clone().map(Ok), control)
    };
    assert_says(extend(16 << 20).unwrap_err(), "#2: this soup needs more memory than the budget leaves it");
    extend(1 << 30).unwrap();
    assert_eq!(findings.census().to_string(), "160000 × block, 1 × glider");
}

#[test]
fn a_time_limit_ends_a_search_of_every_number() {
    let control = Control::new().time_limit(Duration::from_millis(50));
    let error = Search::new().extend(&mut Findings::default(), 0..u64::MAX, control).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeLimit);
}

#[test]
fn a_soup_must_fit_its_grid() {
    let search = Search::new().rule("B3/S23:T10,10".parse().unwrap());
    assert_says(search.run(0..5).unwrap_err(), "does not fit the grid of B3/S23:T10,10");
}

#[test]
fn own_patterns_need_one_rule() {
    let patterns = [pattern("glider"), pattern("glider").with_rule("HighLife".parse().unwrap())];
    assert_says(Search::new().run_patterns(patterns.clone()).unwrap_err(), "pattern 2 has the rule B36/S23");

    let findings = Search::new().rule("B38/S23".parse().unwrap()).run_patterns(patterns).unwrap();
    assert_eq!(findings.census().count("xq4_153"), 2);
}

#[test]
fn the_patterns_before_a_bad_one_are_kept() {
    let patterns = ["3o!", "2o$2o!", "3o$$q?!", "3o!"].map(str::parse);
    let mut findings = Findings::default();
    let error = Search::new().extend_with_patterns(&mut findings, patterns, Control::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Syntax);
    assert_eq!(findings.ranges().collect::<Vec<_>>(), [("#", 1..3)]);
}
