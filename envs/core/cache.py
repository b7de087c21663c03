"""Machine code, kept between runs.

numba's own cache numbers a function's files through an index, which two processes can cross. It
also fails on a damaged file or a full disk. Here a file is named after all that decides its
content, and one that cannot be read or written costs only the time to compile again.
"""

import hashlib
import os
import pickle
import secrets
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.bytecode import FunctionIdentity
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.keeping import write_atomically

MAX_BYTES = 300_000_000
_SUFFIX = ".petrograd-code"

# numba names machine code by counters that start afresh in each process. Two versions of one
# function, compiled by different processes, could so get one name, and be called for each other.
FunctionIdentity._unique_ids = iter(lambda: secrets.randbits(62), None)


def cache_root() -> Path:
    """The folder of compiled code; `PETROGRAD_CACHE` overrides it."""
    return Path(os.environ.get("PETROGRAD_CACHE") or user_cache_path("petrograd", appauthor=False))


class CodeCache(NullCache):  # type: ignore[misc]
    """One function's code, by its arguments' types. `source` is a digest of what it is built of."""

    def __init__(self, function: Any, source: str) -> None:
        self._function = function
        self._source = source

    def load_overload(self, types: Any, context: Any) -> Any:
        context.refresh()
        try:
            path = self._path(types, context.codegen())
            data = zlib.decompress(path.read_bytes())  # which checks a checksum
        except (OSError, RuntimeError, zlib.error):  # RuntimeError: the user has no home
            _say_once("Compiling the game. This happens once, and takes a few minutes.")
            return None
        with suppress(OSError):
            os.utime(path)
        return CompileResult._rebuild(context, *pickle.loads(data))

    def save_overload(self, types: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            raise TypeError(f"{self._function.__name__} uses a global too large to be compiled in")
        try:
            path = self._path(types, result.codegen)
            path.parent.mkdir(parents=True, exist_ok=True)
            _trim(path.parent)
            write_atomically(path, zlib.compress(dumps(result._reduce()), 1))
        except (OSError, RuntimeError, InputError):
            _say_once(
                "The compiled code cannot be kept, so every start will be this slow. Set "
                "PETROGRAD_CACHE to a folder that you can write, on a disk with room."
            )

    def _path(self, types: Any, codegen: Any) -> Path:
        function = self._function
        name = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        key = self._source, name, [str(each) for each in types], codegen.magic_tuple()
        return cache_root() / (hashlib.sha256(repr(key).encode()).hexdigest()[:32] + _SUFFIX)


@cache
def _trim(folder: Path) -> None:
    """Delete the code that has gone longest unused, down to `MAX_BYTES`. Once in a process."""
    with suppress(OSError):  # another process is trimming too
        files = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
        size = 0
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            size += status.st_size
            if size > MAX_BYTES:
                path.unlink()


@cache
def _say_once(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
