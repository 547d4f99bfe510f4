//! Finding the main part of a pattern, for a picture that should not be all escaped gliders.
//!
//! 1. The pattern is run for a few generations, to find the cells that stay in place. That leaves out
//!    spaceships, also when they are nearly all of the population, as in a gun's stream.
//! 2. While one small place holds nearly all of those cells, the rest is left out.
//! 3. The live cells around that place are added: what is still active there, and the nearest ships.

use crate::geometry::Area;
use crate::names::names;
use crate::quadtree::Tree;
use crate::{Control, ErrorKind, Pattern, Result, SetOperation, Universe};

/// A cell stays in place if it is alive now and at each of [`LOOKS`] moments this many generations apart.
/// That is a multiple of the commonest periods, and time for a glider to move by its own width.
const GENERATIONS_PER_LOOK: u64 = 12;
const LOOKS: u32 = 3;
/// A pattern with more different squares than this is not run, which would be too slow.
const MOST_SQUARES_TO_RUN: usize = 1 << 16;

/// Cells are counted in a grid of this many boxes across and down.
const BOXES: usize = 64;
/// A small place is this many boxes across and down, and is the main part if it has this share of the cells.
const SMALL_PLACE: usize = BOXES / 4;
const NEARLY_ALL: f64 = 0.8;
/// An area of this side is seen well enough as it is.
const SMALL_ENOUGH: i128 = 256;
/// The cells around a place are those within this distance plus a quarter of its side.
const NEAR: i128 = 32;

/// How much of a pattern a picture is fitted to.
///
/// ```
/// use sparselife::render::{Fit, Renderer};
/// use sparselife::{Universe, catalog};
///
/// let mut universe = Universe::new(&catalog::get("r-pentomino")?);
/// universe.advance(1_000_000)?;
/// let ash = Renderer::new().fit(Fit::Main).bounds(universe.pattern())?.unwrap();
/// assert!(ash.width < 120 && universe.bounds().unwrap().width > 400_000);
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// Every live cell.
    #[default]
    All,
    /// The pattern without the spaceships that have left it, and without a few cells that are far from the
    /// rest: the ash of a methuselah, or a gun with the start of its stream.
    Main,
}

names!(Fit, "fit", { All: "all", Main: "main" });

impl Fit {
    /// The area around this much of `pattern`, or `None` if it is empty.
    pub(super) fn area(self, pattern: &Pattern, control: &Control<'_>) -> Result<Option<Area>> {
        match self {
            Fit::All => Ok(pattern.extent().map(Area::from)),
            Fit::Main => main_part(&pattern.without_marks(), control),
        }
    }
}

fn main_part(pattern: &Pattern, control: &Control<'_>) -> Result<Option<Area>> {
    let all = pattern.tree();
    let staying = match staying_cells(pattern, control) {
        Ok(staying) if staying.population() > 0 => staying,
        Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::TimeLimit) => {
            return Err(error);
        }
        // Nothing stays in place, or the pattern cannot be run. Then all its cells count.
        _ => all.clone(),
    };
    let Some(mut area) = staying.bounds() else { return Ok(None) };
    while area.longer_side() > SMALL_ENOUGH
        && let Some(place) = Counts::new(&staying, area).crowded_place()
    {
        control.check()?;
        area = place;
    }

    // In chaos few cells stay in place. So the area grows for as long as that doubles its population.
    let mut population = Counts::new(all, area).total();
    loop {
        control.check()?;
        let wider = Counts::new(all, area.grown(NEAR + area.longer_side() / 4));
        area = wider.occupied_area(EVERY_BOX).unwrap_or(area);
        if wider.total() <= 2.0 * population {
            return Ok(all.bounds().and_then(|bounds| bounds.intersection(area)));
        }
        population = wider.total();
    }
}

fn staying_cells(pattern: &Pattern, control: &Control<'_>) -> Result<Tree> {
    let mut staying = pattern.tree().clone();
    if staying.distinct_squares() > MOST_SQUARES_TO_RUN {
        return Ok(staying);
    }
    // This run is no part of the caller's, so the caller's callback does not hear of it.
    let budget = control.budget();
    let control = control.clone().with_budget(&budget).on_progress(|_| {});
    let start = pattern.clone().with_generation(pattern.generation() % 2);
    let mut universe = Universe::builder().threads(1).build_with(&start, control.clone())?;
    for _ in 0..LOOKS {
        universe.advance_with(GENERATIONS_PER_LOOK, control.clone())?;
        staying = SetOperation::Intersection.apply(&staying, universe.snapshot().tree(), &budget)?;
    }
    Ok(staying)
}

/// A square of boxes in the grid of a [`Counts`].
#[derive(Clone, Copy)]
struct Place {
    left: usize,
    top: usize,
    side: usize,
}

const EVERY_BOX: Place = Place { left: 0, top: 0, side: BOXES };

impl Place {
    /// The column and row of each box.
    fn boxes(self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.left..self.left + self.side;
        (self.top..self.top + self.side).flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }
}

/// The live cells of an area, counted in a grid of square boxes. That costs the same at any population.
struct Counts {
    area: Area,
    box_side: i128,
    /// In reading order. A box that lies beyond the area has none.
    populations: Vec<Vec<f64>>,
}

impl Counts {
    fn new(cells: &Tree, area: Area) -> Self {
        // Large boxes share the cells near their borders. With a box to spare all round, none are lost that way.
        let box_side = area.longer_side().unsigned_abs().div_ceil(BOXES as u128 - 2);
        let area = area.grown(box_side as i128);
        let boxes_along = |length: i128| length.unsigned_abs().div_ceil(box_side) as usize;
        let columns = boxes_along(area.right - area.left);
        let rows = boxes_along(area.bottom - area.top);
        let mut counted = vec![0.0; columns * rows];
        cells.count_by_pixel(area, box_side as u64, &mut counted);
        let mut populations: Vec<Vec<f64>> = counted.chunks(columns).map(<[f64]>::to_vec).collect();
        populations.resize(BOXES, Vec::new());
        populations.iter_mut().for_each(|row| row.resize(BOXES, 0.0));
        Self { area, box_side: box_side as i128, populations }
    }

    fn population(&self, place: Place) -> f64 {
        place.boxes().map(|(column, row)| self.populations[row][column]).sum()
    }

    fn total(&self) -> f64 {
        self.population(EVERY_BOX)
    }

    /// The least area around the boxes of `place` that have live cells.
    fn occupied_area(&self, place: Place) -> Option<Area> {
        let area_of = |(column, row): (usize, usize)| {
            let left = self.area.left + column as i128 * self.box_side;
            let top = self.area.top + row as i128 * self.box_side;
            Area::square(left, top, self.box_side)
        };
        let occupied = place.boxes().filter(|&(column, row)| self.populations[row][column] > 0.0);
        occupied.map(area_of).reduce(Area::union)
    }

    /// The small place that holds nearly all of the cells, if there is one.
    fn crowded_place(&self) -> Option<Area> {
        let corners = Place { side: BOXES - SMALL_PLACE + 1, ..EVERY_BOX };
        let places = corners.boxes().map(|(left, top)| Place { left, top, side: SMALL_PLACE });
        let counted = places.map(|place| (place, self.population(place)));
        let (fullest, population) = counted.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        if population < NEARLY_ALL * self.total() {
            return None;
        }
        self.occupied_area(fullest)
    }
}
