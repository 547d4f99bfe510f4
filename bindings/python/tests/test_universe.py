"""`Universe`: running, editing and storing."""

import copy
import pickle

import numpy as np
import pytest

from model import cells_of, next_cells, random_board
from sparselife import Pattern, Universe


@pytest.mark.parametrize("engine", ["auto", "hashset", "tiles", "hashlife"])
def test_every_engine_agrees_with_the_model(engine):
    board = random_board(16, 16)
    cells = cells_of(board)
    for _ in range(41):
        cells = next_cells(cells)

    universe = Universe(board, engine=engine)
    universe.advance(np.int32(40))
    universe.advance()
    assert (universe.generation, universe.population, set(universe.cells())) == (41, len(cells), cells)
    assert cells_of(universe.to_numpy(0, 0, 100, 100)) == {(x, y) for x, y in cells if x >= 0 and y >= 0}
    assert engine in ("auto", universe.engine)


def test_large_numbers_are_exact():
    universe = Universe("glider")
    universe.advance(4 * 10**18 + 4)
    assert (universe.generation, universe.bounds) == (4 * 10**18 + 4, (10**18 + 1, 10**18 + 1, 3, 3))
    assert np.array_equal(universe.to_numpy(), Pattern("glider").to_numpy())


def test_editing_and_undoing():
    universe = Universe(rule="B36/S23")
    universe.paste("3o!")
    universe.set_cell(9, 9)
    universe.set_cell(0, 0, 0)
    earlier = universe.pattern()
    assert set(earlier) == {(1, 0), (2, 0), (9, 9)}
    universe.clear((2, 0, 1, 1))
    assert (universe.is_alive(1, 0), universe.is_alive(2, 0)) == (True, False)
    universe.clear()
    universe.advance(5)
    assert universe.bounds is None
    universe.restore(earlier)
    assert (universe.pattern(), universe.generation, universe.rule) == (earlier, 0, "B36/S23")


@pytest.mark.parametrize("duplicate", [copy.copy, lambda universe: pickle.loads(pickle.dumps(universe))])
def test_a_copy_is_equal_and_goes_its_own_way(duplicate):
    universe = Universe("block", rule="B36/S23:T20,20", engine="hashset")
    universe.advance(7)
    other = duplicate(universe)
    assert (other, other.engine) == (universe, "hashset")
    other.advance()
    assert other != universe
    assert repr(universe) == "<Universe: population 4, generation 7, rule B36/S23:T20,20>"


@pytest.mark.parametrize(
    ("generations", "error"), [(-1, ValueError), (2**64, OverflowError), (1e3, TypeError), ("1", TypeError)]
)
def test_a_bad_count_changes_nothing(generations, error):
    universe = Universe("glider")
    with pytest.raises(error):
        universe.advance(generations)
    assert universe.generation == 0


@pytest.mark.parametrize(
    ("start", "options", "time_limit", "error"),
    [
        ("gosper-gun", {"engine": "hashset"}, 0.05, TimeoutError),
        (Pattern("random:40x40", rule="B2/S"), {"engine": "tiles", "max_memory": 2**20}, None, MemoryError),
    ],
)
def test_a_limit_leaves_an_exact_generation(start, options, time_limit, error):
    universe = Universe(start, **options)
    with pytest.raises(error):
        universe.advance(10**15, time_limit=time_limit)
    again = Universe(start)
    again.advance(universe.generation)
    assert universe == again


def test_leaving_the_plane_is_an_error():
    universe = Universe(Pattern("glider").shifted(2**62 - 100, 0))
    with pytest.raises(OverflowError, match="plane"):
        universe.advance(1000)
    assert universe.population == 5


def test_an_array_of_the_size_of_its_grid_keeps_every_cell():
    universe = Universe([[1] * 8 for _ in range(5)], rule="B3/S23:T8,5")
    assert (universe.population, universe.bounds) == (40, (-4, -2, 8, 5))


def test_undo_brings_the_rule_back_and_a_bare_board_keeps_it():
    universe = Universe("glider")
    before = universe.pattern()
    universe.set_rule("HighLife")
    universe.restore([[1, 1, 1]])
    assert (universe.rule, universe.population) == ("B36/S23", 3)
    universe.restore(before)
    assert (universe.rule, universe.population) == ("B3/S23", 5)
