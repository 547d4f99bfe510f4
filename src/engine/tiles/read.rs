//! Cells out of the tiles: counting, bounds and copies. The ships that were set aside are included.

use super::Tiles;
use super::ships::Fleet;
use crate::Cell;
use crate::bricks::{self, Location, SIDE, Zones, core_area, core_row, live_area, locate, top_left};
use crate::engine::patches::{self, Patch};
use crate::engine::{Bitmap, State};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::Job;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::Lanes;
use crate::quadtree::{Leaf, Tree};

impl Tiles {
    /// Where each of `tiles` has live cells, in either buffer.
    pub(super) fn live_zones(&self, tiles: impl Iterator<Item = u32>) -> Vec<Zones> {
        self.setup.stepper.run(LiveZones { buffers: [self.arena.frames(0), self.arena.frames(1)], tiles })
    }

    /// The number of live cells that `tiles` have in `buffer`.
    pub(super) fn population_of(&self, buffer: usize, tiles: impl Iterator<Item = u32>) -> u64 {
        self.setup.stepper.run(Population { frames: self.arena.frames(buffer), tiles })
    }

    /// Those of `tiles` that have live cells now, with their frames.
    pub(super) fn occupied(&self, tiles: impl Iterator<Item = u32>) -> impl Iterator<Item = (u32, &Frame)> {
        let frames = self.arena.frames(self.present);
        tiles.map(move |tile| (tile, &frames[tile as usize])).filter(|(_, frame)| !frame.is_empty())
    }

    /// As [`occupied`](Self::occupied), with each tile's position in place of its number.
    pub(super) fn occupied_positions(
        &self,
        tiles: impl Iterator<Item = u32>,
    ) -> impl Iterator<Item = (Key, &Frame)> {
        self.occupied(tiles).map(|(tile, frame)| (self.arena.position(tile), frame))
    }

    /// The tiles that may overlap `window`: looked up if it is small, and otherwise picked from all.
    pub(super) fn tiles_near(&self, window: Area) -> Vec<u32> {
        let side = i128::from(SIDE);
        let tile_index = |coordinate: i128| coordinate.div_euclid(side) as i64;
        let columns = tile_index(window.left - side / 2)..tile_index(window.right) + 1;
        let rows = tile_index(window.top)..tile_index(window.bottom) + 1;
        let positions = i128::from(columns.end - columns.start) * i128::from(rows.end - rows.start);
        if positions > self.arena.len() as i128 {
            let overlaps = |&tile: &u32| window.intersection(core_area(self.arena.position(tile))).is_some();
            return self.arena.tiles().filter(overlaps).collect();
        }
        let mut tiles = Vec::new();
        for row in rows {
            tiles.extend(columns.clone().filter_map(|column| self.arena.find(Key(column, row))));
        }
        tiles
    }
}

impl State for Tiles {
    fn population(&self) -> u128 {
        let count = || self.population_of(self.present, self.arena.tiles());
        let in_tiles = *self.populations[self.present].get_or_init(count);
        u128::from(in_tiles + self.fleet.population())
    }

    fn bounds(&self) -> Option<Area> {
        bounds_of(self.occupied_positions(self.arena.tiles()), self.fleet.bounds())
    }

    fn is_alive(&self, cell: Cell) -> bool {
        if cell.x <= i64::MIN + SIDE {
            // This is far outside the plane, and `locate` would overflow.
            return false;
        }
        let Location { position, x, y } = locate(cell);
        let tile = self.arena.find(position).unwrap_or(0);
        let frame = &self.arena.frames(self.present)[tile as usize];
        core_row(frame, y) >> x & 1 != 0 || self.fleet.is_alive(cell)
    }

    fn tree(&self, window: Area) -> Tree {
        tree_of(self.occupied_positions(self.tiles_near(window).into_iter()), &self.fleet, window)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        self.draw_tiles_and_ships(bitmap);
    }

    fn occupied_leaves(&self) -> u128 {
        (self.arena.len() * 3 / 2 + self.fleet.len()) as u128
    }

    fn memory(&self) -> u64 {
        self.allowance.taken()
    }
}

/// The least area around `bounds` and the live cells of `tiles`.
pub(super) fn bounds_of<'a>(
    tiles: impl Iterator<Item = (Key, &'a Frame)>,
    mut bounds: Option<Area>,
) -> Option<Area> {
    for (position, frame) in tiles {
        if bounds.is_none_or(|bounds| !bounds.covers(core_area(position))) {
            bounds = bounds.into_iter().chain(live_area(position, frame)).reduce(Area::union);
        }
    }
    bounds
}

/// The tree of the cells in `window` that `tiles` and `fleet` have.
pub(super) fn tree_of<'a>(
    tiles: impl Iterator<Item = (Key, &'a Frame)>,
    fleet: &'a Fleet,
    window: Area,
) -> Tree {
    let mut pieces = Vec::with_capacity(tiles.size_hint().1.unwrap_or(0));
    for (position, frame) in tiles {
        pieces.push(Piece { corner: top_left(position), cells: PieceCells::Tile(frame) });
    }
    for (corner, leaf) in fleet.ships_near(window) {
        pieces.push(Piece { corner, cells: PieceCells::Ship(leaf) });
    }
    patches::tree_of(pieces, window)
}

/// A tile or a ship, on its way into a tree.
struct Piece<'a> {
    corner: Cell,
    cells: PieceCells<'a>,
}

enum PieceCells<'a> {
    Tile(&'a Frame),
    Ship(&'a Leaf),
}

impl Patch for Piece<'_> {
    const SIDE: i64 = SIDE;

    fn corner(&self) -> Cell {
        self.corner
    }

    fn draw(&self, leaf_corner: Cell, leaf: &mut Leaf) {
        // The piece starts up to 23 cells before the leaf, or up to 15 into it.
        let right = self.corner.x - leaf_corner.x;
        let down = self.corner.y - leaf_corner.y;
        for y in down.max(0)..(down + SIDE).min(leaf.len() as i64) {
            let own_y = (y - down) as usize;
            let row = match self.cells {
                PieceCells::Tile(frame) => core_row(frame, own_y),
                PieceCells::Ship(rows) => rows.get(own_y).map_or(0, |&row| row.into()),
            };
            leaf[y as usize] |= (u64::from(row) << (SIDE + right) >> SIDE) as u16;
        }
    }
}

struct LiveZones<'a, I> {
    buffers: [&'a [Frame]; 2],
    tiles: I,
}

impl<I: Iterator<Item = u32>> Job for LiveZones<'_, I> {
    type Output = Vec<Zones>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Vec<Zones> {
        let mut zones = Vec::with_capacity(self.tiles.size_hint().0);
        for tile in self.tiles {
            let Frame([first_even, first_odd]) = &self.buffers[0][tile as usize];
            let Frame([second_even, second_odd]) = &self.buffers[1][tile as usize];
            let even = L::load(first_even).or(L::load(second_even));
            let odd = L::load(first_odd).or(L::load(second_odd));
            zones.push(bricks::zones([even, odd]));
        }
        zones
    }
}

/// This is a job only so that it is compiled with the processor's instruction for counting bits.
struct Population<'a, I> {
    frames: &'a [Frame],
    tiles: I,
}

impl<I: Iterator<Item = u32>> Job for Population<'_, I> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let mut population = 0;
        for tile in self.tiles {
            population += bricks::population(&self.frames[tile as usize]);
        }
        population
    }
}
