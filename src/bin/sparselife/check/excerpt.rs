//! The part of the solution's standard error that is shown: its start and its end.
//!
//! Python names the cause of a crash in the last line. Java and AddressSanitizer name it in the first lines, and
//! may go on for hundreds more.

use std::collections::VecDeque;

const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 16;

/// The rest of a longer line is dropped.
const LINE_BYTES: usize = 400;

#[derive(Default)]
pub(super) struct Excerpt {
    /// The first lines and then the last, each with its newline.
    lines: VecDeque<Vec<u8>>,
    /// How many lines were dropped between those two groups.
    left_out: u64,
}

impl Excerpt {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let line = self.unfinished_line();
            if byte == b'\n' || line.len() < LINE_BYTES {
                line.push(byte);
            }
        }
    }

    /// The line that the next byte belongs to.
    fn unfinished_line(&mut self) -> &mut Vec<u8> {
        if self.lines.back().is_none_or(|line| line.ends_with(b"\n")) {
            if self.lines.len() == FIRST_LINES + LAST_LINES {
                self.lines.remove(FIRST_LINES);
                self.left_out += 1;
            }
            self.lines.push_back(Vec::new());
        }
        let last = self.lines.len() - 1;
        &mut self.lines[last]
    }

    /// `None` if the solution wrote nothing but white space.
    pub(super) fn text(&self) -> Option<String> {
        let mut text = String::new();
        for (index, line) in self.lines.iter().enumerate() {
            if index == FIRST_LINES && self.left_out > 0 {
                text += &format!("[{} left out]\n", crate::terminal::counted(self.left_out, "line"));
            }
            text += &String::from_utf8_lossy(line);
        }
        let text = text.trim_end();
        (!text.is_empty()).then(|| text.to_owned())
    }
}
