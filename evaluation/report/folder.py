"""A report's folder.

report.html    everything, in one file
report.json    the command's figures, and each part's rows
NAME.csv       each part's rows
games/         typical games, for the replay viewer
terms.json     what was asked, if the command can resume
"""

import codecs
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import read_document
from petrograd.envs.core.keeping import check_format, write_atomically
from petrograd.evaluation.report.games import Replay, recorded
from petrograd.evaluation.report.parts import Part, Replays, Report
from petrograd.evaluation.sheets import csv_bytes

FORMAT, TERMS_FORMAT = "petrograd-report", "petrograd-report-terms"
VERSION = 1
_TERMS = "terms.json"


def claim_folder(folder: str | os.PathLike[str], terms: Mapping[str, Any] | None = None) -> Path:
    """Make the folder. One that holds anything is refused, unless it was begun on these terms."""
    path = make_folder(Path(folder))
    wanted = json.loads(_json({"format": TERMS_FORMAT, "version": VERSION, **(terms or {})}))
    if terms is not None and (path / _TERMS).exists():
        _refuse_other_terms(path, wanted)
    elif any(path.iterdir()):
        raise InputError(f"{path} is not empty; choose a new folder")
    elif terms is not None:
        write_atomically(path / _TERMS, _json(wanted))
    return path


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
    return path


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


def _refuse_other_terms(path: Path, wanted: dict[str, Any]) -> None:
    stored = read_document(path / _TERMS)
    try:
        check_format(stored, TERMS_FORMAT, VERSION)
    except InputError as error:
        raise InputError(f"{path / _TERMS}: {error}") from None
    for key, value in wanted.items():
        if stored.get(key) != value:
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
