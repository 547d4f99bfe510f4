//! Recognising a spaceship by stepping it alone.
//!
//! Nothing here knows a glider. Any small group of cells that has the same shape in another place after
//! [`LAP`] generations is a ship under the present rule. In Life those are the glider and the three standard
//! spaceships.

use super::outline::{Offset, Outline};
use crate::geometry::Area;
use crate::kernel::Stepper;
use crate::quadtree::{Leaf, leaf_population, set_bits};

/// The generations after which a ship must recur. A *lap* starts at every multiple of it.
pub(super) const LAP: u64 = 4;

/// 32×32 cells, with column x in bit x of a row.
pub(super) type Window = [u32; 32];

/// The 15×15 cells in the middle of a window, in which a ship must lie. The eight or more cells around them
/// leave room for the ship to spread for a lap, and then to be moved back by a lap's flight.
pub(super) const MIDDLE: Area = Area { left: 9, top: 9, right: 24, bottom: 24 };

/// All that a ship does, apart from where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Course {
    /// Its cells in each generation of a lap, all measured from one *corner*.
    phases: [Leaf; LAP as usize],
    /// How far the corner moves from one lap to the next.
    pub(super) velocity: Offset,
    /// Around all the phases, measured from the corner.
    pub(super) outline: Outline,
}

impl Course {
    /// The course of `cells`, which lie in the [`MIDDLE`] and are at generation `phase` of a lap, if they
    /// are a ship. Also gives the place of its corner in the window during this lap.
    pub(super) fn of(cells: &Window, phase: usize, stepper: &Stepper) -> Option<(Course, Offset)> {
        let mut generations = [*cells; LAP as usize + 1];
        for later in 1..generations.len() {
            generations[later] = stepper.step_square(&generations[later - 1]);
        }
        let [first, .., last] = &generations;
        let (start, end) = (Area::around_bits(first)?, Area::around_bits(last)?);
        let velocity = (end.left - start.left, end.top - start.top);
        let has_same_size = end == start.shifted(velocity.0, velocity.1);
        if velocity == (0, 0) || !has_same_size || *last != moved(first, velocity) {
            return None;
        }

        // The generations of this lap that have passed are those of the next lap, moved back.
        let phases: [Window; LAP as usize] = std::array::from_fn(|in_lap| match in_lap.checked_sub(phase) {
            Some(ahead) => generations[ahead],
            None => moved(&generations[in_lap + LAP as usize - phase], (-velocity.0, -velocity.1)),
        });
        let overlaid: Window = std::array::from_fn(|y| phases.iter().fold(0, |row, phase| row | phase[y]));
        let bounds = Area::around_bits(&overlaid)?;
        if !Area::square(bounds.left, bounds.top, 16).covers(bounds) {
            return None;
        }
        let from_corner = |window: Window| -> Leaf {
            let rows = moved(&window, (-bounds.left, -bounds.top));
            std::array::from_fn(|y| rows[y] as u16)
        };
        let outline = outline_of(&from_corner(overlaid))?;
        Some((Course { phases: phases.map(from_corner), velocity, outline }, (bounds.left, bounds.top)))
    }

    pub(super) fn cells(&self, phase: usize) -> &Leaf {
        &self.phases[phase]
    }

    pub(super) fn population(&self, phase: usize) -> u64 {
        leaf_population(&self.phases[phase]).into()
    }
}

/// The places of the live cells of `leaf`.
pub(super) fn live_places(leaf: &Leaf) -> impl Iterator<Item = Offset> {
    (0..).zip(leaf).flat_map(|(y, &row)| set_bits(row.into()).map(move |x| (x.into(), y)))
}

fn outline_of(leaf: &Leaf) -> Option<Outline> {
    live_places(leaf).map(Outline::of_point).reduce(|outline, point| outline.union(&point))
}

/// The cells moved by less than the window's size. Those that leave the window are lost.
fn moved(cells: &Window, (right, down): Offset) -> Window {
    let (right, down) = (right as i32, down as isize);
    std::array::from_fn(|y| {
        let row = cells.get(y.wrapping_add_signed(-down)).copied().unwrap_or(0);
        (u64::from(row) << 32 >> (32 - right)) as u32
    })
}
