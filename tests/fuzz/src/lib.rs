//! What must hold for any input: no panic, a harmless message, and a faithful round trip.

use std::io::Read;

use sparselife::format::{Format, Reader, Writer};
use sparselife::{Error, ErrorKind, Rect, Rule};

const MAX_TEXT: u64 = 1 << 16;
const MAX_MEMORY: u64 = 1 << 18;

/// Reads `data` after `start`, which selects a parser, and writes the result in every format.
pub fn check_file(start: &[u8], data: &[u8]) {
    let pattern = match Reader::new().max_text(MAX_TEXT).max_memory(MAX_MEMORY).read(start.chain(data)) {
        Ok(loaded) => loaded.into_pattern(),
        Err(error) => return check_message(&error),
    };
    assert!(Rect::PLANE.contains_rect(pattern.bounds().unwrap_or_default()));
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Board] {
        let mut text = Vec::new();
        let writer = Writer::new().format(format).max_text(MAX_TEXT).max_memory(MAX_MEMORY);
        match writer.write(&pattern, &mut text) {
            Ok(warnings) => {
                let copy = Reader::new().read(&text[..]).expect("our own file is read").into_pattern();
                assert_eq!(copy.population(), pattern.population());
                if warnings.is_empty() {
                    assert_eq!((copy.rule(), copy.generation()), (pattern.rule(), pattern.generation()));
                    assert_eq!(copy, pattern);
                }
            }
            Err(error) => assert!(matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::MemoryLimit)),
        }
    }
}

/// Reads a rule, and reads again what it prints.
pub fn check_rule(text: &str) {
    match text.parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse::<Rule>().expect("our own spelling is read"), rule),
        Err(error) => check_message(&error),
    }
}

fn check_message(error: &Error) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}
