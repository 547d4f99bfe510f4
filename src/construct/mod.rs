//! Building with patterns: putting them together, finding an object in them, and listing collisions.
//!
//! | To | Use |
//! |---|---|
//! | put patterns together, and learn whether they overlap | [`combine`] |
//! | give a ship or a gun a direction, a lane and a timing | [`aim`] |
//! | find an object, and remove or replace it | [`find`] |
//! | list the ways in which a ship can hit something | [`collide`] |
//!
//! ```
//! use sparselife::{Control, analysis, catalog, construct};
//!
//! // Two guns whose streams destroy each other. The cleanest collision comes first.
//! let glider = catalog::get("glider")?;
//! let collision = &construct::collide(&glider, &glider, Control::new())?[0];
//! let target = analysis::identify(&glider)?.flight().unwrap();
//!
//! let gun = catalog::get("gosper-gun")?;
//! let mut guns = Vec::new();
//! for flight in [target, collision.flight] {
//!     guns.push(gun.placed(construct::aim(&gun, flight.delayed(200), Control::new())?)?);
//! }
//! let scene = construct::combine(&guns, Control::new())?.pattern;
//! assert_eq!(scene.advanced(600)?, scene.advanced(630)?);
//! # Ok::<(), sparselife::Error>(())
//! ```

mod aim;
mod collide;
mod combine;
mod find;

pub use aim::aim;
pub use collide::{Collision, collide};
pub use combine::{Combined, combine};
pub use find::{Found, Match, find};

use crate::{Error, ErrorKind};

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, message)
}
