//! Printing help and mistakes in the arguments.
//!
//! clap can break the help into lines itself, but its `wrap_help` feature would also change the help of every program
//! that uses this crate beside clap.

use std::process::ExitCode;

use clap::error::ContextValue;
use clap::{Arg, Command};

use crate::terminal::{self, safe};

/// The width of the help beside an option. With the option's name, a line has at most 100 columns.
const WIDTH: usize = 68;

/// `program` with the help of each command's options broken into lines.
pub(crate) fn wrapped(mut program: Command) -> Command {
    for command in program.get_subcommands_mut() {
        *command = std::mem::take(command).mut_args(wrap_help);
    }
    program
}

fn wrap_help(argument: Arg) -> Arg {
    let Some(help) = argument.get_help().map(ToString::to_string) else { return argument };
    argument.help(terminal::wrapped(&help, WIDTH).join("\n"))
}

/// Prints the help that was asked for, or a mistake in the arguments. What the user typed is made [`safe`].
pub(crate) fn report(mut error: clap::Error) -> ExitCode {
    let typed: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in typed {
        match value {
            ContextValue::String(text) => drop(error.insert(kind, ContextValue::String(safe(text)))),
            // A tip repeats the argument, among the codes for its own colours.
            ContextValue::StyledStrs(tips) => {
                let tips = tips.iter().map(|tip| safe(tip).into()).collect();
                error.insert(kind, ContextValue::StyledStrs(tips));
            }
            _ => {}
        }
    }
    // With the stream gone there is nowhere left to complain.
    let _ = error.print();
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}
