//! Running a pattern without keeping its universe.

use crate::{Control, Orientation, Pattern, Result, Universe};

/// Three changes to a pattern, in this order: it is advanced, turned about (0, 0), and moved. Patterns that are given the
/// same placement stay as they were to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// How far it is advanced.
    pub generations: u64,
    /// How it is turned.
    pub orientation: Orientation,
    /// How far it is moved to the right, and down.
    pub shift: (i64, i64),
}

impl Pattern {
    /// The pattern after a placement, such as one from [`aim`](crate::construct::aim).
    ///
    /// # Errors
    ///
    /// As for [`advanced`](Self::advanced), [`oriented`](Self::oriented) and [`shifted`](Self::shifted).
    pub fn placed(&self, placement: Placement) -> Result<Pattern> {
        let (dx, dy) = placement.shift;
        self.advanced(placement.generations)?.oriented(placement.orientation)?.shifted(dx, dy)
    }

    /// The pattern so many `generations` later, with the same name, author and comments. To go on from there again and
    /// again, a [`Universe`] is quicker.
    ///
    /// ```
    /// let glider = sparselife::catalog::get("glider")?;
    /// assert_eq!(glider.advanced(8)?, glider.shifted(2, 2)?);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Universe::advance`].
    pub fn advanced(&self, generations: u64) -> Result<Pattern> {
        self.advanced_with(generations, Control::new())
    }

    /// [`advanced`](Self::advanced) within the limits of `control`.
    ///
    /// # Errors
    ///
    /// Also if `control` stops the work.
    pub fn advanced_with(&self, generations: u64, control: Control<'_>) -> Result<Pattern> {
        if generations == 0 {
            return Ok(self.clone());
        }
        let mut universe = Universe::builder().build_with(self, control.clone())?;
        universe.advance_with(generations, control)?;
        Ok(universe.into_pattern())
    }
}
