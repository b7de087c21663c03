"""The decorators of compiled code. numba is imported only when machine code is first needed."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


class Compiled:
    """A function that compiled code calls as machine code. Called from Python, it runs as is."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = cast(FunctionType, function)
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    @cached_property
    def callee(self) -> Any:
        from petrograd.envs.core.compiler import CalleeDispatcher

        return CalleeDispatcher(self.function)

    @property
    def _numba_type_(self) -> Any:
        return self.callee._numba_type_


class Entry(Compiled):
    """A function that Python calls as machine code too."""

    def __call__(self, *arguments: Any) -> Any:
        return self.dispatcher(*arguments)

    @cached_property
    def dispatcher(self) -> Any:
        from petrograd.envs.core.compiler import entry_dispatcher

        return entry_dispatcher(self.function)


class Intrinsic(Compiled):
    """A function that compiled code has as LLVM instructions, and Python as `plain`."""

    def __init__(self, write: Callable[..., Any], result: Any, plain: Callable[..., Any]) -> None:
        super().__init__(plain)
        vars(write)["result"] = result  # here it is part of the callers' digests
        self.__wrapped__ = write

    @cached_property
    def _numba_type_(self) -> Any:
        from petrograd.envs.core.intrinsics import register

        return register(self.__wrapped__)


def intrinsic(result: Any, plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Decorate `write(builder, *values)`, which gives an LLVM value of the type `result`."""
    return lambda write: Intrinsic(write, result, plain)


def compiled(function: Function) -> Function:
    """Compile a function for other compiled functions only, which takes less time than `entry`."""
    return cast(Function, Compiled(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls too. Each new set of argument types compiles again."""
    return cast(Function, Entry(function))
