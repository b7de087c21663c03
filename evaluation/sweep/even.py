"""The search for the value of the first key at which each side scores a half."""

from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.seeds import derive_seed
from petrograd.evaluation.statistics import scored
from petrograd.evaluation.sweep.points import Plan, Point, Series, Values, is_number

_HALVINGS = 6  # of a gap between fractions; whole numbers go on until they are neighbours


def check_searchable(plan: Plan) -> None:
    key, values = next(iter(plan.axes.items()))
    if len(values) < 2 or not all(map(is_number, values)):
        raise InputError(f"to find the even value, give {key} two numbers to search between")


def find_even(series: Series) -> list[dict[str, Any]]:
    """Bisect, for each value of any second key; then play the nearest value on fresh seeds."""
    first, *others = series.plan.axes.values()
    rests = list(product(*others))
    whole = all(isinstance(value, int) for value in first)
    for _ in range(64 if whole else _HALVINGS):
        middles = [(_middle(_line(series, rest), whole), *rest) for rest in rests]
        series.play(values for values in middles if values[0] is not None)
    nearest = [min(_line(series, rest), key=lambda point: abs(_lean(point))) for rest in rests]
    # The nearest was picked for its luck on these seeds, so they would flatter it.
    fresh = {
        f"{point.label} confirmed": replace(
            point.pairing, seed=derive_seed(point.pairing.seed, "confirm") % 2**31
        )
        for point in nearest
    }
    played = series.play_pairings(fresh)
    return [
        {
            **_found(_line(series, point.values[1:]), point),
            "changes": dict(zip(series.plan.axes, point.values, strict=True)),
            **scored([result.outcome.score(0) for result in played[label]]),
            "seed": fresh[label].seed,
        }
        for point, label in zip(nearest, fresh, strict=True)
    ]


def _line(series: Series, rest: Values) -> list[Point]:
    on_it = (point for point in series.points.values() if point.values[1:] == rest)
    return sorted(on_it, key=lambda point: point.values[0])


def _lean(point: Point) -> float:
    return float(scored(point.first_side)["score"] - 0.5)


def _crossing(line: list[Point]) -> tuple[Point, Point] | None:
    return next(((a, b) for a, b in pairwise(line) if _lean(a) * _lean(b) <= 0), None)


def _middle(line: list[Point], whole: bool) -> float | None:
    if not (ends := _crossing(line)):
        return None
    low, high = (point.values[0] for point in ends)
    middle = (low + high) // 2 if whole else round((low + high) / 2, 10)
    return middle if low < middle < high else None


def _found(line: list[Point], nearest: Point) -> dict[str, Any]:
    """`between`: the closest values tried, either side of the crossing, that are clearly uneven."""
    ends = _crossing(line)
    if not ends:
        return {"value": nearest.values[0], "crosses": False, "between": [None, None]}
    below, above = ends[0].values[0], ends[1].values[0]
    uneven = [point.values[0] for point in line if _is_uneven(point)]
    low = max((value for value in uneven if value <= below), default=None)
    high = min((value for value in uneven if value >= above), default=None)
    return {"value": nearest.values[0], "crosses": True, "between": [low, high]}


def _is_uneven(point: Point) -> bool:
    low, high = scored(point.first_side)["interval"]
    return not low <= 0.5 <= high
