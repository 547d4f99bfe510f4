//! An identity in words.

use std::collections::BTreeMap;

use sparselife::Rect;
use sparselife::analysis::{Flight, Identity, Kind, Oscillation, Stream};
use sparselife::catalog::catagolue_address;

use crate::table::{self, field};
use crate::terminal::{counted, grouped};

/// The apgcode of several objects together is cut off after this many characters. Their census says more.
const LONGEST_JOINT_CODE: usize = 80;

/// So is that of a ship in a stream's line. The line `emits` has it in full.
const LONGEST_SHIP_NAME: usize = 24;

/// A line for each thing that applies. `ships_by` is the generation up to which a gun's ships are counted.
pub(super) fn in_full(identity: &Identity, ships_by: Option<u64>) -> String {
    let speed = identity.speed();
    let displacement = identity.displacement().filter(|_| speed.is_some());
    let oscillation = identity.oscillation();
    let mut rows = vec![
        ("kind", Some(identity.kind().to_string())),
        ("name", identity.name().map(String::from)),
        ("period", identity.period().map(grouped)),
        ("displacement", displacement.map(|(dx, dy)| format!("({dx}, {dy})"))),
        ("speed", speed),
        ("flight", identity.flight().map(describe_flight)),
        ("apgcode", apgcode(identity)),
        ("lifespan", identity.lifespan().map(grouped)),
        ("census", identity.census().map(ToString::to_string)),
        ("heat", oscillation.map(|it| format!("{} cells change in a generation", rounded(it.heat())))),
        ("volatility", oscillation.map(volatility)),
        ("mechanism", identity.mechanism_population().map(|cells| cells_in(cells, identity.mechanism()))),
        ("emits", emits(identity)),
    ];
    for stream in identity.streams() {
        rows.extend([
            ("stream", Some(describe_stream(stream))),
            ("flight", stream.flight().map(describe_flight)),
        ]);
    }
    rows.extend([
        ("ships", ships_by.and_then(|generation| ships(identity, generation))),
        ("rate", identity.rate().map(|rate| format!("{} cells a generation", rounded(rate)))),
        seen(identity),
        ("rule", Some(identity.rule().to_string())),
        (
            "catagolue",
            identity
                .apgcode()
                .filter(|_| identity.census().is_none())
                .and_then(|code| catagolue_address(code, identity.rule())),
        ),
    ]);
    let lines = rows.into_iter().filter_map(|(label, value)| Some(format!("{label:<14}{}", value?)));
    lines.collect::<Vec<_>>().join("\n")
}

/// What a row of a table says beside the kind, the period and the size.
pub(super) fn in_brief(identity: &Identity, ships_emitted: Option<u128>) -> String {
    let is_unknown = identity.kind() == Kind::Unknown;
    let census = identity.census().filter(|census| !census.is_empty()).map(ToString::to_string);
    let object = identity.name().or(identity.apgcode()).map(String::from);
    let parts = [
        is_unknown.then(|| format!("nothing proved by generation {}", grouped(identity.seen().generation))),
        identity.lifespan().map(|lifespan| format!("lifespan {}", grouped(lifespan))),
        identity.speed(),
        ships_emitted.map(|ships| counted(ships, "ship")),
        emits_in_brief(identity),
        census.or(object),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// The rectangle of a gun's mechanism, or of a periodic pattern. Other kinds have no lasting size.
pub(super) fn own_bounds(identity: &Identity) -> Option<Rect> {
    match identity.kind() {
        Kind::StillLife | Kind::Oscillator | Kind::Spaceship => identity.seen().bounds,
        _ => identity.mechanism(),
    }
}

fn apgcode(identity: &Identity) -> Option<String> {
    let code = identity.apgcode()?;
    if identity.census().is_none() || code.len() <= LONGEST_JOINT_CODE {
        return Some(code.to_owned());
    }
    let length = counted(code.len() as u64, "character");
    Some(format!("{} ({length}; --json has them all)", table::shortened(code, LONGEST_JOINT_CODE)))
}

fn volatility(oscillation: &Oscillation) -> String {
    let rotor = counted(oscillation.rotor().population(), "cell");
    let stator = counted(oscillation.stator().population(), "cell");
    format!("{}: a rotor of {rotor} and a stator of {stator}", rounded(oscillation.volatility()))
}

fn emits(identity: &Identity) -> Option<String> {
    Some(format!("{} every {}", identity.emitted()?, counted(identity.period()?, "generation")))
}

/// For a gun, its streams, such as `4 × glider every 144`. For other growth, what one period gives off.
fn emits_in_brief(identity: &Identity) -> Option<String> {
    if identity.streams().is_empty() {
        return Some(format!("emits {}", identity.emitted()?));
    }
    let mut counts: BTreeMap<(&str, u64), usize> = BTreeMap::new();
    for stream in identity.streams() {
        *counts.entry((stream.name().unwrap_or(stream.apgcode()), stream.interval())).or_default() += 1;
    }
    let mut parts = Vec::new();
    for ((ship, interval), count) in counts {
        parts.push(format!(
            "{count} × {} every {}",
            table::shortened(ship, LONGEST_SHIP_NAME),
            grouped(interval)
        ));
    }
    Some(parts.join(", "))
}

fn describe_stream(stream: &Stream) -> String {
    let ship = stream.name().unwrap_or(stream.apgcode());
    let (dx, dy) = stream.displacement();
    let interval = counted(stream.interval(), "generation");
    let place = field(stream.ship().bounds().map(Rect::top_left));
    let generation = grouped(stream.ship().generation());
    format!(
        "{} every {interval}, going ({dx}, {dy}) at {}; one is at {place} in generation {generation}",
        table::shortened(ship, LONGEST_SHIP_NAME),
        stream.speed()
    )
}

fn describe_flight(flight: Flight) -> String {
    let variant = if flight.variant > 0 { ", variant" } else { "" };
    format!("{flight} (direction, lane, timing{variant})")
}

fn ships(identity: &Identity, generation: u64) -> Option<String> {
    Some(format!(
        "{} emitted by generation {}",
        grouped(identity.ships_emitted(generation)?),
        grouped(generation)
    ))
}

/// The label and the text for the generation that the identity describes.
fn seen(identity: &Identity) -> (&'static str, Option<String>) {
    let seen = identity.seen();
    let cells = cells_in(seen.population, seen.bounds);
    match identity.kind() {
        Kind::StillLife | Kind::Oscillator | Kind::Spaceship => ("size", Some(cells)),
        Kind::Settles => ("settled size", Some(cells)),
        Kind::Dies | Kind::Gun => ("size", None),
        _ => ("last size", Some(format!("{cells} in generation {}", grouped(seen.generation)))),
    }
}

/// Such as `36 cells, 36×9 at (0, 0)`.
fn cells_in(population: u128, bounds: Option<Rect>) -> String {
    counted(population, "cell") + &field(bounds.map(|bounds| format!(", {bounds}")))
}

/// To four significant digits.
fn rounded(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}
