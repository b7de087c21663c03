"""What a game provides to the page. The server knows a game only by this and by its `GameSpec`.

Every `game` passed here is a throwaway copy with fresh dice. Results are JSON values, and anything
wrong with a request raises `InputError`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import RuleNote
from petrograd.envs.core.io.scenarios import shipped_scenarios
from petrograd.envs.core.journal import Event
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.spec import Document, GameSpec
from petrograd.web.teaching import Coaching, FirstGame, Guide

# What a real table shows, as JSON values. One that would be 0 or empty is left out.
Facts = dict[str, Any]
# By fact: how much a number has risen, or else (from, to).
Changes = dict[str, Any]


class Task(NamedTuple):
    """One thing to do at a real table."""

    text: str
    changes: Changes


class ThrowLabel(NamedTuple):
    """What an event's dice mean. `score` counts successes for `side`; None if dice are summed."""

    side: str | None
    title: str
    score: int | None = None
    noun: str = "hits"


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
    people: dict[str, str]


@dataclass(frozen=True)
class AutomaticChoice:
    """A kind of choice that a person may leave to the server."""

    id: str
    title: str
    default: bool


@dataclass(frozen=True)
class ScenarioSummary:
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
    choices: dict[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = 100
    about: str = ""


@dataclass(frozen=True)
class Lobby:
    """What a player chooses from before a game. The first preset and scenario are the defaults."""

    title: str
    about: str
    sides: dict[str, str]  # their titles
    seats: Sequence[Seat]
    presets: Sequence[Preset]
    scenarios: Sequence[ScenarioSummary]
    options: Sequence[Option] = ()
    automatic_choices: Sequence[AutomaticChoice] = ()
    first_game: FirstGame | None = None


def default_lobby(spec: GameSpec) -> Lobby:
    """A seat for each side, and the shipped scenarios by their names."""
    sides = {side: side.title() for side in spec.sides}
    names = sorted(shipped_scenarios(spec), key=spec.default_scenario.__ne__)
    return Lobby(
        title=spec.name,
        about="",
        sides=sides,
        seats=[Seat(side, title, side) for side, title in sides.items()],
        presets=[Preset(f"Play {title}", "", {side: ""}) for side, title in sides.items()],
        scenarios=[ScenarioSummary(name, name.replace("-", " ").capitalize()) for name in names],
    )


def _log_as_tasks(game: Game, facts: Facts, changes: Changes, events: list[Event]) -> list[Task]:
    return [Task(str(line).strip(), {}) for line in game.spec.narrate(game.setup, events)]


def _label_from_log(game: Game, event: Event) -> ThrowLabel:
    return ThrowLabel(None, game.spec.narrate(game.setup, [event])[-1].sentence(""))


def _no_rule_notes(before: Game, after: Game, events: list[Event]) -> list[RuleNote]:
    return []


def _refuse_correction(game: Game, change: Document) -> Document:
    raise InputError("this game's position cannot be corrected")


@dataclass(frozen=True)
class Presenter:
    """The defaults play any game, as text and a list of candidates."""

    lobby: Lobby
    seat: Callable[[Game], str] = lambda game: game.side  # that decides now
    # What the game waits for, in one line.
    prompt: Callable[[Game], str] = lambda game: f"Round {game.round}: {game.side} to play"
    # What the board draws: all that never changes in one game, and the position.
    setup_view: Callable[[Game], Document] = lambda game: {}
    view: Callable[[Game], Document] = lambda game: {"text": str(game)}
    # And what it draws for a step's events, given the game before them; and for a hinted action.
    marks: Callable[[Game, list[Event]], Any] = lambda before, events: None
    hint_marks: Callable[[Game, int], Any] = lambda game, action: None
    rule_notes: Callable[[Game, Game, list[Event]], list[RuleNote]] = _no_rule_notes
    # From the event alone. The rules supply the odds.
    label_throw: Callable[[Game, Event], ThrowLabel] = _label_from_log
    # The order to give for a person without asking, if any, with these automatic choices.
    automatic_order: Callable[[Game, set[str]], str | None] = lambda game, enabled: None
    # Read-only questions about a position, and questions that need no game, for an editor.
    queries: Mapping[str, Callable[[Game, Document], Any]] = field(default_factory=dict)
    tools: Mapping[str, Callable[[Document], Any]] = field(default_factory=dict)
    preload: Callable[[Game], None] = lambda game: None  # calls the queries' compiled code

    # Why a game that is over ended so. The side, if one is given, is addressed as "you".
    ending: Callable[[Game, str | None], str] = lambda game, viewer: ""
    # All that has changed between two positions, in sentences. The log lies between them.
    summary: Callable[[Game, Game, list[LogLine]], list[str]] = lambda before, after, log: []
    coaching: Coaching = field(default_factory=Coaching)
    guide: Guide | None = None
    rules_page: str | None = None  # in docs/

    # For a real table. There `view` and `facts` may be given a game that has halted within a move.
    facts: Callable[[Game], Facts] = lambda game: {}
    # Tasks that between them make all of the changes, which have led to the facts.
    tasks: Callable[[Game, Facts, Changes, list[Event]], Iterable[Task]] = _log_as_tasks
    correct: Callable[[Game, Document], Document] = _refuse_correction  # as a save stores it
    # The turn, and the step within it. It never falls.
    moment: Callable[[Game], list[int]] = lambda game: [game.round, 0]
    # The piece that a decision is for, if the prompt does not tell it from others of its moment.
    actor: Callable[[Game], int | None] = lambda game: None
