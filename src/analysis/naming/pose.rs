//! The orientation and phase of an object: how it is made from the pattern that its name or its apgcode stands for.

use crate::motion::Cycle;
use crate::{Orientation, Pattern, catalog};

/// The standard form, advanced by `phase` generations and then turned to `orientation`, has the shape of the object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) orientation: Orientation,
    pub(crate) phase: u64,
}

impl Pose {
    /// That of the first phase of `cycle`, which has this `name` or else this `apgcode`. Where several would do, it has the
    /// first of the `orientations`.
    pub(crate) fn of(
        cycle: &Cycle,
        name: Option<&str>,
        apgcode: &str,
        orientations: &[Orientation],
    ) -> Option<Pose> {
        let standard: Pattern = name.map_or_else(|| apgcode.parse(), catalog::get).ok()?;
        let standard: Vec<_> = standard.cells().collect();
        let period = cycle.phases.len();
        for &orientation in orientations {
            let turned = orientation.isometry().shape_of(&standard);
            // The standard form comes `phase` generations before the present.
            let is_standard = |phase: &usize| {
                let cells = &cycle.phases[(period - phase) % period];
                cells.len() == turned.len() && Orientation::Identity.isometry().shape_of(cells) == turned
            };
            if let Some(phase) = (0..period).find(is_standard) {
                return Some(Pose { orientation, phase: phase as u64 });
            }
        }
        None
    }
}
