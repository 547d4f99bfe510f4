//! The same files as editors, browsers and pipes deliver them.

use std::io::{self, Read};

use sparselife::ErrorKind;
use sparselife::format::{Format, Reader};

use crate::{SAMPLES, assert_refused, load, pair};

#[track_caller]
fn assert_harmless(change: impl Fn(&str) -> Vec<u8>) {
    for (format, text, corner) in SAMPLES {
        let loaded = load(change(text));
        assert_eq!((loaded.format(), loaded.pattern(), loaded.warnings()), (format, &pair(corner), &[][..]));
    }
}

#[test]
fn every_format_is_told_by_its_content() {
    assert_harmless(|text| text.into());
}

#[test]
fn any_line_ending_will_do() {
    for ending in ["\r\n", "\r", "\r\r\n", " \t\n"] {
        assert_harmless(|text| text.replace('\n', ending).into());
    }
    assert_harmless(|text| text.trim_end().into());
}

#[test]
fn indentation_and_blank_lines_around_the_text_are_ignored() {
    for indent in ["    ", "\t", "\u{a0} "] {
        assert_harmless(|text| {
            format!("\n \n{indent}{}\n\n", text.replace('\n', &format!("\n{indent}"))).into()
        });
    }
}

#[test]
fn byte_order_marks_and_utf16_are_decoded() {
    let marked = |text: &str| format!("\u{feff}{text}");
    assert_harmless(|text| marked(text).into());
    assert_harmless(|text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect());
    assert_harmless(|text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect());

    let name = "a🚀".repeat(5_000);
    let bytes: Vec<u8> =
        marked(&format!("#N {name}\no!")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(bytes).pattern().name(), Some(&*name));
}

/// Gives one byte at a time, and is interrupted before each.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { (&mut self.0).take(1).read(buffer) }
    }
}

#[test]
fn a_slow_pipe_gives_the_same_cells() {
    for (_, text, corner) in SAMPLES {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Reader::new().read(Trickle(text.as_bytes(), false)).unwrap().pattern(), &pair(corner));
    }
}

#[test]
fn places_are_counted_through_a_long_file() {
    let text = format!("x = 0, y = 0\r\n{}{}k", "bo$\r\n".repeat(20_000), "ob".repeat(30_000));
    assert_refused(text, ErrorKind::Syntax, (20_002, 60_001), "unexpected 'k'");
}

#[test]
fn what_is_no_pattern_is_refused() {
    assert_refused("", ErrorKind::Syntax, (1, 1), "expected a pattern");
    assert_refused(" \n\n", ErrorKind::Syntax, (3, 1), "expected a pattern");
    assert_refused("hello world", ErrorKind::Syntax, (1, 1), "\"hello world\"");
    assert_refused("\n<!DOCTYPE html>\n<html>", ErrorKind::Syntax, (2, 1), "HTML");
    assert_refused("PK\x03\x04\x14\0", ErrorKind::Syntax, (1, 1), "zip archive");
    assert_refused(b"\x89\0\x01", ErrorKind::Syntax, (1, 1), "binary data");
    assert_refused("bo$2bk$3o!", ErrorKind::Syntax, (1, 6), "not a pattern");
    assert_refused("# Notes\n", ErrorKind::Syntax, (2, 1), "an RLE header or cells");
}

#[test]
fn a_file_cannot_steer_the_terminal() {
    let pattern = load(b"#N a\x1b[2Jb\n#C caf\xe9\x07!\n#O x\xe2\x80\xaey\no!").into_pattern();
    assert_eq!((pattern.name(), pattern.author()), (Some("a [2Jb"), Some("x y")));
    assert_eq!(pattern.comments(), ["caf\u{fffd} !"]);
    for text in ["\x1b[2J", "x = 1, y = 1, rule = \x1b[2J\no!", "x = 1, y = 1\n\x1b"] {
        let message = Reader::new().read(text.as_bytes()).unwrap_err().to_string();
        assert!(!message.contains(char::is_control), "{message:?}");
    }
}

#[test]
fn formats_are_named_and_told_from_endings() {
    for (format, ..) in SAMPLES {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
    }
    assert_eq!(Format::from_path("a.b/GUN.Cells.GZ").unwrap(), Format::Plaintext);
    assert_eq!("json".parse::<Format>().unwrap(), Format::Board);
    for path in ["gun.txt", "gun.gz", "rle", "a.rle/gun"] {
        assert_eq!(Format::from_path(path).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
}

#[cfg(feature = "gzip")]
mod gzip {
    use flate2::Compression;
    use flate2::read::GzEncoder;

    use super::*;

    fn gzipped(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn any_format_may_be_gzipped_in_one_piece_or_several() {
        assert_harmless(gzipped);
        assert_harmless(|text| [gzipped(&text[..9]), gzipped(&text[9..])].concat());
    }

    #[test]
    fn bytes_after_the_last_piece_are_ignored() {
        assert_harmless(|text| [gzipped(text), vec![0; 512]].concat());
        assert_harmless(|text| [gzipped(text), b"\r\n".into()].concat());
    }

    #[test]
    fn damage_is_noticed_even_after_the_end_of_the_pattern() {
        let whole = gzipped(&format!("3o!{}", "\n".repeat(100_000)));
        let mut wrong_checksum = whole.clone();
        wrong_checksum[whole.len() - 6] ^= 1;
        for bytes in [&wrong_checksum[..], &whole[..whole.len() - 1], &whole[..12], &whole[..2]] {
            let error = Reader::new().read(bytes).unwrap_err();
            assert!(error.to_string().contains("gzip data is damaged"), "{error}");
        }
    }

    #[test]
    fn the_limit_counts_decompressed_text() {
        let bytes = gzipped(&format!("{}o!", " ".repeat(1 << 20)));
        assert_eq!(Reader::new().max_text(1 << 19).read(&bytes[..]).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
