"""`compare`, `identify`, `objects` and `bench`. The figures of famous patterns are the published ones."""

import pickle

import numpy as np
import pytest

import sparselife as life
from model import cells_of, next_board, next_cells

BOARD = [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]


@pytest.mark.parametrize("source", [BOARD, np.array(BOARD), str(BOARD)])
def test_a_comparison_has_both_runs_where_they_first_differ(source):
    bounded, unbounded = BOARD, cells_of(BOARD)
    for _ in range(3):
        bounded, unbounded = next_board(bounded), next_cells(unbounded)

    comparison = life.compare(source, 20)
    assert (comparison.board, comparison.first_escape, comparison.first_difference) == ((0, 0, 3, 4), 2, 3)
    assert (set(comparison.bounded), set(comparison.unbounded)) == (cells_of(bounded), unbounded)
    assert set(comparison.differing_cells) == cells_of(bounded) ^ {(x, y) for x, y in unbounded if x < 3}


def test_on_the_smallest_board_nothing_escapes():
    board = life.compare("glider", 10**12).smallest_board
    assert board == (0, 0, 10**12 // 4 + 3, 10**12 // 4 + 3)
    assert life.compare("glider", 10**12, board=board).first_escape is None


def test_identities():
    glider = life.identify("bo$2bo$3o!")
    assert (glider.kind, glider.name, glider.apgcode) == ("spaceship", "glider", "xq4_153")
    assert (glider.period, glider.displacement, glider.speed) == (4, (1, 1), "c/4 diagonal")
    assert "lifespan" not in repr(glider)

    pentomino = life.identify("r-pentomino")
    assert (pentomino.kind, pentomino.lifespan, pentomino.population) == ("settles", 1103, 116)
    assert pentomino.census.most_common(2) == [("xs4_33", 8), ("xq4_153", 6)]
    assert life.identify("r-pentomino", max_generations=100).kind == "unknown"

    gun = life.identify("gosper-gun")
    assert (gun.kind, gun.period, gun.emitted, gun.mechanism[2:]) == ("gun", 30, {"xq4_153": 1}, (36, 9))
    assert [(stream.name, stream.interval, stream.ship.population) for stream in gun.streams] == [
        ("glider", 30, 5)
    ]

    blinker = life.identify("3o!").oscillation
    assert (blinker.heat, blinker.volatility, set(blinker.stator)) == (4, 0.8, {(1, 0)})


def test_a_board_has_edges_only_if_asked():
    assert life.identify(BOARD).kind == "spaceship"
    assert life.identify(BOARD, edges="dead").census == {"xs4_33": 1}
    assert [
        found.name for found in life.objects([[1, 0, 0, 1], [1, 0, 0, 1], [0] * 4, [0] * 4], edges="torus")
    ] == ["block"]
    with pytest.raises(ValueError, match="needs nested lists or an array"):
        life.identify("glider", edges="dead")
    with pytest.raises(ValueError, match="leave one out"):
        life.identify(BOARD, edges="dead", rule="B3/S23:T9,9")


def test_objects_share_out_the_cells():
    parts = [
        life.Pattern(name).moved_to(0, 20 * row) for row, name in enumerate(["block", "glider", "acorn"])
    ]
    found = life.objects(parts[0] | parts[1] | parts[2])
    assert [entry.kind for entry in found] == ["still-life", "spaceship", "unknown"]
    assert [(entry.pattern, entry.bounds) for entry in found] == [(part, part.bounds) for part in parts]


def test_the_gun_benchmark():
    report = life.bench(max_generations=100, engines=["hashset", "hashlife"], allowance=60)
    assert (report.stops, report.disagreements) == ((), ())
    assert len({run.pattern for run in report.measurements}) == 3
    assert {run.engine for run in report.measurements} == {"hashset", "hashlife"}
    assert len(report.to_csv().splitlines()) == 1 + len(report.measurements)
    assert "<svg" in report._repr_svg_()


def test_a_benchmark_of_other_patterns():
    report = life.bench("blinker", BOARD, max_generations=10, engines=["tiles"], allowance=60)
    assert {(run.pattern, run.population) for run in report.measurements} == {
        ("blinker", 3),
        ("pattern 2", 5),
    }


@pytest.mark.parametrize(
    "make",
    [
        lambda: life.compare(BOARD, 20),
        lambda: life.identify("gosper-gun"),
        lambda: life.objects("pulsar")[0],
        lambda: life.bench("block", max_generations=1),
    ],
)
def test_reports_are_values(make):
    report = make()
    copy = pickle.loads(pickle.dumps(report))
    assert (copy, hash(copy), repr(copy)) == (report, hash(report), repr(report))
