//! Random soups.

use crate::quadtree::Canvas;
use crate::random::Random;
use crate::{Cell, Control, Error, ErrorKind, Pattern, Rect, Result};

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
        Self::soup_with(area, density, seed, Control::new())
    }

    /// [`soup`](Self::soup) within the limits of `control`.
    ///
    /// # Errors
    ///
    /// Also if `control` stops the work.
    pub fn soup_with(area: Rect, density: f64, seed: u64, control: Control<'_>) -> Result<Pattern> {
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
        let mut canvas = Canvas::new(&control.budget());
        let mut random = Random::new(seed);
        // The area may start inside a leaf, and so reach into one more.
        let leaves_along = |cells: u64| u128::from(cells.div_ceil(16)) + 1;
        let leaves = leaves_along(area.width) * leaves_along(area.height);
        canvas.reserve(leaves.min(expected_population(area, density) as u128))?;
        if density < SPARSE {
            scatter_cells(&mut canvas, area, density, &mut random, &control)?;
        } else {
            fill_rows(&mut canvas, area, density, &mut random, &control)?;
        }
        Ok(Pattern::new().with_tree(canvas.finish()?))
    }
}

fn expected_population(area: Rect, density: f64) -> f64 {
    area.width as f64 * area.height as f64 * density
}

fn cell_of(area: Rect, column: u64, row: u64) -> Cell {
    Cell::new(area.x.wrapping_add_unsigned(column), area.y.wrapping_add_unsigned(row))
}

/// Chooses the live cells one by one.
fn scatter_cells(
    canvas: &mut Canvas,
    area: Rect,
    density: f64,
    random: &mut Random,
    control: &Control<'_>,
) -> Result<()> {
    // Some cells are chosen twice, so more must be chosen, by a factor of −ln(1 − density) / density.
    // Its series is used because `ln` is not rounded alike on every machine.
    let factor = 1.0 + density * (0.5 + density * (1.0 / 3.0 + density / 4.0));
    for count in 0..poisson(expected_population(area, density) * factor, random) {
        control.check_now_and_then(count)?;
        let column = random.below(area.width);
        let row = random.below(area.height);
        canvas.set(cell_of(area, column, row))?;
    }
    Ok(())
}

/// Decides every cell, 64 at a time.
fn fill_rows(
    canvas: &mut Canvas,
    area: Rect,
    density: f64,
    random: &mut Random,
    control: &Control<'_>,
) -> Result<()> {
    let chance = (density * (1u64 << 32) as f64) as u64;
    let mut count = 0;
    for row in 0..area.height {
        for column in (0..area.width).step_by(64) {
            control.check_now_and_then(count)?;
            count += 1;
            let inside = u64::MAX >> (64 - (area.width - column).min(64));
            canvas.set_bits(cell_of(area, column, row), random_bits(chance, random) & inside)?;
        }
    }
    Ok(())
}

/// 64 bits, each set with probability `chance` / 2^32.
///
/// `&` with a random word takes a probability p to p/2, and `|` takes it to 1/2 + p/2. So each puts one
/// binary digit in front of p, and the digits of `chance` are gone through from the last.
fn random_bits(chance: u64, random: &mut Random) -> u64 {
    if chance >> 32 != 0 {
        return u64::MAX;
    }
    let mut bits = 0;
    for digit in chance.trailing_zeros()..32 {
        if chance >> digit & 1 == 0 {
            bits &= random.next();
        } else {
            bits |= random.next();
        }
    }
    bits
}

/// A Poisson count with this mean, by Knuth's product of uniform numbers, a unit of the mean at a
/// time. It uses only arithmetic that every machine rounds alike.
fn poisson(mean: f64, random: &mut Random) -> u64 {
    let mut uniform = || (random.next() >> 11) as f64 / (1u64 << 53) as f64;
    let mut count = 0;
    for unit in 0..mean.ceil() as u64 {
        let mut product = uniform();
        while product > 1.0 / std::f64::consts::E {
            // The mean ends in a fraction of a unit, whose events count only with that probability.
            count += u64::from(uniform() < mean - unit as f64);
            product *= uniform();
        }
    }
    count
}
