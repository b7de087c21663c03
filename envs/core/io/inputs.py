"""The user's files on which a piece of work rests, as they were when it first read them.

Work that can resume keeps them in an archive. docs/formats.md gives its layout.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import WriteError, check_format, write_atomically
from petrograd.envs.core.io.documents import error_context, log_warning, parse_document, validated
from petrograd.envs.core.io.schema import Form

FORMAT = "petrograd-inputs"
VERSION = 1
ARCHIVE = "inputs.zip"
_INDEX = "inputs.json"
# What zipfile raises for a damaged archive.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)

Parts = dict[str, bytes]  # by file name: the file itself, then any that belong to it
Reader = Callable[[str], Parts]


class Copy(NamedTuple):
    origin: str  # its name, made absolute
    parts: Parts


class _Entry(Form):
    name: str
    origin: str
    files: list[str] = Field(min_length=1)


class _Index(Form):
    format: str = FORMAT
    version: int = VERSION
    inputs: list[_Entry]


class Inputs:
    """Reads each file once. `copies` are by the name that the user gave."""

    def __init__(self, copies: Mapping[str, Copy] | None = None) -> None:
        self.copies = dict(copies or {})
        self._archive: Path | None = None
        self._archived: dict[str, str] = {}  # the name of each copy in the archive, by its origin
        self._compared: set[str] = set()

    @classmethod
    def from_archive(cls, archive: Path | None) -> Self:
        """Those of earlier work, if it has left this archive."""
        if archive is None or not os.path.exists(archive):  # noqa: PTH110  (for too long a name)
            return cls()
        with error_context(archive):
            inputs = cls(_unzipped(archive))
        inputs._archive = archive
        inputs._archived = {copy.origin: name for name, copy in inputs.copies.items()}
        return inputs

    @property
    def has_new(self) -> bool:
        """Whether a file has been read that the archive lacks."""
        return any(copy.origin not in self._archived for copy in self.copies.values())

    def known_as(self, name: str) -> str:
        """The name by which earlier work knew this file, perhaps from another folder."""
        return name if name in self.copies else self._archived.get(_absolute(name), name)

    def read(self, name: str, reader: Reader) -> Copy:
        name = self.known_as(name)
        if name not in self.copies:
            self.copies[name] = Copy(_absolute(name), reader(name))
        elif self._archive and name not in self._compared:
            self._compare(name, reader)
        self._compared.add(name)
        return self.copies[name]

    def write_archive(self, archive: Path) -> None:
        """Write the archive, unless it holds them all. The caller is its `write_lock`."""
        if self._archive == archive and not self.has_new:
            return
        try:
            self.from_archive(archive)
        except InputError:
            raise WriteError(f"this would replace {archive}; choose another name") from None
        write_atomically(archive, _zipped(self.copies))

    def _compare(self, name: str, reader: Reader) -> None:
        origin, archived = self.copies[name]
        found = []
        for place in (origin, name):  # the work and its files may have moved together
            with suppress(InputError):
                found.append(reader(place))
        changed = [
            file
            for parts in found
            for file in archived | parts
            if parts.get(file) != archived.get(file)
        ]
        if found and not changed:
            return
        what = "can no longer be read"
        if changed:
            what = "has changed" + f" (in {changed[0]})" * (changed[0] not in name)
        log_warning(
            f"{name} {what}. This work goes on with the contents that it began with, "
            f"which {self._archive} holds. To use others, give the work a new folder or file."
        )


def _absolute(name: str) -> str:
    return os.path.abspath(os.path.expanduser(name))  # noqa: PTH100, PTH111  (neither can fail)


def _zipped(copies: Mapping[str, Copy]) -> bytes:
    entries, packed = [], io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number, (name, (origin, parts)) in enumerate(copies.items(), 1):
            entries.append({"name": name, "origin": origin, "files": list(parts)})
            for file, content in parts.items():
                archive.writestr(_member(number, file), content)
        index = {"format": FORMAT, "version": VERSION, "inputs": entries}
        archive.writestr(_INDEX, json.dumps(index, indent=1))
    return packed.getvalue()


def _unzipped(path: Path) -> dict[str, Copy]:
    try:
        with zipfile.ZipFile(path) as archive:
            index = parse_document(archive.read(_INDEX), _INDEX)
            check_format(index, FORMAT, VERSION)
            return {
                entry.name: Copy(
                    entry.origin, {file: archive.read(_member(n, file)) for file in entry.files}
                )
                for n, entry in enumerate(validated(_Index, index).inputs, 1)
            }
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"not a readable {FORMAT} file: {error!s:.200}") from None


def _member(number: int, file: str) -> str:
    return f"{number}/{file.encode(errors='replace').decode()}"  # a zip's names are UTF-8
