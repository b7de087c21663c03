"""From a sweep's games to its figures."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from petrograd.agents.scores import interval, summarize
from petrograd.evaluation.statistics import mean_interval, paired_difference, scored
from petrograd.evaluation.sweep.points import Plan, Point, Series, Values


def point_figures(plan: Plan, point: Point) -> dict[str, Any]:
    """A match's figures, and more on its length and its tallies."""
    spec = point.pairing.roster.spec
    return {
        "value": _value(point.values),
        "label": point.label,
        "changes": dict(zip(plan.axes, point.values, strict=True)),
        **summarize(spec, point.results),
        "first_side": scored(point.first_side),
        "rounds_interval": mean_interval(_rounds(point)),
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
    per = 2 if point.pairing.swap else 1
    longer = np.subtract(_rounds(point), _rounds(other)).reshape(-1, per).mean(1).tolist()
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
    share = len(parts[True]) / len(point.results)
    return {
        "share": share,
        "interval": interval(share, len(point.results)),
        "with": scored(parts[True]) if parts[True] else None,
        "without": scored(parts[False]) if parts[False] else None,
    }


def _rounds(point: Point) -> Sequence[int]:
    return [result.outcome.rounds for result in point.results]


def _value(values: Values) -> Any:
    return values[0] if len(values) == 1 else list(values)
