//! The other fields of a JSON object that holds a board, as in `{"board": [[0, 1]], "generation": 3}`.

use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::source::{Place, Source, is_line_end};
use crate::format::text::Buffer;
use crate::{ErrorKind, Rect, Result};

/// Follows the braces of JSON text, a byte at a time.
#[derive(Default)]
struct Nesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// Whether a field may come after `byte`, which has just been passed.
    fn starts_field(&self, byte: u8) -> bool {
        !self.is_in_string && matches!(byte, b'{' | b',')
    }

    fn pass(&mut self, byte: u8) {
        let was_escaped = std::mem::take(&mut self.is_escaped);
        match byte {
            _ if was_escaped => {}
            b'"' => self.is_in_string = !self.is_in_string,
            b'\\' => self.is_escaped = true,
            b'{' if !self.is_in_string => self.depth += 1,
            b'}' if !self.is_in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}

/// The size that the objects round a board give. Other objects, such as `"window": {…}`, have no say.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    width: Option<u64>,
    height: Option<u64>,
}

impl Sides {
    /// The size in the objects that are still open at the end of `text`.
    pub(super) fn before_board(text: &str) -> Self {
        let mut nesting = Nesting::default();
        // For each open object, what it and those round it have given.
        let mut open: Vec<Self> = Vec::new();
        for (index, byte) in text.bytes().enumerate() {
            nesting.pass(byte);
            open.resize(nesting.depth, open.last().copied().unwrap_or_default());
            if let Some(sides) = open.last_mut().filter(|_| nesting.starts_field(byte)) {
                sides.take_field(&text[index + 1..]);
            }
        }
        open.pop().unwrap_or_default()
    }

    /// Adds the size in `text`, which closes the `depth` objects round the board.
    fn take_after_board(&mut self, text: &str, mut depth: usize) {
        let mut nesting = Nesting { depth, ..Nesting::default() };
        for (index, byte) in text.bytes().enumerate() {
            nesting.pass(byte);
            depth = depth.min(nesting.depth);
            if nesting.depth == depth && nesting.starts_field(byte) {
                self.take_field(&text[index + 1..]);
            }
        }
    }

    /// Takes the field at the start of `text`, if it is one such as `"width": 4`.
    fn take_field(&mut self, text: &str) {
        let is_padding = |symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\'');
        let text = text.trim_start_matches(is_padding);
        let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '_');
        let name = text[..text.len() - rest.len()].replace('_', "").to_lowercase();
        let side = match name.trim_start_matches("num").trim_start_matches('n') {
            "width" | "w" | "columns" | "cols" => &mut self.width,
            "height" | "h" | "rows" => &mut self.height,
            _ => return,
        };
        let Some(value) = rest.trim_start_matches(is_padding).strip_prefix(':') else { return };
        let digits =
            value.trim_start_matches(is_padding).split(|symbol: char| !symbol.is_ascii_digit()).next();
        *side = digits.and_then(|digits| digits.parse().ok()).or(*side);
    }

    pub(super) fn are_those_of(self, board: Rect) -> bool {
        (self.width, self.height) == (Some(board.width), Some(board.height))
    }

    /// Refuses a `board` of another size, which starts at `place`.
    pub(super) fn check(self, board: Rect, place: Place) -> Result<()> {
        let Rect { width, height, .. } = board;
        for (name, stated, drawn) in [("width", self.width, width), ("height", self.height, height)] {
            if let Some(stated) = stated.filter(|&stated| stated != drawn) {
                let message = format!(
                    "the object gives the {name} {stated}, but its board is {height} high and {width} wide"
                );
                return Err(place.error(ErrorKind::InvalidBoard, message));
            }
        }
        Ok(())
    }
}

/// How many objects are open at the end of `text`.
pub(super) fn depth_after(text: &str) -> usize {
    let mut nesting = Nesting::default();
    text.bytes().for_each(|byte| nesting.pass(byte));
    nesting.depth
}

/// Passes the fields after the board, until the `depth` objects round it are closed. One of them may be
/// the rule, one of the `sides`, or another board.
pub(super) fn read_rest(
    source: &mut Source<'_>,
    draft: &mut Draft<'_>,
    depth: usize,
    sides: &mut Sides,
) -> Result<()> {
    let start = source.place();
    let mut nesting = Nesting { depth, ..Nesting::default() };
    let mut fields = Buffer::new(draft.budget, "the text after the board");
    let mut last_mark = None;
    while nesting.depth > 0 {
        let Some(byte) = source.peek()? else { return Err(source.unexpected("'}' after the board")) };
        if !nesting.is_in_string && last_mark == Some(b'[') && byte == b'[' {
            draft.warn(Warning::MorePatterns(source.place().line));
        }
        if !byte.is_ascii_whitespace() {
            last_mark = Some(byte);
        }
        nesting.pass(byte);
        fields.append(&[byte])?;
        if is_line_end(byte) {
            source.next_line("the end of the line")?;
        } else {
            source.pass(1);
        }
    }
    let (text, _claim) = fields.into_text(0)?;
    sides.take_after_board(&text, depth);
    draft.take_rule_from_prose(&text, start)
}
