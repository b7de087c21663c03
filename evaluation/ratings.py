"""Elo ratings from a cross-play table, by the Bradley-Terry model with a term for the side."""

import math
from typing import Any

import numpy as np

from petrograd.agents.scores import Z
from petrograd.envs.core.jit.structs import Array

_ELO = 400 / math.log(10)
_PRIOR_GAMES = 0.5  # drawn, in each cell: keeps finite an agent that lost every game


class Ratings:
    """`scores[i, j]` is i's, as the first side, over `games` games against j. Ratings average 0."""

    def __init__(self, scores: Array, games: int) -> None:
        count = len(scores)
        # The coefficients are each agent's strength, and last the first side's edge.
        self._basis = np.eye(count + 1)
        first, second = np.divmod(np.arange(count * count), count)
        design = self._basis[first] - self._basis[second] + self._basis[-1]
        total, won = games + _PRIOR_GAMES, scores.ravel() * games + _PRIOR_GAMES / 2
        self._fit = np.zeros(count + 1)
        for _ in range(100):  # Newton's method; the pseudo-inverse keeps the mean at 0
            expected = 1 / (1 + np.exp(-design @ self._fit))
            information = design.T * (total * expected * (1 - expected)) @ design
            self._covariance = np.linalg.pinv(information, 1e-12, hermitian=True)
            step = self._covariance @ design.T @ (won - total * expected)
            self._fit += step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-9:
                break

    def of(self, agent: int) -> dict[str, Any]:
        return self._estimate(self._basis[agent])

    def lead(self, agent: int, over: int) -> dict[str, Any]:
        return self._estimate(self._basis[agent] - self._basis[over])

    def first_side(self) -> dict[str, Any]:
        """What playing the first side is worth."""
        return self._estimate(self._basis[-1])

    def _estimate(self, weights: Array) -> dict[str, Any]:
        rating = _ELO * float(weights @ self._fit)
        half_width = _ELO * Z * math.sqrt(weights @ self._covariance @ weights)
        return {"rating": rating, "interval": [rating - half_width, rating + half_width]}
