//! A window of the plane as rows of bits, on which an engine draws its cells.

use std::convert::Infallible;

use crate::geometry::Area;
use crate::quadtree::{Nodes, Square};

/// The cells in one word.
pub(crate) const WORD_BITS: usize = u32::BITS as usize;

/// Column x of the window is bit x % 32 of word x / 32 of its row.
///
/// Invariant: the bits beyond the window's right edge are clear.
#[derive(Debug)]
pub(crate) struct Bitmap<'a> {
    window: Area,
    words: &'a mut [u32],
    /// The number of words from the start of one row to the start of the next.
    stride: usize,
}

impl<'a> Bitmap<'a> {
    /// Clears `words`, which are `stride` for each row of `window`.
    pub(crate) fn cleared(window: Area, words: &'a mut [u32], stride: usize) -> Self {
        words.fill(0);
        Self { window, words, stride }
    }

    pub(crate) fn window(&self) -> Area {
        self.window
    }

    fn width(&self) -> usize {
        (self.window.right - self.window.left) as usize
    }

    /// The number of words of a row that hold cells.
    pub(super) fn words_across(&self) -> usize {
        self.width().div_ceil(WORD_BITS)
    }

    /// The bits of a row's `word` that stand for cells.
    fn bits_in_window(&self, word: usize) -> u32 {
        let cells = (self.width() - word * WORD_BITS).min(WORD_BITS);
        u32::MAX >> (WORD_BITS - cells)
    }

    /// Adds a patch of cells, as far as it lies in the window. Bit x of `rows[y]` is the cell
    /// (`left` + x, `top` + y).
    pub(super) fn draw<Row: Copy + Into<u32>>(&mut self, left: i128, top: i128, rows: &[Row]) {
        let patch =
            Area { left, top, right: left + 8 * size_of::<Row>() as i128, bottom: top + rows.len() as i128 };
        let Some(shown) = patch.intersection(self.window) else { return };
        let rows = &rows[(shown.top - top) as usize..(shown.bottom - top) as usize];
        let hidden_columns = (shown.left - left) as u32;
        let x = (shown.left - self.window.left) as usize;
        let y = (shown.top - self.window.top) as usize;

        // A row of the patch falls into one word, and perhaps the next.
        let (word, offset) = (x / WORD_BITS, x % WORD_BITS);
        let moved = rows.iter().map(|&row| u64::from(row.into() >> hidden_columns) << offset);
        self.add_words(word, y, moved.clone().map(|row| row as u32));
        if offset + (shown.right - shown.left) as usize > WORD_BITS {
            self.add_words(word + 1, y, moved.map(|row| (row >> WORD_BITS) as u32));
        }
    }

    /// Adds each of `rows` to the same `word` of a row, from the window's row `y` downward.
    #[inline(always)]
    pub(super) fn add_words(&mut self, word: usize, y: usize, rows: impl Iterator<Item = u32>) {
        let in_window = self.bits_in_window(word);
        let mut index = y * self.stride + word;
        for row in rows {
            self.words[index] |= row & in_window;
            index += self.stride;
        }
    }

    /// Adds the cells of `area`, which are given as `rows` of words like the bitmap's own.
    pub(super) fn draw_rows<'b>(&mut self, area: Area, rows: impl Iterator<Item = &'b [u32]>) {
        let Some(shown) = area.intersection(self.window) else { return };
        let last_word = self.words_across() - 1;
        let in_last_word = self.bits_in_window(last_word);
        // The window starts this many words and bits into a row of the area. The words may be negative.
        let start = self.window.left - area.left;
        let start_words = start.div_euclid(WORD_BITS as i128) as isize;
        let start_bits = start.rem_euclid(WORD_BITS as i128) as u32;

        let sources = rows.skip((shown.top - area.top) as usize);
        let targets = self.words.chunks_exact_mut(self.stride).skip((shown.top - self.window.top) as usize);
        for (source, target) in sources.zip(targets) {
            // A word of the window is the end of one word of the source, and the start of the next.
            let target = &mut target[..=last_word];
            add_row(target, source, start_words, |word| word >> start_bits);
            add_row(target, source, start_words + 1, |word| {
                (u64::from(word) << WORD_BITS >> start_bits) as u32
            });
            target[last_word] &= in_last_word;
        }
    }

    /// Adds the cells of a quadtree, at the cost of its leaves in the window.
    pub(super) fn draw_square(&mut self, nodes: &impl Nodes, root: Square) {
        let Ok(()) = root.for_each_leaf::<Infallible>(nodes, self.window, &mut |left, top, leaf| {
            self.draw(left, top, leaf);
            Ok(())
        });
    }
}

/// Adds to each `target[i]` the `part` of `source[i + offset]`, wherever both exist.
#[inline(always)]
fn add_row(target: &mut [u32], source: &[u32], offset: isize, part: impl Fn(u32) -> u32) {
    let target = target.get_mut((-offset).max(0) as usize..).unwrap_or_default();
    let source = source.get(offset.max(0) as usize..).unwrap_or_default();
    for (word, &cells) in target.iter_mut().zip(source) {
        *word |= part(cells);
    }
}
