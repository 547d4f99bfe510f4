//! A list of lists, which is either the rows of a board or pairs of coordinates.
//!
//! `[[0, 1], [1, 1], …` can still become either. So it is read as both, until one reading fails or the text ends.

use super::rows::{Found, Rows, ambiguous};
use crate::format::draft::Draft;
use crate::format::pen::Pen;
use crate::format::source::Place;
use crate::format::style::Punctuation;
use crate::format::words::whole_number;
use crate::limits::List;
use crate::{Cell, Error, ErrorKind, Result};

/// What the text says apart from the numbers, about lists that all have two.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hint {
    /// Nothing, or that they are rows.
    None,
    /// They are in round brackets, or have a name such as `live_cells`.
    MayBeCoordinates,
    /// They are in a set, which has no order, as rows would need.
    Coordinates,
}

pub(super) struct Lists {
    pub(super) rows: Rows,
    /// Why the lists are not the rows of a board.
    fault: Option<Error>,
    /// The numbers so far, or `None` if the lists are not pairs.
    numbers: Option<List<i64>>,
    /// How many of those are neither 0 nor 1.
    large_numbers: usize,
    /// The number of words so far in the list that is being read.
    length: usize,
}

impl Lists {
    pub(super) fn new(rows: Rows, draft: &Draft<'_>) -> Self {
        Self { rows, fault: None, numbers: Some(List::new(draft.budget)), large_numbers: 0, length: 0 }
    }

    /// Adds a word, which is at `place`.
    #[inline]
    pub(super) fn push(&mut self, word: &[u8], place: Place) -> Result<()> {
        let Some(numbers) = &mut self.numbers else {
            return self.rows.push(word).map_err(|error| place.mark(error));
        };
        self.length += 1;
        let number = str::from_utf8(word).ok().and_then(whole_number).filter(|_| self.length <= 2);
        if let Some(number) = number {
            self.large_numbers += usize::from(!matches!(number, 0 | 1));
            numbers.push(number)?;
        }
        if self.fault.is_none() {
            self.fault = self.rows.push(word).err().map(|error| place.mark(error));
        }
        if number.is_some() { Ok(()) } else { self.give_up_pairs(place) }
    }

    /// Ends the list that started at `place`.
    pub(super) fn end_list(&mut self, place: Place) -> Result<()> {
        if self.fault.is_none() {
            self.fault = self.rows.end_row().err().map(|error| place.mark(error));
        }
        let is_pair = self.numbers.is_some() && std::mem::take(&mut self.length) == 2;
        if is_pair { Ok(()) } else { self.give_up_pairs(place) }
    }

    /// Goes on with rows alone. If those have failed too, the error is that of the likelier reading.
    fn give_up_pairs(&mut self, place: Place) -> Result<()> {
        let has_pair = self.numbers.take().is_some_and(|numbers| numbers.len() > 2);
        match self.fault.take() {
            Some(_) if has_pair && self.large_numbers > 1 => {
                Err(place.error(ErrorKind::Syntax, "expected two whole numbers, x and y"))
            }
            Some(fault) => Err(fault),
            None => Ok(()),
        }
    }

    /// The cells. If they are a board, `punctuation` is that of each row and that round the rows.
    pub(super) fn finish(
        self,
        hint: Hint,
        start: Place,
        [cells, rows]: [Punctuation; 2],
        draft: &Draft<'_>,
    ) -> Result<Found> {
        let Some(numbers) = self.numbers.filter(|numbers| !numbers.is_empty()) else {
            return self.rows.finish(cells, rows);
        };
        let pairs = numbers.chunks_exact(2).map(|pair| Cell::new(pair[0], pair[1]));
        match (self.fault, hint) {
            (None, Hint::None) => return self.rows.finish(cells, rows),
            (None, Hint::MayBeCoordinates) => {
                let advice =
                    "write rows in square brackets and call them 'board', or write x,y above coordinates";
                return Err(ambiguous(start, "rows of two cells", "a list of coordinates", advice));
            }
            // A single 2 among 0 and 1 is more likely a typing mistake, unless it completes a shape.
            (Some(fault), Hint::None) if self.large_numbers <= 1 && !is_small_shape(pairs.clone()) => {
                return Err(fault);
            }
            _ => {}
        }
        let mut pen = Pen::new(draft);
        for cell in pairs {
            pen.dot(cell).map_err(|error| start.mark(error))?;
        }
        Ok(Found::coordinates(pen.finish()?))
    }
}

/// Whether `cells` are like a blinker at the origin: three to five different cells, each beside another.
fn is_small_shape(cells: impl ExactSizeIterator<Item = Cell> + Clone) -> bool {
    let distance = |one: Cell, other: Cell| one.x.abs_diff(other.x).saturating_add(one.y.abs_diff(other.y));
    let count_at = |cell, wanted| cells.clone().filter(|&other| distance(cell, other) == wanted).count();
    (3..=5).contains(&cells.len())
        && cells.clone().all(|cell| count_at(cell, 0) == 1 && count_at(cell, 1) > 0)
}

/// Whether `name` is one for a list of cells, as `live_cells` and `points` are.
pub(super) fn names_coordinates(name: &str) -> bool {
    let name = name.to_lowercase();
    ["live", "living", "cells", "coord", "point", "position"].iter().any(|word| name.contains(word))
}
