//! The engines on guns, soups and scattered cells, with the textbook hash set as a baseline; reading a
//! frame; snapshots for undo; and bounded grids beside a `Board`.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, criterion_main};
use sparselife::bounded::{Board, Edges};
use sparselife::{Engine, Grid, Kernel, Pattern, Rect, Rule, Universe, UniverseBuilder, catalog};

const ENGINES: [Engine; 4] = [Engine::HashSet, Engine::Tiles, Engine::HashLife, Engine::Auto];

fn on(engine: Engine) -> UniverseBuilder {
    Universe::builder().engine(engine).threads(1)
}

fn soup(side: u64) -> Pattern {
    Pattern::soup(Rect::new(0, 0, side, side), 0.5, 1).expect("a small soup")
}

/// Times `calls` advances of `each` generations in a new universe, each followed by a count.
fn time(
    group: &mut BenchmarkGroup<WallTime>,
    id: impl ToString,
    builder: UniverseBuilder,
    pattern: &Pattern,
    [calls, each]: [u64; 2],
) {
    let run = |universe: &mut Universe| {
        for _ in 0..calls {
            universe.advance(each).expect("a run within the limits");
            black_box(universe.population());
        }
    };
    let start = || builder.build(pattern).expect("a pattern within the limits");
    group.bench_function(id.to_string(), |bencher| {
        bencher.iter_batched_ref(start, run, BatchSize::PerIteration)
    });
}

/// The standard set and map, rebuilt for each generation.
fn textbook_step(live: &HashSet<(i64, i64)>) -> HashSet<(i64, i64)> {
    let mut counts: HashMap<(i64, i64), u8> = HashMap::new();
    for (x, y) in live {
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            *counts.entry((x + dx, y + dy)).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .filter(|(cell, count)| *count == 3 || *count == 2 && live.contains(cell))
        .map(|(cell, _)| cell)
        .collect()
}

fn guns(criterion: &mut Criterion) {
    for name in catalog::guns() {
        let (gun, mut group) = (catalog::get(name).expect("a known name"), criterion.benchmark_group(name));
        for engine in ENGINES {
            let powers: &[u32] = if matches!(engine, Engine::HashSet | Engine::Tiles) {
                &[2, 3, 4]
            } else {
                &[2, 3, 4, 9, 18]
            };
            for &power in powers {
                time(&mut group, format!("{engine}/1e{power}"), on(engine), &gun, [1, 10u64.pow(power)]);
            }
        }
    }
}

fn acorn(criterion: &mut Criterion) {
    const LIFESPAN: u64 = 5_206;
    let (acorn, mut group) =
        (catalog::get("acorn").expect("a known name"), criterion.benchmark_group("acorn"));
    let start: HashSet<(i64, i64)> = acorn.cells().map(Into::into).collect();
    group.bench_function("textbook", |bencher| {
        bencher.iter(|| (0..LIFESPAN).fold(start.clone(), |live, _| textbook_step(&live)))
    });
    for engine in ENGINES {
        time(&mut group, engine, on(engine), &acorn, [1, LIFESPAN]);
        time(&mut group, format!("{engine}/one-at-a-time"), on(engine), &acorn, [LIFESPAN, 1]);
    }
}

fn soups(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("soup");
    for engine in ENGINES {
        time(&mut group, format!("256/{engine}"), on(engine), &soup(256), [1, 200]);
    }
    for kernel in Kernel::available() {
        time(&mut group, format!("1024/{kernel}"), on(Engine::Tiles).kernel(kernel), &soup(1024), [1, 200]);
    }
    for threads in [1, 2] {
        time(
            &mut group,
            format!("3238/{threads}-threads"),
            on(Engine::Tiles).threads(threads),
            &soup(3238),
            [1, 200],
        );
    }
}

/// Cells at large powers of two are the worst case for a hash of raw coordinates.
fn spaced_blinkers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("blinkers");
    for power in [3, 54] {
        let blinkers = (0..4_096i64)
            .flat_map(|n| (0..3).map(move |dx| (((n % 64) << power) + dx, (n / 64) << power)))
            .collect();
        time(&mut group, format!("2^{power}-apart"), on(Engine::HashSet), &blinkers, [1, 20]);
    }
}

/// One generation of a young soup, and reading all of it.
fn frame(criterion: &mut Criterion) {
    const SIDE: usize = 1_000;
    let window = Rect::new(0, 0, SIDE as u64, SIDE as u64);
    let mut universe = on(Engine::Auto).build(&soup(window.width)).expect("a small soup");
    (0..20).for_each(|_| universe.advance(1).expect("a short run"));
    let mut bits = vec![0; SIDE.div_ceil(32) * SIDE];
    let mut bytes = vec![0; SIDE * SIDE];

    let mut group = criterion.benchmark_group("frame");
    group.bench_function("step", |bencher| {
        // The first step brings the clone into the cache, where a running universe would be.
        let warm_clone = || {
            let mut clone = universe.clone();
            clone.advance(1).expect("a short run");
            clone
        };
        bencher.iter_batched_ref(warm_clone, |clone| clone.advance(1), BatchSize::PerIteration)
    });
    group.bench_function("bits", |bencher| bencher.iter(|| universe.read_bits(window, &mut bits)));
    group.bench_function("bytes", |bencher| bencher.iter(|| universe.read_bytes(window, &mut bytes)));
    group.bench_function("changes", |bencher| bencher.iter(|| universe.read_changes(window, &mut bits)));
}

/// The file that the variable `UNDO_PATTERN` names; or else a gun beside a quarter of a million still blocks.
fn large_and_mostly_still() -> Pattern {
    if let Some(path) = std::env::var_os("UNDO_PATTERN") {
        return Pattern::open(path).expect("UNDO_PATTERN names a pattern file");
    }
    let corners = (0..500).flat_map(|row| (0..500).map(move |column| (-20 - 17 * column, 19 * row)));
    let blocks: Pattern =
        corners.flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]).collect();
    blocks | catalog::get("gosper-gun").expect("a known name")
}

/// One generation of a large pattern: alone, with a snapshot, with going back to that, and with a full copy.
fn undo(criterion: &mut Criterion) {
    let pattern = LazyCell::new(large_and_mostly_still);
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut group = criterion.benchmark_group(format!("undo/{engine}"));
        // Each case is given the universe and its last snapshot, and leaves a new one there if it takes any.
        let mut time_case = |name: &str, case: fn(&mut Universe, &mut Pattern)| {
            let mut start = None;
            group.bench_function(name, |bencher| {
                let (universe, snapshot) = start.get_or_insert_with(|| {
                    let universe = on(engine).build(&pattern).expect("a pattern within the limits");
                    let snapshot = universe.pattern();
                    (universe, snapshot)
                });
                bencher.iter(|| {
                    universe.advance(1).expect("a short run");
                    case(universe, snapshot);
                })
            });
        };
        time_case("step", |_, _| {});
        time_case("step-and-snapshot", |universe, snapshot| *snapshot = universe.pattern());
        time_case("step-and-restore", |universe, snapshot| {
            universe.restore(snapshot).expect("its own cells")
        });
        time_case("step-and-full-copy", |universe, snapshot| *snapshot = universe.pattern_in(Rect::PLANE));
    }
}

/// A full grid for 1,000 generations, in one run and in runs of one generation.
fn grids(criterion: &mut Criterion) {
    const GENERATIONS: u64 = 1_000;
    let (width, height) = (256, 256);
    let torus = ("torus", Grid::Torus { width, height }, Edges::Torus);
    let plane = ("plane", Grid::Plane { width, height }, Edges::Dead);
    for (name, grid, edges) in [torus, plane] {
        let cells = Pattern::soup(grid.rect(), 0.5, 1).expect("a small soup");
        let builder = on(Engine::Auto).rule(Rule::LIFE.with_grid(grid).expect("a small grid"));
        let universe = builder.build(&cells).expect("a soup on the grid");
        let mut board = Board::new(grid.rect()).expect("a small board").with_edges(edges);
        cells.cells().for_each(|cell| board.set_cell(cell, true).expect("a cell on the board"));

        let mut group = criterion.benchmark_group(format!("grid/{name}"));
        for each in [GENERATIONS, 1] {
            let runs = GENERATIONS / each;
            group.bench_function(format!("board/{runs}-runs"), |bencher| {
                let run = |board: &mut Board| (0..runs).try_for_each(|_| board.advance(each));
                bencher.iter_batched_ref(|| board.clone(), run, BatchSize::PerIteration)
            });
            group.bench_function(format!("universe/{runs}-runs"), |bencher| {
                let run = |universe: &mut Universe| (0..runs).try_for_each(|_| universe.advance(each));
                bencher.iter_batched_ref(|| universe.clone(), run, BatchSize::PerIteration)
            });
        }
    }
}

fn all() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = quick.configure_from_args();
    for benchmark in [guns, acorn, soups, spaced_blinkers, frame, undo, grids] {
        benchmark(&mut criterion);
    }
}

criterion_main!(all);
