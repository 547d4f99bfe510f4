//! Reading a window of a universe or a pattern into the caller's buffer, without making a tree.
//!
//! Every engine draws on rows of bits. Bytes are made from those.

use super::{Changes, Universe};
use crate::engine::{Bitmap, State, WORD_BITS};
use crate::kernel::packing::unpack;
use crate::quadtree::Tree;
use crate::{Error, ErrorKind, Pattern, Rect, Result};

impl Universe {
    /// Writes the cells of `window` to `bytes`, row by row from the top: 1 for a live cell and 0 for a dead one.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe, catalog};
    /// let mut universe = Universe::new(&catalog::get("blinker")?);
    /// universe.advance(1)?;
    /// let mut bytes = [0; 6];
    /// universe.read_bytes(Rect::new(0, 0, 3, 2), &mut bytes)?;
    /// assert_eq!(bytes, [0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width × height` bytes.
    pub fn read_bytes(&self, window: Rect, bytes: &mut [u8]) -> Result<()> {
        read_bytes(|bitmap| self.held().draw_on(bitmap), window, bytes)
    }

    /// Like [`read_bytes`](Self::read_bytes), with the [state](Self::state) of each cell.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe};
    /// let mut wire = Universe::new(&"x = 4, y = 1, rule = WireWorld\nBA2C!".parse()?);
    /// wire.advance(1)?;
    /// let mut states = [0; 4];
    /// wire.read_states(Rect::new(0, 0, 4, 1), &mut states)?;
    /// assert_eq!(states, [3, 2, 1, 3]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width × height` bytes.
    pub fn read_states(&self, window: Rect, states: &mut [u8]) -> Result<()> {
        if self.rule().state_count() == 2 {
            return self.read_bytes(window, states);
        }
        check_length(window, (window.width, window.height), states.len(), "bytes")?;
        self.pattern_in(window).read_states(window, states)
    }

    /// Like [`read_bytes`](Self::read_bytes), with a bit for each cell. A row is `width.div_ceil(32)` words,
    /// and its column x is bit `x % 32` of word `x / 32`. The bits that are left over are cleared.
    ///
    /// ```
    /// # use sparselife::{Rect, Universe, catalog};
    /// let universe = Universe::new(&catalog::get("glider")?);
    /// let mut bits = [0; 3];
    /// universe.read_bits(Rect::new(0, 0, 3, 3), &mut bits)?;
    /// assert_eq!(bits, [0b010, 0b100, 0b111]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width.div_ceil(32) × height` words.
    pub fn read_bits(&self, window: Rect, bits: &mut [u32]) -> Result<()> {
        read_bits(|bitmap| self.held().draw_on(bitmap), window, bits)
    }

    /// Like [`read_bits`](Self::read_bits), and also tells how the cells differ from those that `bits` held.
    /// Given the same buffer for each frame, that is the cells born and died since the last one.
    ///
    /// ```
    /// # use sparselife::{Cell, Rect, Universe, catalog};
    /// let mut universe = Universe::new(&catalog::get("blinker")?);
    /// let (window, mut bits) = (Rect::new(0, -1, 3, 3), [0; 3]);
    /// universe.read_bits(window, &mut bits)?;
    /// universe.advance(1)?;
    /// let changes = universe.read_changes(window, &mut bits)?;
    /// assert!(changes.born().eq([Cell::new(1, -1), Cell::new(1, 1)]));
    /// assert!(changes.died().eq([Cell::new(0, 0), Cell::new(2, 0)]));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `read_bits`.
    pub fn read_changes(&self, window: Rect, bits: &mut [u32]) -> Result<Changes> {
        let mut readings = Vec::with_capacity(2 * bits.len());
        readings.extend_from_slice(bits);
        self.read_bits(window, bits)?;
        readings.extend_from_slice(bits);
        Ok(Changes::new(window, readings))
    }

    /// Like [`read_bits`](Self::read_bits), for `height` rows of `stride` words, which may be more than they need.
    pub(crate) fn read_rows(&self, window: Rect, words: &mut [u32], stride: usize) {
        read_rows(|bitmap| self.held().draw_on(bitmap), window, words, stride);
    }
}

impl Pattern {
    /// Writes the cells of `window` to `bytes`, as [`Universe::read_bytes`] does.
    ///
    /// ```
    /// # use sparselife::{Rect, catalog};
    /// let mut bytes = [0; 9];
    /// catalog::get("glider")?.read_bytes(Rect::new(0, 0, 3, 3), &mut bytes)?;
    /// assert_eq!(bytes, [0, 1, 0, 0, 0, 1, 1, 1, 1]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width × height` bytes.
    pub fn read_bytes(&self, window: Rect, bytes: &mut [u8]) -> Result<()> {
        read_bytes(|bitmap| self.draw_on(bitmap), window, bytes)
    }

    /// Writes the states of the cells of `window` to `states`, as [`Universe::read_states`] does.
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width × height` bytes.
    pub fn read_states(&self, window: Rect, states: &mut [u8]) -> Result<()> {
        if self.rule().state_count() == 2 && !self.lazy_tree().ready().is_some_and(Tree::has_states) {
            return self.read_bytes(window, states);
        }
        check_length(window, (window.width, window.height), states.len(), "bytes")?;
        states.fill(0);
        let mut digits = vec![0; states.len()];
        for plane in self.tree().planes().iter().rev() {
            read_bytes(|bitmap| plane.draw_on(bitmap), window, &mut digits)?;
            states.iter_mut().zip(&digits).for_each(|(state, digit)| *state = *state << 1 | digit);
        }
        Ok(())
    }

    /// Writes the cells of `window` to `bits`, as [`Universe::read_bits`] does.
    ///
    /// ```
    /// # use sparselife::{Rect, catalog};
    /// let mut bits = [0; 2];
    /// catalog::get("blinker")?.read_bits(Rect::new(-31, 0, 64, 1), &mut bits)?;
    /// assert_eq!(bits, [1 << 31, 0b11]);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless there are exactly `width.div_ceil(32) × height` words.
    pub fn read_bits(&self, window: Rect, bits: &mut [u32]) -> Result<()> {
        read_bits(|bitmap| self.draw_on(bitmap), window, bits)
    }

    fn draw_on(&self, bitmap: &mut Bitmap<'_>) {
        match self.lazy_tree().ready() {
            Some(tree) => tree.draw_on(bitmap),
            // The pattern has just come from an engine. A tree of the window is cheaper than one of it all.
            None => self.lazy_tree().cropped(bitmap.window()).draw_on(bitmap),
        }
    }

    /// As [`Universe::read_rows`].
    pub(crate) fn read_rows(&self, window: Rect, words: &mut [u32], stride: usize) {
        read_rows(|bitmap| self.draw_on(bitmap), window, words, stride);
    }
}

fn read_rows(draw: impl FnOnce(&mut Bitmap<'_>), window: Rect, words: &mut [u32], stride: usize) {
    let mut bitmap = Bitmap::cleared(window.into(), words, stride);
    if !window.is_empty() {
        draw(&mut bitmap);
    }
}

fn read_bits(draw: impl FnOnce(&mut Bitmap<'_>), window: Rect, bits: &mut [u32]) -> Result<()> {
    let stride = window.width.div_ceil(WORD_BITS as u64);
    check_length(window, (stride, window.height), bits.len(), "words")?;
    read_rows(draw, window, bits, stride as usize);
    Ok(())
}

fn read_bytes(draw: impl FnOnce(&mut Bitmap<'_>), window: Rect, bytes: &mut [u8]) -> Result<()> {
    check_length(window, (window.width, window.height), bytes.len(), "bytes")?;
    if window.is_empty() {
        return Ok(());
    }
    let width = window.width as usize;
    let stride = width.div_ceil(WORD_BITS);
    let mut words = vec![0; stride * window.height as usize];
    read_rows(draw, window, &mut words, stride);
    unpack(words.chunks_exact(stride).zip(bytes.chunks_exact_mut(width)), u8::from);
    Ok(())
}

/// Fails unless a buffer of `length` has `per_row` of the `unit` for each of so many `rows`.
pub(super) fn check_length(
    window: Rect,
    (per_row, rows): (u64, u64),
    length: usize,
    unit: &str,
) -> Result<()> {
    let needed = u128::from(per_row) * u128::from(rows);
    if needed == length as u128 {
        return Ok(());
    }
    let message = format!(
        "the window {window} needs a buffer of {needed} {unit}, {per_row} for each row, but it has {length}"
    );
    Err(Error::new(ErrorKind::InvalidArgument, message))
}
