//! Reading a window with many cells to a pixel.

use super::Universe;
use super::window::check_length;
use crate::engine::WORD_BITS;
use crate::geometry::Area;
use crate::{Error, ErrorKind, Pattern, Rect, Result};

/// With pixels of up to this side, it is quicker to read every cell as a bit than to walk a tree.
const CLOSE_SIDE: u64 = 8;

impl Universe {
    /// Writes to `populations` the number of live cells in each pixel of `window`, row by row from the top. A pixel is
    /// `side` × `side` cells, so a row has `window.width.div_ceil(side)` of them.
    ///
    /// The cost follows the pixels, and not the population. For that, from a side of 64 on, the cells within a quarter of a
    /// side of a pixel's border may be shared with the pixel beyond it, even if that lies outside the window. Otherwise the counts are exact.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe, catalog};
    /// let universe = Universe::new(&catalog::get("glider")?);
    /// let mut populations = [0.0; 4];
    /// universe.read_populations(Rect::new(0, 0, 4, 4), 2, &mut populations)?;
    /// assert_eq!(populations, [1.0, 1.0, 2.0, 1.0]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `side` is 0, or there is not exactly one number for each pixel.
    pub fn read_populations(&self, window: Rect, side: u64, populations: &mut [f64]) -> Result<()> {
        check_buffer(window, side, populations)?;
        if side <= CLOSE_SIDE {
            let read = |part, words: &mut [u32], stride| self.read_rows(part, words, stride);
            count_bits(read, self.bounds(), window.into(), side, populations);
        } else {
            self.pattern().count_in(window.into(), side, populations);
        }
        Ok(())
    }
}

impl Pattern {
    /// Writes the number of live cells in each pixel of `window`, as [`Universe::read_populations`] does.
    ///
    /// # Errors
    ///
    /// If `side` is 0, or there is not exactly one number for each pixel.
    pub fn read_populations(&self, window: Rect, side: u64, populations: &mut [f64]) -> Result<()> {
        check_buffer(window, side, populations)?;
        self.count_in(window.into(), side, populations);
        Ok(())
    }

    /// The same, for a buffer that is known to fit.
    pub(crate) fn count_in(&self, window: Area, side: u64, populations: &mut [f64]) {
        if side <= CLOSE_SIDE {
            let read = |part, words: &mut [u32], stride| self.read_rows(part, words, stride);
            count_bits(read, self.bounds(), window, side, populations);
        } else {
            self.tree().count_by_pixel(window, side, populations);
        }
    }
}

fn check_buffer(window: Rect, side: u64, populations: &[f64]) -> Result<()> {
    if side == 0 {
        return Err(Error::new(ErrorKind::InvalidArgument, "a pixel is at least 1 cell wide, not 0"));
    }
    check_length(
        window,
        (window.width.div_ceil(side), window.height.div_ceil(side)),
        populations.len(),
        "numbers",
    )
}

/// Counts the cells that `read` gives as rows of bits. They all lie within `bounds`.
fn count_bits(
    read: impl FnOnce(Rect, &mut [u32], usize),
    bounds: Option<Rect>,
    window: Area,
    side: u64,
    populations: &mut [f64],
) {
    populations.fill(0.0);
    let Some(part) = bounds.and_then(|bounds| window.intersection(bounds.into())) else { return };
    let side = side as usize;
    let columns = ((window.right - window.left) as usize).div_ceil(side);
    let (left, top) = ((part.left - window.left) as usize, (part.top - window.top) as usize);
    let part = part.to_rect();
    let stride = (part.width as usize).div_ceil(WORD_BITS);
    let mut words = vec![0; stride * part.height as usize];
    read(part, &mut words, stride);

    for (y, row) in (top..).zip(words.chunks_exact(stride)) {
        let pixels = &mut populations[y / side * columns..][..columns];
        for (index, &word) in row.iter().enumerate().filter(|&(_, &word)| word != 0) {
            let x = left + index * WORD_BITS;
            // The bits are lined up so that the lowest is the first column of a pixel.
            let mut bits = u64::from(word) << (x % side);
            let mut pixel = x / side;
            while bits != 0 {
                pixels[pixel] += f64::from((bits & ((1 << side) - 1)).count_ones());
                bits >>= side;
                pixel += 1;
            }
        }
    }
}
