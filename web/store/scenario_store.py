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
from petrograd.web.schema import Kept
from petrograd.web.server import uploads

_LONGEST = 255  # bytes of a file's name
_PATIENCE = 10  # seconds to wait for another program's write
_SUFFIXES = (".json", ".toml")
VERSION = 1


def kept(folder: Path, offering: CatalogueEntry) -> list[Document]:
    """Each has a `name` and a `scenario`, and may have its `toml` and the engine's `objection`."""
    found = []
    for name, path in sorted(_files(folder, offering).items()):
        with suppress(InputError):
            data = read_bytes(path, MAX_FILE_BYTES)
            entry: Document = {"name": name, "scenario": (document := uploads.read(data))}
            if document.get("version") == VERSION:  # any other is judged when it is used
                del document["version"]
            if path.suffix == ".toml":
                entry["toml"] = webencodings.decode(data, "utf-8")[0]
            if objection := _objection(offering, data):
                entry["objection"] = objection
            found.append(entry)
    return found


@lru_cache(maxsize=500)
def _objection(offering: CatalogueEntry, data: bytes) -> str | None:
    try:
        offering.setup(uploads.read(data), {})
    except InputError as error:
        return str(error)
    return None


def keep(folder: Path, offering: CatalogueEntry, form: Kept) -> bool:
    """False if the name is taken, and was not to be replaced."""
    if isinstance(form.scenario, str):
        suffix, text = ".toml", form.scenario
    else:
        document = {"game": offering.spec.name, "version": VERSION, **form.scenario}
        suffix, text = ".json", json.dumps(document, indent=1)
    data, path = text.encode(errors="replace"), _path(folder, offering, form.name, suffix)
    uploads.read(data)  # or it would be missing from the list
    with write_lock(make_folder(folder), _PATIENCE):
        old = _holder(folder, offering, form.name)
        if old and not form.replace:
            return False
        write_atomically(old if old and old.suffix == suffix else path, data)
        if old and old.suffix != suffix:
            with write_errors(old):
                old.unlink()
    return True


def rename(folder: Path, offering: CatalogueEntry, name: str, to: str) -> None:
    with write_lock(make_folder(folder), _PATIENCE):
        if not (old := _files(folder, offering).get(name)):
            raise InputError(f"there is no longer a scenario named {name}")
        path, other = _path(folder, offering, to, old.suffix), _holder(folder, offering, to)
        with write_errors(path):
            if other and not other.samefile(old):
                raise InputError(f"there is already a scenario named {to}")
            old.rename(path)


def delete(folder: Path, offering: CatalogueEntry, name: str) -> None:
    with write_lock(make_folder(folder), _PATIENCE):
        if path := _files(folder, offering).get(name):
            with write_errors(path):
                path.unlink()


def _files(folder: Path, offering: CatalogueEntry) -> dict[str, Path]:
    prefix = f"{offering.spec.name}--"
    paths = sorted(path for suffix in _SUFFIXES for path in folder.glob(f"{prefix}*{suffix}"))
    return {unquote(path.stem.removeprefix(prefix)): path for path in paths}


def _holder(folder: Path, offering: CatalogueEntry, name: str) -> Path | None:
    """The file that has this name, or one that the file system cannot tell from it."""
    paths = (_path(folder, offering, name, suffix) for suffix in _SUFFIXES)
    return _files(folder, offering).get(name) or next(filter(Path.exists, paths), None)


def _path(folder: Path, offering: CatalogueEntry, name: str, suffix: str) -> Path:
    """Only what could mean something to a file system is escaped, so every script fits alike."""
    stem = "".join(c if c.isprintable() and not c.isascii() else quote(c, safe=" ") for c in name)
    file = f"{offering.spec.name}--{stem}{suffix}"
    if not name or len(file.encode()) > _LONGEST:
        raise InputError("give the scenario a shorter name" if name else "name the scenario")
    return folder / file
