"""The player's own scenarios, kept in the data folder as ordinary scenario files.

They need not be playable: an unfinished draft is worth keeping too.
"""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

import webencodings

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import make_folder, write_atomically, write_errors, write_lock
from petrograd.envs.core.io.documents import MAX_FILE_BYTES, read_bytes
from petrograd.envs.core.spec import Document
from petrograd.web.catalogue import CatalogueEntry
from petrograd.web.schema import SavedScenario
from petrograd.web.store import uploads

_LONGEST = 255  # bytes of a file's name
_LOCK_WAIT = 10  # seconds to wait for another program's write
_SUFFIXES = (".json", ".toml")
VERSION = 1


def saved(folder: Path, entry: CatalogueEntry) -> list[Document]:
    """Each has a `name` and a `scenario`, and may have its `toml` and the engine's `problem`."""
    found = []
    for name, path in sorted(_files(folder, entry).items()):
        with suppress(InputError):
            data = read_bytes(path, MAX_FILE_BYTES)
            item: Document = {"name": name, "scenario": (document := uploads.read(data))}
            if document.get("version") == VERSION:  # any other is judged when it is used
                del document["version"]
            if path.suffix == ".toml":
                item["toml"] = webencodings.decode(data, "utf-8")[0]
            if problem := _problem(entry, data):
                item["problem"] = problem
            found.append(item)
    return found


@lru_cache(maxsize=500)
def _problem(entry: CatalogueEntry, data: bytes) -> str | None:
    try:
        entry.setup(uploads.read(data), {})
    except InputError as error:
        return str(error)
    return None


def save(folder: Path, entry: CatalogueEntry, form: SavedScenario) -> bool:
    """False if the name is taken, and was not to be replaced."""
    if isinstance(form.scenario, str):
        suffix, text = ".toml", form.scenario
    else:
        document = {"game": entry.spec.name, "version": VERSION, **form.scenario}
        suffix, text = ".json", json.dumps(document, indent=1)
    data, path = text.encode(errors="replace"), _path(folder, entry, form.name, suffix)
    uploads.read(data)  # or it would be missing from the list
    with write_lock(make_folder(folder), _LOCK_WAIT):
        old = _file_named(folder, entry, form.name)
        if old and not form.replace:
            return False
        write_atomically(old if old and old.suffix == suffix else path, data)
        if old and old.suffix != suffix:
            with write_errors(old):
                old.unlink()
    return True


def rename(folder: Path, entry: CatalogueEntry, name: str, to: str) -> None:
    with write_lock(make_folder(folder), _LOCK_WAIT):
        if not (old := _files(folder, entry).get(name)):
            raise InputError(f"there is no longer a scenario named {name}")
        path, other = _path(folder, entry, to, old.suffix), _file_named(folder, entry, to)
        with write_errors(path):
            if other and not other.samefile(old):
                raise InputError(f"there is already a scenario named {to}")
            old.rename(path)


def delete(folder: Path, entry: CatalogueEntry, name: str) -> None:
    with write_lock(make_folder(folder), _LOCK_WAIT):
        if path := _files(folder, entry).get(name):
            with write_errors(path):
                path.unlink()


def _files(folder: Path, entry: CatalogueEntry) -> dict[str, Path]:
    prefix = f"{entry.spec.name}--"
    paths = sorted(path for suffix in _SUFFIXES for path in folder.glob(f"{prefix}*{suffix}"))
    return {unquote(path.stem.removeprefix(prefix)): path for path in paths}


def _file_named(folder: Path, entry: CatalogueEntry, name: str) -> Path | None:
    """The file that has this name, or one that the file system cannot tell from it."""
    paths = (_path(folder, entry, name, suffix) for suffix in _SUFFIXES)
    return _files(folder, entry).get(name) or next(filter(Path.exists, paths), None)


def _path(folder: Path, entry: CatalogueEntry, name: str, suffix: str) -> Path:
    """Only what could mean something to a file system is escaped, so every script fits alike."""
    stem = "".join(c if c.isprintable() and not c.isascii() else quote(c, safe=" ") for c in name)
    file = f"{entry.spec.name}--{stem}{suffix}"
    if not name or len(file.encode()) > _LONGEST:
        raise InputError("give the scenario a shorter name" if name else "name the scenario")
    return folder / file
