//! The population and bounds along a run.

use sparselife::analysis::Series;
use sparselife::{CancelToken, Control, ErrorKind, Progress};

use crate::*;

fn recorded(start: &Pattern, generations: u64, interval: u64) -> Series {
    let mut series = Series::every(interval);
    series.record(&mut Universe::new(start), generations).unwrap();
    series
}

#[test]
fn samples_are_taken_at_the_start_each_interval_and_the_end() {
    let start = pattern("r-pentomino").with_generation(7);
    let series = recorded(&start, 250, 100);
    assert_eq!(
        series.samples().iter().map(|sample| sample.generation).collect::<Vec<_>>(),
        [7, 107, 207, 257]
    );
    for sample in series.samples() {
        let expected = after(&start, sample.generation - 7);
        assert_eq!((sample.population, sample.bounds), (expected.population(), expected.bounds()));
    }
    assert_eq!(recorded(&start, 0, 5).samples().len(), 1);
    assert_eq!(recorded(&start, 3, u64::MAX).samples().len(), 2);
}

#[test]
fn recording_carries_on_where_it_stopped() {
    let (mut series, mut universe) = (Series::every(2), Universe::new(&pattern("acorn")));
    series.record(&mut universe, 4).unwrap();
    series.record(&mut universe, 6).unwrap();
    assert_eq!(series.samples(), recorded(&pattern("acorn"), 10, 2).samples());
}

#[test]
fn an_empty_generation_has_empty_bounds_in_csv() {
    let mut csv = Vec::new();
    recorded(&at("2o!", -4, 6), 1, 1).write_csv(&mut csv).unwrap();
    assert_eq!(
        String::from_utf8(csv).unwrap(),
        "generation,population,x,y,width,height\n0,2,-4,6,2,1\n1,0,,,,\n"
    );
}

#[test]
fn a_failed_run_keeps_its_samples() {
    let (mut series, mut universe) = (Series::every(4), Universe::new(&at("glider", (1 << 62) - 10, 0)));
    assert_eq!(series.record(&mut universe, 100).unwrap_err().kind(), ErrorKind::OutsidePlane);
    assert!(series.samples().len() >= 8);
    assert_eq!(series.samples().last().unwrap().generation, universe.generation());
}

#[test]
fn impossible_series_are_refused_before_the_run() {
    let mut universe = Universe::new(&pattern("glider"));
    for (mut series, generations, kind) in [
        (Series::every(0), 5, ErrorKind::InvalidArgument),
        (Series::every(1), u64::MAX, ErrorKind::MemoryLimit),
        (Series::every(1).max_memory(1_000), 100, ErrorKind::MemoryLimit),
        // These fit the budget, but no machine.
        (Series::every(1).max_memory(u64::MAX), 1 << 52, ErrorKind::MemoryLimit),
        (Series::every(1).max_memory(u64::MAX), 1 << 57, ErrorKind::MemoryLimit),
    ] {
        assert_eq!(series.record(&mut universe, generations).unwrap_err().kind(), kind);
    }
    assert_eq!(universe.generation(), 0);
}

#[test]
fn series_share_a_controls_budget_for_as_long_as_they_live() {
    let control = Control::new().max_memory(100_000);
    let record = |series: &mut Series| {
        series.record_with(&mut Universe::new(&pattern("glider")), 1_000, control.clone())
    };
    let mut first = Series::every(1).max_memory(0);
    let mut second = Series::every(1);
    record(&mut first).unwrap();
    assert_eq!(record(&mut second).unwrap_err().kind(), ErrorKind::MemoryLimit);
    drop(first);
    record(&mut second).unwrap();
}

#[test]
fn a_recording_cancelled_midway_keeps_its_samples_and_frees_the_rest_of_its_budget() {
    let token = CancelToken::new();
    let shared = Control::new().max_memory(100_000);
    let cancel_at_40 = |progress: Progress| {
        if progress.done >= 40 {
            token.cancel();
        }
    };
    let control = shared.clone().cancel_token(&token).on_progress(cancel_at_40);
    let mut series = Series::every(1);
    let mut universe = Universe::new(&pattern("acorn"));
    assert_eq!(series.record_with(&mut universe, 1_000, control).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(series.samples(), recorded(&pattern("acorn"), 40, 1).samples());
    Series::every(1).record_with(&mut universe, 1_000, shared).unwrap();
}

#[test]
fn the_plot_draws_the_population_under_its_title() {
    let (series, mut svg) = (recorded(&pattern("diehard"), 130, 10), Vec::new());
    series.write_svg("<script>&", &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.has_tag_name("text") && node.text() == Some("<script>&")));
    let line = document.descendants().find(|node| node.has_tag_name("polyline")).unwrap();
    let points = line.attribute("points").unwrap().split_whitespace();
    let ys: Vec<f64> = points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect();
    assert_eq!(ys.len(), 14);
    // The first point is seven cells above the last, which is at 0.
    let (zero, per_cell) = (ys[13], (ys[13] - ys[0]) / 7.0);
    assert!(per_cell > 1.0);
    for (y, sample) in ys.iter().zip(series.samples()) {
        assert_eq!(((zero - y) / per_cell).round() as u128, sample.population);
    }
}
