"""Terrain and sight (T)."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import FAR, length, project, within

SIGHT_IN_WOODS = 12.0  # T7
SHORT_OF = 0.01  # M14: how far short of impassable ground a move stops


@compiled
def cell(r: Record, x: float, y: float) -> tuple[int, int]:
    """T2: the cell that holds a point."""
    return max(0, min(int(x), r.width - 1)), max(0, min(int(y), r.depth - 1))


@compiled
def on_table(r: Record, x: float, y: float) -> bool:
    return bool(0 <= x <= r.width and 0 <= y <= r.depth)


@compiled
def cover_at(r: Record, x: float, y: float) -> int:
    return int(r.cover[cell(r, x, y)])


@compiled
def is_cut(g: Record, i: int, j: int) -> bool:
    return bool((g.cut_wire[i, j >> 3] >> (j & 7)) & 1)


@compiled
def going(g: Record, r: Record, mobility: int, i: int, j: int) -> int:
    """T3, T4, T8: whether a cell is CLEAR, ROUGH or IMPASSABLE."""
    ground = int(r.going[mobility, i, j])
    if ground != k.CLEAR and r.terrain[i, j] == k.WIRE and is_cut(g, i, j):
        return k.CLEAR
    return ground


@compiled
def going_at(g: Record, r: Record, mobility: int, x: float, y: float) -> int:
    i, j = cell(r, x, y)
    return going(g, r, mobility, i, j)


@compiled
def share_on_table(r: Record, x: float, y: float, dx: float, dy: float) -> float:
    """M14: how much of a segment, from 0 to 1, lies before the table's edge."""
    share = 1.0
    if not 0 <= x + dx <= r.width:
        share = ((r.width if dx > 0 else 0) - x) / dx
    if not 0 <= y + dy <= r.depth:
        share = min(share, ((r.depth if dy > 0 else 0) - y) / dy)
    return share


@compiled
def _all_clear(r: Record, mobility: int, west: int, south: int, east: int, north: int) -> bool:
    counts = r.obstacles[mobility]
    up_to_east = counts[east + 1, north + 1] - counts[east + 1, south]
    return bool(up_to_east == counts[west, north + 1] - counts[west, south])


@compiled
def trace(
    g: Record, r: Record, mobility: int, x: float, y: float, dx: float, dy: float
) -> tuple[float, float, bool]:
    """M12, M14: walk the cells under a segment.

    Returns the inches at which a move along it must stop and at which it first touches rough
    ground, each FAR if it never does, and whether it touches wire.
    """
    size, share = length(dx, dy), share_on_table(r, x, y, dx, dy)
    stop, rough, wire = (FAR if share == 1 else share * size), FAR, False
    i, j = cell(r, x, y)
    last_i, last_j = cell(r, x + dx * share, y + dy * share)
    if _all_clear(r, mobility, min(i, last_i), min(j, last_j), max(i, last_i), max(j, last_j)):
        return stop, rough, wire
    pace_i = size / abs(dx) if last_i != i else FAR
    pace_j = size / abs(dy) if last_j != j else FAR
    next_i = (i + 1 - x if dx > 0 else x - i) * pace_i
    next_j = (j + 1 - y if dy > 0 else y - j) * pace_j
    entered = 0.0
    while True:
        ground = going(g, r, mobility, i, j)
        if ground == k.IMPASSABLE:
            stop = min(stop, max(0.0, entered - SHORT_OF))
        elif ground == k.ROUGH:
            rough, wire = min(rough, entered), wire or r.terrain[i, j] == k.WIRE
        if i != last_i and (j == last_j or next_i <= next_j):
            i, entered, next_i = i + (1 if dx > 0 else -1), next_i, next_i + pace_i
        elif j != last_j:
            j, entered, next_j = j + (1 if dy > 0 else -1), next_j, next_j + pace_j
        else:
            return stop, rough, wire


@compiled
def cut_wire(g: Record, r: Record, distance: float) -> None:
    """T8: remove the wire along the first `distance` inches of the path."""
    x, y, reach = g.path.x[0], g.path.y[0], distance + 1
    first_i, first_j = cell(r, x - reach, y - reach)
    last_i, last_j = cell(r, x + reach, y + reach)
    for i in range(first_i, last_i + 1):
        for j in range(first_j, last_j + 1):
            if r.terrain[i, j] == k.WIRE and within(project(g.path, i + 0.5, j + 0.5)[1], 0.0, 1.0):
                g.cut_wire[i, j >> 3] |= 1 << (j & 7)
                g.wire_cuts += 1


@entry
def sees(r: Record, x: float, y: float, to_x: float, to_y: float) -> bool:
    """T6, T7: whether there is sight between two points."""
    i, j = cell(r, x, y)
    to_i, to_j = cell(r, to_x, to_y)
    return cells_see(r, i, j, to_i, to_j)


@compiled
def cells_see(r: Record, i: int, j: int, to_i: int, to_j: int) -> bool:
    """T6, T7 between two cells."""
    here, there = r.terrain[i, j], r.terrain[to_i, to_j]
    dx, dy = float(to_i - i), float(to_j - j)
    if (here == k.WOODS or there == k.WOODS) and not within(dx, dy, SIGHT_IN_WOODS):
        return False
    west, east, south, north = r.columns[i, 0], r.columns[i, 1], r.rows[j, 0], r.rows[j, 1]
    to_west, to_east = r.columns[to_i, 0], r.columns[to_i, 1]
    to_south, to_north = r.rows[to_j, 0], r.rows[to_j, 1]
    # A rectangle can block only if it holds neither end, and both ends are not beyond one side.
    suspects = r.hills if here == k.HILL or there == k.HILL else r.blockers
    suspects &= (west | east | south | north) & (to_west | to_east | to_south | to_north)
    suspects &= ~(west & to_west | east & to_east | south & to_south | north & to_north)
    n = 0
    while suspects:
        if suspects & 1:
            box = r.rectangles[n]
            offset = (box.x - i - 0.5) * dy - (box.y - j - 0.5) * dx
            if abs(offset) < box.half_x * abs(dy) + box.half_y * abs(dx) - 1e-9:
                return False
        suspects >>= 1
        n += 1
    return True
