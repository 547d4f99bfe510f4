//! `sparselife check`: test a solution of the bounded exercise that is written in any language.
//!
//! The library chooses the boards and judges the answers. This module only gets the answers: it runs the
//! [`program`] as a [`process`], and reads its [`output`].

mod clock;
mod excerpt;
mod orphans;
mod output;
mod patience;
mod process;
mod program;

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use sparselife::Control;
use sparselife::bounded::{Checker, Verdict};

use crate::failure::{Failure, Outcome};
use crate::json::{self, JsonArgs};
use crate::{limits, numbers, terminal};
use program::Program;

/// A board, or whatever else the solution prints as rows of numbers.
type Rows = Vec<Vec<i64>>;

const EXAMPLES: &str = "\
COMMAND gets boards on its standard input, each on a line, such as [[1,1],[1,0]]. For each it must
print the next generation on a line, such as [[1,1],[1,1]], and at the end of the input it must exit.
It is started again for each round of shrinking a board that fails.

Examples:
  sparselife check -- python3 solution.py
  sparselife check --timeout 30 --json -- java Main";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The program and its arguments. It is started directly, without a shell
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,

    /// How long COMMAND may take to print its next answer, or to exit after the last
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
    let [name, arguments @ ..] = &args.command[..] else {
        return Err(Failure::Usage("a COMMAND is needed".into()));
    };
    let mut program = Program::new(name, arguments, args.timeout, limits::interruptible(&Control::new()));
    let verdict = Checker::new().check_batches(|boards| program.answer(boards))?;

    let printed = if args.json.is_wanted {
        terminal::print(json::text(&verdict)?)
    } else {
        terminal::with_stdout(|out| write_report(out, &verdict))
    };
    let judged = verdict.into_result().map_err(|_| Failure::Message("the solution failed the check".into()));
    Failure::all_of([printed.map_err(Failure::from), judged])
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
