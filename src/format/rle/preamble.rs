//! The lines before the cells of an RLE file.

use super::header::{self, Header};
use crate::format::Warning;
use crate::format::draft::{Draft, Line};
use crate::format::sample::{Sample, titles_above_rle};
use crate::format::source::Source;
use crate::{Cell, Result, Rule};

/// What the cells need to know.
#[derive(Debug)]
pub(super) struct Preamble {
    pub(super) top_left: Cell,
    /// The width and the height in the header, or 0.
    pub(super) size: (u64, u64),
    /// Whether there were no lines before the cells, so that the text may be something else than RLE.
    pub(super) is_empty: bool,
}

/// A rule on a line that starts with `#`.
pub(super) struct RemarkRule {
    line: Line,
    /// Whether Golly takes it too: it does after `#r`, but not after `#R`.
    is_standard: bool,
}

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Preamble> {
    let first_line = source.place().line;
    read_titles(source, draft)?;
    // Golly and this library start a file so.
    draft.are_comments_saved = source.ahead("#CXRLE".len())?.starts_with(b"#CXRLE");
    let mut position = None;
    let mut header: Option<Header> = None;
    let mut remark_rule = None;
    loop {
        match source.skip_whitespace()? {
            Some(b'#') if source.accept("#CXRLE")? => read_extension(source, draft, &mut position)?,
            Some(b'#') => remark_rule = read_remark(source, draft)?.or(remark_rule),
            Some(b'x' | b'X') if header.is_none() && is_header(source)? => {
                header = Some(header::read(source, draft)?)
            }
            None if header.is_none() => {
                return Err(source.unexpected("an RLE header or cells after the comments"));
            }
            _ => break,
        }
    }
    draft.are_comments_saved = false;
    let size = header.as_ref().map(|header| header.size).unwrap_or_default();
    if let Some(rule) = header.and_then(|header| header.rule) {
        draft.set_rule(&rule)?;
    } else if let Some(RemarkRule { line, is_standard }) = remark_rule {
        draft.set_rule(&line)?;
        if !is_standard && !draft.naming.is_fixed && draft.rule() != Rule::LIFE {
            draft.warn(Warning::RuleInRemark(draft.rule()));
        }
    }
    Ok(Preamble {
        top_left: position.unwrap_or_else(|| draft.rule().grid().default_position(size)),
        size,
        is_empty: source.place().line == first_line,
    })
}

/// Keeps as comments the words that were copied with the pattern, from above its header.
fn read_titles(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    for _ in 0..titles_above_rle(Sample::past_words(source)?) {
        source.skip_whitespace()?;
        let title = draft.read_line(source)?;
        draft.add_comment(&title.text, title.place)?;
    }
    Ok(())
}

/// Reads a line that starts with `#`, and returns the rule if it names one.
pub(super) fn read_remark(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Option<RemarkRule>> {
    source.pass(1);
    let line = draft.read_line(source)?;
    // `#P x y` and `#R x y` are old position hints.
    let is_numbers = |text: &str| text.split_whitespace().all(|word| word.parse::<i128>().is_ok());
    if line.tagged('P').or(line.tagged('R')).is_some_and(is_numbers) {
        return Ok(None);
    } else if let Some(line) = line.tagged_rule('r') {
        return Ok(Some(RemarkRule { line, is_standard: true }));
    } else if let Some(line) = line.tagged_rule('R').filter(|rule| Rule::is_meant(&rule.text)) {
        return Ok(Some(RemarkRule { line, is_standard: false }));
    }
    draft.add_remark(&line)?;
    Ok(None)
}

/// Reads `Pos=x,y` and `Gen=n`, and passes over any other word.
fn read_extension(source: &mut Source<'_>, draft: &mut Draft<'_>, position: &mut Option<Cell>) -> Result<()> {
    while !source.at_line_end()? {
        if source.accept("Pos")? {
            expect_sign(source, "=")?;
            let x = source.number("a coordinate")?;
            expect_sign(source, ",")?;
            *position = Some(Cell::new(x, source.number("a coordinate")?));
        } else if source.accept("Gen")? {
            expect_sign(source, "=")?;
            draft.generation = source.number("a generation")?;
        } else {
            source.pass_while(|byte| byte.is_ascii_graphic(), |_| Ok(()))?;
        }
        if !source.skip_separator()? && !source.at_line_end()? {
            return Err(source.unexpected("a space or the end of the line"));
        }
    }
    Ok(())
}

fn expect_sign(source: &mut Source<'_>, sign: &str) -> Result<()> {
    source.skip_blanks()?;
    source.expect(sign)
}

/// Tells `x =` from a row that starts with the live cell `x`.
fn is_header(source: &mut Source<'_>) -> Result<bool> {
    const SAMPLE: usize = 4096;
    let mut after_x = source.ahead(SAMPLE)?.iter().take(SAMPLE).skip(1);
    Ok(after_x.find(|&&byte| byte.is_ascii() && !matches!(byte, b' ' | b'\t')) == Some(&b'='))
}
