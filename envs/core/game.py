"""A game in play, for people and for programs."""

import operator
import os
from collections.abc import Iterable
from typing import Any, Self

from petrograd.envs.core.dice import force_dice, seed_dice
from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.io.saves import write_save
from petrograd.envs.core.io.state_codec import unpickled
from petrograd.envs.core.jit.structs import Array, as_bytes, duplicate
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.core.spec import NO_WINNER, GameSpec, Setup

MAX_ORDER_LENGTH = 1000


class GameInternals:
    """What the rest of the package may use of a game. None of it is promised to users."""

    def __init__(self, spec: GameSpec, setup: Setup, state_array: Array) -> None:
        self.spec, self.setup, self.state_array = spec, setup, state_array
        self.state, self.rules = state_array[0], setup.rules[0]  # `g` and `r` to compiled code
        self.events: list[Event] = []

    @classmethod
    def start(cls, spec: GameSpec, setup: Setup, seed: int | None) -> Self:
        game = cls(spec, setup, duplicate(setup.state))
        seed_dice(game.state.dice, seed)
        spec.engine.begin(game.state, game.rules)
        game.events.extend(events_since(game.state, 0, 0))
        return game

    def with_fresh_dice(self, seed: int | None = None) -> Self:
        """A copy that is safe to show an agent."""
        game = type(self)(self.spec, self.setup, duplicate(self.state_array))
        seed_dice(game.state.dice, seed)
        return game

    def features(self, side: int) -> tuple[Array, Array]:
        """The summary and the candidates' features, as `side` sees them."""
        summary, candidates = self.spec.features.blank()
        self.spec.engine.observe(self.state, self.rules, int(side), summary, candidates)
        return summary, candidates

    def journal_mark(self) -> tuple[int, int]:
        """Where the journal and the dice stand, for `events_since`."""
        return int(self.state.journal.length), int(self.state.dice.rolled)

    def refuse_if_over(self) -> None:
        if self.state.over:
            raise IllegalOrder("the game is over")

    def checked_action(self, action: int) -> int:
        self.refuse_if_over()
        count = self.state.n_candidates
        if not 0 <= (index := as_index(action)) < count:
            raise IllegalOrder(f"action {action!r} is not legal here; choose from 0 to {count - 1}")
        return index


class Game(GameInternals):
    """One game. Get one from `new_game` or `load_game`."""

    @property
    def name(self) -> str:
        """Which game this is."""
        return self.spec.name

    @property
    def side(self) -> str:
        """The side that decides next."""
        return self.spec.sides[int(self.state.side)]

    @property
    def round(self) -> int:
        """The round in play, from 1."""
        return int(self.state.round)

    @property
    def over(self) -> bool:
        return bool(self.state.over)

    @property
    def winner(self) -> str | None:
        """The side that won: None until the game is over, and after a draw."""
        winner = int(self.state.winner)
        return self.spec.sides[winner] if self.over and winner != NO_WINNER else None

    def legal_actions(self) -> list[int]:
        """The candidates of this decision: a short list of what `order` allows."""
        return list(range(self.state.n_candidates))

    def describe(self, action: int) -> str:
        """A legal action in the game's own words."""
        return self.spec.describe(self.setup, self.state, self.checked_action(action))

    def step(self, action: int) -> None:
        """Play one of `legal_actions()`."""
        mark = self.journal_mark()
        self.spec.engine.play(self.state, self.rules, self.checked_action(action))
        self.events.extend(events_since(self.state, *mark))

    def order(self, text: str) -> None:
        """Play an order as a person writes it, or raise `IllegalOrder` and change nothing."""
        if not isinstance(text, str) or len(text) > MAX_ORDER_LENGTH:
            raise IllegalOrder(f"an order is a text of at most {MAX_ORDER_LENGTH} characters")
        self.refuse_if_over()
        mark = self.journal_mark()
        trial = duplicate(self.state_array)
        self.spec.order(self.setup, trial[0], text, False)
        as_bytes(self.state_array)[:] = as_bytes(trial)
        self.events.extend(events_since(self.state, *mark))

    def position(self) -> dict[str, Any]:
        """The position in the scenario form."""
        return self.spec.position(self.setup, self.state)

    def log(self) -> list[str]:
        """What has happened, dice included, since this game was started, loaded or copied."""
        return list(map(str, self.spec.narrate(self.setup, self.events)))

    def force_dice(self, rolls: Iterable[int]) -> None:
        """Make these the next dice, in place of any forced before. Then the generator resumes."""
        force_dice(self.state.dice, rolls, self.spec.die_faces)

    def copy(self) -> Self:
        """The same game, with the same dice to come."""
        return type(self)(self.spec, self.setup, duplicate(self.state_array))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game, dice included. The file is replaced atomically."""
        write_save(path, self.spec, self.setup, self.state)

    def __str__(self) -> str:
        return self.spec.render(self.setup, self.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._unpickle, (self.spec, self.setup, duplicate(self.state_array))

    @classmethod
    def _unpickle(cls, spec: GameSpec, setup: Setup, state: Array) -> Self:
        rules = unpickled(setup.rules, spec.engine.RULES)
        opening, state = (unpickled(each, spec.engine.STATE) for each in (setup.state, state))
        return cls(spec, Setup(setup.document, rules, opening), state)


def as_index(action: Any) -> int:
    """Its number, or -1 if it has none. A policy's `predict` gives an array of no dimensions."""
    try:
        return operator.index(action)
    except TypeError:
        return -1
