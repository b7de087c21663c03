"""Plays a share of a run's games, with the compiled network. Collectors run side by side.

Torch is not involved, and little Python is: so threads scale, and games stay in one core's cache.
"""

from typing import Any, NamedTuple

import numpy as np

from petrograd.agents.policy import network
from petrograd.envs.batch.episodes import Episodes
from petrograd.envs.batch.games import aligned
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, record

STEP = record(
    ("count", "i8"),  # of candidates
    ("action", "i8"),
    ("label", "i8"),  # the teacher's choice
    ("log_probability", "f4"),
    ("reward", "f4"),
    ("ended", "?"),
)


class Rollout(NamedTuple):
    """Some steps of each game. The arrays are used again for the collector's next rollout."""

    steps: Array  # STEP, by time and game
    summaries: Array  # likewise, and once more for the positions reached
    candidates: Array  # the legal ones, end to end
    capped: list[tuple[int, int, Array]]  # the time, the game and its last summary
    endings: list[dict[str, Any]]


class Collector:
    """Without weights, the teacher plays, or else chance."""

    def __init__(self, episodes: Episodes, length: int, seed: int) -> None:
        self.episodes = episodes
        self._rng = np.random.default_rng(seed)
        episodes.seed(seed)
        self._out = episodes.reset()
        games, width, columns = self._out.candidates.shape
        self._steps = np.zeros((length, games), STEP)
        self._summaries = np.zeros((length + 1, *self._out.summary.shape), np.float32)
        self._candidates = np.zeros((length * games * width, columns), np.float32)
        self._scratch = aligned(np.zeros(network.SCRATCH, np.float32))

    def stagger(self, weights: Array | None, steps: int) -> None:
        """Spread the games over their first `steps` decisions, so a rollout sees all stages."""
        games = self._steps.shape[1]
        restarts = np.arange(games) * steps // games
        for step in range(steps):
            self._choose(weights, 0, 0)
            self._out, ended = self.episodes.step(self._steps["action"][0])
            if len(rows := np.union1d(ended, np.flatnonzero(restarts == step))):
                self.episodes.restart(rows, self._out)

    def play(self, weights: Array | None) -> Rollout:
        episodes, stored = self.episodes, 0
        capped: list[tuple[int, int, Array]] = []
        endings: list[dict[str, Any]] = []
        self._steps["ended"] = False
        for time, steps in enumerate(self._steps):
            stored = self._choose(weights, time, stored)
            self._out, ended = episodes.step(steps["action"])
            steps["reward"] = episodes.rewards()
            if len(ended):
                steps["ended"][ended] = True
                rows = np.flatnonzero(episodes.endings()[1]).tolist()
                capped += [(time, row, self._out.summary[row].copy()) for row in rows]
                endings += map(episodes.ending, ended.tolist())
                episodes.restart(ended, self._out)
        self._summaries[-1] = self._out.summary
        return Rollout(self._steps, self._summaries, self._candidates[:stored], capped, endings)

    def _choose(self, weights: Array | None, time: int, stored: int) -> int:
        """Note one decision of each game. Returns how many candidates are stored by then."""
        out, steps, slots = self._out, self._steps[time], self.episodes.games.slots
        stored += _store_decisions(slots, out.summary, out.candidates, steps, self._summaries[time],
                        self._candidates[stored:])  # fmt: skip
        if weights is not None:
            seed = int(self._rng.integers(2**62))
            _sample(weights, out.summary, out.candidates, steps, self._scratch, seed)
        elif self.episodes.labelled:
            steps["action"] = steps["label"]
        else:
            steps["action"] = self._rng.integers(steps["count"])
        return stored


@entry
def _store_decisions(
    slots: Array, summary: Array, candidates: Array, steps: Array, summaries: Array, rows: Array
) -> int:
    stored = 0
    for game in range(len(steps)):
        steps[game].count, steps[game].label = slots[game].count, slots[game].label
        for column in range(summary.shape[1]):
            summaries[game, column] = summary[game, column]
        for row in range(slots[game].count):
            for column in range(rows.shape[1]):
                rows[stored, column] = candidates[game, row, column]
            stored += 1
    return stored


@entry
def _sample(
    weights: Array, summary: Array, candidates: Array, steps: Array, scores: Array, seed: int
) -> None:
    for game in range(len(steps)):
        rows, count = candidates[game], steps[game].count
        action = network.best(weights, summary[game], rows, count, scores, seed, game, False)
        total = 0.0
        for row in range(count):  # Gumbel noise is small, so the choice is near the top score
            total += np.exp(scores[row] - scores[action])
        steps[game].action, steps[game].log_probability = action, -np.log(total)
