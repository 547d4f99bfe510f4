"""The figures of docs/python.md. Run it with a release build, on a machine that has nothing else to do."""

import argparse
import time
import timeit
from collections.abc import Callable

import numpy as np
from distributed import Client
from numpy.typing import NDArray

import sparselife as life

SIDE = 2000
Array = NDArray[np.uint8]


def pad_and_sum(board: Array) -> None:
    """One generation as numpy's users write it."""
    rows, columns = board.shape
    padded = np.pad(board, 1)
    places = [(y, x) for y in range(3) for x in range(3) if (y, x) != (1, 1)]
    neighbours = sum(padded[y : y + rows, x : x + columns] for y, x in places)
    board[...] = (neighbours == 3) | ((neighbours == 2) & (board == 1))


def best_time(step: Callable[[Array], object], board: Array) -> float:
    return min(timeit.repeat(lambda: step(board), number=1, repeat=30))


def time_arrays() -> None:
    ours = np.random.default_rng(0).integers(0, 2, (SIDE, SIDE), np.uint8)
    theirs = ours.copy()
    our_time = best_time(life.game_of_life, ours)
    their_time = best_time(pad_and_sum, theirs)
    assert np.array_equal(ours, theirs)
    print(f"{SIDE}×{SIDE} uint8, numpy's pad-and-sum: {their_time * 1000:.2f} ms")
    print(f"game_of_life: {our_time * 1000:.2f} ms, {their_time / our_time:.1f} times as fast")


def timed_search(
    soups: int, threads: int | None = None, client: Client | None = None
) -> tuple[life.Findings, float]:
    start = time.perf_counter()
    findings = life.search(soups, threads=threads, client=client)
    return findings, time.perf_counter() - start


def search_on_workers(soups: int, workers: int) -> tuple[life.Findings, float]:
    with Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        return timed_search(soups, client=client)


def time_cluster(soups: int) -> None:
    local, local_time = timed_search(soups, threads=1)
    print(f"{soups} soups, one thread and no client: {local_time:.1f} s")
    one, one_time = search_on_workers(soups, 1)
    print(f"{soups} soups, one worker: {one_time:.1f} s")
    two, two_time = search_on_workers(soups, 2)
    print(f"{soups} soups, two workers: {two_time:.1f} s, {one_time / two_time:.2f} times as fast as one")
    assert local == one == two


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soups", type=int, default=500_000, help="for the cluster; 0 leaves it out")
    soups = parser.parse_args().soups
    time_arrays()
    if soups > 0:
        time_cluster(soups)
