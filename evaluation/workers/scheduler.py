"""Shares games and other jobs among workers. Each result is handed back exactly once."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import Any, Self, TypeVar

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import log_warning
from petrograd.evaluation.workers.pools import (
    DaskPool,
    NotPicklable,
    Pickled,
    ProcessPool,
    WorkerLost,
)

T = TypeVar("T")
Key = TypeVar("Key")
# A function that yields one result for each game number, such as `Pairing.play`, and the numbers.
Task = tuple[Callable[[Sequence[int]], Iterable[T]], Sequence[int]]

WORTH_SHARING = 5.0  # seconds of play; less would be over before the processes had started
_CHUNK_SECONDS = 0.5
_JOBS_PER_WORKER = 2  # in flight, so that none waits for its next
_RECOUNT_SECONDS = 5.0  # workers may join or leave a cluster
_MOST_LOSSES = 3  # of one job; by then the job is what kills them


class Workers:
    """Up to `count` processes, started when first worth it, or the Dask cluster at an address.

    A job's result must depend on nothing but the job, since a lost one is run again.
    """

    def __init__(self, count: int = 1, cluster: str | None = None) -> None:
        if count < 1:
            raise InputError(f"there is at least one worker, not {count}")
        self._pool: ProcessPool | DaskPool | None = None if cluster is None else DaskPool(cluster)
        self.size = count if self._pool is None else max(1, self._pool.size())
        self._played_here = 0.0  # seconds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None

    def map(self, jobs: Iterable[Callable[[], T]]) -> list[T]:
        """What each job returns, in order."""
        if self._pool is None and self.size == 1:
            return [job() for job in jobs]
        results = dict(self._run(enumerate(jobs)))
        return [results[index] for index in range(len(results))]

    def play(
        self, tasks: Sequence[Task[T]], on_progress: Callable[[int], None] | None = None
    ) -> list[list[T]]:
        """Each task's results, in the order of its numbers."""
        found: dict[tuple[int, int], T] = {}
        for index, number, result in self.stream(tasks):
            found[index, number] = result
            if on_progress:
                on_progress(len(found))
        return [[found[index, n] for n in numbers] for index, (_, numbers) in enumerate(tasks)]

    def stream(self, tasks: Sequence[Task[T]]) -> Iterator[tuple[int, int, T]]:
        """A task's index, a game's number and its result, as the games finish."""
        left = [numbers for _, numbers in tasks]
        if self._pool is None:
            yield from self._here(tasks, left)
        if not any(left):
            return
        pace: dict[int, float] = {}  # seconds a game, by task
        for (index, chunk), (results, seconds) in self._run(self._chunks(tasks, left, pace)):
            pace[index] = seconds / len(chunk)
            for number, result in zip(chunk, results, strict=True):
                yield index, number, result

    def _here(
        self, tasks: Sequence[Task[T]], left: list[Sequence[int]]
    ) -> Iterator[tuple[int, int, T]]:
        """Play in this process, which fills the compiler's cache, until sharing would pay."""
        games, timed, spent = sum(map(len, left)), -1, 0.0
        for index, (play, numbers) in enumerate(tasks):
            started = time.perf_counter()
            for done, (number, result) in enumerate(zip(numbers, play(numbers), strict=True), 1):
                timed += 1
                seconds = time.perf_counter() - started if timed else 0.0  # the first may compile
                spent, self._played_here = spent + seconds, self._played_here + seconds
                yield index, number, result
                ahead = spent / max(timed, 1) * (games - timed - 1)
                worth = self.size > 1 and timed and self._played_here + ahead > WORTH_SHARING
                if worth and self._can_share(tasks):
                    left[index] = numbers[done:]
                    return
                started = time.perf_counter()
            left[index] = ()

    def _can_share(self, tasks: Sequence[Task[T]]) -> bool:
        """What plays a short match here must not fail in a long one."""
        try:
            for play, _ in tasks:
                Pickled(play)
        except NotPicklable as error:
            log_warning(f"one process plays, since {error}")
            self.size = 1
        return self.size > 1

    def _chunks(
        self, tasks: Sequence[Task[T]], left: list[Sequence[int]], pace: dict[int, float]
    ) -> Iterator[tuple[tuple[int, Sequence[int]], Callable[[], tuple[list[T], float]]]]:
        """Jobs of about half a second, by the pace so far, and smaller towards the end."""
        games = sum(map(len, left))
        for index, numbers in enumerate(left):
            if not numbers:
                continue
            start, play = 0, Pickled(tasks[index][0])
            while start < len(numbers):
                fit = int(_CHUNK_SECONDS / max(pace[index], 1e-4)) if index in pace else 2
                chunk = numbers[start : start + max(1, min(fit, games // self.size))]
                start, games = start + len(chunk), games - len(chunk)
                yield (index, chunk), partial(_timed, play, chunk)

    def _run(self, jobs: Iterator[tuple[Key, Callable[[], T]]]) -> Iterator[tuple[Key, T]]:
        pool = self._started()
        running: dict[Future[Any], tuple[Key, Callable[[], T], int]] = {}
        counted = time.monotonic()
        try:
            while True:
                for key, job in islice(jobs, max(0, _JOBS_PER_WORKER * self.size - len(running))):
                    running[pool.submit(job)] = key, job, 0
                if not running:
                    return
                for done in wait(running, _RECOUNT_SECONDS, FIRST_COMPLETED).done:
                    key, job, losses = running.pop(done)
                    try:
                        result = pool.result(done)
                    except WorkerLost:
                        if losses + 1 == _MOST_LOSSES:
                            raise InputError(_DYING) from None
                        running[pool.submit(job)] = key, job, losses + 1
                    else:
                        yield key, result
                if time.monotonic() - counted >= _RECOUNT_SECONDS:
                    counted = time.monotonic()
                    self._recount(pool)
        finally:
            if isinstance(pool, DaskPool):  # a process pool that loses a cancelled job raises
                for future in running:
                    future.cancel()

    def _started(self) -> ProcessPool | DaskPool:
        self._pool = self._pool or ProcessPool(self.size)
        return self._pool

    def _recount(self, pool: ProcessPool | DaskPool) -> None:
        size = pool.size()
        if not size:
            print("The cluster has no workers left; waiting for one.", file=sys.stderr, flush=True)
        self.size = max(1, size)


_DYING = "the workers keep dying on one job: an agent may crash them, or memory may be short"


def _timed(
    play: Callable[[Sequence[int]], Iterable[T]], numbers: Sequence[int]
) -> tuple[list[T], float]:
    started = time.perf_counter()
    return list(play(numbers)), time.perf_counter() - started
