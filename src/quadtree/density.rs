//! How many live cells fall in each pixel of a picture, at the cost of the pixels.

use super::{EMPTY, LEAF_LEVEL, Nodes, Square, Tree};
use crate::geometry::Area;

impl Tree {
    /// The population of each of `columns` × `rows` pixels, in reading order. A pixel is `scale`
    /// cells wide, and the first one starts at (`left`, `top`).
    ///
    /// Counts are exact below a scale of 64. From there on, a square no larger than a quarter of a
    /// pixel is shared by area among the pixels that it overlaps.
    pub(crate) fn density(&self, left: i128, top: i128, scale: u64, columns: usize, rows: usize) -> Vec<f64> {
        let scale = i128::from(scale.max(1));
        let window = Area { left: 0, top: 0, right: scale * columns as i128, bottom: scale * rows as i128 };
        let mut counter = Counter { tree: self, window, scale, columns, counts: vec![0.0; columns * rows] };
        counter.count(Square { x: self.root.x - left, y: self.root.y - top, ..self.root });
        counter.counts
    }
}

struct Counter<'a> {
    tree: &'a Tree,
    window: Area,
    scale: i128,
    columns: usize,
    counts: Vec<f64>,
}

impl Counter<'_> {
    /// The pixel of a coordinate inside the window. A 128-bit division is slow, and seldom needed.
    fn pixel(&self, at: i128) -> i128 {
        u64::try_from(at).map_or_else(|_| at / self.scale, |at| (at / self.scale as u64).into())
    }

    fn count(&mut self, square: Square) {
        let Some(seen) = self.window.intersection(square.area()).filter(|_| square.id != EMPTY) else {
            return;
        };
        let (scale, side) = (self.scale, 1i128 << square.level);
        let (columns, rows) = (
            self.pixel(seen.left)..=self.pixel(seen.right - 1),
            self.pixel(seen.top)..=self.pixel(seen.bottom - 1),
        );
        let in_one_pixel =
            seen == square.area() && columns.start() == columns.end() && rows.start() == rows.end();
        let by_area = in_one_pixel || side <= scale / 4;
        if !by_area && square.level > LEAF_LEVEL {
            return square.quadrants(self.tree).into_iter().for_each(|quadrant| self.count(quadrant));
        }
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let Some(part) = seen.intersection(Area::square(column * scale, row * scale, scale)) else {
                continue;
            };
            let part = part.shifted(-square.x, -square.y);
            self.counts[row as usize * self.columns + column as usize] += if by_area {
                let share = |cells: i128| cells as f64 / side as f64;
                self.tree.store.population(square.id) as f64
                    * share(part.right - part.left)
                    * share(part.bottom - part.top)
            } else {
                let mask = ((1u32 << part.right) - (1 << part.left)) as u16;
                let rows = &self.tree.leaf(square.id)[part.top as usize..part.bottom as usize];
                rows.iter().map(|row| (row & mask).count_ones()).sum::<u32>().into()
            };
        }
    }
}
