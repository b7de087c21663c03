"""Where jobs run: processes of this machine, or a Dask cluster. Both look like an executor."""

import hashlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import cloudpickle  # unlike pickle, it carries what a notebook or the user's own script defines

from petrograd.envs.core.errors import InputError
from petrograd.envs.registry import GAMES, GameParts

Job = Callable[[], Any]

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more
_ROOT = Path(__file__).parents[2]
_DECIDE_RESULTS = ("envs", "agents", "training", "evaluation")


class WorkerLost(Exception):
    """A job's worker died. The job may be run again."""


class NotPicklable(InputError):
    """A job holds something that cannot be pickled."""


class Pickled:
    """A function, pickled and compressed once however many jobs call it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self._bytes = zlib.compress(cloudpickle.dumps(function), 1)
        except Exception as error:  # pickling can raise anything
            raise NotPicklable(f"an agent cannot be sent to other workers: {error}") from None

    def __call__(self, *arguments: Any) -> Any:
        return pickle.loads(zlib.decompress(self._bytes))(*arguments)


class ProcessPool:
    """Processes of this machine. If one dies, they all make way for new ones."""

    def __init__(self, size: int) -> None:
        self._size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._start()

    def size(self) -> int:
        return self._size

    def submit(self, job: Job) -> Future[Any]:
        pickled = Pickled(job)
        try:
            return self._submit(pickled)
        except BrokenProcessPool:
            self.close()
            self._start()
            return self._submit(pickled)

    def result(self, done: Future[Any]) -> Any:
        try:
            return done.result()
        except BrokenProcessPool:
            raise WorkerLost from None

    def close(self) -> None:
        self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)
        self._far_end.close()

    def _submit(self, pickled: Pickled) -> Future[Any]:
        with _holding_ctrl_c():
            return self._executor.submit(_run, pickled, GAMES, None)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self._size, context, _prepare, (self._far_end,))


class DaskPool:
    """A Dask scheduler's workers. It gives a lost worker's jobs to the others."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: pip install distributed") from None
        self._dask: Any = distributed
        self._address = address
        if not address.strip():
            raise InputError("--cluster takes a scheduler's address, such as tcp://HOST:8786")
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        self._executor = self._client.get_executor(pure=False)

    def size(self) -> int:
        try:
            return int(sum(self._client.nthreads().values()))
        except (OSError, RuntimeError, AttributeError):
            raise self._gone() from None

    def submit(self, job: Job) -> Future[Any]:
        if self._client.status != "running":
            raise self._gone()
        # The job carries all that it needs: data scattered to a worker would die with it.
        future: Future[Any] = self._executor.submit(_run, Pickled(job), GAMES, _code_digest())
        return future

    def result(self, done: Future[Any]) -> Any:
        if done.cancelled() or self._client.status != "running":
            raise self._gone()
        try:
            return done.result()
        except self._dask.KilledWorker:
            raise WorkerLost from None

    def close(self) -> None:
        with suppress(OSError):
            self._client.close()

    def _gone(self) -> InputError:
        return InputError(f"lost the Dask scheduler at {self._address}")


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile inherits this, and so is deaf to it even as it imports."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _prepare(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent winds the pool down
    sys.stdout = sys.stderr  # what an agent prints is not part of the result
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """End this process, even within a long job, once its parent lets go or is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _run(pickled: Pickled, games: dict[str, GameParts], release: str | None) -> Any:
    if release not in (None, _code_digest()):
        raise InputError("a worker has another version of Petrograd; install the same everywhere")
    GAMES.update(games)
    return pickled()


@cache
def _code_digest() -> str:
    """A digest of the code and data that decide a result."""
    digest = hashlib.sha256()
    files = (path for folder in _DECIDE_RESULTS for path in (_ROOT / folder).rglob("*.*"))
    for path in sorted(files, key=Path.as_posix):
        if path.suffix in (".py", ".json", ".toml"):
            digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()
