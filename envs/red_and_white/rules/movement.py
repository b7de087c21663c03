"""Movement (M): the dice, the move itself, and the orders of step 3 other than a charge."""

from petrograd.envs.core.dice import note_luck, roll
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import luck
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.bombardment import cross_bombardment
from petrograd.envs.red_and_white.rules.casualties import lose_stands
from petrograd.envs.red_and_white.rules.geometry import (
    FAR,
    extend,
    heading,
    point_at,
    project,
    segment_at,
)
from petrograd.envs.red_and_white.rules.leaders import overrun_leaders
from petrograd.envs.red_and_white.rules.paths import (
    backed_off,
    gather_near,
    halted_at,
    lay_route,
    lay_straight,
    route_to,
    survey_path,
)
from petrograd.envs.red_and_white.rules.placing import pack_up, put
from petrograd.envs.red_and_white.rules.terrain import cut_wire
from petrograd.envs.red_and_white.rules.units import is_immobile, is_limbered, units_of

PUSH = 2.0  # M6


@compiled
def move_dice(g: Record, r: Record, u: int, ground: int) -> int:
    """M1, M10."""
    dice = int(r.profiles[u].move_dice[int(g.pieces[u].mounted), ground])
    return max(1, dice - 1) if g.pieces[u].attached[k.BARGE] else dice


@compiled
def pace(g: Record, r: Record, u: int) -> float:
    """M8, Q4: the share of its roll that a unit moves."""
    return 0.5 if r.profiles[u].type == k.BATTERY and not is_limbered(g, r, u) else 1.0


@compiled
def ground_of_path(rough: float, wire: bool, by_route: bool) -> int:
    """M12, M13, T4: the column of M1 for a path, from what `survey_path` found."""
    if by_route:
        return k.ROUGH if wire else k.ROAD
    return k.ROUGH if rough < FAR else k.CLEAR


@compiled
def roll_distance(g: Record, u: int, dice: int, share: float) -> float:
    total = 0
    for _ in range(dice):
        total += roll(g.dice, 6)
    if g.step == k.MOVEMENT and g.question == k.NO_QUESTION:  # by choice, so further is better
        note_luck(g.dice, luck.MOVE, g.active, (total - 3.5 * dice) / 6)
    log_event(g, events.MOVE_ROLL, u, 0, 0, int(total * share * 100))
    return total * share


@compiled
def mover_refusal(g: Record, r: Record, u: int) -> int:
    """S4, S12, R5, B19, V5, V10: why a unit can do nothing at all in step 3."""
    unit = g.pieces[u]
    if unit.place > k.ABOARD:
        return no.OFF_TABLE
    if unit.inactive:
        return no.INACTIVE
    if unit.pinned:
        return no.PINNED
    if unit.falling_back:
        return no.FALLING_BACK
    if unit.fired:
        return no.HAS_FIRED
    if unit.spent:
        return no.SPENT
    if unit.transfers:
        return no.HAS_LOADED
    return no.IMMOBILE if is_immobile(g, r, u) else no.ALLOWED


@compiled
def travel(g: Record, r: Record, u: int, distance: float, manner: int) -> float:
    """M11, M14-M16: take a piece along the path, as far as it can go. Returns what is unspent."""
    piece, path = g.pieces[u], g.path
    stop, hurt = survey_path(g, r, u)[0], False
    if r.profiles[u].type == k.LEADER:
        along = min(distance, stop)
    else:
        gather_near(g, r, u, min(distance, stop))
        stop = halted_at(g, r, u, stop, manner == k.CHARGING)
        if g.n_areas and manner != k.FALLING_BACK:  # B20
            distance, hurt = cross_bombardment(g, r, u, distance, stop)
        along = backed_off(g, min(distance, stop))
    x, y = point_at(path, along)
    if along > 0:
        last = segment_at(path, along)
        if manner != k.FALLING_BACK:  # R5
            piece.facing_x, piece.facing_y = heading(path, last)
        if r.profiles[u].type == k.TANK:
            path.n = last + 1
            extend(path, x, y)
            cut_wire(g, r, along)
    piece.moved = True
    put(g, r, u, x, y, manner)
    if r.profiles[u].type != k.LEADER:
        overrun_leaders(g, r, u)
    if hurt:
        lose_stands(g, r, u, 1)
    return distance - along


@compiled
def move(g: Record, r: Record, u: int, x: float, y: float, kind: int) -> None:
    """M6, M8, M11-M13, M18: a MOVE, a PUSH, or a move that FOLLOWs a road, railway or lane."""
    distance = 0.0
    if kind == k.FOLLOW:
        route = r.routes[route_to(g, r, u, x, y)]
        distance = lay_route(g, u, route, project(route, x, y)[0])  # the step on is free
    else:
        lay_straight(g, u, x, y)
    if kind == k.PUSH:
        distance = PUSH
    else:
        _, rough, wire = survey_path(g, r, u)
        dice = move_dice(g, r, u, ground_of_path(rough, wire, kind == k.FOLLOW))
        distance += roll_distance(g, u, dice, pace(g, r, u))
        pack_up(g, r, u)
    travel(g, r, u, distance, k.ORDERED)


@compiled
def change_formation(g: Record, u: int, kind: int) -> None:
    """M7, M17: UNLIMBER, MOUNT or DISMOUNT, as the unit's whole move."""
    if kind == k.UNLIMBER:
        g.pieces[u].readiness[k.GUNS] = k.UNLIMBERING
    else:
        g.pieces[u].mounted = kind == k.MOUNT
    log_event(g, events.CHANGES, u, 0, kind, 0)


@compiled
def set_up_weapons(g: Record, r: Record) -> None:
    """M5, Q12: at the end of its phase, a unit that activated and stayed still sets up."""
    for u in units_of(r, g.active):
        unit, kind = g.pieces[u], r.profiles[u].type
        if unit.place == k.ON_TABLE and not (unit.inactive or unit.moved):
            unit.readiness[k.MACHINE_GUNS] = k.READY
            if unit.readiness[k.GUNS] == k.PACKED and kind != k.BATTERY:
                unit.readiness[k.GUNS] = k.READY if kind == k.MORTAR_UNIT else k.UNLIMBERING
