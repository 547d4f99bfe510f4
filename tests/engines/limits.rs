//! Runs that stop early: the universe holds an exact generation, and can carry on.

use std::time::Duration;

use sparselife::format::{Format, Reader, Writer};
use sparselife::{CancelToken, Cell, Control, Engine, ErrorKind, Pattern, Rect, Universe, catalog};

use crate::{ENGINES, advanced, on, soup};

const EDGE: i64 = 1 << 62;

#[test]
fn a_run_cancelled_at_every_chance_reaches_the_same_cells() {
    let start = soup(100, 3);
    let expected = advanced(&on(Engine::Tiles), &start, 1_500).pattern();
    for engine in ENGINES {
        let (mut universe, mut stops) = (on(engine).build(&start).unwrap(), 0);
        while universe.generation() < 1_500 {
            let token = CancelToken::new();
            let control = Control::new().cancel_token(&token).on_progress(|_| token.cancel());
            if let Err(error) = universe.advance_with(1_500 - universe.generation(), control) {
                assert_eq!(
                    (error.kind(), error.generation()),
                    (ErrorKind::Cancelled, Some(universe.generation()))
                );
                stops += 1;
                if stops % 7 == 0 {
                    assert_eq!(
                        universe.pattern(),
                        advanced(&on(Engine::Tiles), &start, universe.generation()).pattern()
                    );
                }
            }
        }
        assert!(stops > 10, "{engine} stopped {stops} times");
        assert_eq!(universe.pattern(), expected);
    }
}

#[test]
fn a_jump_that_is_interrupted_can_be_edited_and_shortened() {
    for turns in 1..25 {
        let (mut universe, token, mut calls) =
            (on(Engine::HashLife).build(&soup(250, 9)).unwrap(), CancelToken::new(), 0);
        let control = Control::new().cancel_token(&token).on_progress(|_| {
            calls += 1;
            if calls == turns {
                token.cancel();
            }
        });
        universe.advance_with(20_000, control).unwrap_err();
        let mut plain = advanced(&on(Engine::Tiles), &soup(250, 9), universe.generation());
        for universe in [&mut universe, &mut plain] {
            universe.set_cell(Cell::new(30, 30), turns % 2 == 0).unwrap();
            universe.advance(turns * 3).unwrap();
        }
        assert_eq!(universe.pattern(), plain.pattern());
    }
}

#[test]
fn a_time_limit_that_has_passed_stops_at_once() {
    let mut universe = Universe::new(&soup(20, 1));
    let error = universe.advance_with(100, Control::new().time_limit(Duration::ZERO)).unwrap_err();
    assert_eq!((error.kind(), error.generation(), universe.generation()), (ErrorKind::TimeLimit, Some(0), 0));
}

#[test]
fn progress_rises_to_the_end() {
    for engine in ENGINES {
        let mut seen = Vec::new();
        let control = Control::new()
            .on_progress(|progress| seen.push((progress.done, progress.generation, progress.total)));
        on(engine).build(&soup(60, 2).with_generation(10)).unwrap().advance_with(700, control).unwrap();
        assert!(seen.len() > 1 && seen.is_sorted());
        assert_eq!(seen.last(), Some(&(700, 710, 700)));
    }
}

#[test]
fn hashlife_collects_garbage_to_stay_within_a_tight_budget() {
    let expected = advanced(&on(Engine::Tiles), &soup(128, 4), 3_001).pattern();
    assert!(advanced(&on(Engine::HashLife), &soup(128, 4), 3_001).memory() > 2 << 20);
    for budget in [150 << 10, 400 << 10, 1 << 20] {
        let mut universe = on(Engine::HashLife).max_memory(budget).build(&soup(128, 4)).unwrap();
        universe
            .advance_with(3_001, Control::new().on_progress(|progress| assert!(progress.memory <= budget)))
            .unwrap();
        assert_eq!(universe.pattern(), expected);
    }
}

#[test]
fn a_pattern_that_outgrows_its_budget_stops_and_carries_on_under_a_larger_one() {
    let seeds = soup(12, 6).with_rule("B2/S".parse().unwrap());
    for engine in ENGINES {
        for budget in [90 << 10, 130 << 10, 200 << 10] {
            let mut universe = on(engine).max_memory(budget).build(&seeds).unwrap();
            let error = universe.advance(100_000).unwrap_err();
            assert_eq!(
                (error.kind(), error.generation()),
                (ErrorKind::MemoryLimit, Some(universe.generation())),
                "{engine}: {error}"
            );
            assert!(universe.generation() > 0 && universe.memory() <= budget, "{universe:?}");
            let expected = advanced(&on(Engine::Tiles), &seeds, universe.generation() + 50).pattern();
            universe.set_max_memory(64 << 20);
            universe.advance(50).unwrap();
            assert!(universe.pattern() == expected, "{engine}");
        }
    }
}

#[test]
fn a_budget_that_is_too_small_for_the_cells_loses_none() {
    for engine in ENGINES {
        let mut universe = advanced(&on(engine), &soup(700, 1), 3);
        let before = universe.pattern();
        universe.set_max_memory(10_000);
        assert_eq!(universe.advance(1).unwrap_err().kind(), ErrorKind::MemoryLimit, "{engine}");
        assert!(universe.pattern() == before);
        universe.set_max_memory(1 << 30);
        universe.advance(1).unwrap();
        assert!(universe.pattern() == advanced(&on(Engine::Tiles), &before, 1).pattern());
    }
}

#[test]
fn whatever_a_shared_budget_could_run_it_can_save_and_open_again() {
    let seeds = catalog::get("acorn").unwrap().with_rule("B2/S".parse().unwrap());
    for (engine, budget) in ENGINES.into_iter().flat_map(|engine| [(engine, 512 << 10), (engine, 1 << 20)]) {
        let control = Control::new().max_memory(budget);
        let mut universe = on(engine).build_with(&seeds, control.clone()).unwrap();
        assert_eq!(universe.advance(1 << 30).unwrap_err().kind(), ErrorKind::MemoryLimit);
        let (cells, mut file) = (universe.pattern(), Vec::new());
        let snapshot = universe.snapshot();
        drop(universe);
        Writer::new().format(Format::Macrocell).control(control.clone()).write(&snapshot, &mut file).unwrap();
        drop(snapshot);
        let opened = Reader::new().control(control.clone()).read(&file[..]).unwrap().into_pattern();
        assert!(on(engine).build_with(&opened, control).unwrap().pattern() == cells, "{engine} in {budget}");
    }
}

#[test]
fn universes_and_snapshots_under_one_control_count_together() {
    let (control, start) = (Control::new().max_memory(2 << 20), soup(1_200, 1));
    let build = || on(Engine::Tiles).build_with(&start, control.clone());
    let mut first = build().unwrap();
    assert_eq!(build().unwrap_err().kind(), ErrorKind::MemoryLimit);
    let snapshots: Vec<Pattern> = std::iter::repeat_with(|| first.advance(1).map(|()| first.snapshot()))
        .take(20)
        .map_while(Result::ok)
        .collect();
    assert!((1..20).contains(&snapshots.len()), "{}", snapshots.len());
    drop((first, snapshots));
    build().unwrap();
}

#[test]
fn clones_of_a_control_share_its_clock() {
    let control = Control::new().time_limit(Duration::from_millis(1));
    control.check().ok();
    std::thread::sleep(Duration::from_millis(2));
    let error = Universe::new(&soup(20, 1)).advance_with(1, control.clone()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeLimit);
}

#[test]
fn a_huge_pattern_is_refused_by_the_engines_that_would_expand_it() {
    let stream = advanced(&on(Engine::HashLife), &catalog::get("gosper-gun").unwrap(), 1 << 50).pattern();
    for engine in [Engine::HashSet, Engine::Tiles] {
        assert_eq!(on(engine).build(&stream).unwrap_err().kind(), ErrorKind::MemoryLimit);
    }
    let mut universe = Universe::new(&stream);
    universe.clear(Rect::new(100, 100, 1 << 62, 1 << 62)).unwrap();
    assert_eq!(universe.pattern(), stream.cropped(Rect::new(0, 0, 1_000, 100)));
}

#[test]
fn a_lone_glider_runs_in_constant_memory() {
    let mut universe = advanced(&on(Engine::Tiles), &catalog::get("glider").unwrap(), 10_000);
    let memory = universe.memory();
    universe.advance(2_000_000).unwrap();
    assert_eq!((universe.memory(), universe.bounds()), (memory, Some(Rect::new(502_500, 502_500, 3, 3))));
}

#[test]
fn a_glider_stops_at_the_last_generation_on_the_plane() {
    // The glider moves down at generations 1, 5, 9, …, so with r free rows it leaves at 4r + 1.
    let glider = catalog::get("glider").unwrap();
    for (engine, free_rows) in ENGINES
        .map(|engine| (engine, 50))
        .into_iter()
        .chain([(Engine::HashLife, 1 << 61), (Engine::Auto, 1 << 61)])
    {
        let start = glider.shifted(0, EDGE - 3 - free_rows).unwrap();
        let mut universe = on(engine).build(&start).unwrap();
        let error = universe.advance(u64::MAX).unwrap_err();
        assert_eq!(
            (error.kind(), error.generation()),
            (ErrorKind::OutsidePlane, Some(4 * free_rows as u64)),
            "{engine}"
        );
        assert_eq!(universe.pattern(), start.shifted(free_rows, free_rows).unwrap());
    }
}

#[test]
fn a_block_in_the_corner_of_the_plane_lasts() {
    let block = "2o$2o!".parse::<Pattern>().unwrap().moved_to(Cell::new(-EDGE, EDGE - 2)).unwrap();
    for (engine, generations) in [
        (Engine::HashSet, 100),
        (Engine::Tiles, u64::MAX),
        (Engine::HashLife, u64::MAX),
        (Engine::Auto, u64::MAX),
    ] {
        assert_eq!(advanced(&on(engine), &block, generations).pattern(), block);
    }
}

#[test]
fn a_blinker_a_few_cells_from_the_edge_lasts() {
    let blinker = catalog::get("blinker").unwrap().shifted(EDGE - 10, 0).unwrap();
    for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
        assert_eq!(advanced(&on(engine), &blinker, 1 << 50).pattern(), blinker);
    }
}

#[test]
fn a_paste_that_does_not_fit_changes_nothing_however_often_it_is_tried() {
    let dust = |count: i64| (0..count).map(|n| (100 + n * 50, n * n)).collect::<Pattern>();
    for (engine, pasted) in
        ENGINES.into_iter().flat_map(|engine| [(engine, dust(16_000)), (engine, soup(1_500, 2))])
    {
        let mut universe = on(engine).max_memory(200 << 10).build(&soup(10, 1)).unwrap();
        for _ in 0..2 {
            assert_eq!(universe.paste(&pasted).unwrap_err().kind(), ErrorKind::MemoryLimit, "{engine}");
            assert_eq!(universe.pattern(), soup(10, 1));
        }
        universe.advance(9).unwrap();
        assert_eq!(universe.pattern(), advanced(&on(Engine::HashSet), &soup(10, 1), 9).pattern());
    }
}

#[test]
fn cells_outside_the_plane_or_the_grid_are_reported_and_kept() {
    let far: Pattern = [(0, 0), (i64::MIN, i64::MAX)].into_iter().collect();
    let mut universe = Universe::new(&far);
    assert_eq!(universe.advance(1).unwrap_err().kind(), ErrorKind::OutsidePlane);
    assert_eq!(universe.pattern(), far);
    universe.set_cell(Cell::new(i64::MIN, i64::MAX), false).unwrap();
    universe.advance(1).unwrap();
    for engine in ENGINES {
        assert_eq!(on(engine).build(&far).unwrap_err().kind(), ErrorKind::OutsidePlane);
        let mut universe = on(engine).build(&soup(5, 1)).unwrap();
        assert_eq!(universe.set_cell(Cell::new(EDGE, 0), true).unwrap_err().cell(), Some(Cell::new(EDGE, 0)));
        assert!(far.cells().skip(1).all(|cell| !universe.is_alive(cell)));
        assert_eq!(universe.pattern_in(Rect::new(i64::MIN, i64::MIN, u64::MAX, u64::MAX)), soup(5, 1));
        assert!(universe.pattern_in(Rect::new(i64::MAX, i64::MAX, u64::MAX, u64::MAX)).is_empty());
    }
    let small = Universe::builder().rule("B3/S23:P4,4".parse().unwrap());
    assert_eq!(small.build(&soup(9, 1)).unwrap_err().kind(), ErrorKind::OutsidePlane);
}

#[test]
fn the_generation_count_does_not_overflow() {
    for engine in ENGINES {
        let mut universe = advanced(&on(engine), &soup(8, 1).with_generation(u64::MAX - 5), 5);
        assert_eq!(universe.advance(1).unwrap_err().kind(), ErrorKind::GenerationOverflow);
        assert_eq!(universe.generation(), u64::MAX);
    }
}
