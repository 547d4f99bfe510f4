//! Lanes and timings, and making a ship from them.

use sparselife::analysis::{Flight, identify};
use sparselife::construct::aim;
use sparselife::{Control, Orientation, Pattern};

use crate::{pattern, under};

fn flight_of(ship: &Pattern) -> Flight {
    identify(ship).unwrap().flight().unwrap()
}

fn aimed(subject: &Pattern, flight: Flight) -> Pattern {
    subject.placed(aim(subject, flight, Control::new()).unwrap()).unwrap()
}

#[test]
fn the_lane_and_the_timing_are_as_the_manual_defines_them() {
    for (name, orientation) in [
        ("glider", Orientation::Rotate90),
        ("lwss", Orientation::Transpose),
        ("sir-robin", Orientation::Identity),
    ] {
        let turned = pattern(name).oriented(orientation).unwrap();
        let (dx, dy) = flight_of(&turned).direction.step();
        let mut ship = turned.moved_to((-80 * dx.signum() - 3, -80 * dy.signum() + 5).into()).unwrap();
        let flight = flight_of(&ship);

        let mut lane = i64::MAX;
        let mut timing = 0;
        while ship.cells().all(|cell| cell.x * dx + cell.y * dy < 0) {
            lane = ship.cells().map(|cell| cell.y * dx - cell.x * dy).fold(lane, i64::min);
            ship = ship.advanced(1).unwrap();
            timing += 1;
        }
        assert_eq!((flight.lane, flight.timing), (lane, timing), "{name}");
    }
}

#[test]
fn a_flight_fixes_every_cell_of_a_ship() {
    for name in ["glider", "lwss", "loafer", "weekender", "swan", "sir-robin"] {
        let standard = pattern(name);
        for (index, orientation) in (0..).zip(Orientation::ALL) {
            let turned = standard.advanced(3 * index as u64).unwrap().oriented(orientation).unwrap();
            let ship = turned.shifted(1_000_003 * (index - 4), 17 - 5 * index).unwrap();
            let flight = flight_of(&ship);
            assert_eq!(aimed(&standard, flight), ship, "{name} {orientation}");
            assert_eq!(flight_of(&ship.advanced(5).unwrap()), flight.delayed(-5));
            assert!(name != "glider" || flight.variant == 0);
        }
    }
}

#[test]
fn a_stream_has_the_flight_of_its_ship_and_a_gun_is_aimed_by_the_first() {
    for name in ["gosper-gun", "bi-gun", "mwss-gun", "p60-gun"] {
        let gun = pattern(name);
        let identity = identify(&gun).unwrap();
        for stream in identity.streams() {
            assert_eq!(
                stream.flight(),
                Some(flight_of(stream.ship()).delayed(stream.ship().generation() as i64))
            );
        }
        let wanted = Flight::new(if name == "mwss-gun" { "n" } else { "ne" }.parse().unwrap(), 7, 333);
        let stream = &identity.streams()[0];
        let ship_then = aimed(stream.ship(), wanted.delayed(-(stream.ship().generation() as i64)));
        let gun_then = aimed(&gun, wanted).advanced(stream.ship().generation()).unwrap();
        assert!((ship_then - gun_then).is_empty(), "{name}");
    }
}

#[test]
fn what_cannot_be_aimed_is_refused() {
    let east = Flight::new("e".parse().unwrap(), 0, 0);
    let mut third = east;
    third.variant = 2;
    for (subject, flight, words) in [
        (pattern("glider"), east, "cannot be turned to fly e"),
        (pattern("lwss"), third, "variants are 0 to 1"),
        (pattern("block"), east, "still-life"),
        (under("Life:T20,20", "lwss"), east, "unbounded plane"),
    ] {
        let error = aim(&subject, flight, Control::new()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_flight_is_read_as_it_is_written() {
    let mut flight = Flight::new("-2:1".parse().unwrap(), -7, 1_000);
    assert_eq!(" -2:1, -7, 1e3".parse::<Flight>().unwrap(), flight);
    flight.variant = 3;
    assert_eq!(flight.to_string(), "-2:1,-7,1000,3");
    assert_eq!("-2:1,-7,1000,3".parse::<Flight>().unwrap(), flight);
    for bad in ["", "se,1", "se,1,x", "se,1,2,-1", "se,1,2,3,4"] {
        assert!(bad.parse::<Flight>().unwrap_err().to_string().contains("is no flight"), "{bad}");
    }
}
