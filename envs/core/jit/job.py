"""Compiling one entry point with all that it calls: the progress, and the help of a second core.

numba compiles a function's callees as it meets them. A second process begins with the last of them
and works backwards. The two share the cache, so each takes over what the other has finished.
"""

import gc
import importlib
import inspect
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

from numba import types

from petrograd.envs.core.jit import cache
from petrograd.envs.core.jit.digests import call_tree

_WORTH_SHARING = 60  # functions; fewer are done before another process has started
_SECONDS_PER_LINE = 5
_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean}


class _Job:
    current: "_Job | None" = None
    may_share = (os.cpu_count() or 1) > 1

    def __init__(self, function: FunctionType) -> None:
        self._function, self._functions = function, set(call_tree(function))
        self._done: set[FunctionType] = set()
        self._said = time.monotonic()
        self._helper: subprocess.Popen[bytes] | None = None

    def note_done(self, function: FunctionType) -> None:
        self._done.update(call_tree(function))
        if time.monotonic() - self._said > _SECONDS_PER_LINE:
            self._said = time.monotonic()
            done = f"{len(self._done & self._functions)} of {len(self._functions)} functions"
            print(f"Compiling {self._function.__name__}: {done}", file=sys.stderr, flush=True)

    def share(self, records: dict[str, Any]) -> None:
        """`records` are the types of the records that callees take, by the parameter's name."""
        if self._helper or len(self._functions) < _WORTH_SHARING or not self.may_share:
            return
        callees = [
            (each.__module__, each.__qualname__, signature)
            for each in call_tree(self._function, backwards=True)[:-1]
            if (signature := _signature(each, records))
        ]
        with suppress(OSError):
            self._helper = start_child(__name__, quietly=True)
            assert self._helper.stdin
            pickle.dump(callees, self._helper.stdin)
            self._helper.stdin.flush()

    def close(self) -> None:
        if self._helper:
            with suppress(OSError), self._helper:
                self._helper.kill()


def _signature(function: FunctionType, records: dict[str, Any]) -> tuple[Any, ...] | None:
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(records.get(p.name) or _NUMBERS.get(p.annotation) for p in parameters)
    return None if None in signature else signature


@contextmanager
def building(function: FunctionType, signature: tuple[Any, ...]) -> Iterator[None]:
    """Around the compiling of each function. The outermost is the job."""
    outer, collecting = _Job.current, gc.isenabled()
    job = _Job.current = outer or _Job(function)
    cache.say_once("Compiling the game. This happens once, and takes about a minute.")
    arguments = zip(inspect.signature(function).parameters, signature, strict=False)
    if records := {name: kind for name, kind in arguments if isinstance(kind, types.Record)}:
        job.share(records)
    gc.disable()  # collections would take a fifth of the time, and find little
    try:
        yield
    finally:
        if collecting:
            gc.enable()
        if outer is None:
            _Job.current = None
            job.close()


def note_done(function: FunctionType) -> None:
    if _Job.current:
        _Job.current.note_done(function)


def start_child(module: str, *arguments: str, quietly: bool = False) -> "subprocess.Popen[bytes]":
    """Run a module that calls `end_with_parent`. Ctrl-C reaches only the parent."""
    output = subprocess.DEVNULL if quietly else None
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=output, start_new_session=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )  # fmt: skip


def end_with_parent() -> None:
    """End this process when its standard input closes, as it does however the parent ends."""

    def watch() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def compile_callees() -> None:
    callees = pickle.load(sys.stdin.buffer)
    end_with_parent()
    _Job.may_share = False
    for module, name, signature in callees:
        with suppress(Exception):  # the parent will meet it too, and say so
            function = getattr(importlib.import_module(module), name)
            function.callee.compile(signature)


if __name__ == "__main__":
    importlib.import_module("petrograd.envs.core.jit.job").compile_callees()
