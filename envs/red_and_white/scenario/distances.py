"""Maps that help agents find their way: the paths to each goal, and the nearest cover."""

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.state import MAX_GOALS

_ROUGH_COST = {k.FEET: 2.0, k.HOOVES: 2.2, k.WHEELS: 1.0, k.TRACKS: 1.0}  # from the dice of M1
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def write_ways(r: Record, goals: list[tuple[float, float]]) -> None:
    """Map the first MAX_GOALS goals, for each kind of mobility."""
    width, depth = int(r.width), int(r.depth)
    cover = r.cover[:width, :depth]
    r.nearest_cover[...] = k.NONE
    if cover.any():
        nearest = distance_transform_edt(cover == 0, return_distances=False, return_indices=True)
        r.nearest_cover[:width, :depth] = nearest.transpose(1, 2, 0)
    x, y = np.indices((width, depth)) + 0.5
    for mobility, rough in _ROUGH_COST.items():
        going = r.going[mobility, :width, :depth]
        edges = _edges(np.select([going == k.CLEAR, going == k.ROUGH], [1.0, rough], np.inf))
        for n, goal in enumerate(goals[:MAX_GOALS]):
            r.goals[n].x, r.goals[n].y = goal
            straight = np.hypot(x - goal[0], y - goal[1])
            inches, way = _paths(edges, straight, going != k.IMPASSABLE)
            r.distance[mobility, n, :width, :depth] = np.minimum(inches * 10, 65535)
            r.way[mobility, n, :width, :depth] = way


def _edges(cost: Array) -> tuple[Array, Array, Array]:
    """Each step from a cell to a neighbour, and its cost. None cuts an impassable corner."""
    width, depth = cost.shape
    padded, cells = np.pad(cost, 1, constant_values=np.inf), np.arange(cost.size).reshape(width, -1)

    def beside(dx: int, dy: int) -> Array:
        return padded[1 + dx : 1 + dx + width, 1 + dy : 1 + dy + depth]

    starts, ends, costs = [], [], []
    for dx, dy in _STEPS:
        usable = np.isfinite(cost + beside(dx, dy) + beside(dx, 0) + beside(0, dy))
        starts.append(cells[usable])
        ends.append(cells[usable] + dx * depth + dy)
        costs.append((cost + beside(dx, dy))[usable] / 2 * np.hypot(dx, dy))
    return np.concatenate(starts), np.concatenate(ends), np.concatenate(costs)


def _paths(edges: tuple[Array, ...], straight: Array, passable: Array) -> tuple[Array, Array]:
    """Each cell's distance to a goal and its next step. Where no path leads, go straight."""
    source, depth = straight.size, straight.shape[1]
    # The search starts from the cells nearest the goal, which may itself be impassable.
    gaps = np.where(passable, straight, np.inf).ravel()
    seeds = np.flatnonzero(np.isfinite(gaps) & (gaps <= gaps.min() + 1))
    extra = (np.full(len(seeds), source), seeds, gaps[seeds] + 1e-6)
    starts, ends, costs = (np.concatenate(pair) for pair in zip(edges, extra, strict=True))
    graph = csr_array((costs, (starts, ends)), shape=(source + 1, source + 1))
    found, parents = dijkstra(graph, indices=[source], return_predecessors=True)
    cells, inches, before = np.arange(source), found[0, :source], parents[0, :source]
    before = np.where((before < 0) | (before == source), cells, before)
    way = 3 * (before // depth - cells // depth + 1) + before % depth - cells % depth + 1
    inches = np.where(np.isfinite(inches), inches, straight.ravel())
    return inches.reshape(straight.shape), way.reshape(straight.shape)
