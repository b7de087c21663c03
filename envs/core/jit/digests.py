"""A digest of all that decides a function's machine code.

It is taken from what the compiler itself reads: the bytecode in memory, and the constants and
functions that the bytecode names. So a comment changes nothing, and a reloaded module is new code.
"""

import hashlib
import re
import secrets
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

_LIBRARIES = ("llvmlite", "numba", "numpy")  # their versions stand for their code


class _Body(NamedTuple):
    """One function, without the insides of those that it calls."""

    text: str
    callees: list[FunctionType]


_bodies: dict[FunctionType, _Body] = {}


def digest(function: FunctionType) -> str:
    numbers = {each: number for number, each in enumerate(call_tree(function))}
    parts = [(_body(each).text, [numbers[c] for c in _body(each).callees]) for each in numbers]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def call_tree(function: FunctionType, backwards: bool = False) -> list[FunctionType]:
    """A function and all that it calls, each after its own callees."""
    found: list[FunctionType] = []
    seen = {function}

    def visit(caller: FunctionType) -> None:
        for callee in _body(caller).callees[:: -1 if backwards else 1]:
            if callee not in seen:
                seen.add(callee)
                visit(callee)
        found.append(caller)

    visit(function)
    return found


def forget_changed(function: FunctionType) -> None:
    """Void the digests of what has changed since it was read, as a reload's globals do.

    Its machine code may now be of either version, so no other process must find it.
    """
    for each in call_tree(function):
        if (now := _read(each)) != _bodies[each]:
            _bodies[each] = now._replace(text=secrets.token_hex())


def _body(function: FunctionType) -> _Body:
    if function not in _bodies:
        _bodies[function] = _read(function)
    return _bodies[function]


def _read(function: FunctionType) -> _Body:
    callees: list[FunctionType] = []
    names = _names(function.__code__)

    def named_in(namespace: dict[str, Any], within: tuple[ModuleType, ...]) -> list[Any]:
        return [(name, plain(namespace[name], within)) for name in names if name in namespace]

    def plain(value: Any, within: tuple[ModuleType, ...] = ()) -> Any:
        value = value if isinstance(value, ModuleType) else getattr(value, "__wrapped__", value)
        if isinstance(value, FunctionType) and not value.__module__.startswith(_LIBRARIES):
            callees.append(value)
            return "function"
        if isinstance(value, ModuleType):
            opaque = value in within or value.__name__.startswith(_LIBRARIES)
            return value.__name__ if opaque else named_in(vars(value), (*within, value))
        if isinstance(value, CodeType):
            constants = [None if c is function.__doc__ else c for c in value.co_consts]
            return value.co_code, value.co_names, value.co_varnames, plain(tuple(constants))
        if isinstance(value, tuple):
            return getattr(value, "_fields", ()), [plain(item) for item in value]
        return _constant(value)

    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    own = function.__code__, function.__defaults__, cells, tuple(vars(function).values())
    parts = function.__module__, function.__qualname__, plain(own)
    text = repr((parts, named_in(function.__globals__, ())))
    return _Body(hashlib.sha256(text.encode()).hexdigest(), callees)


def _names(code: CodeType) -> list[str]:
    """The globals and attributes that code uses, in its inner functions too."""
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def _constant(value: Any) -> Any:
    if isinstance(value, EnumMeta):
        return repr(dict(value.__members__))
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, value.tobytes()
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))
