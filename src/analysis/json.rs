//! The reports as `serde` writes them. A field that does not apply is present, as `null`.

use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::naming::apgcode;
use super::{Census, Direction, Identity, Kind, Object, Oscillation, Stream};
use crate::Rule;
use crate::catalog::catagolue_address;
use crate::error::quoted;
use crate::serial::{write_as_text, write_struct};

/// As [`write_struct`], with the fields of an `Option` of a flight after those that are listed.
macro_rules! write_with_flight {
    ($serializer:ident, $name:literal, { $($field:ident: $value:expr),* $(,)? } and $flight:expr) => {
        write_struct!($serializer, $name, {
            $($field: $value,)*
            direction: $flight.map(|flight| flight.direction),
            lane: $flight.map(|flight| flight.lane),
            timing: $flight.map(|flight| flight.timing),
            variant: $flight.map(|flight| flight.variant),
        })
    };
}

/// As `$write`, with the fields of an `Option` of an oscillation after those that are listed.
macro_rules! write_with_oscillation {
    (
        $write:ident, $serializer:ident, $name:literal, { $($field:ident: $value:expr),* $(,)? }
        and $oscillation:expr $(, then { $($later:ident: $later_value:expr),* } and $flight:expr)?
    ) => {
        $write!($serializer, $name, {
            $($field: $value,)*
            heat: $oscillation.map(Oscillation::heat),
            volatility: $oscillation.map(Oscillation::volatility),
            rotor: $oscillation.map(|oscillation| oscillation.rotor().population()),
            stator: $oscillation.map(|oscillation| oscillation.stator().population()),
            $($($later: $later_value,)*)?
        } $(and $flight)?)
    };
}

write_as_text!(Kind);
write_as_text!(Direction);

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_with_oscillation!(write_with_flight, serializer, "Identity", {
            kind: self.kind(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            apgcode: self.apgcode(),
            name: self.name(),
            lifespan: self.lifespan(),
            census: self.census(),
            emitted: self.emitted(),
            rate: self.rate(),
            rule: self.rule().to_string(),
            generation: self.seen().generation,
            population: self.seen().population,
            bounds: self.seen().bounds,
            mechanism: self.mechanism(),
            mechanism_population: self.mechanism_population(),
            streams: Some(self.streams()).filter(|streams| !streams.is_empty()),
        } and self.oscillation(), then {
            catagolue: self.apgcode().and_then(|code| catagolue_address(code, self.rule()))
        } and self.flight())
    }
}

impl Serialize for Stream {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_with_flight!(serializer, "Stream", {
            apgcode: self.apgcode(),
            name: self.name(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            interval: self.interval(),
            generation: self.ship().generation(),
            bounds: self.ship().bounds(),
        } and self.flight())
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_with_oscillation!(write_with_flight, serializer, "Object", {
            apgcode: self.apgcode(),
            name: self.name(),
            kind: self.kind(),
            bounds: self.bounds(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            population: self.pattern().population(),
        } and self.oscillation(), then {
            orientation: self.orientation(),
            phase: self.phase()
        } and self.flight())
    }
}

impl Serialize for Oscillation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_with_oscillation!(write_struct, serializer, "Oscillation", {} and Some(self))
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries().map(|entry| (&entry.apgcode, entry.count)))
    }
}

impl<'de> Deserialize<'de> for Census {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Census, D::Error> {
        deserializer.deserialize_map(Counts)
    }
}

/// Reads a census, and refuses what no census could have written.
struct Counts;

impl<'de> Visitor<'de> for Counts {
    type Value = Census;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of apgcodes to their counts")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Census, M::Error> {
        let mut census = Census::default();
        while let Some((code, count)) = map.next_entry::<String, u64>()? {
            if !apgcode::is_well_formed(&code) {
                return Err(de::Error::custom(format_args!("{} is not an apgcode", quoted(&code))));
            }
            if census.count(&code) > 0 {
                return Err(de::Error::custom(format_args!("{} is counted twice", quoted(&code))));
            }
            if count > 0 {
                census.add(code, &Rule::LIFE, count);
            }
        }
        Ok(census)
    }
}
