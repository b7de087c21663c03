"""From a sweep's games to its figures."""

from typing import Any

import numpy as np

from petrograd.agents.scores import mean_interval, scored, summarize
from petrograd.envs.core.jit.structs import Array
from petrograd.evaluation.statistics import paired_difference
from petrograd.evaluation.sweep.points import Plan, Point, Series, Values


def point_figures(plan: Plan, point: Point) -> dict[str, Any]:
    """A match's figures, and more on its length and its tallies."""
    spec = point.pairing.registry.spec
    return {
        "value": _value(point.values),
        "label": point.label,
        "changes": dict(zip(plan.axes, point.values, strict=True)),
        **summarize(spec, point.results),
        "first_side": scored(point.first_side, point.per_deal),
        "rounds_interval": mean_interval(_rounds(point).tolist()),
        "tallies": {name: _tally(point, name) for name in spec.tallies},
    }


def differences(series: Series) -> list[dict[str, Any]]:
    """Along each key, each listed value against the first and against the one before it."""
    found = []
    for values in series.plan.grid():
        for axis, (key, listed) in enumerate(series.plan.axes.items()):
            line = [series[(*values[:axis], value, *values[axis + 1 :])] for value in listed]
            at = [point.label for point in line].index(series[values].label)
            for other in sorted({0, at - 1}) if at else ():
                terms = {"key": key, "from_first": other == 0}
                found.append({**terms, **_difference(line[at], line[other])})
    return found


def _difference(point: Point, other: Point) -> dict[str, Any]:
    per = point.per_deal
    longer = (_rounds(point) - _rounds(other)).tolist()
    return {
        "value": _value(point.values),
        "against": _value(other.values),
        **paired_difference(point.scores, other.scores, per),
        "first_side": paired_difference(point.first_side, other.first_side, per),
        "rounds": {"difference": float(np.mean(longer)), "interval": mean_interval(longer)},
        "identical": [r.outcome for r in point.results] == [r.outcome for r in other.results],
    }


def _tally(point: Point, name: str) -> dict[str, Any]:
    """How often, and the first side's score in the games with it and without."""
    parts: dict[bool, list[float]] = {True: [], False: []}
    for result in point.results:
        parts[result.outcome.tallies[name]].append(result.outcome.score(0))
    often = scored([result.outcome.tallies[name] for result in point.results], point.per_deal)
    return {
        "share": often["score"],
        "interval": often["interval"],
        "with": scored(parts[True], point.per_deal) if parts[True] else None,
        "without": scored(parts[False], point.per_deal) if parts[False] else None,
    }


def _rounds(point: Point) -> Array:
    """The mean length of each deal's games."""
    rounds = [result.outcome.rounds for result in point.results]
    means: Array = np.reshape(rounds, (-1, point.per_deal)).mean(1)
    return means


def _value(values: Values) -> Any:
    return values[0] if len(values) == 1 else list(values)
