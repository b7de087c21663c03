"""Shares a pairing's games among processes."""

import multiprocessing
import pickle
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed

from petrograd.agents.arena import Pairing, Result
from petrograd.envs.core.errors import InputError
from petrograd.envs.registry import GAMES, Listing

WORTH_SHARING = 5.0  # seconds of play; less would be over before the workers had started
_CHUNK_SECONDS = 0.5


def play_shared(pairing: Pairing, numbers: Sequence[int], workers: int) -> Iterator[Result]:
    """Play the games, in any order. The first are played here, to fill the compiler's cache."""
    started = 0.0
    for timed, result in enumerate(pairing.play(numbers)):
        yield result
        if timed == 0:
            started = time.perf_counter()
        elif workers > 1:
            each, left = (time.perf_counter() - started) / timed, len(numbers) - timed - 1
            if each * left > WORTH_SHARING:
                size = max(1, min(int(_CHUNK_SECONDS / each), left // workers))
                yield from _in_processes(pairing, numbers[-left:], workers, size)
                return


def _in_processes(
    pairing: Pairing, numbers: Sequence[int], workers: int, size: int
) -> Iterator[Result]:
    try:
        packed = pickle.dumps(pairing)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(f"an agent cannot be sent to other workers; use one: {error}") from None
    chunks = [numbers[start : start + size] for start in range(0, len(numbers), size)]
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(workers, len(chunks)), context, _prepare, (GAMES,))
    try:
        for done in as_completed([pool.submit(_play, packed, chunk) for chunk in chunks]):
            yield from done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare(games: dict[str, Listing]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent winds the pool down
    sys.stdout = sys.stderr  # what an agent prints is not part of the result
    GAMES.update(games)


def _play(packed: bytes, numbers: Sequence[int]) -> list[Result]:
    pairing: Pairing = pickle.loads(packed)
    return list(pairing.play(numbers))
