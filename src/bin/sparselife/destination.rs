//! Where `run` writes its pattern: `-o FILE` and `--format F`.
//!
//! Whatever can be known to fail is found out before the run, and a result that took time is not
//! thrown away because its format cannot hold it.

use std::io;
use std::path::{Path, PathBuf};

use sparselife::format::{Format, Writer, save_atomically};
use sparselife::{ErrorKind, Pattern};

use crate::failure::{Failure, Outcome};
use crate::input::{ReadArgs, is_standard_stream};
use crate::terminal;

#[derive(Debug, clap::Args)]
pub(crate) struct DestinationArgs {
    /// Save the result, also of a run that stops early. The ending names the format: .rle, .mc,
    /// .cells, .lif or .json, each also with .gz. - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write rle, macrocell, plaintext, life106 or board, whatever the ending; to standard output
    /// if there is no FILE
    #[arg(long, value_name = "F")]
    format: Option<Format>,
}

impl DestinationArgs {
    /// The destination, if there is one, checked as far as can be without a pattern.
    pub(crate) fn prepare(&self, limits: &ReadArgs) -> Outcome<Option<Destination>> {
        let file = self.output.clone().filter(|path| !is_standard_stream(path));
        let format = match (self.format, &file) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::from_path(path)?,
            (None, None) if self.output.is_some() => Format::Rle,
            (None, None) => return Ok(None),
        };
        // Some formats are only read.
        Writer::new().format(format).write(&Pattern::new(), io::sink())?;
        file.as_deref().map_or(Ok(()), check_writable)?;
        let writer = limits.max_memory.into_iter().fold(Writer::new().format(format), Writer::max_memory);
        Ok(Some(Destination {
            file,
            format,
            writer: limits.max_text.into_iter().fold(writer, Writer::max_text),
        }))
    }
}

#[derive(Debug)]
pub(crate) struct Destination {
    /// `None` is standard output.
    file: Option<PathBuf>,
    format: Format,
    writer: Writer,
}

impl Destination {
    pub(crate) fn is_standard_output(&self) -> bool {
        self.file.is_none()
    }

    /// Writes `pattern` and prints the warnings. If it `is_precious` but too large, it goes to a
    /// macrocell file beside the one that was asked for, and the error says so.
    pub(crate) fn write(&self, pattern: &Pattern, is_precious: bool) -> Outcome {
        let written = match &self.file {
            Some(path) => self.writer.save(pattern, path),
            None => self.writer.write(pattern, io::stdout().lock()),
        };
        match (written, &self.file) {
            (Ok(warnings), _) => {
                warnings.iter().for_each(terminal::warn);
                Ok(())
            }
            (Err(error), Some(path))
                if is_precious && error.kind() == ErrorKind::TooLarge && self.format != Format::Macrocell =>
            {
                Err(Failure::Message(match rescue(pattern, path) {
                    Ok(refuge) => format!("{error}. It is saved as {} instead", refuge.display()),
                    Err(second) => format!("{error}. Saving it as macrocell failed too: {second}"),
                }))
            }
            (Err(error), _) => Err(error.into()),
        }
    }

    /// The file, for a message.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

/// Saves `pattern` as `FILE.mc`, or as the first of `FILE.2.mc`, `FILE.3.mc`, ... that is free.
fn rescue(pattern: &Pattern, path: &Path) -> sparselife::Result<PathBuf> {
    let with_ending = |ending: String| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        PathBuf::from(name)
    };
    let (mut refuge, mut number) = (with_ending(".mc".into()), 1);
    while refuge.symlink_metadata().is_ok() {
        number += 1;
        refuge = with_ending(format!(".{number}.mc"));
    }
    pattern.save(&refuge)?;
    Ok(refuge)
}

/// Fails if saving to `path` is sure to, and changes nothing. Call it before a long run.
pub(crate) fn check_writable(path: &Path) -> Outcome {
    let kind = path.metadata().ok().map(|found| found.file_type());
    if kind.is_some_and(|kind| kind.is_dir()) || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Failure::Message(format!("{}: this names a folder, not a file", path.display())));
    } else if kind.is_some_and(|kind| !kind.is_file()) {
        // Opening a pipe and closing it again would end its reader.
        return Ok(());
    }
    // A save that is given up as soon as it has begun has met every obstacle but a full disk.
    let mut has_begun = false;
    let rehearsal = save_atomically(path, |_| {
        has_begun = true;
        Err(io::Error::from(io::ErrorKind::Interrupted).into())
    });
    if has_begun { Ok(()) } else { Ok(rehearsal?) }
}
