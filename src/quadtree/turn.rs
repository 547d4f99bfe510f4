//! Rotating and reflecting a tree, one stored square at a time.

use super::{EMPTY, Id, Leaf, Square, Tree, TreeBuilder, is_leaf, leaf_index};
use crate::Result;

impl Tree {
    /// The cells after exchanging x and y if `transpose`, and then negating either coordinate.
    pub(crate) fn turned(&self, transpose: bool, negate_x: bool, negate_y: bool) -> Result<Tree> {
        let turn = Turn { transpose, negate_x, negate_y };
        let mut builder = TreeBuilder::unlimited();
        let mut new_ids = NewIds { leaves: Vec::new(), nodes: vec![EMPTY] };
        for leaf in self.store.leaves() {
            new_ids.leaves.push(builder.add_leaf(turn.leaf(*leaf))?);
        }
        for &children in &self.store.nodes()[1..] {
            let children = turn.quadrants(children).map(|child| new_ids.of(child));
            new_ids.nodes.push(builder.join(children)?);
        }
        builder.try_finish(Square { id: new_ids.of(self.root.id), ..turn.place(self.root) })
    }
}

/// The id of each turned square, by the index of the original.
struct NewIds {
    leaves: Vec<Id>,
    nodes: Vec<Id>,
}

impl NewIds {
    fn of(&self, id: Id) -> Id {
        if is_leaf(id) { self.leaves[leaf_index(id)] } else { self.nodes[id as usize] }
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
