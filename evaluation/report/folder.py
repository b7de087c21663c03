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
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import (
    is_empty,
    make_folder,
    remove_temporary_files,
    write_atomically,
    write_errors,
    write_lock,
    write_stored,
)
from petrograd.envs.core.io.documents import read_stored
from petrograd.envs.core.io.inputs import ARCHIVE, Inputs
from petrograd.evaluation.report.parts import Heading, Part, Replays, Report
from petrograd.evaluation.report.typical_games import Replay, record_game
from petrograd.evaluation.safe_csv import csv_bytes

FORMAT, SETTINGS_FORMAT = "petrograd-report", "petrograd-report-terms"
VERSION = 1
MATCHES = "matches"
_SETTINGS_FILE = "terms.json"


def archived_inputs(folder: str | os.PathLike[str] | None) -> Inputs:
    """Those of any work that was begun in this folder."""
    begun = folder is not None and Path(folder, _SETTINGS_FILE).exists()
    return Inputs.from_archive(Path(folder or "", ARCHIVE) if begun else None)


@contextmanager
def claim_folder(
    folder: str | os.PathLike[str],
    settings: Mapping[str, Any] | None = None,
    inputs: Inputs | None = None,
) -> Iterator[Path]:
    """Make the folder, and keep other processes from it.

    One that holds anything is refused, unless it was begun on these settings. It keeps `inputs`.
    """
    path = make_folder(Path(folder))
    _refuse_other_work(path, settings)  # before the lock leaves its file there
    with write_lock(path):
        _refuse_other_work(path, settings)
        remove_temporary_files(path, MATCHES, "games", "agents")
        if settings is not None and not (path / _SETTINGS_FILE).exists():
            stored = {"format": SETTINGS_FORMAT, "version": VERSION, **settings}
            write_stored(path / _SETTINGS_FILE, _json(stored))
        # Games that began without an archive may have had other files. Their digests will tell.
        if inputs and ((path / ARCHIVE).exists() or not (path / MATCHES).exists()):
            inputs.write_archive(path / ARCHIVE)
        yield path


def close_folder(folder: Path) -> None:
    """Mark work as finished, so that no command takes it up again."""
    with write_errors(folder):
        (folder / _SETTINGS_FILE).unlink()


def safe_stem(text: str) -> str:
    """Any text as the stem of a file that every system allows."""
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:80] or "part"


def write_report(folder: str | os.PathLike[str], report: Report) -> Path:
    """Write the data, then the page, whose path is returned."""
    from petrograd.evaluation.report.page import render  # matplotlib is slow to import

    path = make_folder(Path(folder))
    parts = [part for section in report.sections for part in section.parts]
    stems = _stems(parts)
    tables = {stem: part.csv_rows() for stem, part in zip(stems, parts, strict=True)}
    findings = [[line] for line in ("finding", *report.findings)]
    for stem, rows in {"findings": findings, **tables}.items():
        named = [[c.in_csv if isinstance(c, Heading) else c for c in row] for row in rows]
        write_atomically(path / f"{stem}.csv", codecs.BOM_UTF8 + csv_bytes(named))  # for Excel
    document = {"format": FORMAT, "version": VERSION, "kind": report.kind, "title": report.title}
    document |= {"facts": dict(report.facts), "findings": list(report.findings)}
    document |= {"limits": list(report.caveats), "figures": dict(report.data), "sheets": tables}
    write_atomically(path / "report.json", _json(document))
    replays = {
        stem: _write_games(path, stem, part)
        for stem, part in zip(stems, parts, strict=True)
        if isinstance(part, Replays)
    }
    write_atomically(path / "report.html", render(report, stems, replays).encode(errors="replace"))
    return path / "report.html"


def _refuse_other_work(path: Path, settings: Mapping[str, Any] | None) -> None:
    if is_empty(path):
        return
    if settings is None or not (path / _SETTINGS_FILE).is_file():
        raise InputError(f"{path} is not empty; choose a new folder")
    stored = read_stored(path / _SETTINGS_FILE, SETTINGS_FORMAT, VERSION)
    for key, value in json.loads(_json(settings)).items():
        # A setting that an earlier release did not have was not in use.
        if stored[key] != value if key in stored else value:
            raise InputError(f"{path} holds other work: `{key}` differs; choose a new folder")


def _stems(parts: list[Part]) -> list[str]:
    stems = ["findings"]
    for part in parts:
        stem = safe_stem(part.name)
        while stem in stems:
            stem = f"{stem}-{len(stems)}"
        stems.append(stem)
    return stems[1:]


def _write_games(path: Path, stem: str, part: Replays) -> list[Replay]:
    replays = [record_game(f"games/{stem}-{n}", *game) for n, game in enumerate(part.games, 1)]
    make_folder(path / "games")
    for replay in replays:
        write_atomically(path / replay.file, replay.content)
    return replays


def _json(document: Mapping[str, Any]) -> bytes:
    def plain(value: Any) -> Any:
        return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)

    return json.dumps(document, indent=1, default=plain).encode()
