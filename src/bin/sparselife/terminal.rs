//! Writing for people. Nothing here panics on a closed pipe, as `println!` does, and text that
//! came from a file passes through [`safe`].

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub(crate) use sparselife::digits::{grouped, power_of_ten_or_grouped};

/// Lets `write` write to standard output, through a buffer.
pub(crate) fn with_stdout<E: From<io::Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    buffered(io::stdout().lock(), write)
}

pub(crate) fn buffered<T, E: From<io::Error>>(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::new(stream);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// Prints `text` as it is, and a newline, on standard output.
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    with_stdout(|out| writeln!(out, "{text}"))
}

/// Prints one [`safe`] line on standard error.
pub(crate) fn note(text: impl Display) {
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", safe(text));
}

pub(crate) fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// `text` on one line, with control codes and changes of writing direction spelt out.
pub(crate) fn safe(text: impl Display) -> String {
    let mut line = String::new();
    for symbol in text.to_string().chars() {
        if symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            line.extend(symbol.escape_default());
        } else {
            line.push(symbol);
        }
    }
    line
}

/// A number with its noun: `1 cell`, `1,713 cells`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// 2^`exponent`: `1,024`, or from a million on `2^20`.
pub(crate) fn power_of_two(exponent: u32) -> String {
    if exponent < 20 { grouped(1u64 << exponent) } else { format!("2^{exponent}") }
}

/// `text` in lines of at most `width` characters. It is broken between words where that is possible.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let letters: Vec<char> = word.chars().collect();
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + letters.len() <= width => *line += &format!(" {word}"),
            _ => lines.extend(letters.chunks(width.max(1)).map(String::from_iter)),
        }
    }
    lines
}
