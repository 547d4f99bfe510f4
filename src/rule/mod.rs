//! Rules: what each cell becomes in the next generation, and on what grid.
//!
//! Every rule has a table of two-state [`outcomes`]. A rule with more states adds to that, as Generations and the
//! [`marks`] of History do, or has a [`diagram`] from a [`file`]. [`notation`] reads and writes rules as text.
//!
//! Under a B0 rule empty space comes alive. So, as in Golly, the cells that are stored are those that differ from the
//! [`Background`], and the table is the one for stored cells.
//!
//! Invariant: for stored cells, an empty neighbourhood stays empty.

mod colours;
pub(crate) mod diagram;
mod edges;
mod file;
mod grid;
pub(crate) mod hensel;
mod marks;
mod neighbourhood;
mod notation;
mod outcomes;
mod states;
mod symmetry;
mod transitions;

use std::fmt;

pub use edges::{Axis, Edges};
use file::RuleFile;
pub(crate) use file::{LONGEST_RULE_FILE, RULE_FILE_START, RuleSources};
pub use grid::Grid;
pub(crate) use marks::BOUNDARY;
pub use neighbourhood::Neighbourhood;
use outcomes::FULL;
pub(crate) use outcomes::{CENTRE, MIDDLE, Outcomes};
pub(crate) use symmetry::Isometry;

use crate::geometry::Area;
use crate::{Error, ErrorKind, Rect, Result};

/// A rule, with the grid that it runs on. The default is [`Rule::LIFE`].
///
/// `parse` reads what Golly reads: B/S rules with Hensel's letters or on other neighbourhoods, `MAP` and `W` rules,
/// Generations, History and Super, each with a suffix for a bounded grid. It also reads many names, and the whole text
/// of a rule file. [`Rule::find`] looks for such files.
///
/// ```
/// use sparselife::{Grid, Rule};
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("Brian's Brain".parse::<Rule>()?.state_count(), 3);
/// let torus = Rule::LIFE.with_grid(Grid::Torus { width: 30, height: 20 })?;
/// assert_eq!(torus.to_string(), "B3/S23:T30,20");
/// # Ok::<(), sparselife::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For stored cells, in a step from an even generation.
    outcomes: Outcomes,
    background: Background,
    neighbourhood: Neighbourhood,
    family: Family,
    grid: Grid,
}

/// What fills the space that a pattern has not reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Background {
    Dead,
    Alive,
    /// Dead at even generations, and alive at odd ones.
    Flashing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    /// Two states, and nothing but the outcomes.
    Plain,
    /// The same, but written as `W` and this number.
    Wolfram(u8),
    /// A cell that dies goes through all the states up to this one, before it is empty.
    Generations {
        last_state: u8,
    },
    History,
    Super,
    File(&'static RuleFile),
}

impl Rule {
    /// Conway's Life, B3/S23, on the unbounded plane.
    pub const LIFE: Rule = Rule {
        outcomes: Outcomes::from_counts(1 << 3, 1 << 2 | 1 << 3),
        background: Background::Dead,
        neighbourhood: Neighbourhood::Moore,
        family: Family::Plain,
        grid: Grid::Unbounded,
    };

    /// The plain rule that has these `outcomes` for cells as they truly are.
    fn plain(outcomes: Outcomes, neighbourhood: Neighbourhood) -> Rule {
        let background = match (outcomes.lives(0), outcomes.lives(FULL)) {
            (false, _) => Background::Dead,
            (true, true) => Background::Alive,
            (true, false) => Background::Flashing,
        };
        let rule = Rule { background, neighbourhood, ..Rule::LIFE };
        Rule { outcomes: outcomes.reversed(rule.is_background_alive(0), rule.is_background_alive(1)), ..rule }
    }

    /// The grid that the rule runs on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The cells that count as neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The same rule on another grid.
    ///
    /// # Errors
    ///
    /// If the grid is larger than [the plane](Rect::PLANE), or its edges cannot be joined at its size.
    pub fn with_grid(self, grid: Grid) -> Result<Rule> {
        let (width, height) = grid.size();
        if width.max(height) > Rect::PLANE.width {
            return Err(Error::outside_plane(format_args!("a grid of {width}×{height}")));
        }
        Ok(Rule { grid: grid.checked()?, ..self })
    }

    /// The same rule on the unbounded plane.
    pub(crate) fn without_grid(self) -> Rule {
        Rule { grid: Grid::Unbounded, ..self }
    }

    /// Fails unless `cells`, which `what` names, lie on the rule's grid.
    pub(crate) fn check_on_grid(&self, cells: Area, what: impl fmt::Display) -> Result<()> {
        if self.grid.interior().covers(cells) {
            return Ok(());
        }
        let message = format!("{what} reaches outside the grid of {self}, which is {}", self.grid.rect());
        Err(Error::new(ErrorKind::OutsidePlane, message))
    }

    /// Whether empty space is alive at `generation`, as it is under a rule with B0: always, or at odd generations.
    ///
    /// Patterns, universes and boards hold the cells that differ from this background, as Golly does. So where it is
    /// alive, their "live" cells are the dead ones.
    ///
    /// ```
    /// let rule: sparselife::Rule = "B03/S23".parse()?;
    /// assert!(!rule.is_background_alive(0) && rule.is_background_alive(1));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn is_background_alive(&self, generation: u64) -> bool {
        match self.background {
            Background::Dead => false,
            Background::Alive => true,
            Background::Flashing => generation % 2 == 1,
        }
    }

    /// Whether the background changes in every generation. A step then depends on whether its generation is odd.
    pub(crate) fn flashes(&self) -> bool {
        self.background == Background::Flashing
    }

    /// Fails if the rule [flashes](Self::flashes). `tool` is the subject of the sentence.
    pub(crate) fn check_steady(&self, tool: &str) -> Result<()> {
        if !self.flashes() {
            return Ok(());
        }
        let message =
            format!("{tool} needs a background that stays as it is, but under the B0 rule {self} it flashes");
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Fails unless objects can be told apart and named under the rule. `tool` is the subject of the sentence.
    pub(crate) fn check_has_objects(&self, tool: &str) -> Result<()> {
        self.check_two_states(tool)?;
        self.check_steady(tool)?;
        let Grid::Joined { edges, .. } = self.grid else { return Ok(()) };
        let message = format!("{tool} is for a plane or a plain torus, but {self} is on a {edges}");
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Whether the centre of a stored `neighbourhood` is alive after a step from an even generation.
    #[inline]
    pub(crate) fn lives(&self, neighbourhood: usize) -> bool {
        self.outcomes.lives(neighbourhood)
    }

    /// The outcomes for stored cells in the step from `generation`.
    pub(crate) fn outcomes_from(&self, generation: u64) -> Outcomes {
        let is_turned_round = self.flashes() && generation % 2 == 1;
        self.outcomes.reversed(is_turned_round, is_turned_round)
    }

    /// The outcomes for cells as they truly are.
    pub(crate) fn true_outcomes(&self) -> Outcomes {
        self.outcomes.reversed(self.is_background_alive(0), self.is_background_alive(1))
    }

    /// Whether stored cells follow B3/S23, on whatever grid.
    pub(crate) fn is_life(&self) -> bool {
        self.outcomes == Rule::LIFE.outcomes && self.state_count() == 2
    }
}

impl Default for Rule {
    fn default() -> Self {
        Rule::LIFE
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// It is stored as its text under `{:#}`, which includes any rule file.
#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

#[cfg(feature = "serde")]
crate::serial::read_as_text!(Rule);
