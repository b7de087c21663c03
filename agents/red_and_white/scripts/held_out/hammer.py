"""`hammer`: the army hunts as a pack, to break the enemy's morale one unit at a time.

All its units agree on a quarry: the enemy that is near, dangerous and least supported, which is
usually on a flank. They close on it together and all fire on it. Objectives come second.
"""

import math

from petrograd.agents.red_and_white.scripts.held_out.situation import (
    best_charge,
    exchange,
    holds_fire,
    is_late,
    is_ordinary,
    jitter,
    moves_nearer,
)
from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.goals import is_support
from petrograd.envs.red_and_white.candidates.unit_values import firepower, health, strength
from petrograd.envs.red_and_white.rules.geometry import FAR, between, length
from petrograd.envs.red_and_white.rules.terrain import trace
from petrograd.envs.red_and_white.rules.units import mobility_of, units_of

_SUPPORTING = 14.0  # inches within which the quarry's friends count against it
_HERD = 9.0  # inches from the army's centre that are near enough
_RIFLE_RANGE = 5.0


@compiled
def choose_as_hammer(g: Record, r: Record, parameters: Record, seed: int) -> int:
    x, y = _centre(g, r)
    quarry = _find_quarry(g, r, x, y)
    if g.step == k.MOVEMENT:
        return best_charge(g, parameters) or _close_in(g, r, parameters, seed, quarry, x, y)
    shot = _aim(g, parameters, quarry)
    hold = g.figures[0]
    urge = parameters.pace * hold[Column.ADVANCE] * (1.0 if is_late(g, parameters) else 0.3)
    return 0 if holds_fire(g, shot, parameters, urge) else shot


@compiled
def _centre(g: Record, r: Record) -> tuple[float, float]:
    x = y = total = 0.0
    for u in units_of(r, g.side):
        unit = g.pieces[u]
        if unit.place == k.ON_TABLE:
            weight = strength(g, r, u) * (0.3 if is_support(r, u) else 1.0)
            x, y, total = x + weight * unit.x, y + weight * unit.y, total + weight
    return x / total, y / total  # the acting unit is among them


@compiled
def _find_quarry(g: Record, r: Record, x: float, y: float) -> int:
    """The cost of a quarry is in inches: the way to it, and more for each friend that it has."""
    found, least = k.NONE, math.inf
    for e in units_of(r, 1 - g.side):
        enemy = g.pieces[e]
        if enemy.place != k.ON_TABLE or r.profiles[e].type > k.GUNBOAT:
            continue
        cost = length(enemy.x - x, enemy.y - y) + 10 * health(g, r, e)
        cost -= 12 * firepower(g, r, e, 18.0)
        for other in units_of(r, 1 - g.side):
            if other != e and g.pieces[other].place == k.ON_TABLE:
                near = max(0.0, 1 - between(enemy, g.pieces[other]) / _SUPPORTING)
                cost += 6 * near * strength(g, r, other)
        if cost < least:
            found, least = e, cost
    return found


@compiled
def _aim(g: Record, parameters: Record, quarry: int) -> int:
    """At the quarry, unless another shot is far better."""
    found, best = 0, -1.0
    for n in range(1, offered(g, BASIC)):
        row = g.figures[n]
        worth = row[Column.DEALT] + row[Column.STOPS] + parameters.guns * row[Column.SILENCES]
        worth /= parameters.focus if g.candidates[n].target == quarry else 1.0
        if worth > best:
            found, best = n, worth
    return found


@compiled
def _hunts(g: Record, r: Record, parameters: Record, quarry: int) -> bool:
    """Whether the acting unit can and should go straight for the quarry."""
    u = g.actor
    if (
        quarry == k.NONE
        or is_support(r, u)
        or r.profiles[u].route != k.NONE
        or is_late(g, parameters)
    ):
        return False
    unit, enemy = g.pieces[u], g.pieces[quarry]
    if not g.outlook.behind and between(unit, enemy) > parameters.sally:
        return False
    dx, dy = enemy.x - unit.x, enemy.y - unit.y
    stop = trace(g, r, mobility_of(g, r, u), unit.x, unit.y, dx, dy)[0]
    return bool(stop == FAR or stop > length(dx, dy) - _RIFLE_RANGE)


@compiled
def _close_in(
    g: Record, r: Record, parameters: Record, seed: int, quarry: int, x: float, y: float
) -> int:
    hunts = _hunts(g, r, parameters, quarry)
    pace = parameters.pace * (2.5 if is_late(g, parameters) else 1.0)
    found, best = 0, -math.inf
    for n in range(offered(g, BASIC)):
        order, row = g.candidates[n], g.figures[n]
        if not is_ordinary(order):
            continue
        worth = (
            exchange(parameters, row)
            + 1.5 * row[Column.TAKES]
            + 0.15 * row[Column.MOUNTS]
            + jitter(g, seed, n)
        )
        if hunts:
            enemy = g.pieces[quarry]
            worth += parameters.hunt * moves_nearer(g, order, enemy.x, enemy.y, _RIFLE_RANGE)
            worth += parameters.herd * moves_nearer(g, order, x, y, _HERD)
        else:
            worth += pace * (row[Column.ADVANCE] + 0.4 * row[Column.HAUL] + 0.5 * row[Column.POST])
            worth += 0.5 * row[Column.GUARDS] + 2 * row[Column.ERRAND]
        if worth > best:
            found, best = n, worth
    return found
