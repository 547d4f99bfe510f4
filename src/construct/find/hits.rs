//! The places at which forms were found, as a quadtree whose equal parts are shared.

use crate::limits::{Budget, List};
use crate::quadtree::{EMPTY, Id, Square, Tree, TreeBuilder};
use crate::{Cell, Result};

/// The number of a square's entry in [`Hits`].
pub(super) type Node = usize;

pub(super) const NO_HITS: Node = 0;

/// The number of a form, and where in a leaf its anchor is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub(super) x: u8,
    pub(super) y: u8,
    pub(super) form: u32,
}

#[derive(Clone, Copy, Debug)]
enum Content {
    /// A range of [`Hits::in_leaves`].
    Leaf(usize, usize),
    Quadrants([Node; 4]),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    content: Content,
    /// The number of hits in the square.
    count: u128,
}

/// Invariant: a node comes after its quadrants, and only [`NO_HITS`] has a count of 0.
#[derive(Debug)]
pub(super) struct Hits {
    nodes: List<Entry>,
    in_leaves: List<Hit>,
    /// By the number of a form, whether it was found at all.
    is_found: Vec<bool>,
    square: Square,
    top: Node,
}

impl Hits {
    /// No hits yet in `square`, of so many `forms`.
    pub(super) fn new(square: Square, forms: usize, budget: &Budget) -> Hits {
        let nodes = List::of_one(Entry { content: Content::Leaf(0, 0), count: 0 }, budget);
        Hits { nodes, in_leaves: List::new(budget), is_found: vec![false; forms], square, top: NO_HITS }
    }

    pub(super) fn leaf(&mut self, hits: &[Hit]) -> Result<Node> {
        let start = self.in_leaves.len();
        for &hit in hits {
            self.in_leaves.push(hit)?;
            self.is_found[hit.form as usize] = true;
        }
        self.add(Content::Leaf(start, self.in_leaves.len()), hits.len() as u128)
    }

    pub(super) fn join(&mut self, quadrants: [Node; 4]) -> Result<Node> {
        let count = quadrants.into_iter().map(|node| self.nodes[node].count).fold(0, u128::saturating_add);
        self.add(Content::Quadrants(quadrants), count)
    }

    fn add(&mut self, content: Content, count: u128) -> Result<Node> {
        if count == 0 {
            return Ok(NO_HITS);
        }
        self.nodes.push(Entry { content, count })?;
        Ok(self.nodes.len() - 1)
    }

    /// Makes `top` the node of the whole square.
    pub(super) fn with_top(self, top: Node) -> Hits {
        Hits { top, ..self }
    }

    pub(super) fn count(&self) -> u128 {
        self.nodes[self.top].count
    }

    pub(super) fn has_form(&self, form: usize) -> bool {
        self.is_found[form]
    }

    /// Calls `visit` with each anchor and the number of its form.
    pub(super) fn for_each(&self, visit: &mut dyn FnMut(Cell, usize) -> Result<()>) -> Result<()> {
        let mut waiting = vec![(self.top, self.square)];
        while let Some((node, square)) = waiting.pop() {
            match self.nodes[node].content {
                Content::Quadrants(quadrants) => {
                    waiting.extend((0..4).map(|index| (quadrants[index], square.quadrant(index, EMPTY))));
                }
                Content::Leaf(start, end) => {
                    for hit in &self.in_leaves[start..end] {
                        let (x, y) = (square.x + i128::from(hit.x), square.y + i128::from(hit.y));
                        visit(Cell::new(x as i64, y as i64), hit.form as usize)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The anchors of one form, as live cells.
    pub(super) fn anchors(&self, form: usize, budget: &Budget) -> Result<Tree> {
        let mut builder = TreeBuilder::new(budget);
        let mut ids: List<Id> = List::new(budget);
        for &Entry { content, .. } in self.nodes.iter() {
            let id = match content {
                Content::Quadrants(quadrants) => builder.join(quadrants.map(|node| ids[node]))?,
                Content::Leaf(start, end) => {
                    let mut leaf = [0; 16];
                    for hit in self.in_leaves[start..end].iter().filter(|hit| hit.form as usize == form) {
                        leaf[usize::from(hit.y)] |= 1 << hit.x;
                    }
                    builder.add_leaf(leaf)?
                }
            };
            ids.push(id)?;
        }
        builder.try_finish(Square { id: ids[self.top], ..self.square })
    }
}
