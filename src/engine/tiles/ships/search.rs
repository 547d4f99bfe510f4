//! Sorting the cells of the tiles into ships that are leaving, and the rest.
//!
//! Invariant of a search's [`Findings`]: every live cell of the tiles belongs to one of its ships, or lies in the
//! outline of the rest. Unless it is disturbed, none of those ships will ever meet another, or a ship of the fleet.

use std::ops::Range;

use super::course::Course;
use super::fleet::Ship;
use crate::Cell;
use crate::bricks::{SIDE, core_area, core_row, live_area, top_left};
use crate::engine::Bitmap;
use crate::engine::tiles::Tiles;
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::frame::Frame;
use crate::motion::{COMMON_PERIOD, COMMON_SIDE, Outline, Shape, Window};

/// The work of a look at a tile, and of trying whether some cells are a ship.
const WORK_PER_TILE: u64 = 15;
const WORK_PER_TRY: u64 = 700;

/// The part of a window that a ship can take up, if one of its cells is the centre, (16, 16).
const MIDDLE: Area =
    Area { left: 17 - COMMON_SIDE, top: 17 - COMMON_SIDE, right: 16 + COMMON_SIDE, bottom: 16 + COMMON_SIDE };

#[derive(Default)]
pub(super) struct Findings {
    pub(super) ships: Vec<Ship>,
    pub(super) rest: Option<Outline>,
    pub(super) work: u64,
}

impl Findings {
    fn add_to_rest(&mut self, outline: Outline) {
        self.rest = Some(self.rest.map_or(outline, |rest| rest.union(&outline)));
    }

    fn add_tile_to_rest(&mut self, position: Key, frame: &Frame) {
        if let Some(live) = live_area(position, frame) {
            self.add_to_rest(Outline::of_area(live));
        }
    }

    /// Whether the whole tile at `position` lies in the outline of the rest.
    fn rest_covers(&self, position: Key) -> bool {
        self.rest.as_ref().is_some_and(|rest| rest.covers(&Outline::of_area(core_area(position))))
    }
}

/// The last tile, the first, the last but one, and so on. Tiles are mostly in reading order, with the newest
/// last. So this meets the outermost ones early, and most of the others then lie inside their outline.
fn from_both_ends(tiles: Range<u32>) -> impl Iterator<Item = u32> {
    (0..tiles.len() as u32).map(move |n| if n % 2 == 0 { tiles.end - 1 - n / 2 } else { tiles.start + n / 2 })
}

impl Tiles {
    pub(super) fn work_to_look_at_tiles(&self) -> u64 {
        WORK_PER_TILE * self.arena.len() as u64
    }

    /// The outline of the live cells in the tiles.
    pub(super) fn outline_of_cells(&self) -> Option<Outline> {
        let mut findings = Findings::default();
        self.add_tiles_to_rest(|_| true, &mut findings);
        findings.rest
    }

    /// Gives up, with `None`, as soon as the work is above `most_work`.
    pub(super) fn search_for_ships(&mut self, most_work: u64) -> Option<Findings> {
        let mut findings = Findings { work: self.work_to_look_at_tiles(), ..Findings::default() };
        // A ship keeps its tiles awake. The other tiles go first, since only what lies outside their
        // outline needs a closer look.
        self.add_tiles_to_rest(|tile| !self.schedule.is_flagged(tile), &mut findings);
        for tile in from_both_ends(self.arena.tiles()) {
            if !self.schedule.is_flagged(tile) || findings.rest_covers(self.arena.position(tile)) {
                continue;
            }
            if findings.work > most_work {
                return None;
            }
            let frame = self.arena.frames(self.present)[tile as usize];
            if !frame.is_empty() && self.find_ships_in(tile, &frame, &mut findings).is_none() {
                findings.add_tile_to_rest(self.arena.position(tile), &frame);
            }
        }

        // A ship that lies across the edge of two tiles has been found twice.
        let mut found = std::mem::take(&mut findings.ships);
        found.sort_by_key(|ship| ship.origin);
        found.dedup();
        let mut accepted = self.fleet.empty_twin();
        for ship in found {
            if findings.work > most_work {
                return None;
            }
            let work = &mut findings.work;
            if self.fleet.never_meets(&ship, work) && accepted.never_meets(&ship, work) {
                accepted.add(ship.clone());
                findings.ships.push(ship);
            } else {
                findings.add_to_rest(self.fleet.outline_of(&ship));
            }
        }
        Some(findings)
    }

    fn add_tiles_to_rest(&self, is_wanted: impl Fn(u32) -> bool, findings: &mut Findings) {
        let frames = self.arena.frames(self.present);
        for tile in from_both_ends(self.arena.tiles()) {
            let position = self.arena.position(tile);
            let frame = &frames[tile as usize];
            if !findings.rest_covers(position) && is_wanted(tile) && !frame.is_empty() {
                findings.add_tile_to_rest(position, frame);
            }
        }
    }

    /// Adds the ships that have cells in `tile`. Gives up at the first cell that is not part of a ship
    /// that is leaving the rest.
    fn find_ships_in(&mut self, tile: u32, frame: &Frame, findings: &mut Findings) -> Option<()> {
        let tile_corner = top_left(self.arena.position(tile));
        let mut unexplained: [u32; SIDE as usize] = std::array::from_fn(|y| core_row(frame, y));
        while let Some(y) = unexplained.iter().position(|&row| row != 0) {
            let x = unexplained[y].trailing_zeros();
            findings.work += WORK_PER_TRY;
            let ship = self.ship_with(Cell::new(tile_corner.x + i64::from(x), tile_corner.y + y as i64))?;
            let outline = self.fleet.outline_of(&ship);
            if findings.rest.is_some_and(|rest| !outline.is_leaving(ship.course.motion.displacement, &rest)) {
                return None;
            }
            for cell in self.fleet.live_cells_of(&ship) {
                let (x, y) = (cell.x - tile_corner.x, cell.y - tile_corner.y);
                if (0..SIDE).contains(&x) && (0..SIDE).contains(&y) {
                    unexplained[y as usize] &= !(1 << x);
                }
            }
            findings.ships.push(ship);
        }
        Some(())
    }

    /// The ship that the live `cell` is part of, if any.
    fn ship_with(&mut self, cell: Cell) -> Option<Ship> {
        let corner = Cell::new(cell.x - 16, cell.y - 16);
        let mut window = Window::default();
        self.draw_tiles(&mut Bitmap::cleared(
            Area::square(corner.x.into(), corner.y.into(), 32),
            &mut window,
            1,
        ));
        let cells = cluster_at_centre(&window)?;
        let shape = Shape::in_window(&cells, corner)?;
        let (cycle, (x, y)) =
            self.recogniser.find(shape, self.fleet.age, COMMON_PERIOD, &self.setup.stepper)?;
        let (course, (right, down)) = Course::of(&cycle)?;
        Some(Ship { course, origin: (x + right, y + down) })
    }
}

/// The cell in the centre of `window`, with all the live cells that it reaches by way of common
/// neighbours. `None` if they do not fit the [`MIDDLE`].
fn cluster_at_centre(window: &Window) -> Option<Window> {
    let mut cluster = Window::default();
    cluster[16] = 1 << 16;
    loop {
        let widened = cluster.map(|row| row | row << 1 | row << 2 | row >> 1 | row >> 2);
        let mut grown = Window::default();
        for y in 2..30 {
            let within_two_cells = widened[y - 2..=y + 2].iter().fold(0, |all, row| all | row);
            grown[y] = window[y] & within_two_cells;
        }
        if grown == cluster {
            return Some(cluster);
        }
        if !MIDDLE.covers(Area::around_bits(&grown)?) {
            return None;
        }
        cluster = grown;
    }
}
