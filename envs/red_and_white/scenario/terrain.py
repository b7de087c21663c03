"""Laying out the table: cells (T1-T4), what blocks sight (T6), and routes."""

from itertools import pairwise

import numpy as np

from petrograd.envs.core.errors import InputError, Key, NoEffect
from petrograd.envs.core.io.documents import warn
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.schema import Terrain
from petrograd.envs.red_and_white.state import MAX_BLOCKERS, MAX_ROUTES

_ROAD_WIDTH = 2.0  # T1

_C, _R, _X = k.CLEAR, k.ROUGH, k.IMPASSABLE
# T3, M1: the cover, and the going for FEET, HOOVES, WHEELS and TRACKS.
_EFFECTS = {
    k.OPEN: (k.NO_COVER, _C, _C, _C, _C),
    k.HILL: (k.NO_COVER, _C, _C, _C, _C),
    k.WOODS: (k.SOFT_COVER, _R, _R, _X, _R),
    k.BUILDINGS: (k.HARD_COVER, _R, _R, _X, _R),
    k.TRENCH: (k.HARD_COVER, _R, _R, _X, _R),
    k.BREASTWORK: (k.HARD_COVER, _R, _R, _X, _R),
    k.WIRE: (k.NO_COVER, _R, _X, _X, _R),
    k.WATER: (k.NO_COVER, _X, _X, _X, _X),
}
_BLOCKS_SIGHT = ("hill", "woods", "buildings")


def check_on_table(r: Record, key: Key, *points: tuple[float, float]) -> None:
    for x, y in points:
        if not (0 <= x <= r.width and 0 <= y <= r.depth):
            raise InputError(f'({x:g}, {y:g}) is off the table, {r.width}" by {r.depth}"', key)


def nearest_on_table(r: Record, at: tuple[float, float]) -> tuple[float, float]:
    x, y = np.clip(at, 0, (r.width, r.depth)).round(2).tolist()
    return x, y


def write_rectangle(r: Record, key: Key, box: Record, area: tuple[float, ...]) -> None:
    x1, y1, x2, y2 = area
    check_on_table(r, key, (x1, y1), (x2, y2))
    if x1 >= x2 or y1 >= y2:
        raise InputError("an area is [west, south, east, north], with some width and depth", key)
    box.x, box.y = (x1 + x2) / 2, (y1 + y2) / 2
    box.half_x, box.half_y = (x2 - x1) / 2, (y2 - y1) / 2


def write_landscape(r: Record, features: list[Terrain]) -> None:
    x, y = np.ogrid[: r.width, : r.depth]
    x, y = x + 0.5, y + 0.5
    # T2: the number of the last feature that covers each cell, or 0.
    topmost, road = np.zeros((r.width, r.depth), int), np.zeros((r.width, r.depth), bool)
    for n, feature in enumerate(features, 1):
        key = "terrain", n
        if feature.area:
            _write_area(r, key, feature.kind, feature.area)
            x1, y1, x2, y2 = feature.area
            cells = (x1 <= x) & (x <= x2) & (y1 <= y) & (y <= y2)
            if not cells.any() and feature.kind not in _BLOCKS_SIGHT:
                raise InputError('it covers the centre of no 1" cell; widen it (rule T2)', key)
            topmost[cells] = n
        elif feature.line:
            _write_route(r, key, feature.kind, feature.line)
            if feature.width:
                topmost[_near(feature.line, x, y, feature.width / 2)] = n
            elif feature.kind == "road":
                road |= _near(feature.line, x, y, _ROAD_WIDTH / 2)
    for n, feature in enumerate(features, 1):
        if feature.area and feature.kind not in _BLOCKS_SIGHT and n not in topmost:
            warn(NoEffect("features listed later cover all of it (rule T2)", ["terrain", n]))
    kinds = [k.TERRAIN.index(feature.kind) if feature.area else k.WATER for feature in features]
    _write_cells(r, np.array([k.OPEN, *kinds])[topmost], road)


def _write_cells(r: Record, terrain: Array, road: Array) -> None:
    effects = np.array(list(_EFFECTS.values()))[terrain].transpose(2, 0, 1)
    r.terrain[: r.width, : r.depth], r.cover[: r.width, : r.depth] = terrain, effects[0]
    r.going[:, : r.width, : r.depth] = np.where(road & (terrain != k.WIRE), _C, effects[1:])  # T4
    r.obstacles[:, 1:, 1:] = (r.going != _C).cumsum(1).cumsum(2)


def _write_area(r: Record, key: Key, kind: str, area: tuple[float, ...]) -> None:
    n = int(r.blockers).bit_length()
    blocks = kind in _BLOCKS_SIGHT
    if blocks and n == MAX_BLOCKERS:
        raise InputError(f"a table holds at most {MAX_BLOCKERS} hills, woods and buildings", key)
    write_rectangle(r, key, r.rectangles[n] if blocks else r.rectangles[:1].copy()[0], area)
    if blocks:
        r.blockers |= 1 << n
        r.hills |= (kind == "hill") << n
        for masks, low, high in ((r.columns, area[0], area[2]), (r.rows, area[1], area[3])):
            centres = np.arange(len(masks)) + 0.5
            masks[centres < low, 0] |= 1 << n
            masks[centres > high, 1] |= 1 << n


def _write_route(r: Record, key: Key, kind: str, line: list[tuple[float, float]]) -> None:
    check_on_table(r, key, *line)
    if r.n_routes == MAX_ROUTES:
        raise InputError(f"a table holds at most {MAX_ROUTES} roads, railways and waterways", key)
    lengths = np.hypot(*np.diff(line, axis=0).T)
    if lengths.min() < 0.1:
        raise InputError("the line names the same point twice in a row", key)
    route, n = r.routes[r.n_routes], len(line)
    route.kind, route.n = k.ROUTES.index(kind), n
    route.x[:n], route.y[:n] = np.transpose(line)
    route.along[1:n] = lengths.cumsum()
    r.n_routes += 1


def _near(line: list[tuple[float, float]], x: Array, y: Array, limit: float) -> Array:
    """Which of the points (x, y) are within `limit` of a polyline."""
    near: Array = np.zeros(np.broadcast(x, y).shape, bool)
    for (x1, y1), (x2, y2) in pairwise(line):
        dx, dy = x2 - x1, y2 - y1
        share = np.clip(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1)
        near |= np.hypot(x - x1 - share * dx, y - y1 - share * dy) <= limit + 1e-9
    return near
