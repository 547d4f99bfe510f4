//! Making a tree from small patches of cells, with little memory besides the tree.
//!
//! The tree is made from the top down. For each quadrant of a square, the patches that overlap it are
//! moved to the front of the list, and that part of the list is handed down. A leaf is drawn from the
//! few patches that reach it.
//!
//! Squares lie on the grid of macrocell files, whose origin is (0, 1). So a saved copy need not be
//! cut anew, and HashLife meets the same squares whenever it is given the same cells.

use crate::geometry::Area;
use crate::limits::unbudgeted;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Square, Tree, TreeBuilder, crop_leaf, partition};
use crate::{Cell, Result};

/// Some live cells within a small square.
pub(super) trait Patch {
    /// The side of the square.
    const SIDE: i64;

    /// The top-left cell of the square.
    fn corner(&self) -> Cell;

    /// Adds the patch's cells to a leaf that it overlaps, whose top-left cell is `leaf_corner`.
    fn draw(&self, leaf_corner: Cell, leaf: &mut Leaf);
}

impl Patch for Cell {
    const SIDE: i64 = 1;

    fn corner(&self) -> Cell {
        *self
    }

    fn draw(&self, leaf_corner: Cell, leaf: &mut Leaf) {
        leaf[(self.y - leaf_corner.y) as usize] |= 1 << (self.x - leaf_corner.x);
    }
}

/// The tree of those cells of `patches` that lie inside `window`.
pub(super) fn tree_of<P: Patch>(mut patches: Vec<P>, window: Area) -> Tree {
    let area_of = |patch: &P| Area::square(patch.corner().x.into(), patch.corner().y.into(), P::SIDE.into());
    let all = patches.iter().map(area_of).reduce(Area::union);
    let Some(shown) = all.and_then(|all| all.intersection(window)) else { return Tree::default() };
    let root = Square::around(shown);
    patches.retain(|patch| area_of(patch).intersection(shown).is_some());
    let mut builder = TreeBuilder::unlimited();
    let id = unbudgeted(build(&mut builder, root, &mut patches, window));
    builder.finish(Square { id, ..root })
}

/// The id of `square`, given all the patches that overlap it.
fn build<P: Patch>(builder: &mut TreeBuilder, square: Square, patches: &mut [P], window: Area) -> Result<Id> {
    if patches.is_empty() {
        return Ok(EMPTY);
    }
    if square.level == LEAF_LEVEL {
        return builder.add_leaf(draw_leaf(square, patches, window));
    }
    let half = 1 << (square.level - 1);
    let middle = Cell::new((square.x + half) as i64, (square.y + half) as i64);
    // Whether a patch that starts at `start` has cells before the middle line, or else from it on.
    let overlaps = |start: i64, middle: i64, is_first_half: bool| match is_first_half {
        true => start < middle,
        false => start + P::SIDE > middle,
    };
    let mut children = [EMPTY; 4];
    for row in 0..2 {
        let (in_row, _) = partition(patches, |patch| overlaps(patch.corner().y, middle.y, row == 0));
        for column in 0..2 {
            let (in_quadrant, _) =
                partition(in_row, |patch| overlaps(patch.corner().x, middle.x, column == 0));
            let index = 2 * row + column;
            children[index] = build(builder, square.quadrant(index, EMPTY), in_quadrant, window)?;
        }
    }
    builder.join(children)
}

fn draw_leaf<P: Patch>(square: Square, patches: &[P], window: Area) -> Leaf {
    let mut leaf = Leaf::default();
    let Some(shown) = window.intersection(square.area()) else { return leaf };
    for patch in patches {
        patch.draw(Cell::new(square.x as i64, square.y as i64), &mut leaf);
    }
    if shown == square.area() { leaf } else { crop_leaf(&leaf, shown.shifted(-square.x, -square.y)) }
}
