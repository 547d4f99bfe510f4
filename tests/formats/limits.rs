//! Input and output that is too large is refused, and early.

use std::io::{self, Read, Write};
use std::time::Duration;

use sparselife::format::{Format, Reader, Writer};
use sparselife::{CancelToken, Control, ErrorKind, Pattern, Rect};

use crate::macrocell::blocks;
use crate::{SAMPLES, WRITTEN, assert_refused};

#[test]
fn the_text_limit_is_exact() {
    for (_, text, _) in SAMPLES {
        let read = |limit: usize| Reader::new().max_text(limit as u64).read(text.as_bytes());
        assert_eq!(read(text.len()).unwrap().pattern().population(), 9);
        assert_eq!(read(text.len() - 1).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn endless_input_ends_at_the_text_limit() {
    for (start, byte) in
        [("", b' '), ("", b'\n'), ("#C", b'a'), ("!\n", b'.'), ("x=0,y=0\n", b'$'), ("[[", b' ')]
    {
        let error =
            Reader::new().max_text(1 << 20).read(start.as_bytes().chain(io::repeat(byte))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        assert!(error.to_string().contains("1 MiB"), "{error}");
    }
}

#[test]
fn cells_nodes_and_comments_count_against_the_memory_budget() {
    let texts = [
        "o99b".repeat(20_000),
        format!("#C {}\no!", "a".repeat(1 << 20)),
        format!("{}o!", "#\n".repeat(50_000)),
        format!("[M2]\n#FRAMES 1 0 2^0\n{}#FRAME 0 1", "*\n".repeat(50_000)),
        format!("xp2_{}", "1yz".repeat(20_000)),
    ];
    for text in texts {
        let read = |budget| Reader::new().max_memory(budget).read(text.as_bytes());
        assert_eq!(read(1 << 20).unwrap_err().kind(), ErrorKind::MemoryLimit);
        read(64 << 20).unwrap();
    }
}

#[test]
fn absurd_input_is_refused_where_it_starts() {
    assert_refused("999999999999999o!", ErrorKind::MemoryLimit, (1, 16), "memory budget");
    assert_refused("9223372036854775808b!", ErrorKind::TooLarge, (1, 19), "below 2^63");
    assert_refused("[".repeat(1_000_000), ErrorKind::Syntax, (1, 3), "expected 0 or 1");
}

#[test]
fn long_runs_that_together_pass_the_budget_are_refused_before_they_are_drawn() {
    // One row fits, and the 16 that share its leaves; the refusal comes with the 17th.
    let error = Reader::new().max_memory(1 << 30).read("134217728o$\n".repeat(100).as_bytes()).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::MemoryLimit, Some(17)));
}

#[test]
fn a_huge_pattern_is_refused_before_a_byte_is_written() {
    let huge: Pattern = blocks(34).parse().unwrap();
    for format in WRITTEN.into_iter().filter(|&format| format != Format::Macrocell) {
        let mut text = Vec::new();
        let error = Writer::new().format(format).write(&huge, &mut text).unwrap_err();
        assert_eq!((error.kind(), text.len()), (ErrorKind::TooLarge, 0));
        assert!(error.to_string().contains("macrocell"), "{error}");
    }
}

#[test]
fn far_corners_suit_every_format_but_the_pictures() {
    let corners: Pattern = [(-1 << 62, -1 << 62), ((1 << 62) - 1, (1 << 62) - 1)].into_iter().collect();
    for format in WRITTEN {
        let mut text = Vec::new();
        let outcome = Writer::new().format(format).write(&corners, &mut text);
        if matches!(format, Format::Plaintext | Format::Board) {
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::TooLarge);
        } else {
            assert_eq!(Reader::new().read(&text[..]).unwrap().pattern(), &corners);
        }
    }
}

#[test]
fn no_format_writes_past_the_limit_or_off_the_plane() {
    let soup = Pattern::soup(Rect::new(0, 0, 100, 100), 0.5, 1).unwrap();
    let outside: Pattern = [(i64::MAX, 0)].into_iter().collect();
    for format in WRITTEN {
        let refusal =
            |pattern| Writer::new().format(format).max_text(1_000).write(pattern, io::sink()).unwrap_err();
        assert_eq!(refusal(&soup).kind(), ErrorKind::TooLarge);
        assert_eq!(refusal(&outside).kind(), ErrorKind::OutsidePlane);
    }
}

/// Endless blanks, or a stream that takes any text. It cancels its token once 200 kB have passed.
struct Cancelling {
    token: CancelToken,
    bytes: usize,
}

impl Cancelling {
    fn new() -> (Self, Control<'static>) {
        let token = CancelToken::new();
        let control = Control::new().cancel_token(&token);
        (Self { token, bytes: 0 }, control)
    }

    fn pass(&mut self, bytes: usize) -> io::Result<usize> {
        self.bytes += bytes;
        if self.bytes > 200_000 {
            self.token.cancel();
        }
        Ok(bytes)
    }
}

impl Read for Cancelling {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill(b' ');
        self.pass(buffer.len())
    }
}

impl Write for Cancelling {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.pass(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn reading_and_writing_stop_soon_after_they_are_cancelled() {
    let (mut input, control) = Cancelling::new();
    assert_eq!(Reader::new().control(control).read(&mut input).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!((200_000..300_000).contains(&input.bytes));

    let soup = Pattern::soup(Rect::new(0, 0, 1_000, 1_000), 0.5, 1).unwrap();
    for format in WRITTEN {
        let (mut output, control) = Cancelling::new();
        let error = Writer::new().format(format).control(control).write(&soup, &mut output).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!((200_000..300_000).contains(&output.bytes), "{format}");
    }
}

#[test]
fn reading_and_writing_heed_a_time_limit() {
    let control = Control::new().time_limit(Duration::ZERO);
    let reading = Reader::new().control(control.clone()).read("o!".as_bytes()).unwrap_err();
    let writing = Writer::new().control(control).write(&Pattern::new(), io::sink()).unwrap_err();
    assert_eq!([reading.kind(), writing.kind()], [ErrorKind::TimeLimit; 2]);
}
