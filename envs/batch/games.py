"""An array of games, each with its two players."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from petrograd.envs.batch.arguments import Arguments
from petrograd.envs.batch.interrupts import raise_if_stopped
from petrograd.envs.batch.loop import NO_HOOKS, Hooks, make_loop
from petrograd.envs.batch.observations import Observations
from petrograd.envs.batch.players import (
    CAPPED,
    FRESH,
    NO_CAP,
    PAUSED,
    POLICY,
    PYTHON_TO_ACT,
    SLOT,
    Agent,
    AgentSource,
    Player,
)
from petrograd.envs.core.dice import seed_dice
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game, as_index
from petrograd.envs.core.io.documents import validated, warn_no_effect, warning_source
from petrograd.envs.core.io.state_codec import unpickled
from petrograd.envs.core.jit.structs import Array, as_bytes, duplicate
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import NO_WINNER, GameSpec, Setup

_ROWS_PER_THREAD = 16  # fewer are not worth waking a thread for
_PARTS_PER_THREAD = 12
_POLICIES_KEPT = 48  # a league's members come and go, and copying them each time is slow


class Outcome(NamedTuple):
    """How a game ended."""

    winner: int  # a side, or NO_WINNER
    capped: bool
    rounds: int
    decisions: tuple[int, int]
    tallies: dict[str, bool]

    def score(self, side: int) -> float:
        return 0.5 if self.winner == NO_WINNER else float(self.winner == side)


def round_cap(spec: GameSpec, max_rounds: int | None, setups: Iterable[Setup]) -> int:
    """The last round to play: `max_rounds`, or the game's own cap for None, or no cap for 0."""
    given = validated(Arguments, {"max_rounds": max_rounds}).max_rounds
    cap = (spec.round_cap if given is None else min(given, NO_CAP)) or NO_CAP
    remedy = f"games stop after round {cap}; raise --max-rounds (max_rounds in Python)"
    for setup in setups:
        if (first := setup.state["round"][0]) > cap:
            raise InputError(f"the scenario starts in round {first}, but {remedy}")
        if given is None and (last := spec.last_round(setup) or 0) > cap:
            with warning_source("the scenario"):
                warn_no_effect(f"ending after round {last}", remedy)
    return cap


def aligned(array: Array) -> Array:
    """A copy that starts on a cache line, where a policy reads it half as fast again."""
    room = np.empty(array.nbytes + 64, np.uint8)
    start = -room.ctypes.data % 64
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def ask_agent(agent: Agent, name: str, game: Game, seed: int, decision: int) -> int:
    """A Python agent's action. It sees a copy of the game, with dice from its own seed."""
    legal = game.legal_actions()
    action = agent.choose(game.with_fresh_dice(derive_seed(seed, "copy", decision)))
    if (index := as_index(action)) not in legal:
        raise InputError(f"{name} chose {action!r}; the legal actions were 0 to {legal[-1]}")
    return index


class Games:
    """`size` games on any of `setups`. `start` seats one, and `run` plays them on."""

    def __init__(
        self,
        registry: AgentSource,
        setups: Sequence[Setup],
        size: int,
        cap: int,
        threads: int = 1,
    ) -> None:
        self.registry = registry
        self.spec = registry.spec
        self.setups = list(setups)
        self.threads = threads
        self.rows = np.arange(size)
        self.states = np.zeros(size, self.spec.engine.STATE)
        self.slots = np.zeros(size, SLOT)
        self.slots["cap"] = cap
        self.hook_data = np.zeros(size, self.hooks().data)
        self._plans = np.zeros(2 * size, registry.scripts.PLAN)
        self._rules = np.zeros(len(setups), self.spec.engine.RULES)
        as_bytes(self._rules)[:] = [as_bytes(setup.rules)[0] for setup in setups]
        self._openings = [as_bytes(setup.state)[0] for setup in setups]
        self._players: dict[int, tuple[Player, Player]] = {}
        self._agents: dict[tuple[int, int], Agent] = {}
        self._weights = np.zeros(0, np.float32)
        self._weight_starts: dict[Player, int] = {}
        self._scratch = aligned(np.zeros((threads, registry.network.SCRATCH), np.float32))

    def hooks(self) -> Hooks:
        """A subclass may change how the loop plays."""
        return NO_HOOKS

    def before_resuming(self, row: int) -> None:
        """Called for a game that has paused."""

    @cached_property
    def _loop(self) -> Callable[..., int]:
        registry = self.registry
        return make_loop(self.spec.engine, registry.scripts, registry.network, self.hooks())

    @property
    def started(self) -> bool:
        """Whether every row holds a game. Compiled code must not run on one that does not."""
        return len(self._players) == len(self.rows)

    def start(
        self,
        row: int,
        scenario: int,
        players: tuple[Player, Player],
        dice: int,
        seeds: tuple[int, int],
    ) -> None:
        """Set a game up for the next `run` to begin, as `new_game` does with the seed `dice`."""
        # Fields are reached through the arrays: through one record, each takes microseconds.
        as_bytes(self.states)[row] = self._openings[scenario]
        seed_dice(self.states["dice"][row], dice)
        slots = self.slots
        slots["scenario"][row], slots["status"][row] = scenario, FRESH
        slots["seed"][row], slots["decisions"][row], slots["illegal"][row] = seeds, 0, False
        self._players[row] = players
        for side, player in enumerate(players):
            slots["kind"][row, side] = player.kind
            if player.plans is not None:
                as_bytes(self._plans)[2 * row + side] = as_bytes(player.plans[side])[0]
            if player.weights is not None:
                slots["weights"][row, side] = self._weight_start(player)
            if player.make is not None:
                self._agents[row, side] = player.make(seeds[side])

    def run(self, rows: Array, out: Observations, acting: bool) -> Array:
        """Play until each game ends or needs its learner. Returns the rows that have ended."""
        raise_if_stopped()
        if not self._advance_in_threads(self._by_policy(rows), out, acting):
            return rows[:0]
        status = self.slots["status"]
        for row in rows[status[rows] >= PAUSED].tolist():
            while status[row] in (PAUSED, PYTHON_TO_ACT):
                raise_if_stopped()
                if asking := bool(status[row] == PYTHON_TO_ACT):
                    self.slots["action"][row] = self._ask(row)
                else:
                    self.before_resuming(row)
                self._advance_rows(self.rows[row : row + 1], out, asking, 0)
        ended: Array = rows[status[rows] > PYTHON_TO_ACT]
        return ended

    def outcome(self, row: int) -> Outcome:
        g, slot = self.states[row], self.slots[row]
        capped = bool(slot["status"] == CAPPED)
        return Outcome(
            winner=NO_WINNER if capped else int(g["winner"]),
            capped=capped,
            rounds=int(min(g["round"], slot["cap"])),
            decisions=tuple(slot["decisions"].tolist()),
            tallies={name: bool(g[flag]) for name, flag in self.spec.tallies.items()},
        )

    def game(self, row: int) -> Game:
        """A copy of one game, with its real dice."""
        setup = self.setups[self.slots["scenario"][row]]
        return Game(self.spec, setup, duplicate(self.states[row : row + 1]))

    def players(self, row: int) -> tuple[Player, Player]:
        return self._players[row]

    def _ask(self, row: int) -> int:
        slot, side = self.slots[row], int(self.states["side"][row])
        name, seed = self._players[row][side].name, int(slot["seed"][side])
        return ask_agent(
            self._agents[row, side], name, self.game(row), seed, slot["decisions"][side]
        )

    def _by_policy(self, rows: Array) -> Array:
        """Games against one policy side by side, so that its weights stay in the cache."""
        if len(self._weight_starts) < 2:
            return rows
        slots = self.slots
        starts = (slots["weights"] + 1) * (slots["kind"] == POLICY)
        ordered: Array = rows[np.argsort((starts[:, 0] + starts[:, 1])[rows])]
        return ordered

    def _advance_in_threads(self, rows: Array, out: Observations, acting: bool) -> int:
        threads = min(self.threads, len(rows) // _ROWS_PER_THREAD)
        if threads <= 1:
            return self._advance_rows(rows, out, acting, 0)
        # A game whose opponent has its turn takes many times as long as the others, so threads
        # take small parts as they come free. Working from both ends keeps rows in one core's cache.
        size = -(-len(rows) // (threads * _PARTS_PER_THREAD))
        parts = deque(rows[start : start + size] for start in range(0, len(rows), size))

        def work(thread: int) -> int:
            take, unsettled = parts.pop if thread % 2 else parts.popleft, 0
            while True:
                try:
                    part = take()
                except IndexError:
                    return unsettled
                unsettled += self._advance_rows(part, out, acting, thread)

        pool = _pool(self.threads - 1, os.getpid())
        others = [pool.submit(work, thread) for thread in range(1, threads)]
        return work(0) + sum(other.result() for other in others)

    def _advance_rows(self, rows: Array, out: Observations, acting: bool, thread: int) -> int:
        return self._loop(
            self.states, self.slots, self.hook_data, self._plans, self._rules, self._weights,
            self._scratch[thread], rows, acting, *out,
        )  # fmt: skip

    def _weight_start(self, player: Player) -> int:
        """Where a policy's weights are."""
        if player not in self._weight_starts and len(self._weight_starts) >= _POLICIES_KEPT:
            self._drop_unseated_policies()
        if player not in self._weight_starts:
            assert player.weights is not None
            self._weight_starts[player] = len(self._weights)
            self._weights = aligned(np.concatenate([self._weights, player.weights]))
        return self._weight_starts[player]

    def _drop_unseated_policies(self) -> None:
        self._weight_starts, pieces, end = {}, [self._weights[:0]], 0
        for row, pair in self._players.items():
            for side, seated in enumerate(pair):
                if seated.weights is None:
                    continue
                if seated not in self._weight_starts:
                    self._weight_starts[seated] = end
                    pieces.append(seated.weights)
                    end += len(seated.weights)
                self.slots["weights"][row, side] = self._weight_starts[seated]
        self._weights = aligned(np.concatenate(pieces))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_loop"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        engine = self.spec.engine
        self.states = unpickled(self.states, engine.STATE)
        self._rules = unpickled(self._rules, engine.RULES)
        self.slots = unpickled(self.slots, SLOT)
        self._plans = unpickled(self._plans, self.registry.scripts.PLAN)
        self.hook_data = unpickled(self.hook_data, self.hooks().data)


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process inherits the pool without its threads, so each process has its own."""
    return ThreadPoolExecutor(threads, thread_name_prefix="petrograd")
