//! The texts of the patterns that are built in. [`catalog`](crate::catalog) offers them to users.

use std::sync::LazyLock;

use crate::{Error, Result};

pub(crate) struct Entry {
    /// What a user types.
    pub(crate) name: &'static str,
    /// What it is called in the middle of a sentence.
    pub(crate) title: &'static str,
    /// Empty unless it is a still life, oscillator or spaceship.
    pub(crate) apgcode: &'static str,
    /// Empty where the discoverer is not known.
    pub(crate) author: &'static str,
    pub(crate) comment: &'static str,
    pub(crate) rle: &'static str,
}

impl Entry {
    /// The entry that has `name` as its name or its title.
    pub(crate) fn called(name: &str) -> Result<&'static Entry> {
        let is_called = |entry: &&Entry| is_same_name(name, entry.name) || is_same_name(name, entry.title);
        let names = ENTRIES.iter().map(|entry| entry.name);
        ENTRIES.iter().find(is_called).ok_or_else(|| Error::unknown_name("pattern", name, names))
    }

    /// The pattern as a file of RLE, with its labels.
    pub(crate) fn text(&self) -> String {
        let Self { title, author, comment, rle, .. } = self;
        let (initial, rest) = title.split_at(1);
        format!("#N {}{rest}\n#O {author}\n#C {comment}\n{rle}", initial.to_ascii_uppercase())
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// The lines of `built_in.tsv` after its header.
pub(crate) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, title, apgcode, author, comment, rle] =
            fields[..].try_into().expect("a line has six fields");
        Entry { name, title, apgcode, author, comment, rle }
    };
    include_str!("built_in.tsv").lines().skip(1).map(entry).collect()
});
