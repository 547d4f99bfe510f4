//! Charts as SVG, and the escaping that any SVG text needs.
//!
//! Invariant: the output is well-formed XML with finite coordinates, whatever the text and numbers.

mod axis;
mod lines;
#[cfg(feature = "chart-png")]
pub(crate) mod png;
mod rows;

use std::fmt;

pub(crate) use axis::Axis;
pub(crate) use lines::{Chart, Line, Mark};
pub(crate) use rows::{Column, Dot, Panel, RowChart};

/// About the width of a character.
const CHARACTER_WIDTH: f64 = 7.5;
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// `text` as XML character data or an attribute's value. Characters that XML forbids become U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&apos;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Opens a document with a white page, and writes the `title` at its top from `left` on.
fn write_start(f: &mut fmt::Formatter<'_>, width: f64, height: f64, left: f64, title: &str) -> fmt::Result {
    let title = escape(title);
    write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(f, r##"viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#222">"##)?;
    writeln!(f, "<title>{title}</title>")?;
    writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    writeln!(f, r#"<text x="{left}" y="31" font-size="16" font-weight="bold">{title}</text>"#)
}
