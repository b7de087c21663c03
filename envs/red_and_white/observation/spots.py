"""What stands around a point of the table: both armies, the leaders and the objectives."""

import math

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.unit_values import (
    list_arms,
    stand_worth,
    strength,
    vulnerability,
)
from petrograd.envs.red_and_white.observation.features import put
from petrograd.envs.red_and_white.rules.fire import is_exposed
from petrograd.envs.red_and_white.rules.geometry import FAR
from petrograd.envs.red_and_white.rules.terrain import cell, cells_see, cover_at
from petrograd.envs.red_and_white.rules.units import all_units, leaders_of
from petrograd.envs.red_and_white.rules.victory import HOLDING


@compiled
def count_units(g: Record, r: Record) -> None:
    """List in `g.counted` the units on the table."""
    g.n_counted = 0
    for u in all_units(r):
        unit, counted = g.pieces[u], g.counted[g.n_counted]
        if unit.place != k.ON_TABLE:
            continue
        g.n_counted += 1
        counted.x, counted.y, counted.unit, counted.side = unit.x, unit.y, u, r.profiles[u].side
        counted.i, counted.j = cell(r, unit.x, unit.y)
        counted.strength, counted.exposed = strength(g, r, u), is_exposed(g, r, u)
        (bullet, shell), worth = vulnerability(g, r, u), stand_worth(g, r, u)
        counted.bullet, counted.shell = bullet * worth, shell * worth
        list_arms(g, r, u, counted, True)


@compiled
def nearness(squared: float, inches: float) -> float:
    """1 on the spot and a quarter at `inches`, from the square of a distance."""
    share = inches * inches / (inches * inches + squared)
    return share * share


@compiled
def squared_gap(a: Record, x: float, y: float) -> float:
    return float((a.x - x) ** 2 + (a.y - y) ** 2)


@compiled
def put_spot(g: Record, r: Record, side: int, x: float, y: float, out: Array, at: int) -> int:
    """The columns of SPOT. The acting piece is not among the friends."""
    at = _put_armies_around(g, r, side, x, y, out, at)
    leader = FAR * FAR
    for n in leaders_of(r, side):
        if g.pieces[n].place == k.ON_TABLE and n != g.actor:
            leader = min(leader, squared_gap(g.pieces[n], x, y))
    at = put(out, at, (nearness(leader, 2 * r.tables.command_radius),))
    at = _put_objectives_around(g, r, side, x, y, out, at)
    home = r.home[side, 0] * (x / r.width - 0.5) + r.home[side, 1] * (y / r.depth - 0.5)
    return put(out, at, (cover_at(r, x, y) / 2, -2 * home))


@compiled
def _put_armies_around(
    g: Record, r: Record, side: int, x: float, y: float, out: Array, at: int
) -> int:
    out[at : at + 6].fill(0)
    cavalry = weapons = seen_by = 0.0
    nearest, (i, j) = FAR * FAR, cell(r, x, y)
    for other in g.counted[: g.n_counted]:
        if other.unit == g.actor:
            continue
        gap, hostile = squared_gap(other, x, y), int(other.side != side)
        middling, wide = nearness(gap, 12.0), nearness(gap, 24.0)
        out[at + hostile] += other.strength * nearness(gap, 6.0) / 2
        out[at + 2 + hostile] += other.strength * middling / 4
        out[at + 4 + hostile] += other.strength * wide / 8
        if hostile:
            nearest = min(nearest, gap)
            cavalry += other.strength * wide * g.pieces[other.unit].mounted
            if gap <= other.longest**2 and cells_see(r, i, j, other.i, other.j):
                seen_by += other.strength
                weapons += (other.dice[k.MACHINE_GUNS] + other.dice[k.GUNS]) * wide
    for column in range(at, at + 6):
        out[column] = min(1.0, out[column])
    return put(out, at + 6, (cavalry / 2, weapons / 16, seen_by / 6, 8 / (8 + math.sqrt(nearest))))


@compiled
def _put_objectives_around(
    g: Record, r: Record, side: int, x: float, y: float, out: Array, at: int
) -> int:
    take_near = take_far = hold_near = hold_far = denies = 0.0
    for n in range(r.n_objectives):
        share, gap = r.objectives[n].value / r.points_at_stake, squared_gap(r.objectives[n], x, y)
        near, far = 2 * share * nearness(gap, 6.0), 1.5 * share * nearness(gap, 18.0)
        if g.holders[n] == side:
            hold_near, hold_far = hold_near + near, hold_far + far
        else:
            take_near, take_far = take_near + near, take_far + far
        if gap <= HOLDING**2 and g.holders[n] != 1 - side:  # W2
            denies += 2 * share * min(1.0, g.outlook.stakes[n].enemies)
    return put(out, at, (take_near, take_far, hold_near, hold_far, denies))
