"""More than two states, and rule files."""

import pickle

import numpy as np
import pytest

import sparselife as life

EAST = "@RULE East\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000011\n100002\n"


def test_states_are_read_and_written():
    wire = life.Universe(life.Pattern.from_states([[2, 1, 3, 3]], "WireWorld"))
    wire.advance()
    assert wire.states().tolist() == [[3, 2, 1, 3]]
    wire.set_state(4, 0, 3)
    assert (wire.state(4, 0), wire.population, wire.to_numpy().tolist()) == (3, 5, [[1] * 5])
    assert {state: cells.population for state, cells in wire.pattern().by_state().items()} == {
        1: 1,
        2: 1,
        3: 3,
    }
    assert life.Pattern.from_states(wire.states(), "WireWorld") == wire.pattern()


@pytest.mark.parametrize("state", [-1, 4, 256])
def test_a_state_that_the_rule_lacks_is_refused(state):
    with pytest.raises(ValueError, match=str(state)):
        life.Universe(rule="WireWorld").set_state(0, 0, state)
    with pytest.raises(ValueError, match=str(state)):
        life.Pattern.from_states(np.array([[0, state]]), "WireWorld")


def test_a_rule_file_is_found_and_travels_with_a_pickle(tmp_path):
    (tmp_path / "East.rule").write_text(EAST)
    universe = life.Universe("o!", rule="East", rules=tmp_path)
    (tmp_path / "East.rule").unlink()
    copy = pickle.loads(pickle.dumps(universe))
    copy.advance(2)
    assert (copy.rule, copy.states().tolist()) == ("East", [[2, 1, 1]])
    assert life.Pattern(str(copy.pattern())) == copy.pattern()
    with pytest.raises(ValueError, match=r"East\.rule"):
        life.Pattern("o!", rule="East", rules=tmp_path)


def test_history_keeps_its_marks_until_they_are_dropped():
    universe = life.Universe("x = 3, y = 1, rule = LifeHistory\nCAC!")
    universe.advance()
    assert universe.states().tolist() == [[0, 1, 0], [4, 1, 4], [0, 1, 0]]
    plain = universe.pattern().without_marks()
    assert (plain.rule, plain.states().tolist()) == ("B3/S23", [[1], [1], [1]])
