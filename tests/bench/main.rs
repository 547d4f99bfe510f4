//! The benchmark's results. Its times are never compared with anything.

#[cfg(feature = "cli")]
mod command;

use std::time::Duration;

use sparselife::bench::{Benchmark, Report, Runner};
use sparselife::{CancelToken, Control, Engine, ErrorKind, Pattern, Rect, Universe, catalog};

const HASHLIFE: Runner = Runner::Engine(Engine::HashLife);

/// A benchmark that no machine is too slow for.
fn unhurried() -> Benchmark {
    Benchmark::new().allowance(Duration::MAX)
}

fn glider() -> Pattern {
    catalog::get("glider").unwrap()
}

fn rows(report: &Report) -> Vec<String> {
    let rows = report.measurements().iter();
    rows.map(|row| format!("{} {} {} {}", row.pattern, row.runner, row.generations, row.population)).collect()
}

#[test]
fn by_default_every_gun_runs_on_every_runner_and_they_agree() {
    let report = unhurried().max_generations(1_000).run().unwrap();
    assert_eq!((report.disagreements(), report.stops()), (&[][..], &[][..]));
    let rows = rows(&report);
    assert_eq!(rows.len(), catalog::guns().count() * 2 * 5);
    // Golly's populations.
    for runner in ["hashset", "bounded", "tiles", "hashlife", "auto"] {
        assert!(rows.contains(&format!("gosper-gun {runner} 100 63")), "{rows:?}");
        assert!(rows.contains(&format!("gosper-gun {runner} 1000 213")), "{rows:?}");
    }
}

#[test]
fn lengths_are_powers_of_ten_and_then_the_last_one() {
    for (last, expected) in [(7, &[7][..]), (100, &[100]), (2_500, &[100, 1_000, 2_500])] {
        let mut seen = Vec::new();
        let benchmark =
            unhurried().pattern("g", &glider()).runners([HASHLIFE, HASHLIFE]).max_generations(last);
        let report = benchmark.run_with(|row| seen.push(row.clone())).unwrap();
        assert_eq!(seen, report.measurements());
        assert_eq!(seen.iter().map(|row| row.generations).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn odd_patterns_agree_too() {
    let soup = Pattern::soup(Rect::new(-(1 << 61), 1 << 61, 30, 30), 0.4, 5).unwrap().with_generation(77);
    let patterns =
        [Pattern::new(), "o!".parse().unwrap(), soup.clone(), soup.with_rule("B36/S23".parse().unwrap())];
    let benchmark = patterns.iter().fold(unhurried(), |benchmark, pattern| benchmark.pattern("odd", pattern));
    let report = benchmark.max_generations(150).run().unwrap();
    assert_eq!((report.disagreements(), report.stops()), (&[][..], &[][..]));
    assert_eq!(report.measurements().len(), patterns.len() * 2 * 5);
}

#[test]
fn the_builders_rule_holds_for_every_runner() {
    let builder = Universe::builder().rule("B/S".parse().unwrap());
    let report = unhurried().pattern("g", &glider()).builder(builder).max_generations(4).run().unwrap();
    assert_eq!(report.measurements().iter().map(|row| row.population).collect::<Vec<_>>(), [0; 5]);
}

#[test]
fn a_runner_that_cannot_go_on_is_reported() {
    let stops = |benchmark: Benchmark| -> Vec<_> {
        benchmark
            .run()
            .unwrap()
            .stops()
            .iter()
            .map(|stop| (stop.runner, stop.generations, stop.kind))
            .collect()
    };
    let leaving = glider().shifted((1 << 62) - 100, 0).unwrap();
    let found = stops(unhurried().pattern("leaving", &leaving).runners([HASHLIFE]));
    assert_eq!(found, [(HASHLIFE, 1_000, ErrorKind::OutsidePlane)]);

    let torus = glider().with_rule("B3/S23:T16,16".parse().unwrap());
    let found = stops(unhurried().pattern("torus", &torus).runners([Runner::Bounded]));
    assert_eq!(found, [(Runner::Bounded, 100, ErrorKind::Unsupported)]);

    let plodding = [Runner::Engine(Engine::HashSet), Runner::Bounded];
    let found = stops(Benchmark::new().pattern("g", &glider()).runners(plodding).allowance(Duration::ZERO));
    assert_eq!(found.iter().map(|stop| stop.2).collect::<Vec<_>>(), [ErrorKind::TimeLimit; 2]);
}

#[test]
fn a_benchmark_that_is_cancelled_during_a_run_keeps_the_earlier_ones() {
    let token = CancelToken::new();
    let canceller = token.clone();
    let control = Control::new().cancel_token(&token).on_progress(move |progress| {
        if progress.total == 10_000 && progress.done > 0 {
            canceller.cancel();
        }
    });
    let gun = catalog::get("gosper-gun").unwrap();
    let benchmark = unhurried().pattern("gun", &gun).pattern("g", &glider()).control(control);
    let report = benchmark.runners([Runner::Engine(Engine::HashSet), HASHLIFE]).run().unwrap();
    assert_eq!(
        rows(&report),
        ["gun hashset 100 63", "gun hashlife 100 63", "gun hashset 1000 213", "gun hashlife 1000 213"]
    );
    let stops: Vec<_> = report.stops().iter().map(|stop| (stop.generations, stop.kind)).collect();
    assert_eq!(stops, [(10_000, ErrorKind::Cancelled)]);
}

#[test]
fn the_controls_limits_hold_for_every_runner() {
    let stops = |control| -> Vec<_> {
        let soup = Pattern::soup(Rect::new(0, 0, 400, 400), 0.5, 1).unwrap();
        let report = unhurried().pattern("soup", &soup).max_generations(1).control(control).run().unwrap();
        report.stops().iter().map(|stop| stop.kind).collect()
    };
    assert_eq!(stops(Control::new().max_memory(1000)), [ErrorKind::MemoryLimit; 5]);
    assert_eq!(stops(Control::new().time_limit(Duration::ZERO)), [ErrorKind::TimeLimit]);
}

#[test]
fn a_benchmark_of_nothing_is_an_error() {
    for benchmark in [unhurried().runners([]), unhurried().max_generations(0)] {
        assert_eq!(benchmark.run().unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
}

#[test]
fn csv_quotes_names_and_keeps_the_figures() {
    let report = unhurried()
        .pattern("a,\"b\"", &glider())
        .runners([Runner::Bounded])
        .max_generations(100)
        .run()
        .unwrap();
    let (csv, row) = (report.to_csv(), &report.measurements()[0]);
    let figures = "pattern,engine,generations,population,seconds,generations_per_second,memory_bytes\n\"a,\"\"b\"\"\",bounded,100,5,";
    let figures: Vec<f64> =
        csv.strip_prefix(figures).unwrap().trim_end().split(',').map(|n| n.parse().unwrap()).collect();
    assert_eq!((Duration::from_secs_f64(figures[0]), figures[2]), (row.time, row.memory as f64));
    assert!((figures[1] / row.generations_per_second() - 1.0).abs() < 1e-5);
}

#[test]
fn the_chart_has_a_line_for_each_pattern_and_runner_on_a_log_axis() {
    let benchmark =
        unhurried().pattern("<script>&", &glider()).pattern("b", &glider()).pattern("b", &glider());
    let svg = benchmark.runners([HASHLIFE]).max_generations(10_000).run().unwrap().to_svg();
    let chart = roxmltree::Document::parse(&svg).unwrap();
    assert!(chart.descendants().any(|node| node.text() == Some("<script>&, hashlife")));
    let lines: Vec<_> = chart.descendants().filter_map(|node| node.attribute("points")).collect();
    assert_eq!(lines.len(), 3);
    for line in lines {
        let x: Vec<f64> =
            line.split_whitespace().map(|point| point.split(',').next().unwrap().parse().unwrap()).collect();
        assert!(x.len() == 3 && x[0] < x[1] && (x[1] - x[0] - (x[2] - x[1])).abs() < 0.2, "{line}");
    }
}

#[test]
fn the_time_limit_stops_the_run_under_way() {
    // With an allowance for ever, the hash set would never be stopped otherwise.
    let endless = unhurried().pattern("g", &glider()).runners([Runner::Engine(Engine::HashSet)]);
    let control = Control::new().time_limit(Duration::from_millis(20)).on_progress(|_| {
        std::thread::sleep(Duration::from_millis(40));
    });
    let report = endless.control(control).max_generations(1 << 60).run().unwrap();
    assert_eq!(report.stops().iter().map(|stop| stop.kind).collect::<Vec<_>>(), [ErrorKind::TimeLimit]);
    assert!(report.measurements().len() <= 1);
}

#[test]
fn the_hash_set_is_not_filled_with_more_cells_than_it_could_step_in_time() {
    let block: Pattern = "2o$2o!".parse().unwrap();
    let blocks = (0..40).fold(block, |row, doubling| &row | row.shifted(16 << doubling, 0).unwrap());
    let benchmark = Benchmark::new().pattern("blocks", &blocks).runners([Runner::Engine(Engine::HashSet)]);
    let report = benchmark.control(Control::new().max_memory(1 << 20)).run().unwrap();
    assert_eq!(report.stops()[0].kind, ErrorKind::TimeLimit);
}

#[test]
fn the_chart_of_many_patterns_has_a_row_for_each() {
    let names = ["pulsar", "lwss", "glider", "blinker"];
    let mut report = Report::default();
    for name in names {
        let benchmark = unhurried().pattern(format!("a/<b>/{name}"), &catalog::get(name).unwrap());
        report += benchmark.runners([HASHLIFE, Runner::Bounded]).max_generations(1_000).run().unwrap();
    }
    let svg = report.to_svg();
    let chart = roxmltree::Document::parse(&svg).unwrap();
    let column = |heading: &str| -> Vec<&str> {
        let group =
            chart.descendants().find(|node| node.is_element() && node.text() == Some(heading)).unwrap();
        group
            .next_siblings()
            .filter(|node| node.is_element())
            .filter_map(|node| node.text())
            .skip(1)
            .collect()
    };
    assert_eq!(column("pattern"), ["blinker", "glider", "lwss", "pulsar"]);
    assert_eq!(column("period"), ["2", "4", "4", "3"]);
    assert_eq!(column("size"), ["3×1", "3×3", "5×4", "13×13"]);
    // Two in the legend; and in each row two times, and a leader for each of two lengths.
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("circle")).count(), 2 + 4 * (2 + 2));
}

#[cfg(feature = "cli")]
#[test]
fn a_report_is_serialised_by_pattern() {
    let torus = glider().with_rule("B3/S23:T16,16".parse().unwrap());
    let benchmark =
        unhurried().pattern("g", &torus).runners([Runner::Bounded, Runner::Engine(Engine::Tiles)]);
    let report = serde_json::to_value(benchmark.max_generations(4).run().unwrap()).unwrap();
    let summary = &report["summaries"][0];
    assert_eq!(summary["leads"], serde_json::json!([{"engine": "tiles", "generations": 4}]));
    assert_eq!(summary["measurements"][0]["population"], 5);
    assert_eq!(report["stops"][0]["engine"], "bounded");
}
