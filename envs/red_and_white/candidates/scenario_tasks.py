"""The task that a scenario sets a unit: to repair, to embark, to wait, or to leave."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import FAR, between, length
from petrograd.envs.red_and_white.rules.transport import (
    boarding_range,
    bulk,
    can_ride,
    room,
)
from petrograd.envs.red_and_white.rules.units import units_of

ACTIVE_SHARE = 0.75  # of its turns, a unit can count on moving in about this many


@compiled
def set_goal(goal: Record, x: float, y: float, field: int, stand_off: float, pull: float) -> None:
    goal.x, goal.y, goal.field, goal.stand_off, goal.pull = x, y, field, stand_off, pull
    goal.objective, goal.distance = k.NONE, 0.0


@compiled
def turns_left(g: Record, r: Record) -> int:
    """With this one."""
    return int(r.turns - g.round + 1)


@compiled
def must_leave(g: Record, r: Record, u: int) -> bool:
    """Whether a unit, or one aboard it, gains by leaving the table."""
    if r.profiles[u].exit_points or r.profiles[u].wins_by_exit:
        return True
    if r.profiles[u].capacity:
        for p in units_of(r, r.profiles[u].side):
            if g.pieces[p].carrier == u and (
                r.profiles[p].exit_points or r.profiles[p].wins_by_exit
            ):
                return True
    return False


@compiled
def nearest_exit(g: Record, r: Record, u: int) -> int:
    best, least = k.NONE, FAR
    for n in range(r.n_exits):
        if r.profiles[u].exits[n] and between(r.exits[n], g.pieces[u]) < least:
            best, least = n, between(r.exits[n], g.pieces[u])
    return best


@compiled
def find_errand(g: Record, r: Record, u: int) -> bool:
    """Aim at the task that the scenario sets this unit, if there is one."""
    aim, unit, profile = g.outlook.aim, g.pieces[u], r.profiles[u]
    g.outlook.patient = k.NONE
    if profile.errand.points and not unit.errand_done:
        set_goal(aim, profile.errand.x, profile.errand.y, k.NONE, profile.errand.within / 2, 1.0)
        return True
    leaves = must_leave(g, r, u)
    for p in units_of(r, profile.side):
        if r.profiles[p].repairer == k.NONE or g.pieces[p].place != k.ON_TABLE:
            continue
        if r.profiles[p].repairer != u:
            g.outlook.patient = p if g.pieces[p].immobile else g.outlook.patient
        elif g.pieces[p].immobile:
            set_goal(
                aim, g.pieces[p].x, g.pieces[p].y, k.NONE, r.profiles[p].repair_within / 2, 1.0
            )
            return True
        else:
            leaves = leaves or bool(r.profiles[p].wins_by_exit)  # it must clear the line
    n = nearest_exit(g, r, u)
    if n == k.NONE:
        return leaves and _aim_at_carrier(g, r, u)
    way_out = r.exits[n]
    spare = turns_left(g, r) - between(way_out, unit) / (ACTIVE_SHARE * g.outlook.stride)
    if (spare > 2 or not leaves) and _is_awaited(g, r, u):
        set_goal(aim, unit.x, unit.y, k.NONE, 0.0, 1.0)
        return True
    if leaves:
        set_goal(aim, way_out.x, way_out.y, way_out.goal, 0.0, 1.0)
    return leaves


@compiled
def _can_rescue(g: Record, r: Record, carrier: int, u: int) -> bool:
    return can_ride(g, r, u, carrier) and bulk(g, r, u) <= room(g, r, carrier)


@compiled
def _is_awaited(g: Record, r: Record, carrier: int) -> bool:
    for u in units_of(r, r.profiles[carrier].side):
        waits = r.profiles[u].exit_points and g.pieces[u].place == k.ON_TABLE
        if waits and _can_rescue(g, r, carrier, u):
            return True
    return False


@compiled
def _is_overbooked(g: Record, r: Record, carrier: int, u: int) -> bool:
    """Whether the units that are nearer to a carrier would leave no room for this one."""
    ship, left = g.pieces[carrier], room(g, r, carrier) - bulk(g, r, u)
    for other in units_of(r, r.profiles[u].side):
        waits = r.profiles[other].exit_points and g.pieces[other].place == k.ON_TABLE
        if waits and between(g.pieces[other], ship) < between(g.pieces[u], ship):
            left -= bulk(g, r, other)
    return left < 0


@compiled
def _aim_at_carrier(g: Record, r: Record, u: int) -> bool:
    """Make for the nearest carrier that can leave or, if that will be full, the next nearest."""
    best, second, least, next_least = k.NONE, k.NONE, FAR, FAR
    for carrier in units_of(r, r.profiles[u].side):
        leaves = r.profiles[carrier].capacity and nearest_exit(g, r, carrier) != k.NONE
        if leaves and _can_rescue(g, r, carrier, u):
            inches = between(g.pieces[carrier], g.pieces[u])
            if inches < least:
                best, least, second, next_least = carrier, inches, best, least
            elif inches < next_least:
                second, next_least = carrier, inches
    if second != k.NONE and _is_overbooked(g, r, best, u):
        best = second
    if best == k.NONE:
        return False
    ship, field = g.pieces[best], int(r.profiles[best].berth)
    if field != k.NONE and length(r.goals[field].x - ship.x, r.goals[field].y - ship.y) > 1:
        field = k.NONE
    set_goal(g.outlook.aim, ship.x, ship.y, field, boarding_range(r, best) - 1, 1.0)
    return True
