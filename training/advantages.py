"""Advantages for games in which the learner plays one side or both, with the luck taken out.

The dice move a reward far more than a choice does. Their surprises have a mean of 0, so what a
regression on them explains can be subtracted without bias (a control variate).
"""

from typing import NamedTuple

import numpy as np

from petrograd.envs.core.jit.structs import Array

_PRIOR_ROLLS, _PRIOR_STEPS = 10, 300  # what each regression's ridge is worth
_LEAST_SPREAD = 0.5  # of the median


class Discounts(NamedTuple):
    """For each of one side's decisions, and the last for each round."""

    gamma: float
    gae_lambda: float
    round_gamma: float = 1.0

    def by_step(self, steps: Array) -> tuple[Array, Array]:
        """For all rows but the last. A game between two learners has twice the steps."""
        power = np.where(steps["both_sides"][:-1], np.float32(0.5), np.float32(1))
        rounds = np.diff(steps["round"], axis=0).clip(0)
        return self.gamma**power * self.round_gamma**rounds, self.gae_lambda**power


class Advantages(NamedTuple):
    """Each step's, to its decider."""

    plain: Array  # for the value to learn
    scaled: Array  # in units of their spread in such a position, for the policy
    luck_share: float  # of the variance of the scaled ones, before it was taken out


def advantages(
    steps: Array, values: Array, traits: Array, rewards: Array, discounts: Discounts
) -> Advantages:
    """`steps` and the deciders' `values` have a last row for the positions reached.

    `traits` are figures of each step's position, from which the spread is predicted.
    """
    gamma, gae_lambda = discounts.by_step(steps)
    values, steps = values * steps["sign"], steps[:-1]
    gamma = gamma * ~steps["ended"]
    errors = rewards + gamma * values[1:] - values[:-1]
    raw = _summed(errors, gamma * gae_lambda)
    spread = _spread(traits, raw)
    luck = spread * _effect_of_luck(steps["luck"], raw / spread)
    fair = _summed(errors - luck, gamma * gae_lambda) * steps["sign"]
    share = 1 - (fair / spread).var() / ((raw / spread).var() + 1e-12)
    return Advantages(fair, fair / spread, float(share))


def _spread(traits: Array, raw: Array) -> Array:
    """A game's last decisions swing it ten times as far as the others, and would drown them out."""
    sizes = np.abs(raw).ravel()
    logs = np.log(sizes + _LEAST_SPREAD * np.median(sizes) + 1e-6)
    traits = traits.reshape(len(sizes), -1)
    traits = traits - traits.mean(0)
    moments = (traits.T @ traits).astype(np.float64)
    ridge = _PRIOR_STEPS * (np.diag(moments).mean() / len(sizes) + 1e-6) * np.eye(len(moments))
    weights = np.linalg.solve(moments + ridge, traits.T @ (logs - logs.mean()))
    predicted = np.clip(logs.mean() + traits @ weights.astype(np.float32), logs.min(), logs.max())
    spread: Array = np.exp(predicted).reshape(raw.shape)
    return spread


def _summed(errors: Array, decays: Array) -> Array:
    sums = errors.astype(np.float32)
    for time in range(len(sums) - 2, -1, -1):
        sums[time] += decays[time] * sums[time + 1]
    return sums


def _effect_of_luck(luck: Array, raw: Array) -> Array:
    rolled, effect = luck.any(2), np.zeros_like(raw)
    surprises = luck[rolled].astype(np.float64)
    # With few rolls of a kind, a free fit would explain the choices' effects away too.
    rolls, spread = np.count_nonzero(surprises, axis=0), (surprises**2).sum(0)
    ridge = np.diag(_PRIOR_ROLLS * spread / np.maximum(rolls, 1) + 1e-9)
    weights = np.linalg.solve(surprises.T @ surprises + ridge, surprises.T @ raw[rolled])
    effect[rolled] = surprises @ weights
    return effect
