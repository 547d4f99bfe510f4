//! The text after the `!` of RLE. It is comments and perhaps a rule file, up to where another pattern starts.
//!
//! Lines that start with `#` belong to the next pattern if there is one right after them.

use crate::format::bytes::after;
use crate::format::draft::Draft;
use crate::format::sample::{Sample, has_run, is_apgcode, is_rle_header, is_rle_item, tagged_format};
use crate::format::source::Source;
use crate::rule::RULE_FILE_START;
use crate::{Result, Rule};

/// Passes the `!` and the comments after it.
pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    source.accept("!")?;
    for_each_comment(source, |source| {
        if starts_rule_file(source, draft)? {
            return read_rule_file(source, draft);
        }
        let has_tag = source.accept("#")?;
        let line = draft.read_line(source)?;
        draft.add_comment(if has_tag { line.untagged() } else { &line.text }, line.place)
    })
}

/// A file for `Life` or `LifeHistory` is left as comments: as in Golly, it cannot replace those rules.
fn starts_rule_file(source: &mut Source<'_>, draft: &Draft<'_>) -> Result<bool> {
    let first_line = Sample::of(source)?.lines().next().unwrap_or_default();
    let Some(name) = first_line.strip_prefix(RULE_FILE_START.as_bytes()) else { return Ok(false) };
    let is_own_rule =
        String::from_utf8_lossy(name).parse().is_ok_and(|rule: Rule| rule == draft.rule().without_grid());
    Ok(!is_own_rule || Rule::may_name_file(&String::from_utf8_lossy(name)))
}

/// Reads to the end of the text, or to a header of RLE. Before the transitions, that may be an example in the free text.
fn read_rule_file(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    let mut has_transitions = false;
    while let Some(first) = source.peek()? {
        let may_start_pattern =
            has_transitions && (first == b'x' || matches!(source.ahead(2)?, [b'#', b'C' | b'N', ..]));
        if may_start_pattern {
            let sample = Sample::past(source, |line| line.starts_with(b"#"))?;
            if sample.lines().find(|line| !line.starts_with(b"#")).is_some_and(is_rle_header) {
                break;
            }
        }
        let line = draft.read_line(source)?;
        has_transitions |= line.text.starts_with("@TABLE") || line.text.starts_with("@TREE");
        draft.naming.add_to_file(&line.text, line.place.line)?;
        source.next_line("the end of the line")?;
    }
    Ok(())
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
