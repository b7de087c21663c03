"""From games to figures, with their 95% intervals."""

import math
from collections.abc import Collection, Sequence
from statistics import NormalDist, fmean, stdev
from typing import Any

from petrograd.agents.arena import Result
from petrograd.envs.core.spec import NO_WINNER, GameSpec

Z = NormalDist().inv_cdf(0.975)


def interval(score: float, games: int) -> list[float]:
    """Wilson's 95% interval. Draws lower the variance, so with them it errs on the wide side."""
    # scipy's binomtest takes no half points.
    centre = score + Z**2 / (2 * games)
    reach = Z * math.sqrt(score * (1 - score) / games + (Z / (2 * games)) ** 2)
    low, high = ((centre + sign * reach) / (1 + Z**2 / games) for sign in (-1, 1))
    return [max(0.0, min(low, score)), min(1.0, max(high, score))]


def scored(scores: Collection[float], per: int = 1) -> dict[str, Any]:
    """Each `per` games in a row share a deal, and count as one observation."""
    score, games = fmean(scores), len(scores)
    return {"games": games, "score": score, "interval": interval(score, -(-games // per))}


def mean_interval(values: Sequence[float]) -> list[float]:
    """Student's interval for a mean. One value has no spread, and is its own interval."""
    from scipy.special import stdtrit  # slow to import, and a match does not need it

    mean, count = fmean(values), len(values)
    if count < 2:
        return [mean, mean]
    reach = float(stdtrit(count - 1, 0.975)) * stdev(values) / math.sqrt(count)
    return [mean - reach, mean + reach]


def interval_over_runs(scores: Sequence[float]) -> list[float]:
    low, high = mean_interval(scores)
    return [max(0.0, low), min(1.0, high)]


def summarize(spec: GameSpec, results: Sequence[Result]) -> dict[str, Any]:
    """The figures of `petrograd match --json`. Scores are A's."""
    outcomes = [result.outcome for result in results]
    winners = [outcome.winner for outcome in outcomes]
    return {
        **scored([result.score for result in results]),
        "wins": {name: winners.count(side) for side, name in enumerate(spec.sides)},
        "draws": winners.count(NO_WINNER),
        "capped": sum(outcome.capped for outcome in outcomes),
        "rounds": fmean(outcome.rounds for outcome in outcomes),
        "decisions": fmean(sum(outcome.decisions) for outcome in outcomes),
        **{name: sum(outcome.tallies[name] for outcome in outcomes) for name in spec.tallies},
        "by_side": _grouped(results, [spec.sides[result.a_side] for result in results]),
        "by_scenario": _grouped(results, [result.scenario for result in results]),
    }


def _grouped(results: Sequence[Result], keys: Sequence[str]) -> dict[str, Any]:
    groups: dict[str, list[float]] = {}
    for key, result in zip(keys, results, strict=True):
        groups.setdefault(key, []).append(result.score)
    return {key: scored(group) for key, group in groups.items()}
