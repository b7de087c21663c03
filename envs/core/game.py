"""A game in play, for people and for programs."""

import operator
import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from petrograd.envs.core.dice import force_dice, seed_dice
from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.core.records import Array, duplicate, raw
from petrograd.envs.core.saves import write_save
from petrograd.envs.core.spec import NO_WINNER, GameSpec, Setup
from petrograd.envs.core.storage import unpickled

MAX_ORDER_LENGTH = 1000


class Game:
    """One game. Get one from `new_game` or `load_game`.

    Members that start with an underscore are shared within this package, and may change.
    """

    def __init__(self, spec: GameSpec, setup: Setup, state: Array) -> None:
        self._spec = spec
        self._setup = setup
        self._state = state
        self._g = state[0]
        self._r = setup.rules[0]
        self._events: list[Event] = []

    @classmethod
    def _start(cls, spec: GameSpec, setup: Setup, seed: int | None) -> Self:
        game = cls(spec, setup, duplicate(setup.state))
        seed_dice(game._g.dice, seed)
        spec.engine.begin(game._g, game._r)
        game._events.extend(events_since(game._g, 0, 0))
        return game

    @property
    def name(self) -> str:
        """Which game this is."""
        return self._spec.name

    @property
    def side(self) -> str:
        """The side that decides next."""
        return self._spec.sides[int(self._g.side)]

    @property
    def round(self) -> int:
        """The round in play, from 1."""
        return int(self._g.round)

    @property
    def over(self) -> bool:
        return bool(self._g.over)

    @property
    def winner(self) -> str | None:
        """The side that won: None until the game is over, and after a draw."""
        winner = int(self._g.winner)
        return self._spec.sides[winner] if self.over and winner != NO_WINNER else None

    def legal_actions(self) -> list[int]:
        """The candidates of this decision: a short list of what `order` allows."""
        return list(range(self._g.n_candidates))

    def describe(self, action: int) -> str:
        """A legal action in the game's own words."""
        return self._spec.describe(self._setup, self._g, self._legal(action))

    def step(self, action: int) -> None:
        """Play one of `legal_actions()`."""
        mark = self._mark()
        self._spec.engine.play(self._g, self._r, self._legal(action))
        self._events.extend(events_since(self._g, *mark))

    def order(self, text: str) -> None:
        """Play an order as a person writes it, or raise `IllegalOrder` and change nothing."""
        if not isinstance(text, str) or len(text) > MAX_ORDER_LENGTH:
            raise IllegalOrder(f"an order is a text of at most {MAX_ORDER_LENGTH} characters")
        self._refuse_if_over()
        mark = self._mark()
        trial = duplicate(self._state)
        self._spec.order(self._setup, trial[0], text, False)
        raw(self._state)[:] = raw(trial)
        self._events.extend(events_since(self._g, *mark))

    def position(self) -> dict[str, Any]:
        """The position in the scenario form."""
        return self._spec.position(self._setup, self._g)

    def log(self) -> list[str]:
        """What has happened, dice included, since this game was started, loaded or copied."""
        return self._spec.narrate(self._setup, self._events)

    def force_dice(self, rolls: Iterable[int]) -> None:
        """Make these the next dice, in place of any forced before. Then the generator resumes."""
        force_dice(self._g.dice, rolls, self._spec.die_faces)

    def copy(self) -> Self:
        """The same game, with the same dice to come."""
        return type(self)(self._spec, self._setup, duplicate(self._state))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game, dice included. The file is replaced atomically."""
        write_save(path, self._spec, self._setup, self._g)

    def __str__(self) -> str:
        return self._spec.render(self._setup, self._g)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._unpickle, (self._spec, self._setup, duplicate(self._state))

    @classmethod
    def _unpickle(cls, spec: GameSpec, setup: Setup, state: Array) -> Self:
        rules = unpickled(setup.rules, spec.engine.RULES)
        opening, state = (unpickled(each, spec.engine.STATE) for each in (setup.state, state))
        return cls(spec, Setup(setup.document, rules, opening), state)

    def _with_fresh_dice(self, seed: int | None = None) -> Self:
        """A copy that is safe to show an agent."""
        game = self.copy()
        seed_dice(game._g.dice, seed)
        return game

    def _observe(self, side: int) -> tuple[Array, Array]:
        """The summary and the candidates' features, as `side` sees them."""
        features = self._spec.features
        summary = np.zeros(len(features.summary), np.float32)
        candidates = np.zeros((features.max_candidates, len(features.candidate)), np.float32)
        self._spec.engine.observe(self._g, self._r, int(side), summary, candidates)
        return summary, candidates

    def _mark(self) -> tuple[int, int]:
        return int(self._g.journal.length), int(self._g.dice.rolled)

    def _refuse_if_over(self) -> None:
        if self.over:
            raise IllegalOrder("the game is over")

    def _legal(self, action: int) -> int:
        self._refuse_if_over()
        count = self._g.n_candidates
        if not 0 <= (index := as_index(action)) < count:
            raise IllegalOrder(f"action {action!r} is not legal here; choose from 0 to {count - 1}")
        return index


def as_index(action: Any) -> int:
    """Its number, or -1 if it has none. A policy's `predict` gives an array of no dimensions."""
    try:
        return operator.index(action)
    except TypeError:
        return -1
