//! Rows of text, as CSV or in columns.

use sparselife::Rect;

use crate::terminal::safe;

/// One line of CSV, without its end. A field never spans lines, because it is made [`safe`].
pub(crate) fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    sparselife::csv_line(fields.into_iter().map(|field| safe(field.as_ref())))
}

/// The text of `value`, or an empty field.
pub(crate) fn field(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The `rows` under their `headings`, with each column as wide as its longest field.
pub(crate) fn in_columns<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    let headings = headings.map(String::from);
    let all_rows = || [&headings].into_iter().chain(rows);
    let mut widths = [0; N];
    for row in all_rows() {
        for (width, field) in widths.iter_mut().zip(row) {
            *width = field.chars().count().max(*width);
        }
    }

    let mut lines = Vec::new();
    for row in all_rows() {
        let padded: Vec<String> =
            row.iter().zip(widths).map(|(field, width)| format!("{field:width$}")).collect();
        lines.push(padded.join("  ").trim_end().to_owned());
    }
    lines.join("\n")
}

/// Such as `36×9`.
pub(crate) fn size(rect: Rect) -> String {
    format!("{}×{}", rect.width, rect.height)
}

/// The fields `x`, `y`, `width` and `height`.
pub(crate) fn rect_fields(rect: Option<Rect>) -> [String; 4] {
    let Some(Rect { x, y, width, height }) = rect else { return Default::default() };
    [x.to_string(), y.to_string(), width.to_string(), height.to_string()]
}

/// The fields `dx` and `dy`.
pub(crate) fn displacement_fields(displacement: Option<(i64, i64)>) -> [String; 2] {
    let Some((dx, dy)) = displacement else { return Default::default() };
    [dx.to_string(), dy.to_string()]
}

/// `text`, cut off with `…` if it has more than `longest` characters.
pub(crate) fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
