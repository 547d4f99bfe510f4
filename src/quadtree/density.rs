//! How many live cells fall in each pixel of a picture, at the cost of the pixels.

use super::{EMPTY, LEAF_LEVEL, Nodes, Square, Tree, column_mask};
use crate::geometry::Area;

/// A square with no more cells than this is never shared by area, or a lone glider could light two pixels.
const FEW_CELLS: u128 = 16;

impl Tree {
    /// Writes the population of each pixel of `window` to `counts`, in reading order. A pixel is `scale` cells wide.
    ///
    /// Counts are exact below a scale of 64. From there on, a square no larger than a quarter of a
    /// pixel is shared by area among the pixels that it overlaps.
    pub(crate) fn count_by_pixel(&self, window: Area, scale: u64, counts: &mut [f64]) {
        counts.fill(0.0);
        let columns = ((window.right - window.left) as u128).div_ceil(scale.into()) as usize;
        let root = Square { x: self.root.x - window.left, y: self.root.y - window.top, ..self.root };
        let window = window.shifted(-window.left, -window.top);
        Counter { tree: self, window, scale: scale.into(), columns, counts }.count(root);
    }
}

struct Counter<'a> {
    tree: &'a Tree,
    window: Area,
    scale: i128,
    columns: usize,
    counts: &'a mut [f64],
}

impl Counter<'_> {
    /// The pixel of a coordinate inside the window. A 128-bit division is slow, and seldom needed.
    fn pixel(&self, at: i128) -> i128 {
        u64::try_from(at).map_or_else(|_| at / self.scale, |at| (at / self.scale as u64).into())
    }

    fn count(&mut self, square: Square) {
        if square.id == EMPTY {
            return;
        }
        let Some(seen) = self.window.intersection(square.area()) else { return };
        let columns = self.pixel(seen.left)..=self.pixel(seen.right - 1);
        let rows = self.pixel(seen.top)..=self.pixel(seen.bottom - 1);
        let is_in_one_pixel =
            seen == square.area() && columns.start() == columns.end() && rows.start() == rows.end();
        let is_small = 1 << square.level <= self.scale / 4;
        let is_shared_by_area =
            is_in_one_pixel || (is_small && self.tree.store.population(square.id) > FEW_CELLS);
        if !is_shared_by_area && square.level > LEAF_LEVEL {
            for quadrant in square.quadrants(self.tree) {
                self.count(quadrant);
            }
            return;
        }
        for row in rows {
            for column in columns.clone() {
                let pixel = Area::square(column * self.scale, row * self.scale, self.scale);
                let Some(part) = seen.intersection(pixel) else { continue };
                let part = part.shifted(-square.x, -square.y);
                let cells =
                    if is_shared_by_area { self.share_of(square, part) } else { self.cells_in(square, part) };
                self.counts[row as usize * self.columns + column as usize] += cells;
            }
        }
    }

    /// The cells that `part` of a square would have if they were spread evenly.
    fn share_of(&self, square: Square, part: Area) -> f64 {
        let side = (1i128 << square.level) as f64;
        let width = (part.right - part.left) as f64 / side;
        let height = (part.bottom - part.top) as f64 / side;
        self.tree.store.population(square.id) as f64 * width * height
    }

    /// The live cells in `part` of a leaf.
    fn cells_in(&self, leaf: Square, part: Area) -> f64 {
        let rows = &self.tree.leaf(leaf.id)[part.top as usize..part.bottom as usize];
        rows.iter().map(|row| (row & column_mask(part)).count_ones()).sum::<u32>().into()
    }
}
