//! The items of an RLE file.
//!
//! Nearly every byte is a digit, `b` or `o`, in an order that no processor can predict. Those go
//! through one loop that does not branch on which of them it has; all else is taken singly.

use super::preamble::{Preamble, read_remark};
use crate::format::draft::Draft;
use crate::format::letters::{self, RLE_PREFIX};
use crate::format::pen::{Cursor, Pen};
use crate::format::source::Source;
use crate::quadtree::Tree;
use crate::{Error, ErrorKind, Result};

const EXPECTED: &str = "a count, 'b', 'o', '$' or '!'";

/// [`Items::read_plain`] leaves counts from here up to [`Items::read_one`].
const SHORT_COUNT: u64 = 1_000;

/// Programs break lines of RLE at about 70 characters. So more may well have followed a line of this length.
const FULL_LINE: u64 = 60;

/// What a byte does in [`Items::read_plain`]: the count becomes `count * scale + digit`. For `b` and
/// `o` both are 0, which draws the run and starts a new count.
#[derive(Clone, Copy)]
struct Effect {
    scale: u16,
    digit: u16,
}

const EFFECTS: [Effect; 256] = {
    // Any other byte makes the count too long, and so stops the loop.
    let mut effects = [Effect { scale: 0, digit: SHORT_COUNT as u16 }; 256];
    effects[b'b' as usize].digit = 0;
    effects[b'o' as usize].digit = 0;
    // The digit 0 stops it too, because a count must not start with it.
    let mut digit = 1;
    while digit < 10 {
        effects[(b'0' as u16 + digit) as usize] = Effect { scale: 10, digit };
        digit += 1;
    }
    effects
};

pub(super) fn read(source: &mut Source<'_>, draft: &mut Draft<'_>, preamble: &Preamble) -> Result<Tree> {
    let mut items = Items {
        pen: Pen::new(draft),
        count: 0,
        is_bare: preamble.is_empty,
        has_second_line: false,
        last_line: 0,
    };
    items.pen.move_to(preamble.top_left)?;
    loop {
        items.read_plain(source)?;
        match source.peek()? {
            Some(b'!') => break,
            Some(byte) => items.read_one(byte, source, draft)?,
            None if items.count > 0 => return Err(source.unexpected("'b', 'o' or '$' after the count")),
            None => {
                items.check_whole(preamble, source)?;
                break;
            }
        }
    }
    items.pen.finish()
}

struct Items {
    pen: Pen,
    /// The digits since the last symbol, or 0 if there are none.
    count: u64,
    /// Whether nothing has yet shown that the text is RLE: no header, and no whole line of items.
    is_bare: bool,
    has_second_line: bool,
    /// The length of the last line of items that has ended.
    last_line: u64,
}

impl Items {
    /// Refuses a text without its `!`, unless its last row is there.
    fn check_whole(&self, preamble: &Preamble, source: &Source<'_>) -> Result<()> {
        let (width, height) = preamble.size;
        let Cursor { column, row } = self.pen.cursor_from(preamble.top_left);
        let rows = row + i128::from(column > 0);
        // A text that stops within a line, or after a full one, may have lost the end of its last row.
        let may_go_on = source.place().column > 1 || self.last_line >= FULL_LINE;
        let stops_in_row = column > 0 && column < width.into() && may_go_on;
        let message = if rows < height.into() {
            format!("the text is cut short: it has no '!', and {rows} of the {height} rows in its header")
        } else if (rows == height.into() && stops_in_row) || (height == 0 && column == 0 && row > 0) {
            "the text has no '!', and may be cut short in its last row; if it is whole, add the '!'".into()
        } else if height == 0 && row == 0 && (self.has_second_line || !preamble.is_empty) {
            "these lines have no header, no '$' and no '!', so they may be cut short, or a mistyped picture"
                .into()
        } else {
            return Ok(());
        };
        Err(source.place().error(ErrorKind::Syntax, message))
    }

    /// Reads short runs of `b` and `o` for as long as the window has them.
    fn read_plain(&mut self, source: &mut Source<'_>) -> Result<()> {
        let mut count = self.count;
        if count >= SHORT_COUNT {
            return Ok(());
        }
        let mut read = 0;
        let mut outcome = Ok(());
        for &byte in source.ahead(1)? {
            let Effect { scale, digit } = EFFECTS[usize::from(byte)];
            let next_count = count * u64::from(scale) + u64::from(digit);
            if next_count >= SHORT_COUNT {
                break;
            }
            // A digit draws a run of no cells.
            let length = std::hint::select_unpredictable(scale == 0, count.max(1), 0);
            if let Err(error) = self.pen.run(length, byte == b'o') {
                outcome = Err(error);
                break;
            }
            count = next_count;
            read += 1;
        }
        self.count = count;
        source.pass(read);
        outcome
    }

    /// Reads whatever starts with `byte`.
    fn read_one(&mut self, byte: u8, source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
        match byte {
            b'0' if self.count == 0 => return Err(source.unexpected("a count that does not start with 0")),
            b'0'..=b'9' => {
                let count = u128::from(self.count) * 10 + u128::from(byte - b'0');
                let too_large = |_| source.place().error(ErrorKind::TooLarge, "a count must be below 2^63");
                self.count = i64::try_from(count).map_err(too_large)?.unsigned_abs();
            }
            b'$' => self.pen.down(std::mem::take(&mut self.count).max(1))?,
            b'A'..=b'Z' | b'a'..=b'z' | b'.' => {
                let state = self.state(byte, source, draft)?;
                self.pen.run_in_state(std::mem::take(&mut self.count).max(1), state)?;
            }
            _ => return self.read_gap(source, draft),
        }
        source.pass(1);
        Ok(())
    }

    /// The state whose symbol starts with `first`. All but the last letter of that are passed.
    fn state(&self, first: u8, source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<u8> {
        let (state, length) = match (letters::read(source.ahead(2)?, RLE_PREFIX), first) {
            (Some(symbol), _) => symbol,
            (None, b'b') => (0, 1),
            (None, b'o'..=b'z') => (1, 1),
            _ => return Err(self.unexpected(source)),
        };
        let Some(state) = draft.naming.admit(state, source.place()) else {
            let states = match draft.naming.states() {
                2 => "two".into(),
                count => count.to_string(),
            };
            return Err(source.unexpected(&format!("{EXPECTED}, for {states} states only")));
        };
        source.pass(length - 1);
        Ok(state)
    }

    fn unexpected(&self, source: &mut Source<'_>) -> Error {
        let doubt = if self.is_bare { ", so this is not a pattern" } else { "" };
        source.unexpected(&format!("{EXPECTED}{doubt}"))
    }

    /// Reads blanks, line ends, and the comments between rows.
    fn read_gap(&mut self, source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
        let place = source.place();
        let has_blanks = source.skip_separator()?;
        if !source.at_line_end()? {
            return match (has_blanks, self.count) {
                (false, _) => Err(self.unexpected(source)),
                (true, 0) => Ok(()),
                (true, _) => Err(place
                    .error(ErrorKind::Syntax, "unexpected ' '; expected 'b', 'o' or '$' after the count")),
            };
        }
        self.is_bare = false;
        self.last_line = place.column - 1;
        while source.skip_whitespace()? == Some(b'#') {
            let place = source.place();
            if source.accept("#CXRLE")? || read_remark(source, draft)?.is_some() {
                return Err(place.error(ErrorKind::Syntax, "a rule or a position must come before the cells"));
            }
        }
        self.has_second_line |= source.peek()?.is_some();
        Ok(())
    }
}
