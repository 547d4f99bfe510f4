//! Random soups.

use crate::limits::Budget;
use crate::quadtree::Canvas;
use crate::random::Random;
use crate::{Cell, Error, ErrorKind, Pattern, Rect, Result};

/// Below this density it is quicker to draw the places of the live cells than every cell.
const SPARSE: f64 = 1.0 / 256.0;

impl Pattern {
    /// A soup: each cell of `area` is alive with probability `density`.
    ///
    /// The same arguments give the same cells on every machine. Time and memory follow the live
    /// cells, so a thin soup may be vast.
    ///
    /// ```
    /// use sparselife::{Pattern, Rect};
    ///
    /// let soup = Pattern::soup(Rect::new(0, 0, 100, 100), 0.5, 7)?;
    /// assert!((4_800..5_200).contains(&soup.population()));
    /// assert_eq!(soup, Pattern::soup(Rect::new(0, 0, 100, 100), 0.5, 7)?);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `density` is not between 0 and 1, `area` reaches outside [the plane](Rect::PLANE), or the
    /// soup would not fit the [default memory budget](crate::UniverseBuilder::max_memory).
    pub fn soup(area: Rect, density: f64, seed: u64) -> Result<Pattern> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                format!("a soup's density is between 0 and 1, not {density}"),
            ));
        } else if !Rect::PLANE.contains_rect(area) {
            return Err(Error::outside_plane(format_args!("a soup of {area}")));
        } else if area.is_empty() {
            return Ok(Pattern::new());
        }
        let expected = area.width as f64 * area.height as f64 * density;
        let leaves = u128::from(area.width.div_ceil(16)) * u128::from(area.height.div_ceil(16));
        let (mut canvas, mut random) = (Canvas::new(&Budget::default()), Random::new(seed));
        canvas.check_room(leaves.min(expected as u128))?;
        let place =
            |x: u64, y: u64| Cell::new(area.x.wrapping_add_unsigned(x), area.y.wrapping_add_unsigned(y));
        if density < SPARSE {
            // Throws land on cells at random. The series is −ln(1 − density) / density, which makes
            // up for throws that hit one cell twice.
            let throws = expected * (1.0 + density * (0.5 + density * (1.0 / 3.0 + density / 4.0)));
            for _ in 0..poisson(throws, &mut random) {
                canvas.set(place(random.below(area.width), random.below(area.height)))?;
            }
        } else {
            let chance = (density * (1u64 << 32) as f64) as u64;
            for y in 0..area.height {
                for x in (0..area.width).step_by(64) {
                    let inside = u64::MAX >> (64 - (area.width - x).min(64));
                    canvas.set_bits(place(x, y), random_bits(chance, &mut random) & inside)?;
                }
            }
        }
        Ok(Pattern::new().with_tree(canvas.finish()?))
    }
}

/// 64 bits, each set with probability `chance` / 2^32: one random word for each binary digit.
fn random_bits(chance: u64, random: &mut Random) -> u64 {
    if chance >> 32 != 0 {
        return u64::MAX;
    }
    (chance.trailing_zeros()..32).fold(0, |bits, digit| {
        if chance >> digit & 1 == 0 { bits & random.next() } else { bits | random.next() }
    })
}

/// A Poisson count with this mean, by Knuth's product of uniform numbers, a unit of the mean at a
/// time. It uses only arithmetic that every machine rounds alike.
fn poisson(mean: f64, random: &mut Random) -> u64 {
    let mut uniform = || (random.next() >> 11) as f64 / (1u64 << 53) as f64;
    let mut count = 0;
    for unit in 0..mean.ceil() as u64 {
        let mut product = uniform();
        while product > 1.0 / std::f64::consts::E {
            // The last unit is only partly there.
            count += u64::from(uniform() < mean - unit as f64);
            product *= uniform();
        }
    }
    count
}
