//! Running the solution once, on one batch of boards.

use std::ffi::{OsStr, OsString};
use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use sparselife::Control;
use sparselife::bounded::Answers;

use super::Rows;
use super::clock::Clock;
use super::orphans::Orphans;
use super::output::Output;
use super::patience::Patience;
use super::process::Process;
use crate::failure::{Failure, Outcome};
use crate::terminal;

/// Once the solution has been killed, its pipes close at once, unless it gave them to a process that is out of
/// our reach. They are read for no longer than this.
const LAST_READ: Duration = Duration::from_secs(2);

/// A run that is still answering after this long gets a note, so that it is not taken for a hang.
const SLOW_RUN: Duration = Duration::from_secs(20);

pub(super) struct Program<'a> {
    name: &'a OsStr,
    arguments: &'a [OsString],
    patience: Patience,
    orphans: Orphans,
    /// Has the token of Ctrl-C.
    control: Control<'static>,
    has_said_it_is_slow: bool,
    /// Whether any run has printed a board.
    pub(super) has_answered: bool,
}

/// Why a run ended.
enum Ending {
    Exited(ExitStatus),
    BadOutput,
    TimedOut,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        name: &'a OsStr,
        arguments: &'a [OsString],
        timeout: Duration,
        control: Control<'static>,
    ) -> Self {
        Self {
            name,
            arguments,
            patience: Patience::new(timeout),
            orphans: Orphans::adopt(),
            control,
            has_said_it_is_slow: false,
            has_answered: false,
        }
    }

    /// Runs the program on `boards`. Nothing that it started is left running, even after an error.
    pub(super) fn answer(&mut self, boards: &[Rows]) -> Outcome<Answers<i64>> {
        self.control.check()?;
        let input = as_lines(boards)?;
        let mut output = Output::new(boards.len(), input.len());
        let longest_wait = self.patience.longest_wait(boards.len());

        let mut clock = Clock::start();
        let mut command = Command::new(self.name);
        command.args(self.arguments);
        let mut process = Process::start(command, input).map_err(|cause| self.cannot_start(&cause))?;
        let ending = self.watch(&mut process, &mut output, &mut clock, longest_wait);
        process.kill();
        self.orphans.kill_all();
        let ending = ending?;

        let killed = clock.read();
        while process.read_into(&mut output) && clock.read() - killed < LAST_READ {}

        let fault = match ending {
            Ending::Exited(status) if status.success() => {
                self.patience.note_finished(clock.read());
                output.end_last_line();
                None
            }
            Ending::Exited(status) => Some(describe_crash(status, output.has_all_answers())),
            Ending::BadOutput => None,
            Ending::TimedOut => {
                if !self.patience.has_timed_out() {
                    terminal::note("The solution has timed out. Looking for the board that causes it...");
                }
                self.patience.note_timed_out(boards.len());
                Some(describe_timeout(longest_wait, boards.len(), output.has_all_answers()))
            }
        };
        self.has_answered |= output.answer_count() > 0;
        Ok(output.into_answers(fault))
    }

    /// Reads the output until there is a reason to stop.
    fn watch(
        &mut self,
        process: &mut Process,
        output: &mut Output,
        clock: &mut Clock,
        longest_wait: Duration,
    ) -> Outcome<Ending> {
        let mut last_answer = clock.read();
        loop {
            self.control.check()?;
            let answers_before = output.answer_count();
            process.read_into(output);
            let now = clock.read();
            if output.answer_count() > answers_before {
                last_answer = now;
                if now > SLOW_RUN && !self.has_said_it_is_slow {
                    terminal::note(format_args!(
                        "The solution is slow: {}. Still waiting...",
                        output.progress()
                    ));
                    self.has_said_it_is_slow = true;
                }
            }
            if output.is_bad() {
                return Ok(Ending::BadOutput);
            }
            if let Some(status) = process.exit_status()? {
                return Ok(Ending::Exited(status));
            }
            if now - last_answer > longest_wait {
                return Ok(Ending::TimedOut);
            }
        }
    }

    fn cannot_start(&self, cause: &io::Error) -> Failure {
        let name = self.name.to_string_lossy();
        let is_missing = cause.kind() == io::ErrorKind::NotFound;
        let advice = if is_missing && name.contains(' ') {
            ". No shell is used, so give each word as an argument of its own, without quotes around them all"
        } else if std::path::Path::new(self.name).is_file() {
            ". A FILE is checked as it is if it ends in .py, .js, .java, .cpp or .rs. After --, give a script after its \
             interpreter, as in 'python3 solution.py', and a program as './solution'"
        } else {
            ""
        };
        Failure::Message(format!("cannot start {name:?}: {cause}{advice}"))
    }
}

fn as_lines(boards: &[Rows]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for board in boards {
        serde_json::to_writer(&mut lines, board)?;
        lines.push(b'\n');
    }
    Ok(lines)
}

fn describe_crash(status: ExitStatus, has_all_answers: bool) -> String {
    let when = if has_all_answers { " after it had answered" } else { "" };
    match status.code() {
        Some(code) => format!("crashed: it exited with status {code}{when}"),
        None => format!("crashed: it was ended by {}{when}", status.to_string().replace(':', "")),
    }
}

fn describe_timeout(waited: Duration, boards: usize, has_all_answers: bool) -> String {
    if has_all_answers {
        format!("timed out: it answered, but had not exited {waited:.1?} later")
    } else if boards == 1 {
        format!("timed out: it gave no answer in {waited:.1?}")
    } else {
        format!(
            "timed out: given {boards} boards, it printed no answer for {waited:.1?}; --timeout allows longer"
        )
    }
}
