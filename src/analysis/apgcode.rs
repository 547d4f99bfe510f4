//! The canonical apgcode of a periodic pattern, such as `xq4_153` for the glider.
//!
//! After the underscore come the cells, in *extended Wechsler* text. The pattern is cut into strips five
//! rows high, with a `z` between them. Each column of a strip is one digit of base 32, whose lowest bit
//! is the top row. Several empty columns are shortened to `w` (two), `x` (three), or `y` and a digit.
//!
//! Of all phases in all eight orientations the shortest text wins, and then the first in ASCII order.

use super::cycle::Cycle;
use super::lab::{Lab, Outcome};
use super::space::{area_of, longer_side};
use crate::{Cell, Orientation};

/// No code is written for a cycle with more cells than this in all its phases together.
pub(super) const MOST_CELLS: u128 = 1 << 19;

/// Nor for one that is wider or higher than this.
const LONGEST_SIDE: i128 = 10_000;

/// What stands before the class of an object that is too large for a code.
pub(super) const OVERSIZED: &str = "ov_";

const STRIP_HEIGHT: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// `y0` stands for this many empty columns, and `yz` for the longest gap.
const SHORTEST_Y_GAP: usize = 4;
const LONGEST_Y_GAP: usize = SHORTEST_Y_GAP + DIGITS.len() - 1;

/// What a cell of a phase takes while it is written: two copies, and its [`Bit`].
const BYTES_PER_CELL: usize = 2 * size_of::<Cell>() + size_of::<Bit>();

/// The apgcode, unless the cycle is too large for one.
pub(super) fn canonical(lab: &mut Lab, cycle: &Cycle) -> Outcome<Option<String>> {
    if cycle.size() as u128 > MOST_CELLS {
        return Ok(None);
    }
    let mut best: Option<String> = None;
    for phase in &cycle.phases {
        lab.charge_cells(2 * phase.len() as u128)?;
        let _claim = lab.claim(phase.len() as u128, BYTES_PER_CELL)?;
        let mut cells = phase.to_vec();
        if lab.space().is_torus() {
            // The phase may lie across the seam, but its shape does not.
            let (shape, _) = lab.shape(&cells.into_iter().collect())?;
            cells = shape.cells().collect();
        }
        if longer_side(area_of(&cells)) > LONGEST_SIDE {
            return Ok(None);
        }
        for orientation in Orientation::ALL {
            let text = wechsler(&oriented(&cells, orientation));
            if best.as_ref().is_none_or(|best| (text.len(), &text) < (best.len(), best)) {
                best = Some(text);
            }
        }
    }
    Ok(best.map(|text| format!("x{}_{text}", class(cycle))))
}

/// The apgcode; or for a cycle that is too large for one, `ov_` and its class, such as `ov_p177`.
pub(super) fn canonical_or_class(lab: &mut Lab, cycle: &Cycle) -> Outcome<String> {
    Ok(canonical(lab, cycle)?.unwrap_or_else(|| format!("{OVERSIZED}{}", class(cycle))))
}

/// Whether `code` is spelt like a result of [`canonical_or_class`].
#[cfg(feature = "serde")]
pub(super) fn is_well_formed(code: &str) -> bool {
    let is_class = |text: &str| {
        let number = text.strip_prefix(['s', 'p', 'q']).unwrap_or_default();
        !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_wechsler = |text: &str| !text.is_empty() && text.bytes().all(|byte| DIGITS.contains(&byte));
    match code.split_once('_') {
        Some(("ov", class)) => is_class(class),
        Some((prefix, cells)) => prefix.strip_prefix('x').is_some_and(is_class) && is_wechsler(cells),
        None => false,
    }
}

/// `s` and the population of a still life, or `p` and the period of an oscillator, or `q` and that of a ship.
fn class(cycle: &Cycle) -> String {
    match cycle.recurrence.period {
        period if cycle.recurrence.moves() => format!("q{period}"),
        1 => format!("s{}", cycle.size()),
        period => format!("p{period}"),
    }
}

fn oriented(cells: &[Cell], orientation: Orientation) -> Vec<Cell> {
    let (transpose, negate_x, negate_y) = orientation.parts();
    let orient = |cell: &Cell| {
        let (x, y) = if transpose { (cell.y, cell.x) } else { (cell.x, cell.y) };
        Cell::new(if negate_x { -x } else { x }, if negate_y { -y } else { y })
    };
    cells.iter().map(orient).collect()
}

/// A live cell, as a bit of one digit. These sort in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bit {
    strip: usize,
    column: usize,
    value: usize,
}

/// Extended Wechsler text for `cells`, from the top-left corner of their bounds.
fn wechsler(cells: &[Cell]) -> String {
    let corner = area_of(cells).to_rect().top_left();
    let bit_of = |cell: &Cell| {
        let column = cell.x.abs_diff(corner.x) as usize;
        let row = cell.y.abs_diff(corner.y) as usize;
        Bit { strip: row / STRIP_HEIGHT, column, value: 1 << (row % STRIP_HEIGHT) }
    };
    let mut bits: Vec<Bit> = cells.iter().map(bit_of).collect();
    bits.sort_unstable();

    let mut text = String::new();
    let mut present_strip = 0;
    let mut next_column = 0;
    for digit in bits.chunk_by(|a, b| a.strip == b.strip && a.column == b.column) {
        let Bit { strip, column, .. } = digit[0];
        if strip > present_strip {
            text.push_str(&"z".repeat(strip - present_strip));
            present_strip = strip;
            next_column = 0;
        }
        push_gap(&mut text, column - next_column);
        let value: usize = digit.iter().map(|bit| bit.value).sum();
        text.push(DIGITS[value].into());
        next_column = column + 1;
    }
    text
}

/// Writes so many empty `columns`.
fn push_gap(text: &mut String, columns: usize) {
    text.push_str(&"yz".repeat(columns / LONGEST_Y_GAP));
    match columns % LONGEST_Y_GAP {
        0 => {}
        1 => text.push('0'),
        2 => text.push('w'),
        3 => text.push('x'),
        longer => text.extend(['y', DIGITS[longer - SHORTEST_Y_GAP].into()]),
    }
}
