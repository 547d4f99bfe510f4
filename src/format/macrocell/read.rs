//! Reading macrocell files.

use super::table::Table;
use super::{BLOCK_LEVEL, Block, PLANE_LEVEL, RULE_FILE_TAG, root_square};
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::sample::starts_tagged_format;
use crate::format::source::Source;
use crate::geometry::Area;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, Living, Nodes, Square, Tree, TreeBuilder};
use crate::{Error, ErrorKind, Rect, Result};

/// Starts the lines that list the frames of a timeline. Each frame has its own root.
const FRAME: &str = "#FRAME";

/// What the lines `#FRAMES count first_generation base^exponent` and `#FRAME index root` have said.
#[derive(Default)]
struct Timeline {
    count: u64,
    first_generation: u64,
    /// The generations from one frame to the next, if they fit 64 bits.
    step: Option<u64>,
    /// The index of the last frame so far, and the number of its root.
    last: Option<(u64, usize)>,
}

impl Timeline {
    fn read_line(&mut self, source: &mut Source<'_>) -> Result<()> {
        let is_heading = source.accept("S")?;
        let mut number_after = |gap: &str| {
            source.skip_blanks()?;
            source.expect(gap)?;
            source.number::<u64>("a number of the timeline")
        };
        if is_heading {
            self.count = number_after("")?;
            self.first_generation = number_after("")?;
            let base = number_after("")?;
            self.step =
                u32::try_from(number_after("^")?).ok().and_then(|exponent| base.checked_pow(exponent));
        } else {
            self.last = Some((number_after("")?, usize::try_from(number_after("")?).unwrap_or(usize::MAX)));
        }
        source.next_line("the end of the line")
    }

    /// The generation and the root of the last frame, if all the frames are there.
    fn last_frame(&self) -> Option<(u64, usize)> {
        let (index, root) = self.last.filter(|&(index, _)| self.count.checked_sub(1) == Some(index))?;
        Some((self.step?.checked_mul(index)?.checked_add(self.first_generation)?, root))
    }
}

pub(in crate::format) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    // One for each binary digit of the states. All have the same lines.
    let mut tables = vec![Table::new(draft.budget)];
    draft.are_comments_saved = true;
    source.skip_line()?;
    let mut root_place = source.place();
    let mut timeline: Option<Timeline> = None;
    while let Some(first) = source.skip_whitespace()? {
        if matches!(first, b'#' | b'[') && starts_tagged_format(source)? {
            break;
        } else if first == b'#' && source.ahead(FRAME.len())?.starts_with(FRAME.as_bytes()) {
            source.pass(FRAME.len());
            timeline.get_or_insert_default().read_line(source)?;
            continue;
        } else if first == b'#' {
            read_remark(source, draft)?;
            continue;
        }
        root_place = source.place();
        if tables[0].len() == 0 {
            tables.resize_with(draft.rule().digits() as usize, || Table::new(draft.budget));
        }
        if first.is_ascii_digit() {
            read_parent(source, &mut tables, draft)?;
        } else {
            tables[0].add_block(read_block(source)?)?;
            tables[1..].iter_mut().try_for_each(|table| table.add_block(Block::default()))?;
        }
    }
    let table = &tables[0];
    let mut root = table.len();
    if let Some(timeline) = timeline {
        let Some(frame) = timeline.last_frame().filter(|&(_, number)| number <= root) else {
            let message = "the timeline is cut short or damaged: its last frame is missing";
            return Err(Error::new(ErrorKind::Syntax, message));
        };
        (draft.generation, root) = frame;
        draft.warn(Warning::Timeline);
    } else if !table.has_one_root() {
        let message = "the file is cut short: it has nodes that its last node does not use";
        return Err(root_place.error(ErrorKind::Syntax, message));
    }
    let planes = tables.into_iter().map(|table| into_tree(table, root)).collect::<Result<_>>();
    Tree::from_planes(planes.map_err(|error| root_place.mark(error))?, Living::NotZero, draft.budget)
}

fn read_remark(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    source.pass(1);
    if matches!(source.ahead(2)?, [b'G', next, ..] if !next.is_ascii_alphabetic()) {
        source.expect("G")?;
        draft.generation = source.number("a generation")?;
        return source.next_line("the end of the line");
    }
    let line = draft.read_line(source)?;
    // The blank of the tag is trimmed from an empty line.
    if let Some(text) = line.text.strip_prefix(RULE_FILE_TAG.trim_end()) {
        return draft.naming.add_to_file(text.strip_prefix(' ').unwrap_or(text), line.place.line);
    }
    match line.tagged_rule('R') {
        Some(rule) => draft.set_rule(&rule),
        None => draft.add_remark(&line),
    }
}

fn read_block(source: &mut Source<'_>) -> Result<Block> {
    let mut block = Block::default();
    let (mut x, mut y) = (0, 0);
    while let Some(symbol @ (b'.' | b'*' | b'$')) = source.peek()? {
        if y == 8 || (x == 8 && symbol != b'$') {
            return Err(source.unexpected("no more than 8 rows of 8 cells in a leaf"));
        }
        if symbol == b'$' {
            x = 0;
            y += 1;
        } else {
            block[y] |= u8::from(symbol == b'*') << x;
            x += 1;
        }
        source.pass(1);
    }
    source.next_line("a leaf of '.', '*' and '$', or a node of five numbers")?;
    Ok(block)
}

fn read_parent(source: &mut Source<'_>, tables: &mut [Table], draft: &mut Draft<'_>) -> Result<()> {
    let level = read_level(source)?;
    if level == 1 {
        let states = read_states(source, draft, tables.len())?;
        for (digit, table) in tables.iter_mut().enumerate() {
            let [nw, ne, sw, se] = states.map(|state| state >> digit & 1);
            table.add_square(level, [nw | ne << 1, sw | se << 1, 0, 0, 0, 0, 0, 0])?;
        }
        return Ok(());
    }
    let mut children = [None; 4];
    for child in &mut children {
        *child = read_child(source, &tables[0], level - 1)?;
    }
    source.next_line("the end of the line")?;
    tables.iter_mut().try_for_each(|table| table.add_parent(level, children))
}

/// Reads the four states of a node of level 1. There are tables for so many binary `digits`.
fn read_states(source: &mut Source<'_>, draft: &mut Draft<'_>, digits: usize) -> Result<[u8; 4]> {
    let mut states = [0; 4];
    for state in &mut states {
        if !source.skip_separator()? {
            return Err(source.unexpected("a space and a state"));
        }
        let place = source.place();
        let number = u32::try_from(source.integer("a state")?).ok();
        let Some(admitted) = number.and_then(|number| draft.naming.admit(number, place)) else {
            let message = format!("expected a state from 0 to {}", draft.naming.states() - 1);
            return Err(place.error(ErrorKind::Syntax, message));
        };
        if u16::from(admitted) >> digits != 0 {
            return Err(place.error(ErrorKind::Syntax, "the rule must come before the nodes"));
        }
        *state = admitted;
    }
    source.next_line("the end of the line")?;
    Ok(states)
}

fn read_level(source: &mut Source<'_>) -> Result<u32> {
    let place = source.place();
    match u32::try_from(source.integer("a level")?) {
        Ok(0) => Err(place.error(ErrorKind::Syntax, "expected a node of level 1 or more")),
        Ok(level) => Ok(level),
        Err(_) => Err(place.error(ErrorKind::TooLarge, "a level must fit 32 bits")),
    }
}

/// Reads the number of a child of `level`, and returns the index of its line unless it is 0.
fn read_child(source: &mut Source<'_>, table: &Table, level: u32) -> Result<Option<usize>> {
    if !source.skip_separator()? {
        return Err(source.unexpected("a space and a child's number"));
    }
    let place = source.place();
    let number: u64 = source.number("a child's number")?;
    if number == 0 {
        return Ok(None);
    }
    let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
    let message = match table.level(index) {
        Some(found) if found == level => return Ok(Some(index)),
        Some(found) => format!("node {number} has level {found}; expected a child of level {level}"),
        None => format!("node {number} is not defined yet; expected a number from 0 to {}", table.len()),
    };
    Err(place.error(ErrorKind::Syntax, message))
}

/// The tree whose root is the node of this `number`.
fn into_tree(table: Table, number: usize) -> Result<Tree> {
    let last = number.wrapping_sub(1);
    let Some(mut level) = table.level(last) else { return Ok(Tree::default()) };
    let (mut builder, mut id) = table.finish(last)?;
    while level > PLANE_LEVEL && id != EMPTY {
        id = centre(&mut builder, id)?;
        level -= 1;
    }
    let root = match level {
        ..=BLOCK_LEVEL => Square { level: LEAF_LEVEL, ..root_square(id, level) },
        _ => root_square(id, level.min(PLANE_LEVEL)),
    };
    let tree = builder.try_finish(root)?;
    let is_on_plane = tree.bounds().is_none_or(|bounds| Area::from(Rect::PLANE).covers(bounds));
    if is_on_plane { Ok(tree) } else { Err(Error::outside_plane("the pattern")) }
}

/// The middle quarter of a root so large that the rest lies off the plane, and must be empty.
fn centre(builder: &mut TreeBuilder, id: Id) -> Result<Id> {
    let mut centre = [EMPTY; 4];
    for (index, quadrant) in builder.children(id).into_iter().enumerate() {
        // The part of the north-west quadrant that is at the centre is its south-east, and so on.
        let mut parts = builder.children(quadrant);
        centre[index] = std::mem::replace(&mut parts[3 - index], EMPTY);
        if parts != [EMPTY; 4] {
            return Err(Error::outside_plane("the pattern"));
        }
    }
    builder.join(centre)
}
