//! Censuses of periodic patterns, and censuses as values.

use sparselife::analysis::Kind;

use crate::*;

fn census_of(text: &str) -> Census {
    identify(&pattern(text)).census().unwrap().clone()
}

#[test]
fn a_periodic_pattern_of_several_objects_has_a_census() {
    let gliders: Pattern = (0..50).flat_map(|index| at("glider", 8 * index, 8 * index)).collect();
    for (start, kind, census) in [
        (after(&pattern("3o$bo!"), 20), Kind::Oscillator, "4 × blinker"),
        (pattern("2ob2o$2ob2o!"), Kind::StillLife, "2 × block"),
        (pattern("pulsar") | at(BLOCK, 1 << 50, 0), Kind::Oscillator, "1 × pulsar, 1 × block"),
        (gliders, Kind::Spaceship, "50 × glider"),
    ] {
        let found = identify(&start);
        assert_eq!((found.kind(), &*listed(found.census()), found.lifespan()), (kind, census, None));
    }
}

#[test]
fn objects_are_counted_though_their_common_cycle_is_too_large_to_list() {
    // 4,000 blocks in 210 phases. The tumbler has period 14 and the pentadecathlon 15.
    let blocks: Pattern = (0..4_000).flat_map(|index| at(BLOCK, index % 60 * 5, index / 60 * 5)).collect();
    let tumbler = at("bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!", -60, 0);
    let found = identify(&(blocks | tumbler | at("2bo4bo$2ob4ob2o$2bo4bo!", -30, 0)));
    assert_eq!((found.period(), found.apgcode()), (Some(210), None));
    let counts: Vec<u64> = found.census().unwrap().entries().map(|entry| entry.count).collect();
    assert_eq!(counts, [4_000, 1, 1]);
}

#[test]
fn censuses_add_up() {
    let light = census_of("3o$bo!");
    let pentomino = census_of("r-pentomino");
    let total: Census = [&light, &pentomino, &light].into_iter().sum();
    assert_eq!(total, &light + &pentomino + light.clone());
    assert_ne!(total, light + pentomino);
    assert_eq!((&total).into_iter().map(|entry| entry.count).sum::<u64>(), 33);
    let commonest: Vec<_> = total.into_iter().take(3).map(|entry| (entry.name, entry.count)).collect();
    assert_eq!(commonest, [(Some("blinker"), 12), (Some("block"), 8), (Some("glider"), 6)]);
}

#[cfg(feature = "cli")]
#[test]
fn a_census_is_a_map_in_json() {
    let census = census_of("3o$bo!") + census_of("2ob2o$2ob2o!");
    let text = serde_json::to_string(&census).unwrap();
    assert_eq!(text, r#"{"xp2_7":4,"xs4_33":2}"#);
    assert_eq!(serde_json::from_str::<Census>(&text).unwrap().to_string(), "4 × blinker, 2 × block");

    for (bad, complaint) in [
        (r#"{"block":1}"#, "not an apgcode"),
        (r#"{"xs4_33":1,"xs4_33":2}"#, "twice"),
        (r#"{"ov_p177":-1}"#, "-1"),
    ] {
        let error = serde_json::from_str::<Census>(bad).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
