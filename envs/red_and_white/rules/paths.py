"""The path of a move, `g.path`, and what cuts it short (M12-M16, V4)."""

import math

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import (
    CONTACT,
    FAR,
    TOLERANCE,
    extend,
    full_length,
    heading,
    point_at,
    project,
    segment_at,
    within,
)
from petrograd.envs.red_and_white.rules.placing import overlaps
from petrograd.envs.red_and_white.rules.terrain import trace
from petrograd.envs.red_and_white.rules.units import all_units, is_ship, is_train, mobility_of

KEEP_OFF = 3.0  # M16
ROADSIDE = 1.0  # M13


@compiled
def lay_straight(g: Record, u: int, x: float, y: float) -> None:
    """M11."""
    g.path.n, g.path.x[0], g.path.y[0], g.path.along[0] = 1, g.pieces[u].x, g.pieces[u].y, 0.0
    extend(g.path, x, y)


@compiled
def lay_route(g: Record, u: int, route: Record, end: float) -> float:
    """M13, V4: step onto a route and follow it as far as `end`. Returns the step's length."""
    start, step = project(route, g.pieces[u].x, g.pieces[u].y)
    x, y = point_at(route, start)
    lay_straight(g, u, x, y)
    for n in range(route.n):
        i = n if end > start else route.n - 1 - n
        if min(start, end) < route.along[i] < max(start, end):
            extend(g.path, route.x[i], route.y[i])
    x, y = point_at(route, end)
    extend(g.path, x, y)
    return step


@compiled
def route_to(g: Record, r: Record, u: int, x: float, y: float) -> int:
    """M13, V4: the route that a piece would follow to a point, or NONE."""
    best, least = k.NONE, ROADSIDE + TOLERANCE
    for n in range(r.n_routes):
        if route_at(g, r, u, n):
            gap = project(r.routes[n], x, y)[1]
            if gap < least:
                best, least = n, gap
    return best


@compiled
def route_at(g: Record, r: Record, u: int, n: int) -> bool:
    """M13, V4: whether a piece stands at a route that it may follow."""
    own, route = r.profiles[u].route, r.routes[n]
    fits = n == own or (own == k.NONE and route.kind == k.HIGHWAY)
    return bool(fits) and within(project(route, g.pieces[u].x, g.pieces[u].y)[1], 0, ROADSIDE)


@compiled
def survey_path(g: Record, r: Record, u: int) -> tuple[float, float, bool]:
    """M12, M14: how far the ground lets a piece go, where it turns rough, and if it is wired."""
    path = g.path
    stop, rough, wire = full_length(path), FAR, False
    if r.profiles[u].route == k.NONE:
        mobility = mobility_of(g, r, u)
        for i in range(path.n - 1):
            x, y = path.x[i], path.y[i]
            ahead = trace(g, r, mobility, x, y, path.x[i + 1] - x, path.y[i + 1] - y)
            stop, rough = min(stop, path.along[i] + ahead[0]), min(rough, path.along[i] + ahead[1])
            wire = wire or ahead[2]
    return stop, rough, wire


@compiled
def gather_near(g: Record, r: Record, u: int, distance: float) -> None:
    """List, in `g.near`, the other units that could get in the way of a move of this length."""
    unit, n = g.pieces[u], 0
    for other in all_units(r):
        piece = g.pieces[other]
        near = within(piece.x - unit.x, piece.y - unit.y, distance + KEEP_OFF)
        if near and other != u and piece.place == k.ON_TABLE:
            g.near[n] = other
            n += 1
    g.n_near = n


@compiled
def _clearance(r: Record, u: int, other: int, charging: bool) -> float:
    """M16, C2, V4: how near a moving unit may come to another; 0 if it passes through."""
    if r.profiles[other].side == r.profiles[u].side:
        same_line = is_train(r, u) and r.profiles[other].route == r.profiles[u].route
        return CONTACT if same_line else 0.0
    if charging:
        return 0.0 if is_ship(r, other) else CONTACT
    return 0.0 if is_ship(r, u) else KEEP_OFF


@compiled
def halted_at(g: Record, r: Record, u: int, stop: float, charging: bool) -> float:
    """M16, C2, V4: how far along the path, up to `stop`, the units in `g.near` let a unit go."""
    path = g.path
    for n in range(g.n_near):
        berth = _clearance(r, u, g.near[n], charging)
        if berth == 0:
            continue
        other = g.pieces[g.near[n]]
        for i in range(path.n - 1):
            dx, dy = heading(path, i)
            px, py = other.x - path.x[i], other.y - path.y[i]
            ahead, aside = px * dx + py * dy, px * dy - py * dx
            if ahead > 1e-6 and abs(aside) < berth:
                meets = path.along[i] + max(0.0, ahead - math.sqrt(berth**2 - aside**2))
                if meets <= path.along[i + 1]:
                    stop = min(stop, meets)
    return stop


@compiled
def backed_off(g: Record, along: float) -> float:
    """M15: move back along the path until clear of the units in `g.near`."""
    path, n = g.path, 0
    x, y = point_at(path, along)
    while n < g.n_near and along > 0:
        other = g.pieces[g.near[n]]
        n += 1
        if overlaps(other.x - x, other.y - y):
            i = segment_at(path, along)
            dx, dy = heading(path, i)
            px, py = other.x - path.x[i], other.y - path.y[i]
            clear = px * dx + py * dy - math.sqrt(max(0.0, CONTACT**2 - (px * dy - py * dx) ** 2))
            along, n = path.along[i] + max(0.0, clear), 0
            x, y = point_at(path, along)
    return along
