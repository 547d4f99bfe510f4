//! Apgcodes: a prefix such as `xq4_`, then the cells in extended Wechsler format.
//!
//! The cells are cut into strips five rows high, with `z` between them. A column of a strip is a
//! digit in base 32, top cell least significant. `w` stands for two empty columns, `x` for three,
//! and `y` with a digit in base 36 for 4 to 39.

use std::collections::BTreeMap;

use super::Warning;
use super::draft::Draft;
use super::pen::Pen;
use super::source::Source;
use crate::quadtree::{Tree, set_bits};
use crate::{Cell, Result};

const STRIP_HEIGHT: u64 = 5;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

fn digit_value(byte: u8) -> Option<u32> {
    char::from(byte).to_digit(36).filter(|_| !byte.is_ascii_uppercase())
}

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Tree> {
    let is_still_life = source.ahead(2)?.starts_with(b"xs");
    source.pass(2);
    let stated = source.integer("a population or a period")?.unsigned_abs();
    source.expect("_")?;
    if source.peek()?.and_then(digit_value).is_none() {
        return Err(source.unexpected("a digit or a small letter"));
    }
    let (mut pen, mut column) = (Pen::new(draft.budget), Cell::new(0, 0));
    while let Some(value) = source.take(digit_value)? {
        match DIGITS[value as usize] {
            b'w' => column.x += 2,
            b'x' => column.x += 3,
            b'y' => match source.take(digit_value)? {
                Some(more) => column.x += 4 + i64::from(more),
                None => return Err(source.unexpected("a digit or a small letter after 'y'")),
            },
            b'z' => column = Cell::new(0, column.y + STRIP_HEIGHT as i64),
            _ => {
                set_bits(value.into())
                    .try_for_each(|row| pen.dot(Cell::new(column.x, column.y + i64::from(row))))?;
                column.x += 1;
            }
        }
    }
    if source.skip_whitespace()?.is_some() {
        return Err(source.unexpected("one apgcode of digits and small letters"));
    }
    let tree = pen.finish()?;
    if is_still_life && tree.population() != stated {
        draft.warn(Warning::WrongPopulation(stated));
    }
    Ok(tree)
}

/// The Wechsler text of `cells`, given in any order, as they lie in their bounds. Its length grows
/// with their extent, which the caller must keep in check.
pub(crate) fn wechsler(cells: &[Cell]) -> String {
    let Some(corner) = cells.iter().copied().reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y))) else {
        return "0".into();
    };
    let mut columns: BTreeMap<(u64, u64), usize> = BTreeMap::new();
    for cell in cells {
        let (x, y) = (cell.x.abs_diff(corner.x), cell.y.abs_diff(corner.y));
        *columns.entry((y / STRIP_HEIGHT, x)).or_default() |= 1 << (y % STRIP_HEIGHT);
    }
    let (mut text, mut next_strip, mut next_x) = (String::new(), 0, 0);
    for ((strip, x), bits) in columns {
        while next_strip < strip {
            text.push('z');
            (next_strip, next_x) = (next_strip + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(39);
            match gap {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next_x += gap;
        }
        text.push(DIGITS[bits].into());
        next_x += 1;
    }
    text
}
