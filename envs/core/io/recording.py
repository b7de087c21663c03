"""A recorded game: every position, with the log and the dice that led to it.

A record holds positions and words, so it opens whatever has since changed in the candidates, the
agents or the generator. It says nothing of the dice to come.
"""

import json
import os
import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from petrograd.envs.core.dice import seed_dice
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.atomic_io import MAX_STORED_BYTES, check_format, write_stored
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.json_diff import Edit, apply, diff
from petrograd.envs.core.io.saves import RECORDING_FORMAT, restored_rules, stored_rules
from petrograd.envs.core.jit.structs import duplicate
from petrograd.envs.core.journal import Event
from petrograd.envs.core.log import Die, LogLine
from petrograd.envs.core.spec import Document, GameSpec, Setup

FORMAT = RECORDING_FORMAT
VERSION = 2
SUFFIX = ".petrograd.json"
MAX_BYTES = MAX_STORED_BYTES

_RECENT = 400  # positions kept whole, so that going back a little does not replay the game
_VERSION_1_DICE = re.compile(r" \[?(⟨[1-9][0-9]?⟩(?: ⟨[1-9][0-9]?⟩)*)\]?")

Figure = Annotated[float, Field(ge=0, le=1e6)]
Author = Literal["start", "person", "computer", "routine", "correction", "concession"]


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


class RuleNote(StrictModel):
    """An unconfirmed rule or a ruling of ours, on which an outcome rests."""

    rule: str
    standing: str
    text: str


class Throw(StrictModel):
    """Dice that fell together. `score` counts their successes, where they have any."""

    side: str | None = None
    title: str
    dice: list[Die]
    faces: list[Die]
    noun: str = "hits"
    score: Figure | None = None
    expected: Figure = 0
    variance: Figure = 0
    entered: bool = False  # made up from a number of hits, so the pips mean nothing


class Decision(StrictModel):
    """What was decided, in words that can be played again."""

    by: Author
    seat: str = ""
    text: str = ""
    orders: list[str] = Field(default_factory=list)  # none if `text` describes a candidate
    passes: list[str] = Field(
        default_factory=list
    )  # candidates before it, with no step of their own
    correction: Document | None = None

    def decision(self) -> dict[str, Any]:
        return self.model_dump(include=set(Decision.model_fields))


class Step(Decision):
    """One decision, and all that followed from it."""

    lines: list[LogLine] = Field(default_factory=list)
    dice: list[Die] = Field(default_factory=list)
    throws: list[Throw] = Field(default_factory=list)
    notes: list[RuleNote] = Field(default_factory=list)
    marks: Any = None
    overruled: bool = False
    change: list[Edit] = Field(default_factory=list)  # to the position, as a save stores it
    # Only version 1 wrote these two.
    log: list[str] = Field(default_factory=list)
    checklist: list[str] = Field(default_factory=list)

    @property
    def heading(self) -> str | None:
        """The last line, if any, that begins a turn or ends the game."""
        return next((line.text for line in reversed(self.lines) if line.depth == 0), None)


class _File(StrictModel):
    format: str
    version: int
    game: str
    name: str = Field(max_length=200)
    players: dict[str, str]
    scenario: Document
    printed: Document
    play: Document = Field(default_factory=dict)
    steps: list[Step] = Field(min_length=1)


def logged(game: Game, events: list[Event]) -> dict[str, Any]:
    """A step's `lines` and `dice`."""
    dice = [die for event in events for die in event.dice]
    return {"lines": game.spec.narrate(game.setup, events), "dice": dice}


def without_made_up_dice(lines: list[LogLine], throws: list[Throw]) -> list[LogLine]:
    """Dice that were made up from a number of hits are logged as a count."""
    rolled = [line for line in lines if line.dice]
    for line, throw in zip(rolled, throws, strict=True) if len(rolled) == len(throws) else ():
        if throw.entered:
            count = "1 die" if len(line.dice) == 1 else f"{len(line.dice)} dice"
            line.text, line.dice, line.ending = line.sentence(count), [], ""
    return lines


def _version_1_line(line: str) -> LogLine:
    """Version 1 kept only text: its depth as an indent, and a die as ⟨4⟩."""
    text, dice, ending = [*_VERSION_1_DICE.split(line.lstrip(" "), maxsplit=1), "", ""][:3]
    return LogLine(
        depth=2 if line.startswith("    ") else 1 if line.startswith(" ") else 0,
        text=text,
        dice=[int(die.strip("⟨⟩")) for die in dice.split()],
        ending=ending,
    )


def restored(spec: GameSpec, setup: Setup, stored: Document) -> Game:
    """The game at a stored position, with fresh dice."""
    game = Game(spec, setup, duplicate(setup.state))
    seed_dice(game.state.dice, None)
    spec.restore(setup, game.state, stored)
    spec.resume(setup, game.state)
    return game


class Recording:
    """The steps of one game. `play` belongs to whoever hosts it: seats, settings and the like."""

    def __init__(self, spec: GameSpec, setup: Setup, name: str, players: Mapping[str, str]) -> None:
        self.spec, self.setup, self.name, self.players = spec, setup, name, dict(players)
        self.play: Document = {}
        self.version = VERSION  # of the file that `play` was read from
        self.steps: list[Step] = []
        self._recent: dict[int, Document] = {-1: {}}  # positions, by step; the last is among them
        self._ends: list[int] = []  # where each step that `unwritten` has given ends in the file
        self._untold: list[Event] = []
        self._passes: list[str] = []  # the actions behind those events
        self._replayed: tuple[int, Document] = 0, {}  # so many steps, and where they led

    @classmethod
    def begin(cls, game: Game, name: str = "", players: Mapping[str, str] | None = None) -> Self:
        """Record a game from here on. `players` names who plays each side."""
        recording = cls(game.spec, game.setup, name[:200], players or {})
        recording.add(Step(by="start", **logged(game, game.events)), game)
        return recording

    @classmethod
    def read(cls, document: Any, game_spec: Callable[[str], GameSpec]) -> Self:
        check_format(document, FORMAT, VERSION)
        file = validated(_File, document)
        spec = game_spec(file.game)
        setup = restored_rules(spec, file.scenario, file.printed)
        for step in file.steps if file.version == 1 else ():
            step.lines = without_made_up_dice(list(map(_version_1_line, step.log)), step.throws)
        recording = cls(spec, setup, file.name, file.players)
        recording.play, recording.steps, recording.version = file.play, file.steps, file.version
        last = len(file.steps) - 1
        recording._recent = {last: deepcopy(recording._stored(last))}
        return recording

    def step(self, game: Game, action: int) -> None:
        """Play an agent's action. A position is kept after each roll, and as each turn begins."""
        side, text, known = game.side, game.describe(action), len(game.events)
        game.step(action)
        events = game.events[known:]
        self._untold += events
        latest = Step(by="computer", **logged(game, events))
        if game.over or latest.dice or latest.heading:
            told = logged(game, self._untold)
            self.add(Step(by="computer", seat=side, text=text, passes=self._passes, **told), game)
            self._untold, self._passes = [], []
        else:
            self._passes.append(text)

    def add(self, step: Step, game: Game) -> None:
        """Append a step, which has led to `game`."""
        stored = self.spec.store(self.setup, game.state)
        at = len(self.steps)
        step.change = list(diff(self._recent[at - 1], stored))
        self.steps.append(step)
        self._recent[at] = stored
        self._recent.pop(at - _RECENT, None)

    def cut(self, at: int) -> None:
        """Forget all that followed step `at`."""
        self._recent[at] = deepcopy(self._stored(at))
        self._recent = {step: stored for step, stored in self._recent.items() if step <= at}
        self._replayed = 0, {}
        del self.steps[at + 1 :], self._ends[at + 1 :]

    def position(self, at: int) -> Game:
        """The game after step `at`, with fresh dice."""
        if not 0 <= at < len(self.steps):
            raise InputError(f"this game has steps 0 to {len(self.steps) - 1}, not {at}")
        return restored(self.spec, self.setup, self._stored(at))

    def dumps(self, play: Document | None = None) -> bytes:
        """The file's contents: JSON, with a line for the rules, each step, and the rest."""
        return self._head + b"".join(map(self._line, range(len(self.steps)))) + self._tail(play)

    def unwritten(self, play: Document) -> tuple[int, bytes]:
        """How many bytes of `dumps` stand as they did at the last call, and all that follows."""
        kept = self._ends[-1] if self._ends else 0
        parts = [] if kept else [self._head]
        end = kept or len(self._head)
        for at in range(len(self._ends), len(self.steps)):
            parts.append(self._line(at))
            self._ends.append(end := end + len(parts[-1]))
        return kept, b"".join(parts) + self._tail(play)

    def write(self, path: str | os.PathLike[str]) -> None:
        write_stored(path, self.dumps())

    @cached_property
    def _head(self) -> bytes:
        head = {"format": FORMAT, "version": VERSION, "game": self.spec.name}
        head |= {"players": self.players, **stored_rules(self.spec, self.setup)}
        return f'{json.dumps(head)[:-1]}, "steps": ['.encode()

    def _line(self, at: int) -> bytes:
        step = json.dumps(self.steps[at].model_dump(exclude_defaults=True), separators=(",", ":"))
        return f"{',' * bool(at)}\n{step}".encode()

    def _tail(self, play: Document | None) -> bytes:
        tail = {"name": self.name, "play": self.play if play is None else play}
        return f"\n], {json.dumps(tail)[1:]}\n".encode()

    def _stored(self, at: int) -> Document:
        """The position after a step, until the next call. Going forward replays each step once."""
        if at in self._recent:
            return self._recent[at]
        done, stored = self._replayed if self._replayed[0] <= at + 1 else (0, {})
        self._replayed = 0, {}  # in case an edit does not fit
        for step in self.steps[done : at + 1]:
            apply(stored, step.change)
        self._replayed = at + 1, stored
        return stored
