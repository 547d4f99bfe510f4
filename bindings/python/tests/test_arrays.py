"""Masked arrays, and buffers other than numpy's usual ones."""

import ctypes

import numpy as np
import pytest

import sparselife as life

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]]
NEXT = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


class Wrapper:
    """Hands its array over only when numpy asks, as a variable of a data file does."""

    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.parametrize(
    "call",
    [
        life.game_of_life,
        life.Pattern,
        life.Pattern.from_cells,
        life.Universe,
        life.identify,
        life.objects,
        life.draw,
        lambda array: life.compare(array, 1),
        lambda array: life.Universe().paste(array),
        lambda array: life.Pattern(Wrapper(array)),
    ],
)
def test_a_masked_item_is_refused_by_its_place(call):
    array = np.ma.array([[1, 1], [1, 0], [1, 1]], mask=[[0, 0], [0, 0], [0, 1]])
    with pytest.raises(ValueError, match="row 2, column 1 is masked"):
        call(array)
    assert array.data.tolist() == [[1, 1], [1, 0], [1, 1]]


def test_masked_rows_and_results_are_refused():
    array = np.ma.masked_equal(GLIDER, 1)
    with pytest.raises(TypeError, match=r"row 0, column 1: .*Masked"):
        life.Pattern(list(array))
    with pytest.raises(TypeError, match="Masked"):
        life.Pattern.from_cells(list(array[:, :2]))

    def hidden_solution(board):
        life.game_of_life(board)
        return np.ma.array(board, mask=True)

    with pytest.raises(life.Counterexample, match="bad result"):
        life.check(hidden_solution)


@pytest.mark.parametrize("mask", [np.ma.nomask, False])
def test_a_mask_that_hides_nothing_is_no_obstacle(mask):
    array = np.ma.array(GLIDER, mask=mask)
    life.game_of_life(array)
    assert array.tolist() == NEXT


@pytest.mark.parametrize(
    "item",
    [ctypes.c_bool, ctypes.c_uint8, ctypes.c_int16, ctypes.c_int, ctypes.c_int.__ctype_be__, ctypes.c_long],
)
@pytest.mark.parametrize(
    "form",
    [lambda cells: cells, memoryview, np.asarray, list, lambda cells: [memoryview(row) for row in cells]],
)
def test_buffers_that_name_their_byte_order_are_stepped_in_place(item, form):
    cells = (item * 3 * 4)(*map(tuple, GLIDER))
    assert life.Pattern(form(cells)) == life.Pattern(GLIDER)
    life.game_of_life(form(cells))
    assert [list(row) for row in cells] == NEXT


@pytest.mark.parametrize("order", "<>")
def test_coordinates_may_name_their_byte_order(order):
    coordinates = np.array([[1, -2], [300, 4]], dtype=np.dtype("i4").newbyteorder(order))
    assert list(life.Pattern.from_cells(coordinates)) == [(1, -2), (300, 4)]
