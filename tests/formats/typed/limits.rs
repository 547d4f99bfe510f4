//! A board's text is held in memory, within the reader's limits.

use std::io::{self, Read};

use sparselife::ErrorKind;
use sparselife::format::Reader;

#[test]
fn endless_rows_end_at_the_text_limit() {
    let endless =
        [("0,1\n", b'0'), (".#\n", b'\n'), ("Title\n", b'a'), ("[\"..", b'.'), ("{\"b\":[[1]],", b' ')];
    for (start, byte) in endless {
        let input = start.as_bytes().chain(io::repeat(byte));
        let error = Reader::new().max_text(1 << 18).read(input).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{start}: {error}");
    }
}

#[test]
fn the_text_and_its_lines_count_against_the_memory_budget() {
    for text in [format!("{}1", "0,".repeat(1 << 20)), "#\n.\n".repeat(40_000), "5 7\n".repeat(80_000)] {
        let read = |budget| Reader::new().max_memory(budget).read(text.as_bytes());
        assert_eq!(read(1 << 20).unwrap_err().kind(), ErrorKind::MemoryLimit);
        read(64 << 20).unwrap();
    }
}

#[test]
fn nothing_is_allocated_from_a_size() {
    let loaded = Reader::new().max_memory(1 << 20).read("2 4000000000\n.#\n#".as_bytes()).unwrap();
    assert_eq!(loaded.board().unwrap().width, 4_000_000_000);
}
