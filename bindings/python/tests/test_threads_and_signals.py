"""Ctrl-C, threads and `fork`. The calls that are interrupted here would otherwise run for years."""

import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice

import numpy as np
import pytest

import sparselife as life

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs interval timers and fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

# It grows for ever and never repeats.
CHAOS = life.Pattern("random:64x64", rule="B34/S34")


@contextmanager
def signal_soon(handler):
    """Python runs `handler` just as it does that of Ctrl-C."""
    previous = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@contextmanager
def expecting_ctrl_c():
    with pytest.raises(KeyboardInterrupt), signal_soon(signal.default_int_handler):
        yield


def far_gun():
    universe = life.Universe("gosper-gun")
    universe.advance(10**18)
    return universe.pattern()


@pytest.mark.parametrize("engine", ["auto", "hashset", "tiles", "hashlife"])
def test_ctrl_c_leaves_a_universe_at_an_exact_generation(engine):
    universe = life.Universe(CHAOS, engine=engine)
    with expecting_ctrl_c():
        universe.advance(2**50)
    universe.advance(3)
    again = life.Universe(CHAOS, engine="tiles")
    again.advance(universe.generation)
    assert universe == again


@pytest.mark.parametrize(
    "call",
    [
        lambda: life.identify(CHAOS, max_generations=2**50),
        lambda: life.compare(CHAOS, 2**50),
        lambda: life.search(2**60),
        lambda: life.search(2**60, rule="B34/S34"),
        lambda: life.bench(CHAOS, allowance=10**9),
        lambda: life.animate(CHAOS, 2**50, every=2**40),
        lambda: life.check(life.game_of_life, random_boards=2**50),
        lambda: max(far_gun()),
    ],
)
def test_ctrl_c_stops_every_long_call(call):
    with expecting_ctrl_c():
        call()


def test_ctrl_c_carries_the_soups_that_were_finished():
    def interrupt(done, count):
        if done > 0:
            signal.raise_signal(signal.SIGALRM)

    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            life.search(2**60, threads=1, progress=interrupt)
    finally:
        signal.signal(signal.SIGALRM, previous)
    findings = caught.value.findings
    assert findings.soups > 0
    assert findings == life.search(findings.soups)


def test_a_signal_handler_that_uses_the_running_universe_gets_an_error():
    universe = life.Universe(CHAOS)
    with pytest.raises(RuntimeError, match="in use"), signal_soon(lambda *_: universe.population):
        universe.advance(2**50)


def test_a_long_call_lets_other_threads_run():
    has_run = threading.Event()
    timer = threading.Timer(0.05, has_run.set)

    def stop_if_it_has_run(*_):
        if has_run.is_set():
            raise KeyboardInterrupt
        signal.setitimer(signal.ITIMER_REAL, 0.2)

    # Python now switches threads only when one gives up the GIL of its own accord.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt), signal_soon(stop_if_it_has_run):
            life.Universe(CHAOS).advance(2**50)
    finally:
        sys.setswitchinterval(interval)


def test_threads_take_turns_with_one_universe():
    universe = life.Universe("glider")

    def advance_and_look(_):
        universe.advance(4)
        return universe.to_numpy().tolist()

    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(advance_and_look, range(200)))
    assert pictures == [life.Pattern("glider").to_numpy().tolist()] * 200
    assert universe.bounds == (200, 200, 3, 3)


@pytest.mark.parametrize(
    "forms",
    [
        lambda array: [array],
        lambda array: [array, array[::-1, ::-1], array.T, memoryview(array)],
        lambda array: [array, list(array)],
    ],
)
def test_threads_take_turns_with_one_array(forms):
    # The rule is the same in every orientation, so each call is one generation, whichever view it is given.
    array = life.Pattern("random:200x200").to_numpy()
    expected = array.copy()
    for _ in range(60):
        life.game_of_life(expected)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(life.game_of_life, islice(cycle(forms(array)), 60)))
    assert np.array_equal(array, expected)


def test_threads_take_turns_with_nested_lists():
    expected = life.Pattern("random:100x100").to_numpy()
    rows = expected.tolist()
    for _ in range(60):
        life.game_of_life(expected)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(life.game_of_life, [rows] * 60))
    assert rows == expected.tolist()


def test_a_reader_never_sees_half_a_generation():
    array = life.Pattern("random:600x600").to_numpy()
    copy = array.copy()
    generations = [life.Pattern(copy)]
    for _ in range(40):
        life.game_of_life(copy)
        generations.append(life.Pattern(copy))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda call: call(array), [life.game_of_life, life.Pattern] * 40))
    assert all(pattern in generations for pattern in results[1::2])


def run_both(universe, board):
    universe.advance(20)
    life.game_of_life(board)
    return universe.population, int(board.sum()), life.search(20, threads=2).census


def in_forked_child(function):
    """The result of `function`, or the exception that it raises."""
    context = multiprocessing.get_context("fork")
    results = context.Queue()

    def report():
        try:
            results.put(function())
        except Exception as error:
            results.put(error)

    context.Process(target=report, daemon=True).start()
    return results.get(timeout=200)


def test_a_forked_child_goes_on_after_threads_have_started():
    universe = life.Universe("random:1000x1000", engine="tiles", threads=2)
    board = np.array(universe.to_numpy())
    run_both(universe, board)
    assert in_forked_child(lambda: run_both(universe, board)) == run_both(universe, board)


def test_a_universe_that_was_running_at_a_fork_is_refused_in_the_child():
    universe = life.Universe(CHAOS)
    outcomes = []

    def fork(*_):
        with ThreadPoolExecutor(1) as pool:
            outcomes.append(pool.submit(in_forked_child, lambda: universe.population).result())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), signal_soon(fork):
        universe.advance(2**50)
    assert isinstance(outcomes[0], RuntimeError)
    assert "forked" in str(outcomes[0])
