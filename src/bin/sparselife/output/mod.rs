//! The places that a command writes to, other than its report.
//!
//! Whatever can be known to fail is found out before the run. If a save fails all the same, the result
//! is [rescued](rescue) to another file.

mod place;
mod rescue;

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use sparselife::format::save_atomically;
use sparselife::{ErrorKind, Result};

use crate::failure::{Failure, Outcome};
use crate::input::is_standard_stream;
use crate::terminal;
use place::Place;
pub(crate) use rescue::Rescue;

/// A file or a standard stream, as named by an option such as `-o`.
#[derive(Debug)]
pub(crate) struct Output {
    /// As the user wrote it.
    path: PathBuf,
    place: Place,
}

impl Output {
    /// The output that `path` names. It fails if writing there is sure to, and changes nothing.
    pub(crate) fn checked(path: &Path) -> Outcome<Self> {
        let output = Self { path: path.to_owned(), place: Place::of(path) };
        if let Some(file) = output.file() {
            check_writable(file)?;
        }
        Ok(output)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The path, unless it leads to a standard stream.
    pub(crate) fn file(&self) -> Option<&Path> {
        let is_stream = matches!(self.place, Place::StandardOutput | Place::StandardError);
        (!is_stream).then_some(&self.path)
    }

    /// Whether this is the file that the PATTERN `source` is read from, under whatever name.
    pub(crate) fn replaces(&self, source: &Path) -> bool {
        self.is_replaceable() && Place::of_source(source).is_some_and(|place| place == self.place)
    }

    /// Whether this takes standard output, so that the report must not.
    pub(crate) fn is_standard_output(&self) -> bool {
        self.place == Place::StandardOutput
    }

    /// Whether this is standard output, and that goes to a pipe or a terminal.
    pub(crate) fn leaves_no_file(&self) -> bool {
        self.is_standard_output() && !place::standard_output_is_file()
    }

    /// Whether each save takes the place of the last. On a stream or a device it would follow it.
    pub(crate) fn is_replaceable(&self) -> bool {
        self.file().is_some_and(place::is_replaceable)
    }

    /// Saves what `write` writes; to a file, all of it or nothing.
    pub(crate) fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        match self.place {
            Place::StandardOutput => terminal::buffered(io::stdout().lock(), write),
            Place::StandardError => terminal::buffered(io::stderr().lock(), write),
            _ => save_atomically(&self.path, write),
        }
    }

    /// Like [`write`](Self::write). If the system refuses, the content is rescued to a file with this
    /// `ending`, and the error says where.
    pub(crate) fn write_or_rescue(
        &self,
        ending: &str,
        write: impl Fn(&mut dyn Write) -> Result<()>,
    ) -> Outcome {
        let written = self.write(&write);
        self.rescue_if_refused(written, ending, |path| save_atomically(path, &write))
    }

    /// If the system has refused what was `written` here, lets `save` try other files.
    pub(crate) fn rescue_if_refused(
        &self,
        written: Result<()>,
        ending: &str,
        save: impl Fn(&Path) -> Result<()>,
    ) -> Outcome {
        let Err(error) = written else { return Ok(()) };
        let failure = Failure::from(error);
        if failure.kind() != Some(ErrorKind::Io) || failure.is_closed_pipe() {
            return Err(failure);
        }
        let stem = self.rescue_stem().with_extension("rescued");
        Err(Rescue::new(stem).save(&failure, ending, save))
    }

    /// The path from which the name of a rescued file is made.
    pub(crate) fn rescue_stem(&self) -> PathBuf {
        // Nothing belongs beside a device or a descriptor.
        if self.is_replaceable() { self.path.clone() } else { rescue::PLAIN_NAME.into() }
    }
}

/// Fails if two of `outputs` are one file or stream, under whatever names.
pub(crate) fn check_distinct<'a>(outputs: impl IntoIterator<Item = &'a Output>) -> Outcome {
    let mut earlier: Vec<&Output> = Vec::new();
    for output in outputs.into_iter().filter(|output| output.place != Place::Nowhere) {
        if let Some(same) = earlier.iter().find(|other| other.place == output.place) {
            let [first, second] = [same, output].map(|output| describe(&output.path));
            let fault = if first == second {
                format!("{first} is named twice")
            } else {
                format!("{first} and {second} are the same")
            };
            return Err(Failure::Usage(format!("{fault}; the outputs need different files")));
        }
        earlier.push(output);
    }
    Ok(())
}

/// Fails if one of `outputs`, none of which is a pattern, would replace what the command cannot write again: one of
/// its `sources`, a rule file, or a JSON object such as the file of a search.
pub(crate) fn check_spare<'a>(
    outputs: impl IntoIterator<Item = &'a Output>,
    sources: impl IntoIterator<Item = impl AsRef<Path>> + Copy,
) -> Outcome {
    for output in outputs.into_iter().filter(|output| output.is_replaceable()) {
        let bytes = File::open(&output.path).into_iter().flat_map(|file| BufReader::new(file).bytes());
        let first_mark = bytes.map_while(io::Result::ok).find(u8::is_ascii_graphic);
        let ends_in_rule = output.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rule"));
        let content = if sources.into_iter().any(|source| output.replaces(source.as_ref())) {
            "it is the input"
        } else if first_mark.is_some() && ends_in_rule {
            "it is a rule file"
        } else if first_mark == Some(b'{') {
            "it holds a JSON object, such as a search's result"
        } else {
            continue;
        };
        let path = output.path.display();
        return Err(Failure::Message(format!("{path}: {content}, and is not replaced; choose another name")));
    }
    Ok(())
}

/// Prints a command's report on standard output. If an [`Output`] has taken that, the report goes to
/// standard error if it `was_asked_for` by an option, and is otherwise left out.
pub(crate) fn print_report<'a>(
    outputs: impl IntoIterator<Item = &'a Output>,
    was_asked_for: bool,
    print: impl FnOnce(&mut dyn Write) -> Outcome,
) -> Outcome {
    if !outputs.into_iter().any(Output::is_standard_output) {
        terminal::with_stdout(print)
    } else if was_asked_for {
        print(&mut io::stderr())
    } else {
        Ok(())
    }
}

fn describe(path: &Path) -> String {
    if is_standard_stream(path) { "standard output".into() } else { path.display().to_string() }
}

fn check_writable(path: &Path) -> Outcome {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Failure::Message(format!("{}: this names a folder, not a file", path.display())));
    }
    if path.exists() && !path.is_file() {
        // It may be a pipe. Opening that and closing it again would end its reader.
        return Ok(());
    }
    // Begin a save and give it up at once. That meets every obstacle but a full disk.
    let mut has_begun = false;
    let trial = save_atomically(path, |_| {
        has_begun = true;
        Err(io::Error::from(io::ErrorKind::Interrupted).into())
    });
    if has_begun { Ok(()) } else { Ok(trial?) }
}
