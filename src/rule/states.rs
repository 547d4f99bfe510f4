//! Rules with more than two states: what a cell becomes, and which states are alive.

use std::borrow::Cow;

use super::diagram::Diagram;
use super::outcomes::{MIDDLE, neighbourhood_of};
use super::{Family, Rule, marks};
use crate::{Error, ErrorKind, Result};

impl Rule {
    /// The number of states that a cell can have, from 2 to 256. State 0 is empty space.
    pub fn state_count(&self) -> u16 {
        match self.family {
            Family::Plain | Family::Wolfram(_) => 2,
            Family::Generations { last_state } => u16::from(last_state) + 1,
            Family::History => marks::HISTORY_STATES,
            Family::Super => marks::SUPER_STATES,
            Family::File(file) => file.decider.states() as u16,
        }
    }

    /// The number of binary digits in the highest state.
    pub(crate) fn digits(&self) -> u32 {
        (self.state_count() - 1).ilog2() + 1
    }

    /// Whether a cell in this `state` counts as alive. Under History and Super the odd states do, and the others only
    /// mark dead cells. Under any other rule all states but 0 do.
    pub fn is_alive(&self, state: u8) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state != 0 }
    }

    /// Whether this is a History or a Super rule.
    pub(crate) fn has_marks(&self) -> bool {
        matches!(self.family, Family::History | Family::Super)
    }

    /// The rule that the live cells of a History or Super rule follow. Any other rule stays as it is.
    pub(crate) fn without_marks(self) -> Rule {
        if self.has_marks() { Rule { family: Family::Plain, ..self } } else { self }
    }

    /// Fails unless the rule has two states. `tool` is the subject of the sentence.
    pub(crate) fn check_two_states(&self, tool: &str) -> Result<()> {
        match self.state_count() {
            2 => Ok(()),
            states => Err(Error::new(
                ErrorKind::Unsupported,
                format!("{tool} is for two states, but the rule {self} has {states}"),
            )),
        }
    }

    /// Fails unless the rule has `state`.
    pub(crate) fn check_state(&self, state: u8) -> Result<()> {
        if u16::from(state) < self.state_count() {
            return Ok(());
        }
        let message =
            format!("the rule {self} has no state {state}; its states are 0 to {}", self.state_count() - 1);
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }

    /// What the middle one of 3×3 stored cells becomes in a step from an even generation. They are given in reading
    /// order, and the rule must have their states.
    pub(crate) fn next_state(&self, cells: &[u8; 9]) -> u8 {
        if let Family::File(file) = self.family {
            return file.decider.outcome(cells);
        }
        let is_alive_next = self.lives(neighbourhood_of(cells.map(|state| self.is_neighbourly(state))));
        let around = self.neighbourhood.places().fold(0, |around, place| marks::with(around, cells[place]));
        self.state_after(cells[MIDDLE], is_alive_next, around)
    }

    /// Whether the outcomes take a cell in this `state` for a live one.
    fn is_neighbourly(&self, state: u8) -> bool {
        if self.has_marks() { self.is_alive(state) } else { state == 1 }
    }

    /// What a cell in this `state` becomes, given the verdict of the outcomes and the set of the states `around` it.
    fn state_after(&self, state: u8, is_alive_next: bool, around: marks::States) -> u8 {
        match self.family {
            Family::History | Family::Super => marks::next_state(state, is_alive_next, around),
            Family::Generations { last_state } if state == last_state => 0,
            Family::Generations { .. } if state > 1 || (state == 1 && !is_alive_next) => state + 1,
            _ => is_alive_next.into(),
        }
    }

    /// [`next_state`](Self::next_state) as a diagram, unless that would be too large.
    pub(crate) fn diagram(&self) -> Option<Cow<'static, Diagram>> {
        if let Family::File(file) = self.family {
            return file.decider.diagram().map(Cow::Borrowed);
        }
        let order: Vec<usize> = self.neighbourhood.places().chain([MIDDLE]).collect();
        // The two-state diagram merges the neighbourhoods that have the same future, which keeps the larger one small.
        let read_bit = |bits: &usize, depth: usize, state| Some(bits | usize::from(state) << order[depth]);
        let two_states = Diagram::new(2, &order, 0, read_bit, |&bits| self.lives(bits).into())?;

        // What is known on the way: the node of that diagram, the marks around the cell, and at last its own state.
        let read = |&(node, around, _): &(u32, marks::States, u8), depth: usize, state: u8| {
            let node = two_states.branch(depth, node, self.is_neighbourly(state).into());
            Some(match order[depth] {
                MIDDLE => (node, around, state),
                _ if self.has_marks() => (node, marks::simplified(marks::with(around, state)), 0),
                _ => (node, 0, 0),
            })
        };
        let outcome = |&(verdict, around, state): &(u32, _, _)| self.state_after(state, verdict == 1, around);
        Diagram::new(self.state_count().into(), &order, (0, 0, 0), read, outcome).map(Cow::Owned)
    }
}
