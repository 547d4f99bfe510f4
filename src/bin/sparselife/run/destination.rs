//! Where a command writes its pattern: `-o FILE` and `--format F`.

use std::io;
use std::path::{Path, PathBuf};

use sparselife::format::{Format, Warning, Writer};
use sparselife::{Control, ErrorKind, Pattern, Result};

use super::resume::Mark;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, ReadArgs};
use crate::output::{Output, Rescue};
use crate::terminal;

#[derive(Debug, clap::Args)]
pub(crate) struct DestinationArgs {
    /// Save the result. The ending names the format: .rle, .mc,
    /// .cells, .lif or .json, each also with .gz. - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write rle, macrocell, plaintext, life106 or board, whatever the ending; to standard output
    /// if there is no FILE
    #[arg(long, value_name = "F")]
    format: Option<Format>,
}

impl DestinationArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.output.is_some() || self.format.is_some()
    }

    /// The destination, checked as far as can be without a pattern. If none is given, that is standard output if the
    /// command `prints_by_default`, and otherwise there is none.
    pub(crate) fn prepare(
        &self,
        prints_by_default: bool,
        limits: &ReadArgs,
        budget: &Control<'static>,
    ) -> Outcome<Option<Destination>> {
        if !prints_by_default && !self.is_given() {
            return Ok(None);
        }
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let output = Output::checked(path)?;
        let format = match self.format {
            Some(format) => format,
            None if output.file().is_none() && path.extension().is_none() => Format::Rle,
            None => Format::from_path(path)?,
        };
        // Some formats are only read.
        Writer::new().format(format).write(&Pattern::new(), io::sink())?;

        let is_gzipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let mut writer = Writer::new().format(format).gzip(is_gzipped).control(budget.clone());
        if let Some(bytes) = limits.reading.max_text {
            writer = writer.max_text(bytes);
        }
        if output.is_replaceable() {
            writer.check_target(path)?;
        }
        let rescue = Rescue::new(output.rescue_stem());
        Ok(Some(Destination { output, format, writer, mark: None, saved_generation: None, rescue }))
    }
}

#[derive(Debug)]
pub(crate) struct Destination {
    pub(crate) output: Output,
    format: Format,
    writer: Writer,
    /// For a run with checkpoints, what tells its unfinished file from others.
    pub(super) mark: Option<Mark>,
    /// The generation of this run that the file is known to hold. It is never replaced by an earlier one.
    pub(super) saved_generation: Option<u64>,
    pub(super) rescue: Rescue,
}

impl Destination {
    /// Whether the format holds the generation and the position, as that of a checkpoint must.
    pub(super) fn holds_everything(&self) -> bool {
        matches!(self.format, Format::Rle | Format::Macrocell)
    }

    /// Fails if the format cannot hold the rule of `input`, or if saving it over its `source` would lose some of that.
    pub(crate) fn check(&self, input: &Input, source: &Path) -> Outcome {
        let pattern = input.pattern();
        let trial = Writer::new()
            .format(self.format)
            .max_text(0)
            .write(&Pattern::new().with_rule(pattern.rule()), io::sink());
        if let Some(error) = trial.err().filter(|error| error.kind() == ErrorKind::Unsupported) {
            return Err(error.into());
        }
        let has_labels = pattern.name().or(pattern.author()).is_some() || !pattern.comments().is_empty();
        let drops_marks = !self.holds_everything() && pattern.rule().state_count() > 2;
        let drops_labels = has_labels && matches!(self.format, Format::Life106 | Format::Board);
        match input
            .loaded
            .left_out()
            .or(drops_marks.then_some("the marks of its History or Super states"))
            .or(drops_labels.then_some("its comments"))
            .filter(|_| self.output.replaces(source))
        {
            Some(part) => {
                let path = self.output.path().display();
                Err(Failure::Message(format!("saving over {path} would lose {part}; choose another name")))
            }
            None => Ok(()),
        }
    }

    /// Whether the file holds `generation` of this run already, or a later one.
    pub(super) fn has_reached(&self, generation: u64) -> bool {
        self.saved_generation >= Some(generation)
    }

    pub(super) fn write(&mut self, pattern: &Pattern) -> Result<Vec<Warning>> {
        let marked = self.mark.as_ref().map(|mark| mark.put_on(pattern));
        let mut warnings =
            self.output.write(|out| self.writer.write(marked.as_ref().unwrap_or(pattern), out))?;
        self.saved_generation = Some(pattern.generation());
        if self.output.leaves_no_file() {
            // The text is valid, and there is no file that someone could open in Golly.
            warnings.retain(|warning| {
                !matches!(
                    warning,
                    Warning::TooFarForGolly | Warning::TooWideForGolly(_) | Warning::RuleNotForGolly(_)
                )
            });
        }
        Ok(warnings)
    }

    /// Writes the result of the run and prints the warnings. If that fails and the result
    /// `is_worth_keeping`, it is rescued.
    pub(crate) fn save(&mut self, pattern: &Pattern, is_worth_keeping: bool) -> Outcome {
        if self.saved_generation > Some(pattern.generation()) {
            return Ok(());
        }
        match self.write(pattern).map_err(Failure::from) {
            Ok(warnings) => {
                warnings.iter().for_each(terminal::warn);
                Ok(())
            }
            Err(failure) if is_worth_keeping && !failure.is_closed_pipe() => {
                Err(self.rescue(pattern, &failure))
            }
            Err(failure) => Err(failure),
        }
    }

    /// Saves `pattern` as macrocell in another file, and adds to the `failure` where that is.
    pub(super) fn rescue(&mut self, pattern: &Pattern, failure: &Failure) -> Failure {
        // A limit may be what made the first save fail, and the result matters more than the limit.
        let writer = Writer::new().format(Format::Macrocell).max_text(u64::MAX).max_memory(u64::MAX);
        self.rescue.save(failure, "mc", |path| writer.save(pattern, path).map(drop))
    }
}
