"""The search for the value of the first key at which each side scores a half."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from petrograd.agents.scores import scored
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.seeds import derive_seed
from petrograd.evaluation.key_text import is_number
from petrograd.evaluation.sweep.points import Point, SweepDesign, SweepRunner

_HALVINGS = 6  # of a gap between fractions; whole numbers go on until they are neighbours
_TIGHTENINGS = 2  # of the bounds either side

Gap = tuple[Point, Point]


def check_searchable(design: SweepDesign) -> None:
    key, values = next(iter(design.axes.items()))
    if len(values) < 2 or not all(map(is_number, values)):
        raise InputError(f"to find the even value, give {key} two numbers to search between")


def find_even(sweep: SweepRunner) -> list[dict[str, Any]]:
    """Bisect, for each value of any second key; then play the nearest value on fresh seeds."""
    _halve(sweep, _gap_at_crossing, 64 if _is_whole(sweep.design) else _HALVINGS)
    _halve(sweep, _gaps_within_bounds, _TIGHTENINGS)
    lines = _lines(sweep)
    nearest = [_nearest(line) for line in lines]
    # The nearest was picked for its luck on these seeds, so they would flatter it.
    fresh = {
        f"{point.label} confirmed": replace(
            point.pairing, seed=derive_seed(point.pairing.seed, "confirm") % 2**31
        )
        for point in nearest
    }
    played = sweep.play_pairings(fresh, sweep.games)
    return [
        {
            "value": point.values[0],
            "crosses": _crossing(line) is not None,
            "between": _between(line, point),
            "changes": dict(zip(sweep.design.axes, point.values, strict=True)),
            **scored([result.outcome.score(0) for result in played[label]], point.games_per_seed),
            "seed": fresh[label].seed,
        }
        for line, point, label in zip(lines, nearest, fresh, strict=True)
    ]


def _lines(sweep: SweepRunner) -> list[list[Point]]:
    """The points so far, in the first key's order, for each value of any second."""
    lines: dict[str, list[Point]] = {}
    for point in sweep.points.values():
        lines.setdefault(repr(point.values[1:]), []).append(point)
    return [sorted(line, key=lambda point: point.values[0]) for line in lines.values()]


def _lean(point: Point) -> float:
    return float(scored(point.first_side)["score"] - 0.5)


def _crossing(line: list[Point]) -> Gap | None:
    return next(((a, b) for a, b in pairwise(line) if _lean(a) * _lean(b) <= 0), None)


def _nearest(line: list[Point]) -> Point:
    """An end of the crossing, unless the score jumps across a half there."""
    ends = [point for point in _crossing(line) or () if not _is_uneven(point)]
    return min(ends or line, key=lambda point: abs(_lean(point)))


def _bounds(line: list[Point]) -> tuple[Point | None, Point | None]:
    """The closest points, either side of the crossing, that are clearly uneven."""
    if not (ends := _crossing(line)):
        return None, None
    cut = line.index(ends[1])
    below, above = (filter(_is_uneven, side) for side in (line[cut - 1 :: -1], line[cut:]))
    return next(below, None), next(above, None)


def _between(line: list[Point], nearest: Point) -> list[float | None]:
    """No bounds if the nearest lies beyond them, for then the score moves both ways."""
    low, high = (None if end is None else end.values[0] for end in _bounds(line))
    value = nearest.values[0]
    beyond = (low is not None and value < low) or (high is not None and value > high)
    return [None, None] if beyond else [low, high]


def _gap_at_crossing(line: list[Point]) -> list[Gap]:
    return [ends] if (ends := _crossing(line)) else []


def _gaps_within_bounds(line: list[Point]) -> list[Gap]:
    low, high = _bounds(line)
    return [(a, b) for a, b in pairwise(line) if a is low or b is high]


def _halve(sweep: SweepRunner, gaps: Callable[[list[Point]], list[Gap]], times: int) -> None:
    whole = _is_whole(sweep.design)
    for _ in range(times):
        middles = []
        for a, b in (gap for line in _lines(sweep) for gap in gaps(line)):
            low, high = a.values[0], b.values[0]
            middle = (low + high) // 2 if whole else round((low + high) / 2, 10)
            middles += [(middle, *a.values[1:])] * (low < middle < high)
        sweep.play(middles)


def _is_whole(design: SweepDesign) -> bool:
    return all(isinstance(value, int) for value in next(iter(design.axes.values())))


def _is_uneven(point: Point) -> bool:
    low, high = scored(point.first_side, point.games_per_seed)["interval"]
    return not low <= 0.5 <= high
