//! Telling the format from the first lines.
//!
//! The first line alone may not decide: `##..` is a row or a comment, and `3` a size or an RLE count.

use super::bytes::after;
use super::sample::{
    Sample, has_run, is_apgcode, is_rle_header, is_rle_item, tagged_format, titles_above_rle,
};
use super::source::{ALL_FORMS, PNG_START, Source, not_a_pattern};
use super::{Format, fence, typed};
use crate::Result;
use crate::rule::RULE_FILE_START;

/// Which parser a text is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Known(Format),
    /// A table, a picture or coordinates, or no pattern at all. Only the whole text can tell.
    Rows,
}

/// Passes an opening fence and the leading whitespace, except for spaces that may be a picture's cells.
pub(super) fn detect(source: &mut Source<'_>) -> Result<Form> {
    if Sample::of(source)?.lines().next().is_none() {
        source.skip_whitespace()?;
    }
    skip_opening_fence(source)?;
    let is_tagged = Sample::of(source)?.lines().next().and_then(tagged_format).is_some();
    let sample = if is_tagged { Sample::of(source)? } else { Sample::past_words(source)? };
    let first = sample.lines().next().unwrap_or_default();
    let is_foreign = first.is_empty() || first.starts_with(b"<") || first.contains(&0);
    if first.starts_with(RULE_FILE_START.as_bytes()) || first == PNG_START.as_bytes() {
        return Err(not_a_pattern(&String::from_utf8_lossy(first)));
    }
    let form = form_of(sample, first);
    if form == Form::Rows && is_foreign {
        let first = String::from_utf8_lossy(first).into_owned();
        return Err(match source.skip_whitespace()? {
            Some(_) => not_a_pattern(&first),
            None => source.unexpected(&format!("a pattern: {ALL_FORMS}")),
        });
    } else if form != Form::Rows {
        source.skip_whitespace()?;
    }
    Ok(form)
}

fn form_of(sample: Sample<'_>, first: &[u8]) -> Form {
    let body = sample.body().next();
    Form::Known(match tagged_format(first) {
        Some(format) => format,
        None if first.starts_with(b"!") && is_plaintext(sample) => Format::Plaintext,
        None if first.starts_with(b"!") && typed::find_board(sample).is_none() => return Form::Rows,
        None if first.starts_with(b"!") => Format::Board,
        None if first.starts_with(b"<") => return Form::Rows,
        None if body.is_some_and(is_apgcode) => Format::Apgcode,
        None if body.is_some_and(is_rle_header) || is_headerless_rle(sample) => Format::Rle,
        None if titles_above_rle(sample) > 0 => Format::Rle,
        None if is_life_105(sample) => Format::Life105,
        None if typed::find_board(sample).is_some() => Format::Board,
        None if is_broken_rle(sample) => Format::Rle,
        None => return Form::Rows,
    })
}

/// Whether the rows below `!` comments are drawn as plaintext is: with no other symbols, no spaces that matter, and
/// no sentence below them.
fn is_plaintext(sample: Sample<'_>) -> bool {
    let lines = sample.lines().skip_while(|line| line.starts_with(b"!"));
    let rows = lines.take_while(|line| !line.starts_with(b"!"));
    let has = |symbols: &[u8]| rows.clone().flatten().any(|byte| symbols.contains(byte));
    if !has(b"Oo*") {
        return rows.clone().flatten().all(|&byte| byte == b'.');
    }
    let indentations = rows.clone().map(|row| sample.indentation_of(row));
    let is_uneven = indentations.clone().min() != indentations.max();
    let has_other_dead = has(b" b-_") || rows.clone().any(|row| !row.is_ascii());
    let is_other_picture = has_other_dead || (is_uneven && !has(b"."));
    rows.clone().count() == 1 || !is_other_picture
}

/// Whether the text is items with a `$`, a `!` or a count. Without those, lines of `b` and `o` are rows.
fn is_headerless_rle(sample: Sample<'_>) -> bool {
    // After a comment, which may name a rule with more states, any letter can be a cell.
    let has_comments = sample.lines().next().is_some_and(|line| line.starts_with(b"#"));
    let is_item = |byte: &&u8| is_rle_item(**byte) || (has_comments && byte.is_ascii_alphabetic());
    let mut is_picture = !has_comments;
    for line in sample.body() {
        let (items, rest) = line.split_at(line.iter().take_while(is_item).count());
        // In PHP, `$board = ` starts with three items.
        let is_assignment = items.starts_with(b"$") && rest.contains(&b'=');
        let has_words = items.contains(&b' ') && !items.iter().all(|&byte| is_rle_item(byte));
        let is_prose = is_assignment || has_words;
        if !is_prose && (items.contains(&b'$') || has_run(items)) {
            return true;
        }
        is_picture &= items.iter().all(|byte| b".o".contains(byte));
        match rest.first() {
            // Among the rows of plaintext, this starts a comment.
            Some(b'!') if items.is_empty() && is_picture => return false,
            Some(b'!') => return !is_prose,
            Some(_) => return false,
            None => {}
        }
    }
    false
}

/// Whether rows of `.` and `*` come below a `#P`.
fn is_life_105(sample: Sample<'_>) -> bool {
    let is_position =
        |line: &[u8]| matches!(line, [b'#', b'P'] | [b'#', b'P', b' ' | b'\t' | b'-' | b'0'..=b'9', ..]);
    let is_row = |line: &[u8]| line.iter().all(|byte| b".*Oo".contains(byte));
    sample.body().next().is_some_and(is_row) && sample.lines().any(is_position)
}

/// Whether the RLE parser would give the most useful error.
fn is_broken_rle(sample: Sample<'_>) -> bool {
    let has_position = sample.lines().any(|line| after(line, "#CXRLE").is_some());
    let Some(body) = sample.body().next() else {
        // Every line starts with `#`, so these are rows only if the last is no comment.
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() && !b"b0".contains(byte);
        return sample.lines().last().is_some_and(|line| line.iter().any(is_word));
    };
    let has_header = after(body, "x").and_then(|rest| after(rest, "=")).is_some();
    let is_one_row_of_states = sample.lines().count() == 1 && body.strip_suffix(b"!").is_some_and(is_states);
    has_position || has_header || is_one_row_of_states || (body.contains(&b'$') && !body.contains(&b' '))
}

fn is_states(items: &[u8]) -> bool {
    items.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'A'..=b'X'))
}

/// Passes an opening mark, if the text starts with one.
fn skip_opening_fence(source: &mut Source<'_>) -> Result<()> {
    if Sample::of(source)?.lines().next().and_then(fence::mark_length).is_some() {
        source.skip_whitespace()?;
        source.is_fenced = true;
        if source.at_line_end()? {
            source.next_line("the end of the line")?;
        }
    }
    Ok(())
}
