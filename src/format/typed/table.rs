//! Tables: a row to a line, as spreadsheets, numpy and pandas save them. The `csv` crate splits the fields.
//!
//! ```text
//!   ,0,1,2       a header, which names or numbers the columns
//!   0,0,1,0      rows, each perhaps after its own number
//!   1,0,0,1
//! ```
//!
//! If dead cells are written out, the empty fields round the table are no part of it. Otherwise every empty
//! field is a dead cell.

use csv::StringRecord;

use super::lines::{TextLine, trimmed};
use super::page::{BARS, Page, check_empty_lines};
use super::rows::{Found, Rows, ambiguous};
use crate::format::Warning;
use crate::format::draft::Draft;
use crate::format::settings::plain;
use crate::format::style::Punctuation;
use crate::format::words::{SEPARATORS, unpadded, unquoted, value_state};
use crate::{Error, ErrorKind, Result};

/// What a column of row numbers may be called.
const INDEX_NAMES: [&str; 7] = ["", "i", "id", "index", "row", "unnamed0", "y"];

/// What stands between the cells of `rows`, or `None` if they are a picture. A space stands for any blanks.
pub(super) fn separator(rows: &[TextLine<'_>]) -> Option<char> {
    let mut texts = rows.iter().map(|row| unpadded(row.text)).filter(|text| !text.is_empty());
    let is_between_cells = |separator: &char| texts.clone().any(|text| text.contains(*separator));
    // In a sheet whose dead cells are empty, the separators may all come before or after the one live cell.
    let has_one_cell = texts.clone().all(|text| text.chars().nth(1).is_none());
    let is_beside_cells = |separator: &char| {
        let counts =
            rows.iter().filter(|row| !row.text.is_empty()).map(|row| row.text.matches(*separator).count());
        let ends_a_row = rows.iter().any(|row| row.text.trim_end_matches(' ').ends_with(*separator));
        has_one_cell && ends_a_row && counts.clone().min() == counts.max()
    };
    let separator =
        SEPARATORS.into_iter().find(is_between_cells).or(SEPARATORS.into_iter().find(is_beside_cells));

    // The last row is looked at because the first may be a header.
    let last = texts.next_back().unwrap_or_default();
    let first_word = last.split(' ').next().unwrap_or_default();
    let is_spelt_out = first_word.len() > 2 && value_state(unquoted(first_word)).is_some();
    let is_spaced_numbers = last.starts_with(char::is_numeric) && last.contains(char::is_whitespace);
    separator.or((is_spelt_out || is_spaced_numbers).then_some(' '))
}

/// Reads the table on `page`, whose title may be its header.
pub(super) fn read(page: &Page<'_, '_>, separator: char, draft: &mut Draft<'_>) -> Result<Found> {
    let has_fields =
        |line: &TextLine<'_>| !line.is_blank() || (separator != ' ' && line.text.contains(separator));
    let lines: Vec<&TextLine<'_>> = page.rows.iter().filter(|line| has_fields(line)).collect();
    let size: usize = lines.iter().map(|line| 12 * line.text.len() + 200).sum();
    let _claim = draft.budget.claim(size as u128, "the fields of the table")?;
    let mut records: Vec<_> = lines.iter().copied().zip(split(&lines, separator)?).collect();

    let mut names =
        page.title.map(|title| split(&[&title], separator)).transpose()?.and_then(|mut all| all.pop());
    let first = records.iter().position(|(_, fields)| written(fields).next().is_some()).unwrap_or(0);
    let mut numbered_header = None;
    if records.len() > first + 1 && numbers_columns(&records[first].1, &records[first + 1..]) {
        (numbered_header, names) = records.drain(..=first).next_back().unzip();
    }

    let mut rows = Rows::new(draft, lines.iter().map(|line| line.text));
    let first_fields = records.iter().filter_map(|(_, fields)| written(fields).next());
    let last_number = last_of_count(first_fields);
    // The 0 that a first row may be numbered with is no dead cell.
    let is_numbered = last_number.is_some_and(|last| last >= 2);
    let words = || records.iter().flat_map(|(_, fields)| written(fields).skip(is_numbered.into()));
    let is_empty_dead = !words().any(|word| rows.state(word) == Some(false));
    let has_title = names.as_ref().is_some_and(|names| written(names).count() == 1);
    if is_empty_dead {
        check_last_column(&records)?;
        if let Some((line, _)) =
            records.first().filter(|(_, fields)| written(fields).count() == 0 && has_title)
        {
            let advice = "remove the title, or write 0 for each dead cell";
            return Err(ambiguous(line.start(), "a row of dead cells", "a gap below the title", advice));
        }
    } else {
        records.retain(|(_, fields)| written(fields).next().is_some());
    }
    check_empty_lines(records.iter().map(|&(line, _)| line))?;

    let empty_fields = |fields: &StringRecord| fields.iter().take_while(|field| field.is_empty()).count();
    let margin =
        records.iter().map(|(_, fields)| empty_fields(fields)).min().filter(|_| !is_empty_dead).unwrap_or(0);
    let end_of = |fields: &StringRecord| match is_empty_dead {
        true => fields.len(),
        false => fields.len() - fields.iter().rev().take_while(|field| field.is_empty()).count(),
    };
    let width = records.first().map_or(0, |(_, fields)| end_of(fields) - margin);
    let names: Vec<&str> =
        names.iter().flat_map(|names| names.iter().take(end_of(names)).skip(margin)).collect();
    let has_index = width > 1 && last_number.is_some_and(|last| is_index(last, &names, width));
    match (numbered_header, page.title) {
        (Some(line), _) if !has_index && names.len() <= 3 => draft.warn(Warning::NumberedHeader(line.number)),
        (None, Some(title)) if names.len() == width => check_names(&names, has_index, &title)?,
        _ => {}
    }

    for (line, fields) in &records {
        draft.control.check()?;
        for field in fields.iter().take(end_of(fields)).skip(margin + usize::from(has_index)) {
            let at_field =
                |error| line.place_of(&line.text[line.text.find(field).unwrap_or(0)..]).mark(error);
            rows.push(field.as_bytes()).map_err(at_field)?;
        }
        rows.end_row().map_err(|error| line.start().mark(error))?;
    }
    let spaced = format!("{separator} ");
    let is_spaced = separator != ' '
        && trimmed(page.rows, has_fields).last().is_some_and(|row| row.text.contains(&spaced));
    // Without bars at the ends, those beside an empty first and last column would be taken for a frame.
    let end = if BARS.contains(&separator) { separator.to_string() } else { String::new() };
    rows.finish(
        Punctuation::new(&end, if is_spaced { spaced } else { separator.into() }, &end),
        Punctuation::between("\n"),
    )
}

/// The fields of each of `lines`, without the blanks and quotes round them.
fn split(lines: &[&TextLine<'_>], separator: char) -> Result<Vec<StringRecord>> {
    // The crate takes one byte as the separator, so blanks and the bars of a frame become tabs.
    let delimiter = u8::try_from(separator).ok().filter(|&byte| byte != b' ').unwrap_or(b'\t');
    let with_delimiter = |line: &&TextLine<'_>| match separator {
        ' ' => unpadded(line.text).split_whitespace().collect::<Vec<_>>().join("\t") + "\n",
        _ => line.text.replace(separator, char::from(delimiter).encode_utf8(&mut [0; 4])) + "\n",
    };
    let text: String = lines.iter().map(with_delimiter).collect();
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let trim = |fields: StringRecord| fields.iter().map(|field| unquoted(field.trim()).trim()).collect();
    let records: Vec<StringRecord> = reader.into_records().map_while(Result::ok).map(trim).collect();
    match lines.get(records.len().saturating_sub(1)).filter(|_| records.len() != lines.len()) {
        Some(line) => {
            Err(line.start().mark(Error::new(ErrorKind::Syntax, "a quote is not closed on its line")))
        }
        None => Ok(records),
    }
}

/// The fields that are not empty.
fn written(fields: &StringRecord) -> impl Iterator<Item = &str> + Clone {
    fields.iter().filter(|field| !field.is_empty())
}

/// The last of `fields`, if they count up from 0 or from 1.
fn last_of_count<'a>(mut fields: impl Iterator<Item = &'a str>) -> Option<u64> {
    let first = fields.next()?.parse().ok().filter(|&first: &u64| first <= 1)?;
    fields.try_fold(first, |previous, field| field.parse().ok().filter(|&number| number == previous + 1))
}

/// Whether `fields` are like `0,1,2`, `id,1,2,3` or `,0,1`, above these `rows`.
fn numbers_columns(fields: &StringRecord, rows: &[(&TextLine<'_>, StringRecord)]) -> bool {
    let has_corner = INDEX_NAMES.contains(&plain(&fields[0]).as_str());
    let numbers = fields.iter().skip(has_corner.into()).filter(|field| !field.is_empty());
    // `,0,1` may be a row with a mistake, unless the rows below it are numbered.
    let are_rows_numbered = || last_of_count(rows.iter().map(|(_, fields)| &fields[0])).is_some();
    last_of_count(numbers)
        .is_some_and(|last| last >= 2 || (has_corner && fields.get(1) == Some("0") && are_rows_numbered()))
}

/// Whether the first of `width` columns, which counts up to `last`, numbers the rows. For a few rows the header's
/// `names` must say so, since `0, 1` are cells too, and `0, 1, 2` may be cells with a mistake.
fn is_index(last: u64, names: &[&str], width: usize) -> bool {
    let first_name = names.first().copied().unwrap_or_default();
    let names_index = names.len() == width && INDEX_NAMES.contains(&plain(first_name).as_str());
    let leaves_index_out = names.len() + 1 == width && (last >= 2 || first_name.parse::<f64>().is_ok());
    // With no header, three columns may as well be x, y and a state.
    (last >= 3 && (width != 3 || !names.is_empty())) || names_index || leaves_index_out
}

/// Refuses rows such as `1,1,`, in which the last field is the only one that is ever empty.
fn check_last_column(records: &[(&TextLine<'_>, StringRecord)]) -> Result<()> {
    let ends_empty = |fields: &StringRecord| fields.iter().position(str::is_empty) == Some(fields.len() - 1);
    match records.first().filter(|_| records.iter().all(|(_, fields)| ends_empty(fields))) {
        Some((line, _)) => {
            let advice = "write 0 for each dead cell, or remove the separators after the rows";
            Err(ambiguous(line.start(), "a last column of dead cells", "a separator after each row", advice))
        }
        None => Ok(()),
    }
}

/// Refuses names that say that the columns are not a board's from left to right: `c,a,b`, `V2,V1` or `i,j,alive`.
fn check_names(names: &[&str], has_index: bool, header: &TextLine<'_>) -> Result<()> {
    // Single letters are one series, and names that differ only in a final number are another.
    fn rank(name: &str) -> Option<(&str, u64)> {
        if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.as_bytes() {
            return Some(("", u64::from(*letter)));
        }
        let series = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        Some((series, name[series.len()..].parse().ok()?))
    }
    let ranks: Option<Vec<_>> = names.iter().skip(has_index.into()).map(|name| rank(name)).collect();
    let series = ranks.filter(|ranks| ranks.windows(2).all(|pair| pair[0].0 == pair[1].0));
    let is_state =
        |name: &&str| ["live", "state", "value", "dead"].iter().any(|end| plain(name).ends_with(end));
    let (other, advice) = if series.is_some_and(|ranks| !ranks.is_sorted()) {
        ("one with them in the order of their names", "sort the columns, or remove the header")
    } else if names.iter().any(is_state) || matches!(names, ["i", "j", _]) {
        ("a list of cells with their states", "call the columns of a list x,y,alive")
    } else {
        return Ok(());
    };
    Err(ambiguous(header.start(), "a board with its columns as they stand", other, advice))
}
