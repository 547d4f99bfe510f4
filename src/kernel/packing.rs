//! Between rows that have a value for each cell, such as a byte, and rows that have a bit.
//!
//! Column x of a packed row is bit x % 32 of its word x / 32. Cells are converted a vector at a time, by way of
//! one byte for each.

use std::array::from_fn;

use bytemuck::cast;

use super::lanes::Lanes;
use super::{Job, run_fastest};

/// The cells that are converted at once. They fill two words.
const GROUP: usize = 64;

/// Packs each row of cells into the words that are paired with it. The last word that it reaches is filled up
/// with zeros, and any further words stay as they are.
pub(crate) fn pack<'a, T: Copy + 'a>(
    rows: impl Iterator<Item = (&'a [T], &'a mut [u32])>,
    is_alive: impl Fn(T) -> bool,
) {
    run_fastest(Pack { rows, is_alive });
}

/// Fills each row of cells from the words that are paired with it, which may be more than it needs.
pub(crate) fn unpack<'a, T: 'a>(
    rows: impl Iterator<Item = (&'a [u32], &'a mut [T])>,
    value_of: impl Fn(bool) -> T,
) {
    run_fastest(Unpack { rows, value_of });
}

struct Pack<I, F> {
    rows: I,
    is_alive: F,
}

impl<'a, T, I, F> Job for Pack<I, F>
where
    T: Copy + 'a,
    I: Iterator<Item = (&'a [T], &'a mut [u32])>,
    F: Fn(T) -> bool,
{
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (cells, words) in self.rows {
            let (groups, last_cells) = cells.as_chunks::<GROUP>();
            let (pairs, last_words) = words.split_at_mut(2 * groups.len());
            for (group, pair) in groups.iter().zip(pairs.as_chunks_mut().0) {
                *pair = pack_group::<L, T>(group, &self.is_alive);
            }
            let last_pair = pack_group::<L, T>(last_cells, &self.is_alive);
            for (word, bits) in last_words.iter_mut().zip(last_pair).take(last_cells.len().div_ceil(32)) {
                *word = bits;
            }
        }
    }
}

#[inline(always)]
fn pack_group<L: Lanes, T: Copy>(cells: &[T], is_alive: &impl Fn(T) -> bool) -> [u32; 2] {
    let mut bytes = [0u8; GROUP];
    for (byte, &cell) in bytes.iter_mut().zip(cells) {
        *byte = u8::from(is_alive(cell));
    }
    let bits = cast::<_, L>(bytes).nonzero_bytes();
    [bits as u32, (bits >> 32) as u32]
}

struct Unpack<I, F> {
    rows: I,
    value_of: F,
}

impl<'a, T, I, F> Job for Unpack<I, F>
where
    T: 'a,
    I: Iterator<Item = (&'a [u32], &'a mut [T])>,
    F: Fn(bool) -> T,
{
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        for (words, cells) in self.rows {
            let (groups, last_cells) = cells.as_chunks_mut::<GROUP>();
            let (pairs, last_words) = words.split_at(2 * groups.len());
            for (group, &pair) in groups.iter_mut().zip(pairs.as_chunks().0) {
                unpack_group::<L, T>(pair, group, &self.value_of);
            }
            let last_pair = from_fn(|index| last_words.get(index).copied().unwrap_or(0));
            unpack_group::<L, T>(last_pair, last_cells, &self.value_of);
        }
    }
}

#[inline(always)]
fn unpack_group<L: Lanes, T>([low, high]: [u32; 2], cells: &mut [T], value_of: &impl Fn(bool) -> T) {
    // Each cell's byte gets a copy of the packed byte that holds the cell, and then tests its own bit of that.
    let packed_bytes = (u128::from(high) << 32 | u128::from(low)).to_le_bytes();
    let copies = cast::<_, L>(BYTE_OF_CELL).look_up_bytes(&packed_bytes);
    let bytes: [u8; GROUP] = cast(L::splat(0).mark_bytes(0, copies, cast(BIT_OF_CELL)));
    for (cell, &byte) in cells.iter_mut().zip(&bytes) {
        *cell = value_of(byte & 1 != 0);
    }
}

/// For each cell of a group, the index of the packed byte that holds it, and the mask of its bit there.
const BYTE_OF_CELL: [[u8; 8]; 8] = [[0; 8], [1; 8], [2; 8], [3; 8], [4; 8], [5; 8], [6; 8], [7; 8]];
const BIT_OF_CELL: [[u8; 8]; 8] = [[1, 2, 4, 8, 16, 32, 64, 128]; 8];

#[cfg(test)]
mod tests {
    use std::iter::once;

    use super::*;
    use crate::kernel::{Kernel, run_on};
    use crate::random::Random;

    #[test]
    fn every_kernel_packs_and_unpacks_rows_of_every_length() {
        let mut random = Random::new(1);
        for kernel in Kernel::available() {
            for columns in 0..200usize {
                let cells: Vec<i16> = (0..columns).map(|_| random.below(2) as i16).collect();
                let mut expected = vec![0; columns.div_ceil(32)];
                for (column, &cell) in cells.iter().enumerate() {
                    expected[column / 32] |= (cell as u32) << (column % 32);
                }

                let mut words = vec![u32::MAX; expected.len()];
                run_on(kernel, Pack { rows: once((&cells[..], &mut words[..])), is_alive: |cell| cell == 1 });
                assert_eq!(words, expected, "{columns} columns on {kernel}");

                let mut back = vec![7; columns];
                run_on(kernel, Unpack { rows: once((&words[..], &mut back[..])), value_of: i16::from });
                assert_eq!(back, cells, "{columns} columns on {kernel}");
            }
        }
    }
}
