"""The games by name, and the ways to open one."""

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, cast

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import read_document
from petrograd.envs.core.forms import Names, plain
from petrograd.envs.core.game import Game
from petrograd.envs.core.saves import is_save, read_save
from petrograd.envs.core.scenarios import Scenario, load_setup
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
    listing = GAMES[Names("game", GAMES).proper(str(game))]
    return cast(GameSpec, import_module(listing.spec).SPEC)


def game_scripts(game: str) -> ModuleType:
    """The module of a game's scripts. Only `petrograd.agents` asks for it."""
    return import_module(GAMES[game].scripts)


def new_game(game: str, scenario: Scenario = None, seed: int | None = None) -> Game:
    """Start a game. `scenario` is a shipped name, a path or a dict; `seed` fixes the dice."""
    spec = game_spec(game)
    return Game._start(spec, load_setup(spec, scenario), seed)


def load_game(path: str | os.PathLike[str]) -> Game:
    """Resume the game that `Game.save` wrote."""
    document = read_document(path)
    if not is_save(document):
        raise InputError(f"{path}: not a save; start a scenario with new_game")
    spec = _game_of(path, document)
    try:
        return Game(spec, *read_save(spec, document))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def open_file(path: str | os.PathLike[str]) -> Game:
    """The game that a save or a scenario holds."""
    document = read_document(path)
    if is_save(document):
        return load_game(path)
    return new_game(_game_of(path, document).name, Path(path), seed=0)


def _game_of(path: str | os.PathLike[str], document: Document) -> GameSpec:
    named = [value for key, value in document.items() if plain(key) == "game"]
    try:
        if not named:
            raise InputError(f"the key `game` is missing; set it to one of {', '.join(GAMES)}")
        return game_spec(named[0])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
