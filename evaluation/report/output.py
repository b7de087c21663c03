"""A report's folder.

report.html    everything, in one file
report.json    the command's figures, and each part's rows
NAME.csv       each part's rows
games/         typical games, for the replay viewer
terms.json     what was asked, if the command can resume
inputs.zip     and the user's files, as they were when it began
"""

import codecs
import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import (
    DRAFT,
    MAX_STORED_BYTES,
    check_format,
    is_empty,
    make_folder,
    remove_temporary_files,
    write_atomically,
    write_errors,
    write_lock,
    write_stored,
)
from petrograd.envs.core.io.documents import error_context, read_document
from petrograd.envs.core.io.inputs import ARCHIVE, Inputs
from petrograd.evaluation.report.parts import Part, Replays, Report
from petrograd.evaluation.report.typical_games import Replay, recorded
from petrograd.evaluation.safe_csv import csv_bytes

FORMAT, TERMS_FORMAT = "petrograd-report", "petrograd-report-terms"
VERSION = 1
MATCHES = "matches"
_TERMS = "terms.json"


def kept_inputs(folder: str | os.PathLike[str] | None) -> Inputs:
    """Those of any work that was begun in this folder."""
    begun = folder is not None and Path(folder, _TERMS).exists()
    return Inputs.kept_in(Path(folder or "", ARCHIVE) if begun else None)


@contextmanager
def claim_folder(
    folder: str | os.PathLike[str],
    terms: Mapping[str, Any] | None = None,
    inputs: Inputs | None = None,
) -> Iterator[Path]:
    """Make the folder, and keep other processes from it.

    One that holds anything is refused, unless it was begun on these terms. It keeps `inputs`.
    """
    path = make_folder(Path(folder))
    _refuse_other_work(path, terms)  # before the lock leaves its file there
    with write_lock(path):
        _refuse_other_work(path, terms)
        remove_temporary_files(path, MATCHES, "games", "agents")
        if terms is not None and not (path / _TERMS).exists():
            write_stored(
                path / _TERMS, _json({"format": TERMS_FORMAT, "version": VERSION, **terms})
            )
        # Games that began without an archive may have had other files. Their own terms will tell.
        if inputs and ((path / ARCHIVE).exists() or not (path / MATCHES).exists()):
            inputs.keep(path / ARCHIVE)
        yield path


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """A place to write in, whose files enter a claimed folder only once they are all there."""
    draft = folder / f".report{DRAFT}"
    shutil.rmtree(draft, ignore_errors=True)  # left by a writer that was killed
    try:
        yield make_folder(draft)
        with write_errors(folder):
            for made in list(draft.iterdir()):
                made.replace(folder / made.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def file_name(text: str) -> str:
    """Any text as the stem of a file that every system allows."""
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:80] or "part"


def write_report(folder: str | os.PathLike[str], report: Report) -> Path:
    """Write the data, then the page, whose path is returned."""
    from petrograd.evaluation.report.page import render  # matplotlib is slow to import

    path = make_folder(Path(folder))
    parts = [part for section in report.sections for part in section.parts]
    stems = _stems(parts)
    sheets = {stem: part.sheet() for stem, part in zip(stems, parts, strict=True)}
    findings = [[line] for line in ("finding", *report.findings)]
    for stem, sheet in {"findings": findings, **sheets}.items():
        write_atomically(path / f"{stem}.csv", codecs.BOM_UTF8 + csv_bytes(sheet))  # for Excel
    document = {"format": FORMAT, "version": VERSION, "kind": report.kind, "title": report.title}
    document |= {"facts": dict(report.facts), "findings": list(report.findings)}
    document |= {"limits": list(report.limits), "figures": dict(report.data), "sheets": sheets}
    write_atomically(path / "report.json", _json(document))
    replays = {
        stem: _write_games(path, stem, part)
        for stem, part in zip(stems, parts, strict=True)
        if isinstance(part, Replays)
    }
    write_atomically(path / "report.html", render(report, stems, replays).encode(errors="replace"))
    return path / "report.html"


def _refuse_other_work(path: Path, terms: Mapping[str, Any] | None) -> None:
    if is_empty(path):
        return
    if terms is None or not (path / _TERMS).is_file():
        raise InputError(f"{path} is not empty; choose a new folder")
    stored = read_document(path / _TERMS, MAX_STORED_BYTES)
    with error_context(path / _TERMS):
        check_format(stored, TERMS_FORMAT, VERSION)
    for key, value in json.loads(_json(terms)).items():
        # A term that an earlier release did not have was not in use.
        if stored[key] != value if key in stored else value:
            raise InputError(f"{path} holds other work: `{key}` differs; choose a new folder")


def _stems(parts: list[Part]) -> list[str]:
    stems = ["findings"]
    for part in parts:
        stem = file_name(part.name)
        while stem in stems:
            stem = f"{stem}-{len(stems)}"
        stems.append(stem)
    return stems[1:]


def _write_games(path: Path, stem: str, part: Replays) -> list[Replay]:
    replays = [recorded(f"games/{stem}-{n}", *game) for n, game in enumerate(part.games, 1)]
    make_folder(path / "games")
    for replay in replays:
        write_atomically(path / replay.file, replay.content)
    return replays


def _json(document: Mapping[str, Any]) -> bytes:
    def plain(value: Any) -> Any:
        return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)

    return json.dumps(document, indent=1, default=plain).encode()
