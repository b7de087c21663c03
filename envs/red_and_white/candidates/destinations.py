"""The short list of things that a unit might do in step 3 (G8). `moves` assesses them."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.goals import path_distance
from petrograd.envs.red_and_white.candidates.scenario_tasks import nearest_exit, set_goal
from petrograd.envs.red_and_white.candidates.unit_values import hundredths, propose
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.geometry import (
    FAR,
    between,
    direction,
    length,
    point_at,
    project,
)
from petrograd.envs.red_and_white.rules.movement import PUSH, move_dice
from petrograd.envs.red_and_white.rules.paths import ROADSIDE
from petrograd.envs.red_and_white.rules.terrain import cell, going_at, share_on_table, trace
from petrograd.envs.red_and_white.rules.transport import (
    boarding_range,
    boarding_refusal,
    landing_refusal,
)
from petrograd.envs.red_and_white.rules.units import is_foot, is_limbered, mobility_of, units_of

LONG = 1.7  # a long move, in mean moves
_HERE = 4  # in `r.way`: there is no next cell
_TURNS = ((0.77, 0.64), (0.77, -0.64), (0.0, 1.0), (0.0, -1.0), (-1.0, 0.0))  # cosines and sines
_LANDINGS = ((1.0, 0.0), (0.71, 0.71), (0.71, -0.71), (0.0, 1.0), (0.0, -1.0), (-0.71, 0.71),
             (-0.71, -0.71), (-1.0, 0.0))  # fmt: skip


@compiled
def main_goal(g: Record) -> Record:
    return g.outlook.aim if g.outlook.aim.pull > 0 else g.outlook.post


@compiled
def _waypoint(g: Record, r: Record, u: int, goal: Record) -> tuple[float, float]:
    """A far point on the best path to a goal that the unit can go straight to."""
    unit, mobility = g.pieces[u], mobility_of(g, r, u)
    if goal.field == k.NONE:
        return goal.x, goal.y
    steps = int(g.outlook.stride * LONG)
    while True:
        i, j = cell(r, unit.x, unit.y)
        taken, all_clear = 0, r.going[mobility, i, j] == k.CLEAR
        while taken < steps and r.way[mobility, goal.field, i, j] != _HERE:
            way = int(r.way[mobility, goal.field, i, j])
            i, j, taken = i + way // 3 - 1, j + way % 3 - 1, taken + 1
            all_clear = all_clear and r.going[mobility, i, j] == k.CLEAR
        if taken == 0:
            return goal.x, goal.y
        x, y = i + 0.5, j + 0.5
        stop, rough, _ = trace(g, r, mobility, unit.x, unit.y, x - unit.x, y - unit.y)
        if taken == 1 or (stop == FAR and (rough == FAR or not all_clear or taken <= 4)):
            return x, y
        steps = taken * 3 // 4


@compiled
def _head(g: Record, r: Record, u: int, kind: int, dx: float, dy: float) -> None:
    unit = g.pieces[u]
    share = share_on_table(r, unit.x, unit.y, dx, dy)
    row = propose(g, kind, u, k.NONE, unit.x + dx * share, unit.y + dy * share)
    g.candidates[row].may_trim = kind == k.MOVE


@compiled
def propose_marches(g: Record, r: Record, u: int) -> None:
    """Moves across country: to each goal, to either side, back, at the enemy, and into cover."""
    outlook, unit, long = g.outlook, g.pieces[u], g.outlook.stride * LONG
    dx, dy = -r.home[r.profiles[u].side, 0], -r.home[r.profiles[u].side, 1]
    for goal in (outlook.post, outlook.aim):
        if goal.pull > 0 and goal.distance > 1:
            x, y = _waypoint(g, r, u, goal)
            dx, dy = direction(x - unit.x, y - unit.y)
            _head(g, r, u, k.MOVE, x - unit.x, y - unit.y)
    _head(g, r, u, k.MOVE, dx * outlook.stride / 2, dy * outlook.stride / 2)
    for cos, sin in _TURNS:
        _head(g, r, u, k.MOVE, (dx * cos - dy * sin) * long, (dx * sin + dy * cos) * long)
    if is_foot(g, r, u) or r.profiles[u].type == k.BATTERY:
        for ahead in (0.0, outlook.stride):
            _propose_cover(g, r, u, unit.x + dx * ahead, unit.y + dy * ahead)
    if r.profiles[u].type == k.BATTERY and not is_limbered(g, r, u):
        _head(g, r, u, k.PUSH, dx * (PUSH - 0.01), dy * (PUSH - 0.01))
    if outlook.nearest != k.NONE and between(g.pieces[outlook.nearest], unit) < 24:
        ex, ey = direction(
            g.pieces[outlook.nearest].x - unit.x, g.pieces[outlook.nearest].y - unit.y
        )
        if abs(ex * dx + ey * dy) < 0.95:
            _head(g, r, u, k.MOVE, ex * long, ey * long)
            _head(g, r, u, k.MOVE, -ex * long, -ey * long)


@compiled
def propose_other_objective(g: Record, r: Record, u: int) -> None:
    outlook, unit, nearest, least = g.outlook, g.pieces[u], k.NONE, FAR
    for n in range(r.n_objectives):
        is_goal = n == outlook.aim.objective or n == outlook.post.objective
        if not is_goal and 1 < outlook.stakes[n].distance < least:
            nearest, least = n, outlook.stakes[n].distance
    if nearest != k.NONE:
        set_goal(outlook.other, r.objectives[nearest].x, r.objectives[nearest].y, nearest, 0.0, 1.0)
        x, y = _waypoint(g, r, u, outlook.other)
        _head(g, r, u, k.MOVE, x - unit.x, y - unit.y)


@compiled
def _propose_cover(g: Record, r: Record, u: int, x: float, y: float) -> None:
    i, j = cell(r, x, y)
    x, y = r.nearest_cover[i, j, 0] + 0.5, r.nearest_cover[i, j, 1] + 0.5
    last = g.candidates[g.n_candidates - 1]
    near = 1 < length(x - g.pieces[u].x, y - g.pieces[u].y) < g.outlook.stride * LONG
    if x > 0 and near and (last.x != x or last.y != y):
        propose(g, k.MOVE, u, k.NONE, x, y)


@compiled
def propose_roads(g: Record, r: Record, u: int) -> None:
    """For each road at hand, the move along it that ends nearest the goal."""
    unit, goal, mobility = g.pieces[u], main_goal(g), mobility_of(g, r, u)
    reach = 5.0 * move_dice(g, r, u, k.ROAD)
    for n in range(r.n_routes):
        road = r.routes[n]
        start, gap = project(road, unit.x, unit.y) if road.kind == k.HIGHWAY else (0.0, FAR)
        if gap > ROADSIDE:
            continue
        best, least = start, goal.distance - 1
        for along in (project(road, goal.x, goal.y)[0], start - reach, start + reach):
            x, y = point_at(road, along)
            inches = path_distance(r, mobility, goal, x, y)
            if inches < least:
                best, least = along, inches
        if best != start:
            x, y = point_at(road, best)
            propose(g, k.FOLLOW, u, k.NONE, x, y)


@compiled
def propose_voyages(g: Record, r: Record, u: int) -> None:
    """Moves of a train or a ship: abreast of each goal, and a short or a long way up or down."""
    outlook, route = g.outlook, r.routes[r.profiles[u].route]
    start = project(route, g.pieces[u].x, g.pieces[u].y)[0]
    for goal in (outlook.aim, outlook.post):
        if goal.pull > 0:
            x, y = point_at(route, project(route, goal.x, goal.y)[0])
            propose(g, k.FOLLOW, u, k.NONE, x, y)
    for share in (0.5, -0.5, LONG, -LONG):
        x, y = point_at(route, start + share * outlook.stride)
        propose(g, k.FOLLOW, u, k.NONE, x, y)


@compiled
def propose_landings(g: Record, r: Record, u: int) -> None:
    unit, goal = g.pieces[u], main_goal(g)
    dx, dy = direction(goal.x - unit.x, goal.y - unit.y)
    reach = boarding_range(r, unit.carrier) - 0.05
    for cos, sin in _LANDINGS:
        x = hundredths(unit.x + (dx * cos - dy * sin) * reach)
        y = hundredths(unit.y + (dx * sin + dy * cos) * reach)
        if landing_refusal(g, r, u, x, y) == no.ALLOWED:
            propose(g, k.LAND, u, k.NONE, x, y)


@compiled
def propose_changes(g: Record, r: Record, u: int) -> None:
    """Unlimbering, mounting and dismounting, boarding, and leaving the table."""
    unit = g.pieces[u]
    if is_limbered(g, r, u):
        propose(g, k.UNLIMBER, u, k.NONE, 0.0, 0.0)
    if r.profiles[u].type == k.CAVALRY and going_at(g, r, k.HOOVES, unit.x, unit.y) != k.IMPASSABLE:
        propose(g, k.DISMOUNT if unit.mounted else k.MOUNT, u, k.NONE, 0.0, 0.0)
    for carrier in units_of(r, r.profiles[u].side):
        if r.profiles[carrier].capacity and boarding_refusal(g, r, u, carrier) == no.ALLOWED:
            propose(g, k.BOARD, u, carrier, 0.0, 0.0)
    n = nearest_exit(g, r, u)
    if n != k.NONE and between(r.exits[n], unit) < g.outlook.stride * LONG:
        propose(g, k.EXIT, u, k.NONE, r.exits[n].x, r.exits[n].y)
