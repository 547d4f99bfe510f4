//! One generation of cells with more than two states, a byte to a cell.
//!
//! The rule's [diagram](Diagram) reads a cell's neighbours one by one. Here it is compiled to a few tables, each of which
//! reads several at once: one *stage* of the diagram.
//!
//! ```text
//!   index = what the stage before gave + kind of one cell × its weight + kind of the next × its weight + ...
//! ```
//!
//! Neighbours whose states have the same effect are of one *kind*, which keeps the tables small. Under WireWorld there
//! are two kinds: heads, and everything else.
//!
//! If the diagram is small, a stage is a single cell, and its table so short that byte shuffles look up a whole vector at
//! once. Otherwise the stages are as few as the cache allows, and only their indices are worked out as vectors. A rule
//! with no diagram is asked about each cell.

use bytemuck::cast;

use super::lanes::{Job, Lanes};
use super::{Kernel, Stepper, run_on};
use crate::Rule;
use crate::rule::MIDDLE;
use crate::rule::diagram::Diagram;

/// The cells that are stepped at once.
pub(crate) const CHUNK: usize = 64;
pub(crate) type Chunk = [u8; CHUNK];

/// A table of several cells has at most this many entries.
const MOST_ENTRIES: usize = 1 << 17;

/// The entries that one byte shuffle looks up, and the most shuffles that are quicker than other tables.
const SHUFFLE: usize = 16;
const MOST_SHUFFLES: usize = 48;

const WORK_WITHOUT_DIAGRAM: u64 = 100 * CHUNK as u64;

/// A rule, compiled for this processor.
#[derive(Debug)]
pub(crate) struct StateStepper {
    kernel: Kernel,
    rule: Rule,
    /// By state.
    kinds: [u8; 256],
    /// There are none if the rule has no diagram.
    stages: Vec<Stage>,
    uses_shuffles: bool,
}

#[derive(Debug)]
struct Stage {
    inputs: Vec<Input>,
    /// What the next stage adds to its index; or for the last stage, the new state. Its length is a power of two.
    table: Vec<u32>,
    /// The same in bytes, if shuffles are used.
    shuffles: Vec<[u8; SHUFFLE]>,
}

#[derive(Clone, Copy, Debug)]
struct Input {
    /// Where the cell is among the 3×3.
    row: usize,
    column: usize,
    /// A neighbour is read as its kind, and the centre as its state.
    is_centre: bool,
    weight: u32,
}

/// Compiles a diagram.
struct Planner<'a> {
    diagram: &'a Diagram,
    /// A state of each kind.
    examples: Vec<u8>,
}

impl Planner<'_> {
    /// How many values the cell that is read at `depth` can have.
    fn values_at(&self, depth: usize) -> usize {
        if self.diagram.order()[depth] == MIDDLE { self.diagram.states() } else { self.examples.len() }
    }

    fn entries_for(&self, depths: &std::ops::Range<usize>) -> usize {
        let nodes = self.diagram.nodes_at(depths.start);
        depths.clone().fold(nodes, |entries, depth| entries.saturating_mul(self.values_at(depth)))
    }

    /// The depths of each stage, if none that has several may have more than `most_entries`.
    fn cut(&self, most_entries: usize) -> Vec<std::ops::Range<usize>> {
        let mut stages: Vec<std::ops::Range<usize>> = Vec::new();
        for depth in 0..self.diagram.order().len() {
            match stages.last_mut() {
                Some(last) if self.entries_for(&(last.start..depth + 1)) <= most_entries => last.end += 1,
                _ => stages.push(depth..depth + 1),
            }
        }
        stages
    }

    /// The stage for `depths`. In the index of the next, a node has the weight `next_weight`.
    fn stage(&self, depths: std::ops::Range<usize>, next_weight: usize) -> Stage {
        // The table is made like a number, with the node as its first digit and each cell as one more.
        let mut table: Vec<u32> = (0..self.diagram.nodes_at(depths.start) as u32).collect();
        let mut inputs: Vec<Input> = Vec::new();
        for depth in depths {
            let place = self.diagram.order()[depth];
            let values = self.values_at(depth);
            let state_for = |value: usize| if place == MIDDLE { value as u8 } else { self.examples[value] };
            let branches =
                |node: u32| (0..values).map(move |value| self.diagram.branch(depth, node, state_for(value)));
            table = table.into_iter().flat_map(branches).collect();
            inputs.iter_mut().for_each(|input| input.weight *= values as u32);
            inputs.push(Input { row: place / 3, column: place % 3, is_centre: place == MIDDLE, weight: 1 });
        }
        table.iter_mut().for_each(|node| *node *= next_weight as u32);
        let shuffle =
            |entries: &[u32]| std::array::from_fn(|index| entries.get(index).map_or(0, |&entry| entry as u8));
        let shuffles = table.chunks(SHUFFLE).take(256 / SHUFFLE).map(shuffle).collect();
        table.resize(table.len().next_power_of_two(), 0);
        Stage { inputs, table, shuffles }
    }
}

impl StateStepper {
    /// `stepper` gives the kernel.
    pub(crate) fn new(rule: &Rule, stepper: &Stepper) -> Self {
        let Some(diagram) = &rule.diagram() else {
            let kinds = std::array::from_fn(|state| state as u8);
            return Self {
                kernel: stepper.kernel,
                rule: *rule,
                kinds,
                stages: Vec::new(),
                uses_shuffles: false,
            };
        };
        let alike = diagram.alike_neighbours();
        let examples: Vec<u8> = (0..=u8::MAX)
            .zip(&alike)
            .filter(|(state, least)| state == *least)
            .map(|(state, _)| state)
            .collect();
        let mut kinds = [0; 256];
        for (kind, least) in kinds.iter_mut().zip(&alike) {
            *kind = examples.partition_point(|example| example < least) as u8;
        }

        let planner = Planner { diagram, examples };
        let single_cells = planner.cut(0);
        let sizes = || single_cells.iter().map(|depths| planner.entries_for(depths));
        let shuffles: usize = sizes().map(|entries| entries.div_ceil(SHUFFLE)).sum();
        let uses_shuffles = stepper.kernel != Kernel::Portable
            && sizes().all(|entries| entries <= 256)
            && shuffles <= MOST_SHUFFLES;
        let cuts = if uses_shuffles { single_cells.clone() } else { planner.cut(MOST_ENTRIES) };
        let weight_of_node = |index: usize| {
            let depths = cuts.get(index).cloned().unwrap_or_default();
            depths.map(|depth| planner.values_at(depth)).product()
        };
        let stages = (0..cuts.len())
            .map(|index| planner.stage(cuts[index].clone(), weight_of_node(index + 1)))
            .collect();
        Self { kernel: stepper.kernel, rule: *rule, kinds, stages, uses_shuffles }
    }

    /// Whether a chunk takes about as long as one look-up in a large hash table.
    pub(crate) fn is_quick(&self) -> bool {
        self.uses_shuffles
    }

    /// About how many nanoseconds a [`CHUNK`] takes.
    pub(crate) fn work_per_chunk(&self) -> u64 {
        let lookups = |stage: &Stage| if self.uses_shuffles { stage.shuffles.len() as u64 } else { 32 };
        if self.stages.is_empty() { WORK_WITHOUT_DIAGRAM } else { self.stages.iter().map(lookups).sum() }
    }

    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        run_on(self.kernel, job)
    }

    /// The kind of each cell.
    #[inline(always)]
    pub(crate) fn kinds_of<L: Lanes>(&self, cells: &Chunk) -> Chunk {
        let states = usize::from(self.rule.state_count());
        if !L::IS_NATIVE || states > 4 * SHUFFLE {
            return cells.map(|state| self.kinds[usize::from(state)]);
        }
        let shuffles = &self.kinds.as_chunks().0[..states.div_ceil(SHUFFLE)];
        cast(look_up(cast::<Chunk, L>(*cells), shuffles))
    }

    /// The next states of the cells from `start` on. They lie in rows of `stride`, and `kinds` has the kind of each.
    /// Both lists must go on for a row and a cell at either end of the chunk. Only so many states as are `wanted` need be right.
    #[inline(always)]
    pub(crate) fn next<L: Lanes>(
        &self,
        cells: &[u8],
        kinds: &[u8],
        start: usize,
        stride: usize,
        wanted: usize,
    ) -> Chunk {
        let values = |input: &Input| -> &Chunk {
            let list = if input.is_centre { cells } else { kinds };
            let first = start - stride - 1 + input.row * stride + input.column;
            list[first..].first_chunk().expect("the lists go on beyond the chunk")
        };
        if L::IS_NATIVE && self.uses_shuffles {
            let mut found = [0; CHUNK];
            for stage in &self.stages {
                for (index, value) in found.iter_mut().zip(values(&stage.inputs[0])) {
                    *index = value.wrapping_add(*index);
                }
                found = cast(look_up(cast::<Chunk, L>(found), &stage.shuffles));
            }
            return found;
        }
        if self.stages.is_empty() {
            return self.ask_rule(kinds, start, stride);
        }
        let mut found = [0u32; CHUNK];
        for Stage { inputs, table, .. } in &self.stages {
            for input in inputs {
                for (index, &value) in found.iter_mut().zip(values(input)) {
                    *index = index.wrapping_add(u32::from(value).wrapping_mul(input.weight));
                }
            }
            // The mask changes no index, but spares a bounds check.
            let mask = table.len() - 1;
            let table = &table[..=mask];
            for index in found.iter_mut().take(wanted) {
                *index = table[*index as usize & mask];
            }
        }
        found.map(|state| state as u8)
    }

    /// [`next`](Self::next) for a rule with no diagram, whose states are their own kinds.
    #[inline(never)]
    fn ask_rule(&self, states: &[u8], start: usize, stride: usize) -> Chunk {
        std::array::from_fn(|offset| {
            let corner = start + offset - stride - 1;
            let cells = std::array::from_fn(|place| states[corner + place / 3 * stride + place % 3]);
            if cells == [0; 9] { 0 } else { self.rule.next_state(&cells) }
        })
    }
}

/// Each byte of `indices` replaced by that entry of `shuffles`, which follow each other as one table.
#[inline(always)]
fn look_up<L: Lanes>(indices: L, shuffles: &[[u8; SHUFFLE]]) -> L {
    const EACH_BYTE: u32 = 0x0101_0101;
    if let [only] = shuffles {
        return indices.look_up_bytes(only);
    }
    let within_shuffle = indices.and(L::splat(0x0f * EACH_BYTE));
    let shuffle_number = indices.shr(4).and(L::splat(0x0f * EACH_BYTE));
    let mut found = L::splat(0);
    for (shuffle, chooser) in shuffles.iter().zip(&CHOOSERS) {
        found = found.or_both(within_shuffle.look_up_bytes(shuffle), shuffle_number.look_up_bytes(chooser));
    }
    found
}

/// Table i has all bits set in its entry i, and none in the others.
const CHOOSERS: [[u8; SHUFFLE]; SHUFFLE] = {
    let mut choosers = [[0; SHUFFLE]; SHUFFLE];
    let mut index = 0;
    while index < SHUFFLE {
        choosers[index][index] = u8::MAX;
        index += 1;
    }
    choosers
};
