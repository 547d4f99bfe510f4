//! The file of a search.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use sparselife::Control;
use sparselife::analysis::Kind;
use sparselife::search::{Findings, Search};
use tempfile::TempDir;

use crate::{assert_says, soups};

/// The soups `m0` to `m11`, and three of the user's own patterns, as the first version of the format has them.
const SOUPS_V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/released/soups-1.json");
const PATTERNS_V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/released/patterns-1.json");

#[test]
fn files_of_version_1_open_whole() {
    assert_eq!(Findings::open(SOUPS_V1).unwrap(), soups("m", 0..12));

    let own = Findings::open(PATTERNS_V1).unwrap();
    assert_eq!((own.symmetry(), own.growing()[0].kind, own.unknown().len()), (None, Kind::Gun, 0));
    assert_eq!(
        own,
        Search::new().run_patterns(["glider", "gosper-gun", "diehard"].map(crate::pattern)).unwrap()
    );
}

#[test]
fn a_search_carries_on_from_its_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("m.json");
    let search = Search::new().seed("m").file(&path);
    search.run(40..60).unwrap();
    assert_eq!(search.run(0..100).unwrap(), soups("m", 0..100));
    assert_eq!(Findings::open(&path).unwrap(), soups("m", 0..100));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_search_goes_on_after_a_failed_checkpoint() {
    let folder = TempDir::new().unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    let path = inner.join("m.json");

    let (sender, failures) = mpsc::channel();
    let search = Search::new().seed("m").threads(1).file(&path).checkpoint(Duration::ZERO);
    let search =
        search.on_failed_save(move |failed| sender.send((failed.findings.clone(), failed.is_last)).unwrap());
    // The folder is missing from the first report to the second.
    let lose_folder = |progress: sparselife::Progress| match progress.done {
        1 => fs::remove_dir_all(&inner).unwrap(),
        _ => fs::create_dir_all(&inner).unwrap(),
    };
    search.extend(&mut Findings::default(), 0..10, Control::new().on_progress(lose_folder)).unwrap();
    assert_eq!(failures.try_iter().collect::<Vec<_>>(), [(soups("m", 0..3), false)]);
    assert_eq!(Findings::open(&path).unwrap(), soups("m", 0..10));
}

#[test]
fn a_last_save_that_fails_is_an_error_and_the_caller_has_the_findings() {
    let folder = TempDir::new().unwrap();
    let search = Search::new().seed("m").file(folder.path().join("m.json")).checkpoint(Duration::ZERO);
    let lose_folder = |_| drop(fs::remove_dir_all(&folder));
    let mut findings = Findings::default();
    let error = search.extend(&mut findings, 0..10, Control::new().on_progress(lose_folder)).unwrap_err();
    assert_says(error, "m.json");
    assert_eq!(findings, soups("m", 0..10));
}

#[test]
fn names_follow_the_rule_of_the_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("m.json");
    let findings = Search::new().rule("B38/S23".parse().unwrap()).file(&path).run(0..5).unwrap();
    let opened = Findings::open(&path).unwrap();
    assert!(opened.census().entries().eq(findings.census().entries()));
}

#[test]
fn a_file_of_another_sort_is_refused_and_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("m.json");
    let stored = fs::read_to_string(SOUPS_V1).unwrap();
    let cases = [
        (stored.replace("B3/S23", "B36/S23"), "the rules differ: B36/S23 and B3/S23"),
        (stored.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (stored.replace("\"version\": 1", "\"version\": 3"), "version 3; this release reads up to version 2"),
        (stored.replace("\"soups\": 12", "\"soups\": 13"), "13 soups, but its ranges have 12"),
        (stored.replacen("xs4_33", "block", 1), "\"block\" is not an apgcode"),
        (stored[..stored.len() / 2].to_owned(), "EOF"),
        ("{\"my\": \"notes\"}".to_owned(), "m.json:1:15: this is not the file of a search"),
    ];
    for (text, words) in cases {
        fs::write(&path, &text).unwrap();
        assert_says(Search::new().seed("m").file(&path).run(0..20).unwrap_err(), words);
        assert_says(soups("m", 0..20).save(&path).unwrap_err(), words);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn findings_survive_a_binary_format() {
    let findings = soups("m", 0..12);
    let bytes = postcard::to_allocvec(&findings).unwrap();
    assert_eq!(postcard::from_bytes::<Findings>(&bytes).unwrap(), findings);
}
