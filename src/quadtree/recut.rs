//! A tree's cells as the squares of another grid, worked out as they are asked for.
//!
//! A square of the new grid overlaps at most 2×2 stored squares of its own size, its *sources*:
//!
//! ```text
//!   +-----+-----+
//!   | 0 +-|---+ |      The new square starts at the same offset within source 0
//!   +---|-+---|-+      for every square of one level.
//!   | 2 +-|---+ |
//!   +-----+-----+
//! ```
//!
//! So the sources name its cells, and can be the key of a memo. Nothing is copied: a walk costs only
//! what it looks at.

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Nodes, Square, Tree, overlapping};

/// A square of the new grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// In reading order. A source that the piece does not reach is [`EMPTY`]. Above the level of the
    /// tree's root, the root's id stands for a larger square with the root in its top-left corner.
    sources: [Id; 4],
    pub(crate) level: u32,
}

impl Piece {
    /// Whether all sources are empty. If not, the piece may still have no live cell.
    pub(crate) fn is_surely_empty(self) -> bool {
        self.sources == [EMPTY; 4]
    }
}

/// A tree, seen on the grid of a frame.
#[derive(Clone, Copy)]
pub(crate) struct Recut<'a> {
    tree: &'a Tree,
    /// How far the frame's corner is to the right of the root's, and below it.
    right: i128,
    down: i128,
    frame_level: u32,
}

impl<'a> Recut<'a> {
    /// The id of `frame` is not used.
    pub(crate) fn new(tree: &'a Tree, frame: Square) -> Self {
        Self { tree, right: frame.x - tree.root.x, down: frame.y - tree.root.y, frame_level: frame.level }
    }

    /// The frame itself.
    pub(crate) fn root(&self) -> Piece {
        let level = self.frame_level.max(self.tree.root.level);
        // Number the stored squares of this level so that the root is in column 0 and row 0.
        let first_column = self.right >> level;
        let first_row = self.down >> level;
        let sources = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| {
            let is_root = first_column + column == 0 && first_row + row == 0;
            if is_root { self.tree.root.id } else { EMPTY }
        });
        let mut piece = self.piece(sources, level);
        while piece.level > self.frame_level {
            piece = self.quadrants(piece)[0];
        }
        piece
    }

    /// Where a piece of `level` starts within its first source.
    fn offset(&self, level: u32) -> (i128, i128) {
        let mask = (1 << level) - 1;
        (self.right & mask, self.down & mask)
    }

    /// Leaves out the sources that the piece does not reach, so that a memo finds more equal pieces.
    fn piece(&self, mut sources: [Id; 4], level: u32) -> Piece {
        let (right, down) = self.offset(level);
        if right == 0 {
            sources[1] = EMPTY;
            sources[3] = EMPTY;
        }
        if down == 0 {
            sources[2] = EMPTY;
            sources[3] = EMPTY;
        }
        Piece { sources, level }
    }

    /// The stored square that `piece` is, if the two grids agree at its level.
    pub(crate) fn stored(&self, piece: Piece) -> Option<Id> {
        let grids_agree = piece.level <= self.tree.root.level && self.offset(piece.level) == (0, 0);
        grids_agree.then_some(piece.sources[0])
    }

    /// The quadrants of a piece above leaf level.
    pub(crate) fn quadrants(&self, piece: Piece) -> [Piece; 4] {
        let is_above_root = piece.level > self.tree.root.level;
        let children =
            |id: Id| if is_above_root { [id, EMPTY, EMPTY, EMPTY] } else { self.tree.children(id) };
        // The sources' children are 4×4 squares, with 3×3 ways to choose 2×2 of them.
        let choices = overlapping(piece.sources.map(children));
        let level = piece.level - 1;
        let first_column = (self.right >> level & 1) as usize;
        let first_row = (self.down >> level & 1) as usize;
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(column, row)| self.piece(choices[(first_row + row) * 3 + first_column + column], level))
    }

    /// The cells of a piece of leaf level.
    pub(crate) fn leaf(&self, piece: Piece) -> Leaf {
        if let Some(id) = self.stored(piece) {
            return self.tree.leaf(id);
        }
        let (right, down) = self.offset(LEAF_LEVEL);
        let [nw, ne, sw, se] = piece.sources.map(|id| self.tree.leaf(id));
        std::array::from_fn(|y| {
            let source_y = y + down as usize;
            let (west, east) = if source_y < 16 { (nw, ne) } else { (sw, se) };
            let row = u32::from(west[source_y % 16]) | u32::from(east[source_y % 16]) << 16;
            (row >> right) as u16
        })
    }
}
