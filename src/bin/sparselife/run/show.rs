//! `run --show`: a pattern as text in the terminal.

use std::io::{self, IsTerminal, Write};

use ratatui::crossterm::terminal::size;
use sparselife::{Cell, Pattern, Rect};

use crate::failure::Outcome;
use crate::terminal::grouped;
use crate::view::{Camera, Size};

/// The width of output that goes to no terminal.
const DEFAULT_COLUMNS: u16 = 80;
/// The most rows with a character for each cell, and the most of Braille.
const MOST_ROWS: u64 = 100;
const BRAILLE_ROWS: u16 = 32;

/// Writes the cells as `.` and `O`, or by the letters of their states, if they fit; or else zoomed out.
pub(super) fn write(out: &mut dyn Write, pattern: &Pattern) -> Outcome {
    let Some(bounds) = pattern.extent() else { return Ok(writeln!(out, "(no live cells)")?) };
    let columns = terminal_columns().unwrap_or(DEFAULT_COLUMNS);
    if bounds.width > columns.into() || bounds.height > MOST_ROWS {
        return write_zoomed_out(out, pattern, bounds, columns);
    }
    for row in 0..bounds.height as i64 {
        let symbol =
            |column| symbol_for(pattern.state(Cell::new(bounds.x + column, bounds.y + row)), pattern);
        writeln!(out, "{}", (0..bounds.width as i64).map(symbol).collect::<String>())?;
    }
    Ok(())
}

/// States have their letters in RLE, as far as one letter is enough.
fn symbol_for(state: u8, pattern: &Pattern) -> char {
    match state {
        0 => '.',
        _ if pattern.rule().state_count() == 2 => 'O',
        1..=24 => char::from(b'A' + state - 1),
        _ => '#',
    }
}

fn terminal_columns() -> Option<u16> {
    if !io::stdout().is_terminal() {
        return None;
    }
    let (columns, _) = size().ok()?;
    (columns > 0).then_some(columns)
}

/// Writes the cells as Braille dots, without the blank margins around them.
fn write_zoomed_out(out: &mut dyn Write, pattern: &Pattern, bounds: Rect, columns: u16) -> Outcome {
    let size = Size { width: columns, height: BRAILLE_ROWS };
    let camera = Camera::fitted(bounds, size);
    let glyphs = camera.glyphs(pattern, size)?;
    let indents = glyphs.iter().filter_map(|row| row.iter().position(|glyph| glyph.symbol != ' '));
    let indent = indents.min().unwrap_or(0);
    let lines = glyphs.iter().map(|row| row[indent..].iter().map(|glyph| glyph.symbol).collect::<String>());
    let picture = lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n");
    writeln!(out, "{}", picture.trim_matches('\n'))?;
    match camera.side() {
        1 => Ok(writeln!(out, "(a dot is one cell)")?),
        side => Ok(writeln!(out, "(a dot is {0}×{0} cells)", grouped(side))?),
    }
}
