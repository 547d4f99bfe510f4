//! Life written down as plainly as it can be, and random input for it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sparselife::Rule;

pub(crate) type Rows = Vec<Vec<i32>>;
pub(crate) type Cells = BTreeSet<(i64, i64)>;

pub(crate) const GLIDER: [[i32; 3]; 4] = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];

const AROUND: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A B/S rule as its two strings of digits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counts(pub(crate) &'static str, pub(crate) &'static str);

pub(crate) const LIFE: Counts = Counts("3", "23");

impl Counts {
    pub(crate) fn rule(self) -> Rule {
        format!("B{}/S{}", self.0, self.1).parse().unwrap()
    }

    fn lives(self, (x, y): (i64, i64), is_alive: impl Fn((i64, i64)) -> bool) -> bool {
        let neighbours = AROUND.iter().filter(|(dx, dy)| is_alive((x + dx, y + dy))).count();
        let digits = if is_alive((x, y)) { self.1 } else { self.0 };
        digits.as_bytes().contains(&(b'0' + neighbours as u8))
    }

    pub(crate) fn step_rows(self, rows: &Rows, is_torus: bool) -> Rows {
        let (height, width) = (rows.len() as i64, rows.first().map_or(0, Vec::len) as i64);
        let is_alive = |(x, y): (i64, i64)| {
            let is_there = is_torus || ((0..width).contains(&x) && (0..height).contains(&y));
            is_there && rows[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] == 1
        };
        (0..height).map(|y| (0..width).map(|x| self.lives((x, y), is_alive).into()).collect()).collect()
    }

    pub(crate) fn step_cells(self, live: &Cells) -> Cells {
        let near = live.iter().flat_map(|&(x, y)| AROUND.map(|(dx, dy)| (x + dx, y + dy)));
        let candidates: Cells = near.chain(live.iter().copied()).collect();
        candidates.into_iter().filter(|&cell| self.lives(cell, |cell| live.contains(&cell))).collect()
    }
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn any_rule() -> impl Strategy<Value = Counts> {
    prop::sample::select(vec![
        LIFE,
        Counts("36", "23"),
        Counts("2", ""),
        Counts("1", "012345678"),
        Counts("38", "0238"),
    ])
}

/// Boards from empty upward, many of them as wide as a whole number of words, give or take two.
pub(crate) fn any_rows() -> impl Strategy<Value = Rows> {
    let columns = prop_oneof![0..10usize, 29..35usize, 61..67usize];
    (0..9usize, columns).prop_flat_map(|(rows, columns)| {
        prop::collection::vec(
            prop::collection::vec(prop::bool::weighted(0.4).prop_map(i32::from), columns),
            rows,
        )
    })
}
