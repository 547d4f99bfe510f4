//! Golly's macrocell format: a quadtree, one node to a line, children first.
//!
//! ```text
//!   [M2]
//!   #R B3/S23
//!   .*$..*$***$      node 1: a block of 8×8 cells, level 3
//!   4 0 0 0 1        node 2: level 4, with its nw, ne, sw and se; 0 is empty
//! ```
//!
//! A file with more than two states has no blocks. Its least nodes are `1 nw ne sw se`, with four states. A rule that
//! has no file of its own comes first, each line after [`RULE_FILE_TAG`]. Golly takes those lines for comments.
//!
//! The last node is the root. Nodes go straight to and from the pattern's own tree, so neither
//! direction expands a repeated square.

mod read;
mod states;
mod table;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::quadtree::{Id, Leaf, Square};

/// 8×8 cells, the least square of a file: bit x of row y is the cell (x, y).
type Block = [u8; 8];

/// After a `#`, this starts a line of a rule file. The digit is the version of this addition to the format.
const RULE_FILE_TAG: &str = "@1 ";

const BLOCK_LEVEL: u32 = 3;

/// The level of the least root that covers the whole plane.
const PLANE_LEVEL: u32 = 64;

/// The leaf whose quadrants are these blocks.
fn join_blocks([nw, ne, sw, se]: [Block; 4]) -> Leaf {
    std::array::from_fn(|y| {
        let (west, east) = if y < 8 { (nw, ne) } else { (sw, se) };
        u16::from_le_bytes([west[y % 8], east[y % 8]])
    })
}

/// A quadrant of `leaf`: 0 to 3, in reading order.
fn block_of(leaf: &Leaf, quadrant: usize) -> Block {
    let top = quadrant / 2 * 8;
    let left = quadrant % 2 * 8;
    std::array::from_fn(|y| (leaf[top + y] >> left) as u8)
}

/// Where a file's root lies: its south-east quadrant starts at (0, 1).
fn root_square(id: Id, level: u32) -> Square {
    let half = 1 << (level - 1);
    Square { id, level, x: -half, y: 1 - half }
}
