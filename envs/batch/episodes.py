"""Games as a learner meets them: it plays one side, and the replies play themselves."""

import math
import os
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding

from petrograd.envs.batch.arguments import Arguments, setups_with_options
from petrograd.envs.batch.games import Games, round_cap
from petrograd.envs.batch.illegal_actions import IllegalActions
from petrograd.envs.batch.observations import Observations, ObservationStore
from petrograd.envs.batch.players import (
    CAPPED,
    LEARNER,
    OVER,
    PYTHON,
    RANDOM,
    AgentSource,
    Player,
)
from petrograd.envs.core.actions import ACTION_SETS, ASSESSED, BASIC, DETAILED, ELEMENTARY
from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.observation import whole_keys
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Features, GameSpec, Graph, Setup

_DEALS = 100  # tries at a game that lasts until the learner's first decision


def observation_space(spec: GameSpec, features: Features, board: bool) -> Any:
    summary, candidates = features.blank()
    boxes = {
        "summary": spaces.Box(-1, 1, summary.shape),
        "candidates": spaces.Box(-1, 1, candidates.shape),
    }
    for key in whole_keys(spec) if board else ():
        table = spec.engine.WHOLE[key]
        dtype: Any = table.base
        whole_numbers = dtype.kind == "i"
        high = (
            1
            if not whole_numbers
            else features.board_rows - 1
            if key == "targets"
            else np.iinfo(dtype).max
        )
        boxes[key] = spaces.Box(-1, high, table.shape, dtype)
    return spaces.Dict(dict(sorted(boxes.items())))


def mask_table(features: Features) -> Array:
    """Row n is the mask for n candidates. A finished game keeps action 0, so none is empty."""
    size = features.max_candidates
    return np.arange(size) < np.arange(size + 1).clip(1)[:, None]


class Episodes:
    """What the Gymnasium and SB3 adapters share. See docs/researchers/environments.md."""

    def __init__(
        self,
        registry: AgentSource,
        size: int,
        *,
        side: str | None = None,
        opponent: object = "script",
        scenario: Scenario | Sequence[Scenario] = None,
        changes: Mapping[str, Any] | None = None,
        max_rounds: int | None = None,
        max_episode_steps: int | None = None,
        shaping: float = 0.0,
        teacher: object = None,
        actions: str = "all",
        board: bool = True,
        strict: bool = False,
        threads: int = 1,
        _setups: Mapping[str, Setup] | None = None,  # built already, in place of `scenario`
        **options: Any,
    ) -> None:
        numbers = {"num_envs": size, "threads": threads, "shaping": shaping}
        others = {"board": board, "strict": strict, "max_episode_steps": max_episode_steps}
        given = validated(Arguments, numbers | others)
        self.spec, size = registry.spec, given.num_envs
        chosen = self.spec.side_names.index(self.spec.sides[0] if side is None else side)
        self._sides = (0, 1) if chosen == 2 else (chosen,)
        setups = _setups or setups_with_options(self.spec, scenario, changes, options)
        self._scenario_names = list(setups)
        self.weigh_scenarios([1.0] * len(setups))
        cap = round_cap(self.spec, max_rounds, setups.values())
        self.games = Games(registry, [*setups.values()], size, cap, given.threads)
        self.games.slots["shaping"] = given.shaping
        self.board = given.board
        self._actions = ACTION_SETS.index(actions)
        self._store = ObservationStore(self.spec, size, self.board, self._actions)
        self.features = self._store.features
        self.observation_space = observation_space(self.spec, self.features, self.board)
        self._signs = np.ones(size)  # -1 where the learner is the second side
        self._strict, self._most_steps = given.strict, given.max_episode_steps
        self.illegal_actions = IllegalActions()
        self._masks = mask_table(self.spec.features)
        self.generators: list[np.random.Generator | None] = [None] * size
        self.set_opponent(opponent)
        self.set_teacher(teacher)

    def set_opponent(self, opponent: object) -> None:
        """Change the opponent, or the weighted mix of them, from each game's next reset."""
        mix = _weighted(opponent)
        self._opponents = [self.games.registry.player(agent) for agent, _ in mix]
        self._of_opponents = _thresholds([weight for _, weight in mix])

    def weigh_scenarios(self, weights: Sequence[float]) -> None:
        self._of_scenarios = _thresholds(weights)

    def set_teacher(self, teacher: object) -> None:
        """Choose the agent that labels positions, from each game's next reset. None stops now."""
        player = None if teacher is None else self.games.registry.player(teacher)
        if player and player.kind == RANDOM:
            player = replace(player, actions=self._actions)
        if player and player.kind != PYTHON and not _can_teach(player.actions, self._actions):
            raise InputError(
                f"{player.name} knows another set of actions, so it cannot teach these"
            )
        self._learner = Player("learner", LEARNER, actions=self._actions, teacher=player)
        self.labelled = player is not None
        if player is None:
            slots = self.games.slots
            slots["choice"][slots["kind"] == LEARNER] = LEARNER

    def seed(self, seeds: int | Sequence[int | None] | None, rows: Array | None = None) -> None:
        """Seed the generators of `rows`, or of all. A number s stands for s, s + 1, and so on."""
        size = len(self.generators)
        if seeds is None:
            return
        listed: Any = range(int(seeds), int(seeds) + size) if isinstance(seeds, Integral) else seeds
        if len(listed) != size:
            raise InputError(f"give one seed, or one for each of the {size} games")
        for row in range(size) if rows is None else rows.tolist():
            if listed[row] is not None:
                self.generators[row] = seeding.np_random(int(listed[row]))[0]

    def reset(self, rows: Array | None = None) -> Observations:
        """Start new games in `rows`, or in all, and observe every game."""
        out = self._store.take()
        if rows is not None:
            self._refuse_before_reset()
            self.games.run(self.games.rows, out, acting=False)
        self.restart(self.games.rows if rows is None else rows, out)
        return out

    def restart(self, rows: Array, out: Observations) -> None:
        """Start new games in `rows`, and write their observations into `out`."""
        for _ in range(_DEALS):
            for row in rows.tolist():
                self._deal(row)
            rows = self.games.run(rows, out, acting=False)
            if not len(rows):
                return
        raise InputError("in this scenario the game ends before this side has anything to decide")

    def room(self) -> Observations:
        """Arrays for the loop to write into, which nobody else holds."""
        return self._store.take()

    def step(self, actions: Any, out: Observations | None = None) -> tuple[Observations, Array]:
        """Play an action in each game. Returns the observations, and the rows that have ended."""
        self._refuse_before_reset()
        slots = self.games.slots
        slots["action"] = actions
        if self._strict:
            self._refuse_illegal(slots["action"], slots["count"])
        out = out or self._store.take()
        ended = self.games.run(self.games.rows, out, acting=True)
        if self._most_steps:
            slots["status"][self._out_of_steps() & (slots["status"] != OVER)] = CAPPED
            ended = np.flatnonzero(slots["status"] >= OVER)
        return out, ended

    def checked_actions(self, actions: Any) -> Array:
        """A batch's actions as whole numbers, one for each game."""
        array = np.asarray(actions)
        if array.dtype.kind not in "iu" or array.size != len(self.generators):
            raise InputError(f"actions are {len(self.generators)} whole numbers, one for each game")
        return array.reshape(-1)

    def as_dict(self, out: Observations) -> dict[str, Array]:
        """The loop writes only what has changed of the whole position, so that is read-only."""
        observation = {"candidates": out.candidates, "summary": out.summary}
        if not self.board:
            return observation
        whole = out.whole[:]
        whole.flags.writeable = False
        return {
            key: observation[key] if key in observation else whole[key]
            for key in self.observation_space
        }

    def row_as_dict(self, out: Observations, row: int) -> dict[str, Array]:
        return {key: part[row].copy() for key, part in self.as_dict(out).items()}

    def rewards(self) -> Array:
        """The learner's, for the last step."""
        rewards: Array = self.games.slots["reward"] * self._signs + 0.0  # no -0.0
        return rewards

    def reward(self, row: int) -> float:
        """One of `rewards`, in a fifth of the time."""
        return float(self.games.slots["reward"].item(row) * self._signs.item(row) + 0.0)

    def graph(self, row: int) -> Graph:
        """That of the scenario in play."""
        return self.spec.graph_of(self.games.setups[self.games.slots["scenario"][row]])

    def masks(self) -> Array:
        return self._masks.take(self.games.slots["count"], axis=0)

    def labels(self) -> Array:
        """The teacher's choice in each game."""
        slots = self.games.slots
        teachers = slots["choice"][slots["kind"] == LEARNER]
        if not self.games.started or (teachers == LEARNER).any():
            raise InputError("there is no teacher; pass teacher='script', and reset")
        rows = np.flatnonzero((teachers == PYTHON) & (slots["count"] > 0))
        slots["label"][rows] = self.games.ask(rows)
        return slots["label"].copy()

    def endings(self) -> tuple[Array, Array]:
        """Which games have terminated, and which were truncated."""
        status = self.games.slots["status"]
        capped = status == CAPPED
        return status == OVER, capped | self._out_of_steps() if self._most_steps else capped

    def ending(self, row: int) -> dict[str, Any]:
        """The info of a game's last step."""
        outcome, players = self.games.outcome(row), self.games.players(row)
        side = int(players[1].kind == LEARNER)
        return {
            "side": self.spec.sides[side],
            "opponent": players[1 - side].name,
            "scenario": self._scenario_names[self.games.slots["scenario"][row]],
            "score": outcome.score(side),
            "rounds": outcome.rounds,
            "decisions": outcome.decisions[side],
            **outcome.tallies,
        }

    def game(self, row: int) -> Game:
        """A copy of one game, with fresh dice."""
        self._refuse_before_reset()
        return self.games.game(row).with_fresh_dice()

    def _deal(self, row: int) -> None:
        """Draw a game's side, scenario, opponent and seeds from the row's own generator."""
        generator = self.generators[row] = self.generators[row] or seeding.np_random()[0]
        of_side, of_scenario, of_opponent, key = generator.random(4).tolist()
        side = self._sides[int(of_side * len(self._sides))]
        opponent = self._opponents[bisect(self._of_opponents, of_opponent)]
        self.games.start(
            row,
            bisect(self._of_scenarios, of_scenario),
            (opponent, self._learner) if side else (self._learner, opponent),
            derive_seed(key, "dice"),
            (derive_seed(key, 0), derive_seed(key, 1)),
        )
        self._signs[row] = 1 - 2 * side

    def _out_of_steps(self) -> Array:
        slots = self.games.slots
        spent: Array = slots["decisions"][slots["kind"] == LEARNER] >= self._most_steps
        return spent

    def _refuse_before_reset(self) -> None:
        if not self.games.started:
            raise InputError("call reset() first")

    def _refuse_illegal(self, actions: Array, counts: Array) -> None:
        wrong = np.flatnonzero((counts > 0) & ((actions < 0) | (actions >= counts)))
        if len(wrong):
            action, last = actions[wrong[0]], counts[wrong[0]] - 1
            raise IllegalOrder(f"action {action} is not legal here; choose from 0 to {last}")


def _can_teach(known: int, listed: int) -> bool:
    """Whether the set of actions that a teacher knows is the start of the set that is listed."""
    return known == listed or (known in (BASIC, ASSESSED, DETAILED) and listed != ELEMENTARY)


def _thresholds(weights: Sequence[float]) -> list[float]:
    """The points that cut the range from 0 to 1 in proportion to the weights."""
    return list((np.cumsum(weights) / sum(weights))[:-1].tolist())


def _weighted(opponent: object) -> list[tuple[object, float]]:
    """An agent, a list of them, or a dict from agents to weights, as pairs."""
    if isinstance(opponent, Mapping):
        mix = list(opponent.items())
    elif isinstance(opponent, Sequence) and not isinstance(opponent, str | os.PathLike):
        mix = [(agent, 1.0) for agent in opponent]
    else:
        mix = [(opponent, 1.0)]
    weights = [weight for _, weight in mix]
    if not all(isinstance(w, Real) and 0 <= float(w) < math.inf for w in weights) or not any(
        weights
    ):
        raise InputError(f"a mix of opponents needs weights of 0 or more, not all 0; not {weights}")
    return mix
