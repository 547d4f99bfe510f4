//! Findings add up to those of one run, and no soup is counted twice.

use sparselife::search::{Findings, Search};
use sparselife::{CancelToken, Control, ErrorKind};

use crate::{assert_says, pattern, soups};

#[test]
fn shards_merge_to_one_run_in_any_order() {
    let whole = soups("m", 0..900);
    let shards = [0..7, 7..500, 500..900].map(|numbers| soups("m", numbers));
    for order in [[0, 1, 2], [2, 0, 1], [1, 2, 0]] {
        let mut merged = Findings::default();
        for index in order {
            merged.merge(shards[index].clone()).unwrap();
        }
        assert_eq!(merged, whole);
    }
    assert_eq!(whole.ranges().collect::<Vec<_>>(), [("m", 0..900)]);
}

#[test]
fn overlapping_seeds_are_refused_by_name() {
    let mut findings = soups("m", 0..20);
    assert_says(findings.merge(soups("m", 15..30)).unwrap_err(), r#""m15" to "m19" would be counted twice"#);
    // The root `m1` and the number 2 make the seed `m12` too.
    assert_says(findings.merge(soups("m1", 2..3)).unwrap_err(), r#""m12" would be counted twice"#);
    assert_eq!(findings, soups("m", 0..20));

    findings.merge(soups("other", 0..20)).unwrap();
    assert_eq!(findings.soups(), 40);
}

#[test]
fn gaps_are_the_seeds_that_no_root_has() {
    let mut findings = soups("m", 2..5);
    findings.merge(soups("m", 14..16)).unwrap();
    findings.merge(soups("other", 7..8)).unwrap();
    assert_eq!(findings.gaps(), [("m", 5..14)]);
    // These are `m10` and `m11`.
    findings.merge(soups("m1", 0..2)).unwrap();
    assert_eq!(findings.gaps(), [("m", 5..10), ("m", 12..14)]);
}

#[test]
fn a_count_that_would_overflow_is_an_error() {
    let mut stored = serde_json::to_value(soups("m", 0..10)).unwrap();
    stored["census"]["xs4_33"] = u64::MAX.into();
    let many_blocks: Findings = serde_json::from_value(stored.clone()).unwrap();
    let mut findings = many_blocks.clone();
    assert_says(findings.merge(soups("m", 10..20)).unwrap_err(), "count of xs4_33 would pass 2^64 - 1");
    let extended = Search::new().seed("m").extend(&mut findings, 10..20, Control::new());
    assert_says(extended.unwrap_err(), "count of xs4_33");
    assert_eq!(findings, many_blocks);

    stored["census"]["xs4_33"] = 1.into();
    stored["soups"] = u64::MAX.into();
    stored["ranges"][0]["count"] = u64::MAX.into();
    let mut many_soups: Findings = serde_json::from_value(stored.clone()).unwrap();
    assert_says(many_soups.merge(soups("other", 0..1)).unwrap_err(), "count of soups");

    let one_more = serde_json::json!({"seed": "other", "first": 0, "count": 1});
    stored["ranges"].as_array_mut().unwrap().push(one_more);
    assert!(serde_json::from_value::<Findings>(stored).unwrap_err().to_string().contains("count of soups"));
}

#[test]
fn another_rule_or_symmetry_is_refused_by_name() {
    let mut findings = soups("m", 0..3);
    let other_rule = Search::new().rule("B38/S23".parse().unwrap()).run(0..3).unwrap();
    assert_says(findings.merge(other_rule).unwrap_err(), "B3/S23 and B38/S23");
    let symmetric = Search::new().symmetry("D8_1".parse().unwrap());
    assert_says(findings.merge(symmetric.run(0..3).unwrap()).unwrap_err(), "C1, and soups of symmetry D8_1");
    assert_says(symmetric.extend(&mut findings, 3..5, Control::new()).unwrap_err(), "symmetries differ");
    let own = Search::new().run_patterns([pattern("glider")]).unwrap();
    assert_says(findings.merge(own).unwrap_err(), "patterns of your own");
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_as_one_run() {
    let search = Search::new().seed("m").threads(2);
    let mut findings = Findings::default();
    let mut stops = 0;
    loop {
        let token = CancelToken::new();
        let stop_soon = |progress: sparselife::Progress| {
            if progress.done > 50 {
                token.cancel();
            }
        };
        match search.extend(&mut findings, 0..600, Control::new().cancel_token(&token).on_progress(stop_soon))
        {
            Ok(()) => break,
            Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled),
        }
        stops += 1;
    }
    assert!(stops > 1);
    assert_eq!(findings, soups("m", 0..600));
}

#[test]
fn own_patterns_carry_on_only_if_they_are_the_same() {
    let search = Search::new();
    let patterns = |names: &[&str]| names.iter().map(|name| Ok(pattern(name))).collect::<Vec<_>>();
    let mut findings = search.run_patterns([pattern("glider")]).unwrap();

    let others = search.extend_with_patterns(&mut findings, patterns(&["3o!", "diehard"]), Control::new());
    assert_says(others.unwrap_err(), "not the patterns that the search began with");

    search.extend_with_patterns(&mut findings, patterns(&["glider", "diehard"]), Control::new()).unwrap();
    assert_eq!(findings, search.run_patterns(["glider", "diehard"].map(pattern)).unwrap());
}
