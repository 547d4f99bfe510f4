//! The colours of a rule's states.

use super::{Family, Rule};

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

/// Where a rule gives no colours, its states go from the first of these to the second.
const FIRST: Colour = [255, 214, 64];
const LAST: Colour = [196, 32, 96];

/// From state 1 on. History's six are close to Golly's, since its users speak of the marks by their colours.
const MARKS: [u32; 25] = [
    0x00ff00, 0x1830b0, 0xd8ffd8, 0xff0000, 0xffff00, 0x707070, 0x66ccff, 0xb04040, 0xffa040, 0x704020,
    0xc080ff, 0x503080, 0x00e0c0, 0x904890, 0xff70b0, 0x485878, 0x80a0ff, 0x808020, 0xc0ff60, 0x308050,
    0xffc0a0, 0x207080, 0xe0e0ff, 0x686048, 0xa0d0a0,
];

impl Rule {
    /// The red, green and blue in which `state` is drawn: as the rule's file says, or else as is usual for its family.
    ///
    /// It is `None` where the rule leaves the choice open, as most do for state 0, and two-state rules for both.
    ///
    /// ```
    /// let wireworld: sparselife::Rule = "WireWorld".parse()?;
    /// assert_eq!(wireworld.colour(3), Some([255, 128, 0]));
    /// assert_eq!(sparselife::Rule::LIFE.colour(1), None);
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        self.check_state(state).ok()?;
        if let Family::File(file) = self.family
            && let Some(colour) = file.colours[usize::from(state)]
        {
            return Some(colour);
        }
        if state == 0 || self.state_count() == 2 {
            return None;
        }
        if self.has_marks() {
            let [_, red, green, blue] = MARKS[usize::from(state) - 1].to_be_bytes();
            return Some([red, green, blue]);
        }
        Some(in_gradient(FIRST, LAST, state.into(), self.state_count().into()))
    }
}

/// The colour of `state` in a gradient from state 1 to the last of so many `states`.
pub(super) fn in_gradient(first: Colour, last: Colour, state: usize, states: usize) -> Colour {
    let steps = (states - 2).max(1);
    let gone = state - 1;
    let mix =
        |from: u8, to: u8| ((usize::from(from) * (steps - gone) + usize::from(to) * gone) / steps) as u8;
    std::array::from_fn(|channel| mix(first[channel], last[channel]))
}
