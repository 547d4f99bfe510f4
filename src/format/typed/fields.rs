//! Cutting the rows of a table into fields.

use super::alphabet::{unquoted, value_state};
use super::lines::TextLine;

/// What may stand between the cells of a row, apart from spaces. The first that is in use counts.
pub(super) const SEPARATORS: [char; 7] = [';', ',', '|', '│', '┃', '║', '\t'];

/// Where one field ends and the next starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Split {
    /// `0,1,0`
    At(char),
    /// `0 1 0`
    AtBlanks,
    /// `010`
    AtEachDigit,
}

impl Split {
    /// How `rows` are split, or `None` if they are a picture.
    pub(super) fn of(rows: &[TextLine<'_>]) -> Option<Split> {
        let texts = rows.iter().map(|row| without_ending(row.text)).filter(|text| !text.is_empty());
        let is_between_cells = |separator: &char| texts.clone().any(|text| text.contains(*separator));
        let separator = SEPARATORS.into_iter().find(is_between_cells).or_else(|| outer_separator(rows));
        if let Some(separator) = separator {
            return Some(Split::At(separator));
        }
        // The last row is looked at because the first may be a header.
        let last = texts.clone().next_back()?;
        let first_word = last.split_whitespace().next()?;
        let is_value = value_state(unquoted(first_word)).is_some();
        let is_spelt_out = is_value && first_word.len() > 2;
        let is_spaced = last.len() > first_word.len();
        let is_numeric =
            |text: &str| text.starts_with(char::is_numeric) && (is_spaced || !text.contains('.'));
        if !is_spelt_out && !is_numeric(last) {
            return None;
        }
        let has_blanks = texts.clone().any(|text| text.contains(char::is_whitespace));
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if is_spelt_out || has_blanks {
            Some(Split::AtBlanks)
        } else {
            texts.clone().all(is_digits).then_some(Split::AtEachDigit)
        }
    }

    /// The fields of `row`, without blanks or quotes around them.
    pub(super) fn fields(self, row: &str) -> Fields<'_> {
        let rest = if let Split::At(_) = self { row } else { without_ending(row) };
        Fields { split: self, rest: Some(rest) }
    }

    /// What to write between the cells, going by `row`.
    pub(super) fn spelling(self, row: &str) -> String {
        match self {
            Split::At(separator) if row.contains(&format!("{separator} ")) => format!("{separator} "),
            Split::At(separator) => separator.into(),
            Split::AtBlanks => " ".into(),
            Split::AtEachDigit => String::new(),
        }
    }
}

/// `row` without the blanks around it and the separators after it.
pub(super) fn without_ending(row: &str) -> &str {
    row.trim_start().trim_end_matches(|symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol))
}

/// The separator of a spreadsheet whose dead cells are empty, if no row has two live cells.
fn outer_separator(rows: &[TextLine<'_>]) -> Option<char> {
    let rows = rows.iter().filter(|row| !row.text.is_empty());
    let has_one_cell = rows.clone().all(|row| without_ending(row.text).chars().nth(1).is_none());
    SEPARATORS.into_iter().filter(|_| has_one_cell).find(|&separator| {
        let counts = rows.clone().map(|row| row.text.matches(separator).count());
        counts.clone().min() == counts.max()
            && rows.clone().any(|row| row.text.trim_end_matches(' ').ends_with(separator))
    })
}

#[derive(Clone)]
pub(super) struct Fields<'a> {
    split: Split,
    /// `None` after the last field.
    rest: Option<&'a str>,
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.take()?;
        let (field, rest) = match self.split {
            // Fields are so short that a plain search is quicker than the one of `split_once`.
            Split::At(separator) => match rest.find([separator]) {
                Some(end) => (&rest[..end], Some(&rest[end + separator.len_utf8()..])),
                None => (rest, None),
            },
            Split::AtBlanks if rest.is_empty() => return None,
            Split::AtBlanks => {
                let (field, rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
                (field, Some(rest.trim_start()))
            }
            Split::AtEachDigit => rest.split_at_checked(1).map(|(field, rest)| (field, Some(rest)))?,
        };
        self.rest = rest;
        let is_bare = matches!(field.as_bytes(), [b'0' | b'1']);
        Some(if is_bare { field } else { unquoted(field.trim()).trim() })
    }
}
