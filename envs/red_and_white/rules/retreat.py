"""Falling back and rallying (R4-R7)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.casualties import eliminate
from petrograd.envs.red_and_white.rules.geometry import (
    TOLERANCE,
    direction,
    full_length,
    point_at,
    project,
)
from petrograd.envs.red_and_white.rules.morale import morale_test
from petrograd.envs.red_and_white.rules.movement import move_dice, roll_distance, travel
from petrograd.envs.red_and_white.rules.paths import lay_route, lay_straight
from petrograd.envs.red_and_white.rules.placing import pack_up
from petrograd.envs.red_and_white.rules.terrain import going_at
from petrograd.envs.red_and_white.rules.units import (
    all_units,
    is_immobile,
    is_line,
    mobility_of,
    units_of,
)


@compiled
def give_ground(g: Record, r: Record, u: int, dx: float, dy: float, manner: int) -> None:
    """R5, C12, C13: a full move in one direction, FALLING_BACK or WITHDRAWING."""
    unit = g.pieces[u]
    if manner == k.FALLING_BACK:
        unit.falling_back, unit.defender = True, k.NONE
    if is_immobile(g, r, u):  # V10
        return
    rough = going_at(g, r, mobility_of(g, r, u), unit.x, unit.y) == k.ROUGH
    distance = roll_distance(g, u, move_dice(g, r, u, k.ROUGH if rough else k.CLEAR), 1.0)
    dx, dy = direction(dx, dy)
    if r.profiles[u].route == k.NONE:
        lay_straight(g, u, unit.x + dx * distance, unit.y + dy * distance)
    else:
        route = r.routes[r.profiles[u].route]
        along = project(route, unit.x, unit.y)[0]
        back, ahead = point_at(route, along - 1), point_at(route, along + 1)
        onward = (ahead[0] - back[0]) * dx + (ahead[1] - back[1]) * dy >= 0
        lay_route(g, u, route, full_length(route) if onward else 0.0)
    pack_up(g, r, u)
    travel(g, r, u, distance, manner)


@compiled
def test_losses(g: Record, r: Record) -> None:
    """R4: the end of a fire step."""
    for u in all_units(r):
        unit = g.pieces[u]
        tests = unit.lost >= r.tables.tests_after and unit.place == k.ON_TABLE and is_line(r, u)
        unit.lost = 0
        if tests and not morale_test(g, r, u, events.FOR_LOSSES)[0]:
            firer = g.pieces[unit.hit_by]
            give_ground(g, r, u, unit.x - firer.x, unit.y - firer.y, k.FALLING_BACK)


@compiled
def _is_home(r: Record, unit: Record, dx: float, dy: float) -> bool:
    return not (0 <= unit.x + dx * TOLERANCE <= r.width and 0 <= unit.y + dy * TOLERANCE <= r.depth)


@compiled
def rally(g: Record, r: Record) -> None:
    """R6, R7."""
    dx, dy = r.home[g.active, 0], r.home[g.active, 1]
    for u in units_of(r, g.active):
        unit = g.pieces[u]
        if unit.place != k.ON_TABLE or not (unit.pinned or unit.falling_back):
            continue
        if morale_test(g, r, u, events.TO_RALLY)[0]:
            unit.pinned = unit.falling_back = False
        elif unit.falling_back:
            give_ground(g, r, u, dx, dy, k.FALLING_BACK)
            if unit.moved and _is_home(r, unit, dx, dy):
                eliminate(g, r, u)
