//! Stops a gun's stream with an eater, whose place is worked out from the stream's own figures.
//!
//! ```sh
//! cargo run --example eater [GUN]
//! ```
//!
//! GUN is a name from `sparselife list`, or a file. Each of its glider streams gets an eater.

use std::error::Error;

use sparselife::analysis::{self, Stream};
use sparselife::{Orientation, Pattern, Universe, catalog};

/// The eater stands this many cells down the stream from the place where a glider leaves the gun.
const DISTANCE: i64 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::env::args().nth(1).unwrap_or("gosper-gun".into());
    let gun = catalog::get(&source).or_else(|_| Pattern::open(&source))?;
    let identity = analysis::identify(&gun)?;
    if identity.streams().is_empty() {
        return Err(format!("{source} is not a gun").into());
    }

    let mut stopped = gun;
    for stream in identity.streams() {
        let eater = eater_for(stream)?;
        let place = eater.bounds().unwrap_or_default();
        println!(
            "gliders go {:?} every {} generations: eater {place}",
            stream.displacement(),
            stream.interval()
        );
        stopped |= eater;
    }

    // With every glider eaten, the gun has become an oscillator.
    let mut universe = Universe::new(&stopped);
    universe.advance(10_000)?;
    let result = analysis::identify(&universe.pattern())?;
    println!("the result: {} of period {}", result.kind(), result.period().unwrap_or(0));
    if result.kind() != analysis::Kind::Oscillator {
        return Err("some gliders still escape, or an eater is in the way of another stream".into());
    }
    Ok(())
}

/// An eater in the path of `stream`.
fn eater_for(stream: &Stream) -> Result<Pattern, Box<dyn Error>> {
    // The one fact that is needed about the eater: it eats this glider.
    let glider = catalog::get("glider")?;
    let eater = catalog::get("eater")?.shifted(4, 4)?;

    // Turn and move the two together, so that the glider becomes the stream's. That one may be in another
    // phase, so it is stepped until it has the same shape.
    let (dx, dy) = stream.displacement();
    let mut ship = Universe::new(&stream.ship().shifted(DISTANCE * dx, DISTANCE * dy)?);
    for _ in 0..stream.period() {
        let target = ship.bounds().unwrap_or_default();
        for orientation in Orientation::ALL {
            let turned = glider.oriented(orientation)?;
            if turned.moved_to(target.top_left())? == ship.pattern() {
                let from = turned.bounds().unwrap_or_default();
                return Ok(eater.oriented(orientation)?.shifted(target.x - from.x, target.y - from.y)?);
            }
        }
        ship.advance(1)?;
    }
    Err(format!("an eater does not stop {}", stream.name().unwrap_or(stream.apgcode())).into())
}
