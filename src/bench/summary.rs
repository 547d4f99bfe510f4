//! What a benchmark found for one pattern: what it is, and where the runners overtake each other.

use std::fmt;

use super::{Measurement, Runner};
use crate::analysis::Stream;
use crate::digits::power_of_ten_or_grouped;
use crate::{Engine, Rect};

/// Times vary from run to run, so a runner is clearly ahead only if the other takes this many times as long.
const CLEARLY: f64 = 1.2;

/// One pattern's part of a [`Report`](super::Report).
///
/// ```
/// use sparselife::bench::Benchmark;
///
/// let gun = sparselife::catalog::get("gosper-gun")?;
/// let report = Benchmark::new().pattern("gun", &gun).max_generations(1_000).run()?;
/// let summary = &report.summaries()[0];
/// assert_eq!(summary.population, 36);
/// for overtaking in &summary.overtakings {
///     println!("{overtaking}"); // such as "tiles overtakes bounded at 10^3 generations"
/// }
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Summary {
    /// The pattern's name in the benchmark.
    pub pattern: String,
    /// Its [period](crate::analysis::Identity::period), if it has one that is found within two seconds.
    pub period: Option<u64>,
    /// The [mechanism](crate::analysis::Identity::mechanism) of a gun, or else the bounds at the start.
    pub bounds: Option<Rect>,
    /// The population at the start.
    pub population: u128,
    /// For a gun, the [population of its mechanism](crate::analysis::Identity::mechanism_population).
    pub mechanism_population: Option<u128>,
    /// For a gun, its streams, each with its firing interval.
    pub streams: Vec<Stream>,
    /// Its finished runs: by generations, then by runner.
    pub measurements: Vec<Measurement>,
    /// By generations. [`Engine::Auto`] runs on one of the other engines, so it takes part here and in
    /// [`leads`](Self::leads) only if there are no two other runners.
    pub overtakings: Vec<Overtaking>,
    /// The fastest runner of the shortest run, and each that takes the lead after it.
    pub leads: Vec<Lead>,
}

impl Summary {
    /// The number of cells that goes with its [`bounds`](Self::bounds).
    pub(super) fn cells(&self) -> u128 {
        self.mechanism_population.unwrap_or(self.population)
    }
}

/// A runner that is faster than some others from one length of run on, and was slower before.
///
/// To tell that from noise, each of the others took a fifth longer on the last run that both were given, and
/// this runner a fifth longer on some earlier one. A run that passes the allowance or the budget is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Overtaking {
    /// The runner that is faster from here on.
    #[cfg_attr(feature = "serde", serde(rename = "engine"))]
    pub runner: Runner,
    /// The others.
    pub overtaken: Vec<Runner>,
    /// The shortest of the measured runs that it wins. The times are equal between this and the one before.
    pub generations: u64,
}

/// A runner that is the fastest from one length of run on, until the leader takes a fifth longer than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Lead {
    /// The fastest runner.
    #[cfg_attr(feature = "serde", serde(rename = "engine"))]
    pub runner: Runner,
    /// The shortest run of its lead.
    pub generations: u64,
}

/// The times of one length of run.
pub(super) struct Race {
    pub(super) generations: u64,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) runner: Runner,
    /// Infinite if the run passed the allowance or the budget.
    pub(super) seconds: f64,
}

impl Race {
    fn seconds(&self, runner: Runner) -> Option<f64> {
        self.entries.iter().find(|entry| entry.runner == runner).map(|entry| entry.seconds)
    }
}

/// Those of `runners` that are compared with each other.
pub(super) fn rivals(runners: &[Runner]) -> Vec<Runner> {
    let is_rival = |&runner: &Runner| runners.len() <= 2 || runner != Runner::Engine(Engine::Auto);
    runners.iter().copied().filter(is_rival).collect()
}

pub(super) fn overtakings(races: &[Race], rivals: &[Runner]) -> Vec<Overtaking> {
    let mut overtakings = Vec::new();
    for &Race { generations, .. } in races {
        for &runner in rivals {
            let is_overtaken = |&other: &Runner| overtaking_length(races, runner, other) == Some(generations);
            let overtaken: Vec<Runner> = rivals.iter().copied().filter(is_overtaken).collect();
            if !overtaken.is_empty() {
                overtakings.push(Overtaking { runner, overtaken, generations });
            }
        }
    }
    overtakings
}

fn overtaking_length(races: &[Race], runner: Runner, other: Runner) -> Option<u64> {
    // How many times as long the other took, in each race. If both passed the allowance it is not a number.
    let ratio_in = |race: &Race| Some(race.seconds(other)? / race.seconds(runner)?);
    let ratios: Vec<f64> = races.iter().map_while(ratio_in).take_while(|ratio| !ratio.is_nan()).collect();
    let was_clearly_behind = ratios.iter().any(|&ratio| ratio <= 1.0 / CLEARLY);
    let ends_clearly_ahead = *ratios.last()? >= CLEARLY;
    let last_lost = ratios.iter().rposition(|&ratio| ratio <= 1.0)?;
    (was_clearly_behind && ends_clearly_ahead).then(|| races[last_lost + 1].generations)
}

pub(super) fn leads(races: &[Race], rivals: &[Runner]) -> Vec<Lead> {
    let mut leads: Vec<Lead> = Vec::new();
    for race in races {
        let finished =
            race.entries.iter().filter(|entry| entry.seconds.is_finite() && rivals.contains(&entry.runner));
        let Some(fastest) = finished.min_by(|a, b| a.seconds.total_cmp(&b.seconds)) else { break };
        let leaders_time = leads.last().and_then(|lead| race.seconds(lead.runner));
        if leaders_time.is_none_or(|seconds| seconds >= CLEARLY * fastest.seconds) {
            leads.push(Lead { runner: fastest.runner, generations: race.generations });
        }
    }
    leads
}

impl fmt::Display for Overtaking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overtaken: Vec<String> = self.overtaken.iter().map(Runner::to_string).collect();
        let generations = power_of_ten_or_grouped(self.generations);
        write!(f, "{} overtakes {} at {generations} generations", self.runner, overtaken.join(" and "))
    }
}
