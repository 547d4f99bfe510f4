//! The automatic choice of engine.
//!
//! On chaos HashLife takes three or four times as long as the tiles. On anything that repeats it is just as
//! slow at first, then gets cheaper, and wins by any factor. Only trying it tells which case a pattern is. So:
//!
//! 1. A pattern starts on tiles, unless it is large and mostly repetition (HashLife) or widely scattered
//!    (the hash set, until making tiles is worth while).
//! 2. It stays there while it is burning out: while it is a young soup, shrinks, or gets cheaper without growing.
//! 3. Otherwise HashLife gets a *trial*, once thousands of generations have been asked for. A pattern that shows
//!    signs of order gets its first trial in a shorter run too.
//! 4. The trial ends if HashLife is still much slower when it has fallen behind the tiles by a *margin*: a share
//!    of the tiles' work, done and in sight.
//! 5. The tiles then do twice the work that trials have lost. There is another only if much work is still to come.
//!
//! With more than two states there is less to choose: HashLife on the open plane, and on a bounded grid the tiles' packed
//! layout unless the grid is vast. The engine is then changed only if memory runs out.
//!
//! The policy sees only counted work and sizes, never a clock. So on one thread, the same calls make the same choices.

use crate::engine::{State, Turn};
use crate::geometry::Area;
use crate::quadtree::Tree;
use crate::{Engine, Rule};

/// The limits on the work of a turn. The upper one sets how promptly a run can be stopped.
const TURN_WORK: std::ops::RangeInclusive<u64> = 10_000..=1_000_000;

/// A pattern of this many occupied leaves is large. It is mostly repetition if its tree uses each square
/// `FEW` times over, and scattered if its leaves have fewer than `FEW` cells each.
const LARGE: u128 = 1_000;
const FEW: u128 = 4;

/// A large pattern is made of stock parts if it uses each different leaf this many times over. The ash of a soup
/// uses each less than twice, and streams of gliders do so from ten to hundreds of times.
const USES_OF_STOCK_PART: u128 = 8;

/// With this many leaves of stock parts, even a few rounds on tiles and the change to HashLife take long.
const VAST: u128 = 20_000;

/// A pattern is a soup if its leaves are crowded, nearly all different, and at least this many. It is young for so
/// many generations, after which it shows whether it is burning out.
const LEAST_SOUP_LEAVES: u128 = 25;
const YOUTH_OF_SOUP: f64 = 500.0;

/// A pattern that gets dearer by this factor from one sample to the next fills an area. It is a breeder or a
/// spacefiller, or else an explosion of chaos.
const QUICK_GROWTH: f64 = 1.7;

/// Few patterns repeat so soon that HashLife wins a run of fewer generations than this.
const LONG_RUN: u64 = 2_000;

/// A caller who asks for fewer generations at a time gets no trial.
const SHORTEST_RUN_FOR_TRIAL: u64 = 16;

/// The margin's shares of the work in sight and of the work done. The second makes it grow from trial to
/// trial, so a pattern that is slow to repeat gets its chance.
const SHARE_OF_SIGHT: f64 = 0.35;
const SHARE_OF_DONE: f64 = 0.25;

/// HashLife is much slower if a generation takes this many times the tiles' work. Below that, a change would
/// gain little, and would throw away all that HashLife has learnt.
const MUCH_SLOWER: f64 = 3.0;

/// The most generations that are in sight. Without a limit, a methuselah that is run for ever would never
/// leave HashLife.
const SIGHT: u64 = 20_000;

/// With more than two states, a grid is vast if it has this many cells, and this many for each that is alive.
const VAST_GRID: u128 = 1 << 26;
const CELLS_PER_LIVE_CELL: u128 = 256;

/// The work of moving `cells` to another engine and back.
pub(super) fn work_to_change_twice(cells: &dyn State) -> f64 {
    60_000.0 + 200.0 * cells.occupied_leaves() as f64
}

/// Whether the leaves of `tree` are as crowded as a young soup's. Ash has about ten live cells to a leaf.
pub(super) fn is_crowded(tree: &Tree) -> bool {
    tree.population() / 32 >= tree.occupied_leaves()
}

/// Whether most leaves of `tree` are different, as in chaos.
fn has_few_repeats(tree: &Tree) -> bool {
    tree.distinct_leaves() as u128 > tree.occupied_leaves() / 4 * 3
}

/// Whether a value is clearly lower than it was a sample earlier.
fn has_fallen(now: f64, before: f64) -> bool {
    now < 0.93 * before
}

/// Work, and the generations that it gained.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    work: f64,
    generations: f64,
}

impl Effort {
    fn add(&mut self, turn: &Turn) {
        self.work += turn.work as f64;
        self.generations += turn.generations as f64;
    }
}

/// How an engine has done lately. A sample is taken each time that its generations or its work have doubled.
#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    /// The engine's whole effort at the time.
    effort: Effort,
    /// The work per generation since the sample before.
    rate: f64,
    /// It is not counted on HashLife.
    population: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Policy {
    /// What the pattern was when it was loaded. An explosion counts as a soup too, once it is noticed.
    has_stock_parts: bool,
    is_soup: bool,
    /// The length of the present run, and of all the earlier ones together.
    run_length: u64,
    earlier_runs: u64,
    /// The effort of the present engine since it started, and its last three samples, the newest first.
    effort: Effort,
    samples: Vec<Sample>,
    /// All the effort of the tiles and the hash set, and their last work per generation; 0 if that is unknown.
    stepped: Effort,
    stepping_rate: f64,
    /// How far HashLife has fallen behind the tiles since it was last level with them, and what all failed
    /// trials have lost.
    behind: f64,
    lost: f64,
}

impl Policy {
    /// Notes what kind of pattern this is, and gives the engines for it to start on, the likeliest first.
    pub(super) fn start_pattern(&mut self, tree: &Tree, rule: &Rule) -> [Engine; 3] {
        if rule.state_count() > 2 {
            let (width, height) = rule.grid().size();
            let cells = u128::from(width) * u128::from(height);
            let is_vast = cells >= VAST_GRID && cells / CELLS_PER_LIVE_CELL > tree.population();
            let [first, second] =
                if is_vast { [Engine::HashSet, Engine::Tiles] } else { [Engine::Tiles, Engine::HashSet] };
            return [Engine::HashLife, first, second];
        }
        let leaves = tree.occupied_leaves();
        self.has_stock_parts =
            leaves >= LARGE && leaves / USES_OF_STOCK_PART > tree.distinct_leaves() as u128;
        self.is_soup = leaves >= LEAST_SOUP_LEAVES && is_crowded(tree) && has_few_repeats(tree);
        let is_repetition = leaves >= LARGE && leaves / FEW > tree.distinct_squares() as u128;
        if is_repetition || (self.has_stock_parts && leaves >= VAST) {
            [Engine::HashLife, Engine::Tiles, Engine::HashSet]
        } else if leaves >= LARGE && tree.population() / FEW < leaves {
            [Engine::HashSet, Engine::Tiles, Engine::HashLife]
        } else {
            [Engine::Tiles, Engine::HashLife, Engine::HashSet]
        }
    }

    pub(super) fn start_run(&mut self, generations: u64) {
        self.earlier_runs = self.earlier_runs.saturating_add(self.run_length);
        self.run_length = generations;
    }

    /// Notes that an engine has been started.
    pub(super) fn note_start(&mut self) {
        self.effort = Effort::default();
        self.samples.clear();
        self.behind = 0.0;
    }

    /// The work for the next turn: little at first, so that a short run is judged early.
    pub(super) fn quota(&self) -> u64 {
        (self.effort.work as u64 / 4).clamp(*TURN_WORK.start(), *TURN_WORK.end())
    }

    pub(super) fn note_turn(&mut self, engine: Engine, turn: &Turn) {
        self.effort.add(turn);
        if engine == Engine::HashLife {
            let loss = turn.work as f64 - self.work_for_stepping(turn.generations);
            self.behind = (self.behind + loss).max(0.0);
        } else {
            self.stepped.add(turn);
        }
    }

    /// The work that the tiles would need for `generations`, at the speed that they last had.
    pub(super) fn work_for_stepping(&self, generations: u64) -> f64 {
        self.stepping_rate * generations as f64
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
        if !self.take_sample_if_due(engine, cells) {
            return engine;
        }
        if engine == Engine::HashLife {
            let stepper = [Engine::Tiles, Engine::HashSet].into_iter().find(|&stepper| is_open(stepper));
            return stepper.filter(|_| self.ends_trial(remaining, cells)).unwrap_or(engine);
        }
        let work_in_all = self.effort.work + self.work_for_stepping(remaining);
        let is_worth_a_change = work_in_all > 4.0 * work_to_change_twice(cells);
        let wants_trial = (is_worth_a_change && self.is_trial_due(remaining, cells))
            || self.is_early_trial_due(remaining, cells);
        if is_worth_a_change && engine == Engine::HashSet && is_open(Engine::Tiles) {
            Engine::Tiles
        } else if wants_trial && is_open(Engine::HashLife) {
            Engine::HashLife
        } else {
            engine
        }
    }

    /// Tells whether a sample was taken. The engine is reconsidered only then.
    fn take_sample_if_due(&mut self, engine: Engine, cells: &dyn State) -> bool {
        let last = self.samples.first().copied().unwrap_or_default().effort;
        let work = self.effort.work - last.work;
        let generations = self.effort.generations - last.generations;
        let has_doubled = generations >= last.generations || work >= last.work;
        // Fewer generations than two rounds of the tiles tell nothing.
        if !has_doubled || generations < 8.0 {
            return false;
        }
        let mut sample = Sample { effort: self.effort, rate: work / generations, population: 0.0 };
        if engine != Engine::HashLife {
            sample.population = cells.population() as f64;
            self.stepping_rate = sample.rate;
        }
        self.samples.insert(0, sample);
        self.samples.truncate(3);
        true
    }

    fn is_trial_due(&mut self, remaining: u64, cells: &dyn State) -> bool {
        let [now, before, ..] = self.samples[..] else { return false };
        // A soup's population may hold level for one sample, so look back as far as there are samples.
        let is_shrinking = self.samples.iter().any(|earlier| has_fallen(now.population, earlier.population));
        let is_growing = has_fallen(before.population, now.population);
        let is_young_soup = self.is_soup && self.stepped.generations < YOUTH_OF_SOUP;
        if is_young_soup || is_shrinking || (has_fallen(now.rate, before.rate) && !is_growing) {
            return false;
        }
        // A caller who has asked for many generations in short runs is likely to ask for as many again.
        let has_come_far = self.run_length >= SHORTEST_RUN_FOR_TRIAL && self.earlier_runs >= 2 * LONG_RUN;
        let to_come = if has_come_far { remaining.saturating_add(self.earlier_runs) } else { remaining };
        if self.lost > 0.0 {
            let has_waited = self.stepped.work >= 2.0 * self.lost;
            return has_waited
                && to_come >= LONG_RUN / 2
                && self.work_for_stepping(to_come) >= self.stepped.work / 2.0;
        }
        let is_run_of = |length: u64| self.run_length >= length && remaining >= length / 2;
        if has_come_far || is_run_of(LONG_RUN) {
            return true;
        }
        if self.is_soup || !is_run_of(LONG_RUN / 4) {
            return false;
        }
        if now.rate > QUICK_GROWTH * before.rate {
            self.is_soup = has_few_repeats(&cells.tree(Area::EVERYWHERE));
            return !self.is_soup;
        }
        // A population that comes back exactly is the sign of a spaceship or an oscillator.
        self.samples[1..].iter().any(|earlier| earlier.population == now.population)
    }

    /// HashLife steps each kind of stock part once, so on those it may win from the first generations.
    fn is_early_trial_due(&self, remaining: u64, cells: &dyn State) -> bool {
        let is_first_trial = self.lost == 0.0;
        // In the first sample even the still lifes were awake.
        let knows_rate = self.samples.len() >= 2;
        self.has_stock_parts
            && is_first_trial
            && knows_rate
            && self.run_length >= SHORTEST_RUN_FOR_TRIAL
            && self.work_for_stepping(remaining) > work_to_change_twice(cells)
    }

    fn ends_trial(&mut self, remaining: u64, cells: &dyn State) -> bool {
        // The first sample is mostly the cost of starting, so wait for two more.
        let [now, before, _] = self.samples[..] else { return false };
        if self.stepping_rate == 0.0 {
            // The pattern started on HashLife. Guess that most of its tiles would sleep.
            self.stepping_rate = cells.occupied_leaves().max(1) as f64 / 4.0;
            self.behind = 0.0;
        }
        let work_in_sight = self.work_for_stepping(remaining.min(SIGHT));
        let margin = SHARE_OF_DONE * self.stepped.work + SHARE_OF_SIGHT * work_in_sight;
        // One slow sample may be a passing burst, which would slow the tiles too.
        let is_much_slower = now.rate.min(before.rate) >= MUCH_SLOWER * self.stepping_rate;
        if self.behind <= margin || !is_much_slower {
            return false;
        }
        // Counting the leaves takes time, so this test comes last. The pattern may have grown so much that
        // going back would cost more than HashLife has lost.
        let changes = work_to_change_twice(cells);
        if self.behind < changes {
            return false;
        }
        self.lost += self.behind + changes;
        true
    }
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
                policy.note_start();
                engine = choice;
                learnt = 0;
                total += work_to_change_twice(&cells) / 2.0;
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

    /// Whether a long run gets a trial after these samples of (population, rate), the oldest first.
    fn gets_trial_after(samples: [(f64, f64); 3]) -> bool {
        let sample = |(population, rate)| Sample { population, rate, ..Sample::default() };
        let samples = samples.into_iter().rev().map(sample).collect();
        Policy { run_length: 1 << 20, samples, ..Policy::default() }.is_trial_due(1 << 20, &Tree::default())
    }

    #[test]
    fn only_a_pattern_that_is_burning_out_waits_for_its_trial() {
        let oscillator = [(500.0, 100.0), (505.0, 100.0), (498.0, 101.0)];
        assert!(gets_trial_after(oscillator));
        let gun_whose_gliders_were_set_aside = [(500.0, 100.0), (1_000.0, 200.0), (2_000.0, 150.0)];
        assert!(gets_trial_after(gun_whose_gliders_were_set_aside));
        let soup_that_holds_level_once = [(8_000.0, 100.0), (6_500.0, 100.0), (6_400.0, 120.0)];
        assert!(!gets_trial_after(soup_that_holds_level_once));
        let settling_ash = [(3_000.0, 100.0), (3_000.0, 90.0), (3_010.0, 50.0)];
        assert!(!gets_trial_after(settling_ash));
    }

    #[test]
    fn trials_on_lasting_chaos_cost_a_bounded_share() {
        // A run that is all in sight may lose half of its work to a trial, and a last jump on top.
        for (generations, most) in [(100, 1.01), (3_000, 2.0), (100_000, 1.6), (10_000_000, 1.6)] {
            let (work, _) = play(generations, 3 * TILES_RATE, u64::MAX);
            assert!(work < most * (generations * TILES_RATE) as f64, "{work} for {generations}");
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
