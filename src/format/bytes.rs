//! Small questions about lines that are held as bytes.

/// Text copied from a web page is often indented with these.
pub(super) const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// Files that were joined into one stream may each start with this.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// `line` without the blanks at its ends.
pub(super) fn trim(mut line: &[u8]) -> &[u8] {
    loop {
        line = line.trim_ascii();
        let unmarked = line.strip_prefix(NO_BREAK_SPACE).or_else(|| line.strip_prefix(BYTE_ORDER_MARK));
        match unmarked.or_else(|| line.strip_suffix(NO_BREAK_SPACE)) {
            Some(shorter) => line = shorter,
            None => return line,
        }
    }
}

/// What follows `word` at the start of `line`, in either case, without the blanks between.
pub(super) fn after<'a>(line: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = line.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word.as_bytes()).then(|| trim(rest))
}
