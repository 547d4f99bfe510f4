//! Soup search, through the library. `tests/cli/search.rs` has the command.
#![cfg(feature = "search")]

mod exact;
mod files;
mod limits;
mod locking;
mod merging;
mod migration;
mod soups;
#[cfg(feature = "threads")]
mod threads;

use sparselife::search::{Findings, Search};
use sparselife::{Error, Pattern, catalog};

/// A catalog name, or the text of a pattern.
fn pattern(text: &str) -> Pattern {
    catalog::get(text).or_else(|_| text.parse()).unwrap()
}

fn at(text: &str, x: i64, y: i64) -> Pattern {
    pattern(text).shifted(x, y).unwrap()
}

fn soups(root: &str, numbers: std::ops::Range<u64>) -> Findings {
    Search::new().seed(root).run(numbers).unwrap()
}

#[track_caller]
fn assert_says(error: Error, words: &str) {
    assert!(error.to_string().contains(words), "expected {words:?}: {error}");
}
