"""What keeps a stored file safe: its version, a write that cannot tear, and one writer at a time.

docs/formats.md lists the formats, and docs/contributors/guide.md says how to change one.
"""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from petrograd.envs.core.errors import InputError

MAX_STORED_BYTES = 32_000_000  # of a JSON file that we write, and so must read again

_LOCK = ".petrograd-lock"
DRAFT = ".petrograd-draft"
_ROLLBACK = ".petrograd-rollback"


class WriteError(InputError):
    """A file could not be written. What it held before is whole."""


def check_format(document: Any, name: str, version: int) -> None:
    """Refuse a stored document of another format, or of a version later than `version`."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise InputError(f"not a {name} file")
    check_version(document.get("version"), version)


def check_version(found: Any, version: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError(f"version: expected the version of the file's format, such as {version}")
    if found > version:
        raise InputError(
            f"a newer Petrograd wrote this file (format version {min(found, 10**9)}, and this "
            f"release reads up to {version}); upgrade to open it"
        )


@contextmanager
def write_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Word a failure to write, such as a full disk."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from None


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    if "\0" in os.fspath(path):
        raise WriteError("no file can have that name")
    with write_errors(path):
        target = Path(os.path.realpath(path))  # a link stays a link
        if target.exists() and not target.is_file():
            raise WriteError(f"cannot write {path}: it is a folder, a pipe or a device")
        draft = target.parent / f".{secrets.token_hex(8)}{DRAFT}"
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anyone, such as a virus scanner, has the target open."""
    for pause in (0.05, 0.15, 0.3, 0.5):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def write_stored(path: str | os.PathLike[str], data: bytes, offset: int = 0) -> None:
    """Write one of our JSON formats, unless it is too large to be read again.

    With `offset`, that many bytes stay, and `data` replaces the rest. The caller is then the file's
    `write_lock`, and readers first call `roll_back`, in case a writer was killed.
    """
    if offset + len(data) > MAX_STORED_BYTES:
        raise WriteError(f"cannot write {path}: it would pass {MAX_STORED_BYTES:,} bytes")
    if not offset:
        return write_atomically(path, data)
    with write_errors(path):
        with Path(path).open("rb") as file:
            file.seek(offset)
            write_atomically(_rollback(path), b"%d\n" % offset + file.read())
        try:
            _write_tail(path, offset, data)
        except BaseException:
            roll_back(path)
            raise
        _rollback(path).unlink()


def is_torn(path: str | os.PathLike[str]) -> bool:
    """Whether a file's end is being replaced, or was when its writer was killed."""
    return _rollback(path).exists()


def roll_back(path: str | os.PathLike[str]) -> None:
    """Give a torn file its old end again. The caller is its `write_lock`."""
    if is_torn(path):
        with write_errors(path):
            offset, _, tail = _rollback(path).read_bytes().partition(b"\n")
            if Path(path).exists():
                _write_tail(path, int(offset), tail)
            _rollback(path).unlink()


def _rollback(path: str | os.PathLike[str]) -> Path:
    return Path(path).with_name(f".{Path(path).name}{_ROLLBACK}")


def _write_tail(path: str | os.PathLike[str], offset: int, tail: bytes) -> None:
    with Path(path).open("r+b") as file:
        file.seek(offset)
        file.write(tail)
        file.truncate()
        os.fsync(file.fileno())
    os.utime(path, ns=(time.time_ns(),) * 2)  # finer than the system's own, so that others notice


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"cannot make the folder {path}: {error.strerror}") from None
    return path


def is_empty(folder: Path) -> bool:
    """Whether a folder holds nothing but what a killed writer leaves."""
    with write_errors(folder):
        return all(path.name.endswith((_LOCK, DRAFT)) for path in folder.iterdir())


@contextmanager
def write_lock(path: Path, patience: float = 0) -> Iterator[None]:
    """Keep other processes and threads from a file or a folder, waiting `patience` seconds for it.

    The system frees the lock however its process ends, so none is ever stale.
    """
    import filelock  # slow to import, and environments have no use for it

    with ExitStack() as stack:
        with write_errors(path):
            real = Path(os.path.realpath(path))
            file = real / _LOCK if real.is_dir() else real.parent / f".{real.name}{_LOCK}"
            file.parent.stat()  # or a mistyped folder would be made
            try:
                stack.enter_context(filelock.FileLock(file, timeout=patience))
            except filelock.Timeout:
                raise WriteError(f"another Petrograd is writing to {path}") from None
            except OSError as error:
                if error.errno not in (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP):
                    raise
                raise WriteError(
                    f"cannot write {path}: its file system has no locks; use another disk"
                ) from None
        yield


def remove_temporary_files(folder: Path, *subfolders: str) -> None:
    """Delete what killed writers have left. The caller is the folder's `write_lock`."""
    for name in (".", *subfolders):
        for draft in (folder / name).glob(f".*{DRAFT}"):
            with suppress(OSError):
                draft.unlink()
