//! Identifying a pattern, and timing the engines on it. These cannot pause, so the page stops them by ending their worker.

use std::time::Duration;

use serde::Serialize;
use sparselife::analysis::{Identifier, Identity, Kind, Stream};
use sparselife::bench::{Benchmark, Report, Runner};
use sparselife::digits::{self, grouped};
use sparselife::{Pattern, Rect};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Outcome;
use crate::reading::Sources;

/// Once an engine has needed more time than this for a run, it is not timed on longer runs.
const ALLOWANCE: Duration = Duration::from_millis(300);

#[wasm_bindgen]
pub struct Examiner {
    sources: Sources,
}

#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Identified {
    /// Each is a label and its text.
    facts: Vec<(String, String)>,
    mechanism: Option<Rect>,
    streams: Vec<Arrow>,
}

/// A gun's stream, to be drawn.
#[derive(Serialize, Tsify)]
#[tsify(large_number_types_as_bigints)]
pub struct Arrow {
    /// Where one of its ships is, soon after it has left the gun.
    ship: Option<Rect>,
    direction: (i64, i64),
    label: String,
}

#[derive(Serialize, Tsify)]
pub struct Timings {
    /// SVG.
    chart: String,
    /// For each engine: its name, its longest run and the time for that.
    rows: Vec<(String, String, String)>,
    agree: bool,
}

#[wasm_bindgen]
impl Examiner {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: &str) -> Outcome<Examiner> {
        Ok(Self { sources: Sources::new(crate::budget(memory)?) })
    }

    pub fn identify(&mut self, pattern: &str, rule: Option<String>) -> Outcome<Ts<Identified>> {
        let identity =
            Identifier::new().identify_with(&self.read(pattern, rule)?, self.sources.budget.clone())?;
        let arrow = |stream: &Stream| Arrow {
            ship: stream.ship().bounds(),
            direction: stream.displacement(),
            label: format!("{} every {}", stream.name().unwrap_or("ship"), grouped(stream.interval())),
        };
        let streams = identity.streams().iter().map(arrow).collect();
        Ok(Identified { facts: facts(&identity), mechanism: identity.mechanism(), streams }.into_ts()?)
    }

    pub fn time(&mut self, pattern: &str, rule: Option<String>) -> Outcome<Ts<Timings>> {
        let pattern = self.read(pattern, rule)?;
        let benchmark = Benchmark::new().pattern(pattern.name().unwrap_or("Your pattern"), &pattern);
        let report = benchmark.allowance(ALLOWANCE).control(self.sources.budget.clone()).run()?;
        if report.measurements().is_empty() {
            let allowance = digits::duration(ALLOWANCE);
            return Err(JsError::new(&format!(
                "no engine ran this pattern for 100 generations within {allowance}"
            )));
        }
        let rows = Runner::ALL.iter().filter_map(|&runner| longest_run(&report, runner)).collect();
        Ok(Timings { chart: report.to_svg(), rows, agree: report.disagreements().is_empty() }.into_ts()?)
    }
}

impl Examiner {
    fn read(&mut self, pattern: &str, rule: Option<String>) -> Outcome<Pattern> {
        let rule = rule.map(|rule| self.sources.rule(&rule)).transpose()?;
        Ok(self.sources.text(pattern, rule)?.into_pattern())
    }
}

fn facts(identity: &Identity) -> Vec<(String, String)> {
    let kind = match identity.kind() {
        Kind::Unknown => format!("unknown by generation {}", grouped(identity.seen().generation)),
        kind => kind.to_string().replace('-', " "),
    };
    let mechanism = identity.mechanism_population().zip(identity.mechanism());
    let mut facts = vec![
        ("Kind", Some(kind)),
        ("Name", identity.name().map(String::from)),
        ("Period", identity.period().map(grouped)),
        ("Speed", identity.speed()),
        ("Lifespan", identity.lifespan().map(grouped)),
        ("Census", identity.census().filter(|census| !census.is_empty()).map(ToString::to_string)),
        (
            "Box",
            mechanism.map(|(cells, Rect { width, height, .. })| {
                format!("{width}×{height}, {} cells", grouped(cells))
            }),
        ),
        ("Each period", identity.emitted().map(ToString::to_string)),
    ];
    for stream in identity.streams() {
        let ship = stream.name().unwrap_or(stream.apgcode());
        let (dx, dy) = stream.displacement();
        let text =
            format!("{ship} every {}, going ({dx}, {dy}) at {}", grouped(stream.interval()), stream.speed());
        facts.push(("Stream", Some(text)));
    }
    facts.into_iter().filter_map(|(label, text)| Some((label.to_owned(), text?))).collect()
}

fn longest_run(report: &Report, runner: Runner) -> Option<(String, String, String)> {
    let run = report.measurements().iter().rfind(|run| run.runner == runner)?;
    Some((runner.to_string(), digits::power_of_ten_or_grouped(run.generations), digits::duration(run.time)))
}
