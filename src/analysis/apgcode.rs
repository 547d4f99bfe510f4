//! The canonical apgcode of a periodic pattern.
//!
//! A pattern is cut into strips five rows high, and each column of a strip is one digit of base 32.
//! Of all phases in all eight orientations the shortest text wins, and then the first in ASCII order.

use super::cycle::Cycle;
use super::lab::{Lab, Outcome};
use super::space::{area_of, longer_side};
use crate::{Cell, Orientation};

/// No code is written for a cycle with more cells than this in all its phases together.
pub(super) const MOST_CELLS: u128 = 1 << 19;

/// Nor for one that is wider or higher than this.
const LONGEST_SIDE: i128 = 10_000;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// What follows the `x`: `s` and the population, or `p` or `q` and the period.
pub(super) fn class(cycle: &Cycle) -> String {
    match cycle.recurrence.period {
        period if cycle.recurrence.moves() => format!("q{period}"),
        1 => format!("s{}", cycle.size()),
        period => format!("p{period}"),
    }
}

/// The apgcode, unless the cycle is too large for one.
pub(super) fn canonical(lab: &mut Lab, cycle: &Cycle) -> Outcome<Option<String>> {
    if cycle.size() as u128 > MOST_CELLS {
        return Ok(None);
    }
    let mut best: Option<(usize, String)> = None;
    for phase in &cycle.phases {
        lab.handle(2 * phase.len() as u128)?;
        // On a torus the phase may lie across the seam.
        let cells: Vec<Cell> = lab.shape(&phase.iter().copied().collect())?.0.cells().collect();
        if longer_side(area_of(&cells)) > LONGEST_SIDE {
            return Ok(None);
        }
        let texts = Orientation::ALL.map(|orientation| wechsler(&turned(&cells, orientation)));
        best = texts.into_iter().map(|text| (text.len(), text)).chain(best).min();
    }
    Ok(best.map(|(_, text)| format!("x{}_{text}", class(cycle))))
}

fn turned(cells: &[Cell], orientation: Orientation) -> Vec<Cell> {
    let (transpose, negate_x, negate_y) = orientation.parts();
    let turn = |cell: &Cell| {
        let (x, y) = if transpose { (cell.y, cell.x) } else { (cell.x, cell.y) };
        Cell::new(if negate_x { -x } else { x }, if negate_y { -y } else { y })
    };
    cells.iter().map(turn).collect()
}

/// Extended Wechsler text for `cells`, as they lie in their bounds.
fn wechsler(cells: &[Cell]) -> String {
    let corner = area_of(cells).to_rect().top_left();
    let offsets =
        cells.iter().map(|cell| (cell.x.abs_diff(corner.x) as usize, cell.y.abs_diff(corner.y) as usize));
    let mut bits: Vec<_> = offsets.map(|(x, y)| ((y / 5, x), 1usize << (y % 5))).collect();
    bits.sort_unstable();

    let (mut text, mut strip, mut column) = (String::new(), 0, 0);
    for group in bits.chunk_by(|a, b| a.0 == b.0) {
        let (next_strip, next_column) = group[0].0;
        if next_strip > strip {
            text.push_str(&"z".repeat(next_strip - strip));
            column = 0;
        }
        push_gap(&mut text, next_column - column);
        text.push(DIGITS[group.iter().map(|bit| bit.1).sum::<usize>()].into());
        (strip, column) = (next_strip, next_column + 1);
    }
    text
}

fn push_gap(text: &mut String, columns: usize) {
    text.push_str(&"yz".repeat(columns / 39));
    match columns % 39 {
        short @ 0..4 => text.push_str(["", "0", "w", "x"][short]),
        long => text.extend(['y', DIGITS[long - 4].into()]),
    }
}
