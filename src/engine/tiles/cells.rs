//! Cells into the tiles and out of them: loading, editing, counting and copying.

use super::layout::{self, FACING, SIDE, Zones, core_area, core_row, locate, set_core_row, top_left};
use super::{BYTES_PER_TILE, Tiles};
use crate::engine::{Setup, State};
use crate::geometry::Area;
use crate::hashing::Key;
use crate::kernel::Job;
use crate::kernel::frame::Frame;
use crate::kernel::lanes::Lanes;
use crate::limits::unbudgeted;
use crate::quadtree::{Canvas, Leaf, Tree};
use crate::{Cell, Result};

impl Tiles {
    pub(crate) fn new(tree: &Tree, setup: &Setup) -> Result<Self> {
        let mut tiles = Self::empty(setup);
        // A tile overlaps at most nine leaves: this refuses a vast pattern before taking anything.
        tiles.reserve(usize::try_from(tree.occupied_leaves() / 9).unwrap_or(usize::MAX))?;
        tree.root().for_each_leaf(tree, &mut |left, top, leaf| {
            tiles.draw(Cell::new(left as i64, top as i64), leaf)
        })?;
        tiles.settle_edits();
        while let Some(position) = tiles.wanted.pop() {
            tiles.wake_at(position)?;
        }
        tiles.sweep();
        Ok(tiles)
    }

    /// Adds the cells of a leaf, which overlaps up to two tiles in each of two rows.
    fn draw(&mut self, corner: Cell, leaf: &Leaf) -> Result<()> {
        let mut done = 0;
        while done < leaf.len() {
            let (Key(column, row), x, y) = locate(Cell::new(corner.x, corner.y + done as i64));
            let rows = &leaf[done..leaf.len().min(done + SIDE as usize - y)];
            for across in 0..2 {
                let part = |row: u16| ((u64::from(row) << x) >> (across * SIDE)) as u32 & ((1 << SIDE) - 1);
                if rows.iter().any(|&row| part(row) != 0) {
                    let tile = self.wake_at(Key(column + across, row))?;
                    self.note_edit(tile);
                    let frame = self.arena.frame_mut(self.present, tile);
                    (y..)
                        .zip(rows)
                        .for_each(|(y, &row)| set_core_row(frame, y, core_row(frame, y) | part(row)));
                }
            }
            done += rows.len();
        }
        Ok(())
    }

    pub(super) fn write_cell(&mut self, cell: Cell, alive: bool) -> Result<()> {
        let (position, x, y) = locate(cell);
        let tile = if alive { Some(self.wake_at(position)?) } else { self.arena.find(position) };
        if let Some(tile) = tile {
            self.edit_row(tile, y, |row| row & !(1 << x) | u32::from(alive) << x);
        }
        Ok(())
    }

    pub(super) fn edit_row(&mut self, tile: u32, y: usize, edit: impl FnOnce(u32) -> u32) {
        let frame = self.arena.frame_mut(self.present, tile);
        let old = core_row(frame, y);
        let new = edit(old);
        if new != old {
            set_core_row(frame, y, new);
            if let Some(population) = self.populations[self.present].get_mut() {
                *population = *population + u64::from(new.count_ones()) - u64::from(old.count_ones());
            }
            self.note_edit(tile);
        }
    }

    fn note_edit(&mut self, tile: u32) {
        if !std::mem::replace(&mut self.arena.is_edited[tile as usize], true) {
            self.edited.push(tile);
        }
    }

    /// Wakes the edited tiles and their neighbours, and notes the neighbours that they now need.
    pub(super) fn settle_edits(&mut self) {
        if self.edited.is_empty() {
            return;
        }
        for (index, zones) in self.live_zones(self.edited.iter().copied()).into_iter().enumerate() {
            let tile = self.edited[index];
            self.schedule.wake(tile);
            for neighbour in self.arena.links()[tile as usize].neighbours() {
                self.schedule.wake(neighbour);
            }
            if FACING.iter().any(|facing| zones & facing != 0) {
                self.want_neighbours(tile, zones);
            }
        }
    }

    /// Where each of `tiles` has live cells, in either buffer.
    pub(super) fn live_zones(&self, tiles: impl Iterator<Item = u32>) -> Vec<Zones> {
        self.setup.stepper.run(LiveZones { buffers: [self.arena.frames(0), self.arena.frames(1)], tiles })
    }

    pub(super) fn awake_population(&self, buffer: usize) -> u64 {
        self.setup.stepper.run(Population {
            frames: self.arena.frames(buffer),
            tiles: self.schedule.awake().iter().copied(),
        })
    }

    /// The position and the present frame of those of `tiles` that have live cells.
    fn occupied(&self, tiles: impl Iterator<Item = u32>) -> impl Iterator<Item = (Key, &Frame)> {
        let frames = self.arena.frames(self.present);
        tiles
            .map(move |tile| (self.arena.position(tile), &frames[tile as usize]))
            .filter(|(_, frame)| **frame != Frame::default())
    }

    /// The tiles that may overlap `window`: looked up if it is small, and otherwise all.
    fn tiles_near(&self, window: Area) -> Vec<u32> {
        let side = i128::from(SIDE);
        let columns =
            (window.left - side / 2).div_euclid(side) as i64..window.right.div_euclid(side) as i64 + 1;
        let rows = window.top.div_euclid(side) as i64..window.bottom.div_euclid(side) as i64 + 1;
        if i128::from(columns.end - columns.start) * i128::from(rows.end - rows.start)
            > self.arena.len() as i128
        {
            return self
                .arena
                .tiles()
                .filter(|&tile| window.intersection(core_area(self.arena.position(tile))).is_some())
                .collect();
        }
        rows.flat_map(|row| columns.clone().filter_map(move |column| self.arena.find(Key(column, row))))
            .collect()
    }
}

/// The part of row `y` of the tile at `position` that lies inside `area`, as a mask for each `y`.
pub(super) fn row_mask(position: Key, area: Area) -> impl Fn(usize) -> u32 {
    let core = core_area(position);
    let inside = core.intersection(area).map(|inside| inside.shifted(-core.left, -core.top));
    let (rows, columns) = inside.map_or((0..0, 0), |inside| {
        (inside.top as usize..inside.bottom as usize, (1 << inside.right) - (1 << inside.left))
    });
    move |y| if rows.contains(&y) { columns } else { 0 }
}

impl State for Tiles {
    fn population(&self) -> u128 {
        let count = || {
            self.setup
                .stepper
                .run(Population { frames: self.arena.frames(self.present), tiles: self.arena.tiles() })
        };
        (*self.populations[self.present].get_or_init(count)).into()
    }

    fn bounds(&self) -> Option<Area> {
        self.occupied(self.arena.tiles()).fold(None, |bounds: Option<Area>, (position, frame)| {
            let core = core_area(position);
            if bounds.is_some_and(|bounds| bounds.covers(core)) {
                return bounds;
            }
            let (columns, rows) = (0..SIDE as usize).fold((0u32, 0u32), |(columns, rows), y| {
                (columns | core_row(frame, y), rows | u32::from(core_row(frame, y) != 0) << y)
            });
            let (start, end) =
                (|bits: u32| bits.trailing_zeros().into(), |bits: u32| (bits.ilog2() + 1).into());
            let live =
                Area { left: start(columns), top: start(rows), right: end(columns), bottom: end(rows) }
                    .shifted(core.left, core.top);
            Some(bounds.map_or(live, |bounds| bounds.union(live)))
        })
    }

    fn is_alive(&self, cell: Cell) -> bool {
        // Far outside the plane, `locate` could overflow.
        cell.x > i64::MIN + SIDE && {
            let (position, x, y) = locate(cell);
            let tile = self.arena.find(position).unwrap_or(0);
            core_row(&self.arena.frames(self.present)[tile as usize], y) >> x & 1 != 0
        }
    }

    fn tree(&self, window: Area) -> Tree {
        let mut canvas = Canvas::unlimited();
        for (position, frame) in self.occupied(self.tiles_near(window).into_iter()) {
            let (corner, inside) = (top_left(position), row_mask(position, window));
            let rows: [u32; SIDE as usize] = std::array::from_fn(|y| core_row(frame, y) & inside(y));
            unbudgeted(canvas.set_rows(corner, &rows));
        }
        unbudgeted(canvas.finish())
    }

    fn occupied_leaves(&self) -> u128 {
        self.arena.len() as u128 * 3 / 2
    }

    fn memory(&self) -> u64 {
        self.arena.capacity() as u64 * BYTES_PER_TILE as u64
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
            let (Frame([a, b]), Frame([c, d])) =
                (&self.buffers[0][tile as usize], &self.buffers[1][tile as usize]);
            zones.push(layout::zones([L::load(a).or(L::load(c)), L::load(b).or(L::load(d))]));
        }
        zones
    }
}

/// A job only so that it is compiled with the processor's instruction for counting bits.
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
            population += layout::population(&self.frames[tile as usize]);
        }
        population
    }
}
