"""From the games of a match to its figures."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import Any

from petrograd.agents.arena import Result
from petrograd.envs.core.spec import NO_WINNER, GameSpec

_Z = NormalDist().inv_cdf(0.975)


def interval(score: float, games: int) -> list[float]:
    """Wilson's 95% interval. Draws lower the variance, so with them it errs on the wide side."""
    # scipy's binomtest takes no half points.
    centre = score + _Z**2 / (2 * games)
    reach = _Z * math.sqrt(score * (1 - score) / games + (_Z / (2 * games)) ** 2)
    low, high = ((centre + sign * reach) / (1 + _Z**2 / games) for sign in (-1, 1))
    return [max(0.0, min(low, score)), min(1.0, max(high, score))]


def interval_over_runs(scores: Sequence[float]) -> list[float]:
    """Student's 95% interval for the mean of two or more runs' scores."""
    from scipy.stats import t  # slow to import, and a match does not need it

    reach = float(t.ppf(0.975, len(scores) - 1)) * stdev(scores) / math.sqrt(len(scores))
    return [max(0.0, fmean(scores) - reach), min(1.0, fmean(scores) + reach)]


def summarize(spec: GameSpec, results: Sequence[Result]) -> dict[str, Any]:
    """The figures of `petrograd match --json`. Scores are A's."""
    outcomes = [result.outcome for result in results]
    winners = [outcome.winner for outcome in outcomes]
    return {
        **_scored(results),
        "wins": {name: winners.count(side) for side, name in enumerate(spec.sides)},
        "draws": winners.count(NO_WINNER),
        "capped": sum(outcome.capped for outcome in outcomes),
        "rounds": fmean(outcome.rounds for outcome in outcomes),
        "decisions": fmean(sum(outcome.decisions) for outcome in outcomes),
        **{name: sum(outcome.tallies[name] for outcome in outcomes) for name in spec.tallies},
        "by_side": _grouped(results, [spec.sides[result.a_side] for result in results]),
        "by_scenario": _grouped(results, [result.scenario for result in results]),
    }


def _scored(results: Sequence[Result]) -> dict[str, Any]:
    score = fmean(result.score for result in results)
    return {"games": len(results), "score": score, "interval": interval(score, len(results))}


def _grouped(results: Sequence[Result], keys: Sequence[str]) -> dict[str, Any]:
    groups: dict[str, list[Result]] = {}
    for key, result in zip(keys, results, strict=True):
        groups.setdefault(key, []).append(result)
    return {key: _scored(group) for key, group in groups.items()}
