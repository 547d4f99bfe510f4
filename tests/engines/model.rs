//! Life as the textbook has it, sharing no code with the library.

use std::collections::{BTreeSet, HashMap};

use sparselife::{Cell, Grid, Rule};

/// A rule in B/S form, perhaps with the two Hensel shapes of opposite neighbours left out of B2.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) birth: u16,
    pub(crate) survival: u16,
    pub(crate) no_birth_between_opposites: bool,
    pub(crate) grid: Grid,
}

impl Model {
    pub(crate) const LIFE: Model =
        Model { birth: 0b1000, survival: 0b1100, no_birth_between_opposites: false, grid: Grid::Unbounded };

    pub(crate) fn rule(&self) -> Rule {
        let digits =
            |counts: u16| (0..9).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let birth =
            digits(self.birth).replace('2', if self.no_birth_between_opposites { "2-in" } else { "2" });
        format!("B{birth}/S{}", digits(self.survival)).parse::<Rule>().unwrap().with_grid(self.grid).unwrap()
    }

    /// The cell of the grid that `cell` stands for, if any.
    pub(crate) fn place(&self, cell: Cell) -> Option<Cell> {
        let (width, height, wraps) = match self.grid {
            Grid::Plane { width, height } => (width, height, false),
            Grid::Torus { width, height } => (width, height, true),
            _ => return Some(cell),
        };
        let along = |at: i64, side: i64| {
            let wrapped = if side == 0 { at } else { (at + side / 2).rem_euclid(side) - side / 2 };
            (wraps || wrapped == at).then_some(wrapped)
        };
        Some(Cell::new(along(cell.x, width as i64)?, along(cell.y, height as i64)?))
    }

    pub(crate) fn step(&self, live: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        // For each candidate, the number of its live neighbours and the sum of the ways to them.
        let mut seen: HashMap<Cell, (u16, i64, i64)> = live.iter().map(|&cell| (cell, (0, 0, 0))).collect();
        for cell in live {
            for (dx, dy) in
                (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter(|&way| way != (0, 0))
            {
                if let Some(candidate) = self.place(Cell::new(cell.x + dx, cell.y + dy)) {
                    let entry = seen.entry(candidate).or_default();
                    *entry = (entry.0 + 1, entry.1 + dx, entry.2 + dy);
                }
            }
        }
        let lives = |cell: &Cell, around: (u16, i64, i64)| match live.contains(cell) {
            true => self.survival >> around.0 & 1 == 1,
            false => {
                self.birth >> around.0 & 1 == 1 && !(self.no_birth_between_opposites && around == (2, 0, 0))
            }
        };
        seen.into_iter().filter(|(cell, around)| lives(cell, *around)).map(|(cell, _)| cell).collect()
    }

    pub(crate) fn advance(&self, live: &BTreeSet<Cell>, generations: u64) -> BTreeSet<Cell> {
        (0..generations).fold(live.clone(), |live, _| self.step(&live))
    }
}
