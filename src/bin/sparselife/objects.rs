//! `sparselife objects`: split a pattern into its objects, and say where each one is.

use std::io::{self, Write};

use sparselife::Universe;
use sparselife::analysis::{self, Census, Filter, Kind, Object};

use crate::edges::EdgeArgs;
use crate::failure::Outcome;
use crate::input::PatternArgs;
use crate::json::{self, JsonArgs};
use crate::limits::TimeoutArgs;
use crate::table::{self, field};
use crate::terminal::{self, counted};
use crate::{numbers, progress};

const EXAMPLES: &str = "\
Examples:
  sparselife objects r-pentomino -g 1200
  sparselife objects gosper-gun -g 30000 --only glider --json
  sparselife objects board.json --torus -g 1000 --csv";

const CSV_HEADINGS: &str = "kind,name,apgcode,population,period,x,y,width,height,dx,dy";

/// The table cuts an apgcode off after this many characters.
const LONGEST_CODE: usize = 48;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Advance this many generations first: 1000000, 1_000_000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::count)]
    generations: u64,

    /// List only these: names, apgcodes, still-life, oscillator, spaceship or unknown, with commas
    #[arg(long, value_name = "LIST")]
    only: Option<Filter>,

    #[command(flatten)]
    edges: EdgeArgs,

    #[command(flatten)]
    input: PatternArgs,

    /// Print the list as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    json: JsonArgs,

    #[command(flatten)]
    timeout: TimeoutArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let mut objects = find(&args)?;
    let has_cells = !objects.is_empty();
    objects.retain(|object| args.only.as_ref().is_none_or(|filter| filter.accepts(object)));
    if args.json.is_wanted {
        terminal::print(json::text(&objects)?)?;
    } else if args.csv {
        terminal::with_stdout(|out| write_csv(out, &objects))?;
    } else if objects.is_empty() {
        terminal::print(if has_cells { "No object is one of those." } else { "No cell is alive." })?;
    } else {
        terminal::print(format_args!("{}\n\n{}", to_table(&objects), summary(&objects)))?;
    }
    Ok(())
}

fn find(args: &Args) -> Outcome<Vec<Object>> {
    let budget = args.input.options.budget();
    let input = args.input.options.load(&args.input.pattern, &budget)?;
    let board = args.edges.board(&input, &budget)?;
    let stoppable = args.timeout.stoppable(&budget);
    if let Some(mut board) = board {
        board.advance_with(args.generations, progress::with_bar(&stoppable))?;
        return Ok(analysis::objects_on_board(&board, stoppable)?);
    }

    let mut universe = Universe::builder().build_with(input.pattern(), budget)?;
    universe.advance_with(args.generations, progress::with_bar(&stoppable))?;
    let pattern = universe.pattern();
    // The engine's share of the memory budget is needed for the list.
    drop(universe);
    Ok(analysis::objects_with(&pattern, stoppable)?)
}

fn write_csv(out: &mut dyn Write, objects: &[Object]) -> io::Result<()> {
    writeln!(out, "{CSV_HEADINGS}")?;
    for object in objects {
        let mut fields = vec![
            object.kind().to_string(),
            field(object.name()),
            field(object.apgcode()),
            object.pattern().population().to_string(),
            field(object.period()),
        ];
        fields.extend(table::rect_fields(Some(object.bounds())));
        fields.extend(table::displacement_fields(object.displacement()));
        writeln!(out, "{}", table::csv_line(fields))?;
    }
    Ok(())
}

fn to_table(objects: &[Object]) -> String {
    let row = |object: &Object| {
        let bounds = object.bounds();
        let displacement = object.displacement().filter(|_| object.kind() == Kind::Spaceship);
        [
            bounds.x.to_string(),
            bounds.y.to_string(),
            table::size(bounds),
            object.pattern().population().to_string(),
            object.kind().to_string(),
            field(object.period()),
            field(displacement.map(|(dx, dy)| format!("({dx}, {dy})"))),
            field(object.name()),
            field(object.apgcode().map(|code| table::shortened(code, LONGEST_CODE))),
            field(object.orientation()),
            field(object.phase()),
            field(object.flight()),
        ]
    };
    let rows: Vec<_> = objects.iter().map(row).collect();
    table::in_columns(
        [
            "x",
            "y",
            "size",
            "cells",
            "kind",
            "period",
            "moves",
            "name",
            "apgcode",
            "orientation",
            "phase",
            "flight",
        ],
        &rows,
    )
}

/// Such as `3 objects: 2 × block, 1 × glider`, and a line for the active groups.
fn summary(objects: &[Object]) -> String {
    let active = objects.iter().filter(|object| object.kind() == Kind::Unknown).count() as u64;
    let periodic = objects.len() as u64 - active;
    let mut lines = Vec::new();
    if periodic > 0 {
        lines.push(format!("{}: {}", counted(periodic, "object"), Census::from_iter(objects)));
    }
    if active > 0 {
        lines.push(format!("{} of cells still active, listed as unknown", counted(active, "group")));
    }
    lines.join("\n")
}
