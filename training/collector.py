"""Plays a share of a run's games, with the compiled network. Collectors run side by side.

Torch is not involved, and little Python is: so threads scale, and games stay in one core's cache.
"""

from typing import Any, NamedTuple

import numpy as np

from petrograd.agents.policy import network
from petrograd.envs.batch.episodes import Episodes
from petrograd.envs.batch.games import aligned
from petrograd.envs.core.dice import LUCK_KINDS
from petrograd.envs.core.jit.array_ops import copy_table
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, record
from petrograd.envs.core.spec import NO_WINNER
from petrograd.training.packing import NOT_DRAWN

STEP = record(
    ("count", "i8"),  # of the candidates that are stored
    ("action", "i8"),  # among those
    ("played", "i8"),  # the same among all candidates
    ("label", "i8"),  # the teacher's choice
    ("drawn", "i8"),  # a stored candidate that was drawn by lot from them all, or NOT_DRAWN
    ("log_probability", "f4"),
    ("round", "f4"),
    ("sign", "f4"),  # 1 if the first side decides, else -1. The next three are the first side's.
    ("reward", "f4"),
    ("potential", "f4"),  # before the step
    ("luck", "f4", (LUCK_KINDS,)),  # of the dice that follow it
    ("both_sides", "?"),  # the learner plays itself in this game
    ("ended", "?"),
)


class Rollout(NamedTuple):
    """Some steps of each game. The arrays are used again for the collector's next rollout."""

    steps: Array  # STEP, by time and game; the last row has only the signs of the positions reached
    summaries: Array  # likewise
    candidates: Array  # the stored ones, end to end
    capped: list[tuple[int, int, Array]]  # the time, the game and its last summary
    endings: list[
        dict[str, Any]
    ]  # of the games against others; a score against itself says nothing


class Collector:
    """Without weights, the teacher plays, or else chance."""

    def __init__(self, episodes: Episodes, length: int, seed: int) -> None:
        self.episodes = episodes
        self._rng = np.random.default_rng(seed)
        episodes.seed(seed)
        self._out = episodes.reset()
        games, width, columns = self._out.candidates.shape
        self._steps = np.zeros((length + 1, games), STEP)
        self._summaries = np.zeros((length + 1, *self._out.summary.shape), np.float32)
        self._candidates = np.zeros((length * games * width, columns), np.float32)
        self._scratch = aligned(np.zeros(network.SCRATCH, np.float32))

    def stagger(self, weights: Array | None, steps: int) -> None:
        """Spread the games over their first `steps` decisions, so a rollout sees all stages."""
        games = self._steps.shape[1]
        restarts = np.arange(games) * steps // games
        for step in range(steps):
            self._choose(weights, 1.0, 0.0, 0, 0)
            self._out, ended = self.episodes.step(self._steps["played"][0])
            if len(rows := np.union1d(ended, np.flatnonzero(restarts == step))):
                self.episodes.restart(rows, self._out)

    def play(self, weights: Array | None, least: float = 0.0, draws: float = 0.0) -> Rollout:
        """Candidates that are not played, and less likely than `least`, are left out.

        At the share `draws` of the decisions, one that is drawn by lot stays whatever its chance.
        """
        episodes, games, stored = self.episodes, self.episodes.games, 0
        capped: list[tuple[int, int, Array]] = []
        endings: list[dict[str, Any]] = []
        for time, steps in enumerate(self._steps[:-1]):
            stored = self._choose(weights, least, draws, time, stored)
            self._out, ended = episodes.step(steps["played"])
            _note_outcomes(games.states, games.slots, steps)
            if len(ended):
                steps["ended"][ended] = True
                rows = np.flatnonzero(episodes.endings()[1]).tolist()
                capped += [(time, row, self._out.summary[row].copy()) for row in rows]
                endings += (episodes.ending(row) for row in ended[~steps["both_sides"][ended]])
                episodes.restart(ended, self._out)
        _note_positions(games.states, games.slots, self._steps[-1])
        self._summaries[-1] = self._out.summary
        return Rollout(self._steps, self._summaries, self._candidates[:stored], capped, endings)

    def _choose(
        self, weights: Array | None, least: float, draws: float, time: int, stored: int
    ) -> int:
        """Note one decision of each game. Returns how many candidates are stored by then."""
        out, steps, games = self._out, self._steps[time], self.episodes.games
        _note_positions(games.states, games.slots, steps)
        self._summaries[time] = out.summary
        steps["drawn"] = NOT_DRAWN
        if draws:
            lots = self._rng.random(len(steps)) < draws
            steps["drawn"][lots] = self._rng.integers(steps["count"][lots])
        if weights is not None:
            seed = int(self._rng.integers(2**62))
            _sample(weights, out.summary, out.candidates, steps, self._scratch, seed, least)
        else:
            chance = self._rng.integers(steps["count"])
            steps["action"] = steps["played"] = steps["label"] if self.episodes.labelled else chance
        return stored + _store(out.candidates, steps, self._candidates[stored:])


@entry
def _note_positions(states: Array, slots: Array, steps: Array) -> None:
    for game in range(len(steps)):
        g, slot, step = states[game], slots[game], steps[game]
        step.count, step.label, step.ended = slot.count, slot.label, False
        step.round, step.sign, step.potential = g.round, 1 - 2 * g.side, slot.potential
        step.both_sides = slot.kind[0] == slot.kind[1]
        g.dice.luck.fill(0)


@entry
def _note_outcomes(states: Array, slots: Array, steps: Array) -> None:
    """At the end the advantage becomes the result, so no material is worth more than the game."""
    for game in range(len(steps)):
        g, slot, step = states[game], slots[game], steps[game]
        step.reward = slot.reward
        if g.over:
            result = 0 if g.winner == NO_WINNER else 1 - 2 * g.winner
            step.reward += slot.shaping * (result - slot.potential)
        for kind in range(LUCK_KINDS):
            step.luck[kind] = g.dice.luck[kind]


@entry
def _sample(
    weights: Array, summary: Array, candidates: Array, steps: Array, scores: Array, seed: int,
    least: float,
) -> None:  # fmt: skip
    """Choose, and move the candidates that are to be stored to the top of each game's rows."""
    for game in range(len(steps)):
        step, rows = steps[game], candidates[game]
        step.played = network.best(
            weights, summary[game], rows, step.count, scores, seed, game, False
        )
        chosen, total = scores[step.played], 0.0
        for row in range(step.count):  # Gumbel noise is small, so the choice is near the top score
            scores[row] = np.exp(scores[row] - chosen)
            total += scores[row]
        kept, mass, drawn = 0, 0.0, step.drawn
        for row in range(step.count):
            if row == drawn:
                step.drawn = kept
            if row == step.played:
                step.action = kept
            elif row != drawn and scores[row] < least * total:
                continue
            copy_table(rows[row], rows[kept])
            kept, mass = kept + 1, mass + scores[row]
        step.count, step.log_probability = kept, -np.log(mass)


@entry
def _store(candidates: Array, steps: Array, rows: Array) -> int:
    stored = 0
    for game in range(len(steps)):
        copy_table(candidates[game, : steps[game].count], rows[stored:])
        stored += steps[game].count
    return stored
