//! Telling words from cells.
//!
//! A title is passed over, so a row that is taken for one would be lost in silence. A line that may be a
//! row with a typing mistake is therefore no title, and its mistake is reported.

use super::alphabet::{symbol_state, unquoted, value_state};
use super::fields::{SEPARATORS, without_ending};

/// How programs write a cell that has no value.
const MISSING_VALUES: [&str; 9] = ["nan", "na", "n/a", "#n/a", "null", "none", "nil", "undefined", "inf"];

/// The first line of a plain PBM image, which goes on with its size and a table.
pub(super) const BITMAP_TAG: &str = "P1";

/// Whether `text` is a title, or the names of a table's columns.
pub(in crate::format) fn is_title(text: &str) -> bool {
    // This much is enough to tell, and it spares going through a long row.
    const LONGEST: usize = 200;
    let end = text.char_indices().nth(LONGEST).map_or(text.len(), |(end, _)| end);
    let text = without_ending(&text[..end]);
    if text == BITMAP_TAG {
        true
    } else if !text.contains(is_foreign) {
        false
    } else if text.contains(SEPARATORS) {
        are_names(text.split(SEPARATORS))
    } else {
        is_phrase(text)
    }
}

/// Whether `symbol` is a letter that stands for no cell.
fn is_foreign(symbol: char) -> bool {
    symbol.is_alphabetic() && symbol_state(symbol).is_none()
}

fn is_value(word: &str) -> bool {
    value_state(word).is_some() || MISSING_VALUES.iter().any(|missing| missing.eq_ignore_ascii_case(word))
}

/// Whether `fields` are like `a,b,c` or `Glider, 1970`, and not like `0,l,0` or `x,c,x`.
fn are_names<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let fields = fields.map(|field| unquoted(field.trim())).filter(|field| !field.is_empty());
    let is_symbol = |field: &&str| field.parse().is_ok_and(|symbol| symbol_state(symbol).is_some());
    let names = fields.clone().filter(|field| !is_symbol(field));
    let symbols = fields.clone().filter(is_symbol).count();
    !fields.clone().any(is_value) && names.clone().count() >= symbols && !is_one_repeated(names)
}

/// Whether `text` is like `Generation 0`, and not like `0 l 0`, `.Q..` or `AA.`.
fn is_phrase(text: &str) -> bool {
    let words = text.split_whitespace().map(unquoted);
    let values = words.clone().filter(|word| is_value(word)).count();
    let others = words.clone().count() - values;
    let starts_with_value = words.clone().next().is_some_and(is_value);
    if values > others || (values == others && starts_with_value) {
        return false;
    }
    if text.contains(['=', ':']) || (others > 1 && words.clone().any(has_word)) {
        return true;
    }
    // What is left is one word, or symbols with spaces between them.
    let letters = text.matches(is_foreign);
    let cells = text.chars().filter(|&symbol| symbol_state(symbol).is_some());
    let is_mostly_letters =
        letters.clone().count() > cells.clone().filter(|cell| !cell.is_alphabetic()).count();
    let is_one_slip = letters.clone().count() == 1 && cells.count() > 1;
    let is_unknown_symbol = is_one_repeated(letters) && !text.contains(|digit| matches!(digit, '2'..='9'));
    is_mostly_letters && !is_one_slip && !is_unknown_symbol
}

/// Whether `text` has a foreign letter beside another letter that differs from it.
pub(super) fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(one, next)| {
        one != next && one.is_alphabetic() && next.is_alphabetic() && (is_foreign(one) || is_foreign(next))
    })
}

/// Whether there are several `items` and all are the same, as a symbol for cells would be.
fn is_one_repeated<'a>(mut items: impl Iterator<Item = &'a str>) -> bool {
    let (first, second) = (items.next(), items.next());
    second.is_some() && first == second && items.all(|item| Some(item) == first)
}
