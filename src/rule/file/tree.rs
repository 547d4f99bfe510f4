//! The `@TREE` section: a decision diagram, one node to a line, children first.
//!
//! ```text
//!   num_states=2
//!   num_neighbors=4
//!   num_nodes=9
//!   1 0 1          node 0, of level 1: a new state for each state of the centre
//!   2 0 0          node 1, of level 2: a node of level 1 for each state of a neighbour
//! ```

use super::lines::{Line, Section};
use super::table::Symmetry;
use super::{Decider, Definition};
use crate::Result;
use crate::error::quoted;
use crate::rule::Neighbourhood;
use crate::rule::diagram::{Diagram, MOST_BRANCHES};

struct Node {
    level: usize,
    branches: Vec<usize>,
}

pub(super) fn read(section: &Section<'_>) -> Result<Definition> {
    let headings = section.lines.iter().take_while(|line| line.text.contains('=')).count();
    let (headings, lines) = section.lines.split_at(headings);
    let setting = |name: &str| {
        let found = headings.iter().find_map(|&line| Some((line, line.value_of(name)?)));
        found.ok_or_else(|| section.heading.error(format!("expected {name}= before the nodes of the tree")))
    };
    let (line, value) = setting("num_states")?;
    let states = line.number_of_states(value)?;
    let (neighbourhood, order): (_, &[usize]) = match setting("num_neighbors")? {
        (_, "4") => (Neighbourhood::VonNeumann, &[1, 3, 5, 7, 4]),
        (_, "8") => (Neighbourhood::Moore, &[0, 2, 6, 8, 1, 3, 5, 7, 4]),
        (line, value) => return Err(line.error_at(value, "expected 4 or 8 neighbours")),
    };

    let mut nodes = Vec::new();
    for &line in lines {
        nodes.push(read_node(line, states, order.len(), &nodes)?);
    }
    let (line, value) = setting("num_nodes")?;
    if value.parse() != Ok(nodes.len()) {
        let message = format!("the tree should have {} nodes, but has {}", quoted(value), nodes.len());
        return Err(line.error_at(value, message));
    }
    if nodes.last().is_none_or(|root| root.level != order.len()) {
        let last_line = lines.last().unwrap_or(&line);
        return Err(last_line.error(format!("the last node must be the root, of level {}", order.len())));
    }

    let follow = |&node: &usize, _, state: u8| Some(nodes[node].branches[usize::from(state)]);
    let diagram = Diagram::new(states, order, nodes.len() - 1, follow, |&state| state as u8);
    let too_large = || section.heading.too_large(format!("a tree may have at most {MOST_BRANCHES} branches"));
    Ok(Definition {
        decider: Decider::Diagram(diagram.ok_or_else(too_large)?),
        neighbourhood,
        symmetry: Symmetry::default(),
    })
}

fn read_node(line: Line<'_>, states: usize, root_level: usize, earlier: &[Node]) -> Result<Node> {
    let mut words = line.words();
    let level =
        words.next().and_then(|word| word.parse().ok()).filter(|level| (1..=root_level).contains(level));
    let level =
        level.ok_or_else(|| line.error(format!("expected a node's level, from 1 to {root_level}")))?;
    let read_branch = |word: &str| {
        let number = word.parse::<usize>().ok();
        let (branch, expected) = match level {
            1 => (number.filter(|&state| state < states), "a state of the rule"),
            _ => {
                let is_child = |&node: &usize| earlier.get(node).is_some_and(|node| node.level + 1 == level);
                (number.filter(is_child), "the number of an earlier node, one level lower")
            }
        };
        branch.ok_or_else(|| line.error_at(word, format!("unexpected {}; expected {expected}", quoted(word))))
    };
    let branches = words.map(read_branch).collect::<Result<Vec<usize>>>()?;
    if branches.len() != states {
        return Err(line.error(format!("expected {states} numbers after the level, not {}", branches.len())));
    }
    Ok(Node { level, branches })
}
