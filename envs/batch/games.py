"""An array of games, each with its two players."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from petrograd.envs.batch.arguments import Arguments
from petrograd.envs.batch.interrupts import raise_if_stopped
from petrograd.envs.batch.loop import NO_HOOKS, Hooks, make_loop, make_observe, policy_room
from petrograd.envs.batch.observations import Observations, ObservationStore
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
    BatchAgent,
    Player,
)
from petrograd.envs.core.actions import ACTION_SETS
from petrograd.envs.core.dice import seed_dice
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game, as_index
from petrograd.envs.core.io.documents import validated, warn_no_effect, warning_source
from petrograd.envs.core.io.state_codec import unpickled
from petrograd.envs.core.jit.structs import Array, as_bytes, duplicate
from petrograd.envs.core.observation import whole_keys
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import NO_WINNER, GameSpec, Setup

_NO_ROWS = np.zeros(0, np.int64)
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
        self._room = aligned(np.zeros(threads, self._room_type()))
        self._batch_stores: dict[tuple[int, bool], ObservationStore] = {}

    def _room_type(self) -> np.dtype[Any]:
        summary, candidates = self.spec.features.widest().blank()
        return policy_room((len(summary), *candidates.shape), self.registry.network.SCRATCH)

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
        slots["episode"][row] += 1
        self._players[row] = players
        for side, seated in enumerate(players):
            player = seated.teacher or seated
            self.states["actions"][row, side], slots["kind"][row, side] = (
                seated.actions,
                seated.kind,
            )
            slots["choice"][row, side], slots["knows"][row, side] = player.kind, player.actions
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
            return _NO_ROWS
        status = self.slots["status"]
        waiting = rows
        while len(
            waiting := waiting[(status[waiting] == PAUSED) | (status[waiting] == PYTHON_TO_ACT)]
        ):
            raise_if_stopped()
            asking = status[waiting] == PYTHON_TO_ACT
            for row in waiting[~asking].tolist():
                self.before_resuming(row)
            self.slots["action"][waiting[asking]] = self.ask(waiting[asking])
            for part, acting in ((waiting[asking], True), (waiting[~asking], False)):
                if len(part):
                    self._advance_rows(part, out, acting, 0)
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

    def ask(self, rows: Array) -> Array:
        """The choices of the Python agents, or teachers, whose decisions these games wait at."""
        actions = np.zeros(len(rows), np.int64)
        batches: dict[int, tuple[BatchAgent, list[int]]] = {}
        for index, (row, side) in enumerate(
            zip(rows.tolist(), self.states["side"][rows].tolist(), strict=True)
        ):
            agent, seated = self._agents[row, side], self._players[row][side]
            if (
                hasattr(agent, "choose_batch")
                and (seated.teacher or seated).actions == seated.actions
            ):
                batches.setdefault(id(agent), (cast(BatchAgent, agent), []))[1].append(index)
                continue
            seed, decision = int(self.slots["seed"][row, side]), self.slots["decisions"][row, side]
            name = (seated.teacher or seated).name
            actions[index] = ask_agent(agent, name, self.game(row), seed, decision)
        for batch_agent, indices in batches.values():
            actions[indices] = batch_agent.choose_batch(self._observed(rows[indices], batch_agent))
        return actions

    def _observed(self, rows: Array, agent: BatchAgent) -> dict[str, Array]:
        shape = ACTION_SETS.index(agent.actions), agent.board
        if shape not in self._batch_stores:
            self._batch_stores[shape] = ObservationStore(self.spec, len(self.rows), *shape[::-1])
        out = self._batch_stores[shape].take()
        make_observe(self.spec.engine)(self.states, self.slots, self._rules, rows, *out)
        keys = whole_keys(self.spec) if agent.board else []
        counts = self.states["n_candidates"][rows, None]
        return {key: out.whole[key][rows] for key in keys} | {
            "action_mask": np.arange(out.candidates.shape[1]) < counts,
            "candidates": out.candidates[rows],
            "summary": out.summary[rows],
        }

    def _by_policy(self, rows: Array) -> Array:
        """Games against one policy side by side, so that its weights stay in the cache."""
        if len(self._weight_starts) < 2:
            return rows
        slots = self.slots
        starts = (slots["weights"] + 1) * (slots["choice"] == POLICY)
        ordered: Array = rows[np.argsort((starts[:, 0] + starts[:, 1])[rows])]
        return ordered

    def _advance_in_threads(self, rows: Array, out: Observations, acting: bool) -> int:
        if self.threads == 1 or (threads := min(self.threads, len(rows) // _ROWS_PER_THREAD)) <= 1:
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
            self._room, thread, rows, acting, *out,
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
            for side, seated in enumerate(player.teacher or player for player in pair):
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
        self._room = unpickled(self._room, self._room_type())
        self._plans = unpickled(self._plans, self.registry.scripts.PLAN)
        self.hook_data = unpickled(self.hook_data, self.hooks().data)


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process inherits the pool without its threads, so each process has its own."""
    return ThreadPoolExecutor(threads, thread_name_prefix="petrograd")
