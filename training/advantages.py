"""Advantages for games in which the learner plays one side or both, with the luck taken out.

The dice move a reward far more than a choice does. Their surprises have a mean of 0, so what a
regression on them explains can be subtracted without bias (a control variate).
"""

from typing import NamedTuple

import numpy as np

from petrograd.envs.core.jit.structs import Array

_PRIOR_ROLLS = 10


class Discounts(NamedTuple):
    """For each of one side's decisions."""

    gamma: float
    gae_lambda: float

    def by_step(self, steps: Array) -> tuple[Array, Array]:
        """A game between two copies of the learner has twice the steps."""
        power = np.where(steps["both_sides"], np.float32(0.5), np.float32(1))
        return self.gamma**power, self.gae_lambda**power


def advantages(
    steps: Array, values: Array, rewards: Array, discounts: Discounts, shaping: float
) -> tuple[Array, float]:
    """Each step's advantage to its decider, and the share of their variance that was luck.

    `steps` and `values` have a last row for the positions reached. `values` are the deciders'.
    """
    values, steps = values * steps["sign"], steps[:-1]
    gamma, gae_lambda = discounts.by_step(steps)
    gamma = gamma * ~steps["ended"]
    errors = rewards + gamma * values[1:] - values[:-1]
    raw = _summed(errors, gamma * gae_lambda)
    standing = (values[:-1] + shaping * steps["potential"]) / (1 + shaping)
    fair = _summed(errors - _effect_of_luck(steps["luck"], standing, raw), gamma * gae_lambda)
    return fair * steps["sign"], float(1 - fair.var() / (raw.var() + 1e-12))


def _summed(errors: Array, decays: Array) -> Array:
    sums = errors.astype(np.float32)
    for time in range(len(sums) - 2, -1, -1):
        sums[time] += decays[time] * sums[time + 1]
    return sums


def _effect_of_luck(luck: Array, standing: Array, raw: Array) -> Array:
    """The dice count for more in an open game than in one that is decided."""
    rolled, effect = luck.any(2), np.zeros_like(raw)
    openness = np.maximum(0, 1 - standing[rolled, None] ** 2)
    surprises = np.hstack([luck[rolled], luck[rolled] * openness**2]).astype(np.float64)
    # With few rolls of a kind, a free fit would explain the choices' effects away too.
    rolls, spread = np.count_nonzero(surprises, axis=0), (surprises**2).sum(0)
    ridge = np.diag(_PRIOR_ROLLS * spread / np.maximum(rolls, 1) + 1e-9)
    weights = np.linalg.solve(surprises.T @ surprises + ridge, surprises.T @ raw[rolled])
    effect[rolled] = surprises @ weights
    return effect
