//! `sparselife search`: run many soups, and count what they leave.

mod json;
mod origin;
mod shell;
mod text;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use sparselife::search::{Findings, Search, Symmetry};
use sparselife::{Control, Progress};

use crate::engine::ProcessorArgs;
use crate::failure::{Failure, Outcome};
use crate::input::ReadArgs;
use crate::json::JsonArgs;
use crate::limits::TimeoutArgs;
use crate::numbers;
use crate::output::{self, Output, Rescue};
use crate::progress::Bar;
use crate::terminal::{self, counted, grouped};
use origin::Origin;

const EXAMPLES: &str = "\
Examples:
  sparselife search -n 10000
  sparselife search -n 1e6 --seed k_ --symmetry D8_1 -o census.json
  sparselife search -o census.json                                       (carry on)
  sparselife search census.json                                          (show it)
  sparselife search -n 1000 --rule HighLife --json
  sparselife search collisions.rle                                       (your own patterns)
  sparselife search -n 1e6 --first 1e6 -o second.json
  sparselife search --merge first.json second.json -o all.json
  sparselife view soup:sparselife42                                      (make a find again)";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("source").args(["soups", "patterns", "merge"]))]
pub(crate) struct Args {
    /// Run these in place of soups: files of one or many patterns, or - for standard input. The file of a search is
    /// shown
    #[arg(value_name = "PATTERNS", conflicts_with_all = ["first", "symmetry"])]
    patterns: Vec<PathBuf>,

    /// How many soups: 1000000, 1_000_000, 1e6 or 2^20
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = numbers::count)]
    soups: Option<u64>,

    /// Each soup's seed is ROOT followed by its number [default: sparselife, or # for your own patterns]
    #[arg(long, value_name = "ROOT", allow_hyphen_values = true, requires = "source")]
    seed: Option<String>,

    /// The number of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = numbers::count, requires = "source")]
    first: u64,

    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4, D8_1 or D8_4
    #[arg(long, value_name = "S", default_value = "C1", requires = "source")]
    symmetry: Symmetry,

    /// Add up the files of earlier searches, and run nothing
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["seed", "first", "symmetry", "rule", "checkpoint"])]
    merge: Vec<PathBuf>,

    /// Keep the result in this JSON file. A search does not run the soups that it holds again. Given alone, it
    /// carries on the search that was stopped
    #[arg(short, long, value_name = "FILE", required_unless_present = "source")]
    output: Option<PathBuf>,

    /// Save to FILE this often [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = numbers::seconds, requires = "output")]
    checkpoint: Option<Duration>,

    /// List every kind of object, and every soup that grows or is unknown
    #[arg(long, conflicts_with = "json")]
    all: bool,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    input: ReadArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    processor: ProcessorArgs,
}

/// What the command has done, for its report.
struct Work {
    findings: Findings,
    /// The soups that were run now, and not read from a file.
    soups_run: u64,
    time: Duration,
    /// An error if the search has not reached its end.
    outcome: Outcome,
    /// An error if the search's file could not be saved at the end.
    saved: Outcome,
    /// After a merge, the gaps between the seeds: each root with a range of numbers.
    missing: Vec<(String, Range<u64>)>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let output = args.output.as_deref().map(Output::checked).transpose()?;
    // Only a file can be saved again and again, and carried on from.
    let file = output.as_ref().filter(|output| output.is_replaceable()).map(Output::path);
    if args.checkpoint.is_some() && file.is_none() {
        return Err(Failure::Usage("--checkpoint needs a file as -o, not a stream or a device".into()));
    }

    let work = work(&args, file)?;
    let origin = Origin::of(&args, &work.findings);

    let streamed = match &output {
        Some(stream) if file.is_none() => write_to_stream(&work.findings, stream),
        _ => Ok(()),
    };
    let printed = output::print_report(&output, args.json.is_wanted || args.all, |out| {
        Ok(if args.json.is_wanted {
            json::write(out, &work, &origin)
        } else {
            text::write(out, &work, &origin, args.all)
        }?)
    });
    if !work.missing.is_empty() {
        terminal::note(text::missing_seeds(&work.missing, args.all));
    }
    let can_carry_on = work.saved.is_ok() && work.outcome.as_ref().is_err_and(Failure::is_stop);
    if let Some(file) = file.filter(|_| can_carry_on) {
        let soups = counted(work.findings.soups(), "soup");
        terminal::note(format_args!("{} holds {soups}; the same command carries on", file.display()));
    }
    Failure::all_of([work.outcome, work.saved, streamed, printed])
}

/// Does what the arguments ask for. `file` is the output, if it is one that can be carried on from.
fn work(args: &Args, file: Option<&Path>) -> Outcome<Work> {
    let is_result = |source: &PathBuf| source.is_file() && Findings::open(source).is_ok();
    if !args.merge.is_empty() {
        return merge(&args.merge, file);
    } else if args.patterns.first().is_some_and(is_result) {
        args.check_no_changes()?;
        return merge(&args.patterns, file);
    } else if args.soups.is_some() || !args.patterns.is_empty() {
        let numbers = args.soups.map(|count| numbers_from(args.first, count)).transpose()?;
        return search(args, args.search(file)?, numbers, file);
    }

    let Some(file) = file.filter(|file| file.is_file()) else {
        return Err(Failure::Usage(
            "there is no file to carry on from; give -n COUNT or PATTERNS for a new search".into(),
        ));
    };
    args.check_no_changes()?;
    if let Some((resumed, numbers)) = args.search(None)?.resume(file)? {
        let work = search(args, resumed, Some(numbers), Some(file))?;
        if work.outcome.is_ok() && matches!(Search::new().resume(file), Ok(Some(_))) {
            terminal::note(
                "the file has an earlier search that was stopped too; the same command finishes it",
            );
        }
        return Ok(work);
    }
    terminal::note(format_args!(
        "{} names no soups that are still to run; for more, give the search's options again with a larger -n, or its PATTERNS",
        file.display()
    ));
    merge(&[file.to_owned()], None)
}

/// Runs the soups with these `numbers`, or else the user's patterns. It is an error only if there is nothing to report.
fn search(
    args: &Args,
    mut search: Search,
    numbers: Option<Range<u64>>,
    file: Option<&Path>,
) -> Outcome<Work> {
    // If the file is there and cannot be read, the search itself says so.
    let kept = file.and_then(|file| Findings::open(file).ok());
    let soups_kept = kept.as_ref().map_or(0, Findings::soups);
    if let Some(file) = file.filter(|_| soups_kept > 0) {
        terminal::note(format_args!("{} holds {} already", file.display(), counted(soups_kept, "soup")));
    }

    let bar = Bar::describing(describe);
    let (last_failure, last_failures) = mpsc::channel();
    if let Some(file) = file {
        let rescue = Mutex::new(Rescue::new(file.with_extension("rescued")));
        let bar = bar.clone();
        search = search.on_failed_save(move |failed| {
            let mut rescue = rescue.lock().unwrap_or_else(PoisonError::into_inner);
            let failure = rescue.save(&failed.error.into(), "json", |path| failed.findings.save(path));
            if failed.is_last { drop(last_failure.send(failure)) } else { rescue.warn(&failure, &bar) }
        });
    }

    let budget = args.input.budget();
    let mut findings = Findings::default();
    let start = Instant::now();
    let outcome = match numbers {
        Some(numbers) => {
            search.extend(&mut findings, numbers, args.control(&budget, &bar)).map_err(Failure::from)
        }
        None => search_patterns(args, &search, &mut findings, &budget, &bar),
    };
    let time = start.elapsed();

    let saved = last_failures.try_iter().last().map_or(Ok(()), Err);
    let soups_run = findings.soups().saturating_sub(soups_kept);
    match outcome {
        Err(failure) if soups_run == 0 && saved.is_ok() && !failure.is_stop() => Err(failure),
        outcome => Ok(Work { findings, soups_run, time, outcome, saved, missing: Vec::new() }),
    }
}

impl Args {
    fn search(&self, file: Option<&Path>) -> Outcome<Search> {
        if self.patterns.is_empty() && self.input.transforms() {
            return Err(Failure::Usage("only your own PATTERNS can be cropped, shifted or turned".into()));
        }
        let mut search = Search::new().symmetry(self.symmetry);
        search = search.kernel(self.processor.kernel).threads(self.processor.threads.count);
        if let Some(root) = &self.seed {
            search = search.seed(root);
        }
        if let Some(rule) = self.input.rule(self.patterns.first().map(PathBuf::as_path))? {
            search = search.rule(rule);
        }
        if let Some(file) = file {
            search = search.file(file);
        }
        if let Some(interval) = self.checkpoint {
            search = search.checkpoint(interval);
        }
        Ok(search)
    }

    /// Fails if an option would change a search that a file has settled.
    fn check_no_changes(&self) -> Outcome {
        if self.input.rule(None)?.is_some() || self.input.transforms() {
            return Err(Failure::Usage(
                "the file of a search has its own rule and soups, which cannot be changed".into(),
            ));
        }
        Ok(())
    }

    /// `budget` with the time limit, Ctrl-C and the progress bar.
    fn control(&self, budget: &Control<'static>, bar: &Bar) -> Control<'static> {
        bar.attach(&self.timeout.stoppable(budget), |progress| progress)
    }
}

fn numbers_from(first: u64, count: u64) -> Outcome<Range<u64>> {
    let too_large = || Failure::Usage(format!("--first and -n may add up to at most {}", u64::MAX));
    Ok(first..first.checked_add(count).ok_or_else(too_large)?)
}

/// Runs the user's own patterns, up to the first that cannot be read.
fn search_patterns(
    args: &Args,
    search: &Search,
    findings: &mut Findings,
    budget: &Control<'static>,
    bar: &Bar,
) -> Outcome {
    let mut reading = Ok(());
    let mut inputs = args.patterns.iter().flat_map(|source| args.input.load_all(source, budget)).peekable();
    // The first read may wait for ever, so it comes before Ctrl-C is caught.
    inputs.peek();
    let patterns = inputs.map_while(|input| match input {
        Ok(input) => Some(Ok(input.loaded.into_pattern())),
        Err(failure) => {
            reading = Err(failure);
            None
        }
    });
    let searching = search.extend_with_patterns(findings, patterns, args.control(budget, bar));
    reading.and(searching.map_err(Failure::from))
}

/// The progress bar's text.
fn describe(progress: Progress, elapsed: Duration) -> String {
    let rate = progress.done as f64 / elapsed.as_secs_f64();
    format!("{}, {} a second", counted(progress.done, "soup"), grouped(rate as u64))
}

fn merge(sources: &[PathBuf], file: Option<&Path>) -> Outcome<Work> {
    let start = Instant::now();
    let mut findings = Findings::default();
    for source in sources {
        let refused = |error| Failure::Message(format!("{} cannot be merged: {error}", source.display()));
        findings.merge(Findings::open(source)?).map_err(refused)?;
    }
    if let Some(file) = file {
        findings.save(file)?;
    }
    let gaps = findings.gaps().into_iter().map(|(root, numbers)| (root.to_owned(), numbers));
    let missing = gaps.collect();
    Ok(Work { findings, soups_run: 0, time: start.elapsed(), outcome: Ok(()), saved: Ok(()), missing })
}

fn write_to_stream(findings: &Findings, stream: &Output) -> Outcome {
    stream.write_or_rescue("json", |out| Ok(crate::json::write(out, findings)?))
}
