"""Building with patterns, boards, series and searches of one's own patterns."""

import pickle

import numpy as np
import pytest

import sparselife as life


def test_a_ship_is_made_again_from_its_flight():
    ship = life.Pattern("lwss").advanced(3).oriented("transpose").shifted(40, -7)
    flight = life.identify(ship).flight
    assert life.Pattern("lwss").placed(life.aim("lwss", flight)) == ship
    assert life.aim("glider", ("se", -1, -8)) == life.Placement(0, "identity", (0, 0))
    assert life.aim("glider", "se,-1,-8") == life.Placement(0, "identity", (0, 0))


def test_a_name_takes_the_rule_of_the_other_parts():
    block = life.Pattern("block", rule="HighLife").moved_to(10, 0)
    assert life.combine("glider", block).rule == "B36/S23"
    assert life.collide("glider", block)[0].pattern.rule == "B36/S23"
    with pytest.raises(ValueError, match="the rules differ"):
        life.combine(life.Pattern("glider"), block)


def test_combine_warns_of_an_overlap():
    with pytest.warns(UserWarning, match="overlap in 1 "):
        assert life.combine("block", life.Pattern("block").shifted(1, 1)).population == 7


def test_find_counts_lists_and_replaces():
    scene = life.combine("block", life.Pattern("eater").oriented("rotate180").moved_to(10, 0))
    found = life.find("eater", scene)
    assert (found.count, found.matches()) == (1, [((10, 0, 4, 4), "rotate180", 0)])
    assert found.removed() == life.Pattern("block")
    assert [o.orientation for o in life.objects(found.replaced("loaf"), only="loaf")] == ["rotate180"]
    with pytest.raises(ValueError, match="no live cell"):
        life.find(life.Pattern(), scene)


def test_collisions_are_records_that_can_be_searched_and_drawn():
    ways = life.collide("glider", "block")
    assert [way.outcome.kind for way in ways] == ["dies"] * 3 + ["settles"] * 3
    assert pickle.loads(pickle.dumps(ways)) == ways
    patterns = [way.pattern for way in ways]
    assert life.search_patterns(patterns).samples("xs6_696") == ["#5"]
    assert "#5: 4 × beehive" in life.gallery(patterns).to_bytes("svg").decode()


def test_a_file_of_patterns_is_searched(tmp_path):
    (tmp_path / "two.rle").write_text("3o!\n2o$2o!\n")
    assert life.search_patterns(tmp_path / "two.rle").census == {"xp2_7": 1, "xs4_33": 1}


def test_a_board_steps_as_an_array_does():
    array = np.random.default_rng(1).integers(0, 2, (9, 40), dtype=np.uint8)
    board = life.Board(array)
    board.advance(3)
    for _ in range(3):
        life.game_of_life(array)
    assert board.to_list() == board.to_numpy().tolist() == array.tolist()
    assert pickle.loads(pickle.dumps(board)) == board
    assert life.compare(board, 1).board == (0, 0, 40, 9)


def test_a_board_keeps_its_edges_when_it_is_identified():
    torus = life.Board("glider", rect=(0, 0, 8, 8), edges="torus")
    torus.advance(32 * 10**15)
    assert torus.pattern() == life.Pattern("glider")
    assert life.identify(torus).kind == "spaceship"
    assert life.identify(life.Board("glider", rect=(0, 0, 8, 8))).census == {"xs4_33": 1}


def test_the_edges_of_a_board_are_kept_or_refused_but_never_dropped():
    torus = life.Board("glider", rect=(0, 0, 8, 8), edges="torus")
    copy = life.Board(torus)
    copy.advance(32)
    assert (copy.edges, copy.pattern()) == ("torus", life.Pattern("glider"))
    for use in life.Universe, lambda board: life.compare(board, 1), lambda board: life.find("glider", board):
        with pytest.raises(ValueError, match="this Board is a torus"):
            use(torus)

    def film(source):
        return life.animate(source, 32, every=32, window=(0, 0, 8, 8), caption=False).to_bytes()

    assert len({film(torus), film(life.Board(torus, edges="dead")), film("glider")}) == 3


def test_a_copy_of_a_board_keeps_its_generation_and_so_its_background():
    board = life.Board("glider", rect=(0, 0, 6, 6), rule="B03/S23")
    board.advance(1)
    copy = life.Board(board)
    board.advance(1)
    copy.advance(1)
    assert (copy.generation, copy.to_list()) == (2, board.to_list())


def test_a_board_does_not_drop_the_torus_of_its_rule():
    with pytest.raises(ValueError, match="joins the edges of its own grid"):
        life.Board("glider", rule="B3/S23:T10,10", rect=(0, 0, 10, 10))


def test_the_rule_that_a_pattern_brings_can_be_given_a_grid():
    rule_file = "@RULE Frogs\n@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none"
    text = f"x = 1, y = 1, rule = Frogs\nD!\n{rule_file}"
    pattern = life.Pattern(text)
    universe = life.Universe(pattern)
    universe.set_rule("Frogs:T9,9")
    others = [life.Pattern(text, rule="Frogs:T9,9"), life.Universe(pattern, rule="Frogs:T9,9")]
    assert {each.rule for each in [pattern.with_rule("Frogs:T9,9"), universe, *others]} == {"Frogs:T9,9"}


def test_a_series_and_a_zoomed_window():
    universe = life.Universe("glider")
    series = life.Series(every=4)
    series.record(universe, 8)
    assert series.samples == [(4 * n, 5, (n, n, 3, 3)) for n in range(3)]
    assert series.to_csv().splitlines()[-1] == "8,5,2,2,3,3"
    assert universe.populations((2, 2, 4, 4), 2).tolist() == [[1, 1], [2, 1]]


def test_a_benchmark_has_a_table_and_a_png():
    report = life.bench("gosper-gun", engines=["tiles"], max_generations=100)
    assert "| gosper-gun | 30 | 30 | 36×9 | 36 | glider |" in report.table("markdown")
    assert report.to_png().startswith(b"\x89PNG")
