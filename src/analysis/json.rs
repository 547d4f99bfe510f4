//! The reports as `serde` writes them. A field that does not apply is present, as `null`.
//!
//! Nothing here uses `#[serde(flatten)]`, which binary formats such as postcard cannot write.

use serde::{Serialize, Serializer};

use super::space::Vector;
use super::{Census, Identity, Kind, Object, Oscillation, Stream};
use crate::{Rect, Rule};

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Serialize)]
#[serde(rename = "Identity")]
struct IdentityFields<'a> {
    kind: Kind,
    period: Option<u64>,
    displacement: Option<Vector>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    lifespan: Option<u64>,
    census: Option<&'a Census>,
    emitted: Option<&'a Census>,
    rate: Option<f64>,
    rule: Rule,
    generation: u64,
    population: u128,
    bounds: Option<Rect>,
    mechanism: Option<Rect>,
    mechanism_population: Option<u128>,
    streams: Option<&'a [Stream]>,
    heat: Option<f64>,
    volatility: Option<f64>,
    rotor: Option<u128>,
    stator: Option<u128>,
}

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let OscillationFields { heat, volatility, rotor, stator } = OscillationFields::of(self.oscillation());
        let fields = IdentityFields {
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
            heat,
            volatility,
            rotor,
            stator,
        };
        fields.serialize(serializer)
    }
}

#[derive(Serialize)]
#[serde(rename = "Stream")]
struct StreamFields<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    period: u64,
    displacement: Vector,
    speed: String,
    interval: u64,
    /// When and where one ship is.
    generation: u64,
    bounds: Option<Rect>,
}

impl Serialize for Stream {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = StreamFields {
            apgcode: self.apgcode(),
            name: self.name(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            interval: self.interval(),
            generation: self.ship().generation(),
            bounds: self.ship().bounds(),
        };
        fields.serialize(serializer)
    }
}

#[derive(Serialize)]
#[serde(rename = "Object")]
struct ObjectFields<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    kind: Kind,
    bounds: Rect,
    period: Option<u64>,
    displacement: Option<Vector>,
    speed: Option<String>,
    population: u128,
    heat: Option<f64>,
    volatility: Option<f64>,
    rotor: Option<u128>,
    stator: Option<u128>,
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let OscillationFields { heat, volatility, rotor, stator } = OscillationFields::of(self.oscillation());
        let fields = ObjectFields {
            apgcode: self.apgcode(),
            name: self.name(),
            kind: self.kind(),
            bounds: self.bounds(),
            period: self.period(),
            displacement: self.displacement(),
            speed: self.speed(),
            population: self.pattern().population(),
            heat,
            volatility,
            rotor,
            stator,
        };
        fields.serialize(serializer)
    }
}

/// The rotor and the stator are written as their numbers of cells.
#[derive(Serialize)]
#[serde(rename = "Oscillation")]
struct OscillationFields {
    heat: Option<f64>,
    volatility: Option<f64>,
    rotor: Option<u128>,
    stator: Option<u128>,
}

impl OscillationFields {
    fn of(oscillation: Option<&Oscillation>) -> Self {
        Self {
            heat: oscillation.map(Oscillation::heat),
            volatility: oscillation.map(Oscillation::volatility),
            rotor: oscillation.map(|oscillation| oscillation.rotor().population()),
            stator: oscillation.map(|oscillation| oscillation.stator().population()),
        }
    }
}

impl Serialize for Oscillation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        OscillationFields::of(Some(self)).serialize(serializer)
    }
}
