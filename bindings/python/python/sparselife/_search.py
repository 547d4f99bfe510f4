"""Soup search, on this machine or on a cluster."""

from __future__ import annotations

import contextlib
import operator
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from . import _native
from ._cluster import Driver, Soups
from ._native import Findings, Pattern
from ._rescue import Rescue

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
            It is locked meanwhile. If it cannot be saved, the findings go to another file.
        progress: Is called now and then, and at the end, with the number of soups that are done and `count`.
            An exception from it stops the search.
        client: A `dask.distributed.Client`, whose workers run the soups on all their threads. Without one
            they run here.
        threads: The most threads to use without a client. The default is one for each core.
        max_memory: The memory budget in bytes: of the whole search, or with a client, of each thread. Under
            1 GiB a very large soup may stop the search with MemoryError.

    Whatever exception stops the search, KeyboardInterrupt too, has the soups that were finished as its
    attribute `findings`.
    """
    if progress is not None and not callable(progress):
        raise TypeError("`progress` should be a function of the soups done and their total, such as `print`")
    count = operator.index(count)
    soups = Soups(seed=seed, symmetry=symmetry, rule=rule, max_memory=max_memory)

    if client is not None and threads is not None:
        raise ValueError("with a client, each worker uses its own number of threads; leave `threads` out")

    findings = Findings()
    try:
        if client is None:
            soups.run(findings, first, count, threads=threads, file=file, progress=progress)
        else:
            Driver(client, soups, file, progress).run(findings, first, count)
        if progress is not None:
            progress(count, count)
    except BaseException as error:
        _attach(findings, error)
        raise
    return findings


def search_patterns(
    patterns: Iterable[Pattern | str] | str | os.PathLike[str],
    *,
    rule: str | None = None,
    file: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Findings:
    """Runs your own patterns in place of soups: any number of them, or a file that has many.

    Their "seeds" are "#1", "#2" and so on. They must have one rule, unless `rule` gives it. The other
    arguments, and an exception's `findings`, are as for `search`.
    """
    findings = Findings()
    try:
        _native.search(
            findings,
            patterns=patterns,
            count=0,
            seed="#",
            first=0,
            symmetry="C1",
            rule=rule,
            max_memory=max_memory,
            threads=threads,
            file=file,
            progress=None,
            rescue=Rescue(file),
        )
    except BaseException as error:
        _attach(findings, error)
        raise
    return findings


def _attach(findings: Findings, error: BaseException) -> None:
    # An exception of the caller's own may be frozen, and must still reach the caller.
    with contextlib.suppress(AttributeError):
        error.findings = findings  # type: ignore[attr-defined]
        if findings.soups > 0:
            error.add_note(f"The attribute `findings` of this exception holds {findings.soups:,} soups.")
