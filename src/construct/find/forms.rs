//! The different sets of cells that one object can be.

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use crate::analysis::track_of;
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::Offset;
use crate::rule::Isometry;
use crate::{Cell, Control, Error, ErrorKind, Orientation, Pattern, Rect, Result, Rule};

/// An object that does not come back within this many generations is sought in its given phase alone.
const LONGEST_PERIOD: u64 = 1 << 14;

/// The most cells in all phases of an object together.
const MOST_CELLS: u128 = 1 << 20;

/// What a cell of a form takes: with its eight neighbours in the worst case, and in two lists.
const BYTES_PER_CELL: u128 = 10 * size_of::<Probe>() as u128;

/// The object in one phase and one orientation.
///
/// Its *anchor* is its first cell in reading order. Places are measured from there.
#[derive(Debug)]
pub(super) struct Form {
    /// `None` for a turn that only hexagons have.
    pub(super) orientation: Option<Orientation>,
    pub(super) phase: u64,
    /// Where the anchor is, when the object has been advanced and then turned about (0, 0).
    pub(super) anchor: Offset,
    pub(super) bounds: Rect,
    /// Its cells and their dead neighbours, the nearest to the anchor first.
    pub(super) probes: Vec<Probe>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) place: Cell,
    pub(super) is_alive: bool,
}

/// The forms of `object`, which has cells and is on the open plane. Of equal ones, that with the first orientation and then
/// the least phase is kept. Their memory is added to `claim`.
pub(super) fn of(object: &Pattern, claim: &mut Claim, control: &Control<'_>) -> Result<Vec<Form>> {
    check_size(object.population())?;
    let phases: Vec<Vec<Offset>> = match track_of(object, LONGEST_PERIOD, control.clone())? {
        Some(track) => {
            check_size(track.cycle.size() as u128)?;
            (0..track.cycle.recurrence.period).map(|time| track.cells_at(time.into()).collect()).collect()
        }
        None => vec![object.cells().map(|cell| (cell.x.into(), cell.y.into())).collect()],
    };

    let mut known: HashSet<Vec<Cell>, FxBuildHasher> = HashSet::default();
    let mut forms = Vec::new();
    for (turn, orientation) in turns(object.rule()) {
        for (phase, cells) in (0..).zip(&phases) {
            control.check()?;
            let mut cells: Vec<Offset> = cells.iter().map(|&cell| turn.turned(cell)).collect();
            cells.sort_unstable_by_key(|&(x, y)| (y, x));
            let anchor = cells[0];
            let from_anchor = |&(x, y): &Offset| Cell::new((x - anchor.0) as i64, (y - anchor.1) as i64);
            let cells: Vec<Cell> = cells.iter().map(from_anchor).collect();
            if !known.contains(&cells) {
                claim
                    .resize(u128::from(claim.bytes()) + cells.len() as u128 * BYTES_PER_CELL, "the object")?;
                let bounds = Area::around(&cells).to_rect();
                forms.push(Form { orientation, phase, anchor, bounds, probes: probes(&cells) });
                known.insert(cells);
            }
        }
    }
    Ok(forms)
}

/// The symmetries of `rule`. Those of a square come first, each with its orientation.
fn turns(rule: Rule) -> Vec<(Isometry, Option<Orientation>)> {
    let of_square =
        rule.orientations().into_iter().map(|orientation| (orientation.isometry(), Some(orientation)));
    let is_of_square =
        |turn: &Isometry| Orientation::ALL.iter().any(|orientation| orientation.isometry() == *turn);
    let of_hexagons = rule.symmetries().into_iter().filter(|turn| !is_of_square(turn));
    of_square.chain(of_hexagons.map(|turn| (turn, None))).collect()
}

fn check_size(cells: u128) -> Result<()> {
    if cells <= MOST_CELLS {
        return Ok(());
    }
    let message = "an object to find may have at most 2^20 cells, in all its phases together";
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// `cells` must be in reading order.
fn probes(cells: &[Cell]) -> Vec<Probe> {
    let mut places: Vec<Cell> = cells.iter().flat_map(|&cell| cell.neighbours().chain([cell])).collect();
    places.sort_unstable_by_key(|&place| (place.x.unsigned_abs().max(place.y.unsigned_abs()), place));
    places.dedup();
    places.into_iter().map(|place| Probe { place, is_alive: cells.binary_search(&place).is_ok() }).collect()
}

impl Form {
    /// Its cells, with the anchor at (0, 0).
    pub(super) fn cells(&self) -> Pattern {
        self.probes.iter().filter(|probe| probe.is_alive).map(|probe| probe.place).collect()
    }
}
