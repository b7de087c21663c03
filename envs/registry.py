"""The games by name, and the ways to open one."""

import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import naming, read_document, take_key
from petrograd.envs.core.game import Game
from petrograd.envs.core.saves import RECORDING_FORMAT, is_save, read_save
from petrograd.envs.core.scenarios import Scenario, game_names, load_setup
from petrograd.envs.core.spec import Document, GameSpec


class Listing(NamedTuple):
    """Where a game lives. Nothing is imported until the game is asked for."""

    env_id: str
    spec: str  # the module that holds its SPEC
    scripts: str  # the module that holds its scripts


def _in_folder(env_id: str, folder: str) -> Listing:
    return Listing(env_id, f"petrograd.envs.{folder}.spec", f"petrograd.agents.scripts.{folder}")


GAMES = {
    "1914": _in_folder("WW1-v0", "ww1"),
    "red-and-white": _in_folder("RedAndWhite-v0", "red_and_white"),
}


def game_spec(game: object) -> GameSpec:
    names = game_names({name: listing.env_id for name, listing in GAMES.items()})
    listing = GAMES[names.proper(game)]
    return cast(GameSpec, import_module(listing.spec).SPEC)


def game_scripts(game: str) -> ModuleType:
    """The module of a game's scripts. Only `petrograd.agents` asks for it."""
    return import_module(GAMES[game].scripts)


def new_game(
    game: str,
    scenario: Scenario = None,
    seed: int | None = None,
    *,
    changes: Mapping[str, Any] | None = None,
) -> Game:
    """Start a game. `scenario` is a shipped name, a path or a dict; `seed` fixes the dice.

    :param changes: scenario keys by dotted path, such as `{"treasury.germany": 47}`.
    """
    spec = game_spec(game)
    return Game._start(spec, load_setup(spec, scenario, changes), seed)


def load_game(path: str | os.PathLike[str]) -> Game:
    """Resume the game that `Game.save` wrote."""
    document = _read(path)
    if not is_save(document):
        raise InputError(f"{path}: not a save; start a scenario with new_game")
    spec = _game_of(path, document)
    try:
        return Game(spec, *read_save(spec, document))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def open_file(path: str | os.PathLike[str]) -> tuple[Game, bool]:
    """The game that a save or a scenario holds, and whether the file is a save."""
    document = _read(path)
    if is_save(document):
        return load_game(path), True
    return new_game(_game_of(path, document).name, Path(path), seed=0), False


def _read(path: str | os.PathLike[str]) -> Document:
    document = read_document(path)
    if document.get("format") == RECORDING_FORMAT:
        raise InputError(f"{path}: this is a recorded game; open it with petrograd play --open")
    return document


def _game_of(path: str | os.PathLike[str], document: Document) -> GameSpec:
    with naming(path):
        if not (named := take_key(dict(document), "game")):
            raise InputError(
                f"the key `game` is missing; set it to one of {', '.join(GAMES)}. "
                "If the file holds only tables or changes, name a scenario that includes it."
            )
        return game_spec(named[0])
