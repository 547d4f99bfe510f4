"""Spreading a search over a Dask cluster.

Each task runs one range of seeds on one thread, without the GIL, so a worker uses as many cores as it has
threads. The driver keeps one or two tasks in flight for each thread of the cluster, and merges each result as
it comes. So its memory follows the size of the cluster, and not the number of soups.

When a worker dies, Dask runs its tasks again elsewhere. A task has one future however often it is run, and a
future is merged once.
"""

from __future__ import annotations

import math
import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Findings, SearchFile
from ._rescue import File, Rescue

if TYPE_CHECKING:
    from distributed import Client, Future

Progress = Callable[[int, int], object] | None

# A task has a fixed cost: it learns the common objects afresh, and measures its ten longest lifespans. Tasks
# should be long enough to make up for that, and short enough that little is lost with a worker.
TASK_SECONDS = 10.0

# The size of a task while nothing is known of the speed.
FIRST_TASK_SOUPS = 250

# An adaptive cluster grows only if tasks are waiting, so each thread is given a second one. That is not
# done for tasks shorter than this, which would be over before a new worker had started.
LONG_TASK_SECONDS = 1.0

# How often the driver asks how many threads the cluster has, since workers come and go.
RECOUNT_SECONDS = 1.0

SAVE_SECONDS = 5.0


@dataclass(frozen=True, kw_only=True)
class Soups:
    """What all the soups of a search have in common."""

    seed: str
    symmetry: str
    rule: str
    max_memory: int | None

    def run(
        self,
        findings: Findings,
        first: int,
        count: int,
        *,
        threads: int | None,
        file: File = None,
        progress: Progress = None,
    ) -> None:
        """Runs some of them on this machine, and adds those that are finished to `findings`."""
        _native.search(
            findings,
            count=count,
            seed=self.seed,
            first=first,
            symmetry=self.symmetry,
            rule=self.rule,
            max_memory=self.max_memory,
            threads=threads,
            file=file,
            progress=progress,
            rescue=Rescue(file),
        )


def run_range(soups: Soups, first: int, count: int) -> tuple[Findings, float]:
    """One task. It gives the findings, and the seconds that they took."""
    start = time.perf_counter()
    findings = Findings()
    soups.run(findings, first, count, threads=1)
    return findings, time.perf_counter() - start


class Backlog:
    """The seeds' numbers that no task has yet, and how many of them the next task should take.

    Tasks are cut in rounds: one for each thread, all of one size. So the threads finish at about the same
    time, without a tail of short tasks that would each pay the fixed cost.
    """

    def __init__(self, ranges: list[range]) -> None:
        self._ranges = deque(ranges)
        # `len` fails for a range of 2**63 numbers or more.
        self.soups = sum(numbers.stop - numbers.start for numbers in ranges)
        self._soups_per_second = 0.0
        self._task_size = 0
        self._tasks_left_in_round = 0

    def record_speed(self, soups: int, seconds: float) -> None:
        # The fixed cost makes a short task look slow, so the best speed is the nearest to the truth.
        self._soups_per_second = max(self._soups_per_second, soups / seconds)

    def tasks_per_thread(self) -> int:
        """How many tasks should be in flight for each thread of the cluster."""
        long_task = self._soups_per_second * LONG_TASK_SECONDS
        return 2 if 0 < long_task <= self._task_size else 1

    def take(self, threads: int) -> range:
        """The numbers for one more task, on a cluster of this many threads."""
        if self._tasks_left_in_round == 0:
            self._plan_round(threads)
        self._tasks_left_in_round -= 1

        numbers = self._ranges.popleft()
        if rest := numbers[self._task_size :]:
            self._ranges.appendleft(rest)
        taken = numbers[: self._task_size]
        self.soups -= len(taken)
        return taken

    def _plan_round(self, threads: int) -> None:
        largest_task = math.ceil(self._soups_per_second * TASK_SECONDS) or FIRST_TASK_SOUPS
        rounds_left = math.ceil(self.soups / (threads * largest_task))
        self._task_size = math.ceil(self.soups / (threads * rounds_left))
        self._tasks_left_in_round = threads


class Driver:
    """Hands out the ranges of one search, and merges their findings."""

    def __init__(self, client: Client, soups: Soups, file: File, progress: Progress) -> None:
        if not hasattr(client, "nthreads") or client.asynchronous:
            raise TypeError("`client` should be a dask.distributed.Client that is not asynchronous")
        self._client = client
        self._soups = soups
        self._file = file
        self._locked_file: SearchFile | None = None
        self._rescue = Rescue(file)
        self._progress = progress
        self._in_flight: set[Future[Any]] = set()
        self._finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._threads = 1
        self._recount_timer = Timer(RECOUNT_SECONDS)
        self._save_timer = Timer(SAVE_SECONDS)

    def run(self, findings: Findings, first: int, count: int) -> None:
        """Adds each task's soups to `findings`, which has none yet."""
        # A search of no soups checks the options, and gives the findings their rule and symmetry.
        self._soups.run(findings, first, 0, threads=1)
        with ExitStack() as at_the_end:
            if self._file is not None:
                # This one makes sure that the file suits the search, and can be written.
                self._soups.run(Findings(), first, 0, threads=1, file=self._file)
                self._locked_file = SearchFile(self._file)
                at_the_end.callback(self._locked_file.close)
                findings.merge(self._locked_file.read())
            at_the_end.callback(self._release_all)
            at_the_end.callback(self._save, findings, is_last=True)
            self._gather(findings, first, count)

    def _gather(self, findings: Findings, first: int, count: int) -> None:
        backlog = Backlog(findings._missing(self._soups.seed, first, count))
        done = count - backlog.soups
        while done < count:
            self._submit_from(backlog)
            result = self._next_result()
            if result is None:
                continue
            part, seconds = result
            findings.merge(part)
            backlog.record_speed(part.soups, seconds)
            done += part.soups
            if self._save_timer.is_due():
                self._save(findings, is_last=False)
            if self._progress is not None and done < count:
                self._progress(done, count)

    def _submit_from(self, backlog: Backlog) -> None:
        if self._recount_timer.is_due():
            # A cluster that scales with its load may have no worker until it has a task.
            self._threads = max(1, sum(self._client.nthreads().values()))
        while backlog.soups > 0 and len(self._in_flight) < self._threads * backlog.tasks_per_thread():
            numbers = backlog.take(self._threads)
            future = self._client.submit(run_range, self._soups, numbers.start, len(numbers), pure=False)
            self._in_flight.add(future)
            future.add_done_callback(self._finished.put)

    def _next_result(self) -> tuple[Findings, float] | None:
        """The result of a task, or None if none finishes soon."""
        try:
            future = self._finished.get(timeout=RECOUNT_SECONDS)
        except queue.Empty:
            return None
        result: tuple[Findings, float] = future.result()
        self._in_flight.remove(future)
        future.release()
        return result

    def _save(self, findings: Findings, *, is_last: bool) -> None:
        if self._locked_file is None:
            return
        try:
            self._locked_file.save(findings)
        except (OSError, ValueError) as error:
            self._rescue(error, findings, is_last)

    def _release_all(self) -> None:
        """Dask forgets a task that nobody wants. One that is running already goes on to its end."""
        while self._in_flight:
            self._in_flight.pop().release()


class Timer:
    """Is due at first, and then once in each interval."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._next = time.monotonic()

    def is_due(self) -> bool:
        now = time.monotonic()
        if now < self._next:
            return False
        self._next = now + self._seconds
        return True
