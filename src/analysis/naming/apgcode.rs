//! The canonical apgcode of a periodic pattern, such as `xq4_153` for the glider.
//!
//! After the underscore come the cells, in *extended Wechsler* text. The pattern is cut into strips five
//! rows high, with a `z` between them. Each column of a strip is one digit of base 32, whose lowest bit
//! is the top row. Several empty columns are shortened to `w` (two), `x` (three), or `y` and a digit.
//!
//! Of all phases in all orientations the shortest text wins, and then the first in ASCII order. Life has eight
//! orientations. Another rule has those under which it stays the same: twelve for most hexagonal ones.
//!
//! Catagolue's library, lifelib, has limits of its own, and passes over the phases that exceed them. An object
//! that has no other phase is called `ov_` and its class.

use crate::Cell;
use crate::analysis::runner::{Outcome, Runner};
use crate::geometry::Area;
use crate::motion::Cycle;
use crate::rule::Edges;

/// No code is written for a cycle with more cells than this in all its phases together.
pub(crate) const MOST_CELLS: u128 = 1 << 19;

/// Nor for one that is wider or higher than this.
const LONGEST_SIDE: i128 = 10_000;

/// Catagolue passes over a phase whose bounds, with a margin of one cell all round, have a larger area.
const LARGEST_CATAGOLUE_AREA: i128 = 40_000;

/// It also passes over a phase whose text, after the underscore, is longer.
pub(crate) const LONGEST_CATAGOLUE_TEXT: usize = 1_280;

/// What stands before the class of an object that is too large for a code.
pub(crate) const OVERSIZED: &str = "ov_";

const STRIP_HEIGHT: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// `y0` stands for this many empty columns, and `yz` for the longest gap.
const SHORTEST_Y_GAP: usize = 4;
const LONGEST_Y_GAP: usize = SHORTEST_Y_GAP + DIGITS.len() - 1;

/// What a cell of a phase takes while it is written: two copies, and its [`Bit`].
const BYTES_PER_CELL: usize = 2 * size_of::<Cell>() + size_of::<Bit>();

/// The apgcode, unless the cycle is too large for one.
pub(crate) fn canonical(runner: &mut Runner, cycle: &Cycle) -> Outcome<Option<String>> {
    if cycle.size() as u128 > MOST_CELLS {
        return Ok(None);
    }
    let mut best = None;
    for phase in &cycle.phases {
        let Some(text) = text_of_phase(runner, phase, |area| area.longer_side() <= LONGEST_SIDE)? else {
            return Ok(None);
        };
        best = best_of(best.into_iter().chain([text]));
    }
    Ok(best.map(|text| format!("x{}_{text}", class(cycle))))
}

/// The apgcode; or for a cycle that is too large for one, what Catagolue calls it.
pub(crate) fn canonical_or_class(runner: &mut Runner, cycle: &Cycle) -> Outcome<String> {
    match canonical(runner, cycle)? {
        Some(code) => Ok(code),
        None => in_catagolue(runner, cycle),
    }
}

/// The best code that is within Catagolue's limits; or else `ov_` and the class, such as `ov_p177`.
pub(crate) fn in_catagolue(runner: &mut Runner, cycle: &Cycle) -> Outcome<String> {
    let mut best = None;
    for phase in &cycle.phases {
        let text = text_of_phase(runner, phase, is_within_catagolue_area)?;
        let short_text = text.filter(|text| text.len() <= LONGEST_CATAGOLUE_TEXT);
        best = best_of([best, short_text].into_iter().flatten());
    }
    Ok(match best {
        Some(text) => format!("x{}_{text}", class(cycle)),
        None => format!("{OVERSIZED}{}", class(cycle)),
    })
}

pub(crate) fn is_within_catagolue_area(area: Area) -> bool {
    let bounds = area.to_rect();
    let width = i128::from(bounds.width) + 2;
    let height = i128::from(bounds.height) + 2;
    width.saturating_mul(height) <= LARGEST_CATAGOLUE_AREA
}

/// The best text of the orientations of `phase`. `None` unless the area that it takes `fits`.
fn text_of_phase(
    runner: &mut Runner,
    phase: &[Cell],
    fits: impl Fn(Area) -> bool,
) -> Outcome<Option<String>> {
    runner.charge_cells(2 * phase.len() as u128)?;
    let _claim = runner.claim(phase.len() as u128, BYTES_PER_CELL)?;
    let mut cells = phase.to_vec();
    if runner.grid().edges() == Edges::Torus {
        // The phase may lie across the seam, but its shape does not.
        let (shape, _) = runner.shape(&cells.into_iter().collect())?;
        cells = shape.cells().collect();
    }
    if !fits(Area::around(&cells)) {
        return Ok(None);
    }
    Ok(best_of(runner.symmetries().iter().map(|&turn| wechsler(&turn.shape_of(&cells)))))
}

fn best_of(texts: impl IntoIterator<Item = String>) -> Option<String> {
    texts.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// Whether `code` is spelt like a result of [`canonical_or_class`].
#[cfg(feature = "serde")]
pub(crate) fn is_well_formed(code: &str) -> bool {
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

/// A live cell, as a bit of one digit. These sort in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bit {
    strip: usize,
    column: usize,
    value: usize,
}

/// Extended Wechsler text for `cells`, from the top-left corner of their bounds.
fn wechsler(cells: &[Cell]) -> String {
    let corner = Area::around(cells).to_rect().top_left();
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

#[cfg(all(test, feature = "search"))]
mod tests {
    use super::*;
    use crate::motion::Recurrence;
    use crate::{Control, Rule};

    /// The name of two blocks, 198 rows in all, with a blinker whose middle is in this `column`.
    fn name_with_blinker_in(column: i64) -> String {
        let blocks = [0, 1, 196, 197].map(|y| [Cell::new(0, y), Cell::new(1, y)]).concat();
        let level = [-1, 0, 1].map(|dx| Cell::new(column + dx, 100));
        let upright = [-1, 0, 1].map(|dy| Cell::new(column, 100 + dy));
        let phases = [level, upright].map(|blinker| [&blocks[..], &blinker].concat());

        let mut runner = Runner::new(Rule::LIFE, Control::new(), None);
        let recurrence = Recurrence { period: 2, displacement: (0, 0) };
        let cycle = Cycle::new(recurrence, phases.into(), None);
        in_catagolue(&mut runner, &cycle).unwrap()
    }

    /// The names are those of lifelib 2.5.6.
    #[test]
    fn one_phase_that_is_small_enough_gives_a_code() {
        assert_eq!(name_with_blinker_in(197), "xp2_33zzzzzzzzzzzzzzzzzzzyzyzyzyzyzwezzzzzzzzzzzzzzzzzzzz66");
        assert_eq!(name_with_blinker_in(198), "ov_p2");
    }
}
