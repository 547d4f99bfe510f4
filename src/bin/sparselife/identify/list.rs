//! The reports of many patterns. Each is printed as soon as it is known.

use std::io;
use std::path::PathBuf;

use super::report::{CSV_HEADINGS, Failed, Report};
use super::text;
use crate::table::{self, field};
use crate::terminal::{self, grouped, safe};
use crate::{input, json};

/// The room that the table leaves for the number of a pattern in its file, such as ` #123`.
const NUMBER_WIDTH: usize = 5;

/// The table cuts a result off after this many characters.
const LONGEST_RESULT: usize = 100;
const LONGEST_TITLE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Table,
    Csv,
    /// An array, with an element on each line.
    Json,
}

pub(super) struct List {
    form: Form,
    label_width: usize,
    is_empty: bool,
}

impl List {
    /// Prints what comes before the patterns of `sources`.
    pub(super) fn begin(form: Form, sources: &[PathBuf]) -> io::Result<Self> {
        let widths = sources.iter().map(|source| safe(input::describe(source)).chars().count());
        let label_width = widths.fold("pattern".len(), usize::max) + NUMBER_WIDTH;
        let list = Self { form, label_width, is_empty: true };
        match form {
            Form::Table => list.print_row(["pattern", "kind", "period", "size", "result"])?,
            Form::Csv => terminal::print(CSV_HEADINGS)?,
            Form::Json => terminal::with_stdout(|out| write!(out, "["))?,
        }
        Ok(list)
    }

    pub(super) fn add(&mut self, report: &Report) -> io::Result<()> {
        match self.form {
            Form::Table => {
                let identity = &report.identity;
                let kind = identity.kind().to_string();
                let period = field(identity.period().map(grouped));
                let size = field(text::own_bounds(identity).map(table::size));
                let result =
                    table::shortened(&text::in_brief(identity, report.ships_emitted), LONGEST_RESULT);
                // A number does not say which pattern of a file this is, so it gets its title too.
                let title = report.title.as_ref().filter(|_| report.pattern.contains('#'));
                let title = field(
                    title.map(|title| format!("  [{}]", table::shortened(&safe(title), LONGEST_TITLE))),
                );
                self.print_row([&report.pattern, &kind, &period, &size, &(result + &title)])
            }
            Form::Csv => terminal::print(report.csv_line()),
            Form::Json => self.print_element(&json::text(report)?),
        }
    }

    /// The error goes to standard error too, where it is seen when the list goes to a file.
    pub(super) fn add_failure(&mut self, failed: &Failed) -> io::Result<()> {
        match self.form {
            Form::Table => self.print_row([&failed.pattern, "error", "", "", ""])?,
            Form::Csv => terminal::print(failed.csv_line())?,
            Form::Json => self.print_element(&json::text(failed)?)?,
        }
        terminal::note(format_args!("error: {}", failed.message()));
        Ok(())
    }

    pub(super) fn end(&self) -> io::Result<()> {
        if self.form == Form::Json { terminal::print("\n]") } else { Ok(()) }
    }

    fn print_row(&self, [label, kind, period, size, result]: [&str; 5]) -> io::Result<()> {
        let label = safe(label);
        let row = format!("{label:0$} {kind:13} {period:>7} {size:>13}  {result}", self.label_width);
        terminal::print(row.trim_end())
    }

    fn print_element(&mut self, element: &str) -> io::Result<()> {
        let separator = if self.is_empty { "" } else { "," };
        self.is_empty = false;
        terminal::with_stdout(|out| write!(out, "{separator}\n{element}"))
    }
}
