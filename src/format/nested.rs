//! Writing a pattern as nested arrays.

use super::plaintext::for_each_cell;
use super::sink::Sink;
use crate::limits::Budget;
use crate::{Pattern, Rect, Result};

/// The length of the text.
pub(super) fn length(bounds: Rect) -> u128 {
    (u128::from(bounds.width) * 2 + 4) * u128::from(bounds.height)
}

pub(super) fn write(pattern: &Pattern, bounds: Rect, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    let mut before_row = "[[";
    for_each_cell(pattern, bounds, budget, |column, alive| {
        if column == 0 {
            sink.put(before_row)?;
            before_row = "],\n [";
        } else {
            sink.put(",")?;
        }
        sink.put(if alive { "1" } else { "0" })
    })?;
    sink.put(if bounds.is_empty() { "[]\n" } else { "]]\n" })
}
