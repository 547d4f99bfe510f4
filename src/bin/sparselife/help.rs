//! Breaking the options' help into lines.
//!
//! clap can do this itself, but its `wrap_help` feature would also change the help of every program
//! that uses this crate beside clap.

use clap::{Arg, Command};

use crate::terminal;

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
