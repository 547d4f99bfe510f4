//! Underlines and banners that are drawn with the symbols of the cells.
//!
//! ```text
//!   Life      ####
//!   ----      # hi
//!   -X--      ####
//!   -X--      .#..
//! ```

use super::lines::TextLine;

/// What a line of dashes below words is, where dashes are also dead cells.
pub(super) enum Dashes {
    Underline,
    Row,
    /// A row that may be meant as an underline.
    InDoubt,
}

impl Dashes {
    /// Tells by the lengths of the `words` above the `dashes`, and of the `rows` below them.
    pub(super) fn of<'a>(dashes: &str, words: &str, rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let widths = rows.clone().map(|row| row.chars().count());
        let Some(width) = widths.clone().max() else { return Self::Row };
        let are_in_full = widths.min() == Some(width) && rows.clone().any(|row| row.ends_with('-'));
        let fits_words = dashes.len() == words.chars().count();
        let looks_like_underline = fits_words || dashes.len() > width;
        let is_unlike_rows = are_in_full && dashes.len() != width;
        match (looks_like_underline, is_unlike_rows) {
            (true, true) => Self::Underline,
            (false, false) => Self::Row,
            _ => Self::InDoubt,
        }
    }
}

/// The number of a line of hashes that may be the edge of a banner. The rows start at `lines[start]`.
pub(super) fn banner_edge(
    lines: &[TextLine<'_>],
    start: usize,
    is_comment: impl Fn(&str) -> bool,
) -> Option<u64> {
    let is_remark = |line: &TextLine<'_>| line.text.trim().starts_with('#') && is_comment(line.text.trim());
    let is_edge = |line: &TextLine<'_>| {
        let text = line.text.trim();
        text.len() > 1 && text.bytes().all(|byte| byte == b'#') && !is_comment(text)
    };
    let width = |line: &TextLine<'_>| line.text.trim().chars().count();
    let first_row = start + lines[start..].iter().position(|line| !line.is_blank())?;

    // Below a comment or a title, hashes that are wider than every other row underline it.
    let (first, below) = lines[first_row..].split_first()?;
    let widest = below.iter().filter(|line| !is_comment(line.text.trim())).map(width).max();
    if start > 0 && first_row == start && is_edge(first) && widest.is_some_and(|widest| width(first) > widest)
    {
        return Some(first.number);
    }
    // Above a comment, hashes open a banner if they are the first row, or if more of them close it.
    let opens_banner = |&index: &usize| {
        let below = &lines[index + 1..];
        let remarks = below.iter().take_while(|line| is_remark(line)).count();
        remarks > 0 && (index == first_row || below.get(remarks).is_some_and(is_edge))
    };
    let mut edges = (first_row..lines.len()).filter(|&index| is_edge(&lines[index]));
    edges.find(opens_banner).map(|index| lines[index].number)
}
