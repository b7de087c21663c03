"""What a game provides to the page. The server knows a game only by this and by its `GameSpec`.

Every `game` passed here is a throwaway copy with fresh dice. Results are JSON values, and anything
wrong with a request raises `InputError`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.scenarios import shipped_scenarios
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document, GameSpec

# What a real table shows, as JSON values. One that would be 0 or empty is left out.
Facts = dict[str, Any]


class Task(NamedTuple):
    """One thing to do at a real table, and how it changes the facts: see `checklist.py`."""

    text: str
    changes: dict[str, Any]


@dataclass(frozen=True)
class Seat:
    """What one player, a person or an agent, commands."""

    id: str
    title: str
    side: str


@dataclass(frozen=True)
class Preset:
    """A seating. `people` maps seats to names, which may be empty; the computer has the rest."""

    title: str
    about: str
    people: Mapping[str, str]


@dataclass(frozen=True)
class Routine:
    """A kind of choice that a person may leave on automatic."""

    id: str
    title: str
    default: bool


@dataclass(frozen=True)
class ScenarioListing:
    """A shipped scenario."""

    name: str
    title: str
    about: str = ""


@dataclass(frozen=True)
class Option:
    """A scenario's dotted key, offered in the lobby. It is applied only if the player sets it."""

    key: str
    title: str
    kind: Literal["choice", "number", "flag"] = "choice"
    default: Any = None
    choices: Mapping[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = 100
    about: str = ""


@dataclass(frozen=True)
class Note:
    """An unconfirmed rule or a ruling of ours, on which an outcome rests."""

    rule: str
    standing: str
    text: str


@dataclass(frozen=True)
class Remarks:
    """What is kept with a step. `marks` is for the game's own board, to show the step."""

    notes: Sequence[Note] = ()
    marks: Any = None


@dataclass(frozen=True)
class Roll:
    """What an event's dice mean. `score` counts successes for `side`; None if dice are summed."""

    side: str | None
    title: str
    score: int | None = None
    noun: str = "hits"


class Presenter:
    """The defaults play any game, as text and a list of candidates."""

    spec: GameSpec  # set by the catalogue
    title: str = ""
    about: str = ""
    side_titles: tuple[str, ...] = ()
    seats: tuple[Seat, ...] = ()  # by default, one for each side
    presets: tuple[Preset, ...] = ()  # the first is the default
    routines: tuple[Routine, ...] = ()
    # Read-only questions about a position, and questions that need no game, for an editor.
    queries: Mapping[str, Callable[[Game, Document], Any]] = MappingProxyType({})
    tools: Mapping[str, Callable[[Document], Any]] = MappingProxyType({})

    def scenarios(self) -> list[ScenarioListing]:
        """The default first. Like `options`, this must run no compiled code."""
        names = sorted(shipped_scenarios(self.spec), key=self.spec.default_scenario.__ne__)
        return [ScenarioListing(name, name.replace("-", " ").capitalize()) for name in names]

    def options(self) -> list[Option]:
        return []

    def seat(self, game: Game) -> str:
        """The seat that decides now."""
        return game.side

    def prompt(self, game: Game) -> str:
        """What the game waits for, in one line."""
        return f"Round {game.round}: {game.side} to play"

    def view(self, game: Game) -> Document:
        """All that the board draws."""
        return {"text": str(game)}

    def fixed(self, game: Game) -> Document:
        """What never changes in one game."""
        return {}

    def routine(self, game: Game, enabled: set[str]) -> str | None:
        """The order to give for a person without asking, if any."""
        return None

    def remarks(self, before: Game, after: Game, events: list[Event]) -> Remarks:
        return Remarks()

    def moment(self, game: Game) -> list[int]:
        """The round, the turn within it and the step within that. It never falls."""
        return [game.round, 0, 0]

    def situation(self, game: Game) -> str:
        """What tells this decision from others of its moment, such that an answer fits it."""
        return self.prompt(game)

    def facts(self, game: Game) -> Facts:
        """`game` may have halted in the middle of a move, as it may for `view`."""
        return {}

    def tasks(
        self, game: Game, facts: Facts, changes: dict[str, Any], events: list[Event]
    ) -> Iterable[Task]:
        """Tasks that between them make all of `changes`, which have led to `facts`."""
        return [Task(line.strip(), {}) for line in game.spec.narrate(game.setup, events)]

    def roll(self, game: Game, event: Event) -> Roll:
        """The meaning of an event's dice, from the event alone. The rules supply the odds."""
        return Roll(None, game.spec.narrate(game.setup, [event._replace(dice=[])])[-1].strip())

    def correct(self, game: Game, change: Document) -> Document:
        """The position as a save stores it, with a correction made at a real table."""
        raise InputError("this game's position cannot be corrected")

    def warm(self, game: Game) -> None:
        """Call whatever compiled code the queries use."""
