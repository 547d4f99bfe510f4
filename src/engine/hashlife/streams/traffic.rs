//! Proving that a node holds only streams that never meet.
//!
//! A *lane* is one diagonal line of cells. Every 32×32 frame of the node, at steps of 16, is run for a glider's period.
//! That shows which lanes are in use, and on which of them the cells have not moved by one place along the lane, in
//! either direction. Lanes that are near enough to affect each other form a *band*:
//!
//! ```text
//!   \ \ \ . . . . . \ \ \
//!    \ \ \ . . . . . \ \ \      one band goes down to the right,
//!     \ \ \ . . . . . \ \ \     and the other up to the left
//! ```
//!
//! Suppose that each band has moved as a whole. It did so unaided, as the others were out of reach. It is still on the
//! same lanes, so in the next period it does the same again, and so on.
//!
//! A frame's edge goes wrong by one ring in each generation. Only the rest is looked at. Together the frames then cover
//! all of the node that does not depend on the cells around it, which is all that its result needs.

use std::ops::RangeInclusive;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::Meter;
use crate::engine::hashlife::access::OpenStore;
use crate::engine::hashlife::base::frame_of;
use crate::engine::hashlife::level::nine_squares;
use crate::kernel::StepJob;
use crate::kernel::circuit::Circuit;
use crate::kernel::frame::{self, Frame};
use crate::kernel::lanes::{Lanes, Words, word_of_line};
use crate::motion::REACH;
use crate::quadtree::{EMPTY, Id, LEAF_LEVEL, set_bits};

/// A glider moves by one cell in this many generations.
pub(super) const PERIOD: u32 = 4;

/// Cells that are within reach of each other, across and down, are on lanes at most this far apart.
const LANES_IN_REACH: i64 = 2 * REACH;

/// A node with frames on more diagonals than this is given up.
const MOST_DIAGONALS: usize = 64;

/// The table of known frames is emptied at this size, which is about 200 KB.
const MOST_KNOWN_FRAMES: usize = 3_500;

/// The work for a node includes its frames, if those are known.
const WORK_PER_NODE: u64 = 40;
const WORK_PER_NEW_FRAME: u64 = 80;

/// The diagonal that the lanes follow, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Axis {
    Falling,
    Rising,
}

impl Axis {
    pub(super) fn other(self) -> Axis {
        if self == Axis::Falling { Axis::Rising } else { Axis::Falling }
    }

    /// The lane of the place (`x`, `y`) in a square of `side` places. Lane 0 is in one of the two corners on the left.
    pub(super) const fn lane(self, x: i64, y: i64, side: i64) -> i64 {
        match self {
            Axis::Falling => x + (side - 1 - y),
            Axis::Rising => x + y,
        }
    }
}

/// The two directions along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Right,
    Left,
}

pub(super) const WAYS: [Way; 2] = [Way::Right, Way::Left];

/// What goes where in a node.
pub(super) struct Traffic {
    pub(super) axis: Axis,
    /// The lanes of each band, and its way.
    pub(super) bands: Vec<(RangeInclusive<i64>, Way)>,
}

impl Traffic {
    /// `None` unless the node `id` of `level` holds only bands along `axis`.
    pub(super) fn of(
        id: Id,
        level: u32,
        axis: Axis,
        known: &mut KnownFrames,
        store: OpenStore<'_>,
        meter: &mut Meter,
    ) -> Option<Self> {
        let mut survey = Survey {
            known,
            axis,
            leaves_across: 1 << (level - LEAF_LEVEL),
            store,
            meter,
            diagonals: Vec::new(),
        };
        survey.visit([id, EMPTY, EMPTY, EMPTY], level, 0, 0)?;

        // Each lane in use, with whether each way is ruled out for it.
        let mut lanes: Vec<(i64, [bool; 2])> = Vec::new();
        for (first_lane, Findings { used, ruled_out }) in survey.diagonals {
            let describe =
                |bit: u32| (first_lane + i64::from(bit), ruled_out.map(|lanes| lanes >> bit & 1 != 0));
            lanes.extend(set_bits(used).map(describe));
        }
        lanes.sort_unstable();
        let mut bands = Vec::new();
        for band in lanes.chunk_by(|(earlier, _), (later, _)| later - earlier <= LANES_IN_REACH) {
            let way =
                WAYS.into_iter().find(|&way| band.iter().all(|(_, ruled_out)| !ruled_out[way as usize]))?;
            bands.push((band[0].0..=band[band.len() - 1].0, way));
        }
        Some(Self { axis, bands })
    }

    pub(super) fn goes_both_ways(&self) -> bool {
        WAYS.iter().all(|way| self.bands.iter().any(|(_, its_way)| its_way == way))
    }
}

/// Sets of the 63 lanes of a frame.
#[derive(Clone, Copy, Debug, Default)]
struct Findings {
    /// Those with a live cell in some generation.
    used: u64,
    /// For each [`Way`], those on which the cells have not moved that way.
    ruled_out: [u64; 2],
}

/// What the frames of some leaves have shown. Streams have only a few different frames.
#[derive(Clone, Debug, Default)]
pub(super) struct KnownFrames(HashMap<([Id; 4], Axis), Findings, FxBuildHasher>);

struct Survey<'a, 'b> {
    known: &'b mut KnownFrames,
    axis: Axis,
    leaves_across: i64,
    store: OpenStore<'a>,
    meter: &'b mut Meter,
    /// For each diagonal of frames, its first lane in the node, and what all its frames have shown.
    diagonals: Vec<(i64, Findings)>,
}

impl Survey<'_, '_> {
    /// Looks at the frames that start in the first of a `block` of 2×2 squares of `level`. That square is `x` leaves
    /// from the node's left edge, and `y` from its top.
    fn visit(&mut self, block: [Id; 4], level: u32, x: i64, y: i64) -> Option<()> {
        if level == LEAF_LEVEL {
            let is_inside = x.max(y) + 1 < self.leaves_across;
            return if is_inside { self.look_at_frame(block, x, y) } else { Some(()) };
        }
        self.meter.add(WORK_PER_NODE)?;
        let [nw, north, _, west, centre, ..] = nine_squares(&self.store, block);
        let half = 1 << (level - 1 - LEAF_LEVEL);
        for (block, x, y) in
            [(nw, x, y), (north, x + half, y), (west, x, y + half), (centre, x + half, y + half)]
        {
            if block != [EMPTY; 4] {
                self.visit(block, level - 1, x, y)?;
            }
        }
        Some(())
    }

    fn findings(&mut self, leaves: [Id; 4]) -> Option<Findings> {
        let KnownFrames(known) = self.known;
        if let Some(&found) = known.get(&(leaves, self.axis)) {
            return Some(found);
        }
        self.meter.add(WORK_PER_NEW_FRAME)?;
        let mut found = Findings::default();
        self.store.stepper.step(RunFrame { store: &self.store, leaves, axis: self.axis, found: &mut found });
        if known.len() == MOST_KNOWN_FRAMES {
            known.clear();
        }
        known.insert((leaves, self.axis), found);
        Some(found)
    }

    fn look_at_frame(&mut self, leaves: [Id; 4], x: i64, y: i64) -> Option<()> {
        let found = self.findings(leaves)?;
        if found.ruled_out[0] & found.ruled_out[1] != 0 {
            return None;
        }
        // A frame has one place fewer to start in than the node has leaves.
        let first_lane = 16 * self.axis.lane(x, y, self.leaves_across - 1);
        match self.diagonals.iter_mut().find(|(lane, _)| *lane == first_lane) {
            Some((_, all)) => {
                all.used |= found.used;
                all.ruled_out[0] |= found.ruled_out[0];
                all.ruled_out[1] |= found.ruled_out[1];
            }
            None => self.diagonals.push((first_lane, found)),
        }
        (self.diagonals.len() <= MOST_DIAGONALS).then_some(())
    }
}

/// For each generation, the cells of a frame that are still right.
const STILL_RIGHT: [Frame; PERIOD as usize + 1] = {
    let mut frames = [Frame([[0; 16]; 2]); PERIOD as usize + 1];
    let mut index = 0;
    while index < frames.len() * 32 {
        let (ring, y) = (index / 32, index % 32);
        if ring <= y && y < 32 - ring {
            frames[ring].0[y % 2][word_of_line(y / 2)] = u32::MAX >> (2 * ring) << ring;
        }
        index += 1;
    }
    frames
};

/// For each word of a frame, the lane of the first cell in its row.
const fn first_lanes(axis: Axis) -> Frame {
    let (mut lanes, mut y) = ([[0; 16]; 2], 0);
    while y < 32 {
        lanes[y % 2][word_of_line(y / 2)] = axis.lane(0, y as i64, 32) as u32;
        y += 1;
    }
    Frame(lanes)
}

/// Runs the frame of four `leaves` for a period.
struct RunFrame<'a> {
    store: &'a OpenStore<'a>,
    leaves: [Id; 4],
    axis: Axis,
    found: &'a mut Findings,
}

impl StepJob for RunFrame<'_> {
    #[inline(always)]
    fn run<L: Lanes, C: Circuit>(self, circuit: &C) {
        let start = frame_of::<L>(self.store, self.leaves);
        let (mut now, mut ever) = (start, start);
        for Frame([even, odd]) in &STILL_RIGHT[1..] {
            now = frame::advance(circuit, now, 1);
            ever = [ever[0].or_both(now[0], L::load(even)), ever[1].or_both(now[1], L::load(odd))];
        }
        let down = [start[1].previous_lines(), start[0]];
        let up = [start[1], start[0].next_lines()];
        let (to_right, to_left, first_lanes) = match self.axis {
            Axis::Falling => (down, up, &const { first_lanes(Axis::Falling) }),
            Axis::Rising => (up, down, &const { first_lanes(Axis::Rising) }),
        };
        let expected = [[to_right[0].shl(1), to_right[1].shl(1)], [to_left[0].shr(1), to_left[1].shr(1)]];

        self.found.used = lanes_of(ever, first_lanes);
        let Frame([even, odd]) = &STILL_RIGHT[PERIOD as usize];
        for (ruled_out, expected) in self.found.ruled_out.iter_mut().zip(expected) {
            let unexpected =
                [now[0].xor(expected[0]).and(L::load(even)), now[1].xor(expected[1]).and(L::load(odd))];
            *ruled_out = lanes_of(unexpected, first_lanes);
        }
    }
}

/// The lanes on which a frame has cells.
#[inline(always)]
fn lanes_of<L: Lanes>(rows: [L; 2], Frame(first_lanes): &Frame) -> u64 {
    // Each row is shifted up to its first lane, which spreads it over two words.
    let [mut low, mut high] = [L::splat(0); 2];
    for (rows, first_lanes) in rows.into_iter().zip(first_lanes) {
        let shifts = L::load(first_lanes);
        low = low.or(rows.shl_each(shifts));
        // That is a shift down by 32 − n, in two steps because no shift may be as long as 32.
        high = high.or(rows.shr(1).shr_each(shifts.xor(L::splat(31))));
    }
    u64::from(any_of(low.words())) | u64::from(any_of(high.words())) << 32
}

#[inline(always)]
fn any_of(words: Words) -> u32 {
    let mut any = 0;
    for word in words {
        any |= word;
    }
    any
}
