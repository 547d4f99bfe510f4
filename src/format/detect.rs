//! Telling the format from the first line that is not blank.

use super::Format;
use super::sample::is_apgcode;
use super::source::{Place, Source, is_line_end};
use crate::error::quoted;
use crate::{ErrorKind, Result};

/// How much of the first line is looked at.
const SAMPLE: usize = 4096;

const EXPECTED: &str = "RLE, macrocell, plaintext, Life 1.05 or 1.06, nested arrays or an apgcode";

/// Passes the leading whitespace, and nothing else.
pub(super) fn detect(source: &mut Source<'_>) -> Result<Format> {
    if source.skip_whitespace()?.is_none() {
        return Err(source.unexpected(&format!("a pattern: {EXPECTED}")));
    }
    let place = source.place();
    let sample = source.ahead(SAMPLE)?.iter().take(SAMPLE).take_while(|&&byte| !is_line_end(byte));
    let sample: Vec<u8> = sample.copied().collect();
    let sample = String::from_utf8_lossy(&sample);
    let line = sample.trim_end();

    let starts_with =
        |word: &str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    // What is left of the line after the longest start that could be plaintext, or RLE items.
    let after_picture = line.trim_start_matches(['.', 'O', 'o', '*']);
    let after_runs = line.trim_start_matches(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$' | ' ' | '\t'));
    Ok(match line.chars().next() {
        Some('[') if starts_with("[M2]") => Format::Macrocell,
        Some('[') => Format::Board,
        Some('#') => life_version(line).unwrap_or(Format::Rle),
        Some('!') => Format::Plaintext,
        Some('x' | 'X') if line[1..].trim_start().starts_with('=') => Format::Rle,
        Some('x') if is_apgcode(line.as_bytes()) => Format::Apgcode,
        Some(_) if after_picture.is_empty() => Format::Plaintext,
        Some(_) if after_runs.is_empty() || after_runs.starts_with('!') => Format::Rle,
        _ => {
            let understood = line.len() - after_picture.len().min(after_runs.len());
            let place = Place { column: place.column + understood as u64, ..place };
            let message = format!("not a pattern: found {}; expected {EXPECTED}", describe(line));
            return Err(place.error(ErrorKind::Syntax, message));
        }
    })
}

fn life_version(line: &str) -> Option<Format> {
    let (tag, version) = line.split_at_checked("#Life".len())?;
    if !tag.eq_ignore_ascii_case("#Life") {
        return None;
    }
    match version.split_whitespace().next()? {
        "1.05" => Some(Format::Life105),
        "1.06" => Some(Format::Life106),
        _ => None,
    }
}

/// Names the things that people mistake for a pattern file.
fn describe(line: &str) -> String {
    if line.starts_with("PK\u{3}\u{4}") {
        "a zip archive, which must be unpacked first".into()
    } else if line.starts_with('<') {
        format!("HTML or XML, starting {}", quoted(line))
    } else if line.contains('\0') {
        "binary data".into()
    } else {
        quoted(line)
    }
}
