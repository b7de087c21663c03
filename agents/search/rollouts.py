"""Trials: copies of a game, played on a few turns in the compiled loop with dice of their own."""

from typing import NamedTuple

import numpy as np

from petrograd.agents.settings import agent_settings
from petrograd.envs.batch.games import aligned
from petrograd.envs.batch.observations import ObservationStore
from petrograd.envs.batch.players import NO_CAP, PYTHON_TO_ACT, SLOT, AgentSource, Player
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, as_bytes
from petrograd.envs.core.spec import NO_WINNER, GameSpec

_ROWS = 16  # copies at a time; more would not stay in the processor's cache


class RolloutEnds(NamedTuple):
    """Where trials stopped, as one side sees it. A row for each."""

    summary: Array
    advantage: Array
    over: Array
    result: Array  # 1 for a win, -1 for a loss, else 0


def set_clock(trials: Array, spec: GameSpec) -> None:
    """Tell the loop where this game's state keeps the time."""
    clock = agent_settings(spec.name).clock
    offsets = {name: field[1] for name, field in (spec.engine.STATE.fields or {}).items()}
    trials["turns"], trials["turn_at"] = clock.turns, offsets[clock.turn]
    trials["moment_at"] = [offsets[name] for name in clock.moment]


class Rollouts:
    """Plays copies of a game with `player` in both seats. The game's own dice are never rolled."""

    def __init__(self, roster: AgentSource, player: Player, seed: int) -> None:
        spec, loop = roster.spec, roster.loop
        self._clock = agent_settings(spec.name).clock
        self._roster, self._seed = roster, seed
        self._states = np.zeros(_ROWS, spec.engine.STATE)
        self._tables = np.zeros(_ROWS, SLOT)
        self._plans = np.zeros(2 * _ROWS, loop.scripts.PLAN)
        for side, plan in enumerate(player.plans or ()):
            as_bytes(self._plans)[side::2] = as_bytes(plan)
        weights = np.zeros(0, np.float32) if player.weights is None else player.weights
        self._weights = aligned(weights)
        self._scratch = aligned(np.zeros(loop.network.SCRATCH, np.float32))
        self._out = ObservationStore(spec.features, _ROWS, board=False).take()

        self._blank = blank = np.zeros(1, SLOT)
        blank["cap"], blank["kind"], blank["shaping"] = NO_CAP, player.kind, 1
        blank["status"] = PYTHON_TO_ACT
        set_clock(blank["trial"], spec)

    def turn(self, game: Game) -> int:
        """The number of the turn in play."""
        return game.round * self._clock.turns + int(game.state[self._clock.turn])

    def play(
        self, game: Game, side: int, turns: int, dice: Array, actions: Array | None = None
    ) -> RolloutEnds:
        """Play a trial for each seed in `dice`, until `side` decides, `turns` or more from now.

        `actions` are each trial's first. `side` plays by the seed that it has in earnest. The
        other side's is unknown, so it is drawn with the dice.
        """
        trial = self._blank["trial"]
        trial["until"], trial["side"] = self.turn(game) + turns, side
        engine, loop, parts = self._roster.spec.engine, self._roster.loop, []
        # After a pickle, numba knows a record type at once only if it is the very same object.
        arrays = self._states.view(engine.STATE), self._tables.view(SLOT)
        plans, rules = self._plans.view(loop.scripts.PLAN), game.setup.rules.view(engine.RULES)
        for start in range(0, len(dice), _ROWS):
            seeds = dice[start : start + _ROWS]
            count, tables = len(seeds), self._tables[: len(seeds)]
            as_bytes(self._states)[:count], as_bytes(tables)[:] = (
                as_bytes(game.state_array),
                as_bytes(self._blank),
            )
            tables["trial"]["dice"] = seeds | 1  # 0 would mean the game's own
            tables["seed"][:, side], tables["seed"][:, 1 - side] = self._seed, seeds >> 8
            if actions is not None:
                tables["action"] = actions[start : start + _ROWS]
            loop.advance(
                *arrays, plans, rules, self._weights, self._scratch,
                np.arange(count), actions is not None, *self._out,
            )  # fmt: skip
            parts.append(self._ends(side, count))
        return RolloutEnds(*map(np.concatenate, zip(*parts, strict=True)))

    def _ends(self, side: int, count: int) -> RolloutEnds:
        over, winner = self._states["over"][:count].copy(), self._states["winner"][:count]
        # The loop gives a finished game's advantage for the first side.
        advantage = self._tables["potential"][:count] * np.where(over, 1 - 2 * side, 1)
        result = np.where(over & (winner != NO_WINNER), np.where(winner == side, 1, -1), 0)
        return RolloutEnds(self._out.summary[:count].copy(), advantage, over, result)
