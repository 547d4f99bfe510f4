//! Which cells of an oscillator change, and how many.

use crate::analysis::runner::{Outcome, Runner};
use crate::analysis::shifting;
use crate::motion::Vector;
use crate::{Grid, Pattern, Result};

/// The heat, volatility, rotor and stator of an oscillator.
///
/// ```
/// use sparselife::{Cell, analysis, catalog};
///
/// let identity = analysis::identify(&catalog::get("blinker")?)?;
/// let blinker = identity.oscillation().unwrap();
/// assert_eq!((blinker.heat(), blinker.volatility()), (4.0, 0.8));
/// assert_eq!(blinker.rotor().population(), 4);
/// assert!(blinker.stator().cells().eq([Cell::new(1, 0)]));
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Oscillation {
    heat: f64,
    rotor: Pattern,
    stator: Pattern,
}

impl Oscillation {
    /// Runs `oscillator` through its `period`.
    pub(in crate::analysis) fn measure(
        runner: &mut Runner,
        oscillator: &Pattern,
        period: u64,
    ) -> Outcome<Self> {
        let mut universe = runner.universe(oscillator)?;
        let mut phase = oscillator.clone();
        let mut rotor = Pattern::new();
        let mut changes = 0.0;
        for generation in 1..=period {
            let next = if generation == period {
                oscillator.clone()
            } else {
                runner.snapshot_at(&mut universe, generation)?
            };
            let changed = phase ^ &next;
            changes += changed.population() as f64;
            rotor |= changed;
            phase = next;
        }
        let stator = Pattern::new() | (oscillator - &rotor);
        Ok(Self { heat: changes / period as f64, rotor, stator })
    }

    /// The same oscillation in another place.
    pub(crate) fn shifted(&self, grid: Grid, shift: Vector) -> Result<Self> {
        let rotor = shifting::shifted(grid, &self.rotor, shift)?;
        let stator = shifting::shifted(grid, &self.stator, shift)?;
        Ok(Self { heat: self.heat, rotor, stator })
    }

    /// The number of cells that are born or die in a generation, on average.
    pub fn heat(&self) -> f64 {
        self.heat
    }

    /// The rotor's share of all the cells that are ever alive, from 0 to 1.
    pub fn volatility(&self) -> f64 {
        let rotor = self.rotor.population() as f64;
        rotor / (rotor + self.stator.population() as f64)
    }

    /// The cells that are alive in some phases and dead in others.
    pub fn rotor(&self) -> &Pattern {
        &self.rotor
    }

    /// The cells that are alive in every phase.
    pub fn stator(&self) -> &Pattern {
        &self.stator
    }
}
