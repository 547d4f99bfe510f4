//! The names of the few growing patterns that have one.

use std::sync::LazyLock;

use crate::Control;
use crate::analysis::{Census, Identifier, Identity, Kind};
use crate::format::built_in::{ENTRIES, Entry};

/// What all orientations and phases of one puffer have in common.
#[derive(PartialEq)]
struct Marks {
    period: u64,
    speed: String,
    emitted: Census,
}

impl Marks {
    fn of(identity: &Identity) -> Option<Marks> {
        Some(Marks {
            period: identity.period()?,
            speed: identity.speed()?,
            emitted: identity.emitted()?.clone(),
        })
    }
}

/// The entries of the catalog whose code starts with `yl`, as Catagolue's do for linear growth.
static KNOWN: LazyLock<Vec<(Marks, &'static Entry)>> = LazyLock::new(|| {
    let marks_of = |entry: &Entry| {
        Marks::of(&Identifier::new().identify_unnamed(&entry.pattern().ok()?, Control::new()).ok()?)
    };
    let growing = ENTRIES.iter().filter(|entry| entry.apgcode.starts_with("yl"));
    growing.filter_map(|entry| Some((marks_of(entry)?, entry))).collect()
});

/// The entry that has the period and the speed of `identity`, and gives off the same objects.
pub(in crate::analysis) fn entry_for(identity: &Identity) -> Option<&'static Entry> {
    if identity.kind() != Kind::LinearGrowth || !identity.rule().is_life() {
        return None;
    }
    let marks = Marks::of(identity)?;
    KNOWN.iter().find(|(known, _)| *known == marks).map(|&(_, entry)| entry)
}
