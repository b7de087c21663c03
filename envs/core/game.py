"""A game in play, for people and for programs."""

import operator
import os
import zlib
from collections.abc import Hashable, Iterable
from typing import Any, Self

from petrograd.envs.core.actions import ACTION_SETS, ALL, DETAILED
from petrograd.envs.core.dice import force_dice, seed_dice
from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.io.saves import write_save
from petrograd.envs.core.io.state_codec import unpickled
from petrograd.envs.core.jit.structs import Array, as_bytes, duplicate
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.core.observation import observation_of, position_key
from petrograd.envs.core.spec import NO_WINNER, GameSpec, Graph, Setup

MAX_ORDER_LENGTH = 1000


class GameInternals:
    """What the rest of the package may use of a game. None of it is promised to users."""

    def __init__(self, spec: GameSpec, setup: Setup, state_array: Array) -> None:
        self.spec, self.setup, self.state_array = spec, setup, state_array
        self.state, self.rules = state_array[0], setup.rules[0]  # `g` and `r` to compiled code
        self._events: list[Event] = []
        self._unread: tuple[int, int] | None = None  # where the last action's events begin

    @classmethod
    def start(
        cls, spec: GameSpec, setup: Setup, seed: int | None, actions: tuple[int, int] = (ALL, ALL)
    ) -> Self:
        game = cls(spec, setup, duplicate(setup.state))
        seed_dice(game.state.dice, seed)
        game.state.actions[:], game._unread = actions, (0, 0)
        spec.engine.begin(game.state, game.rules)
        return game

    @property
    def events(self) -> list[Event]:
        """All that has happened. A search never asks, so they are read only when wanted."""
        if self._unread:
            self._events.extend(events_since(self.state, *self._unread))
            self._unread = None
        return self._events

    def offering(self, actions: int) -> Self:
        """A copy that lists this set of actions for both sides."""
        game = type(self)(self.spec, self.setup, duplicate(self.state_array))
        game.state.actions[:] = actions
        self.spec.resume(self.setup, game.state)
        return game

    def with_fresh_dice(self, seed: int | None = None) -> Self:
        """A copy that is safe to show an agent."""
        game = type(self)(self.spec, self.setup, duplicate(self.state_array))
        seed_dice(game.state.dice, seed)
        return game

    def features(self, side: int, actions: int = ALL) -> tuple[Array, Array]:
        """The summary and the candidates' features, as `side` sees them, with room to spare."""
        features, engine = self.spec.features, self.spec.engine
        summary, candidates = (features.widest() if actions == DETAILED else features).blank()
        engine.observe(self.state, self.rules, int(side), summary, candidates)
        if actions == DETAILED:
            engine.observe_details(self.state, self.rules, int(side), summary, candidates)
        return summary, candidates

    def journal_mark(self) -> tuple[int, int]:
        """Where the journal and the dice stand, for `events_since`."""
        return int(self.state["journal"]["length"]), int(self.state["dice"]["rolled"])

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
        """The candidates of this decision. By its steps, they reach all that `order` allows."""
        return list(range(self.state.n_candidates))

    def describe(self, action: int) -> str:
        """A legal action in the game's own words."""
        return self.spec.describe(self.setup, self.state, self.checked_action(action))

    def step(self, action: int) -> None:
        """Play one of `legal_actions()`."""
        index = self.checked_action(action)
        self._begin_action()
        self.spec.engine.play(self.state, self.rules, index)

    def order(self, text: str) -> None:
        """Play an order as a person writes it, or raise `IllegalOrder` and change nothing."""
        if not isinstance(text, str) or len(text) > MAX_ORDER_LENGTH:
            raise IllegalOrder(f"an order is a text of at most {MAX_ORDER_LENGTH} characters")
        self.refuse_if_over()
        trial = duplicate(self.state_array)
        try:
            self.spec.order(self.setup, trial[0], text, False)
        except IllegalOrder:  # it may be an elementary step, in the words of `describe`
            count = int(self.state.n_candidates)
            steps = {self.describe(n): n for n in range(count if self.state.n_steps else 0)}
            if text not in steps:
                raise
            return self.step(steps[text])
        self._begin_action()
        as_bytes(self.state_array)[:] = as_bytes(trial)

    def _begin_action(self) -> None:
        """The journal is a ring, so the last action's events are read before they can be lost."""
        self._events, self._unread = self.events, self.journal_mark()

    def position(self) -> dict[str, Any]:
        """The position in the scenario form."""
        return self.spec.position(self.setup, self.state)

    def log(self) -> list[str]:
        """What has happened, dice included, since this game was started, loaded or copied."""
        return list(map(str, self.spec.narrate(self.setup, self.events)))

    def force_dice(self, rolls: Iterable[int]) -> None:
        """Make these the next dice, in place of any forced before. Then the generator resumes."""
        force_dice(self.state.dice, rolls, self.spec.die_faces)

    def observe(self, board: bool = True, actions: str | None = None) -> dict[str, Array]:
        """What an environment with these arguments shows the side that decides next.

        By default, `actions` is the game's own set, whose rows `step` takes.
        """
        game, side = self, int(self.state.side)
        if actions is not None and ACTION_SETS.index(actions) != self.state.actions[side]:
            game = self.offering(ACTION_SETS.index(actions))
        return observation_of(self.spec, game.state, game.rules, side, board)

    def key(self) -> Hashable:
        """Equal for equal positions and open decisions, whatever the dice."""
        edges = self.graph.edges.tobytes()
        return self.name, zlib.crc32(edges), position_key(self.observe())

    @property
    def actor(self) -> str | None:
        """The power, or the unit, that the decision is for. It is None once the game is over."""
        return None if self.over else self.spec.actor(self.setup, self.state) or self.side

    @property
    def graph(self) -> Graph:
        """How the rows of the observation's `board` are joined."""
        return self.spec.graph_of(self.setup)

    def copy(self, seed: int | None = None) -> Self:
        """The same game. With a `seed` it has dice of its own, and otherwise the same to come."""
        if seed is not None:
            return self.with_fresh_dice(seed)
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
