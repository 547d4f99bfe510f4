//! What the solution writes in one run: a board on each line of its standard output, and anything on its
//! standard error.

use serde::Deserialize;
use sparselife::bounded::Answers;

use super::Rows;
use super::excerpt::Excerpt;

/// The solution may print this many bytes for each byte of its input, and [`SPARE_BYTES`] more.
const BYTES_PER_INPUT_BYTE: usize = 16;
const SPARE_BYTES: usize = 1 << 16;

/// How much of a bad line is quoted.
const QUOTED_CHARACTERS: usize = 80;

pub(super) struct Output {
    asked: usize,
    answers: Vec<Rows>,
    /// The start of a line whose end has not come yet.
    unfinished_line: Vec<u8>,
    allowed_bytes: usize,
    printed_bytes: usize,
    /// What is wrong with the standard output. Nothing after that is looked at.
    complaint: Option<String>,
    stderr: Excerpt,
}

impl Output {
    /// For a solution that is given `boards`, which are `input_bytes` long in all.
    pub(super) fn new(boards: usize, input_bytes: usize) -> Self {
        Self {
            asked: boards,
            answers: Vec::new(),
            unfinished_line: Vec::new(),
            allowed_bytes: input_bytes * BYTES_PER_INPUT_BYTE + SPARE_BYTES,
            printed_bytes: 0,
            complaint: None,
            stderr: Excerpt::default(),
        }
    }

    pub(super) fn answer_count(&self) -> usize {
        self.answers.len()
    }

    pub(super) fn progress(&self) -> String {
        format!("it has answered {} of {} boards", self.answers.len(), self.asked)
    }

    pub(super) fn has_all_answers(&self) -> bool {
        self.answers.len() == self.asked
    }

    pub(super) fn is_bad(&self) -> bool {
        self.complaint.is_some()
    }

    pub(super) fn add_stdout(&mut self, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.is_bad() {
                return;
            }
            self.printed_bytes += part.len();
            self.unfinished_line.extend(part);
            if self.printed_bytes > self.allowed_bytes {
                let start = quoted(&String::from_utf8_lossy(&self.unfinished_line));
                self.complaint = Some(format!("it prints far more than its answers need: {start}"));
            } else if part.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    /// Takes a last line that has no newline. After a crash that would be only a part of an answer.
    pub(super) fn end_last_line(&mut self) {
        if !self.is_bad() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        let bytes = std::mem::take(&mut self.unfinished_line);
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim();
        if line.is_empty() {
            return;
        }
        match parse_board(line) {
            Some(board) if !self.has_all_answers() => self.answers.push(board),
            Some(_) => self.complaint = Some(format!("it printed a board too many: {}", quoted(line))),
            None => self.complaint = Some(format!("it printed {}. {}", quoted(line), advice_for(line))),
        }
    }

    pub(super) fn add_stderr(&mut self, bytes: &[u8]) {
        self.stderr.add(bytes);
    }

    /// The answers, with the first thing that went wrong. Bad output came before any `fault_of_ending`.
    pub(super) fn into_answers(self, fault_of_ending: Option<String>) -> Answers<i64> {
        let mut answers = Answers::new(self.answers);
        let bad_output = self.complaint.map(|complaint| format!("bad output: {complaint}"));
        if let Some(fault) = bad_output.or(fault_of_ending) {
            answers = answers.with_fault(fault);
        }
        if let Some(stderr) = self.stderr.text() {
            answers = answers.with_stderr(stderr);
        }
        answers
    }
}

/// The ways in which a cell may be printed.
#[derive(Deserialize)]
#[serde(untagged)]
enum PrintedCell {
    Integer(i64),
    Float(f64),
    Bool(bool),
}

impl PrintedCell {
    fn to_integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(integer) => Some(integer),
            Self::Float(float) => (float.fract() == 0.0).then_some(float as i64),
            Self::Bool(is_alive) => Some(is_alive.into()),
        }
    }
}

/// Rows of whole numbers, of any shape. It is for the checker to say if they are wrong.
fn parse_board(line: &str) -> Option<Rows> {
    // In lower case, Python's `True` and `False` are JSON too.
    let rows: Vec<Vec<PrintedCell>> = serde_json::from_str(&line.to_ascii_lowercase()).ok()?;
    rows.iter().map(|row| row.iter().map(PrintedCell::to_integer).collect()).collect()
}

fn advice_for(line: &str) -> &'static str {
    if matches!(line, "null" | "None" | "undefined") {
        "A function that works in place returns nothing, so print the board itself."
    } else if line.starts_with('[') {
        "An answer is an array of rows on one line, such as [[0,1],[1,0]]."
    } else {
        "Standard output is for the answers alone. Print anything else to standard error."
    }
}

fn quoted(line: &str) -> String {
    let start: String = line.chars().take(QUOTED_CHARACTERS).collect();
    let ellipsis = if start.len() < line.len() { "..." } else { "" };
    format!("{start:?}{ellipsis}")
}
