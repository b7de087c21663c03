"""The decorators of compiled code. numba is imported only when machine code is first needed."""

import threading
from collections.abc import Callable
from functools import cached_property, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast
from weakref import WeakSet

from petrograd.envs.core.jit.background import Background, StillCompiling

Function = TypeVar("Function", bound=Callable[..., Any])


class _Thread(threading.local):
    uncompiled = False


_thread = _Thread()


class Compiled:
    """A function that compiled code calls as machine code. Called from Python, it runs as is."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = cast(FunctionType, function)
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def __reduce__(self) -> str:
        return self.function.__qualname__

    @cached_property
    def callee(self) -> Any:
        from petrograd.envs.core.jit.compiler import CalleeDispatcher

        return CalleeDispatcher(self.function)

    @property
    def _numba_type_(self) -> Any:
        return self.callee._numba_type_


class Entry(Compiled):
    """A function that Python calls as machine code too."""

    def __init__(self, function: Callable[..., Any], bulk: bool) -> None:
        super().__init__(function)
        self._bulk = bulk
        self._missed = -1  # the background's `finished` when its code was last looked for in vain
        ENTRIES.add(self)

    def __call__(self, *arguments: Any) -> Any:
        if (background := Background.current) is None:
            return self.dispatcher(*arguments)
        if _thread.uncompiled:
            return self.function(*arguments)
        if self._missed != (finished := background.finished):
            try:
                return self.dispatcher(*arguments)
            except StillCompiling:
                self._missed = finished
        if self._bulk:
            raise StillCompiling
        _thread.uncompiled = True
        try:
            return self.function(*arguments)
        finally:
            _thread.uncompiled = False

    @cached_property
    def dispatcher(self) -> Any:
        from petrograd.envs.core.jit.compiler import entry_dispatcher

        return entry_dispatcher(self.function)


ENTRIES: WeakSet[Entry] = WeakSet()


class Intrinsic(Compiled):
    """A function that compiled code has as LLVM instructions, and Python as `plain`."""

    def __init__(self, write: Callable[..., Any], result: Any, plain: Callable[..., Any]) -> None:
        super().__init__(plain)
        vars(write)["result"] = result  # here it is part of the callers' digests
        self.__wrapped__ = write

    @cached_property
    def _numba_type_(self) -> Any:
        from petrograd.envs.core.jit.intrinsics import register

        return register(self.__wrapped__)


def intrinsic(result: Any, plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Decorate `write(builder, *values)`, which gives an LLVM value of the type `result`."""
    return lambda write: Intrinsic(write, result, plain)


def compiled(function: Function) -> Function:
    """Compile a function for other compiled functions only, which takes less time than `entry`."""
    return cast(Function, Compiled(function))


def inlined(function: Function) -> Function:
    """A `compiled` function that is copied into its callers. Keep it for the hottest calls."""
    vars(function)["inlined"] = True  # here it is part of the callers' digests
    return compiled(function)


def entry(function: Function) -> Function:
    """Compile a function that Python calls too. Each new set of argument types compiles again."""
    return cast(Function, Entry(function, bulk=False))


def bulk_entry(function: Function) -> Function:
    """An `entry` that does too much ever to run as plain Python in place of its machine code."""
    return cast(Function, Entry(function, bulk=True))
