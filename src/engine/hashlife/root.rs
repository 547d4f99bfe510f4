//! Working on the root: adding and removing empty space around it, and editing a cell.
//!
//! Each of these makes a few nodes for each level, which fit the room that [`Store::has_room`] promises.

use super::store::Store;
use crate::Cell;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Nodes, Square, overlapping};

impl Store {
    /// A first root for the cells of `square`. It is a node, even if `square` is a leaf.
    ///
    /// In a macrocell file, every square starts a multiple of its side away from (0, 1). If the squares here are
    /// *aligned* in that way too, they can be saved without being cut anew. A root grows around its centre, so
    /// they stay aligned if the centre is at (0, 1). An aligned `square` (s) is therefore put into larger aligned
    /// ones until it touches that point (+), and then becomes a quadrant of a root that is centred there:
    ///
    /// ```text
    ///                           . . . .
    ///                           . . . .
    ///    +            +            +
    ///     . .    ->    . .  ->  . . . .
    ///     . s          . s      . . . s
    /// ```
    ///
    /// A pattern that is far from (0, 1) gets a corner of a large aligned square as its centre instead.
    pub(super) fn first_root(&mut self, mut square: Square) -> Square {
        /// Each level slows every jump a little, so a far pattern gets no more than these.
        const MOST_ADDED_LEVELS: u32 = 6;
        let is_aligned = |square: Square| (square.x | (square.y - 1)).trailing_zeros() >= square.level;
        let is_centred = |square: Square| {
            let half = 1 << (square.level - 1);
            (square.x + half, square.y + half) == (0, 1)
        };
        if square.level > LEAF_LEVEL && (is_centred(square) || !is_aligned(square)) {
            return square;
        }
        let mut levels_left = MOST_ADDED_LEVELS;
        loop {
            // The square's column and row among those of its size. Around the origin they are −1 and 0.
            let place = [square.x, square.y - 1].map(|start| start >> square.level);
            let is_last = levels_left == 0 || place.iter().all(|place| (-1..=0).contains(place));
            // In an aligned parent, an odd column is the right half. In the root it is the left: column −1 lies
            // left of the centre. Likewise for rows.
            let [right, down] =
                place.map(|place| if is_last { 1 - place.rem_euclid(2) } else { place.rem_euclid(2) });
            let mut children = [EMPTY; 4];
            children[(2 * down + right) as usize] = square.id;
            let (x, y) = (square.x - (right << square.level), square.y - (down << square.level));
            square = Square { id: self.join(children), level: square.level + 1, x, y };
            if is_last {
                return square;
            }
            levels_left -= 1;
        }
    }

    /// The square of twice the side, with `square` in its centre.
    pub(super) fn padded(&mut self, square: Square) -> Square {
        let mut quadrants = self.children(square.id);
        for (index, quadrant) in quadrants.iter_mut().enumerate() {
            // Each child goes to the inner corner of a new quadrant: nw to se, and so on.
            let mut children = [EMPTY; 4];
            children[3 - index] = *quadrant;
            *quadrant = self.join(children);
        }
        let half = 1 << (square.level - 1);
        Square { id: self.join(quadrants), level: square.level + 1, x: square.x - half, y: square.y - half }
    }

    /// `square` without the empty rings around its centre.
    fn trimmed(&mut self, mut square: Square) -> Square {
        let count_occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != EMPTY).count();
        while square.level > LEAF_LEVEL + 1 {
            let grandchildren = self.children(square.id).map(|child| self.children(child));
            let centre = overlapping(grandchildren)[4];
            if count_occupied(&centre) < count_occupied(grandchildren.as_flattened()) {
                break;
            }
            let quarter = 1 << (square.level - 2);
            square = Square {
                id: self.join(centre),
                level: square.level - 1,
                x: square.x + quarter,
                y: square.y + quarter,
            };
        }
        square
    }

    /// A square with the cells of `root`, which holds all that can become of them in `generations`.
    pub(super) fn with_room_to_spread(&mut self, root: Square, generations: u64) -> Square {
        // Cells spread by at most one place a generation, and the last padding adds half a side.
        let mut square = self.trimmed(root);
        while 1u128 << (square.level - 1) < generations.into() {
            square = self.padded(square);
        }
        self.padded(square)
    }

    /// The id of `square` after an edit of `cell`, which lies in it. `edit` is given the square of `leaf_level` that has
    /// the cell, with its column and row there, and returns the new one.
    pub(super) fn edited(
        &mut self,
        square: Square,
        cell: Cell,
        leaf_level: u32,
        edit: impl FnOnce(&mut Self, Id, (usize, usize)) -> Id,
    ) -> Id {
        let x = i128::from(cell.x) - square.x;
        let y = i128::from(cell.y) - square.y;
        if square.level == leaf_level {
            return edit(self, square.id, (x as usize, y as usize));
        }
        let half = 1 << (square.level - 1);
        let index = 2 * usize::from(y >= half) + usize::from(x >= half);
        let mut children = self.children(square.id);
        children[index] = self.edited(square.quadrant(index, children[index]), cell, leaf_level, edit);
        self.join(children)
    }

    /// The two-state leaf `id`, with its cell (`x`, `y`) made alive or dead.
    pub(super) fn with_cell(&mut self, id: Id, (x, y): (usize, usize), alive: bool) -> Id {
        let mut leaf = self.leaf(id);
        leaf[y] = if alive { leaf[y] | 1 << x } else { leaf[y] & !(1 << x) };
        self.add_leaf(leaf)
    }
}
