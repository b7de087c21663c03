"""From a sweep's games to its metrics."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from petrograd.agents.scores import mean_interval, scored, summarize
from petrograd.envs.core.jit.structs import Array
from petrograd.evaluation.paired_difference import paired_difference
from petrograd.evaluation.sweep.forcing import force_use
from petrograd.evaluation.sweep.points import Point, SweepDesign, SweepRunner, Values
from petrograd.evaluation.sweep.use import measure_use
from petrograd.evaluation.sweep.verdicts import NOT_USED, verdict_of


def point_metrics(design: SweepDesign, point: Point) -> dict[str, Any]:
    """A match's metrics, and more on its length and its tallies."""
    spec = point.pairing.registry.spec
    return {
        "value": _value(point.values),
        "label": point.label,
        "changes": dict(zip(design.axes, point.values, strict=True)),
        **summarize(spec, point.results),
        "first_side": scored(point.first_side, point.games_per_seed),
        "rounds_interval": mean_interval(_rounds(point).tolist()),
        "tallies": {name: _tally(point, name) for name in spec.tallies},
    }


def comparisons(sweep: SweepRunner) -> Iterator[tuple[str, bool, Point, Point]]:
    """Along each key, each listed value against the first and against the one before it."""
    for values in sweep.design.grid():
        for axis, (key, listed) in enumerate(sweep.design.axes.items()):
            line = [sweep[(*values[:axis], value, *values[axis + 1 :])] for value in listed]
            at = [point.label for point in line].index(sweep[values].label)
            for other in sorted({0, at - 1}) if at else ():
                yield key, other == 0, line[at], line[other]


def differences(sweep: SweepRunner, forcing: bool = True) -> list[dict[str, Any]]:
    """With `forcing`, what was not used is tried by force."""
    found = []
    for key, from_first, point, other in comparisons(sweep):
        difference = {"key": key, "from_first": from_first, **_difference(sweep, point, other)}
        unused = forcing and from_first and difference["verdict"] == NOT_USED
        found.append({**difference, "forced": force_use(sweep, key, point) if unused else []})
    return found


def _difference(sweep: SweepRunner, point: Point, other: Point) -> dict[str, Any]:
    if (labels := (point.label, other.label)) not in sweep.uses:
        sweep.uses[labels] = measure_use(sweep.pool, point, other, sweep.replayed)
    per, shared = point.games_per_seed, min(len(point.results), len(other.results))
    point, other = (replace(each, results=each.results[:shared]) for each in (point, other))
    longer = (_rounds(point) - _rounds(other)).tolist()
    found = {
        "value": _value(point.values),
        "against": _value(other.values),
        **paired_difference(point.scores, other.scores, per, sweep.z),
        "first_side": paired_difference(point.first_side, other.first_side, per, sweep.z),
        "rounds": {"difference": float(np.mean(longer)), "interval": mean_interval(longer)},
        "identical": [r.outcome for r in point.results] == [r.outcome for r in other.results],
        "capped": fmean(r.outcome.capped for r in (*point.results, *other.results)),
        "in_play": sweep.uses[labels],
    }
    return {**found, "verdict": verdict_of(found)}


def _tally(point: Point, name: str) -> dict[str, Any]:
    """How often, and the first side's score in the games with it and without."""
    parts: dict[bool, list[float]] = {True: [], False: []}
    for result in point.results:
        parts[result.outcome.tallies[name]].append(result.outcome.score(0))
    often = scored([result.outcome.tallies[name] for result in point.results], point.games_per_seed)
    return {
        "share": often["score"],
        "interval": often["interval"],
        "with": scored(parts[True], point.games_per_seed) if parts[True] else None,
        "without": scored(parts[False], point.games_per_seed) if parts[False] else None,
    }


def _rounds(point: Point) -> Array:
    """The mean length of each seed's games."""
    rounds = [result.outcome.rounds for result in point.results]
    means: Array = np.reshape(rounds, (-1, point.games_per_seed)).mean(1)
    return means


def _value(values: Values) -> Any:
    return values[0] if len(values) == 1 else list(values)
