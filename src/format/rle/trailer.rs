//! The text after the `!` of RLE. It is comments, up to where another pattern starts.
//!
//! Lines that start with `#` belong to the next pattern if there is one right after them.

use crate::Result;
use crate::format::bytes::after;
use crate::format::draft::Draft;
use crate::format::sample::{Sample, has_run, is_apgcode, is_rle_header, is_rle_item, tagged_format};
use crate::format::source::Source;

/// Passes the `!` and the comments after it.
pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    source.accept("!")?;
    for_each_comment(source, |source| {
        let has_tag = source.accept("#")?;
        let line = draft.read_line(source)?;
        draft.add_comment(if has_tag { line.untagged() } else { &line.text }, line.place)
    })
}

/// Passes the rest of a pattern in which there was an error.
pub(in crate::format) fn skip_rest(source: &mut Source<'_>) -> Result<()> {
    while let Some(first) = source.skip_whitespace()? {
        source.pass_while(|byte| first == b'#' || byte != b'!', |_| Ok(()))?;
        if source.accept("!")? {
            break;
        }
    }
    for_each_comment(source, |source| source.skip_line())
}

fn for_each_comment(
    source: &mut Source<'_>,
    mut pass_line: impl FnMut(&mut Source<'_>) -> Result<()>,
) -> Result<()> {
    while source.skip_whitespace()?.is_some() {
        let sample = Sample::past(source, |line| line.starts_with(b"#"))?;
        if starts_pattern(sample) {
            break;
        }
        // What was found for the first `#` line holds for those after it.
        let tagged_lines = sample.lines().take_while(|line| line.starts_with(b"#")).count();
        for _ in 0..tagged_lines.max(1) {
            source.skip_whitespace()?;
            pass_line(source)?;
        }
    }
    Ok(())
}

fn starts_pattern(sample: Sample<'_>) -> bool {
    for line in sample.lines() {
        if tagged_format(line).is_some() || after(line, "!Name:").is_some() {
            return true;
        } else if !line.starts_with(b"#") {
            let is_one_apgcode = is_apgcode(line) && !line.contains(&b' ');
            return is_rle_header(line) || is_one_apgcode || is_cells(line) || is_board(line);
        }
    }
    false
}

/// Whether `line` is RLE items. Items with a typing mistake count too, or they would be taken for a comment.
fn is_cells(line: &[u8]) -> bool {
    let end = line.iter().position(|&byte| byte == b'!');
    let items = &line[..end.unwrap_or(line.len())];
    let has_cell = items.iter().any(|byte| matches!(byte, b'b' | b'o' | b'A'));
    let has_rows = items.contains(&b'$');
    if items.iter().all(|&byte| is_rle_item(byte)) {
        has_cell && (has_rows || end.is_some() || has_run(items))
    } else {
        !items.contains(&b' ') && (has_rows || (end.is_some() && has_run(items)))
    }
}

/// Whether `line` starts nested arrays, or is a row of plaintext.
fn is_board(line: &[u8]) -> bool {
    let is_row = line.iter().all(|byte| b".O".contains(byte)) && line.contains(&b'O') && line.len() > 1;
    is_row || matches!(line, [b'[', b'[', b'0' | b'1', ..])
}
