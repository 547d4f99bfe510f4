//! The circuit for rules that look at the shape of a neighbourhood, not only its count.
//!
//! The rule's table is reduced to a binary decision diagram: a list of two-way choices, each on
//! one cell of the neighbourhood. Every choice is one bitwise select.

use super::circuit::{Circuit, Row};
use super::lanes::Lanes;
use crate::Rule;

/// Values 0 and 1 are the constants, and value i + 2 is choice i. A reduced diagram of nine
/// variables has at most 1 + 2 + … + 64 + 12 + 2 = 141 choices.
const MOST_VALUES: usize = 143;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Choice {
    cell: u8,
    if_alive: u8,
    if_dead: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Isotropic {
    choices: Vec<Choice>,
    result: u8,
}

impl Isotropic {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut choices = Vec::new();
        let mut values: Vec<u8> =
            (0..512).map(|neighbourhood| rule.next_state(neighbourhood).into()).collect();
        for cell in 0..9 {
            let value_of = |pair: &[u8]| {
                let choice = Choice { cell, if_alive: pair[1], if_dead: pair[0] };
                if choice.if_alive == choice.if_dead {
                    return choice.if_dead;
                } else if !choices.contains(&choice) {
                    choices.push(choice);
                }
                2 + choices.iter().take_while(|&&known| known != choice).count() as u8
            };
            values = values.chunks(2).map(value_of).collect();
        }
        Self { choices, result: values[0] }
    }
}

impl Circuit for Isotropic {
    #[inline(always)]
    fn next<L: Lanes>(&self, own: Row<L>, partner: Row<L>, outer: Row<L>) -> L {
        let cells = [partner, own, outer].map(|row| [row.left, row.centre, row.right]);
        let cells = cells.as_flattened();
        let mut values = [L::splat(0); MOST_VALUES];
        values[1] = L::splat(!0);
        for (index, choice) in self.choices.iter().enumerate() {
            let (if_alive, if_dead) =
                (values[usize::from(choice.if_alive)], values[usize::from(choice.if_dead)]);
            values[index + 2] = cells[usize::from(choice.cell)].select(if_alive, if_dead);
        }
        values[usize::from(self.result)]
    }
}
