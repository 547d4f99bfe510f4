//! The texts of the patterns that are built in. [`catalog`](crate::catalog) offers them to users.

use std::sync::LazyLock;

use crate::error::quoted;
use crate::{Cell, Error, ErrorKind, Pattern, Result};

/// The most names that are suggested for one that is not known, and how alike they must be, from 0 to 1.
const SUGGESTIONS: usize = 8;
const LEAST_LIKENESS: f64 = 0.6;

pub(crate) struct Entry {
    /// What a user types.
    pub(crate) name: &'static str,
    /// What it is called in the middle of a sentence.
    pub(crate) title: &'static str,
    /// Empty unless it is a still life, an oscillator, a spaceship or a switch engine.
    pub(crate) apgcode: &'static str,
    /// Empty where the discoverer is not known.
    pub(crate) author: &'static str,
    pub(crate) comment: &'static str,
    /// Empty if the apgcode gives the cells.
    pub(crate) rle: &'static str,
}

impl Entry {
    /// The entry that has `name` as its name, its title or its code.
    pub(crate) fn called(name: &str) -> Result<&'static Entry> {
        let wanted = letters(name);
        let is_called = |entry: &&Entry| {
            [entry.name, entry.title, entry.apgcode]
                .into_iter()
                .any(|own| !own.is_empty() && letters(own) == wanted)
        };
        ENTRIES.iter().find(is_called).ok_or_else(|| unknown(name))
    }

    /// Its cells and its labels.
    pub(crate) fn pattern(&self) -> Result<Pattern> {
        let cells: Pattern = if self.rle.is_empty() { self.apgcode } else { self.rle }.parse()?;
        let (initial, rest) = self.title.split_at(1);
        let labelled = cells.with_name(initial.to_ascii_uppercase() + rest).with_author(self.author);
        labelled
            .with_comments(Some(self.comment).filter(|comment| !comment.is_empty()))
            .moved_to(Cell::new(0, 0))
    }
}

/// What counts when names are compared.
fn letters(name: &str) -> String {
    name.chars()
        .filter(|&symbol| !" -_'’".contains(symbol))
        .map(|symbol| symbol.to_ascii_lowercase())
        .collect()
}

/// The error for a `name` that no entry has. It suggests those that are spelt alike, or have it as a part.
fn unknown(name: &str) -> Error {
    let wanted: String = letters(name).chars().take(100).collect();
    let likeness_to = |own: &str| {
        let own = letters(own);
        let is_part = wanted.len() >= 3 && own.contains(&wanted);
        strsim::normalized_damerau_levenshtein(&own, &wanted).max(if is_part { LEAST_LIKENESS } else { 0.0 })
    };
    let mut near: Vec<(f64, &str)> = ENTRIES
        .iter()
        .map(|entry| (likeness_to(entry.name).max(likeness_to(entry.title)), entry.name))
        .collect();
    near.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<&str> = near.into_iter().take(SUGGESTIONS).map(|(_, name)| name).collect();
    let advice = match names.split_last() {
        None => "the catalog has no name like it".to_owned(),
        Some((only, [])) => format!("did you mean {only}?"),
        Some((last, others)) => format!("did you mean {} or {last}?", others.join(", ")),
    };
    Error::new(ErrorKind::InvalidArgument, format!("unknown pattern {}; {advice}", quoted(name)))
}

/// The lines of `built_in.tsv` after its header. Empty fields at the end of a line are left out.
pub(crate) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, title, apgcode, author, comment, rle] =
            std::array::from_fn(|column| fields.get(column).copied().unwrap_or_default());
        Entry { name, title, apgcode, author, comment, rle }
    };
    include_str!("built_in.tsv").lines().skip(1).map(entry).collect()
});
