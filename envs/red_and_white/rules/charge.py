"""Charges, and withdrawing from them (C1, C2, C10-C13)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.geometry import (
    CONTACT,
    TOLERANCE,
    between,
    direction,
    full_length,
)
from petrograd.envs.red_and_white.rules.morale import morale_test
from petrograd.envs.red_and_white.rules.movement import (
    ground_of_path,
    move_dice,
    roll_distance,
    travel,
)
from petrograd.envs.red_and_white.rules.paths import lay_straight, survey_path
from petrograd.envs.red_and_white.rules.placing import pack_up
from petrograd.envs.red_and_white.rules.retreat import give_ground
from petrograd.envs.red_and_white.rules.terrain import sees, trace
from petrograd.envs.red_and_white.rules.units import (
    enemies_of,
    is_immobile,
    is_line,
    is_ship,
    touches,
)


@compiled
def can_charge(r: Record, u: int) -> bool:
    """C1."""
    return is_line(r, u) or bool(r.profiles[u].type == k.TANK)


@compiled
def charge_dice(g: Record, r: Record, u: int, ground: int) -> int:
    """M2."""
    return move_dice(g, r, u, ground) + int(r.profiles[u].charge_dice[int(g.pieces[u].mounted)])


@compiled
def _lay_charge(g: Record, u: int, t: int) -> None:
    """Lay the path to the point of contact."""
    unit, target = g.pieces[u], g.pieces[t]
    dx, dy = direction(target.x - unit.x, target.y - unit.y)
    gap = 0.0 if touches(unit, target) else between(unit, target) - CONTACT
    lay_straight(g, u, unit.x + dx * gap, unit.y + dy * gap)


@compiled
def _touched(g: Record, r: Record, u: int, preferred: int) -> int:
    """An enemy other than a ship that a unit is in contact with, or NONE."""
    found = k.NONE
    for e in enemies_of(r, u):
        enemy = g.pieces[e]
        met = touches(g.pieces[u], enemy) and enemy.place == k.ON_TABLE and not is_ship(r, e)
        if met and (found == k.NONE or e == preferred):
            found = e
    return found


@compiled
def plan_charge(g: Record, r: Record, u: int, t: int) -> tuple[int, int, bool]:
    """C1, C2: lay a charge's path. Returns its refusal, its dice and whether it meets wire."""
    unit, target = g.pieces[u], g.pieces[t]
    if not can_charge(r, u):
        return no.CANNOT_CHARGE, 0, False
    if is_ship(r, t):
        return no.SHIP_CHARGED, 0, False
    if not sees(r, unit.x, unit.y, target.x, target.y):
        return no.CHARGE_UNSEEN, 0, False
    if not touches(unit, target) and _touched(g, r, u, t) != k.NONE:
        return no.ENGAGED, 0, False
    _lay_charge(g, u, t)
    stop, rough, wire = survey_path(g, r, u)
    dice = charge_dice(g, r, u, ground_of_path(rough, wire, False))
    reached = min(stop, 6.0 * dice) + TOLERANCE >= full_length(g.path)
    return (no.ALLOWED if reached else no.OUT_OF_REACH), dice, wire


@compiled
def charge(g: Record, r: Record, u: int, t: int) -> None:
    unit = g.pieces[u]
    dice = plan_charge(g, r, u, t)[1]
    g.ranks += 1
    unit.charged, unit.rank, unit.from_x, unit.from_y = True, g.ranks, unit.x, unit.y
    g.unspent = roll_distance(g, u, dice, 1.0)
    pack_up(g, r, u)
    _make_contact_by_charge(g, r, u, t)


@compiled
def _make_contact_by_charge(g: Record, r: Record, u: int, t: int) -> None:
    """C2, C13: spend the charger's distance, and let the unit that it reaches react."""
    unit = g.pieces[u]
    x, y = unit.x, unit.y
    _lay_charge(g, u, t)
    g.unspent = max(0.0, travel(g, r, u, g.unspent, k.CHARGING))
    g.question, unit.defender = k.NO_QUESTION, k.NONE
    if unit.place != k.ON_TABLE or unit.pinned:
        return
    if trace(g, r, k.FEET, x, y, unit.x - x, unit.y - y)[2]:
        unit.through_wire = True
    unit.defender = _touched(g, r, u, t)
    if unit.defender != k.NONE:
        log_event(g, events.CONTACT, u, unit.defender, 0, 0)
        if _may_withdraw(g, r, unit.defender):
            g.pieces[unit.defender].reacted = True
            g.question, g.asker, g.victim = k.WITHDRAWAL, u, unit.defender
    else:
        log_event(g, events.FALLS_SHORT, u, t, 0, 0)


@compiled
def _may_withdraw(g: Record, r: Record, u: int) -> bool:
    """C10, C12, C13."""
    unit, kind = g.pieces[u], r.profiles[u].type
    if unit.reacted or unit.pinned or unit.falling_back or is_immobile(g, r, u):
        return False
    return bool(unit.mounted or kind == k.ARMOURED_CAR or kind == k.ARMOURED_TRAIN)


@compiled
def withdraw(g: Record, r: Record) -> None:
    """C10-C13: the defender tries to withdraw or, having failed its test, retires."""
    u, charger = int(g.victim), int(g.asker)
    manner = k.WITHDRAWING if g.question == k.WITHDRAWAL else k.FALLING_BACK
    if manner == k.WITHDRAWING and not morale_test(g, r, u, events.TO_WITHDRAW)[0]:
        g.question = k.RETIREMENT
        return
    unit = g.pieces[u]
    give_ground(g, r, u, unit.x - g.pieces[charger].x, unit.y - g.pieces[charger].y, manner)
    _make_contact_by_charge(g, r, charger, u)
