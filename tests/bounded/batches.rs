//! Checking a solution that takes its boards in batches, as a program does.

use std::convert::Infallible;

use sparselife::bounded::{Answers, Checker, Counterexample, Mistake, Verdict};

use crate::model::{LIFE, Rows};

struct Checked {
    verdict: Verdict<i32>,
    starts: usize,
}

impl Checked {
    fn counterexample(&self) -> &Counterexample<i32> {
        self.verdict.counterexample().expect("the solution is wrong")
    }
}

fn check(solve: impl Fn(&[Rows]) -> Answers<i32>) -> Checked {
    let mut starts = 0;
    let Ok(verdict) = Checker::new().check_batches(|boards| {
        starts += 1;
        Ok::<_, Infallible>(solve(boards))
    });
    Checked { verdict, starts }
}

fn right_answers(boards: &[Rows]) -> Vec<Rows> {
    boards.iter().map(|board| LIFE.step_rows(board, false)).collect()
}

/// A right solution that writes its answers out 100 at a time, and crashes on some boards.
fn crashing(boards: &[Rows], crashes_on: fn(&Rows) -> bool) -> Answers<i32> {
    match boards.iter().position(crashes_on) {
        None => Answers::new(right_answers(boards)),
        Some(index) => Answers::new(right_answers(&boards[..index / 100 * 100]))
            .with_fault("crashed: on purpose")
            .with_stderr(format!("after {index} boards")),
    }
}

#[test]
fn a_right_solution_is_started_once() {
    let checked = check(|boards| Answers::new(right_answers(boards)));
    // A shape of n cells has 2^n boards, and there is a shape for each divisor of n.
    let small: usize =
        [1, 2, 2, 3, 2, 4, 2, 4, 3].iter().zip(1..).map(|(shapes, cells)| shapes << cells).sum();
    assert_eq!((checked.starts, checked.verdict.boards()), (1, small + 390 + 500));
    assert_eq!(checked.verdict.into_result(), Ok(()));
}

#[test]
fn a_crash_that_loses_earlier_answers_is_traced_to_its_board() {
    let checked = check(|boards| crashing(boards, |board| *board == [[1, 0, 1], [0, 1, 1]]));
    let found = checked.counterexample();
    assert_eq!(found.board(), [[1, 0, 1], [0, 1, 1]]);
    assert_eq!((found.fault(), found.actual()), (Some("crashed: on purpose"), None));
    assert_eq!(found.stderr(), Some("after 0 boards"), "it comes from the run on that board alone");
    assert_eq!(found.mistakes(), []);
}

#[test]
fn a_crash_on_a_large_board_is_shrunk() {
    let checked = check(|boards| crashing(boards, |board| board.len() > 10 && board[0].len() > 40));
    assert_eq!(checked.counterexample().board(), [[0; 41]; 11]);
}

#[test]
fn a_wrong_cell_on_a_large_board_is_shrunk_in_few_starts() {
    let checked = check(|boards| {
        let mut answers = right_answers(boards);
        for row in answers.iter_mut().flat_map(|answer| answer.iter_mut().skip(60)) {
            row.iter_mut().skip(100).for_each(|cell| *cell = 0);
        }
        Answers::new(answers)
    });
    let board = checked.counterexample().board();
    // A neighbour of the wrong cell may need one more row or column.
    assert!(board.len() <= 62 && board[0].len() <= 102, "{}", checked.counterexample());
    assert_eq!(board.concat().iter().sum::<i32>(), 3);
    assert!(checked.starts <= 30, "{} starts", checked.starts);
}

#[test]
fn a_skipped_answer_is_traced_to_its_board_though_it_shifts_the_later_ones() {
    let checked = check(|boards| {
        let answered: Vec<Rows> =
            boards.iter().filter(|board| **board != [[0, 1], [0, 0]]).cloned().collect();
        Answers::new(right_answers(&answered))
    });
    assert_eq!(checked.counterexample().board(), [[0, 1], [0, 0]]);
    assert_eq!(checked.counterexample().fault(), Some("stopped early: it answered 0 of 1 board"));
}

#[test]
fn too_many_answers_are_a_fault_though_the_first_is_right() {
    let checked = check(|boards| Answers::new([right_answers(boards), vec![vec![]]].concat()));
    assert_eq!(checked.counterexample().fault(), Some("bad output: it gave 2 answers for 1 board"));
}

#[test]
fn a_failure_that_needs_earlier_boards_says_so() {
    let stops_after_ten = check(|boards| Answers::new(right_answers(&boards[..boards.len().min(10)])));
    assert_eq!(stops_after_ten.verdict.boards(), 11);
    assert_eq!(stops_after_ten.counterexample().fault(), Some("stopped early: it answered 10 of 11 boards"));
    assert_eq!(stops_after_ten.counterexample().mistakes(), [Mistake::DependsOnEarlierBoards]);

    let repeats_its_first_answer =
        check(|boards| Answers::new(vec![LIFE.step_rows(&boards[0], false); boards.len()]));
    assert_eq!(repeats_its_first_answer.counterexample().board(), [[0, 0]]);
    assert_eq!(repeats_its_first_answer.counterexample().mistakes(), [Mistake::DependsOnEarlierBoards]);
}

#[test]
fn an_error_of_the_caller_ends_the_check_at_once() {
    let mut starts = 0;
    let outcome = Checker::new().check_batches(|boards: &[Rows]| {
        starts += 1;
        if starts == 2 { Err("interrupted") } else { Ok(Answers::new(boards.to_vec())) }
    });
    assert_eq!((outcome, starts), (Err("interrupted"), 2));
}
