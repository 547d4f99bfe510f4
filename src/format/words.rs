//! The vocabulary of typed text: what stands for a cell, and what is a line of words.

/// What may stand between the cells of a row, apart from spaces.
pub(super) const SEPARATORS: [char; 7] = [';', ',', '|', '│', '┃', '║', '\t'];

const DEAD_SYMBOLS: &str = ".-_b0□·░○☐▫◻⬜⚪";
const LIVE_SYMBOLS: &str = "Oo*Xx#@1■█▓●•▪◼⬛⚫";

/// Coloured symbols are alive. In a board that has one, black means dead.
pub(super) const COLOURED_SYMBOLS: &str = "🟥🟧🟨🟩🟦🟪🟫🔴🟠🟡🟢🔵🟣";
pub(super) const BLACK_SYMBOLS: [char; 2] = ['⬛', '⚫'];

/// Asks that the symbol before it be drawn as an emoji. It takes no room.
pub(super) const EMOJI_SELECTOR: char = '\u{fe0f}';

/// How programs write a cell that has no value.
const MISSING_VALUES: [&str; 9] = ["nan", "na", "n/a", "#n/a", "null", "none", "nil", "undefined", "inf"];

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

/// Whether `text` is two or more cells, such as `..#`.
pub(super) fn is_row_of_symbols(text: &str) -> bool {
    text.chars().nth(1).is_some()
        && text.chars().all(|symbol| symbol == ' ' || symbol_state(symbol).is_some())
}

/// Reads `12`, or the `12.0` and `1.2e+01` of a numerical program.
pub(super) fn whole_number(word: &str) -> Option<i64> {
    // Beyond this, floating-point numbers have been rounded.
    const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    // `01` is two cells and `.1` is a part of a picture.
    if matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..] | [b'.', ..]) {
        return None;
    }
    word.parse().ok().or_else(|| {
        let number: f64 = word.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < LARGEST_EXACT).then_some(number as i64)
    })
}

pub(super) fn unquoted(word: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| word.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(word)
}

/// `line` without the blanks around it, and without the separators that a spreadsheet pads it with.
pub(super) fn unpadded(line: &str) -> &str {
    line.trim_start().trim_end_matches(|symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol))
}

/// Whether `line` is words: a title, a sentence, or the names of a table's columns.
///
/// Such a line holds no cells, so a row that was taken for one would be lost in silence. A line that may be
/// a row with a typing mistake is therefore not words.
pub(super) fn is_words(line: &str) -> bool {
    // This much is enough to tell, and it spares going through a long row.
    const LONGEST: usize = 200;
    let end = line.char_indices().nth(LONGEST).map_or(line.len(), |(end, _)| end);
    let line = unpadded(&line[..end]);
    // `3 4q` is a mistyped pair of coordinates.
    if !line.contains(is_foreign) || (line.starts_with(|first: char| first.is_numeric()) && !has_word(line)) {
        false
    } else if line.contains(SEPARATORS) {
        are_names(line.split(SEPARATORS))
    } else {
        is_phrase(line)
    }
}

/// Whether `line` is words that may stand below a board. A last row with a mistake has no two of them.
pub(super) fn is_sentence(line: &str) -> bool {
    is_words(line)
        && (line.contains([':', '=']) || line.split_whitespace().filter(|word| has_word(word)).count() > 1)
}

/// Whether `symbol` is a letter that stands for no cell.
pub(super) fn is_foreign(symbol: char) -> bool {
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
    if text.contains(['=', ':']) || (others > 1 && has_word(text)) {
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
