//! What `identify` says of one pattern, as JSON and as a line of CSV.

use serde::Serialize;
use sparselife::analysis::{Census, Identity, Kind, Oscillation, Stream};

use crate::failure::Failure;
use crate::table::{self, field};

pub(super) const CSV_HEADINGS: &str = "pattern,title,error,kind,name,apgcode,period,dx,dy,speed,lifespan,census,\
    emitted,rate,streams,ships_emitted,mechanism_x,mechanism_y,mechanism_width,mechanism_height,\
    mechanism_population,heat,volatility,generation,population,x,y,width,height,rule";

#[derive(Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    pub(super) identity: Identity,
    pub(super) ships_emitted: Option<u128>,
    pub(super) pattern: String,
    pub(super) title: Option<String>,
    /// Always `null`, so that a script can tell a report from a [`Failed`] pattern by this field.
    pub(super) error: Option<()>,
}

/// A pattern that could not be read, or that reached a limit.
#[derive(Serialize)]
pub(super) struct Failed {
    pub(super) pattern: String,
    /// Always `null`.
    kind: Option<Kind>,
    pub(super) error: String,
}

impl Report {
    pub(super) fn csv_line(&self) -> String {
        let identity = &self.identity;
        let oscillation = identity.oscillation();
        let seen = identity.seen();
        let streams: Vec<String> = identity.streams().iter().map(stream_field).collect();

        let mut fields = vec![self.pattern.clone(), field(self.title.as_ref()), String::new()];
        fields.extend([identity.kind().to_string(), field(identity.name()), field(identity.apgcode())]);
        fields.push(field(identity.period()));
        fields.extend(table::displacement_fields(identity.displacement()));
        fields.extend([field(identity.speed()), field(identity.lifespan())]);
        fields.extend([
            field(identity.census().map(census_field)),
            field(identity.emitted().map(census_field)),
        ]);
        fields.extend([field(identity.rate()), streams.join(" "), field(self.ships_emitted)]);
        fields.extend(table::rect_fields(identity.mechanism()));
        fields.push(field(identity.mechanism_population()));
        fields.extend([
            field(oscillation.map(Oscillation::heat)),
            field(oscillation.map(Oscillation::volatility)),
        ]);
        fields.extend([seen.generation.to_string(), seen.population.to_string()]);
        fields.extend(table::rect_fields(seen.bounds));
        fields.push(identity.rule().to_string());
        table::csv_line(fields)
    }
}

impl Failed {
    pub(super) fn new(pattern: String, failure: &Failure) -> Self {
        Self { pattern, kind: None, error: failure.to_string() }
    }

    /// The error, with the pattern's name before it unless it names the file itself.
    pub(super) fn message(&self) -> String {
        let file = self.pattern.rsplit_once(" #").map_or(&*self.pattern, |(file, _)| file);
        if self.error.starts_with(file) {
            self.error.clone()
        } else {
            format!("{}: {}", self.pattern, self.error)
        }
    }

    pub(super) fn csv_line(&self) -> String {
        let mut fields = vec![&*self.pattern, "", &self.error];
        fields.resize(CSV_HEADINGS.split(',').count(), "");
        table::csv_line(fields)
    }
}

/// Such as `xs4_33:8 xq4_153:6`.
fn census_field(census: &Census) -> String {
    let counts: Vec<String> =
        census.entries().map(|entry| format!("{}:{}", entry.apgcode, entry.count)).collect();
    counts.join(" ")
}

/// The apgcode, the displacement and the interval, such as `xq4_153:1:1:30`.
fn stream_field(stream: &Stream) -> String {
    let (dx, dy) = stream.displacement();
    format!("{}:{dx}:{dy}:{}", stream.apgcode(), stream.interval())
}
