"""Distances, lines and polylines on the table (G2-G4)."""

import math

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record

TOLERANCE = 0.001  # G4
CONTACT = 2.0
FAR = 1e6


@compiled
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@compiled
def between(a: Record, b: Record) -> float:
    """G4: the distance between two things that have an x and a y."""
    return math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)


@compiled
def within(dx: float, dy: float, limit: float) -> bool:
    """G4: "within" includes the limit."""
    return dx * dx + dy * dy <= (limit + TOLERANCE) ** 2


@compiled
def direction(dx: float, dy: float) -> tuple[float, float]:
    """A vector scaled to length 1. One of no length points east."""
    size = length(dx, dy)
    return (dx / size, dy / size) if size > 1e-9 else (1.0, 0.0)


@compiled
def nearest_share(px: float, py: float, dx: float, dy: float) -> float:
    """How far along the segment from the origin to d, from 0 to 1, it passes nearest to p."""
    square = dx * dx + dy * dy
    return min(1.0, max(0.0, (px * dx + py * dy) / square)) if square > 1e-18 else 0.0


@compiled
def entry_share(box: Record, x: float, y: float, dx: float, dy: float) -> float:
    """How far along a segment, from 0 to 1, it first touches a rectangle; FAR if it never does."""
    enters_x, leaves_x = _crossing(x - box.x, dx, box.half_x)
    enters_y, leaves_y = _crossing(y - box.y, dy, box.half_y)
    enters = max(0.0, enters_x, enters_y)
    return enters if enters <= min(1.0, leaves_x, leaves_y) else FAR


@compiled
def _crossing(start: float, change: float, half: float) -> tuple[float, float]:
    half += 1e-9
    if abs(change) < 1e-12:
        return (-FAR, FAR) if abs(start) <= half else (FAR, -FAR)
    low, high = (-half - start) / change, (half - start) / change
    return min(low, high), max(low, high)


@compiled
def extend(line: Record, x: float, y: float) -> None:
    """Add a point to a polyline, unless it ends there already."""
    n = line.n
    step = length(x - line.x[n - 1], y - line.y[n - 1])
    if step > 1e-9:
        line.x[n], line.y[n], line.along[n] = x, y, line.along[n - 1] + step
        line.n += 1


@compiled
def full_length(line: Record) -> float:
    return float(line.along[line.n - 1])


@compiled
def segment_at(line: Record, along: float) -> int:
    """The number of the point at which the segment that holds `along` starts."""
    i = 0
    while i < line.n - 2 and line.along[i + 1] < along:
        i += 1
    return i


@compiled
def heading(line: Record, i: int) -> tuple[float, float]:
    """The direction of a polyline from its point `i` to the next."""
    size = line.along[i + 1] - line.along[i]
    return (line.x[i + 1] - line.x[i]) / size, (line.y[i + 1] - line.y[i]) / size


@entry
def point_at(line: Record, along: float) -> tuple[float, float]:
    if along >= full_length(line):
        return line.x[line.n - 1], line.y[line.n - 1]
    if along <= 0:
        return line.x[0], line.y[0]
    i = segment_at(line, along)
    dx, dy = heading(line, i)
    return line.x[i] + dx * (along - line.along[i]), line.y[i] + dy * (along - line.along[i])


@entry
def project(line: Record, x: float, y: float) -> tuple[float, float]:
    """How far along a polyline it passes nearest to a point, and how near."""
    along, least = 0.0, (x - line.x[0]) ** 2 + (y - line.y[0]) ** 2
    for i in range(line.n - 1):
        px, py = x - line.x[i], y - line.y[i]
        dx, dy = line.x[i + 1] - line.x[i], line.y[i + 1] - line.y[i]
        share = nearest_share(px, py, dx, dy)
        gap = (px - share * dx) ** 2 + (py - share * dy) ** 2
        if gap < least:
            along, least = line.along[i] + share * (line.along[i + 1] - line.along[i]), gap
    return along, math.sqrt(least)
