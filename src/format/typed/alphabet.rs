//! What stands for a dead cell and what for a live one.

use super::cell;
use crate::error::quoted;
use crate::{Error, ErrorKind, Result};

const DEAD_SYMBOLS: &str = ".-_b0□·░○☐▫◻⬜⚪";
const LIVE_SYMBOLS: &str = "Oo*Xx#@1■█▓●•▪◼⬛⚫";

/// Coloured symbols are alive. In a board that has one, black means dead.
const COLOURED_SYMBOLS: &str = "🟥🟧🟨🟩🟦🟪🟫🔴🟠🟡🟢🔵🟣";
pub(super) const BLACK_SYMBOLS: [&str; 2] = ["⬛", "⚫"];

/// Asks that the symbol before it be drawn as an emoji. It takes no room.
pub(super) const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Whether `symbol` is alive, if it is a cell at all.
pub(super) fn symbol_state(symbol: char) -> Option<bool> {
    if DEAD_SYMBOLS.contains(symbol) {
        Some(false)
    } else {
        (LIVE_SYMBOLS.contains(symbol) || COLOURED_SYMBOLS.contains(symbol)).then_some(true)
    }
}

/// The same for a number or a truth value: `1`, `1.`, `1.0`, `1.00e+00` or `True`.
pub(super) fn value_state(word: &str) -> Option<bool> {
    let (state, rest) = match word.split_at_checked(1)? {
        ("0", rest) => (false, rest),
        ("1", rest) => (true, rest),
        _ if word.eq_ignore_ascii_case("true") => return Some(true),
        _ => return word.eq_ignore_ascii_case("false").then_some(false),
    };
    let rest = rest.strip_prefix('.').map_or(rest, |decimals| decimals.trim_start_matches('0'));
    let is_zero = |exponent: &str| exponent.parse::<i32>() == Ok(0);
    (rest.is_empty() || rest.strip_prefix(['e', 'E']).is_some_and(is_zero)).then_some(state)
}

/// The same for a value, a symbol or nothing, in quotes or not.
pub(super) fn word_state(word: &str) -> Option<bool> {
    let word = unquoted(word).trim().trim_end_matches(EMOJI_SELECTOR);
    let mut symbols = word.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(false),
        (Some(symbol), None) => symbol_state(symbol),
        _ => value_state(word),
    }
}

pub(super) fn unquoted(word: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word)
}

/// The first word that a board has used for each state. It may use no other, or which of them are alive
/// would be a guess.
#[derive(Debug, Default)]
pub(super) struct Alphabet {
    pub(super) dead: Option<String>,
    pub(super) alive: Option<String>,
    is_black_dead: bool,
    /// Whether `O`, `o` and `*` may all be alive, as they are beside the `.` of plaintext.
    pub(super) is_plaintext: bool,
}

impl Alphabet {
    /// The alphabet for a board with these rows.
    pub(super) fn for_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Self {
        // Most rows are passed quickly, by the first byte that all the coloured symbols share.
        let mut candidates = rows.filter(|row| row.as_bytes().contains(&COLOURED_SYMBOLS.as_bytes()[0]));
        let is_black_dead = candidates.any(|row| row.contains(|symbol| COLOURED_SYMBOLS.contains(symbol)));
        Self { is_black_dead, ..Self::default() }
    }

    /// Whether `word` would be alive, if it is a cell at all.
    pub(super) fn state(&self, word: &str) -> Option<bool> {
        let is_dead_black = self.is_black_dead && BLACK_SYMBOLS.iter().any(|black| word.starts_with(black));
        word_state(word).map(|alive| alive && !is_dead_black)
    }

    /// Whether the cell that is written as `word` is alive. The error has no line and column yet.
    #[inline]
    pub(super) fn read(&mut self, word: &[u8], row: u64, column: u64) -> Result<bool> {
        let is_alive = is_same(self.alive.as_deref(), word);
        if is_alive | is_same(self.dead.as_deref(), word) {
            return Ok(is_alive);
        }
        let word = String::from_utf8_lossy(word);
        self.learn(&word).map_err(|reason| {
            let message =
                format!("row {row}, column {column} of the board holds {}{reason}", describe(&word));
            Error::new(ErrorKind::InvalidBoard, message).at_cell(cell(row, column))
        })
    }

    /// Reads a word that is neither of the two known ones. The error is the end of a sentence.
    fn learn(&mut self, word: &str) -> Result<bool, String> {
        let is_quoted = |word: &str| unquoted(word).len() < word.len();
        let mut known_words = self.dead.iter().chain(&self.alive);
        let Some(alive) = self.state(word) else {
            let is_of_symbols = known_words.any(|known| value_state(unquoted(known)).is_none());
            return Err(match word {
                ".." | "..." | "…" => ", so the print has left cells out; save the whole board".into(),
                _ if is_of_symbols => "; expected a dead cell such as '.' or a live one such as 'O'".into(),
                _ => "; expected 0 or 1".into(),
            });
        };
        if known_words.any(|known| is_quoted(known) != is_quoted(word)) {
            return Err("; expected all cells in quotes, or none".into());
        }
        let known = if alive { &mut self.alive } else { &mut self.dead };
        let known = known.get_or_insert_with(|| word.into());
        if known == word || are_synonyms(unquoted(known), unquoted(word), self.is_plaintext) {
            return Ok(alive);
        }
        let state = if alive { "alive" } else { "dead" };
        Err(format!(
            ", and an earlier cell {}: both may be {state}, or only one of them; \
             use one symbol for dead cells and one for live cells",
            describe(known)
        ))
    }
}

/// Nearly every word is one byte, and comparing that is far quicker than comparing two slices.
#[inline]
fn is_same(known: Option<&str>, word: &[u8]) -> bool {
    match (known.map(str::as_bytes), word) {
        (Some([known]), [byte]) => known == byte,
        (known, _) => known == Some(word),
    }
}

/// Whether two words for one state cannot mean different things.
fn are_synonyms(one: &str, other: &str, is_plaintext: bool) -> bool {
    let are_values = value_state(one).is_some() && value_state(other).is_some();
    let are_plaintext = is_plaintext && [one, other].iter().all(|word| matches!(*word, "O" | "o" | "*"));
    are_values || are_plaintext || one == other
}

fn describe(word: &str) -> String {
    if word.is_empty() { "nothing".into() } else { quoted(word) }
}
