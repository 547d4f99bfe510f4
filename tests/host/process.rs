//! What concerns the whole process: its threads, `fork`, and its address space.

use std::process::Command;

use memmap2::MmapMut;
use sparselife::{Cell, Engine, ErrorKind, Pattern, Rect, Rule, Universe, catalog};

use crate::{after, large_universe};

/// Runs the test `name` again in a process of its own, after `setup` in the shell. Tells whether this is
/// that process.
fn is_alone(name: &str, setup: &str) -> bool {
    if std::env::var_os("IS_ALONE").is_some() {
        return true;
    }
    let script = format!("{setup}; IS_ALONE=1 exec \"$0\" --exact process::{name}");
    let ran =
        Command::new("sh").args(["-c", &script]).arg(std::env::current_exe().unwrap()).output().unwrap();
    assert!(ran.status.success() && String::from_utf8_lossy(&ran.stdout).contains("1 passed"), "{ran:?}");
    false
}

fn threads_in_process() -> usize {
    std::fs::read_dir("/proc/self/task").unwrap().count()
}

/// The threads that are added by 20 large universes with the default options.
fn threads_for_many_universes() -> usize {
    let before = threads_in_process();
    let mut universes = vec![large_universe(0); 20];
    universes.iter_mut().for_each(|universe| universe.advance(4).unwrap());
    threads_in_process() - before
}

#[test]
#[cfg(feature = "threads")]
fn many_universes_share_the_threads_that_the_environment_allows() {
    if is_alone("many_universes_share_the_threads_that_the_environment_allows", "export RAYON_NUM_THREADS=4")
    {
        assert_eq!(threads_for_many_universes(), 3);
    }
}

#[test]
fn one_thread_in_the_environment_means_no_helper() {
    if is_alone("one_thread_in_the_environment_means_no_helper", "export RAYON_NUM_THREADS=1") {
        assert_eq!(threads_for_many_universes(), 0);
    }
}

#[test]
fn a_universe_that_had_threads_goes_on_after_fork() {
    if !is_alone("a_universe_that_had_threads_goes_on_after_fork", ":") {
        return;
    }
    let (mut universe, expected) = (large_universe(3), after(16));
    universe.advance(8).unwrap();
    // SAFETY: the child only runs the universe and exits. If that hangs, the alarm ends it.
    let status = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(60);
            let is_right = universe.advance(8).is_ok() && universe.pattern() == expected;
            let has_own_helpers = !cfg!(feature = "threads") || threads_in_process() == 3;
            libc::_exit(if is_right && has_own_helpers { 0 } else { 1 });
        }
        let mut status = -1;
        libc::waitpid(child, &mut status, 0);
        status
    };
    assert_eq!(status, 0);
}

#[test]
fn running_out_of_address_space_is_an_error() {
    if !is_alone("running_out_of_address_space_is_an_error", "ulimit -v 600000") {
        return;
    }
    let gun = catalog::get("gosper-gun").unwrap();
    let mut universes = Vec::with_capacity(10_000);
    let error = loop {
        let built = Universe::builder().engine(Engine::HashLife).build(&gun);
        match built.and_then(|mut universe| universe.advance(1_000).map(|()| universe)) {
            Ok(universe) => universes.push(universe),
            Err(error) => break error,
        }
    };
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    assert!(universes.len() > 500, "only {} universes", universes.len());
}

/// Takes all the address space that there is, but for `spare` bytes. None of it is touched.
fn ballast(spare: usize) -> Vec<MmapMut> {
    let mut pieces = Vec::with_capacity(1_000);
    let _kept_free = MmapMut::map_anon(spare).unwrap();
    while let Ok(piece) = MmapMut::map_anon(1 << 20) {
        pieces.push(piece);
    }
    pieces
}

#[test]
fn clones_and_patterns_need_no_memory_until_the_cells_change() {
    if !is_alone("clones_and_patterns_need_no_memory_until_the_cells_change", "ulimit -v 600000") {
        return;
    }
    let torus: Rule = "B3/S23:T1600,1600".parse().unwrap();
    let soup = Pattern::soup(torus.grid().rect(), 0.1, 1).unwrap();
    let engines = [Engine::HashSet, Engine::Tiles, Engine::HashLife].map(|engine| (engine, Rule::LIFE));
    for (engine, rule) in engines.into_iter().chain([(Engine::Tiles, torus)]) {
        let builder = Universe::builder().engine(engine).rule(rule).threads(1);
        let mut stepped = builder.build(&soup).unwrap();
        stepped.advance(1).unwrap();
        let mut original = builder.build(&soup).unwrap();

        let ballast = ballast(40 << 20);
        let mut clones = vec![original.clone(); 500];
        let patterns: Vec<Pattern> = clones[..200].iter().map(Universe::pattern).collect();
        for universe in [&mut original, &mut clones[0]] {
            let outcomes = [
                universe.advance(1),
                universe.set_cell(Cell::new(0, 0), true),
                universe.paste(&soup),
                universe.clear(Rect::PLANE),
                universe.restore(&soup.clone().with_rule(rule)),
                universe.set_rule("B36/S23".parse().unwrap()),
            ];
            assert_eq!(outcomes.map(|outcome| outcome.unwrap_err().kind()), [ErrorKind::MemoryLimit; 6]);
            assert_eq!((universe.population(), universe.generation()), (soup.population(), 0));
        }

        drop(ballast);
        for universe in [&mut original, &mut clones[0]] {
            universe.advance(1).unwrap();
            assert!(universe.pattern() == stepped.pattern(), "{universe:?}");
        }
        assert!(clones[1].pattern() == soup && patterns[0] == soup);
    }
}

#[test]
fn a_clone_that_shares_its_cells_takes_nothing_from_the_budget_of_the_original() {
    let name = "a_clone_that_shares_its_cells_takes_nothing_from_the_budget_of_the_original";
    if !is_alone(name, "ulimit -v 600000") {
        return;
    }
    let mut original = large_universe(1);
    original.set_max_memory(4 * original.memory());
    let mut clones = Vec::new();
    for _ in 0..10 {
        let ballast = ballast(40 << 20);
        clones.push(original.clone());
        drop(ballast);
        original.advance(1).unwrap();
    }
    // Each clone is now the only holder of its cells, so it needs no copy. But it has its own budget.
    for mut clone in clones {
        clone.advance(10 - clone.generation()).unwrap();
        assert!(clone.pattern() == after(10));
    }
}
