//! Life 1.05, which places blocks of picture rows, and Life 1.06, which lists coordinates.

use super::draft::Draft;
use super::pen::Pen;
use super::plaintext::read_row;
use super::sample::starts_tagged_format;
use super::sink::Sink;
use super::source::Source;
use super::text::decimal_length;
use crate::geometry::Area;
use crate::limits::Budget;
use crate::quadtree::{Strips, Tree, set_bits};
use crate::{Cell, Pattern, Rect, Result, Rule};

/// Reads Life 1.05.
pub(super) fn read_blocks(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let mut pen = Pen::new(draft);
    if starts_tagged_format(source)? {
        source.skip_line()?;
    }
    while let Some(first) = source.skip_whitespace()? {
        if starts_tagged_format(source)? {
            break;
        } else if is_position_line(source)? {
            source.pass(2);
            if !source.at_line_end()? {
                pen.move_to(read_pair(source)?)?;
            }
            source.next_line("the end of the line")?;
        } else if first == b'#' {
            read_remark(source, draft)?;
        } else {
            read_row(source, &mut pen)?;
        }
    }
    pen.finish()
}

/// Whether `#P` comes next, and not as the start of a word.
fn is_position_line(source: &mut Source<'_>) -> Result<bool> {
    let after_tag = source.ahead(3)?.strip_prefix(b"#P");
    Ok(after_tag.is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic)))
}

/// Reads Life 1.06.
pub(super) fn read_coordinates(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let mut pen = Pen::new(draft);
    source.skip_line()?;
    while let Some(first) = source.skip_whitespace()? {
        if first == b'#' && starts_tagged_format(source)? {
            break;
        } else if first == b'#' {
            read_remark(source, draft)?;
        } else {
            pen.dot(read_pair(source)?)?;
            source.next_line("the end of the line")?;
        }
    }
    pen.finish()
}

fn read_pair(source: &mut Source<'_>) -> Result<Cell> {
    let x = source.number("an x coordinate")?;
    if !source.skip_separator()? {
        return Err(source.unexpected("a space and a y coordinate"));
    }
    Ok(Cell::new(x, source.number("a y coordinate")?))
}

fn read_remark(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    source.pass(1);
    let line = draft.read_line(source)?;
    // A bare `#N` asks for the normal rule, which is also what an empty rule means.
    match line.tagged_rule('R').or_else(|| line.tagged_rule('N').filter(|rule| rule.text.is_empty())) {
        Some(rule) => draft.set_rule(&rule),
        None => draft.add_remark(&line),
    }
}

/// The length of the coordinates, were each as long as the longest.
pub(super) fn length(pattern: &Pattern, bounds: Rect) -> u128 {
    let Area { left, top, right, bottom } = bounds.into();
    let longest = |first: i128, end: i128| decimal_length(first).max(decimal_length(end - 1));
    pattern.population().saturating_mul(longest(left, right) + longest(top, bottom) + 2)
}

/// Writes Life 1.06.
pub(super) fn write(pattern: &Pattern, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    sink.put("#Life 1.06\n")?;
    if pattern.rule() != Rule::LIFE {
        writeln!(sink, "#R {}", pattern.rule())?;
    }
    Strips::visit(pattern.tree(), budget, |start, bits| {
        for offset in set_bits(bits.into()) {
            writeln!(sink, "{} {}", start.x + i64::from(offset), start.y)?;
        }
        Ok(())
    })
}
