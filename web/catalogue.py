"""The games and agents on offer. A request can only pick from these, by name."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from petrograd.agents.advice import chances
from petrograd.agents.levels import LEVELS
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.players import Agent, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import read_document
from petrograd.envs.core.io.scenarios import game_names, load_setup
from petrograd.envs.core.names import Names, normalized, unknown_name
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.registry import GAMES, game_part
from petrograd.web.presenter import Presenter, ScenarioSummary, default_lobby
from petrograd.web.schema import Occupant, Settings

STATIC = Path(__file__).parent / "static"


class CatalogueEntry:
    """One game: its presenter and its agents."""

    def __init__(self, game: str) -> None:
        self.registry = AgentRegistry(game)
        self.spec = self.registry.spec
        self._scripts = self.registry.scripts  # imported now, while no other import runs
        self.folder = GAMES[game].page
        self.presenter: Presenter = game_part(game, "presenter") or Presenter(
            default_lobby(self.spec)
        )
        self.lobby = self.presenter.lobby
        about = self.registry.about()
        self.agents = {name: about[name] for name in LEVELS if name in about} | about
        self.default_agent = "normal" if "normal" in about else "script"
        self.sides = {seat.id: seat.side for seat in self.lobby.seats}
        self._players: dict[str, Player] = {}

    def add_agent(self, typed: str) -> str:
        """Offer an agent that the command line named, and return its name on offer."""
        if typed in self.agents:
            return typed
        player, shipped = self.registry.player(typed), Names("agent", self.registry.about())
        if typed in shipped and player.name == shipped.proper(typed):
            return player.name
        self._players[typed], self.agents[typed] = player, "Your own, named on the command line."
        return typed

    def settings(self, agents: Mapping[str, str]) -> Settings:
        """With these agents, by side, and people in the other seats."""
        seats = {
            seat: Occupant(agent=agents.get(side) or None) for seat, side in self.sides.items()
        }
        automatic = [choice.id for choice in self.lobby.automatic_choices if choice.default]
        return Settings(seats=seats, automatic=automatic)

    def check_agents(self, settings: Settings) -> None:
        for player in settings.seats.values():
            if player.agent is not None and player.agent not in self.agents:
                raise InputError(unknown_name("agent", player.agent[:80], self.agents))

    def agent(self, name: str, seed: int) -> Agent:
        if name not in self.agents:
            raise InputError(
                f"the agent {name!r:.80} is not on offer: choose another under Players, "
                "or name it again (play --agent, terminal --resume --opponent)"
            )
        if name not in self._players:
            self._players[name] = self.registry.player(name)
        return self.registry.agent(self._players[name], seed)

    def setup(self, scenario: str | Document | None, options: Mapping[str, Any]) -> Setup:
        """Only listed names and keys get through, since others could name a file."""
        names = [shipped.name for shipped in self.lobby.scenarios]
        if isinstance(scenario, str) and scenario not in names:
            raise InputError(unknown_name("scenario", scenario[:80], names))
        keys = [option.key for option in self.lobby.options]
        for key in options.keys() - set(keys):
            raise InputError(unknown_name("option", key[:80], keys))
        return load_setup(self.spec, scenario, options)

    def preload(self) -> None:
        """Compile, or load, all that play will need."""
        game = Game.start(self.spec, load_setup(self.spec), 0)
        self.presenter.view(game.copy())
        self.presenter.facts(game.copy())
        self.presenter.preload(game.copy())
        while len(game.legal_actions()) == 1:
            game.step(0)
        for name in self.agents.keys() & {"random", "script", self.default_agent}:
            self.agent(name, 0).choose(game.copy())
        if "champion" in self.agents:
            chances(game)

    def _keys(self, scenario: ScenarioSummary) -> Document:
        """The part of a shipped scenario that the lobby's options can change."""
        tables = {option.key.split(".")[0] for option in self.lobby.options}
        file = self.spec.scenario_folder / f"{scenario.name}.toml"
        document = read_document(file) if tables and file.is_file() else {}
        return {key: value for key, value in document.items() if key in tables}

    @cached_property
    def info(self) -> Document:
        """All that the page needs to set this game up."""
        files = (STATIC / self.folder).glob("*.*") if self.folder else ()
        return asdict(self.lobby) | {
            "name": self.spec.name,
            "folder": self.folder,
            "files": sorted(path.name for path in files),
            "die_faces": self.spec.die_faces,
            "scenarios": [
                asdict(each) | {"keys": self._keys(each)} for each in self.lobby.scenarios
            ],
            "agents": self.agents,
            "levels": [name for name in LEVELS if name in self.agents],
            "default_agent": self.default_agent,
        }


class Catalogue:
    """Loads each game when it is first asked for."""

    def __init__(self) -> None:
        self._entries: dict[str, CatalogueEntry] = {}
        self._used: list[str] = []
        self._lock = threading.Lock()  # two threads must not load one game

    def __getitem__(self, game: str) -> CatalogueEntry:
        if game not in GAMES:
            raise InputError(unknown_name("game", game[:80], GAMES))
        with self._lock:
            if game not in self._entries:
                self._entries[game] = CatalogueEntry(game)
        return self._entries[game]

    def use(self, game: str) -> CatalogueEntry:
        """A game that the player has shown interest in."""
        entry = self[game]
        self._used = [game, *(other for other in self._used if other != game)]
        return entry

    def by_last_use(self) -> list[str]:
        return list(dict.fromkeys([*self._used, *GAMES]))

    def of_scenario(self, document: Document) -> CatalogueEntry:
        for key, value in document.items():
            if normalized(key) == "game":
                names = game_names({name: parts.env_id for name, parts in GAMES.items()})
                return self[names.proper(str(value)[:80])]
        raise InputError("the file is no game, save or scenario: it has no key `game`")

    def all(self) -> list[CatalogueEntry]:
        return [self[game] for game in GAMES]

    def add_agents(self, names: Iterable[str]) -> None:
        """Offer each agent for every game that accepts it, which must be at least one."""
        for name in names:
            faults = []
            for entry in self.all():
                try:
                    entry.add_agent(name)
                except InputError as error:
                    faults.append(error)
            if len(faults) == len(GAMES):
                raise faults[0]
