//! The automatic choice of engine.
//!
//! On chaos HashLife takes about three times as long as the tiles. On anything that repeats it is just as
//! slow at first, and then wins by any factor. Only trying it tells which case a pattern is. So:
//!
//! 1. A pattern starts on tiles, unless it is large and mostly repetition (HashLife) or widely scattered
//!    (the hash set, until making tiles is worth while).
//! 2. It stays on tiles while it is burning out: while its population, or its work per generation, is falling.
//! 3. Otherwise HashLife gets a *trial*, with a *margin*: a quarter of the tiles' work, done and in sight,
//!    less what earlier trials have lost.
//! 4. The trial lasts until HashLife has fallen behind the tiles' speed by that margin.
//! 5. No trial starts with a margin that is too small to learn anything, or less than twice the last.
//!
//! The policy sees only counted work and sizes, never a clock. So the same calls make the same choices.

use crate::Engine;
use crate::engine::{State, Turn};
use crate::quadtree::Tree;

/// A turn is at most this much work, which sets how promptly a run can be stopped.
const LONGEST_TURN: u64 = 1_000_000;
const SHORTEST_TURN: u64 = 10_000;

/// The work of a change of engine: a fixed part, and a part for each occupied leaf.
const WORK_PER_CHANGE: f64 = 30_000.0;
const WORK_PER_CHANGED_LEAF: f64 = 200.0;

/// A pattern of this many occupied leaves is large.
const LARGE: u128 = 1_000;

/// It is mostly repetition if its tree uses each square this many times over, and it is scattered if a leaf
/// has fewer cells than this.
const REPEATS: u128 = 4;

/// Something is falling if less than this share is left each time that the generations double.
const FALLING: f64 = 0.95;

/// The share of the tiles' work that trials may lose.
const TRIAL_SHARE: f64 = 0.25;

/// The work in sight is that for at most this many more generations than have passed. Without a limit, a
/// methuselah that is run for ever would never leave HashLife.
const SIGHT: f64 = 16_000.0;

/// A trial needs a margin of the tiles' work for this many generations, and a caller who asks for at least
/// that many at a time.
const LEAST_MARGIN_IN_GENERATIONS: f64 = 128.0;
const SHORTEST_RUN_FOR_TRIAL: u64 = 16;

/// The engines for a pattern to start on, the likeliest first.
pub(super) fn starting_order(tree: &Tree) -> [Engine; 3] {
    let leaves = tree.occupied_leaves();
    if leaves >= LARGE && leaves / REPEATS > tree.distinct_squares() as u128 {
        [Engine::HashLife, Engine::Tiles, Engine::HashSet]
    } else if leaves >= LARGE && tree.population() / REPEATS < leaves {
        [Engine::HashSet, Engine::Tiles, Engine::HashLife]
    } else {
        [Engine::Tiles, Engine::HashLife, Engine::HashSet]
    }
}

/// Work, and the generations that it gained.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    work: f64,
    generations: f64,
}

/// How the pattern behaved on the tiles between two doublings of the generations.
#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    /// The engine's effort up to the sample.
    effort: Effort,
    population: f64,
    work_per_generation: f64,
    is_steady: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Policy {
    /// The length of the present run.
    run_length: u64,
    /// The effort of the present engine since it started, and of the tiles and the hash set in all.
    on_this_engine: Effort,
    stepped: Effort,
    sample: Sample,
    /// The margin of the present or last trial, and what the earlier ones have lost.
    margin: f64,
    lost: f64,
    /// How far HashLife has fallen behind the tiles since it was last ahead.
    behind: f64,
    /// The length of HashLife's unfinished jump.
    underway: f64,
}

impl Policy {
    pub(super) fn start_run(&mut self, generations: u64) {
        self.run_length = generations;
    }

    /// Notes that `engine` has been started.
    pub(super) fn note_start(&mut self, engine: Engine) {
        self.on_this_engine = Effort::default();
        self.behind = 0.0;
        self.underway = 0.0;
        if engine != Engine::HashLife {
            self.sample =
                Sample { work_per_generation: self.sample.work_per_generation, ..Sample::default() };
        }
    }

    /// The work for the next turn: little at first, so that a short run is judged early.
    pub(super) fn quota(&self) -> u64 {
        (self.on_this_engine.work as u64 / 4).clamp(SHORTEST_TURN, LONGEST_TURN)
    }

    pub(super) fn note_turn(&mut self, engine: Engine, turn: &Turn) {
        let effort = Effort { work: turn.work as f64, generations: turn.generations as f64 };
        self.on_this_engine.add(effort);
        if engine == Engine::HashLife {
            self.behind = (self.behind + effort.work - self.work_for_stepping(turn.generations)).max(0.0);
            self.underway = turn.underway as f64;
        } else {
            self.stepped.add(effort);
        }
    }

    /// The work that the tiles would need for `generations`, at the speed that they last had.
    pub(super) fn work_for_stepping(&self, generations: u64) -> f64 {
        self.sample.work_per_generation * generations as f64
    }

    /// The engine for the next turn, with `remaining` generations to go. It is the present `engine`, or one
    /// that `is_open`.
    pub(super) fn choose(
        &mut self,
        engine: Engine,
        remaining: u64,
        cells: &dyn State,
        is_open: impl Fn(Engine) -> bool,
    ) -> Engine {
        if engine == Engine::HashLife {
            let stepper = [Engine::Tiles, Engine::HashSet].into_iter().find(|&stepper| is_open(stepper));
            return stepper.filter(|_| self.has_trial_failed(remaining, cells)).unwrap_or(engine);
        }
        self.take_sample_if_due(cells);
        let work_in_all = self.on_this_engine.work + self.work_for_stepping(remaining);
        if engine == Engine::HashSet && is_open(Engine::Tiles) && work_in_all > 4.0 * work_to_change(cells) {
            Engine::Tiles
        } else if is_open(Engine::HashLife) && self.starts_trial(remaining, cells) {
            Engine::HashLife
        } else {
            engine
        }
    }

    fn take_sample_if_due(&mut self, cells: &dyn State) {
        let (now, last) = (self.on_this_engine, self.sample);
        // The first two rounds visit every tile, so a sample must span more.
        if now.generations < (2.0 * last.effort.generations).max(8.0) {
            return;
        }
        let population = cells.population() as f64;
        let work_per_generation = (now.work - last.effort.work) / (now.generations - last.effort.generations);
        let is_first = last.effort.generations == 0.0;
        let is_falling = population < FALLING * last.population
            || work_per_generation < FALLING * last.work_per_generation;
        self.sample =
            Sample { effort: now, population, work_per_generation, is_steady: !is_first && !is_falling };
    }

    /// The margin that a trial would have now.
    fn margin_on_offer(&self, remaining: u64) -> f64 {
        let in_sight = (remaining as f64).min(SIGHT + self.stepped.generations);
        TRIAL_SHARE * (self.stepped.work + in_sight * self.sample.work_per_generation) - self.lost
    }

    fn starts_trial(&mut self, remaining: u64, cells: &dyn State) -> bool {
        if !self.sample.is_steady || self.run_length < SHORTEST_RUN_FOR_TRIAL {
            return false;
        }
        let there_and_back = 2.0 * work_to_change(cells);
        let margin = self.margin_on_offer(remaining) - there_and_back;
        let least = LEAST_MARGIN_IN_GENERATIONS * self.sample.work_per_generation;
        if margin < least.max(2.0 * self.margin).max(there_and_back) {
            return false;
        }
        self.margin = margin;
        // The trial is counted as lost from the start, since it ends only if it is.
        self.lost += margin + there_and_back;
        true
    }

    fn has_trial_failed(&mut self, remaining: u64, cells: &dyn State) -> bool {
        // An unfinished jump has gained nothing yet. It is taken to be half done.
        let is_too_far_behind = |policy: &Self| {
            policy.behind - policy.underway / 2.0 * policy.sample.work_per_generation > policy.margin
        };
        if !is_too_far_behind(self) {
            return false;
        }
        // Counting the leaves takes time, so it has waited until now.
        if self.sample.work_per_generation == 0.0 {
            // The pattern started on HashLife. Guess that a quarter of its tiles would be awake.
            self.sample.work_per_generation = cells.occupied_leaves() as f64;
            self.margin = self.margin_on_offer(remaining);
        }
        // The pattern may have grown so much that going back would cost more than the margin.
        let there_and_back = 2.0 * work_to_change(cells);
        if self.margin < there_and_back {
            self.margin = 2.0 * there_and_back;
        }
        is_too_far_behind(self)
    }
}

impl Effort {
    fn add(&mut self, more: Effort) {
        self.work += more.work;
        self.generations += more.generations;
    }
}

fn work_to_change(cells: &dyn State) -> f64 {
    WORK_PER_CHANGE + WORK_PER_CHANGED_LEAF * cells.occupied_leaves() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILES_RATE: u64 = 2_000;

    /// Plays a run against model engines, and returns its work and the last engine. HashLife costs
    /// `hashlife_rate` a generation until it has done `warm_up` work in one trial, and nothing after.
    fn play(mut remaining: u64, hashlife_rate: u64, warm_up: u64) -> (f64, Engine) {
        let cells = crate::Pattern::soup(crate::Rect::new(0, 0, 320, 320), 0.5, 1).unwrap().tree().clone();
        let mut policy = Policy::default();
        policy.start_run(remaining);
        let (mut engine, mut total, mut learnt) = (Engine::Tiles, 0.0, 0);
        while remaining > 0 {
            let choice = policy.choose(engine, remaining, &cells, |_| true);
            if choice != engine {
                policy.note_start(choice);
                engine = choice;
                learnt = 0;
                total += work_to_change(&cells);
            }
            let rate = if engine == Engine::Tiles { TILES_RATE } else { hashlife_rate };
            let is_free = engine == Engine::HashLife && learnt >= warm_up;
            let generations = if is_free { remaining } else { policy.quota().div_ceil(rate).min(remaining) };
            let work = if is_free { 0 } else { generations * rate };
            policy.note_turn(engine, &Turn { generations, work, ..Turn::default() });
            remaining -= generations;
            total += work as f64;
            learnt += work;
        }
        (total, engine)
    }

    #[test]
    fn trials_on_lasting_chaos_cost_a_small_share() {
        for generations in [100, 3_000, 100_000, 10_000_000] {
            let (work, _) = play(generations, 3 * TILES_RATE, u64::MAX);
            assert!(work < 1.35 * (generations * TILES_RATE) as f64, "{work} for {generations}");
        }
    }

    #[test]
    fn a_long_run_finds_hashlife_for_a_few_times_its_warm_up() {
        for warm_up in [1_000_000, 30_000_000, 2_000_000_000] {
            let (work, engine) = play(1 << 50, 3 * TILES_RATE, warm_up);
            assert_eq!(engine, Engine::HashLife);
            assert!(work < 8.0 * warm_up as f64, "{work} for {warm_up}");
        }
    }
}
