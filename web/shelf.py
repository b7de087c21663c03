"""The player's own scenarios, kept in the data folder as ordinary scenario files."""

import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import read_document
from petrograd.envs.core.keeping import make_folder, sole_writer, write_atomically
from petrograd.envs.core.spec import Document
from petrograd.web.catalogue import Offering
from petrograd.web.forms import Kept

_LONGEST = 200  # bytes of a file's name
_PATIENCE = 10  # seconds to wait for another program's write
VERSION = 1


def kept(folder: Path, offering: Offering) -> list[Document]:
    prefix, found = f"{offering.spec.name}--", []
    for path in sorted(folder.glob(f"{prefix}*.json")):
        with suppress(InputError):
            name = unquote(path.stem.removeprefix(prefix))
            found.append({"name": name, "scenario": (document := read_document(path))})
            if document.get("version") == VERSION:  # any other is judged when it is used
                del document["version"]
    return found


def keep(folder: Path, offering: Offering, form: Kept) -> bool:
    """False if the name is taken, and was not to be replaced."""
    offering.setup(form.scenario, {})
    path = folder / f"{offering.spec.name}--{quote(form.name, safe=' ')}.json"
    if not form.name or len(path.name) > _LONGEST:
        raise InputError("give the scenario a shorter name" if form.name else "name the scenario")
    document = {"game": offering.spec.name, "version": VERSION, **form.scenario}
    with sole_writer(make_folder(folder), _PATIENCE):
        if path.exists() and not form.replace:
            return False
        write_atomically(path, json.dumps(document, indent=1).encode())
    return True
