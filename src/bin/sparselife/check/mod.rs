//! `sparselife check`: test a solution of the bounded exercise that is written in any language.
//!
//! The library chooses the boards and judges the answers. This module only gets the answers: it runs the
//! [`program`] as a [`process`], and reads its [`output`]. A [`source`] file is first made into a program.

mod clock;
mod excerpt;
mod orphans;
mod output;
mod patience;
mod process;
mod program;
mod source;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use sparselife::Control;
use sparselife::bounded::{Checker, Verdict};

use crate::failure::{Failure, Outcome};
use crate::json::{self, JsonArgs};
use crate::{limits, numbers, terminal};
use program::Program;
use source::Language;

/// A board, or whatever else the solution prints as rows of numbers.
type Rows = Vec<Vec<i64>>;

const EXAMPLES: &str = "\
FILE is a solution as one would paste it into the exercise's site, in Python, JavaScript, Java, C++ or Rust.
It needs no driver, and may print what it likes.

In any other language, COMMAND gets boards on its standard input, each on a line, such as [[1,1],[1,0]].
For each it must print the next generation on a line, and at the end of the input it must exit.
It is started again for each round of shrinking a board that fails.

Examples:
  sparselife check solution.py
  sparselife check --timeout 30 --json Solution.java
  sparselife check -- ruby driver.rb";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The solution's file; or after --, a program and its arguments, which is started without a shell
    #[arg(value_name = "FILE | -- COMMAND", required = true)]
    command: Vec<OsString>,

    /// How long the solution may take to print its next answer, or to exit after the last
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = timeout)]
    timeout: Duration,

    #[command(flatten)]
    json: JsonArgs,
}

fn timeout(text: &str) -> Result<Duration, String> {
    match numbers::seconds(text)? {
        Duration::ZERO => Err("no solution answers in 0 seconds; for no limit, give 'inf'".into()),
        duration => Ok(duration),
    }
}

pub(crate) fn run(args: Args) -> Outcome {
    let control = limits::interruptible(&Control::new());
    process::keep_exit_statuses();
    let built = source_file(&args.command).map(|(file, language)| language.build(file)).transpose()?;
    let command = built.as_ref().map_or(&args.command, |built| &built.command);
    let [name, arguments @ ..] = &command[..] else {
        return Err(Failure::Usage("a FILE or a COMMAND is needed".into()));
    };
    let mut program = Program::new(name, arguments, args.timeout, control);
    let verdict = Checker::new().check_batches(|boards| program.answer(boards))?;

    let printed = if args.json.is_wanted {
        terminal::print(json::text(&verdict)?)
    } else {
        terminal::with_stdout(|out| write_report(out, &verdict))
    };
    if built.is_none() && !program.has_answered {
        let file = args.command.iter().map(Path::new).find(|word| Language::of(word).is_some());
        let file = file.unwrap_or(Path::new("FILE")).display();
        terminal::note(format_args!(
            "The program answered no board at all. After --, it must read boards and print answers itself. To check a \
             solution as it is pasted into the exercise's site, run: sparselife check {file}"
        ));
    }
    let judged = verdict.into_result().map_err(|_| Failure::Message("the solution failed the check".into()));
    Failure::all_of([printed.map_err(Failure::from), judged])
}

/// The file and its language, if the `words` are one source file. After `--` they are a program, such as a script.
fn source_file(words: &[OsString]) -> Option<(&Path, Language)> {
    let [file] = words else { return None };
    let is_program = std::env::args_os().any(|argument| argument == "--");
    let language = Language::of(file.as_ref()).filter(|_| !is_program)?;
    Some((file.as_ref(), language))
}

fn write_report(out: &mut dyn Write, verdict: &Verdict<i64>) -> io::Result<()> {
    let boards = terminal::grouped(verdict.boards() as u64);
    let Some(counterexample) = verdict.counterexample() else {
        return writeln!(out, "The solution is right on all {boards} boards.");
    };
    writeln!(out, "The solution failed at board {boards}. This is the simplest case found:\n")?;
    for line in counterexample.to_string().lines() {
        writeln!(out, "{}", terminal::safe(line))?;
    }
    if let Some(stderr) = counterexample.stderr() {
        writeln!(out, "\nIts standard error:")?;
        for line in stderr.lines() {
            writeln!(out, "  {}", terminal::safe(line.replace('\t', "    ")))?;
        }
    }
    Ok(())
}
