"""Stopping games in any thread. Ctrl-C itself reaches only the main one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from multiprocessing.pool import ThreadPool
from threading import Event
from typing import TypeVar

Item = TypeVar("Item")
T = TypeVar("T")

_STOPS = ContextVar[tuple[Event, ...]]("stops", default=())


class Stopped(Exception):
    """Games were given up, as was asked."""


@contextmanager
def stopping_on(stop: Event) -> Iterator[None]:
    """Within this, games raise `Stopped` soon after `stop` is set."""
    token = _STOPS.set((*_STOPS.get(), stop))
    try:
        yield
    finally:
        _STOPS.reset(token)


def raise_if_stopped() -> None:
    for stop in _STOPS.get():
        if stop.is_set():
            raise Stopped


def in_threads(work: Callable[[Item], T], items: Sequence[Item], threads: int) -> list[T]:
    """The work on each item. However this ends, no thread plays on."""
    if threads == 1 or len(items) == 1:
        return list(map(work, items))
    left = Event()
    # Unlike an executor, this pool does not wait for a thread that is compiling.
    with ThreadPool(threads, _STOPS.set, [(*_STOPS.get(), left)]) as pool:
        try:
            return pool.map(work, items)
        finally:
            left.set()
