//! `sparselife compare`: run a bounded board beside the infinite one.

use std::io::{self, Write};

use serde_json::{Value, json};
use sparselife::bounded::{self, Comparison};
use sparselife::{Cell, Grid, Pattern, Rect};

use crate::engine::EngineArgs;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, PatternArgs};
use crate::supervisor::TimeoutArgs;
use crate::terminal::{self, counted, grouped};
use crate::{compare_picture, json, numbers};

/// The most differing cells that a sentence lists, and that JSON does.
const CELLS_IN_A_SENTENCE: usize = 8;
const CELLS_IN_JSON: usize = 10_000;

/// The largest board that is drawn: two of them fit 80 columns.
const SMALL_BOARD: u64 = 36;

const EXAMPLES: &str = "\
Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | sparselife compare - -g 20
  sparselife compare glider -g 100 --rows 10 --columns 10 --at -3,-4
  sparselife compare gosper-gun -g 1e12 --rows 1e9 --columns 1e9 --json
  sparselife compare r-pentomino -g 60 --rows 16 --columns 16 -o both.gif";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("pattern", |argument| {
    let help = "Nested arrays of 0 and 1 or any pattern: a file, - for standard input, a catalog name or an apgcode";
    argument.value_name("BOARD_OR_PATTERN").help(help)
}))]
pub(crate) struct Args {
    /// How many generations: 1000000, 1_000_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: u64,

    /// The board's height [default: the pattern's]
    #[arg(long, value_name = "M", requires = "columns", value_parser = numbers::count)]
    rows: Option<u64>,

    /// The board's width [default: the pattern's]
    #[arg(long, value_name = "N", requires = "rows", value_parser = numbers::count)]
    columns: Option<u64>,

    /// The board's top-left cell [default: the board is centred on the pattern]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::cell)]
    at: Option<Cell>,

    #[command(flatten)]
    input: PatternArgs,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    timeout: TimeoutArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    picture: compare_picture::Args,
}

pub(crate) fn run(args: Args) -> Outcome {
    args.picture.check()?;
    let (mut pattern, board) = place(&args, args.input.options.load(&args.input.pattern)?)?;
    let rule = pattern.rule();
    if rule.grid() != Grid::Unbounded {
        terminal::warn(format_args!(
            "the grid of {rule} is not used: one run has the board's dead edges, the other none"
        ));
        pattern = pattern.with_rule(rule.with_grid(Grid::Unbounded)?);
    }
    let (builder, supervisor) = (args.engine.builder(&args.input.options), args.timeout.supervisor());
    let comparison =
        bounded::compare_pattern_with(&pattern, board, args.generations, &builder, supervisor.control())?;
    let printed = if args.json {
        json::print(&to_json(&comparison))
    } else {
        terminal::with_stdout(|out| Ok(write_sentences(out, &comparison)?))
    };
    Failure::all_of([
        printed,
        compare_picture::save(&args.picture, &pattern, &comparison, &builder, &supervisor),
    ])
}

/// The starting cells, and the board's place among them.
fn place(args: &Args, Input { pattern, board }: Input) -> Outcome<(Pattern, Rect)> {
    let size = args.columns.zip(args.rows);
    if let (Some(board), None) = (board, size) {
        // Nested arrays are a board already, and their cells move with it.
        let Cell { x, y } = args.at.unwrap_or_default();
        return Ok((pattern.shifted(x, y)?, Rect { x, y, ..board }));
    }
    let bounds = pattern.bounds().unwrap_or_default();
    let (width, height) = size.unwrap_or((bounds.width, bounds.height));
    let centred = |start: i64, own: u64, wanted: u64| {
        start.saturating_sub(((i128::from(wanted) - i128::from(own)) / 2) as i64)
    };
    let centre = Cell::new(centred(bounds.x, bounds.width, width), centred(bounds.y, bounds.height, height));
    let Cell { x, y } = args.at.unwrap_or(centre);
    Ok((pattern, Rect::new(x, y, width, height)))
}

fn to_json(comparison: &Comparison) -> Value {
    let (differing, first_difference) = (comparison.differing_cells(), comparison.first_difference());
    let listed: Vec<[i64; 2]> = differing.cells().take(CELLS_IN_JSON).map(|cell| [cell.x, cell.y]).collect();
    json!({
        "first_escape": comparison.first_escape(),
        "first_difference": first_difference,
        "smallest_board": json::rect(comparison.smallest_board()),
        "board": json::rect(Some(comparison.board()).filter(|board| !board.is_empty())),
        "generations": comparison.generations(),
        "differing_count": first_difference.and(Some(differing.population())),
        "differing_cells": first_difference.and(Some(listed)),
    })
}

fn write_sentences(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let (board, last) = (comparison.board(), grouped(comparison.generations()));
    writeln!(out, "The board has {}.", describe(board))?;
    match comparison.first_escape() {
        Some(0) => writeln!(
            out,
            "The pattern starts with a live cell outside the board, so it escapes at generation 0."
        ),
        Some(escape) => {
            writeln!(out, "A live cell first escapes from the board at generation {}.", grouped(escape))
        }
        None => writeln!(out, "No live cell escapes from the board by generation {last}."),
    }?;
    match comparison.first_difference() {
        Some(difference) => {
            let (difference, cells) = (grouped(difference), list(&comparison.differing_cells()));
            writeln!(
                out,
                "The two runs first differ inside the board at generation {difference}, in {cells}."
            )
        }
        None => writeln!(out, "The two runs agree inside the board up to generation {last}."),
    }?;
    match comparison.smallest_board() {
        Some(smallest) => writeln!(
            out,
            "The smallest board that is exact up to generation {last} has {}.",
            describe(smallest)
        ),
        None => writeln!(out, "There is no live cell, so every board is exact."),
    }?;
    if !board.is_empty() && board.width.max(board.height) <= SMALL_BOARD {
        write_side_by_side(out, comparison)?;
    }
    Ok(())
}

fn describe(board: Rect) -> String {
    let (rows, columns) = (counted(board.height, "row"), counted(board.width, "column"));
    format!("{rows} and {columns}, with its top-left cell at {}", board.top_left())
}

fn list(cells: &Pattern) -> String {
    let listed: Vec<String> = cells.cells().take(CELLS_IN_A_SENTENCE).map(|cell| cell.to_string()).collect();
    let more = match cells.population() - listed.len() as u128 {
        0 => String::new(),
        unlisted => format!(" and {} more", grouped(unlisted)),
    };
    format!("{}: {}{more}", counted(cells.population(), "cell"), listed.join(", "))
}

/// Draws the board in both runs, where they first differ or else at the end.
fn write_side_by_side(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let (board, bounded, unbounded) = (comparison.board(), comparison.bounded(), comparison.unbounded());
    let row = |y: i64, own: &Pattern, other: &Pattern| -> String {
        let symbol = |cell| match (own.is_alive(cell), other.is_alive(cell)) {
            (true, true) => 'O',
            (true, false) => 'X',
            (false, _) => '.',
        };
        (0..board.width as i64).map(|column| symbol(Cell::new(board.x + column, y))).collect()
    };
    match comparison.first_difference() {
        Some(generation) => {
            writeln!(out, "\nGeneration {} (X is alive in that run alone):", grouped(generation))
        }
        None => writeln!(out, "\nGeneration {}:", grouped(comparison.generations())),
    }?;
    let width = (board.width as usize).max("bounded".len());
    writeln!(out, "  {:width$}   unbounded", "bounded")?;
    (board.y..board.y + board.height as i64).try_for_each(|y| {
        writeln!(out, "  {:width$}   {}", row(y, bounded, unbounded), row(y, unbounded, bounded))
    })
}
