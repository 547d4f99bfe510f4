//! Stops a gun's streams with eaters, whose places follow from the streams' lanes and timings.
//!
//! ```sh
//! cargo run --example eater [GUN]
//! ```
//!
//! GUN is a name from `sparselife list`, or a file. Each of its glider streams gets an eater.

use std::error::Error;

use sparselife::{Control, Pattern, analysis, catalog, construct};

/// The eater stands where a glider is this many generations after it has left the gun.
const DISTANCE: i64 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::env::args().nth(1).unwrap_or("gosper-gun".into());
    let gun = catalog::get(&source).or_else(|_| Pattern::open(&source))?;
    let identity = analysis::identify(&gun)?;
    if identity.streams().is_empty() {
        return Err(format!("{source} is not a gun").into());
    }

    // The one fact that is needed about the eater: here it eats this glider.
    let glider = catalog::get("glider")?;
    let eater = catalog::get("eater")?.shifted(4, 4)?;

    let mut stopped = gun;
    for stream in identity.streams() {
        let flight = stream
            .flight()
            .filter(|_| stream.name() == Some("glider"))
            .ok_or("an eater stops only gliders")?;
        println!(
            "gliders fly {} on lane {}, every {} generations",
            flight.direction,
            flight.lane,
            stream.interval()
        );

        // What puts the glider into the stream, well ahead of the gun's first one, puts the eater in its way.
        let ahead = flight.delayed(-i64::try_from(stream.ship().generation())? - DISTANCE);
        stopped |= eater.placed(construct::aim(&glider, ahead, Control::new())?)?;
    }

    // With every glider eaten, the gun has become an oscillator.
    let result = analysis::identify(&stopped.advanced(10_000)?)?;
    println!("the result: {} of period {}", result.kind(), result.period().unwrap_or(0));
    if result.kind() != analysis::Kind::Oscillator {
        return Err("some gliders still escape, or an eater is in the way of another stream".into());
    }
    Ok(())
}
