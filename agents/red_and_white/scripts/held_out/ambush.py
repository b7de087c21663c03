"""`ambush`: defence, then a counterstroke.

At first the army goes only where it gives more fire than it draws, and shoots at the enemy's guns.
A unit near half strength leaves the line, to keep the army's loss share down (Y2). Once the enemy
has bled more, or time runs short, all that are fit attack, and fire to finish units off.
"""

import math

from petrograd.agents.red_and_white.scripts.held_out.situation import (
    best_charge,
    exchange,
    holds_fire,
    is_late,
    is_ordinary,
    jitter,
)
from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.unit_values import health
from petrograd.envs.red_and_white.rules.terrain import cover_at
from petrograd.envs.red_and_white.rules.units import is_line, is_transport, units_of

WAIT, STRIKE, RETIRE = range(3)
_SAFE = 0.03  # the worth that a unit may expect to lose in a place that counts as out of the fight


@compiled
def choose_as_ambush(g: Record, r: Record, parameters: Record, seed: int) -> int:
    task = _task(g, r, parameters)
    if g.step == k.MOVEMENT:
        charge = best_charge(g, parameters) if task != RETIRE else 0
        return charge or _move(g, parameters, seed, task)
    shot = _aim(g, parameters, task)
    if task == RETIRE:
        return 0 if g.step == k.FIRE and _is_in_the_open(g, r) else shot
    urge = parameters.pace * g.figures[0, Column.ADVANCE] if task == STRIKE else 0.0
    return 0 if holds_fire(g, shot, parameters, urge) else shot


@compiled
def _task(g: Record, r: Record, parameters: Record) -> int:
    u = g.actor
    if is_late(g, parameters):
        return STRIKE
    if is_line(r, u) and health(g, r, u) <= parameters.spent:
        return RETIRE
    lead = _casualties(g, r, 1 - g.side) - _casualties(g, r, g.side)
    return STRIKE if lead >= parameters.lead else WAIT


@compiled
def _casualties(g: Record, r: Record, side: int) -> float:
    """The mean share of their stands that a side's fighting units have lost."""
    lost = count = 0.0
    for u in units_of(r, side):
        place = g.pieces[u].place
        if not is_transport(r, u) and place != k.ABSENT:
            lost += 1.0 if place == k.ELIMINATED else 1.0 - health(g, r, u)
            count += 1
    return lost / max(1.0, count)


@compiled
def _is_in_the_open(g: Record, r: Record) -> bool:
    unit = g.pieces[g.actor]
    return cover_at(r, unit.x, unit.y) == k.NO_COVER


@compiled
def _aim(g: Record, parameters: Record, task: int) -> int:
    """At whatever is charging; then at firepower while it waits, and at the weak as it strikes."""
    found, best = 0, -1.0
    for n in range(1, offered(g, BASIC)):
        row = g.figures[n]
        worth = 3 * row[Column.STOPS] + 0.5 * row[Column.DEALT]
        if task == STRIKE:
            worth += 2 * row[Column.FINISHES] + row[Column.DISLODGES] + row[Column.SILENCES]
        else:
            worth += parameters.guns * (row[Column.SILENCES] + 0.2 * row[Column.SHAKES])
        if worth > best:
            found, best = n, worth
    return found


@compiled
def _move(g: Record, parameters: Record, seed: int, task: int) -> int:
    found, best = 0, -math.inf
    for n in range(offered(g, BASIC)):
        row = g.figures[n]
        if not is_ordinary(g.candidates[n]):
            continue
        if task == RETIRE:
            worth = -max(_SAFE, row[Column.THREAT] + row[Column.ALONE]) + 0.05 * row[Column.COVER]
            worth += 0.02 * row[Column.STILL] + 0.3 * row[Column.GUARDS]
        elif task == STRIKE:
            worth = (
                exchange(parameters, row)
                + 0.3 * row[Column.MOUNTS]
                + 2 * row[Column.TAKES]
                + row[Column.GUARDS]
            )
            worth += parameters.pace * (
                2 * row[Column.ADVANCE] + 0.5 * row[Column.HAUL] + 0.3 * row[Column.CLOSE]
            )
        else:
            worth = (
                exchange(parameters, row)
                + row[Column.GUARDS]
                + row[Column.TAKES]
                + 0.15 * row[Column.POST]
            )
            if (
                row[Column.ALONE] <= row[Column.FIELD] + _SAFE
            ):  # it steals forward only where that is free
                worth += parameters.pace * (0.5 * row[Column.ADVANCE] + 0.4 * row[Column.HAUL])
        worth += 2 * row[Column.ERRAND] + jitter(g, seed, n)
        if worth > best:
            found, best = n, worth
    return found
