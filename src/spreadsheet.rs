//! Lines of CSV in which text stays text.

/// One line of CSV, without its end.
///
/// A spreadsheet runs a field that starts with `=`, `+`, `-` or `@` as a formula. Unless such a field is a number,
/// it gets an apostrophe before it, which marks it as text.
///
/// ```
/// assert_eq!(sparselife::csv_line(["=1+1", "-3", "a, b"]), "'=1+1,-3,\"a, b\"");
/// ```
pub fn csv_line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let as_text = |field: &str| {
        let is_formula =
            field.trim_start().starts_with(['=', '+', '-', '@']) && field.parse::<i128>().is_err();
        if is_formula { format!("'{field}") } else { field.to_owned() }
    };
    let mut line = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut line);
    // Writing to memory cannot fail.
    let _ = writer.write_record(fields.into_iter().map(|field| as_text(field.as_ref())));
    drop(writer);
    line.pop();
    String::from_utf8_lossy(&line).into_owned()
}
