"""Soup search, on this machine or on a cluster."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from ._cluster import Driver, Soups
from ._native import Findings

if TYPE_CHECKING:
    from distributed import Client


def search(
    count: int,
    *,
    seed: str = "sparselife",
    first: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    file: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    client: Client | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Findings:
    """Runs random soups of 16×16 cells, and counts exactly what they leave.

    The findings are the same on any number of threads or machines.

    Args:
        count: How many soups.
        seed: The soups' seeds are this text followed by `first`, `first + 1` and so on.
        first: The number of the first soup.
        symmetry: One of Catagolue's sixteen, from "C1" for none to "D8_4".
        rule: The rule to run them under.
        file: Keeps the findings in this JSON file, which is saved every five seconds and when the search ends
            or is stopped. The soups that it holds already are not run again, and are part of the result.
        progress: Is called now and then, and at the end, with the number of soups that are done and `count`.
            An exception from it stops the search.
        client: A `dask.distributed.Client`, whose workers run the soups on all their threads. Without one
            they run here.
        threads: The most threads to use without a client. The default is one for each core.
        max_memory: The memory budget in bytes: of the whole search, or with a client, of each thread. Under
            1 GiB a very large soup may become unknown.
    """
    if progress is not None and not callable(progress):
        raise TypeError("`progress` should be a function of the soups done and their total, such as `print`")
    count = operator.index(count)
    soups = Soups(seed=seed, symmetry=symmetry, rule=rule, max_memory=max_memory)

    if client is None:
        findings = soups.run(first, count, threads=threads, file=file, progress=progress)
    elif threads is not None:
        raise ValueError("with a client, each worker uses its own number of threads; leave `threads` out")
    else:
        findings = Driver(client, soups, file, progress).run(first, count)

    if progress is not None:
        progress(count, count)
    return findings
