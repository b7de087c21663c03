"""Whether an order is legal, gathered from the checks that each subject's file holds."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.bombardment import bit_of, gunner_refusal, reaches
from petrograd.envs.red_and_white.rules.charge import plan_charge
from petrograd.envs.red_and_white.rules.fire import (
    direct_range,
    firer_refusal,
    firing_stands,
    indirect_range,
)
from petrograd.envs.red_and_white.rules.geometry import within
from petrograd.envs.red_and_white.rules.leaders import can_attach, is_carried, must_leave_first
from petrograd.envs.red_and_white.rules.movement import PUSH, mover_refusal
from petrograd.envs.red_and_white.rules.paths import route_to
from petrograd.envs.red_and_white.rules.scenario_rules import exit_at
from petrograd.envs.red_and_white.rules.sequence import acting_side
from petrograd.envs.red_and_white.rules.terrain import going_at
from petrograd.envs.red_and_white.rules.transport import boarding_refusal, landing_refusal
from petrograd.envs.red_and_white.rules.units import is_limbered, units_of
from petrograd.envs.red_and_white.state import MAX_AREAS


@entry
def refusal(g: Record, r: Record, order: Record) -> int:
    """Why an order is illegal, or ALLOWED. For a bombardment, `order.unit` is set to the cause."""
    kind, u = order.kind, order.unit
    if g.question != k.NO_QUESTION:
        return _answer_refusal(g, order)
    if kind == k.END_STEP:
        return no.ALLOWED
    if not _fits_step(g.step, kind):
        return no.WRONG_STEP
    if r.profiles[u].side != acting_side(g):
        return no.WRONG_SIDE
    if kind == k.BOMBARD:
        return _bombardment_refusal(g, r, order)
    if g.pieces[u].done:
        return no.ALREADY_ACTED
    if (r.profiles[u].type == k.LEADER) != (g.step == k.LEADERS):
        return no.NOT_A_LEADER
    if kind == k.HOLD:
        return no.ALLOWED
    if g.step == k.LEADERS:
        return _leader_refusal(g, r, order)
    if g.step == k.MOVEMENT:
        return mover_refusal(g, r, u) or _move_refusal(g, r, order)
    return firer_refusal(g, r, u) or _target_refusal(g, r, order) or _shot_refusal(g, r, order)


@compiled
def _fits_step(step: int, kind: int) -> bool:
    if step == k.BOMBARDMENT:
        return kind == k.BOMBARD
    if step == k.LEADERS:
        return kind <= k.FOLLOW or kind == k.ATTACH
    if step == k.MOVEMENT:
        return kind <= k.LAND
    return kind == k.HOLD or kind == k.SHOOT or kind == k.SHELL


@compiled
def _answer_refusal(g: Record, order: Record) -> int:
    if g.question != k.SPECIAL_STAND:
        answers = (order.kind == k.HOLD or order.kind == k.WITHDRAW) and order.unit == g.victim
        return no.ALLOWED if answers else no.QUESTION_OPEN
    if order.kind != k.TAKE:
        return no.QUESTION_OPEN
    present = order.target == k.NONE or g.pieces[g.victim].attached[order.target]
    return no.ALLOWED if present else no.NO_SUCH_STAND


@compiled
def _target_refusal(g: Record, r: Record, order: Record) -> int:
    profile, place = r.profiles[order.target], g.pieces[order.target].place
    if profile.side == r.profiles[order.unit].side or profile.type == k.LEADER or place > k.ABOARD:
        return no.NO_ENEMY
    return no.TARGET_ABOARD if place == k.ABOARD else no.ALLOWED


@compiled
def _shot_refusal(g: Record, r: Record, order: Record) -> int:
    u, t, indirect = order.unit, order.target, order.kind == k.SHELL
    why, inches = indirect_range(g, r, u, t) if indirect else direct_range(g, r, u, t)
    for arm in range(k.N_ARMS):
        if why or firing_stands(g, r, u, arm, inches, indirect):
            return why
    return no.NO_WEAPON


@compiled
def _bombardment_refusal(g: Record, r: Record, order: Record) -> int:
    for u in units_of(r, acting_side(g)):
        if order.guns & bit_of(r, u):
            order.unit = u
            why = gunner_refusal(g, r, u)
            if why:
                return why
            if not reaches(g, r, u, order.x, order.y):
                return no.CENTRE_UNSEEN
    return no.TOO_MANY_AREAS if g.n_areas == MAX_AREAS else no.ALLOWED


@compiled
def _leader_refusal(g: Record, r: Record, order: Record) -> int:
    u = order.unit
    if g.pieces[u].place != k.ON_TABLE:
        return no.OFF_TABLE
    if is_carried(g, u):
        return no.PASSENGER
    if order.kind == k.ATTACH and not can_attach(g, r, u, order.target):
        return no.CANNOT_ATTACH
    if order.kind == k.ATTACH and must_leave_first(g, r, u):
        return no.STILL_ATTACHED
    if order.kind == k.FOLLOW and route_to(g, r, u, order.x, order.y) == k.NONE:
        return no.NO_ROAD
    return no.ALLOWED


@compiled
def _move_refusal(g: Record, r: Record, order: Record) -> int:
    kind, u, x, y = order.kind, order.unit, order.x, order.y
    unit, troops = g.pieces[u], r.profiles[u].type
    if kind == k.LAND:
        return landing_refusal(g, r, u, x, y)
    if unit.place == k.ABOARD:
        return no.PASSENGER
    if kind == k.BOARD:
        return boarding_refusal(g, r, u, order.target)
    if kind == k.CHARGE:
        return _target_refusal(g, r, order) or plan_charge(g, r, u, order.target)[0]
    if kind == k.UNLIMBER:
        return no.ALLOWED if is_limbered(g, r, u) else no.NOT_LIMBERED
    if kind == k.MOUNT or kind == k.DISMOUNT:
        fits = troops == k.CAVALRY and unit.mounted == (kind == k.DISMOUNT)
        if kind == k.MOUNT and going_at(g, r, k.HOOVES, unit.x, unit.y) == k.IMPASSABLE:
            return no.MOUNT_IN_WIRE
        return no.ALLOWED if fits else no.CANNOT_MOUNT
    if kind == k.PUSH:
        fits = troops == k.BATTERY and not is_limbered(g, r, u)
        return no.ALLOWED if fits and within(x - unit.x, y - unit.y, PUSH) else no.CANNOT_PUSH
    if kind == k.EXIT:
        return no.NO_EXIT if exit_at(r, u, x, y) == k.NONE else no.ALLOWED
    on_rails = r.profiles[u].route != k.NONE
    if (on_rails or kind == k.FOLLOW) and route_to(g, r, u, x, y) == k.NONE:
        return no.NEEDS_ROUTE if on_rails else no.NO_ROAD
    return no.ALLOWED
