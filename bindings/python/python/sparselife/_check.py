"""Testing a Python solution of the bounded exercise with the library's checker."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

Rows = list[list[int]]

# The checker holds an answer's cells in 64 bits.
_CELL_VALUES = range(-(2**63), 2**63)


class Counterexample(AssertionError):
    """A small board that a solution gets wrong. Its text draws the wrong cells, and names a classic mistake.

    Attributes:
        board: The board that the solution was given.
        expected: The right result.
        actual: The solution's result, or None if it raised an exception or gave no board.
    """

    board: Rows
    expected: Rows
    actual: Rows | None


def check(
    function: Callable[[Any], object],
    *,
    dtype: DTypeLike | None = None,
    seed: int = 0,
    random_boards: int = 500,
    empty_boards: bool = False,
) -> None:
    """Tests your own solution of one generation of B3/S23 on a board with dead edges.

    It tries every board of up to nine cells, single rows and columns, and then random boards.

    Args:
        function: Takes a board. It either changes it in place and returns None, or returns the next board.
        dtype: Gives `function` numpy arrays of this type, in place of nested lists of 0 and 1.
        seed: The seed of the random boards.
        random_boards: How many of them to try.
        empty_boards: Whether to try boards with no rows or no columns too.

    Raises:
        Counterexample: An `AssertionError` with a small failing board. If `function` raised an exception on
            that board, that is its cause.
    """
    __tracebackhide__ = True  # pytest then points at the caller's line.
    if not callable(function):
        raise TypeError(f"expected a function that takes a board, not {type(function).__name__}")
    solution = _Solution(function, dtype)
    failure = _native.check_batches(solution.answers, seed, random_boards, empty_boards)
    if failure is None:
        return

    text, board, expected, actual = failure
    counterexample = Counterexample(f"the solution fails on this board\n{text}")
    counterexample.board = board
    counterexample.expected = expected
    counterexample.actual = actual
    raise counterexample from solution.exception_on(board)


class _Solution:
    """The user's function, in the form that the checker takes."""

    def __init__(self, function: Callable[[Any], object], dtype: DTypeLike | None) -> None:
        self._function = function
        self._dtype = dtype

    def answers(self, boards: list[Rows]) -> tuple[list[Rows], str | None]:
        """The next boards, up to the first fault; and that fault, if there is one."""
        answers: list[Rows] = []
        for rows in boards:
            board = self._board(rows)
            try:
                returned = self._function(board)
            except Exception as error:
                return answers, f"raised: {error!r}"
            result = board if returned is None else returned
            try:
                answers.append(_rows_of(result))
            except (TypeError, ValueError, OverflowError):
                return answers, f"bad result: {reprlib.repr(result)} is not rows of whole numbers"
        return answers, None

    def exception_on(self, rows: Rows) -> Exception | None:
        try:
            self._function(self._board(rows))
        except Exception as error:
            return error
        return None

    def _board(self, rows: Rows) -> object:
        """A copy of `rows`, as lists or as an array."""
        if self._dtype is None:
            return [list(row) for row in rows]
        import numpy as np

        columns = len(rows[0]) if rows else 0
        return np.array(rows, dtype=self._dtype).reshape(len(rows), columns)


def _rows_of(result: Any) -> Rows:
    rows = result.tolist() if hasattr(result, "tolist") else result
    return [[_whole_number(cell) for cell in row] for row in rows]


def _whole_number(cell: Any) -> int:
    """`cell` as an `int`, if it equals one, as True and 1.0 do."""
    number = int(cell)
    if number != cell or number not in _CELL_VALUES:
        raise ValueError(cell)
    return number
