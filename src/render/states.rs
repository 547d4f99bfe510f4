//! Which state a dot shows, where it may hold cells of several.

use super::{populations_of, squares_around};
use crate::limits::Budget;
use crate::{Cell, Pattern, Result, Rule};

/// Picks a state for each of some dots: the commonest of its live cells, or if it has none, of its marks.
pub(super) struct Vote {
    /// For each dot, whether the leading state is alive, and how many cells have it.
    leads: Vec<(bool, f64)>,
    pub(super) states: Vec<u8>,
}

impl Vote {
    pub(super) fn new(dots: usize) -> Self {
        Self { leads: vec![(false, 0.0); dots], states: vec![0; dots] }
    }

    /// Takes in how many cells of `state` each dot has.
    pub(super) fn count(&mut self, state: u8, populations: Vec<f64>, rule: &Rule) {
        let is_alive = rule.is_alive(state);
        for ((lead, leader), population) in self.leads.iter_mut().zip(&mut self.states).zip(populations) {
            if population > 0.0 && (is_alive, population) > *lead {
                *lead = (is_alive, population);
                *leader = state;
            }
        }
    }
}

/// The state to show in each of the squares of [`populations`](super::populations), for [`Rule::colour`]. It is the
/// commonest among the square's live cells, or if it has none, among its marks; and 0 if the square is empty.
///
/// ```
/// use sparselife::{Cell, Pattern, render};
///
/// let wire: Pattern = "x = 4, y = 2, rule = WireWorld\nB3C$2B!".parse()?;
/// assert_eq!(render::states(&wire, Cell::new(2, 0), 2, 3, 1)?, [2, 3, 0]);
/// # Ok::<(), sparselife::Error>(())
/// ```
///
/// # Errors
///
/// As for `populations`.
pub fn states(pattern: &Pattern, centre: Cell, side: u64, columns: u32, rows: u32) -> Result<Vec<u8>> {
    let window = squares_around(centre, side, columns, rows)?;
    let mut vote = Vote::new(columns as usize * rows as usize);
    for (state, cells) in pattern.lazy_tree().cropped(window).by_state(&Budget::default())? {
        vote.count(state, populations_of(&Pattern::new().with_tree(cells), window, side), &pattern.rule());
    }
    Ok(vote.states)
}
