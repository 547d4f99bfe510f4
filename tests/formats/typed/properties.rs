//! Random boards in random forms.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sparselife::Rect;
use sparselife::bounded::Board;
use sparselife::format::Reader;

use super::{assert_board, read};

/// A way to write a board.
#[derive(Clone, Debug)]
struct Form {
    words: [&'static str; 2],
    between_cells: &'static str,
    /// What stands before and after each row.
    row_ends: [&'static str; 2],
    /// What stands before and after them all.
    ends: [&'static str; 2],
}

impl Form {
    fn write(&self, board: &[Vec<u8>]) -> String {
        self.write_words(&self.words_of(board))
    }

    fn words_of(&self, board: &[Vec<u8>]) -> Vec<Vec<&'static str>> {
        board.iter().map(|row| row.iter().map(|&cell| self.words[usize::from(cell)]).collect()).collect()
    }

    fn write_words(&self, rows: &[Vec<&str>]) -> String {
        let [before_row, after_row] = self.row_ends;
        let line = |row: &Vec<&str>| format!("{before_row}{}{after_row}\n", row.join(self.between_cells));
        format!("{}{}{}", self.ends[0], rows.iter().map(line).collect::<String>(), self.ends[1])
    }
}

const VALUES: &[[&str; 2]] = &[["0", "1"], ["0.0", "1.0"], ["false", "true"], ["FALSE", "TRUE"]];

/// What may stand round a table or a picture.
const SURROUNDINGS: &[[&str; 2]] =
    &[["", ""], ["\n", "\n\n"], ["My board\n", ""], ["# a comment\n", ""], ["```text\n", "```\n"]];

fn picture() -> impl Strategy<Value = Form> {
    let dead = select(&[".", "-", "_", "b", "□"][..]);
    let alive = select(&["O", "o", "*", "X", "x", "#", "@", "■"][..]);
    let spaces = || select(&["", " "][..]);
    (dead, alive, spaces(), spaces(), select(SURROUNDINGS)).prop_map(
        |(dead, alive, between_cells, indent, ends)| Form {
            words: [dead, alive],
            between_cells,
            row_ends: [indent, ""],
            ends,
        },
    )
}

fn table() -> impl Strategy<Value = Form> {
    let separated = (select(VALUES), select(&[" ", "\t", ",", ", ", ";"][..]));
    let cells = prop_oneof![1 => Just((["0", "1"], "")), 4 => separated];
    (cells, select(SURROUNDINGS)).prop_map(|((words, between_cells), ends)| Form {
        words,
        between_cells,
        row_ends: ["", ""],
        ends,
    })
}

fn arrays() -> impl Strategy<Value = Form> {
    const BRACKETS: &[([&str; 2], [&str; 2])] = &[
        (["[", "],"], ["[", "]"]),
        ([" [", "]"], ["board = np.array([", "], dtype=int)"]),
        (["{", "},"], ["int[][] board = {", "};"]),
        (["vec![", "],"], ["let board = vec![", "];"]),
    ];
    (select(VALUES), select(&[" ", ",", ", "][..]), select(BRACKETS))
        .prop_map(|(words, between_cells, (row_ends, ends))| Form { words, between_cells, row_ends, ends })
}

fn form() -> impl Strategy<Value = Form> {
    prop_oneof![picture(), table(), arrays()]
}

fn board(least_side: usize) -> impl Strategy<Value = Vec<Vec<u8>>> {
    (least_side..12, least_side..12, select(&[0.1, 0.5, 0.9][..])).prop_flat_map(
        |(width, height, density)| {
            vec(vec(proptest::bool::weighted(density).prop_map(u8::from), width), height)
        },
    )
}

/// A board that has both states, which tells it from a ruled line or a lone number below a title.
fn mixed_board(least_side: usize) -> impl Strategy<Value = Vec<Vec<u8>>> {
    board(least_side).prop_filter("both states", |board| {
        let cells = board.concat();
        cells.contains(&0) && cells.contains(&1)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1_000, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_board_is_read_as_it_was_drawn(board in mixed_board(2), form in form(), has_crlf: bool) {
        let text = form.write(&board);
        assert_board(&if has_crlf { text.replace('\n', "\r\n") } else { text }, &board);
    }

    #[test]
    fn even_the_least_board_is_read_rightly_or_refused(board in board(1), form in form()) {
        let text = form.write(&board);
        if Reader::new().read(text.as_bytes()).is_ok() {
            assert_board(&text, &board);
        }
    }

    #[test]
    fn a_size_above_the_rows_changes_nothing(
        board in mixed_board(3), form in prop_oneof![picture(), table()], is_width_first: bool
    ) {
        let (width, height) = (board[0].len(), board.len());
        let size = if is_width_first { format!("{width} {height}") } else { format!("{height} {width}") };
        let rows = Form { ends: ["", ""], ..form }.write(&board);
        assert_board(&format!("{size}\n{rows}"), &board);
    }

    #[test]
    fn another_board_written_in_the_same_style_reads_back(first in mixed_board(2), second in mixed_board(2), form in form()) {
        let style = read(&form.write(&first)).board_style();
        assert_board(&style.display(&Board::from_rows(&second).unwrap()).to_string(), &second);
    }

    #[test]
    fn a_mistyped_cell_is_never_passed_over(
        board in mixed_board(3), form in form(), row: Index, column: Index, slip in select(&["q", "7", "?"][..])
    ) {
        let mut rows = form.words_of(&board);
        rows[row.index(board.len())][column.index(board[0].len())] = slip;
        let text = form.write_words(&rows);
        let outcome = Reader::new().read(text.as_bytes());
        prop_assert!(outcome.as_ref().ok().is_none_or(|loaded| !loaded.warnings().is_empty()), "{text}");
    }

    #[test]
    fn a_damaged_board_is_read_or_refused_at_a_place(
        board in board(1), form in form(),
        edits in vec((any::<Index>(), 0..3usize, "[-0-9bo$!#.*\\[\\]{}()\"',;| \t\n\r=xé■\0]{0,3}"), 1..5)
    ) {
        let mut bytes = form.write(&board).into_bytes();
        for (index, removed, inserted) in &edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted.bytes());
        }
        match Reader::new().max_memory(1 << 20).read(&bytes[..]) {
            Ok(loaded) => {
                let room = loaded.board().unwrap_or(Rect::PLANE);
                prop_assert!(loaded.pattern().cells().all(|cell| room.contains(cell)));
            }
            Err(error) => prop_assert!(error.line().is_some(), "{error}"),
        }
    }
}
