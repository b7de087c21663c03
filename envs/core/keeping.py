"""What every stored file has in common: a format version, and a write that cannot tear."""

import os
import secrets
from pathlib import Path
from typing import Any

from petrograd.envs.core.errors import InputError


def check_format(document: Any, name: str, version: int) -> None:
    """Refuse a stored document of another format, or of a version that this release cannot read."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise InputError(f"not a {name} file")
    if (found := document.get("version")) != version:
        raise InputError(
            f"this file has format version {found!r}, and this Petrograd reads version "
            f"{version}; if a newer Petrograd wrote it, upgrade"
        )


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is a folder, a pipe or a device")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
