"""Plays many games, across agents and scenarios, in search of faults in an engine.

Game number n depends only on the seed and on n, so a fault can be played again by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from threading import Thread
from typing import Any, NamedTuple

import numba
import numpy as np

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.games import Games, round_cap
from petrograd.envs.batch.observations import ObservationStore
from petrograd.envs.batch.players import (
    CAPPED,
    LEARNER,
    LEARNER_TO_ACT,
    POLICY,
    RANDOM,
    SCRIPT,
    Player,
)
from petrograd.envs.core.actions import ALL, BASIC, ELEMENTARY
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.core.jit.structs import Array, duplicate
from petrograd.envs.core.seeds import derive_seed
from petrograd.evaluation.match import check_games
from petrograd.evaluation.workers.scheduler import Workers

MOST_DECISIONS = 10_000  # in one round; a game that takes more has stalled
_TIMEOUT = 120.0  # seconds, for one decision in every game of a batch
_BATCH = 200, 1000  # the least and the most; a large one wastes less on its last few games
_GAMES_PER_SCENARIO = 20  # a build costs as much as several games
_SHIPPED = 0.2  # the share of scenarios that are not generated
_RANDOM_SHARES = (0.0, 0.0, 0.02, 0.1, 0.4)  # a script's share of random actions
_DRAWS = 256  # decisions for which chance is drawn at once
_UNVISITED = -1


class Fault(NamedTuple):
    number: int
    scenario: str
    agents: tuple[str, ...]
    round: int
    decision: int  # how many had been made
    fault: str


class _BatchResult(NamedTuple):
    decisions: int
    inspected: int
    capped: int
    faults: list[Fault]


def soak(
    game: str,
    games: int,
    *,
    seed: int = 0,
    every: int = 200,
    only: int | None = None,
    workers: int = 1,
    on_progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Play games 1 to `games`, and return the metrics of `petrograd soak --json`.

    :param every: inspect each game's last position, and one decision in so many.
    :param only: play this game alone instead, and inspect every decision.
    """
    check_games(games, swap=False)
    numbers = range(1, games + 1) if only is None else range(only, only + 1)
    batch = int(np.clip(len(numbers) // (5 * workers), *_BATCH))
    soak = _Soak(AgentRegistry(game), seed, every if only is None else 1, batch)

    def report(batches: int) -> None:
        if on_progress:
            on_progress(min(batches * batch, len(numbers)))

    with Workers(workers) as pool:
        task = partial(soak.play, numbers), range(0, len(numbers), batch)
        (results,) = pool.play([task], report)
    counts = {key: sum(getattr(r, key) for r in results) for key in _BatchResult._fields[:-1]}
    return {
        "game": soak.registry.spec.name,
        "seed": seed,
        "games": len(numbers),
        **counts,
        "bounds_checks": bool(numba.config.BOUNDSCHECK),
        "faults": [fault._asdict() for result in results for fault in sorted(result.faults)],
    }


def position_fault(game: Game) -> str | None:
    """What is wrong with a position, if anything.

    Loading a save checks every value and invariant, and works the totals and candidates out again.
    So a sound position loads, and then looks the same.
    """
    spec, setup = game.spec, game.setup
    try:
        stored = spec.store(setup, game.state)
        loaded = Game(spec, setup, duplicate(setup.state))
        loaded.state.actions[:] = game.state.actions
        spec.restore(setup, loaded.state, stored)
        spec.resume(setup, loaded.state)
        seen, again = (copy.features(game.state.side) for copy in (game, loaded))
        alike = game.over or all(map(np.array_equal, seen, again))  # once over, nobody decides
        if not alike or spec.store(setup, loaded.state) != stored:
            return "broken invariant: the position differs once saved and loaded"
    except Exception as error:  # a refusal or a crash: either is a finding
        return f"broken invariant: {error!r}"
    return None


@dataclass(frozen=True)
class _Soak:
    registry: AgentRegistry
    seed: int
    every: int
    batch: int

    def play(self, numbers: Sequence[int], starts: Sequence[int]) -> Iterator[_BatchResult]:
        for start in starts:
            yield _Batch(self, numbers[start : start + self.batch]).play()

    def scenario(self, number: int) -> str:
        rng = Random(derive_seed(self.seed, "scenario", (number - 1) // _GAMES_PER_SCENARIO))
        if self.registry.spec.vary is None or rng.random() < _SHIPPED:
            return rng.choice(shipped_scenarios(self.registry.spec))
        return f"generated:{rng.randrange(10**9)}"

    def players(self) -> list[Player]:
        """Those that play in the compiled loop: `random`, the scripts and a shipped policy."""
        names = self.registry.about()
        return [
            self.registry.player(n) for n in names if n.startswith(("random", "script:", "ppo"))
        ]


class _Batch:
    """Games in step. Scripts and `random` sit as learners, so the loop stops at each decision."""

    def __init__(self, soak: _Soak, numbers: Sequence[int]) -> None:
        spec, size = soak.registry.spec, len(numbers)
        self.soak, self.numbers = soak, numbers
        self.scenarios = [soak.scenario(number) for number in numbers]
        names = list(dict.fromkeys(self.scenarios))
        setups = []
        for name in names:
            with error_context(name):  # a generator may be at fault too
                setups.append(load_setup(spec, name))
        self.games = Games(soak.registry, setups, size, round_cap(spec, None, setups))
        self.buffers = ObservationStore(spec, size, board=False).take()
        self.buffers.candidates[:] = 0  # narrower sets of actions leave some columns alone
        self.rngs = [np.random.default_rng(derive_seed(soak.seed, "luck", n)) for n in numbers]
        self.random_share = np.ones((size, 2))
        self.live = np.ones(size, bool)
        self.rounds, self.round_began = np.zeros(size, int), np.zeros(size, int)
        self.faults: list[Fault] = []
        players = soak.players()
        for row in range(size):
            self._seat(row, names.index(self.scenarios[row]), players)

    def _seat(self, row: int, scenario: int, players: list[Player]) -> None:
        rng = Random(derive_seed(self.soak.seed, "game", self.numbers[row]))
        pair = [rng.choice([p for p in players if p.kind != POLICY]), rng.choice(players)]
        rng.shuffle(pair)
        for side, player in enumerate(pair):
            if player.kind == SCRIPT:
                self.random_share[row, side] = rng.choice(_RANDOM_SHARES)
            if player.kind != POLICY:
                # Random play reaches the elementary steps too.
                actions = rng.choice(
                    (BASIC, ALL, ALL, ELEMENTARY if player.kind == RANDOM else ALL)
                )
                pair[side] = Player(player.name, LEARNER, actions=actions, teacher=player)
        dice, first, second = (rng.getrandbits(62) for _ in range(3))
        self.games.start(row, scenario, (pair[0], pair[1]), dice, (first, second))

    def play(self) -> _BatchResult:
        slots, step, inspected = self.games.slots, 0, 0
        self.games.run(self.games.rows[:0], self.buffers, False)  # compiling is no stall
        while self.live.any():
            if step % _DRAWS == 0:
                draws = np.array([rng.random((_DRAWS, 3)) for rng in self.rngs])
            due, at_random, pick = draws[:, step % _DRAWS].T
            self._advance(acting=step > 0)
            ended = slots["status"] != LEARNER_TO_ACT
            self._check_cheaply(ended, step)
            chosen = self.live & (ended | (due * self.soak.every < 1))
            for row in np.flatnonzero(chosen).tolist():
                inspected += 1
                self._fail([row], position_fault(self.games.game(row)))
            self.live &= ~ended
            at_random = at_random < self.random_share[self.games.rows, self.games.states["side"]]
            slots["action"] = np.where(at_random, pick * slots["count"], slots["label"])
            step += 1
        capped = int((slots["status"] == CAPPED).sum())
        return _BatchResult(int(slots["decisions"].sum()), inspected, capped, self.faults)

    def _advance(self, acting: bool) -> None:
        """The loop takes the games in order, so one that fails is the first that it left undone."""
        rows, counts = np.flatnonzero(self.live), self.games.slots["count"]
        counts[rows] = _UNVISITED
        while fault := failure_of(partial(self.games.run, rows, self.buffers, acting), _TIMEOUT):
            undone = rows[counts[rows] == _UNVISITED]
            if not len(undone):
                raise RuntimeError(f"the soak itself failed: {fault}")
            self._fail(undone[:1], fault)
            rows = undone[1:]

    def _check_cheaply(self, ended: Array, step: int) -> None:
        """The checks that are cheap enough for every decision."""
        rounds, rows = self.games.states["round"], np.flatnonzero(self.live)
        self.round_began[rounds != self.rounds], self.rounds = step, rounds.copy()
        stalled = step - self.round_began > MOST_DECISIONS
        empty = ~ended & (self.games.slots["count"] < 1)
        self._fail(rows[stalled[rows]], f"stall: over {MOST_DECISIONS:,} decisions in a round")
        self._fail(rows[empty[rows]], "empty mask: the game is not over, and nothing is legal")
        for seen in self.buffers[:2]:
            in_range = abs(seen[rows]).reshape(len(rows), seen[0].size).max(axis=1) <= 1
            self._fail(rows[~in_range], "observation: a value is not from -1 to 1")

    def _fail(self, rows: Sequence[int] | Array, fault: str | None) -> None:
        for row in rows:
            if fault and self.live[row]:
                self.live[row] = False
                agents = tuple(player.name for player in self.games.players(row))
                made = int(self.games.slots["decisions"][row].sum())
                where = self.scenarios[row], agents, int(self.games.states["round"][row]), made
                self.faults.append(Fault(self.numbers[row], *where, fault))


def failure_of(work: Callable[[], object], timeout: float) -> str | None:
    """How `work` failed, if it did. Compiled code cannot be stopped, so a stuck thread is left."""
    outcome: list[str | None] = ["stall: the engine did not reach its next decision"]

    def run() -> None:
        try:
            work()
            outcome[0] = None
        except Exception as error:  # an index out of bounds, above all
            outcome[0] = f"crash: {error!r}"

    thread = Thread(target=run, daemon=True)
    thread.start()
    thread.join(timeout)
    return outcome[0]
