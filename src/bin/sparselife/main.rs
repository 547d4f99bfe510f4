//! The `sparselife` command: a module per subcommand, over the library's public API.
//!
//! Results go to standard output; progress, warnings and errors to standard error. The exit status
//! is 0 when done, 1 for bad input or a limit reached, and 2 for wrong usage.

mod allocator;
mod bench;
mod check;
mod collide;
mod combine;
mod compare;
mod edges;
mod engine;
mod failure;
mod find;
mod help;
mod identify;
mod input;
mod json;
mod limits;
mod list;
mod numbers;
mod objects;
mod output;
mod progress;
mod render;
mod run;
mod search;
mod signals;
mod step;
mod table;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  sparselife run gosper-gun -g 1e18
  sparselife run soup.rle -g 5000 -o later.rle
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | sparselife step -
  sparselife compare glider -g 100 --rows 10 --columns 10
  sparselife identify acorn
  sparselife search -n 10000
  sparselife render gosper-gun -g 120 -o gun.png

'sparselife COMMAND --help' describes a command.";

/// Conway's Game of Life on an infinite board.
#[derive(Debug, Parser)]
#[command(name = "sparselife", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Advance a pattern on the infinite board, or convert a pattern file
    Run(run::Args),
    /// Advance a bounded m×n board
    Step(step::Args),
    /// Run a bounded board beside the infinite one, and say where they part
    Compare(compare::Args),
    /// Test a solution of the bounded exercise, written in any language
    Check(check::Args),
    /// Time glider guns, or any patterns, on every engine
    Bench(bench::Args),
    /// Say what a pattern is: its kind, period, speed and what it leaves behind
    Identify(identify::Args),
    /// Split a pattern into its objects, and say where each one is
    Objects(objects::Args),
    /// Put patterns together, each moved, turned and advanced
    Combine(combine::Args),
    /// Find an object in a pattern, and remove or replace it
    Find(find::Args),
    /// List the ways in which a ship can hit a target, and what comes of each
    Collide(collide::Args),
    /// Run many random soups, and count what they leave
    Search(search::Args),
    /// Draw a pattern as PNG, SVG or an animated GIF
    Render(render::Args),
    /// Watch, draw and edit a pattern in the terminal
    View(view::Args),
    /// List the patterns that are built in
    List(list::Args),
}

fn main() -> ExitCode {
    allocator::return_large_blocks();
    signals::survive_file_size_limit();
    let matches = help::wrapped(Cli::command()).try_get_matches();
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => return help::report(error),
    };
    let outcome = match cli.command {
        Command::Run(args) => run::run(args),
        Command::Step(args) => step::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Check(args) => check::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Identify(args) => identify::run(args),
        Command::Objects(args) => objects::run(args),
        Command::Combine(args) => combine::run(args),
        Command::Find(args) => find::run(args),
        Command::Collide(args) => collide::run(args),
        Command::Search(args) => search::run(args),
        Command::Render(args) => render::run(args),
        Command::View(args) => view::run(args),
        Command::List(args) => list::run(args),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
