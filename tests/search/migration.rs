//! Files that release 0.1.0 wrote, and the names of very large objects.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use sparselife::Pattern;
use sparselife::analysis::Identifier;
use sparselife::search::{Findings, Search};
use tempfile::TempDir;

use crate::{assert_says, at, pattern, soups};

/// A copy of a released file, in `folder`.
fn released(name: &str, folder: &TempDir) -> PathBuf {
    let copy = folder.path().join(name);
    fs::copy(format!("{}/tests/search/released/{name}", env!("CARGO_MANIFEST_DIR")), &copy).unwrap();
    copy
}

fn symmetric(symmetry: &str, root: &str) -> Search {
    Search::new().seed(root).symmetry(symmetry.parse().unwrap())
}

fn json_of(findings: &Findings) -> Value {
    serde_json::to_value(findings).unwrap()
}

/// A barge that is drawn out to `side` cells along the diagonal.
fn barge(side: i64) -> Pattern {
    (0..side - 1).flat_map(|step| [(step + 1, step), (step, step + 1)]).collect()
}

/// Snakes that share their ends, two rows high.
fn snakes(width: i64) -> Pattern {
    (0..width).flat_map(|x| [(x, 0), (x, 1)]).filter(|(x, y)| x % 3 != 2 - y).collect()
}

/// Still lifes on both sides of lifelib's limits: (198 + 2)² is 40,000, and the first snakes take 1,280 symbols.
fn large_objects() -> [Pattern; 4] {
    [barge(198), barge(199), snakes(2_134), snakes(2_137)]
}

/// The apgcodes of the census, each cut short, in order.
fn names(findings: &Findings) -> Vec<String> {
    findings.census().entries().map(|entry| entry.apgcode.chars().take(12).collect()).collect()
}

#[test]
fn a_released_file_with_a_gap_carries_on() {
    let folder = TempDir::new().unwrap();
    let path = released("gap-1.json", &folder);
    assert_eq!(Findings::open(&path).unwrap().gaps(), [("r", 20..30)]);
    let findings = Search::new().seed("r").file(&path).run(0..50).unwrap();
    assert_eq!(findings, soups("r", 0..50));
    assert_eq!(json_of(&findings)["version"], 1);
}

#[test]
fn objects_are_oversized_where_lifelib_says_so() {
    // The names are those of lifelib 2.5.6.
    let expected = ["ov_s2850", "ov_s396", "xs2846_drzrm", "xs394_yzyzyz"];
    assert_eq!(names(&Search::new().run_patterns(large_objects()).unwrap()), expected);

    let beside_a_block = large_objects().map(|object| object | at("block", -20, 0));
    assert_eq!(names(&Search::new().run_patterns(beside_a_block).unwrap())[1..], expected);

    // `identify` has no apgcode for this one.
    assert_eq!(names(&Search::new().run_patterns([snakes(10_003)]).unwrap()), ["ov_s13338"]);
}

#[test]
fn a_gun_with_a_far_eater_is_one_oversized_oscillator() {
    // It is over 300 cells wide and high in every phase.
    let eaten_at =
        |index: i64| pattern("gosper-gun") | at("2o$obo$2bo$2b2o!", 334 + index % 4, 320 + index / 4);
    let is_oscillator = |start: &Pattern| {
        let found = Identifier::new().max_generations(4_096).identify(start).unwrap();
        found.census().is_some_and(|census| census.to_string().starts_with("1 × xp30_"))
    };
    let start = (0..16).map(eaten_at).find(is_oscillator).unwrap();
    assert_eq!(names(&Search::new().run_patterns([start]).unwrap()), ["ov_p30"]);
}

#[test]
fn large_objects_in_a_released_file_get_their_present_names() {
    let folder = TempDir::new().unwrap();
    let path = released("large-objects-1.json", &folder);
    assert!(!fs::read_to_string(&path).unwrap().contains("ov_"));
    assert_eq!(Findings::open(&path).unwrap(), Search::new().run_patterns(large_objects()).unwrap());

    let more = || large_objects().into_iter().chain([barge(199)]);
    let carried_on = Search::new().file(&path).run_patterns(more()).unwrap();
    assert_eq!(carried_on, Search::new().run_patterns(more()).unwrap());
    assert_eq!(carried_on.samples("ov_s396"), ["#2", "#5"]);
}

#[test]
fn released_soups_that_were_not_catagolues_carry_on_under_a_name_of_their_own() {
    let folder = TempDir::new().unwrap();
    let path = released("c2_2-1.json", &folder);
    let mut opened = Findings::open(&path).unwrap();
    assert_eq!(opened, symmetric("C2_2_v1", "l_").run(0..12).unwrap());

    let catagolues = symmetric("C2_2", "l_");
    assert_says(opened.merge(catagolues.run(12..15).unwrap()).unwrap_err(), "now called C2_2_v1");
    assert_says(catagolues.run(0..15).unwrap().save(&path).unwrap_err(), "now called C2_2_v1");
    assert_says(catagolues.file(&path).run(0..15).unwrap_err(), "now called C2_2_v1");

    symmetric("C2_2_v1", "l_").file(&path).run(0..15).unwrap();
    assert_eq!(Findings::open(&path).unwrap(), symmetric("C2_2_v1", "l_").run(0..15).unwrap());
}

#[test]
fn other_seeds_merge_with_either_sort_of_c2_2() {
    let old = symmetric("C2_2_v1", "l_").run(0..3).unwrap();
    let plain = symmetric("C2_2", "k_").run(0..3).unwrap();
    let mut expected = old.clone();
    expected.merge(symmetric("C2_2_v1", "k_").run(0..3).unwrap()).unwrap();
    for (mut first, second) in [(old.clone(), plain.clone()), (plain, old)] {
        first.merge(second).unwrap();
        assert_eq!(first, expected);
    }
}

#[test]
fn catagolues_soups_for_such_seeds_are_saved_as_version_2() {
    let findings = symmetric("C2_2", "l_").run(0..3).unwrap();
    let stored = json_of(&findings);
    assert_eq!(stored["version"], 2);
    assert_eq!(serde_json::from_value::<Findings>(stored).unwrap(), findings);
}
