//! Reading macrocell files.

use super::{BLOCK_LEVEL, Block, PLANE_LEVEL, root_square};
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::source::Source;
use crate::geometry::Area;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Leaf, Nodes, Square, Tree, TreeBuilder};
use crate::{Error, ErrorKind, Rect, Result};

/// What a line costs at the worst moment, while the list grows, with its square in the tree.
const BYTES_PER_NODE: u128 = 128;

/// A line of the file. A block has its cells, and any larger node its id.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    level: u32,
    block: Block,
    id: Id,
    is_used: bool,
}

pub(in crate::format) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let mut file = File { builder: TreeBuilder::new(draft.budget), nodes: Vec::new() };
    draft.read_line(source)?;
    let mut root_place = source.place();
    while let Some(first) = source.skip_whitespace()? {
        if first == b'#' {
            read_remark(source, draft)?;
            continue;
        }
        root_place = source.place();
        draft.budget.check((file.nodes.len() as u128 + 1) * BYTES_PER_NODE, "the pattern")?;
        let node = if first.is_ascii_digit() { file.read_parent(source)? } else { read_block(source)? };
        file.nodes.push(node);
    }
    if file.nodes.iter().rev().skip(1).any(|node| !node.is_used) {
        draft.warn(Warning::MaybeCutShort);
    }
    file.finish().map_err(|error| root_place.mark(error))
}

fn read_remark(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    source.pass(1);
    if matches!(source.ahead(2)?, [b'G', next, ..] if !next.is_ascii_alphabetic()) {
        source.expect("G")?;
        draft.generation = source.number("a generation")?;
        return source.next_line("the end of the line");
    }
    let line = draft.read_line(source)?;
    match line.tagged_rule('R') {
        Some(rule) => draft.set_rule(&rule)?,
        None => draft.add_remark(&line),
    }
    Ok(())
}

fn read_block(source: &mut Source<'_>) -> Result<Node> {
    let (mut block, mut x, mut y) = (Block::default(), 0, 0);
    while let Some(symbol @ (b'.' | b'*' | b'$')) = source.peek()? {
        if y == 8 || (x == 8 && symbol != b'$') {
            return Err(source.unexpected("no more than 8 rows of 8 cells in a leaf"));
        } else if symbol == b'$' {
            (x, y) = (0, y + 1);
        } else {
            block[y] |= u8::from(symbol == b'*') << x;
            x += 1;
        }
        source.pass(1);
    }
    source.next_line("a leaf of '.', '*' and '$', or a node of five numbers")?;
    Ok(Node { level: BLOCK_LEVEL, block, ..Node::default() })
}

struct File {
    builder: TreeBuilder,
    /// Node n is at index n − 1.
    nodes: Vec<Node>,
}

impl File {
    fn read_parent(&mut self, source: &mut Source<'_>) -> Result<Node> {
        let place = source.place();
        let level = match u32::try_from(source.integer("a level")?) {
            Ok(1) => Err((
                ErrorKind::Unsupported,
                "a node of level 1 marks a multi-state file; only two states are read",
            )),
            Ok(..LEAF_LEVEL) => Err((ErrorKind::Syntax, "expected a node of level 4 or more")),
            Ok(level) => Ok(level),
            Err(_) => Err((ErrorKind::TooLarge, "a level must fit 32 bits")),
        }
        .map_err(|(kind, message)| place.error(kind, message))?;
        let mut children = [Node::default(); 4];
        for child in &mut children {
            *child = self.read_child(source, level - 1)?;
        }
        source.next_line("the end of the line")?;
        let id = match level {
            LEAF_LEVEL => self.builder.add_leaf(join_blocks(children.map(|child| child.block)))?,
            _ => self.builder.join(children.map(|child| child.id))?,
        };
        Ok(Node { level, id, ..Node::default() })
    }

    fn read_child(&mut self, source: &mut Source<'_>, level: u32) -> Result<Node> {
        if !source.skip_separator()? {
            return Err(source.unexpected("a space and a child's number"));
        }
        let (place, count) = (source.place(), self.nodes.len());
        let number: u64 = source.number("a child's number")?;
        let Some(index) = number.checked_sub(1) else { return Ok(Node::default()) };
        let message = match usize::try_from(index).ok().and_then(|index| self.nodes.get_mut(index)) {
            Some(child) if child.level == level => {
                child.is_used = true;
                return Ok(*child);
            }
            Some(child) => {
                format!("node {number} has level {}; expected a child of level {level}", child.level)
            }
            None => format!("node {number} is not defined yet; expected a number from 0 to {count}"),
        };
        Err(place.error(ErrorKind::Syntax, message))
    }

    fn finish(mut self) -> Result<Tree> {
        let Some(&Node { level, block, id, .. }) = self.nodes.last() else { return Ok(Tree::default()) };
        let root = if level == BLOCK_LEVEL {
            let id = self.builder.add_leaf(join_blocks([block, [0; 8], [0; 8], [0; 8]]))?;
            Square { level: LEAF_LEVEL, ..root_square(id, level) }
        } else {
            let (mut id, mut level) = (id, level);
            while level > PLANE_LEVEL && id != EMPTY {
                (id, level) = (self.centre(id)?, level - 1);
            }
            root_square(id, level.min(PLANE_LEVEL))
        };
        let tree = self.builder.finish(root);
        let is_on_plane = tree.bounds().is_none_or(|bounds| Area::from(Rect::PLANE).covers(bounds));
        if is_on_plane { Ok(tree) } else { Err(Error::outside_plane("the pattern")) }
    }

    /// The middle quarter of a root so large that the rest lies off the plane.
    fn centre(&mut self, id: Id) -> Result<Id> {
        let mut centre = [EMPTY; 4];
        for (index, quadrant) in self.builder.children(id).into_iter().enumerate() {
            let mut parts = self.builder.children(quadrant);
            centre[index] = std::mem::replace(&mut parts[3 - index], EMPTY);
            if parts != [EMPTY; 4] {
                return Err(Error::outside_plane("the pattern"));
            }
        }
        self.builder.join(centre)
    }
}

fn join_blocks(blocks: [Block; 4]) -> Leaf {
    std::array::from_fn(|y| u16::from_le_bytes([blocks[y / 8 * 2][y % 8], blocks[y / 8 * 2 + 1][y % 8]]))
}
