"""The games by name, and the ways to open one."""

import os
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, cast

from petrograd.envs.core.actions import ACTION_SETS, ALL
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import error_context, pop_key, read_document
from petrograd.envs.core.io.saves import RECORDING_FORMAT, is_save, read_save
from petrograd.envs.core.io.scenarios import Scenario, game_names, load_setup
from petrograd.envs.core.spec import Document, GameSpec


class GameParts(NamedTuple):
    """Where each part of a game lives, as `MODULE` or `MODULE:NAME`. It is imported when used."""

    env_id: str
    spec: str
    scripts: str
    settings: str | None = None  # a package, with `settings.toml` and perhaps `training.toml`
    behaviours: str | None = None
    presenter: str | None = None
    page: str | None = None  # the folder of its scripts, within the page's
    report_map: str | None = None


GAMES = {
    "1914": GameParts(
        env_id="WW1-v1",
        spec="petrograd.envs.ww1.spec:SPEC",
        scripts="petrograd.agents.ww1.scripts",
        settings="petrograd.agents.ww1",
        behaviours="petrograd.agents.ww1.behaviours:BEHAVIOURS",
        presenter="petrograd.web.ww1.presenter:PRESENTER",
        page="games/ww1",
        report_map="petrograd.evaluation.report.maps.ww1",
    ),
    "red-and-white": GameParts(
        env_id="RedAndWhite-v1",
        spec="petrograd.envs.red_and_white.spec:SPEC",
        scripts="petrograd.agents.red_and_white.scripts",
        settings="petrograd.agents.red_and_white",
        behaviours="petrograd.agents.red_and_white.behaviours:BEHAVIOURS",
        presenter="petrograd.web.red_and_white.presenter:PRESENTER",
        page="games/red_and_white",
        report_map="petrograd.evaluation.report.maps.red_and_white",
    ),
}


def game_part(game: str, part: str) -> Any:
    """A field of a game's `GameParts`, imported. None if the game has no such part."""
    location = getattr(GAMES[game], part)
    return location and resolve_name(location)


def game_settings(game: str, file: str) -> Document:
    """One of a game's files of settings. It is empty if there is none."""
    package = game_part(game, "settings")
    path = package and Path(package.__file__).with_name(file)
    return read_document(path) if path and path.exists() else {}


def game_spec(game: object) -> GameSpec:
    names = game_names({name: parts.env_id for name, parts in GAMES.items()})
    return cast(GameSpec, game_part(names.proper(game), "spec"))


def new_game(
    game: str,
    scenario: Scenario = None,
    seed: int | None = None,
    *,
    changes: Mapping[str, Any] | None = None,
    actions: str = "all",
) -> Game:
    """Start a game. `scenario` is a shipped name, a path or a dict; `seed` fixes the dice.

    :param changes: scenario keys by dotted path, such as `{"treasury.germany": 47}`.
    :param actions: the set that `legal_actions` lists: "all", "assessed", "detailed" or
        "elementary".
    """
    spec, listed = game_spec(game), ACTION_SETS.index(actions)
    return Game.start(spec, load_setup(spec, scenario, changes), seed, (listed, listed))


def load_game(path: str | os.PathLike[str], *, actions: str = "all") -> Game:
    """Resume the game that `Game.save` wrote. `actions` is as for `new_game`."""
    document = _read(path)
    if not is_save(document):
        raise InputError(f"{path}: not a save; start a scenario with new_game")
    spec = _game_of(path, document)
    with error_context(path):
        game = Game(spec, *read_save(spec, document))
    return game if (listed := ACTION_SETS.index(actions)) == ALL else game.offering(listed)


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
    with error_context(path):
        if not (named := pop_key(dict(document), "game")):
            raise InputError(
                f"the key `game` is missing; set it to one of {', '.join(GAMES)}. "
                "If the file holds only tables or changes, name a scenario that includes it."
            )
        return game_spec(named[0])
