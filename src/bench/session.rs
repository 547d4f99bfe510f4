//! Taking a benchmark's measurements, one pattern at a time.

use std::ops::ControlFlow;
use std::time::Duration;

use super::runner::Run;
use super::summary::{self, Entry, Race};
use super::{Benchmark, Disagreement, Measurement, Report, Runner, Stop, Summary};
use crate::analysis::{Identifier, Identity};
use crate::{Error, ErrorKind, Pattern, Result};

/// The longest that a pattern's period is looked for.
const TIME_TO_IDENTIFY: Duration = Duration::from_secs(2);

/// A benchmark under way. Its steps break off when the benchmark's control stops it.
pub(super) struct Session<'a> {
    pub(super) benchmark: &'a Benchmark,
    /// Does one run.
    pub(super) time: &'a dyn Fn(Runner, &Pattern, u64) -> Result<Run>,
    pub(super) on_measurement: &'a mut dyn FnMut(&Measurement),
    pub(super) report: Report,
}

/// The first runner to finish a run, and the cells that the others must end with too.
struct Reference {
    runner: Runner,
    cells: Pattern,
}

impl Session<'_> {
    /// Adds all the runs of `pattern`, and its summary, to the report.
    pub(super) fn measure(&mut self, name: &str, pattern: &Pattern) -> ControlFlow<()> {
        // Marks are for the eye, and would keep the pattern off most engines.
        let pattern = &pattern.without_marks();
        let earlier = self.report.measurements.len();
        let mut races = Vec::new();
        let mut runners = self.benchmark.runners.clone();
        let flow = self.benchmark.lengths().try_for_each(|generations| {
            let race = self.race(name, pattern, generations, &runners)?;
            // Only the runners that have finished this length get the next.
            runners = race
                .entries
                .iter()
                .filter(|entry| entry.seconds.is_finite())
                .map(|entry| entry.runner)
                .collect();
            races.push(race);
            ControlFlow::Continue(())
        });

        let identity = self.identify(pattern);
        let rivals = summary::rivals(&self.benchmark.runners);
        self.report.summaries.push(Summary {
            pattern: name.to_owned(),
            period: identity.as_ref().and_then(Identity::period),
            bounds: identity.as_ref().and_then(Identity::mechanism).or(pattern.bounds()),
            population: pattern.population(),
            mechanism_population: identity.as_ref().and_then(Identity::mechanism_population),
            streams: identity.as_ref().map(Identity::streams).unwrap_or_default().to_vec(),
            measurements: self.report.measurements[earlier..].to_vec(),
            overtakings: summary::overtakings(&races, &rivals),
            leads: summary::leads(&races, &rivals),
        });
        flow
    }

    /// Gives each of `runners` the same run, and compares the cells that they end with.
    fn race(
        &mut self,
        name: &str,
        pattern: &Pattern,
        generations: u64,
        runners: &[Runner],
    ) -> ControlFlow<(), Race> {
        let mut entries = Vec::new();
        let mut reference: Option<Reference> = None;
        for &runner in runners {
            let run =
                match self.benchmark.control.check().and_then(|()| (self.time)(runner, pattern, generations))
                {
                    Ok(run) => run,
                    Err(error) => {
                        if matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit) {
                            entries.push(Entry { runner, seconds: f64::INFINITY });
                        }
                        self.note_stop(name, runner, generations, error)?;
                        continue;
                    }
                };

            let measurement = Measurement::new(name, runner, generations, &run);
            entries.push(Entry { runner, seconds: measurement.seconds() });
            (self.on_measurement)(&measurement);
            self.report.measurements.push(measurement);
            match &reference {
                None => reference = Some(Reference { runner, cells: run.cells }),
                Some(reference) if reference.cells == run.cells => {}
                Some(reference) => self.report.disagreements.push(Disagreement {
                    pattern: name.to_owned(),
                    generations,
                    runners: (reference.runner, runner),
                }),
            }
        }
        ControlFlow::Continue(Race { generations, entries })
    }

    /// A run that fails ends only its runner's part, unless the limits of the whole benchmark have been met.
    fn note_stop(&mut self, name: &str, runner: Runner, generations: u64, error: Error) -> ControlFlow<()> {
        let end_of_all = self.benchmark.control.check().err();
        self.report.stops.push(Stop::new(name, runner, generations, end_of_all.as_ref().unwrap_or(&error)));
        if end_of_all.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// `None` if a limit is met first. The control's callback is for the runs, and does not hear of this.
    fn identify(&self, pattern: &Pattern) -> Option<Identity> {
        let Benchmark { builder, control, .. } = self.benchmark;
        control.check().ok()?;
        let budget = control.clone().or_memory_of(&builder.limits).budget();
        let control =
            control.clone().with_budget(&budget).time_limit_at_most(TIME_TO_IDENTIFY).on_progress(|_| {});
        let pattern = pattern.clone().with_rule(builder.rule.unwrap_or(pattern.rule()));
        Identifier::new().identify_with(&pattern, control).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;

    const PLAIN: Runner = Runner::Engine(Engine::HashSet);
    const TILES: Runner = Runner::Engine(Engine::Tiles);
    const AUTO: Runner = Runner::Engine(Engine::Auto);

    /// The report for a block, with runs of 10^2 to 10^5 generations that `time` makes up.
    fn report(runners: &[Runner], time: impl Fn(Runner, &Pattern, u64) -> Result<Run>) -> Report {
        let block = "2o$2o!".parse().unwrap();
        let benchmark = Benchmark::new().pattern("block", &block).runners(runners.iter().copied());
        benchmark.max_generations(100_000).collect(&time, &mut |_| {}).unwrap()
    }

    /// The summary if each runner takes these milliseconds. It passes the allowance where they end.
    fn summary(times: &[(Runner, &[u64])]) -> Summary {
        let runners: Vec<Runner> = times.iter().map(|&(runner, _)| runner).collect();
        let time = |runner, pattern: &Pattern, generations: u64| {
            let (_, milliseconds) = times.iter().find(|&&(other, _)| other == runner).unwrap();
            let too_slow = || Error::new(ErrorKind::TimeLimit, "too slow");
            let time = milliseconds.get(generations.ilog10() as usize - 2).ok_or_else(too_slow)?;
            Ok(Run { cells: pattern.clone(), time: Duration::from_millis(*time), memory: 0 })
        };
        report(&runners, time).summaries.remove(0)
    }

    fn overtakings(times: &[(Runner, &[u64])]) -> Vec<String> {
        summary(times).overtakings.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn the_right_population_in_the_wrong_place_is_a_disagreement() {
        let report = report(&[PLAIN, Runner::Bounded], |runner, pattern, generations| {
            let cells = pattern.shifted((runner == Runner::Bounded && generations == 1_000).into(), 0)?;
            Ok(Run { cells, time: Duration::from_millis(1), memory: 0 })
        });
        let found: Vec<_> = report.disagreements().iter().map(ToString::to_string).collect();
        assert_eq!(found, ["block: hashset and bounded have different cells after 1000 generations"]);
    }

    #[test]
    fn a_runner_that_stops_gets_no_longer_run_and_the_rest_go_on() {
        let measurements = summary(&[(PLAIN, &[1]), (TILES, &[1, 1, 1])]).measurements;
        let runs: Vec<_> = measurements.iter().map(|row| (row.runner, row.generations)).collect();
        assert_eq!(runs, [(PLAIN, 100), (TILES, 100), (TILES, 1_000), (TILES, 10_000)]);
    }

    #[test]
    fn a_runner_overtakes_where_it_gets_ahead_for_good() {
        let times: [(_, &[_]); 4] = [
            (PLAIN, &[1, 10, 100, 900]),
            (Runner::Bounded, &[2, 9]),
            (TILES, &[5, 11, 20, 30]),
            (AUTO, &[9, 1, 1, 1]),
        ];
        let expected = [
            "hashset overtakes bounded at 10^4 generations",
            "tiles overtakes hashset and bounded at 10^4 generations",
        ];
        // The bounded board is never clearly ahead of the hash set, so it is not overtaken by it.
        assert_eq!(overtakings(&times), expected[1..]);
        let leads: Vec<_> =
            summary(&times).leads.iter().map(|lead| (lead.runner, lead.generations)).collect();
        assert_eq!(leads, [(PLAIN, 100), (TILES, 10_000)]);
        assert_eq!(overtakings(&[(PLAIN, &[1, 10, 100]), (Runner::Bounded, &[2, 5])]), expected[..1]);
    }

    #[test]
    fn noise_is_no_overtaking() {
        for times in [&[11, 9, 11, 9][..], &[20, 10, 10, 9], &[11, 9, 5, 5], &[5, 5, 5, 5]] {
            assert_eq!(overtakings(&[(TILES, &[10; 4]), (AUTO, times)]), [""; 0], "{times:?}");
        }
        let found = overtakings(&[(TILES, &[10; 3]), (AUTO, &[20, 9, 5])]);
        assert_eq!(found, ["auto overtakes tiles at 10^3 generations"]);
    }
}
