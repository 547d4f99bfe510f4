//! A gun's mechanism, its streams and its ships. The figures are checked by plain runs.

use sparselife::analysis::{Kind, Stream};
use sparselife::{Cell, Engine, Orientation, Rect};

use crate::*;

/// The catalog's guns, with their published periods and their numbers of streams.
const GUNS: [(&str, u64, usize); 8] = [
    ("gosper-gun", 30, 1),
    ("simkin-gun", 120, 1),
    ("p46-gun", 46, 1),
    ("p22-gun", 22, 1),
    ("p60-gun", 60, 1),
    ("p144-gun", 144, 1),
    ("bi-gun", 46, 2),
    ("mwss-gun", 44, 1),
];

/// Every gun here is running regularly by this generation.
const LATE: u64 = 1_500;

fn plain_run(pattern: &Pattern, generations: u64) -> Universe {
    let mut universe = Universe::builder().engine(Engine::HashSet).build(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe
}

fn figures(stream: &Stream) -> (&str, (i64, i64), u64) {
    (stream.apgcode(), stream.displacement(), stream.interval())
}

/// Checks that the mechanism's rectangle repeats at the period and no sooner, that there are only ships
/// outside it, and that each stream has its ships where it says.
fn assert_true_to_a_plain_run(gun: &Pattern) -> Identity {
    let found = identify(gun);
    let period = found.period().unwrap();
    let mechanism = found.mechanism().unwrap();

    let mut universe = plain_run(gun, LATE);
    let first = universe.pattern().cropped(mechanism);
    for generation in 1..=period {
        universe.advance(1).unwrap();
        let cells = universe.pattern();
        assert_eq!(cells.cropped(mechanism) == first, generation == period, "{generation} of {period}");
        if generation % 7 == 0 {
            let others = analysis::objects(&cells).unwrap();
            let mut others = others.iter().filter(|object| object.kind() != Kind::Spaceship);
            // A ship that is leaving may be too near the mechanism to be an object yet.
            let surroundings =
                Rect::new(mechanism.x - 9, mechanism.y - 9, mechanism.width + 18, mechanism.height + 18);
            assert!(others.all(|object| surroundings.contains_rect(object.bounds())));
        }
    }

    for stream in found.streams() {
        let mut universe = plain_run(gun, stream.ship().generation());
        for _ in 0..4 {
            assert!(stream.ship().cells().all(|cell| universe.is_alive(cell)), "{stream:?}");
            universe.advance(stream.interval()).unwrap();
        }
        let (dx, dy) = stream.displacement();
        assert_eq!(after(stream.ship(), stream.period()), stream.ship().shifted(dx, dy).unwrap());
    }
    found
}

#[test]
fn gospers_gun_is_36_by_9_and_has_one_stream() {
    let found = identify(&pattern("gosper-gun"));
    assert_eq!((found.mechanism(), found.mechanism_population()), (Some(Rect::new(0, 0, 36, 9)), Some(36)));
    assert_eq!(found.streams().iter().map(figures).collect::<Vec<_>>(), [("xq4_153", (1, 1), 30)]);
}

#[test]
fn the_catalogs_guns_have_their_published_periods() {
    for (name, period, streams) in GUNS {
        let found = assert_true_to_a_plain_run(&pattern(name));
        assert_eq!((found.kind(), found.period(), found.streams().len()), (Kind::Gun, Some(period), streams));
        assert!(found.streams().iter().all(|stream| stream.interval() == period), "{name}");
    }
}

#[test]
fn the_mechanism_is_the_same_in_any_phase_and_orientation() {
    for (generation, orientation) in (0..).step_by(97).zip(Orientation::ALL) {
        let turned = |pattern: Pattern| pattern.oriented(orientation).unwrap();
        let found = identify(&turned(after(&pattern("gosper-gun"), generation)));
        assert_eq!(found.mechanism(), turned(pattern("gosper-gun")).bounds());
        let heading = turned(Pattern::from_iter([(1, 1)])).cells().next().unwrap();
        assert_eq!(figures(&found.streams()[0]), ("xq4_153", heading.into(), 30));
    }
}

#[test]
fn the_ships_emitted_are_those_that_a_run_has() {
    for (name, period, streams) in GUNS {
        let gun = pattern(name);
        let found = identify(&gun);
        let ship = found.streams()[0].apgcode();
        let mechanism = found.mechanism().unwrap();
        for generation in (0..3 * period).step_by(5) {
            let objects = analysis::objects(&after(&gun, generation)).unwrap();
            let ships = || objects.iter().filter(|object| object.apgcode() == Some(ship));
            let fewest = ships().filter(|ship| mechanism.intersection(ship.bounds()).is_none()).count();
            // Each stream's newest ship may be too near the gun to be an object yet.
            let most = ships().count() + streams;
            let emitted = found.ships_emitted(generation).unwrap() as usize;
            assert!((fewest..=most).contains(&emitted), "{name} at {generation}");
        }
    }
}

#[test]
fn the_ships_emitted_are_exact_however_late() {
    let gun = pattern("gosper-gun");
    let found = identify(&gun);
    for generation in [0, 30, 30_000, 30 * 10u64.pow(16)] {
        // In these phases the gun has 36 cells, and each glider five.
        let gliders = (after(&gun, generation).population() - 36) / 5;
        assert_eq!(found.ships_emitted(generation), Some(gliders));
    }
    assert!(found.ships_emitted(u64::MAX).unwrap().abs_diff((u64::MAX / 30).into()) <= 1);
    assert_eq!(identify(&after(&gun, 300)).ships_emitted(30), Some(11));
}

#[test]
fn a_stray_ship_counts_but_is_no_stream() {
    let found = assert_true_to_a_plain_run(&(pattern("gosper-gun") | at("lwss", -30, -30)));
    assert_eq!((found.mechanism(), found.streams().len()), (Some(Rect::new(0, 0, 36, 9)), 1));
    assert_eq!((found.ships_emitted(0), found.ships_emitted(300)), (Some(1), Some(11)));
}

#[test]
fn the_first_ship_may_be_out_of_step_or_missing() {
    let running = after(&pattern("gosper-gun"), 300);
    let objects = analysis::objects(&running).unwrap();
    let [.., second, first] = &objects[..] else { panic!("no gliders") };
    let mut variants = vec![(&running - second.pattern(), 9)];
    for lead in 1..=4 {
        variants.push(((&running - first.pattern()) | after(first.pattern(), lead), 10));
    }
    for (gun, ships) in variants {
        let found = assert_true_to_a_plain_run(&gun.with_generation(0));
        assert_eq!(found.mechanism(), Some(Rect::new(0, 0, 36, 9)));
        assert_eq!((found.ships_emitted(0), found.ships_emitted(300)), (Some(ships), Some(ships + 10)));
    }
}

#[test]
fn old_ships_that_are_further_apart_do_not_lengthen_the_period() {
    let running = after(&pattern("gosper-gun"), 9_000);
    let objects = analysis::objects(&running).unwrap();
    let old_ships = objects.iter().filter(|object| object.bounds().y > 20);
    let thinned = old_ships.step_by(2).fold(running, |cells, ship| cells - ship.pattern());

    let identity = identify(&thinned);
    assert_eq!((identity.period(), identity.mechanism()), (Some(30), Some(Rect::new(0, 0, 36, 9))));
    assert_eq!(identity.emitted().unwrap().to_string(), "1 × glider");
}

#[test]
fn a_part_that_is_mostly_at_rest_can_double_the_period() {
    // One glider of a stream makes a boat on a snake, and the next removes it. The bi-gun's other stream is free.
    let gun = pattern("bi-gun");
    let has_double_period = |both: &Pattern| {
        let window = Rect::new(-30, 0, 90, 60);
        let [first, second, third] =
            [460, 506, 552].map(|generation| after(both, generation).cropped(window));
        first == third && first != second && first.population().abs_diff(second.population()) == 5
    };
    let snakes = Orientation::ALL.into_iter().flat_map(|orientation| {
        let snake = pattern("snake").oriented(orientation).unwrap();
        (0..12).map(move |x| snake.moved_to(Cell::new(x, 30)).unwrap())
    });
    let both = snakes.map(|snake| &gun | snake).find(has_double_period).unwrap();

    let found = assert_true_to_a_plain_run(&both);
    assert_eq!((found.period(), &*listed(found.emitted())), (Some(92), "2 × glider"));
    assert_eq!(found.streams().iter().map(figures).collect::<Vec<_>>(), [("xq4_153", (1, -1), 46)]);

    // A gun with many cells is proved in another way, and at the first look.
    let blocks = (0..150).map(|index| at(BLOCK, -100 - 4 * (index % 15), -4 * (index / 15)));
    let large = blocks.fold(both, |cells, block| cells | block);
    let early = analysis::Identifier::new().max_generations(64).identify(&large).unwrap();
    assert_eq!((early.period(), early.streams()[0].interval()), (Some(92), 46));
    assert_true_to_a_plain_run(&large);
}

#[test]
fn two_guns_have_a_stream_each() {
    let other = at("simkin-gun", 100, 100).oriented(Orientation::Rotate180).unwrap();
    let found = assert_true_to_a_plain_run(&(pattern("gosper-gun") | other));
    let mut intervals: Vec<u64> = found.streams().iter().map(Stream::interval).collect();
    intervals.sort_unstable();
    assert_eq!((found.period(), intervals), (Some(120), vec![30, 120]));
}

#[test]
fn a_gun_whose_ships_will_meet_something_is_not_proved() {
    let doomed = pattern("gosper-gun") | at(BLOCK, 1_000_000_014, 1_000_000_000);
    let found = analysis::Identifier::new().max_generations(500).identify(&doomed).unwrap();
    assert_eq!((found.kind(), found.mechanism(), found.ships_emitted(1)), (Kind::Unknown, None, None));
}

#[test]
fn only_a_gun_has_a_mechanism() {
    for name in ["pulsar", "glider", "r-pentomino"] {
        let found = identify(&pattern(name));
        assert_eq!((found.mechanism(), found.streams().len(), found.ships_emitted(100)), (None, 0, None));
    }
}
