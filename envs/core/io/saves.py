"""The save file: JSON that holds the state in the game's own terms, the dice and the rules."""

import json
import os
from typing import Annotated, Any

from pydantic import Field

from petrograd.envs.core.dice import force_dice
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import check_format, write_atomically
from petrograd.envs.core.io.documents import error_context, validated
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.jit.structs import Array, Record, duplicate
from petrograd.envs.core.spec import Document, GameSpec, Setup

FORMAT = "petrograd-save"
RECORDING_FORMAT = "petrograd-game"  # easily taken for a save
VERSION = 2

Word = Annotated[int, Field(ge=0, lt=2**32)]


class _Dice(Form):
    generator: tuple[Word, Word, Word, Word]
    forced: list[int]


class _Save(Form):
    format: str
    version: int
    game: str
    scenario: dict[str, Any]
    printed: dict[str, Any]
    state: dict[str, Any]
    dice: _Dice


def is_save(document: Document) -> bool:
    return document.get("format") == FORMAT


def stored_rules(spec: GameSpec, setup: Setup) -> Document:
    """The keys of a file that hold its game's rules, with nothing left to this release's data."""
    scenario, printed = spec.pin(setup)
    return {"scenario": scenario, "printed": printed}


def restored_rules(spec: GameSpec, scenario: Document, printed: Document) -> Setup:
    with error_context("scenario"):
        return load_setup(spec, spec.unpin(scenario, printed))


def write_save(path: str | os.PathLike[str], spec: GameSpec, setup: Setup, g: Record) -> None:
    forced = g.dice.forced[: g.dice.n_forced][::-1]
    save = {
        "format": FORMAT,
        "version": VERSION,
        "game": spec.name,
        "state": spec.store(setup, g),
        "dice": {"generator": g.dice.words.tolist(), "forced": forced.tolist()},
        **stored_rules(spec, setup),
    }
    # People read the state. The rest takes a line a key.
    lines = (
        f'"{key}": {json.dumps(value, indent=1 if key == "state" else None)}'
        for key, value in save.items()
    )
    write_atomically(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def read_save(spec: GameSpec, document: Document) -> tuple[Setup, Array]:
    """The set-up and the state that a save holds."""
    check_format(document, FORMAT, VERSION)
    save = validated(_Save, document)
    if not any(save.dice.generator):
        raise InputError("dice.generator: all four words are zero")
    setup = restored_rules(spec, save.scenario, save.printed)
    state = duplicate(setup.state)
    state[0].dice.words[:] = save.dice.generator
    force_dice(state[0].dice, save.dice.forced, spec.die_faces)
    spec.restore(setup, state[0], save.state)
    spec.resume(setup, state[0])
    return setup, state
