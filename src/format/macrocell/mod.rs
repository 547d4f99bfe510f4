//! Golly's macrocell format: a quadtree, one node to a line, children first.
//!
//! ```text
//!   [M2]
//!   #R B3/S23
//!   .*$..*$***$      node 1: a block of 8×8 cells, level 3
//!   4 0 0 0 1        node 2: level 4, with its nw, ne, sw and se; 0 is empty
//! ```
//!
//! The last node is the root. Nodes go to and from the pattern's own tree one for one, so neither
//! direction ever visits the cells of a repeated square twice.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::quadtree::{Id, Square};

/// 8×8 cells, the least square of a file: bit x of row y is the cell (x, y).
type Block = [u8; 8];

const BLOCK_LEVEL: u32 = 3;

/// The level of the least root that covers the whole plane.
const PLANE_LEVEL: u32 = 64;

/// Where a file's root lies: its south-east quadrant starts at (0, 1).
fn root_square(id: Id, level: u32) -> Square {
    let half = 1 << (level - 1);
    Square { id, level, x: -half, y: 1 - half }
}
