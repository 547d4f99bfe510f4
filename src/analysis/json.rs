//! The reports as `serde` writes them. A field that does not apply is present, as `null`.
//!
//! Nothing here uses `#[serde(flatten)]`, which binary formats such as postcard cannot write.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{Identity, Kind, Object, Oscillation, Stream};

/// Writes a struct called `$name` with the fields that are listed, and then those of `$oscillation`, if it is given.
macro_rules! write_struct {
    ($serializer:ident, $name:literal, { $($field:ident: $value:expr),* $(,)? } and $oscillation:expr) => {
        write_struct!($serializer, $name, {
            $($field: $value,)*
            heat: $oscillation.map(Oscillation::heat),
            volatility: $oscillation.map(Oscillation::volatility),
            rotor: $oscillation.map(|oscillation| oscillation.rotor().population()),
            stator: $oscillation.map(|oscillation| oscillation.stator().population()),
        })
    };
    ($serializer:ident, $name:literal, { $($field:ident: $value:expr),* $(,)? }) => {{
        let mut fields = $serializer.serialize_struct($name, [$(stringify!($field)),*].len())?;
        $(fields.serialize_field(stringify!($field), &$value)?;)*
        fields.end()
    }};
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "Identity", {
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
            rule: self.rule(),
            generation: self.seen().generation,
            population: self.seen().population,
            bounds: self.seen().bounds,
            mechanism: self.mechanism(),
            mechanism_population: self.mechanism_population(),
            streams: Some(self.streams()).filter(|streams| !streams.is_empty()),
        } and self.oscillation())
    }
}

impl Serialize for Stream {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "Stream", {
            apgcode: self.apgcode(),
            name: self.name(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            interval: self.interval(),
            generation: self.ship().generation(),
            bounds: self.ship().bounds(),
        })
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "Object", {
            apgcode: self.apgcode(),
            name: self.name(),
            kind: self.kind(),
            bounds: self.bounds(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            population: self.pattern().population(),
        } and self.oscillation())
    }
}

impl Serialize for Oscillation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "Oscillation", {} and Some(self))
    }
}
