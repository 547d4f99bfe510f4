//! Rounds: choosing their length, getting ready for one, and sharing its visits among threads.

use std::sync::OnceLock;

use super::Tiles;
use super::visit::{Spill, Visits};
use crate::Result;
use crate::bricks::HALO;
use crate::engine::{Setup, Turn};
use crate::kernel::frame::Frame;

/// Each generation uses up one ring of the halo.
pub(super) const LONGEST_ROUND: u32 = HALO;

/// The work of a round apart from its visits, and of a visit apart from its generations.
const WORK_PER_ROUND: u64 = 60;
const WORK_PER_VISIT: u64 = 16;

/// A round of less work is over before another thread has fetched the tiles.
const WORK_FOR_THREADS: u64 = 12_000;

/// Each thread's share is cut into this many pieces, so that one that is late can be helped.
const PIECES_PER_THREAD: usize = 8;
const LEAST_VISITS_IN_PIECE: usize = 32;
const MOST_VISITS_IN_PIECE: usize = 512;

/// Keeping the population up to date doubles the cost of a visit. That pays only in a run of up to this
/// many rounds, after which the caller may well ask for it.
const MOST_COUNTED_ROUNDS: u64 = 4;

/// A tile has 576 cells, but a change near its edge wakes its neighbours too.
const CHANGING_CELLS_PER_VISIT: u64 = 512;

/// The processor's cache holds the tiles for about this many visits. Each further visit waits this long for memory.
const VISITS_IN_CACHE: u64 = 8_000;
const WORK_PER_FETCH: u64 = 40;

fn work_per_visit(length: u32, setup: &Setup) -> u64 {
    WORK_PER_VISIT + u64::from(length) * setup.stepper.work_per_frame()
}

/// The number of threads for a round of this much `work`.
fn threads_for(work: u64, setup: &Setup) -> usize {
    if work < WORK_FOR_THREADS { 1 } else { setup.workers.count() }
}

impl Tiles {
    pub(super) fn run_rounds(&mut self, turn: &mut Turn) -> Result<()> {
        let usual_length = u64::from(self.choose_round_length(turn.remaining()));
        if turn.remaining() > MOST_COUNTED_ROUNDS * usual_length {
            self.populations = Default::default();
        }
        while !turn.is_over() {
            let length = usual_length.min(turn.remaining());
            turn.work += self.watch_ships()?;
            self.start_round(length as u32)?;
            let visits = self.schedule.awake().len() as u64;
            let work = visits * self.work_per_visit(length as u32);
            let threads = threads_for(work, &self.setup);
            self.setup.stepper.set_generation(turn.now());
            self.visit_and_count(threads);

            // When all tiles sleep, no later round would change a buffer. The two only take turns.
            let most_generations = turn.remaining().min(self.fleet.safe_generations);
            let rounds = if visits == 0 { most_generations / length } else { 1 };
            self.present ^= (rounds % 2) as usize;
            self.clip_visited_tiles();
            self.fleet.advance(rounds * length);
            self.visits += visits;
            turn.generations += rounds * length;
            turn.work += WORK_PER_ROUND + std::mem::take(&mut self.work_on_rim) + work / threads as u64;
        }
        Ok(())
    }

    pub(super) fn work_per_visit(&self, length: u32) -> u64 {
        work_per_visit(length, &self.setup)
    }

    /// About the work of one generation in a run of `generations`, if an area of `changing_cells` keeps tiles awake.
    pub(crate) fn work_per_generation(changing_cells: u64, generations: u64, setup: &Setup) -> f64 {
        let length = generations.clamp(1, LONGEST_ROUND.into()) as u32;
        let visits = changing_cells / CHANGING_CELLS_PER_VISIT;
        let waiting = visits.saturating_sub(VISITS_IN_CACHE) * WORK_PER_FETCH;
        let work = visits * work_per_visit(length, setup) + waiting;
        (WORK_PER_ROUND + work / threads_for(work, setup) as u64) as f64 / f64::from(length)
    }

    /// Picks the length of the rounds for a run of `generations`.
    ///
    /// Longer rounds are quicker. But after a change of length every tile must be visited twice, so a
    /// caller who asks for 1 or 10 generations again and again is better served by a length that
    /// divides that number.
    fn choose_round_length(&self, generations: u64) -> u32 {
        if !self.setup.rule.grid().is_periodic() {
            // The cells beyond the edge must be replaced after every generation.
            return 1;
        }
        let all = self.arena.len() as u128;
        let mut awake = self.schedule.awake().len() as u128 + 1;
        if awake >= all {
            // Mostly that is because the length has just changed, and then far fewer tiles will stay awake.
            awake = all / 4 + 1;
        }
        let work = |&length: &u32| {
            let rounds = u128::from(generations / u64::from(length));
            let has_short_last_round = !generations.is_multiple_of(length.into());
            // A short last round is a change, and the next run then changes back.
            let changes = u128::from(length != self.round_length) + 2 * u128::from(has_short_last_round);
            let work_per_visit = |length| u128::from(self.work_per_visit(length));
            rounds * awake * work_per_visit(length) + changes * 2 * all * work_per_visit(LONGEST_ROUND)
        };
        let longest = generations.min(LONGEST_ROUND.into()) as u32;
        (1..=longest).rev().min_by_key(work).unwrap_or(LONGEST_ROUND)
    }

    /// Makes the tiles that a round of `length` generations needs, and lists those that it must visit.
    /// On failure the cells are as they were.
    fn start_round(&mut self, length: u32) -> Result<()> {
        if self.is_sweep_due() {
            self.sweep();
        }
        if self.make_tiles().is_err() {
            // Try again with the room that a sweep frees. Ask for some to spare, or else a budget that is
            // nearly all in use would mean a sweep for every round.
            self.sweep();
            self.reserve(self.arena.len() / 16)?;
            self.make_tiles()?;
        }
        if length != self.round_length {
            // Both buffers hold results of rounds of the old length, so neither can be relied on.
            self.round_length = length;
            self.rounds_without_sleep = 2;
        }
        if self.rounds_without_sleep > 0 {
            self.rounds_without_sleep -= 1;
            self.schedule.flags_mut()[..self.arena.len()].fill(1);
        }
        self.schedule.start_round(self.arena.links(), &self.setup.stepper);

        // A tile may sleep only if the buffer that the round would write holds the result of a visit.
        // The next round writes the edited buffer, so wake the tile for that round too.
        for tile in self.edited.drain(..) {
            self.arena.is_edited[tile as usize] = false;
            self.schedule.wake(tile);
        }
        Ok(())
    }

    fn make_tiles(&mut self) -> Result<()> {
        let made = self.repeat_across_seams().and_then(|()| {
            self.wake_around_edits();
            self.make_wanted_tiles()
        });
        if made.is_err() {
            // Take back the cells that a torus has repeated.
            self.clip_to_grid();
        }
        made
    }

    /// Visits the awake tiles, and keeps the population of the buffer that they write, if it is known.
    fn visit_and_count(&mut self, threads: usize) {
        let next = 1 - self.present;
        let in_awake_tiles = |tiles: &Self| tiles.population_of(next, tiles.schedule.awake().iter().copied());
        let in_sleeping_tiles = self.populations[next].take().map(|total| total - in_awake_tiles(self));
        self.visit_awake(threads);
        self.copies.forget(next, self.schedule.awake());
        if let Some(in_sleeping_tiles) = in_sleeping_tiles {
            self.populations[next] = OnceLock::from(in_sleeping_tiles + in_awake_tiles(self));
        }
    }

    fn visit_awake(&mut self, threads: usize) {
        let (present, next) = self.arena.for_round(self.present);
        let (tiles, flags) = self.schedule.for_round();
        let (stepper, generations) = (&self.setup.stepper, self.round_length);
        let visit = |Piece { tiles, next, first, spills }: Piece<'_>| {
            stepper.step(Visits { tiles, generations, present, next, first, flags, spills });
        };
        let mut spills = std::mem::take(&mut self.spills);
        if threads == 1 {
            visit(Piece { tiles, next, first: 0, spills: &mut spills });
        } else {
            let size = (tiles.len() / (threads * PIECES_PER_THREAD))
                .clamp(LEAST_VISITS_IN_PIECE, MOST_VISITS_IN_PIECE);
            let mut spills_by_piece = vec![Vec::new(); tiles.len().div_ceil(size)];
            self.setup
                .workers
                .for_each(cut_into_pieces(tiles.chunks(size), next, &mut spills_by_piece), visit);
            spills.extend(spills_by_piece.into_iter().flatten());
        }
        for (tile, changed) in spills.drain(..) {
            self.want_neighbours(tile, changed);
        }
        self.spills = spills;
    }
}

/// Some visits of a round, with what they write; see [`Visits`].
struct Piece<'a> {
    tiles: &'a [u32],
    next: &'a mut [Frame],
    first: usize,
    spills: &'a mut Vec<Spill>,
}

/// The tiles are in rising order, so each piece can have a part of the buffer `next` to itself.
fn cut_into_pieces<'a>(
    tiles_by_piece: impl Iterator<Item = &'a [u32]>,
    mut next: &'a mut [Frame],
    spills_by_piece: &'a mut [Vec<Spill>],
) -> Vec<Piece<'a>> {
    let mut pieces = Vec::with_capacity(spills_by_piece.len());
    let mut first = 0;
    for (tiles, spills) in tiles_by_piece.zip(spills_by_piece) {
        let end = tiles[tiles.len() - 1] as usize + 1;
        let (own_frames, later_frames) = next.split_at_mut(end - first);
        pieces.push(Piece { tiles, next: own_frames, first, spills });
        next = later_frames;
        first = end;
    }
    pieces
}
