//! Putting a ship or a gun on a flight.

use super::invalid;
use crate::analysis::{Flight, Identifier, Kind, track_of};
use crate::{Control, Grid, Pattern, Placement, Result};

/// The placement that puts a spaceship on `flight`. For a gun it puts the [ship](crate::analysis::Stream::ship) of the
/// first stream there, so a later timing moves the gun further back.
///
/// Give the same placement to whatever should go along with the ship.
///
/// ```
/// use sparselife::analysis::{self, Flight};
/// use sparselife::{Control, catalog, construct};
///
/// let lwss = catalog::get("lwss")?;
/// let flight = Flight::new("s".parse()?, 10, 100);
/// let ship = lwss.placed(construct::aim(&lwss, flight, Control::new())?)?;
/// assert_eq!(analysis::identify(&ship)?.flight(), Some(flight));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If `pattern` is neither a spaceship nor a gun, or is on a bounded grid; if no rotation or reflection of a square that
/// its rule allows gives it that direction, or it lacks that variant; or if `control` stops the work.
pub fn aim(pattern: &Pattern, flight: Flight, control: Control<'_>) -> Result<Placement> {
    if pattern.rule().grid() != Grid::Unbounded {
        return Err(invalid(format!("lanes are for the unbounded plane, and not for {}", pattern.rule())));
    }
    let identity = Identifier::new().identify_with(pattern, control.clone())?;
    let (ship, generation, period) = match (identity.kind(), identity.period(), identity.streams()) {
        (Kind::Spaceship, Some(period), _) => (pattern.without_marks(), 0, period),
        (_, _, [stream, ..]) => (stream.ship().clone(), stream.ship().generation(), stream.period()),
        (kind, ..) => {
            return Err(invalid(format!(
                "only a spaceship or a gun with a stream can be aimed; its kind is {kind}"
            )));
        }
    };
    let track = track_of(&ship, period, control)?.ok_or_else(|| invalid("the ship is too large to aim"))?;
    flight.placement(&track, generation.into(), &pattern.rule().orientations())
}
