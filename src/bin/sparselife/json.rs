//! Results as JSON, on one line.
//!
//! A report is a struct that derives `Serialize`. Its fields are written in their order, `None` as
//! `null`, and every integer exactly. Do not go through `serde_json::Value`, which sorts the fields
//! and cannot hold a `u128`.

use std::io::{self, Write};

use serde::Serialize;

#[derive(Debug, clap::Args)]
pub(crate) struct JsonArgs {
    /// Print the report as JSON
    #[arg(id = "json", long)]
    pub(crate) is_wanted: bool,
}

/// The text of `report`. JSON lets some control codes stand in a string; here they are escaped too.
pub(crate) fn text(report: &impl Serialize) -> io::Result<String> {
    let mut text = String::new();
    for symbol in serde_json::to_string(report)?.chars() {
        if symbol.is_control() {
            text += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            text.push(symbol);
        }
    }
    Ok(text)
}

/// Writes the [`text`] of `report`, and a newline.
pub(crate) fn write(out: &mut dyn Write, report: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", text(report)?)
}
