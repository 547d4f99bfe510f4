//! The objects of any pattern, each at its place.

mod filter;
mod survey;

use std::sync::Arc;

pub use filter::Filter;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;
use survey::Survey;

use super::board::OnGrid;
use super::naming::{Census, CensusEntry, Kind, Pose, apgcode};
use super::period::Oscillation;
use super::runner::{Outcome, Runner, Stop};
use super::{Flight, shifting};
use crate::bounded::Board;
use crate::motion::{Cycle, Recurrence, Vector};
use crate::{Cell, Control, Error, ErrorKind, Grid, Orientation, Pattern, Rect, Result, Universe, catalog};

/// What an entry of the list takes, with its apgcode and an oscillator's rotor and stator.
const BYTES_PER_OBJECT: usize = 2 * size_of::<Object>() + 64;

/// One still life, oscillator or spaceship in a pattern, or a group of cells that is none of those.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    cells: Pattern,
    /// `None` for cells that are still active.
    recurrence: Option<Recurrence>,
    /// What it adds to a census. `None` likewise.
    entry: Option<CensusEntry>,
    oscillation: Option<Box<Oscillation>>,
    pose: Option<Pose>,
    flight: Option<Flight>,
}

/// Splits `pattern` into its objects, in the reading order of their bounds. Each live cell is in exactly one.
///
/// An object is a still life, oscillator or spaceship if it would be one with no other cell on the grid, and
/// no other cell is close enough to affect it yet. Something may still hit it later. The other cells are
/// listed in groups of [`Kind::Unknown`]. Objects are split as in a [`Census`].
///
/// ```
/// use sparselife::analysis::{self, Kind};
/// use sparselife::{Universe, catalog};
///
/// let mut universe = Universe::new(&catalog::get("gosper-gun")?);
/// universe.advance(300)?;
/// let objects = analysis::objects(&universe.pattern())?;
/// let gliders = objects.iter().filter(|object| object.name() == Some("glider"));
/// assert_eq!(gliders.count(), 10);
/// assert!(objects.iter().any(|object| object.kind() == Kind::Unknown)); // the gun's moving parts
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If the work needs more than the default [memory budget](crate::UniverseBuilder::max_memory), or a cell
/// lies outside [the plane](Rect::PLANE) or the rule's bounded grid. Also if the rule's background flashes, its grid
/// is joined otherwise than as a plain torus, or it has more than two states other than [marks](Pattern::without_marks).
pub fn objects(pattern: &Pattern) -> Result<Vec<Object>> {
    objects_with(pattern, Control::new())
}

/// As [`objects`], with a time limit, cancellation or a memory budget.
///
/// # Errors
///
/// As [`objects`], and if `control` stops the work.
pub fn objects_with(pattern: &Pattern, control: Control<'_>) -> Result<Vec<Object>> {
    let pattern = &pattern.for_two_states("listing objects")?;
    pattern.rule().check_has_objects("listing objects")?;
    let budget = control.budget();
    // A universe refuses cells that are outside the plane or the grid.
    Universe::builder().build_with(pattern, Control::new().with_budget(&budget))?;
    let mut runner = Runner::new(pattern.rule(), control.with_budget(&budget), None);
    list(&mut runner, pattern).map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::GaveUp => Error::new(ErrorKind::Unsupported, "the pattern could not be split into objects"),
    })
}

/// As [`objects_with`], for the cells of a board under its own edges. Places are the board's.
///
/// ```
/// use sparselife::bounded::{Board, Edges};
/// use sparselife::{Control, analysis};
///
/// let rows = [[1, 0, 0, 0, 1], [1, 0, 0, 0, 1], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]];
/// let torus = Board::from_rows(&rows)?.with_edges(Edges::Torus);
/// assert_eq!(analysis::objects_on_board(&torus, Control::new())?[0].name(), Some("block"));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As [`objects_with`].
pub fn objects_on_board(board: &Board, control: Control<'_>) -> Result<Vec<Object>> {
    let OnGrid { pattern, to_board } = OnGrid::new(board, &control)?;
    let on_board = |object: &Object| {
        let object = object.shifted(Grid::Unbounded, to_board)?;
        Ok(Object { cells: object.cells.with_rule(board.rule()), ..object })
    };
    objects_with(&pattern, control)?.iter().map(on_board).collect()
}

fn list(runner: &mut Runner, pattern: &Pattern) -> Outcome<Vec<Object>> {
    let survey = Survey::of(runner, pattern)?;
    let count = survey.periodic.len() + survey.active.len();
    let _claim = runner.claim(count as u128, BYTES_PER_OBJECT)?;
    let mut objects = Vec::with_capacity(count);

    // Each cycle is described once, and moved to the place of each object that has it.
    let mut described: HashMap<*const Cycle, Object, FxBuildHasher> = HashMap::default();
    for track in &survey.periodic {
        runner.charge_cells(1)?;
        let key = Arc::as_ptr(&track.cycle);
        if !described.contains_key(&key) {
            described.insert(key, Object::periodic(runner, &track.cycle)?);
        }
        let object = described[&key].shifted(runner.grid(), track.origin.into())?;
        objects.push(Object { flight: runner.flight(track, 0), ..object });
    }
    objects.extend(survey.active.iter().map(|cells| Object::active(cells)));

    for object in &mut objects {
        object.cells = object.cells.clone().with_rule(pattern.rule()).with_generation(pattern.generation());
    }
    objects.sort_by_key(|object| object.bounds().top_left());
    Ok(objects)
}

impl Object {
    fn active(cells: &[Cell]) -> Self {
        let cells = cells.iter().copied().collect();
        Self { cells, recurrence: None, entry: None, oscillation: None, pose: None, flight: None }
    }

    /// The first phase of `cycle`.
    fn periodic(runner: &mut Runner, cycle: &Cycle) -> Outcome<Self> {
        let cells: Pattern = cycle.phases[0].iter().copied().collect();
        let recurrence = cycle.recurrence;
        let apgcode = apgcode::canonical_or_class(runner, cycle)?;
        let name = catalog::common_name(&apgcode, &runner.rule());
        let pose = Pose::of(cycle, name, &apgcode, &runner.orientations());
        let entry = CensusEntry { name, apgcode, count: 1 };
        let mut oscillation = None;
        if Kind::of(recurrence) == Kind::Oscillator {
            oscillation = Some(Box::new(Oscillation::measure(runner, &cells, recurrence.period)?));
        }
        Ok(Self { cells, recurrence: Some(recurrence), entry: Some(entry), oscillation, pose, flight: None })
    }

    fn shifted(&self, grid: Grid, shift: Vector) -> Result<Self> {
        let cells = shifting::shifted(grid, &self.cells, shift)?;
        let oscillation = self.oscillation().map(|it| it.shifted(grid, shift)).transpose()?;
        Ok(Self { cells, oscillation: oscillation.map(Box::new), entry: self.entry.clone(), ..*self })
    }

    /// [`Kind::StillLife`], [`Kind::Oscillator`] or [`Kind::Spaceship`]; or [`Kind::Unknown`] for cells that
    /// are still active.
    pub fn kind(&self) -> Kind {
        self.recurrence.map_or(Kind::Unknown, Kind::of)
    }

    /// The canonical apgcode. `None` also for an object that is [too large](super::Identity::apgcode) for one.
    pub fn apgcode(&self) -> Option<&str> {
        Some(&*self.entry.as_ref()?.apgcode).filter(|code| !code.starts_with(apgcode::OVERSIZED))
    }

    /// The common name, if the [catalog] has it.
    pub fn name(&self) -> Option<&'static str> {
        self.entry.as_ref()?.name
    }

    /// Its live cells, where they are in the pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.cells
    }

    /// The least rectangle that holds those cells.
    pub fn bounds(&self) -> Rect {
        self.cells.bounds().unwrap_or_default()
    }

    /// The least period, which is 1 for a still life.
    pub fn period(&self) -> Option<u64> {
        self.recurrence.map(|recurrence| recurrence.period)
    }

    /// How far it moves in a period, to the right and down.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.recurrence.map(|recurrence| recurrence.displacement)
    }

    /// The speed of a spaceship, such as `c/4 diagonal`.
    pub fn speed(&self) -> Option<String> {
        self.recurrence?.speed()
    }

    /// How it is turned. The pattern of its [name](Self::name), or else of its [apgcode](Self::apgcode), has its shape after
    /// being advanced by the [phase](Self::phase) and turned so. [`find`](crate::construct::find) gives the same two.
    pub fn orientation(&self) -> Option<Orientation> {
        self.pose.map(|pose| pose.orientation)
    }

    /// How far it is advanced; see [`orientation`](Self::orientation).
    pub fn phase(&self) -> Option<u64> {
        self.pose.map(|pose| pose.phase)
    }

    /// The lane and timing of a spaceship on the unbounded plane.
    pub fn flight(&self) -> Option<Flight> {
        self.flight
    }

    /// The heat, volatility, rotor and stator of an oscillator.
    pub fn oscillation(&self) -> Option<&Oscillation> {
        self.oscillation.as_deref()
    }
}

/// Counts the objects. Groups of active cells are left out.
impl<'a> FromIterator<&'a Object> for Census {
    fn from_iter<I: IntoIterator<Item = &'a Object>>(objects: I) -> Self {
        let mut census = Census::default();
        for entry in objects.into_iter().filter_map(|object| object.entry.as_ref()) {
            census.add_entry(entry);
        }
        census
    }
}
