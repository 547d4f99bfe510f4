//! Pictures of `.` and `O`, with comments that start with `!`.

use super::bytes::after;
use super::draft::Draft;
use super::pen::Pen;
use super::settings::Settings;
use super::sink::{Sink, Tags};
use super::source::{Place, Source};
use super::text::one_line;
use super::{BoardStyle, Warning};
use crate::limits::Budget;
use crate::quadtree::{Strips, Tree, set_bits};
use crate::{Pattern, Rect, Result, Rule};

const NAME: &str = "!Name:";
const RULE: &str = "Rule:";

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let mut pen = Pen::new(draft);
    draft.are_comments_saved = true;
    let mut first_column = None;
    let mut board = Rect::default();
    // The rows so far, with any blank lines after the last that was drawn.
    let mut rows = 0;
    loop {
        let line = source.place().line;
        let Some(first) = source.skip_whitespace()? else { break };
        let place = source.place();
        // Blank lines are dead rows.
        pen.down(place.line - line)?;
        rows += place.line - line;
        if first == b'!' {
            let has_second_name = !draft.name.is_empty() && after(source.ahead(NAME.len())?, NAME).is_some();
            if has_second_name && first_column.is_some() {
                break;
            }
            source.pass(1);
            let comment = draft.read_line(source)?;
            let text = comment.text.as_str();
            if text.starts_with(RULE) {
                draft.settings.read_line(text, comment.place);
                draft.naming.note_field(text, comment.place);
            } else {
                draft.add_label(
                    text.strip_prefix("Name:"),
                    text.strip_prefix("Author:"),
                    text,
                    comment.place,
                )?;
            }
            source.next_line("the end of the line")?;
        } else {
            if *first_column.get_or_insert(place.column) != place.column {
                draft.warn(Warning::UnevenIndentation(place.line));
            }
            board.width = board.width.max(read_row(source, &mut pen)?);
            rows += 1;
            board.height = rows;
        }
    }
    draft.board = Some(board);
    draft.style = Some(BoardStyle::plaintext());
    pen.finish()
}

/// Draws the rest of the line, and moves both the source and the pen to the next. Returns its length.
pub(super) fn read_row(source: &mut Source<'_>, pen: &mut Pen) -> Result<u64> {
    let start = source.place().column;
    source.pass_while(
        |byte| matches!(byte, b'.' | b'O' | b'o' | b'*'),
        |cells| cells.iter().try_for_each(|&cell| pen.run(1, cell != b'.')),
    )?;
    let length = source.place().column - start;
    pen.down(1)?;
    source.next_line("'.' for a dead cell, or 'O' or '*' for a live one")?;
    Ok(length)
}

/// The length without the labels.
pub(super) fn length(bounds: Rect) -> u128 {
    (u128::from(bounds.width) + 1) * u128::from(bounds.height)
}

pub(super) fn write(pattern: &Pattern, bounds: Rect, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    // Without a line for the rule, a comment such as `rule: Seeds` would be obeyed.
    let is_statement =
        |comment: &String| Settings::default().read_line(&one_line(comment), Place::of_line(1));
    let needs_rule = pattern.rule() != Rule::LIFE || pattern.comments().iter().any(is_statement);
    let has_other_labels = pattern.author().is_some() || !pattern.comments().is_empty();
    // Readers know the format by its first `!`, and the next pattern of a file by its name.
    if pattern.name().is_some() || needs_rule || !has_other_labels {
        sink.label(NAME, pattern.name().unwrap_or_default(), "!")?;
    }
    if needs_rule {
        writeln!(sink, "!{RULE} {}", pattern.rule())?;
    }
    sink.labels(&pattern.clone().with_name(""), Tags { name: NAME, author: "!Author:", comment: "!" })?;
    for_each_cell(pattern, bounds, budget, |column, alive| {
        sink.text.push(if alive { b'O' } else { b'.' });
        if column + 1 == bounds.width { sink.put("\n") } else { sink.spill() }
    })
}

/// Calls `visit` with the column and the state of every cell of `bounds`, in reading order.
pub(super) fn for_each_cell(
    pattern: &Pattern,
    bounds: Rect,
    budget: &Budget,
    mut visit: impl FnMut(u64, bool) -> Result<()>,
) -> Result<()> {
    let (mut column, mut row) = (0, 0);
    // Visits the dead cells before a place, and then the live cell there if it is inside the bounds.
    let mut go_to = |live_column: u64, live_row: u64| -> Result<()> {
        let mut is_there = false;
        while !is_there && row < bounds.height {
            is_there = column == live_column && row == live_row;
            visit(column, is_there)?;
            column += 1;
            if column == bounds.width {
                column = 0;
                row += 1;
            }
        }
        Ok(())
    };
    Strips::visit(pattern.tree(), budget, |start, bits| {
        for offset in set_bits(bits.into()) {
            go_to(start.x.abs_diff(bounds.x) + u64::from(offset), start.y.abs_diff(bounds.y))?;
        }
        Ok(())
    })?;
    go_to(0, bounds.height)
}
