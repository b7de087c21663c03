"""Compiled code, kept between runs.

numba's own cache numbers a function's files through an index, which two processes can cross. It
also fails on a damaged file or a full disk. Here a file is named after all that decides its
content, and one that cannot be read or written costs only the time to compile again.
"""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from petrograd.envs.core.io.atomic_io import WriteError, make_folder, write_atomically

MAX_BYTES = 300_000_000
SHIPPED = Path(__file__).with_name("compiled")  # only a wheel has this folder
_SUFFIX = ".petrograd-code"


def cache_root() -> Path:
    """The folder of compiled code; `PETROGRAD_CACHE` overrides it."""
    return Path(os.environ.get("PETROGRAD_CACHE") or user_cache_path("petrograd", appauthor=False))


def file_name(key: str) -> str:
    return f"{key}{_SUFFIX}"


def read(key: str, folder: Path | None = None) -> bytes | None:
    try:
        path = (folder or cache_root()) / file_name(key)
        data = zlib.decompress(path.read_bytes())  # which checks a checksum
    except (OSError, RuntimeError, zlib.error):  # RuntimeError: the user has no home
        return None
    if folder is None:
        with suppress(OSError):
            os.utime(path)
    return data


def write(key: str, data: bytes) -> None:
    try:
        _trim(folder := make_folder(cache_root()))
        write_atomically(folder / file_name(key), zlib.compress(data, 1))
    except (WriteError, RuntimeError):
        say_once(
            "The compiled code cannot be kept, so every start will be this slow. Set "
            "PETROGRAD_CACHE to a folder that you can write, on a disk with room."
        )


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
def say_once(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
