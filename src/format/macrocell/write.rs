//! Writing macrocell files.
//!
//! A file's squares lie on a fixed grid. Where the tree lies on that grid too, its squares are written
//! as they are, and the writer needs only a line number for each. Elsewhere they are recut as they are
//! written, and no second tree is made.

use super::{Block, PLANE_LEVEL, RULE_FILE_TAG, block_of, root_square, states};
use crate::format::sink::{HASH_TAGS, Sink};
use crate::limits::{Budget, List, Memo};
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Piece, Recut, Square, Tree, is_leaf, leaf_index};
use crate::{Error, ErrorKind, Pattern, Result};

/// The number of a node's line, counted from 1. The empty square is 0, and has no line.
pub(super) type Number = u32;

pub(in crate::format) fn write(pattern: &Pattern, budget: &Budget, sink: &mut Sink<'_>) -> Result<()> {
    let (tree, rule) = (pattern.tree(), pattern.rule());
    writeln!(sink, "[M2] (sparselife)")?;
    for line in rule.given_file_text().unwrap_or_default().lines() {
        writeln!(sink, "#{RULE_FILE_TAG}{line}")?;
    }
    writeln!(sink, "#R {rule}")?;
    if pattern.generation() != 0 {
        writeln!(sink, "#G {}", pattern.generation())?;
    }
    sink.labels(pattern, HASH_TAGS)?;
    // Golly runs every rule file on an algorithm that reads no blocks, even if it has two states.
    if rule.state_count() > 2 || rule.file_text().is_some() {
        return states::write(tree, least_root(tree), budget, sink);
    }

    let (leaves, nodes) = tree.squares();
    let recut = Recut::new(tree, least_root(tree));
    let mut lines = Lines {
        recut,
        sink,
        count: 0,
        stored_leaves: List::filled(0, leaves.len(), budget)?,
        stored_nodes: List::filled(0, nodes.len(), budget)?,
        recut_nodes: Memo::new(budget),
        blocks: Memo::new(budget),
        parents: Memo::new(budget),
    };
    lines.square(recut.root())?;
    Ok(())
}

/// The least root of a file that covers the cells of `tree`.
fn least_root(tree: &Tree) -> Square {
    let covers = |root: &Square| tree.extent().is_none_or(|bounds| root.area().covers(bounds));
    let mut roots = (LEAF_LEVEL..PLANE_LEVEL).map(|level| root_square(EMPTY, level));
    roots.find(covers).unwrap_or(root_square(EMPTY, PLANE_LEVEL))
}

/// Writes squares, children first, and remembers their numbers.
struct Lines<'a, 'b> {
    recut: Recut<'a>,
    sink: &'a mut Sink<'b>,
    count: Number,
    /// The numbers of the tree's own squares, by index; 0 for those not yet written.
    stored_leaves: List<Number>,
    stored_nodes: List<Number>,
    /// The numbers of the nodes that are not the tree's own.
    recut_nodes: Memo<Piece, Number>,
    /// These two find a line that has been written before. A repeated line is valid, so when memory is
    /// short they forget, and the file is a little longer.
    blocks: Memo<Block, Number>,
    parents: Memo<[Number; 4], Number>,
}

impl Lines<'_, '_> {
    /// The number of `piece`, which is written if it has not been.
    fn square(&mut self, piece: Piece) -> Result<Number> {
        if piece.is_surely_empty() {
            return Ok(0);
        }
        match self.recut.stored(piece) {
            Some(id) => self.stored_square(id, piece),
            None => self.recut_square(piece),
        }
    }

    fn stored_square(&mut self, id: Id, piece: Piece) -> Result<Number> {
        if *self.number_of(id) == 0 {
            // The squares of a tree are distinct, so this line is new.
            let children = self.children(piece)?;
            *self.number_of(id) = self.write_parent(piece.level, children)?;
        }
        Ok(*self.number_of(id))
    }

    fn number_of(&mut self, id: Id) -> &mut Number {
        if is_leaf(id) {
            &mut self.stored_leaves[leaf_index(id)]
        } else {
            &mut self.stored_nodes[id as usize]
        }
    }

    fn recut_square(&mut self, piece: Piece) -> Result<Number> {
        // A leaf is quick to cut again, and leaves are the greater part of most trees.
        if piece.level == LEAF_LEVEL {
            return self.find_or_write(piece);
        }
        if let Some(number) = self.recut_nodes.get(&piece) {
            return Ok(number);
        }
        let number = self.find_or_write(piece)?;
        if self.recut_nodes.insert(piece, number).is_err() {
            // This table keeps the work in proportion to the tree, so it comes before the other two.
            self.blocks.release();
            self.parents.release();
            self.recut_nodes.insert(piece, number)?;
        }
        Ok(number)
    }

    /// Different pieces may have the same cells, or none.
    fn find_or_write(&mut self, piece: Piece) -> Result<Number> {
        self.sink.spill()?;
        let children = self.children(piece)?;
        if children == [0; 4] {
            return Ok(0);
        }
        if let Some(number) = self.parents.get(&children) {
            return Ok(number);
        }
        let number = self.write_parent(piece.level, children)?;
        self.parents.insert_or_forget(children, number);
        Ok(number)
    }

    fn children(&mut self, piece: Piece) -> Result<[Number; 4]> {
        if piece.level == LEAF_LEVEL {
            let leaf = self.recut.leaf(piece);
            let [nw, ne, sw, se] = [0, 1, 2, 3].map(|quadrant| block_of(&leaf, quadrant));
            Ok([self.block(nw)?, self.block(ne)?, self.block(sw)?, self.block(se)?])
        } else {
            let [nw, ne, sw, se] = self.recut.quadrants(piece);
            Ok([self.square(nw)?, self.square(ne)?, self.square(sw)?, self.square(se)?])
        }
    }

    fn write_parent(&mut self, level: u32, [nw, ne, sw, se]: [Number; 4]) -> Result<Number> {
        writeln!(self.sink, "{level} {nw} {ne} {sw} {se}")?;
        next_number(&mut self.count)
    }

    fn block(&mut self, block: Block) -> Result<Number> {
        let Some(last_row) = block.iter().rposition(|&row| row != 0) else { return Ok(0) };
        if let Some(number) = self.blocks.get(&block) {
            return Ok(number);
        }
        for &row in &block[..=last_row] {
            let length = u8::BITS - row.leading_zeros();
            self.sink.text.extend((0..length).map(|x| if row >> x & 1 == 0 { b'.' } else { b'*' }));
            self.sink.text.push(b'$');
        }
        self.sink.put("\n")?;
        let number = next_number(&mut self.count)?;
        self.blocks.insert_or_forget(block, number);
        Ok(number)
    }
}

/// Counts one more line.
pub(super) fn next_number(count: &mut Number) -> Result<Number> {
    let too_many = || Error::new(ErrorKind::TooLarge, "the macrocell file would have 2^32 nodes or more");
    *count = count.checked_add(1).ok_or_else(too_many)?;
    Ok(*count)
}
