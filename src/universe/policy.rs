//! The automatic choice of engine.
//!
//! Tiles and the hash set *step*: their cost per generation is steady, and is known after a moment.
//! HashLife *jumps*: it is far slower on chaos and without rival on anything that repeats, and the
//! only way to tell which is to try. So the run has an *allowance* for trials, a small share of the
//! work done and the work in sight. When enough of it is unspent, HashLife takes over with that as
//! its *stake*, and stays for as long as it has not lost the stake against what the stepper would
//! have cost. Each lost stake raises the one needed for the next trial.
//!
//! The policy sees only counted work (nominal nanoseconds) and sizes, never a clock or a cell.

use crate::Engine;
use crate::engine::Turn;

/// The longest turn, which sets how promptly a run can be stopped, and the shortest.
const LONGEST_TURN: u64 = 1_000_000;
const SHORTEST_TURN: u64 = 10_000;

/// The work of one change of engine: a fixed part, and a part for each occupied 16×16 square.
const CHANGE_WORK: f64 = 20_000.0;
const CHANGE_WORK_PER_LEAF: f64 = 400.0;

/// The share of a run's work, done and expected, that trials may lose; and the share while the
/// population is falling, which means chaos that HashLife cannot help with and tiles are calming.
const TRIAL_SHARE: f64 = 1.0 / 8.0;
const TRIAL_SHARE_IN_DECLINE: f64 = 1.0 / 200.0;

/// A population is in decline if less than this is left each time that the work has doubled.
const DECLINE: f64 = 0.98;

/// A trial with a smaller stake would end before HashLife had learnt anything. A run may always put
/// up twice this if that is no more than `SHORT_RUN_SHARE` of the work ahead.
const LEAST_STAKE: f64 = 300_000.0;
const SHORT_RUN_SHARE: f64 = 1.0 / 10.0;

/// However long the run, trials lose at most this many times the stepper's work so far: a soup has
/// to burn out on tiles before HashLife can gain.
const MOST_AHEAD: f64 = 8.0;

/// A pattern that starts on HashLife tries tiles when it has worked for this many changes of engine.
const UNTRIED_STAKE: f64 = 8.0;

/// An engine that did not fit is tried again after the work of this many changes.
const RETRY_AFTER: f64 = 32.0;

/// How much larger each stake must be than the last one lost.
const STAKE_GROWTH: f64 = 4.0;

/// HashLife gains nothing on a request shorter than this.
const SHORTEST_JUMP: u64 = 64;

/// A pattern starts on HashLife if it has this many occupied squares, and its tree stores each this
/// many times over.
const LARGE: u128 = 4096;
const REPETITIVE: u128 = 16;

/// Tiles are slower to make than the hash set is to step while there are fewer cells than this to an
/// occupied square; and with less squares than `FEW` it does not matter.
const SCATTERED: u128 = 4;
const FEW: u128 = 64;

/// A run that a stepper would need more work for (about a day) cannot do without HashLife.
const HOPELESS: f64 = 1e14;

/// What is known of a pattern before it runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) population: u128,
    pub(super) occupied_leaves: u128,
    pub(super) distinct_squares: u128,
}

/// The engines for a pattern to start on, the likeliest first.
pub(super) fn starting_order(size: Size) -> [Engine; 3] {
    let Size { population, occupied_leaves, distinct_squares } = size;
    if occupied_leaves >= LARGE && occupied_leaves / REPETITIVE > distinct_squares {
        [Engine::HashLife, Engine::Tiles, Engine::HashSet]
    } else if occupied_leaves >= FEW && population / SCATTERED < occupied_leaves {
        [Engine::HashSet, Engine::Tiles, Engine::HashLife]
    } else {
        [Engine::Tiles, Engine::HashLife, Engine::HashSet]
    }
}

/// HashLife's record during the present request, since it was started.
#[derive(Clone, Debug, Default)]
struct Jumps {
    /// What the finished jumps would have cost a stepper, and what they cost.
    earned: f64,
    paid: f64,
    /// All its work, and the length of its unfinished jump.
    work: f64,
    underway: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Policy {
    /// The steppers' work so far, and any engine's since the last change of engine.
    stepped: f64,
    worked_here: f64,
    /// A stepper's latest work per generation, and the occupied squares at the time.
    step_rate: f64,
    step_leaves: f64,
    /// The steppers' work at the last count of the population, that count, and whether it had held up.
    last_count: (f64, f64),
    holds_up: bool,
    /// The latest stake, what is left of it, and the cost of all trials so far had they all been lost.
    stake: f64,
    credit: f64,
    spent: f64,
    jumps: Jumps,
    /// The engines that have run out of memory, and the work to be done before they are tried again.
    out_of_memory: Vec<Engine>,
    work_before_retry: f64,
    /// How often HashLife has run out of memory.
    failed_jumps: u32,
}

impl Policy {
    /// Starts on a request. Gains on earlier ones do not excuse losses on this one.
    pub(super) fn begin(&mut self, engine: Engine) {
        self.jumps = Jumps::default();
        if self.work_before_retry <= 0.0 {
            self.out_of_memory.clear();
        }
        if engine == Engine::HashLife {
            let changes = self.changes_at_stake();
            self.credit = self.credit.min(self.stake + changes * change_work(self.step_leaves));
        }
    }

    /// The work for the next turn: little at first, so that short runs are judged early.
    pub(super) fn quota(&self) -> u64 {
        ((self.worked_here / 4.0) as u64).clamp(SHORTEST_TURN, LONGEST_TURN)
    }

    pub(super) fn record(&mut self, engine: Engine, turn: &Turn) {
        let (work, generations) = (turn.work as f64, turn.generations as f64);
        self.worked_here += work;
        self.work_before_retry -= work;
        if engine == Engine::HashLife {
            self.credit += generations * self.step_rate - work;
            (self.jumps.work, self.jumps.underway) = (self.jumps.work + work, turn.underway as f64);
            if turn.generations > 0 {
                self.jumps.earned += generations * self.step_rate;
                self.jumps.paid = self.jumps.work;
            }
        } else if turn.generations > 0 {
            self.stepped += work;
            self.step_rate = work / generations;
        }
    }

    /// Follows the trend of the population, which `count` gives, during a long request on a stepper.
    pub(super) fn watch(&mut self, engine: Engine, remaining: u64, count: impl FnOnce() -> u128) {
        let (stepped, population) = self.last_count;
        if engine != Engine::HashLife && remaining >= SHORTEST_JUMP && self.stepped > 2.0 * stepped {
            self.last_count = (self.stepped, count() as f64);
            self.holds_up = stepped > 0.0 && self.last_count.1 >= DECLINE * population;
        }
    }

    /// The engine to change to before the next turn, if any. `leaves` counts the occupied squares,
    /// which on HashLife takes time.
    pub(super) fn choose(
        &mut self,
        engine: Engine,
        can_jump: bool,
        remaining: u64,

        leaves: impl FnOnce() -> u128,
    ) -> Option<Engine> {
        if engine == Engine::HashLife {
            return self.choose_on_hashlife(leaves);
        }
        self.step_leaves = leaves() as f64;
        let change = change_work(self.step_leaves);
        let is_worth_tiles = self.worked_here + remaining as f64 * self.step_rate > 2.0 * change;
        if engine == Engine::HashSet && is_worth_tiles && !self.out_of_memory.contains(&Engine::Tiles) {
            return Some(Engine::Tiles);
        }
        let share = if self.holds_up { TRIAL_SHARE } else { TRIAL_SHARE_IN_DECLINE };
        let ahead = remaining as f64 * self.step_rate;
        let allowance = ((self.stepped + ahead) * share).min(self.stepped * MOST_AHEAD)
            + (ahead * SHORT_RUN_SHARE).min(2.0 * LEAST_STAKE);
        let stake = allowance - self.spent - 2.0 * change;
        let is_worth_trying =
            remaining >= SHORTEST_JUMP && stake >= LEAST_STAKE.max(change).max(STAKE_GROWTH * self.stake);
        (can_jump && is_worth_trying).then(|| {
            (self.stake, self.credit, self.spent) = (stake, stake, allowance);
            Engine::HashLife
        })
    }

    fn choose_on_hashlife(&mut self, leaves: impl FnOnce() -> u128) -> Option<Engine> {
        // An unfinished jump is trusted as far as the finished ones have paid for themselves.
        let trust =
            if self.jumps.earned < self.jumps.paid { self.jumps.earned / self.jumps.paid } else { 1.0 };
        let is_ahead =
            |policy: &Self| policy.credit + trust * policy.jumps.underway * policy.step_rate >= 0.0;
        if is_ahead(self) {
            return None;
        }
        // The pattern may have grown since a stepper ran it, and with it the costs of going back.
        let (then, now) = (self.step_leaves, leaves() as f64);
        if now > then {
            self.credit += self.changes_at_stake() * (change_work(now) - change_work(then));
            let growth = now / then.max(1.0);
            // On average, the generations so far were half that much dearer than they were reckoned.
            let more = self.jumps.earned * (growth - 1.0) / 2.0;
            (self.credit, self.jumps.earned, self.step_rate) =
                (self.credit + more, self.jumps.earned + more, self.step_rate * growth);
            self.step_leaves = now;
        }
        let stepper = [Engine::Tiles, Engine::HashSet]
            .into_iter()
            .find(|stepper| !self.out_of_memory.contains(stepper));
        if stepper.is_none() {
            self.credit = self.credit.max(self.worked_here);
        }
        stepper.filter(|_| !is_ahead(self))
    }

    /// HashLife may also lose the work of this many changes of engine before it gives way.
    fn changes_at_stake(&self) -> f64 {
        if self.step_rate == 0.0 { UNTRIED_STAKE } else { 2.0 }
    }

    /// Notes that an engine has been started.
    pub(super) fn restart(&mut self) {
        (self.worked_here, self.jumps) = (0.0, Jumps::default());
    }

    /// Notes that `engine` has run out of memory, and names another that is worth a try.
    pub(super) fn after_running_out(
        &mut self,
        engine: Engine,
        can_jump: bool,
        remaining: u64,
    ) -> Option<Engine> {
        self.out_of_memory.push(engine);
        self.work_before_retry = RETRY_AFTER * change_work(self.step_leaves);
        if engine == Engine::HashLife {
            self.failed_jumps += 1;
            self.stake = self.stake.max(self.worked_here / STAKE_GROWTH);
            if self.failed_jumps > 1 && remaining as f64 * self.step_rate > HOPELESS {
                return None;
            }
        }
        let is_open =
            |other: &Engine| !self.out_of_memory.contains(other) && (can_jump || *other != Engine::HashLife);
        [Engine::Tiles, Engine::HashLife, Engine::HashSet].into_iter().find(is_open)
    }
}

fn change_work(leaves: f64) -> f64 {
    CHANGE_WORK + CHANGE_WORK_PER_LEAF * leaves
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEAVES: u128 = 500;
    const STEP_RATE: u64 = 2_000;

    /// Plays a run against model engines, and returns its work and the last engine. HashLife costs
    /// `jump_rate` a generation until it has done `warm_up` work in one stay, and nothing after.
    fn play(mut remaining: u64, jump_rate: u64, warm_up: u64) -> (f64, Engine) {
        let (mut policy, mut engine, mut total, mut learnt) = (Policy::default(), Engine::Tiles, 0.0, 0);
        while remaining > 0 {
            policy.watch(engine, remaining, || 1_000);
            if let Some(other) = policy.choose(engine, true, remaining, || LEAVES) {
                (engine, learnt, total) = (other, 0, total + change_work(LEAVES as f64));
                policy.restart();
            }
            let rate = if engine == Engine::Tiles { STEP_RATE } else { jump_rate };
            let is_free = engine == Engine::HashLife && learnt >= warm_up;
            let generations = if is_free { remaining } else { policy.quota().div_ceil(rate).min(remaining) };
            let work = if is_free { 0 } else { generations * rate };
            policy.record(engine, &Turn { generations, work, ..Turn::default() });
            (remaining, total, learnt) = (remaining - generations, total + work as f64, learnt + work);
        }
        (total, engine)
    }

    #[test]
    fn trials_on_lasting_chaos_cost_a_small_share() {
        for generations in [100, 3_000, 100_000, 10_000_000] {
            let (work, engine) = play(generations, 25 * STEP_RATE, u64::MAX);
            assert_eq!(engine, Engine::Tiles);
            assert!(work < 1.25 * (generations * STEP_RATE) as f64, "{work} for {generations}");
        }
    }

    #[test]
    fn a_long_run_finds_hashlife_for_a_few_times_its_warm_up() {
        for warm_up in [1_000_000, 30_000_000, 2_000_000_000] {
            let (work, engine) = play(1 << 50, 10 * STEP_RATE, warm_up);
            assert_eq!(engine, Engine::HashLife);
            assert!(work < 3.5 * warm_up as f64, "{work} for {warm_up}");
        }
    }
}
