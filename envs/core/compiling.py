"""How functions are compiled, and when their machine code is out of date.

numba's own cache misses a change in a callee's file. So code is kept under a digest of its
module's source and of every project module that it imports, directly or not.

This file and `cache.py` use numba's private parts, which is why pyproject.toml caps its version.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from petrograd.envs.core.cache import CodeCache

Function = TypeVar("Function", bound=Callable[..., Any])

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from petrograd\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def compiled(function: Function) -> Function:
    """Compile a function that only other compiled functions call.

    Calling it from Python is an error. Leaving out the Python wrapper saves compile time.
    """
    dispatcher: Any = _jit(function, no_cpython_wrapper=True)
    if not numba.config.DISABLE_JIT:
        # Without a wrapper, numba would crash on a call from Python instead of refusing it.
        dispatcher._insert = lambda *overload: None
        dispatcher._compile_for_args = _refuse_python_call
    return cast(Function, dispatcher)


def _refuse_python_call(*args: Any, **kwargs: Any) -> None:
    raise TypeError("only compiled code can call a @compiled function; make it an @entry")


def entry(function: Function) -> Function:
    """Compile a function that Python calls too. Each new set of argument types compiles again."""
    return _jit(function, nogil=True)


def _jit(function: Function, **options: bool) -> Function:
    if numba.config.DISABLE_JIT:
        return function
    # Without numba's runtime (_nrt) nothing can allocate, and no array view is reference-counted.
    decorate = numba.njit(_nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)
    dispatcher = decorate(function)
    # A template module names, in LINKED, the modules that it was loaded against.
    linked = [module.__file__ for module in function.__globals__.get("LINKED", ())]
    dispatcher._cache = CodeCache(function, _digest(function.__code__.co_filename, *linked))
    _compile_once(dispatcher)
    return cast(Function, dispatcher)


def _compile_once(dispatcher: Any) -> None:
    """Widen numbers passed by compiled callers to 64 bits.

    Otherwise numba compiles a function again for each literal and each width of its arguments.
    """
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: template(tuple(map(_widened, args)), kws)


def _widened(argument: Any) -> Any:
    if isinstance(argument, numba.types.Integer | numba.types.IntEnumMember):
        return numba.types.int64
    if isinstance(argument, numba.types.Float):
        return numba.types.float64
    return numba.types.unliteral(argument)


@cache
def _digest(*files: str) -> str:
    build = (sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK)
    digest = hashlib.sha256(repr(build).encode())
    for path in sorted(_with_imports({Path(file) for file in files})):
        digest.update(_read(path).encode())
    return digest.hexdigest()


def _with_imports(paths: set[Path]) -> set[Path]:
    found: set[Path] = set()
    while paths:
        found |= paths
        paths = {imported for path in paths for imported in _imports(path)} - found
    return found


@cache
def _imports(path: Path) -> set[Path]:
    found: set[Path] = set()
    for module, names in _IMPORT.findall(_read(path)):
        base = _ROOT.joinpath(*module.split("."))
        if base.is_dir():
            found.update(base / f"{name}.py" for name in ["__init__", *re.findall(r"\w+", names)])
        else:
            found.add(base.with_suffix(".py"))
    return {imported for imported in found if imported.is_file()}


@cache
def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
