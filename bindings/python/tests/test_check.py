"""`check` on right and wrong solutions."""

import pickle

import numpy as np
import pytest

import sparselife as life
from model import next_board


def failure_of(function, **options):
    with pytest.raises(AssertionError) as caught:
        life.check(function, random_boards=10, **options)
    assert isinstance(caught.value, life.Counterexample)
    return caught.value


def test_a_method_that_works_in_place_passes_after_many_boards():
    class Solution:
        calls = 0

        def gameOfLife(self, board):
            self.calls += 1
            board[:] = next_board(board)

    solution = Solution()
    life.check(solution.gameOfLife, random_boards=10)
    assert solution.calls > 2**9


@pytest.mark.parametrize("convert", [list, lambda rows: map(tuple, rows), lambda rows: np.array(rows, float)])
def test_a_solution_may_return_the_next_board(convert):
    life.check(lambda board: convert(next_board(board)), random_boards=10)


def test_a_solution_may_ask_for_arrays():
    dtypes = set()

    def solution(board):
        dtypes.add(board.dtype.name)
        life.game_of_life(board)

    life.check(solution, dtype=np.uint8, random_boards=10, empty_boards=True)
    assert dtypes == {"uint8"}


def test_a_wrong_solution_fails_with_the_smallest_board():
    failure = failure_of(lambda board: None)
    assert (failure.board, failure.expected, failure.actual) == ([[1]], [[0]], [[1]])
    assert "board:    [[1]]" in str(failure)
    assert pickle.loads(pickle.dumps(failure)).board == [[1]]


def test_a_classic_mistake_is_named():
    def wraps(board):
        cells = np.array(board)
        total = sum(np.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        return (total == 3) | ((total == 4) & (cells == 1))

    failure = failure_of(wraps)
    assert failure.actual == wraps(failure.board).tolist() != next_board(failure.board) == failure.expected
    assert "wrap" in str(failure)


def test_an_exception_is_the_cause_of_the_failure():
    def needs_a_short_board(board):
        if len(board) > 4:
            raise IndexError("too long")
        life.game_of_life(board)

    failure = failure_of(needs_a_short_board)
    assert (failure.board, failure.actual) == ([[0]] * 5, None)
    assert isinstance(failure.__cause__, IndexError)
    assert "too long" in str(failure)


@pytest.mark.parametrize("result", [7, "0", [["0"]], [[0.5]], [[2**64]], [[None]], [[float("nan")]]])
def test_a_result_that_is_no_board_fails(result):
    assert "bad result" in str(failure_of(lambda board: result))


def test_ctrl_c_is_no_fault_of_the_solution():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        life.check(interrupted)


def test_only_a_function_can_be_checked():
    with pytest.raises(TypeError, match="not list"):
        life.check([[0]])
