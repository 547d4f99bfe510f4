//! A rule's births and survivals as numbers, for programs that make or inspect rules without their text.

use super::outcomes::neighbourhood_of;
use super::{CENTRE, Family, Neighbourhood, Outcomes, Rule};
use crate::{Error, ErrorKind, Result};

const MOST_NEIGHBOURS: u8 = 8;

impl Rule {
    /// The rule under which a dead cell is born if its number of live neighbours is in `birth`, and a live
    /// cell survives if that number is in `survival`. Its grid is unbounded.
    ///
    /// A rule with Hensel's letters is made from its text, with `parse`.
    ///
    /// ```
    /// use sparselife::Rule;
    ///
    /// assert_eq!(Rule::new(&[3], &[2, 3])?, Rule::LIFE);
    /// assert_eq!(Rule::new(&[2], &[])?.to_string(), "B2/S");
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a number is above 8.
    pub fn new(birth: &[u8], survival: &[u8]) -> Result<Rule> {
        let outcomes = Outcomes::from_counts(as_bits(birth, "birth")?, as_bits(survival, "survival")?);
        Ok(Rule::plain(outcomes, Neighbourhood::Moore))
    }

    /// The numbers of live neighbours with which a dead cell is born, in rising order. It is `None` if
    /// a birth depends on where the neighbours are, or on their states in a rule file;
    /// [`is_alive_next`](Self::is_alive_next) answers for every rule.
    ///
    /// ```
    /// # use sparselife::Rule;
    /// let rule: Rule = "B36/S2-i34q".parse()?;
    /// assert_eq!(rule.birth(), Some(vec![3, 6]));
    /// assert_eq!(rule.survival(), None);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn birth(&self) -> Option<Vec<u8>> {
        self.deciding_counts(0).map(as_list)
    }

    /// Like [`birth`](Self::birth), the numbers of live neighbours with which a live cell survives.
    ///
    /// ```
    /// assert_eq!(sparselife::Rule::LIFE.survival(), Some(vec![2, 3]));
    /// ```
    pub fn survival(&self) -> Option<Vec<u8>> {
        self.deciding_counts(CENTRE).map(as_list)
    }

    /// Whether the middle one of 3×3 cells, given as rows, is alive in the next generation. Under a B0 rule these are
    /// the cells as they truly are, and with more states they are in state 1.
    ///
    /// ```
    /// # use sparselife::Rule;
    /// let middle_of_a_line = [[false; 3], [true; 3], [false; 3]];
    /// assert!(Rule::LIFE.is_alive_next(middle_of_a_line));
    /// assert!(!"B3/S2-i3".parse::<Rule>()?.is_alive_next(middle_of_a_line));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn is_alive_next(&self, cells: [[bool; 3]; 3]) -> bool {
        let reversal = self.is_background_alive(0);
        let stored = cells.as_flattened().iter().map(|&alive| alive != reversal);
        self.lives(neighbourhood_of(stored)) != self.is_background_alive(1)
    }

    /// A word with bit n set if a cell with n neighbours is alive next, or `None` if more than their number matters.
    /// `centre` is the cell's own bit: 0 or [`CENTRE`].
    pub(super) fn deciding_counts(&self, centre: usize) -> Option<u16> {
        if matches!(self.family, Family::File(_)) && self.state_count() > 2 {
            return None;
        }
        self.true_outcomes().deciding_counts(centre, self.neighbourhood.bits())
    }
}

fn as_list(bits: u16) -> Vec<u8> {
    (0..=MOST_NEIGHBOURS).filter(|count| bits >> count & 1 != 0).collect()
}

/// A word with bit n set for each n of `counts`. `list` names them in an error.
fn as_bits(counts: &[u8], list: &str) -> Result<u16> {
    let mut bits = 0;
    for &count in counts {
        if count > MOST_NEIGHBOURS {
            let message = format!("the {list} list has {count}, but a cell has 0 to 8 neighbours");
            return Err(Error::new(ErrorKind::InvalidRule, message));
        }
        bits |= 1 << count;
    }
    Ok(bits)
}
