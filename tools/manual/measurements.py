"""The stored measurements, and making them again.

A section's file holds its measurements by name. Each has these keys:

    commands   run in turn in the checkout; the last prints one JSON object. $OUT is an empty folder
    by_hand    in place of `commands`, how a person makes the result
    keep       the keys of that object to store; with none, the output is not read
    machine    where it was measured
    result     what was kept; empty if the game has changed since, and it is not yet measured again
"""

import json
import platform
import shlex
import subprocess
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from llvmlite.binding import get_host_cpu_name

from petrograd.cli.options import cores
from petrograd.envs.core.io.atomic_io import write_atomically

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "benchmarks" / "results"
_PROGRAMS = {"python": [sys.executable], "petrograd": [sys.executable, "-P", "-m", "petrograd.cli"]}

Measurement = dict[str, Any]


def sections() -> dict[str, dict[str, Measurement]]:
    files = sorted(FOLDER.glob("*.json"))
    return {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}


def matching(patterns: list[str]) -> list[tuple[str, str, Measurement]]:
    return [
        (section, name, stored)
        for section, by_name in sections().items()
        for name, stored in by_name.items()
        if any(
            fnmatchcase(key, each) for key in (section, f"{section}/{name}") for each in patterns
        )
    ]


def method(stored: Measurement) -> str:
    return " && ".join(stored.get("commands", ())) or f"by hand: {stored['by_hand']}"


def measure(patterns: list[str]) -> None:
    """Each result is stored as soon as it is made, so a stop loses only the one under way."""
    for section, name, stored in matching(patterns):
        print(f"{section}/{name}: {method(stored)}", file=sys.stderr, flush=True)
        if "commands" not in stored:
            continue
        with tempfile.TemporaryDirectory() as out:
            outputs = [_run(command, out) for command in stored["commands"]]
        figures = json.loads(outputs[-1]) if stored["keep"] else {}
        stored |= {"machine": _machine(), "result": {key: figures[key] for key in stored["keep"]}}
        text = json.dumps(sections()[section] | {name: stored}, indent=1)
        write_atomically(FOLDER / f"{section}.json", f"{text}\n".encode())


def _run(command: str, out: str) -> str:
    program, *words = (word.replace("$OUT", out) for word in shlex.split(command))
    done = subprocess.run(
        [*_PROGRAMS[program], *words], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )
    if done.returncode:
        sys.exit(
            f"This exited with status {done.returncode}, so its result is unchanged: {command}"
        )
    return done.stdout


def _machine() -> str:
    processor = get_host_cpu_name()
    count = "one core" if cores() == 1 else f"{cores()} cores"
    return f"{count} of a `{processor}` processor, with Python {platform.python_version()}"
