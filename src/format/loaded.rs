//! The result of reading.

use super::{BoardStyle, Format, Warning};
use crate::{Pattern, Rect};

/// A pattern that a [`Reader`](super::Reader) has read, with what it learnt on the way.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub(super) pattern: Pattern,
    pub(super) format: Format,
    pub(super) board: Option<Rect>,
    pub(super) style: Option<BoardStyle>,
    pub(super) left_out: Option<&'static str>,
    pub(super) warnings: Vec<Warning>,
}

impl Loaded {
    /// The pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The pattern alone.
    pub fn into_pattern(self) -> Pattern {
        self.pattern
    }

    /// The format that the text was in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The whole board, dead cells included, if the text was drawn cell by cell: as nested arrays, a table
    /// or a picture.
    ///
    /// ```
    /// # use sparselife::{Rect, format::Reader};
    /// let loaded = Reader::new().read("[[0,1,0],[0,0,0]]".as_bytes())?;
    /// assert_eq!(loaded.board(), Some(Rect::new(0, 0, 3, 2)));
    /// # Ok::<(), sparselife::Error>(())
    /// ```
    pub fn board(&self) -> Option<Rect> {
        self.board
    }

    /// How the [board](Self::board) was written, so that another can be written alike. For JSON, and for
    /// what is no board, it is the default.
    pub fn board_style(&self) -> BoardStyle {
        self.style.clone().unwrap_or_default()
    }

    /// A part of the text that the pattern does not hold, in words such as "its other patterns". Saving the
    /// pattern over its file would destroy that part.
    pub fn left_out(&self) -> Option<&'static str> {
        let from_warning = |warning: &Warning| match warning {
            Warning::MorePatterns(_) => Some("its other patterns"),
            Warning::Timeline => Some("its earlier frames"),
            _ => None,
        };
        self.warnings.iter().find_map(from_warning).or(self.left_out)
    }

    /// What else there is to know about how the text was read; usually nothing.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
