"""`game_of_life` on lists and arrays of every sort."""

import copy
import subprocess
import sys

import numpy as np
import pytest

import sparselife as life
from model import next_board, random_board

SHAPES = [(1, 1), (1, 9), (9, 1), (3, 2), (7, 33), (40, 130)]
DTYPES = [
    "?",
    "i1",
    "u1",
    *(order + kind + size for order in "<>" for kind in "iu" for size in "248"),
    "q",
    "Q",
]


@pytest.mark.parametrize("shape", SHAPES)
def test_lists_are_changed_in_place(shape):
    board = random_board(*shape)
    rows = list(board)
    expected = next_board(board)
    assert life.game_of_life(board) is None
    assert rows == expected


@pytest.mark.parametrize("cell_type", [bool, int])
def test_cells_keep_their_type(cell_type):
    board = [[cell_type(cell) for cell in row] for row in random_board(6, 6)]
    life.game_of_life(board)
    assert board == next_board(random_board(6, 6))
    assert {type(cell) for row in board for cell in row} == {cell_type}


@pytest.mark.parametrize("make_row", [bytearray, np.array, lambda row: np.array(row, dtype=bool)])
def test_rows_may_be_other_sequences(make_row):
    board = [make_row(row) for row in random_board(5, 6)]
    life.game_of_life(board)
    assert [list(row) for row in board] == next_board(random_board(5, 6))


@pytest.mark.parametrize("board", [[], [[]], [[], []], np.zeros((0, 3), int), np.zeros((3, 0), bool)])
def test_an_empty_board_keeps_its_shape(board):
    shape = np.shape(board)
    life.game_of_life(board)
    assert np.shape(board) == shape


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_integer_type_and_byte_order(dtype):
    for shape in SHAPES:
        rows = random_board(*shape)
        board = np.array(rows, dtype=dtype)
        life.game_of_life(board)
        assert board.tolist() == next_board(rows)


@pytest.mark.parametrize("dtype", ["?", "u1", "i8", ">i4"])
@pytest.mark.parametrize(
    "view",
    [
        lambda whole: whole.T,
        lambda whole: whole[::-1, ::-1],
        lambda whole: whole[1::2, ::3],
        lambda whole: whole[2:9, 3:14],
        lambda whole: whole[4:8],
        lambda whole: whole.T[::-2],
        lambda whole: whole[3][np.newaxis],
    ],
)
def test_a_view_changes_its_own_cells_and_no_others(dtype, view):
    whole = np.array(random_board(12, 20), dtype=dtype)
    expected = whole.copy()
    view(expected)[...] = next_board(view(whole).tolist())
    life.game_of_life(view(whole))
    assert np.array_equal(whole, expected)


def test_an_unaligned_array():
    board = np.zeros(1 + 30 * 8, np.uint8)[1:].view(np.int64).reshape(5, 6)
    assert not board.flags.aligned
    board[...] = random_board(5, 6)
    life.game_of_life(board)
    assert board.tolist() == next_board(random_board(5, 6))


def test_any_byte_but_0_is_true_in_a_bool_array():
    rows = random_board(5, 6)
    board = (np.array(rows, np.uint8) * 255).view(bool)
    life.game_of_life(board)
    assert board.tolist() == next_board(rows)


def test_a_memory_map_is_changed_on_disk(tmp_path):
    np.save(tmp_path / "board.npy", random_board(5, 6))
    life.game_of_life(np.load(tmp_path / "board.npy", mmap_mode="r+"))
    assert np.load(tmp_path / "board.npy").tolist() == next_board(random_board(5, 6))


@pytest.mark.parametrize(
    ("board", "error", "words"),
    [
        ([[1, 1, 1], [0, 0, 2]], ValueError, "row 1, column 2: found 2; expected 0 or 1"),
        ([[1, 1, 1], [0, -1, 0]], ValueError, "row 1, column 1: found -1"),
        ([[1, 1, 1], [10**5000, 0, 0]], ValueError, "row 1, column 0"),
        ([[1, 1, 1], [0, 0]], ValueError, "this row's length is 2, but row 0's is 3"),
        ([[1, 1, 1], [0, 0, 1.0]], TypeError, "row 1, column 2: found a value of type float"),
        ([[1, 1, 1], [0, None, 0]], TypeError, "NoneType"),
        ([[[1]]], TypeError, "row 0, column 0"),
        ([[1, 1, 1], (0, 0, 0)], TypeError, "can be changed as row 1, not tuple"),
        ([1, 0, 1], TypeError, "as row 0, not int"),
        ([[1, 1, 1]] * 3, ValueError, "the same list"),
        ("010", TypeError, "not str"),
        ({0: [1]}, TypeError, "not dict"),
        (None, TypeError, "not NoneType"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_lists_are_refused_and_left_as_they_were(board, error, words):
    before = copy.deepcopy(board)
    with pytest.raises(error, match=words):
        life.game_of_life(board)
    assert board == before


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("board", "error", "words"),
    [
        (np.array([[1, 1, 1], [0, 0, 256]]), ValueError, "row 1, column 2: found 256"),
        (np.array([[1, 1, 1], [0, 0, -1]], np.int8).T, ValueError, "row 2, column 1: found -1"),
        (np.array([[1, 2**63]], np.uint64), ValueError, "found 9223372036854775808"),
        (np.ones((2, 2)), TypeError, "not of float64"),
        (np.ones((2, 2), object), TypeError, "not of object"),
        (np.ones(4, int), ValueError, r"its shape is \(4,\)"),
        (np.ones((2, 2, 2), int), ValueError, "two dimensions"),
        (np.array(1), ValueError, "two dimensions"),
        (read_only(np.ones((3, 3), int)), ValueError, "read-only"),
        (np.broadcast_to(1, (3, 3)), ValueError, "read-only"),
        (np.lib.stride_tricks.as_strided(np.ones(3, "u1"), (3, 3), (0, 1)), ValueError, "share their memory"),
        ([np.ones(3, int), read_only(np.ones(3, int)), np.ones(3, int)], ValueError, "read-only"),
    ],
)
def test_bad_arrays_are_refused_and_left_as_they_were(board, error, words):
    before = np.array(board)
    with pytest.raises(error, match=words):
        life.game_of_life(board)
    assert np.array_equal(board, before)


def test_lists_need_neither_numpy_nor_dask():
    program = """
import sys
sys.modules["numpy"] = sys.modules["distributed"] = None
import sparselife as life
board = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
life.game_of_life(board)
life.check(life.game_of_life, random_boards=0)
print(board, life.identify(board).name, life.search(3).soups)
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "[[0, 0, 0], [1, 1, 1], [0, 0, 0]] blinker 3\n"
