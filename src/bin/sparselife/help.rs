//! Breaking the options' help into lines.
//!
//! clap can do this itself, but its `wrap_help` feature would also change the help of every program
//! that uses this crate beside clap.

use clap::{Arg, Command};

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
    let mut lines: Vec<String> = Vec::new();
    for word in help.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= WIDTH => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    argument.help(lines.join("\n"))
}
