"""`Pattern`: making, reading, combining and storing."""

import copy
import itertools
import operator
import pickle

import numpy as np
import pytest

import sparselife as life
from model import cells_of, random_board
from sparselife import Pattern

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDER_ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def huge():
    """A square of 2**40 × 2**40 live cells, as a macrocell file."""
    lines = ["[M2]", "********$" * 8]
    lines += [f"{level} {level - 3} {level - 3} {level - 3} {level - 3}" for level in range(4, 41)]
    return Pattern("\n".join(lines) + "\n")


@pytest.mark.parametrize(
    "source",
    [
        "glider",
        "bo$2bo$3o!",
        ".O.\n..O\nOOO\n",
        GLIDER_ROWS,
        tuple(map(tuple, GLIDER_ROWS)),
        np.array(GLIDER_ROWS, bool),
        np.array(GLIDER_ROWS, ">u2", order="F"),
        life.Universe("glider"),
    ],
)
def test_every_sort_of_source(source):
    assert set(Pattern(source)) == GLIDER


@pytest.mark.parametrize(
    "cells", [GLIDER, [list(cell) for cell in GLIDER], iter(GLIDER), np.array(list(GLIDER), np.uint8)]
)
def test_from_cells(cells):
    assert set(Pattern.from_cells(cells)) == GLIDER


def test_cells_are_not_taken_for_rows():
    for cells in (GLIDER, [(0, 0), (0, 1), (1, 0), (1, 1)]):
        with pytest.raises(TypeError, match="from_cells"):
            Pattern(cells)


def test_reading_cells():
    pattern = Pattern(GLIDER_ROWS).shifted(-5, 2**61)
    in_order = [(x - 5, y + 2**61) for x, y in sorted(GLIDER, key=lambda cell: cell[::-1])]
    assert list(pattern.cells()) == in_order
    assert list(map(tuple, pattern.coordinates().tolist())) == in_order
    assert pattern.bounds == life.Rect(x=-5, y=2**61, width=3, height=3)
    assert pattern.to_numpy().tolist() == GLIDER_ROWS
    assert pattern.to_numpy(-6, 2**61, 4, 1).tolist() == [[0, 0, 1, 0]]
    assert in_order[0] in pattern
    assert pattern.is_alive(*in_order[0])
    assert (0, 0) not in pattern


def test_the_empty_pattern():
    empty = Pattern(rule="B36/S23")
    assert (bool(empty), empty.population, empty.bounds, empty.rule) == (False, 0, None, "B36/S23")
    assert (empty.to_numpy().shape, empty.coordinates().shape) == ((0, 0), (0, 2))
    assert empty == Pattern.from_cells([]) == Pattern([])


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.sub, operator.xor])
def test_operators_are_those_of_sets(operation):
    one, other = random_board(20, 30, seed=1), random_board(25, 10, seed=2)
    assert set(operation(Pattern(one), Pattern(other))) == operation(cells_of(one), cells_of(other))
    with pytest.raises(TypeError):
        operation(Pattern(one), 1)


@pytest.mark.parametrize(
    ("orientation", "turn"),
    [
        ("identity", np.array),
        ("rotate90", lambda array: np.rot90(array, -1)),
        ("rotate180", lambda array: np.rot90(array, 2)),
        ("rotate270", np.rot90),
        ("flip-left-right", np.fliplr),
        ("flip-top-bottom", np.flipud),
        ("transpose", np.transpose),
        ("anti-transpose", lambda array: np.rot90(array, 2).T),
    ],
)
def test_orientations_are_those_of_numpy(orientation, turn):
    gun = Pattern("gosper-gun")
    assert np.array_equal(gun.oriented(orientation).to_numpy(), turn(gun.to_numpy()))


def test_moving_and_cropping():
    assert set(Pattern("glider").moved_to(10, 20).cropped((11, 20, 2, 2))) == {(11, 20), (12, 21)}


def labels(pattern):
    return pattern.rule, pattern.generation, pattern.name, pattern.author, pattern.comments


def test_labels_and_places_survive_files_text_and_pickles(tmp_path):
    pattern = Pattern("glider").shifted(-7, 9).with_rule("B36/S23").with_generation(12)
    pattern = pattern.with_name("Ünï").with_author("someone").with_comments(["one", "two"])
    pattern.save(tmp_path / "saved.rle.gz")
    copies = [Pattern(tmp_path / "saved.rle.gz"), Pattern(str(pattern)), copy.deepcopy(pattern)]
    copies += [pickle.loads(pickle.dumps(pattern, protocol)) for protocol in (0, pickle.HIGHEST_PROTOCOL)]
    for other in copies:
        assert other == pattern
        assert hash(other) == hash(pattern)
        assert labels(other) == ("B36/S23", 12, "Ünï", "someone", ("one", "two"))


def test_equality_and_repr():
    assert Pattern("glider") != Pattern("glider").shifted(1, 0)
    assert Pattern("glider") != "glider"
    assert repr(Pattern("3o!")) == "<Pattern: population 3, generation 0, rule B3/S23>"


def test_a_huge_pattern_is_exact_and_never_unpacked():
    pattern = huge()
    assert pattern.population == 2**80
    assert pickle.loads(pickle.dumps(pattern)) == pattern
    assert len(list(itertools.islice(pattern, 3))) == 3
    for unpack in (pattern.to_numpy, pattern.coordinates):
        with pytest.raises(MemoryError):
            unpack()


def test_what_a_format_cannot_hold_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="B36/S23"):
        Pattern("glider", rule="B36/S23").save(tmp_path / "glider.cells")


def test_every_name_of_the_catalog_is_a_pattern():
    assert "gosper-gun" in life.catalog()
    assert all(Pattern(name) for name in life.catalog())


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Pattern("no/such.rle"), FileNotFoundError, "no/such.rle"),
        (lambda: Pattern("no-such-name"), ValueError, "no-such-name"),
        (lambda: Pattern("x = 3, y = 3\nbo$2b?!"), ValueError, "2:6"),
        (lambda: Pattern("glider", rule="B9"), ValueError, "B9"),
        (lambda: Pattern(3), TypeError, "not int"),
        (lambda: Pattern([[0, 2, 0]]), ValueError, "row 0, column 1"),
        (lambda: Pattern.from_cells([(1, 2, 3)]), TypeError, "two numbers"),
        (lambda: Pattern.from_cells([(2**62, 0)]), OverflowError, "plane"),
        (lambda: Pattern.from_cells(np.array([[2**63, 0]], np.uint64)), OverflowError, "at most"),
        (lambda: Pattern.from_cells(np.zeros((2, 3), int)), ValueError, "two columns"),
        (lambda: Pattern("glider").shifted(2**62, 0), OverflowError, "plane"),
        (lambda: Pattern("glider").oriented("left"), ValueError, "rotate90"),
        (lambda: Pattern("glider").cropped((0, 0, -1, 1)), ValueError, "negative"),
        (lambda: Pattern("glider").to_numpy(width=3, height=3), TypeError, "all of x, y"),
        (lambda: Pattern("glider").save("no/such/folder.rle"), FileNotFoundError, "folder"),
    ],
)
def test_errors_are_ordinary_and_name_the_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_cell_beyond_the_plane_is_in_no_pattern():
    assert (2**70, 0) not in life.Pattern("glider")


def test_bytes_and_a_lone_comment_are_refused_by_their_type():
    with pytest.raises(TypeError, match="not bytes"):
        life.Pattern(b"3o!")
    with pytest.raises(TypeError, match="a list of strings"):
        life.Pattern("glider").with_comments("abc")
