//! Rotating and reflecting a tree, one stored square at a time.

use super::{Id, Leaf, Square, Tree, TreeBuilder};
use crate::Result;
use crate::limits::Budget;

impl Tree {
    /// The cells after exchanging x and y if `transpose`, and then negating either coordinate.
    pub(crate) fn turned(&self, transpose: bool, negate_x: bool, negate_y: bool) -> Result<Tree> {
        let turn = Turn { transpose, negate_x, negate_y };
        self.with_each_plane(|plane| plane.turned_by(turn))
    }

    fn turned_by(&self, turn: Turn) -> Result<Tree> {
        let mut builder = TreeBuilder::unlimited();
        let leaves: Vec<Id> = self
            .store
            .leaves()
            .iter()
            .map(|&leaf| builder.add_leaf(turn.leaf(leaf)))
            .collect::<Result<_>>()?;
        let join = |children| builder.join(turn.quadrants(children));
        let id = self.fold(|leaf| leaves[leaf], join, &Budget::unlimited())?;
        builder.try_finish(Square { id, ..turn.place(self.root) })
    }
}

#[derive(Clone, Copy)]
struct Turn {
    transpose: bool,
    negate_x: bool,
    negate_y: bool,
}

impl Turn {
    fn leaf(self, mut leaf: Leaf) -> Leaf {
        if self.transpose {
            let column = |x: usize| leaf.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1);
            leaf = std::array::from_fn(column);
        }
        if self.negate_x {
            leaf = leaf.map(u16::reverse_bits);
        }
        if self.negate_y {
            leaf.reverse();
        }
        leaf
    }

    fn quadrants(self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 4] {
        let [nw, ne, sw, se] = if self.transpose { [nw, sw, ne, se] } else { [nw, ne, sw, se] };
        let [nw, ne, sw, se] = if self.negate_x { [ne, nw, se, sw] } else { [nw, ne, sw, se] };
        if self.negate_y { [sw, se, nw, ne] } else { [nw, ne, sw, se] }
    }

    fn place(self, mut square: Square) -> Square {
        if self.transpose {
            std::mem::swap(&mut square.x, &mut square.y);
        }
        // Negating makes the last column or row the first.
        let to_last = (1 << square.level) - 1;
        if self.negate_x {
            square.x = -(square.x + to_last);
        }
        if self.negate_y {
            square.y = -(square.y + to_last);
        }
        square
    }
}
