//! Copying the part of a quadtree that lies in a window.

use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Nodes, Square, Tree, TreeBuilder, column_mask, is_leaf};
use crate::Result;
use crate::geometry::Area;
use crate::limits::{Budget, Memo, unbudgeted};

impl Tree {
    /// A tree of the cells of `root` that lie in `window`, at the cost of the nodes there.
    pub(crate) fn copy_of(nodes: &impl Nodes, root: Square, window: Area) -> Tree {
        unbudgeted(Tree::copy_within(nodes, root, window, &Budget::unlimited()))
    }

    /// As [`copy_of`](Self::copy_of), but the work and the result count against `budget`.
    pub(crate) fn copy_within(
        nodes: &impl Nodes,
        root: Square,
        window: Area,
        budget: &Budget,
    ) -> Result<Tree> {
        let mut builder = TreeBuilder::new(budget);
        let id = Copier::new(nodes, window, &mut builder).copy(root)?;
        builder.try_finish(Square { id, ..root })
    }

    pub(crate) fn cropped(&self, window: Area) -> Tree {
        unbudgeted(self.cropped_within(window, &Budget::unlimited()))
    }

    /// The cells in `window`. If that is all of them the store is shared; a copy counts against `budget`.
    pub(crate) fn cropped_within(&self, window: Area, budget: &Budget) -> Result<Tree> {
        self.with_each_plane(|plane| match plane.bounds {
            Some(bounds) if !window.covers(bounds) => Tree::copy_within(plane, plane.root, window, budget),
            _ => Ok(plane.clone()),
        })
    }
}

/// Copies all of `roots` to one new store, and gives them the ids that they have there.
pub(super) fn copy_together(nodes: &impl Nodes, roots: &mut [Square]) -> TreeBuilder {
    let mut builder = TreeBuilder::unlimited();
    let mut copier = Copier::new(nodes, Area::EVERYWHERE, &mut builder);
    for root in roots {
        root.id = unbudgeted(copier.copy_all(root.id));
    }
    drop(copier);
    builder.leaves.shrink();
    builder.nodes.shrink();
    builder
}

struct Copier<'a, N> {
    nodes: &'a N,
    window: Area,
    builder: &'a mut TreeBuilder,
    /// The copies of nodes that lie inside the window.
    inside: Memo<Id, Id>,
    /// The copies of nodes on the window's edge, by the part of them that is kept.
    cut: Memo<(Id, Area), Id>,
}

impl<'a, N: Nodes> Copier<'a, N> {
    fn new(nodes: &'a N, window: Area, builder: &'a mut TreeBuilder) -> Self {
        Self { nodes, window, inside: Memo::new(builder.budget()), cut: Memo::new(builder.budget()), builder }
    }

    fn copy(&mut self, square: Square) -> Result<Id> {
        if square.id == EMPTY {
            return Ok(EMPTY);
        }
        let Some(kept) = self.window.intersection(square.area()) else { return Ok(EMPTY) };
        if kept == square.area() {
            return self.copy_all(square.id);
        }
        let kept = kept.shifted(-square.x, -square.y);
        if square.level == LEAF_LEVEL {
            return self.builder.add_leaf(crop_leaf(&self.nodes.leaf(square.id), kept));
        }
        if let Some(copy) = self.cut.get(&(square.id, kept)) {
            return Ok(copy);
        }
        let [nw, ne, sw, se] = square.quadrants(self.nodes);
        let children = [self.copy(nw)?, self.copy(ne)?, self.copy(sw)?, self.copy(se)?];
        let copy = self.builder.join(children)?;
        self.cut.insert((square.id, kept), copy)?;
        Ok(copy)
    }

    fn copy_all(&mut self, id: Id) -> Result<Id> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        if is_leaf(id) {
            return self.builder.add_leaf(self.nodes.leaf(id));
        }
        if let Some(copy) = self.inside.get(&id) {
            return Ok(copy);
        }
        let [nw, ne, sw, se] = self.nodes.children(id);
        let children = [self.copy_all(nw)?, self.copy_all(ne)?, self.copy_all(sw)?, self.copy_all(se)?];
        let copy = self.builder.join(children)?;
        self.inside.insert(id, copy)?;
        Ok(copy)
    }
}

/// The cells of `leaf` in `kept`, which is measured from the leaf's corner.
pub(crate) fn crop_leaf(leaf: &Leaf, kept: Area) -> Leaf {
    let mut cropped = [0; 16];
    for y in kept.top as usize..kept.bottom as usize {
        cropped[y] = leaf[y] & column_mask(kept);
    }
    cropped
}
