//! Splitting any pattern into its objects.

use sparselife::analysis::{Kind, Object};
use sparselife::{Cell, Control, ErrorKind, Rect};

use crate::*;

/// The objects of `pattern`, after checking that they hold each live cell once, and that each periodic one
/// does alone what it says.
fn checked_objects(pattern: &Pattern) -> Vec<Object> {
    let objects = analysis::objects(pattern).unwrap();
    let mut cells: Vec<Cell> = objects.iter().flat_map(|object| object.pattern().cells()).collect();
    cells.sort_unstable();
    assert!(cells.into_iter().eq(pattern.cells()));
    for object in &objects {
        assert_eq!(Some(object.bounds()), object.pattern().bounds());
        assert_eq!(object.kind() == Kind::Unknown, object.apgcode().is_none());
        if let (Some(period), Some((dx, dy))) = (object.period(), object.displacement()) {
            assert_eq!(after(object.pattern(), period), object.pattern().shifted(dx, dy).unwrap());
        }
    }
    objects
}

fn census(objects: &[Object]) -> String {
    Census::from_iter(objects).to_string()
}

fn active(objects: &[Object]) -> usize {
    objects.iter().filter(|object| object.kind() == Kind::Unknown).count()
}

#[test]
fn the_r_pentomino_leaves_its_published_25_objects() {
    let objects = checked_objects(&after(&pattern("r-pentomino"), 1_200));
    assert_eq!(objects.len(), 25);
    assert_eq!(
        census(&objects),
        "8 × block, 6 × glider, 4 × blinker, 4 × beehive, 1 × boat, 1 × ship, 1 × loaf"
    );
}

#[test]
fn each_object_has_its_place_and_velocity() {
    let objects = checked_objects(&(at("lwss", -40, 7) | at("blinker", 5, -3) | at("r-pentomino", 90, 90)));
    let described =
        |object: &Object| (object.name(), object.bounds(), object.period(), object.displacement());
    let expected = [
        (Some("blinker"), Rect::new(5, -3, 3, 1), Some(2), Some((0, 0))),
        (Some("lightweight spaceship"), Rect::new(-40, 7, 5, 4), Some(4), Some((-2, 0))),
        (None, Rect::new(90, 90, 3, 3), None, None),
    ];
    assert_eq!(objects.iter().map(described).collect::<Vec<_>>(), expected);
    assert!(checked_objects(&Pattern::new()).is_empty());
}

#[test]
fn a_gun_in_mid_run_has_its_gliders() {
    let running = after(&pattern("gosper-gun"), 30_000);
    let objects = checked_objects(&running);
    assert_eq!((&*census(&objects), active(&objects)), ("1000 × glider, 2 × block", 2));

    let stream = &running - running.cropped(Rect::new(0, 0, 36, 9));
    assert_eq!(census(&checked_objects(&stream)), "1000 × glider");
    assert_eq!(listed(identify(&stream).census()), "1000 × glider");
}

#[test]
fn objects_that_will_collide_are_still_objects() {
    assert_eq!(census(&checked_objects(&(pattern("glider") | at(BLOCK, 20, 20)))), "1 × glider, 1 × block");
}

#[test]
fn an_object_with_gaps_is_whole_beside_active_cells() {
    let queen_bee_shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";
    for (text, period) in [("pentadecathlon", 15), ("pulsar", 3), ("hwss", 4), (queen_bee_shuttle, 30)] {
        for generation in 0..period {
            let objects = checked_objects(&(after(&pattern(text), generation) | at("acorn", 300, 300)));
            let periods: Vec<_> = objects.iter().map(Object::period).collect();
            assert_eq!(periods, [Some(period), None], "{text} in generation {generation}");
        }
    }
}

#[test]
fn every_cell_of_a_soup_is_in_one_object_at_any_age() {
    for (seed, generations) in [(1, 0), (2, 10), (3, 100), (4, 400)] {
        let soup = Pattern::soup(Rect::new(-20, -20, 40, 40), 0.4, seed).unwrap();
        assert!(active(&checked_objects(&after(&soup, generations))) > 0);
    }
}

#[test]
fn the_objects_of_ash_are_its_census() {
    for seed in 0..12 {
        let soup = Pattern::soup(Rect::new(0, 0, 12, 12), 0.5, seed).unwrap();
        let found = identify(&soup);
        let objects = checked_objects(&after(&soup, found.lifespan().unwrap()));
        assert_eq!(
            (Some(&Census::from_iter(&objects)), active(&objects)),
            (found.census(), 0),
            "seed {seed}"
        );
    }
}

#[test]
fn oscillators_have_their_published_heat_and_volatility() {
    for (name, heat, rotor, stator) in
        [("blinker", 4.0, 4, 1), ("toad", 8.0, 8, 2), ("beacon", 2.0, 2, 6), ("pulsar", 128.0 / 3.0, 64, 24)]
    {
        let oscillator = at(name, 70, -9);
        let found = identify(&oscillator);
        let oscillation = found.oscillation().unwrap();
        let figures =
            (oscillation.heat(), oscillation.rotor().population(), oscillation.stator().population());
        assert_eq!(figures, (heat, rotor, stator), "{name}");
        assert_eq!(oscillation.volatility(), rotor as f64 / (rotor + stator) as f64);
        assert!(oscillation.stator().cells().all(|cell| oscillator.is_alive(cell)));
        assert_eq!(checked_objects(&oscillator)[0].oscillation(), Some(oscillation));
    }
    assert!(identify(&pattern(BLOCK)).oscillation().is_none());
}

#[test]
fn too_little_memory_is_an_error() {
    let soup = Pattern::soup(Rect::new(0, 0, 500, 500), 0.4, 1).unwrap();
    let error = analysis::objects_with(&soup, Control::new().max_memory(1 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}

#[test]
fn the_catalog_has_every_name_that_an_object_gets() {
    let mut named = 0;
    for entry in catalog::names() {
        let found = identify(&pattern(entry));
        assert_eq!(found.name().is_some(), found.apgcode().is_some(), "{entry}");
        if let Some(name) = found.name() {
            assert_eq!(catalog::get(name).unwrap(), pattern(entry));
            named += 1;
        }
    }
    assert!(named > 290, "{named}");
}

#[cfg(feature = "serde")]
#[test]
fn reports_can_be_written_in_a_binary_format() {
    let gun = postcard::to_allocvec(&identify(&pattern("gosper-gun"))).unwrap();
    assert_eq!(postcard::from_bytes(&gun), Ok(("gun", Some(30u64))));
    let blinker = postcard::to_allocvec(&checked_objects(&pattern("blinker"))[0]).unwrap();
    assert_eq!(postcard::from_bytes(&blinker), Ok((Some("xp2_7"), Some("blinker"), "oscillator")));
}
