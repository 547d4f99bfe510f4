//! The program text round a board in brackets.
//!
//! ```text
//!   import numpy as np                              earlier lines, which may state a rule or the edges
//!   board = np.array([[0, 1], [1, 1]], dtype=int)
//!   └─head─┘└wrapper┘└─────board─────┘└─closers─┘
//!   # the end                                       comments and sentences
//! ```
//!
//! Anything else on the board's lines may change the cells, as `1 -`, `np.rot90(` and `.T` do, and is refused.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::lists::names_coordinates;
use crate::error::quoted;
use crate::format::bytes::after;
use crate::format::draft::Draft;
use crate::format::sample::Sample;
use crate::format::source::{Place, Source};
use crate::format::words::{has_word, is_sentence};
use crate::{ErrorKind, Rect, Result};

/// The pieces of the grammar, as regular expressions. Each may use the `<NAME>` of a later one.
const PIECES: [(&str, &str); 7] = [
    ("<JSON>", r#"(\[ \s*)? \{ \s* ["'][^"'\n]*["'] \s* :"#),
    // A cell, or a mistake in the place of one. `u8; 5]` is a type, and neither.
    ("<CELL>", r#"<GAP> ( [^\s,;\[\]{}()A-Za-z] | (?i:true|false) | \w+ \s* , )"#),
    // The calls that make an array of their argument, as it is.
    (
        "<CALL>",
        r"( (np|numpy|jnp)\.(array|asarray|matrix) | array!? | (torch\.)?tensor | pd\.DataFrame | list | tuple | set
          | vec! | & | Vec::from | List(\.of)? | Arrays\.asList | \w*(ist|rray)Of | Array | Object\.freeze
          | new\ [\w.<>]+ (\[\])? | print | console\.log )",
    ),
    ("<TYPE>", r"( [\w:]+ <[\w:<>,\ ]+> (\ \w+)? | (new\ )? \w* (\[[\d,]*\])+ \w* )"),
    (
        "<HEAD>",
        r"( [^(]* [^-+*/^&|(] (=|<-) | [\w\ ]+ : | [A-Z]\w+ \ \d+ \ - | return | export\ default | >>> )",
    ),
    ("<GAP>", r"(\s | <COMMENT>)*"),
    ("<COMMENT>", r"( (\#|%|//) [^\r\n]* [\r\n] | /\* (?s:.*?) \*/ )"),
];

fn grammar(expression: &str) -> Regex {
    let expanded = PIECES.iter().fold(expression.to_owned(), |text, (name, piece)| text.replace(name, piece));
    Regex::new(&format!("(?x){expanded}")).expect("the grammar is valid")
}

/// Matches at the first bracket of a board. Comments and strings are matched too, so that brackets in them are not.
static BOARD: LazyLock<Regex> = LazyLock::new(|| {
    grammar(
        r#"<COMMENT>
        | (?P<json> <JSON> )
        | (?P<nested> [\[{] <GAP> <CALL>? \s* [\[{(] <CELL> | \( <GAP> <CALL>? \( <CELL> )
        | ( ^ | [\r\n=(] ) [\ \t]* (?P<flat> \[ <CELL> | \{ <GAP> ["'] [^"'\r\n]* ["'] \s* [,}] )
        | ( ^ | [\r\n] ) [\ \t]* (?P<bare> \{ <CELL> | \[ \s* \[? \s* [\[\]] )"#,
    )
});

/// Matches the whole of a statement, up to its board.
static STATEMENT: LazyLock<Regex> =
    LazyLock::new(|| grammar(r"^ (?P<head> <HEAD> )? ( \s* (<CALL> | <TYPE> | \() )* \s* $"));
static COMMENT: LazyLock<Regex> = LazyLock::new(|| grammar("<COMMENT>"));
static ROW_WRAPPER: LazyLock<Regex> = LazyLock::new(|| grammar(r"^ <CALL> \ * [\[{(]"));
static DECLARED_SIZE: LazyLock<Regex> = LazyLock::new(|| grammar(r"\[ (\d+) \] \[ (\d+) \]"));
static CLOSER: LazyLock<Regex> = LazyLock::new(|| {
    grammar(r#"^ ( [)};,] | dtype \s* = [\ \w.'"]+ | (np\.)? (u?int|bool|float) \w* \) | /\* .*? \*/ )"#)
});

/// Where a board's first bracket is in a sample.
pub(in crate::format) struct Start {
    offset: usize,
    is_json: bool,
}

/// The start of the board, if the sample has one in brackets.
pub(in crate::format) fn find_board(sample: Sample<'_>) -> Option<Start> {
    // A declaration is short, and a row of a table may be very long.
    const LONGEST_DECLARATION: usize = 1000;
    // The search ends soon after the first line that may be a row.
    let is_code =
        |line: &&[u8]| b"#!%/*>{".contains(&line[0]) || line.contains(&b'=') || has_word(text_of(line));
    let first_row = sample.lines().find(|line| !is_code(line)).or(sample.lines().last())?;
    let row_start = sample.offset_of(first_row);
    let text = text_of(&sample.bytes[..sample.bytes.len().min(row_start + LONGEST_DECLARATION)]);
    if !text.contains(['[', '{', '(']) {
        return None;
    }
    let (name, found) = BOARD.captures_iter(text).find_map(|found| {
        ["json", "nested", "flat", "bare"].into_iter().find_map(|name| Some((name, found.name(name)?)))
    })?;
    let start = Start { offset: found.start(), is_json: name == "json" };
    (start.offset < row_start + first_row.len()).then_some(start)
}

/// The text in `bytes`, which may end inside a character.
fn text_of(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// Passes a wrapper before a row's bracket, such as `vec!` or `new int[]`.
pub(super) fn skip_row_wrapper(source: &mut Source<'_>) -> Result<()> {
    const LONGEST: usize = 40;
    let ahead = source.ahead(LONGEST)?;
    if ahead.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'&') {
        let wrapper = ROW_WRAPPER.find(text_of(&ahead[..ahead.len().min(LONGEST)]));
        let length = wrapper.map_or(0, |with_bracket| with_bracket.len() - 1);
        source.pass(length);
    }
    Ok(())
}

/// What the text before the first bracket has said.
pub(super) struct Declaration {
    pub(super) is_json: bool,
    /// Whether the arrays have a name such as `alive`, which coordinates would have.
    pub(super) names_coordinates: bool,
    /// The numbers of rows and of columns, as in `[4][5]`.
    size: Option<String>,
}

impl Declaration {
    /// Refuses a board that is not as large as declared. C would fill the rest with dead cells.
    pub(super) fn check_size(&self, board: Option<Rect>, place: Place) -> Result<()> {
        let drawn = board.map(|board| format!("[{}][{}]", board.height, board.width));
        match self.size.as_ref().zip(drawn).filter(|(declared, drawn)| *declared != drawn) {
            Some((declared, drawn)) => Err(place.error(
                ErrorKind::InvalidBoard,
                format!("the board is declared as {declared}, but is {drawn}"),
            )),
            None => Ok(()),
        }
    }
}

/// Passes the text before the first bracket.
pub(super) fn read_start(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Declaration> {
    let first_line = source.place().line;
    let sample = Sample::past_words(source)?;
    let Start { offset, is_json } = find_board(sample).unwrap_or(Start { offset: 0, is_json: false });
    let _claim = draft.budget.claim(3 * offset as u128, "the text before the board")?;
    let text = text_of(&sample.bytes[..offset]).replace("\r\n", "\n").replace('\r', "\n");
    source.pass_lines(offset)?;
    for (line, number) in text.lines().zip(first_line..) {
        draft
            .settings
            .read_line(line.trim_start_matches(['#', '!', '%', '/', '*', ' ']), Place::of_line(number));
    }

    // The board's own statement starts on its line, or on an earlier one that is left unfinished.
    let mut statement = String::new();
    for line in COMMENT.replace_all(&text, "\n").split(['\n', '{']) {
        let is_open = statement.matches('(').count() > statement.matches(')').count();
        if !is_open && !statement.ends_with(['=', '~']) && !statement.ends_with(" -") {
            statement.clear();
        }
        statement += line.trim_matches([' ', '\t', '\\', '\u{a0}']);
    }
    let Some(parts) = STATEMENT.captures(&statement) else {
        let message = format!(
            "the board follows {}, whose call or operator may change its cells; remove that, or give its result",
            quoted(&statement)
        );
        return Err(source.place().error(ErrorKind::InvalidBoard, message));
    };
    let head = parts.name("head").map_or("", |head| head.as_str());
    let size = DECLARED_SIZE.find(&statement).map(|size| size.as_str().to_owned());
    Ok(Declaration { is_json, names_coordinates: names_coordinates(head), size })
}

/// Passes the text after the last bracket, up to where another board may start.
pub(super) fn read_end(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<()> {
    const LONGEST_CLOSER: usize = 200;
    let is_comment = |text: &[u8]| matches!(text, [b'#' | b'%', ..] | [b'/', b'/', ..]);
    let is_prose =
        |text: &str| is_sentence(text) && !text.contains(['=', '[', '{', '$', '_']) && !text.ends_with(')');
    let last_line = source.place().line;
    let mut are_only_remarks_left = false;
    while let Some(next) = source.skip_whitespace()? {
        let ahead = source.ahead(LONGEST_CLOSER)?;
        if let Some(closer) =
            CLOSER.find(text_of(&ahead[..ahead.len().min(LONGEST_CLOSER)])).map(|it| it.len())
        {
            source.pass_lines(closer)?;
            continue;
        }
        // Comments on later lines may be the labels of another pattern.
        let is_on_last_line = source.place().line == last_line;
        if !is_on_last_line && !are_only_remarks_left {
            let sample = Sample::past_words(source)?;
            are_only_remarks_left = sample.lines().all(|line| is_comment(line) || is_prose(text_of(line)));
        }
        if are_only_remarks_left || (is_on_last_line && is_comment(source.ahead(2)?)) {
            let remark = draft.read_line(source)?;
            draft.settings.read_line(remark.text.trim_start_matches(['#', '%', '/']), remark.place);
        } else if !is_on_last_line || b"[{(".contains(&next) || is_expected_output(source)? {
            break;
        } else {
            return Err(source.unexpected("nothing after the board"));
        }
    }
    Ok(())
}

/// Whether the `Output:` of an exercise's example comes next.
pub(in crate::format) fn is_expected_output(source: &mut Source<'_>) -> Result<bool> {
    const WORD: &str = "Output";
    Ok(after(source.ahead(WORD.len())?, WORD).is_some())
}
