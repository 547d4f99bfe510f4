//! Every way in which a ship can hit a target, and what comes of each.

mod contacts;

use std::sync::Arc;

use contacts::{Approach, Pair};
use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::invalid;
use crate::analysis::{Flight, Identifier, Identity, Kind, track_of};
use crate::geometry::Area;
use crate::limits::Claim;
use crate::motion::{Cycle, Recurrence, Track};
use crate::rule::Isometry;
use crate::{Cell, Control, Error, ErrorKind, Grid, Pattern, Progress, Result};

/// The limit on the ship's cells times the target's, each in all phases together.
const MOST_PAIRS_OF_CELLS: u128 = 1 << 22;

/// What a collision takes, and each of its cells.
const BYTES_PER_COLLISION: usize = 4096;
const BYTES_PER_CELL: usize = 4 * size_of::<Cell>();

/// One way in which a ship hits a target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collision {
    /// The target where it was given, and the ship on its way there. It is named after the outcome.
    pub pattern: Pattern,
    /// That of the ship in `pattern`.
    pub flight: Flight,
    /// The last generation of `pattern` in which the two have had no effect on each other.
    pub contact: u64,
    /// What becomes of `pattern`.
    pub outcome: Identity,
    /// Whether the target ends up just as if nothing had hit it, as an eater does.
    pub is_target_unharmed: bool,
}

/// Lists the ways in which `ship`, coming from afar in any direction, can hit `target`: a still life, an oscillator or
/// another ship. Two ways are one if they are a rotation, reflection or shift of each other when the two first touch.
///
/// The cleanest outcomes come first: those with the fewest objects. Equal outcomes come together, the quickest first.
///
/// ```
/// use sparselife::{Control, catalog, construct};
///
/// let ways = construct::collide(&catalog::get("glider")?, &catalog::get("block")?, Control::new())?;
/// assert_eq!(ways.len(), 6);
/// assert_eq!(ways[0].pattern.name(), Some("nothing"));
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// If `ship` is no spaceship, `target` is not periodic, or they can never meet; if their rules differ, have a bounded grid or
/// cannot be [identified](Identifier::identify); if the ship's cells times the target's, in all their phases, pass 2^22; or
/// if `control` stops the work.
pub fn collide(ship: &Pattern, target: &Pattern, control: Control<'_>) -> Result<Vec<Collision>> {
    let ship = &ship.for_two_states("colliding")?;
    let target = &target.for_two_states("colliding")?;
    let rule = target.rule();
    if ship.rule() != rule {
        let other = rule.name_beside(&ship.rule());
        return Err(invalid(format!(
            "the rules differ: the ship has {}, and the target {other}",
            ship.rule()
        )));
    } else if rule.grid() != Grid::Unbounded {
        return Err(invalid(format!(
            "a ship comes from afar only on the unbounded plane, and not under {rule}"
        )));
    }
    let budget = control.budget();
    let control = control.with_budget(&budget);
    let ship_track = periodic(ship, "the ship", &[Kind::Spaceship], "a spaceship", &control)?;
    let kinds = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship];
    let target_track = periodic(target, "the target", &kinds, "periodic", &control)?;
    if ship_track.cycle.size() as u128 * target_track.cycle.size() as u128 > MOST_PAIRS_OF_CELLS {
        return Err(too_large());
    }

    let mut claim = Claim::new(&budget);
    let starts = starts(&ship_track.cycle, &target_track, target, &mut claim, &control)?;
    if starts.is_empty() {
        return Err(invalid(format!("under {rule} the ship and the target never meet")));
    }
    let total = starts.len() as u64;
    let mut collisions = Vec::new();
    for (done, start) in (0..).zip(starts) {
        let part = control.for_part(|part| Progress { done, total, ..part }).with_budget(&budget);
        let collision = start.run(target, target_track.cycle.recurrence.period, part);
        // The generation of one collision would mean nothing to the caller.
        collisions.push(collision.map_err(Error::without_generation)?);
    }
    collisions.sort_by_cached_key(|collision| {
        let census = collision.outcome.census();
        let objects = census.map_or(u64::MAX, |census| census.entries().map(|entry| entry.count).sum());
        let name = collision.pattern.name().map(String::from);
        (objects, !collision.is_target_unharmed, name, collision.settling_time())
    });
    Ok(collisions)
}

/// The track of `pattern`, which must be of one of the `kinds`. `subject` and `expected` are for the error.
fn periodic(
    pattern: &Pattern,
    subject: &str,
    kinds: &[Kind],
    expected: &str,
    control: &Control<'_>,
) -> Result<Track> {
    if pattern.is_empty() {
        return Err(invalid(format!("{subject} has no live cell")));
    }
    let identity = Identifier::new().identify_with(pattern, control.clone())?;
    let Some(period) = identity.period().filter(|_| kinds.contains(&identity.kind())) else {
        let fact = match (identity.kind(), identity.lifespan()) {
            (Kind::Settles, Some(lifespan)) => format!("it settles at generation {lifespan}"),
            (Kind::Dies, _) => "it dies out".to_owned(),
            (kind, _) => format!("its kind is \"{kind}\""),
        };
        return Err(invalid(format!("{subject} is not {expected} under {}: {fact}", pattern.rule())));
    };
    let is_small = pattern.population().saturating_mul(period.into()) <= MOST_PAIRS_OF_CELLS
        && pattern.bounds().is_some_and(|bounds| Area::from(bounds).longer_side() < 1 << 16);
    if !is_small {
        return Err(too_large());
    }
    track_of(pattern, period, control.clone())?.ok_or_else(too_large)
}

fn too_large() -> Error {
    let message = "to collide them, the ship's cells times the target's may be at most 2^22, counting all their phases, \
                   and each must be under 65,536 cells across";
    Error::new(ErrorKind::TooLarge, message)
}

/// A collision that has not been run.
struct Start {
    pattern: Pattern,
    flight: Flight,
    contact: u64,
}

/// One start for each different first contact. Their memory is added to `claim`.
fn starts(
    ship: &Cycle,
    track: &Track,
    target: &Pattern,
    claim: &mut Claim,
    control: &Control<'_>,
) -> Result<Vec<Start>> {
    let rule = target.rule();
    let symmetries = rule.symmetries();
    let orientations = rule.orientations();
    let mut known: HashSet<Vec<Cell>, FxBuildHasher> = HashSet::default();
    let mut starts = Vec::new();
    for &turn in &symmetries {
        let ship = Arc::new(turned(ship, turn));
        if ship.recurrence.has_velocity_of(track.cycle.recurrence) {
            continue;
        }
        let pair = Pair { ship: &ship, target: &track.cycle };
        for Approach { start, contact, generations } in pair.approaches(rule, control)? {
            control.check()?;
            let cells = pair.cells(contact);
            if !known.insert(symmetries.iter().map(|turn| turn.shape_of(&cells)).min().unwrap_or_default()) {
                continue;
            }
            let bytes = BYTES_PER_COLLISION + BYTES_PER_CELL * cells.len();
            claim.resize(u128::from(claim.bytes()) + bytes as u128, "the list of collisions")?;

            let Cell { x, y } = track.origin;
            let pattern = Pattern::from_iter(pair.cells(start)).with_rule(rule).shifted(x, y)?;
            let origin = Cell::new(x + start.offset.0, y + start.offset.1);
            let flight = Flight::of(
                &Track { cycle: ship.clone(), origin },
                -(start.ship_phase as i128),
                &orientations,
            );
            let flight =
                flight.ok_or_else(|| invalid("the target is too far from (0, 0) for lanes and timings"))?;
            starts.push(Start { pattern, flight, contact: generations });
        }
    }
    Ok(starts)
}

fn turned(cycle: &Cycle, turn: Isometry) -> Cycle {
    let turned_phase = |cells: &Vec<Cell>| {
        let mut cells: Vec<Cell> = cells.iter().map(|cell| turn.apply(cell.x, cell.y).into()).collect();
        cells.sort_unstable();
        cells
    };
    let (dx, dy) = cycle.recurrence.displacement;
    let recurrence = Recurrence { displacement: turn.apply(dx, dy), ..cycle.recurrence };
    Cycle::new(recurrence, cycle.phases.iter().map(turned_phase).collect(), None)
}

impl Start {
    /// Finds out what comes of it. The `target` has this `period`.
    fn run(self, target: &Pattern, period: u64, control: Control<'_>) -> Result<Collision> {
        let Start { pattern, flight, contact } = self;
        let outcome = Identifier::new().identify_with(&pattern, control.clone())?;
        let mut is_target_unharmed = false;
        if let Some(lifespan) = outcome.lifespan().filter(|_| outcome.kind() == Kind::Settles) {
            let later = |start: &Pattern| start.advanced_with(lifespan + period, control.clone());
            let alone = later(&target.clone().with_generation(0))?;
            let surroundings = Area::from(alone.bounds().unwrap_or_default()).grown(1);
            is_target_unharmed = later(&pattern)?.cropped(surroundings.to_rect()) == alone;
        }

        let mut name = outcome.census().map_or_else(|| outcome.kind().to_string(), ToString::to_string);
        if is_target_unharmed {
            name += " (target unharmed)";
        }
        // In a picture's small font, words are easier to read than `se,-1,40`.
        let Flight { direction, lane, timing, .. } = flight;
        let pattern =
            pattern.with_name(name).with_comments([format!("{direction}, lane {lane}, timing {timing}")]);
        Ok(Collision { pattern, flight, contact, outcome, is_target_unharmed })
    }
}

impl Collision {
    /// The generations from the [`contact`](Self::contact) until it has settled or died.
    pub fn settling_time(&self) -> Option<u64> {
        Some(self.outcome.lifespan()?.saturating_sub(self.contact))
    }
}

/// The fields are those of the command `collide`.
#[cfg(feature = "serde")]
impl serde::Serialize for Collision {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::serial::write_struct!(serializer, "Collision", {
            direction: self.flight.direction,
            lane: self.flight.lane,
            timing: self.flight.timing,
            variant: self.flight.variant,
            kind: self.outcome.kind(),
            census: self.outcome.census(),
            lifespan: self.outcome.lifespan(),
            contact: self.contact,
            target_unharmed: self.is_target_unharmed,
            pattern: self.pattern.to_string(),
        })
    }
}
