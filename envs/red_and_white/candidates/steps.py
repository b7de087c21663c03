"""The elementary steps, by which an agent can give any order that a person can, to an inch.

An order without a point is one step. A point is found by nudges from the piece: of 9" outward as
often as wanted, then one of 3", then one of 1". No step can be undone, but the piece can always
hold instead, so every phase ends.
"""

from petrograd.envs.core.actions import ELEMENTARY
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.actors import is_fire_step, may_act, pieces_of_step
from petrograd.envs.red_and_white.candidates.shots import has_target
from petrograd.envs.red_and_white.candidates.unit_values import hundredths, list_arms
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.bombardment import bit_of, gunner_refusal
from petrograd.envs.red_and_white.rules.charge import charge_dice
from petrograd.envs.red_and_white.rules.geometry import (
    CONTACT,
    FAR,
    TOLERANCE,
    between,
    full_length,
    length,
    point_at,
    project,
)
from petrograd.envs.red_and_white.rules.legality import refusal
from petrograd.envs.red_and_white.rules.movement import PUSH
from petrograd.envs.red_and_white.rules.paths import route_at
from petrograd.envs.red_and_white.rules.sequence import acting_side
from petrograd.envs.red_and_white.rules.transport import boarding_range
from petrograd.envs.red_and_white.rules.units import enemies_of, is_limbered, units_of
from petrograd.envs.red_and_white.state import MAX_CANDIDATES

_STEPS_A_PAGE = MAX_CANDIDATES - 3  # beside the way back, the default and the next page
_NUDGES = (1, 3, 9)  # inches
LONGEST_NUDGE = _NUDGES[-1]
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_WAYS_ON_A_ROUTE = 2


@compiled
def is_spelling(g: Record) -> bool:
    """The answers to a question are the same in every set."""
    wanted = g.draft.is_open or g.actions[acting_side(g)] == ELEMENTARY
    return bool(wanted and g.question == k.NO_QUESTION)


@compiled
def blank_draft(g: Record) -> None:
    draft = g.draft
    draft.is_open = draft.was_closed = draft.picked = False
    draft.stage = draft.page = 0
    _blank(draft.order, k.CARRY_OUT, k.HOLD, 0)


@compiled
def _blank(order: Record, step: int, kind: int, u: int) -> None:
    order.step, order.kind, order.unit, order.target = step, kind, u, k.NONE
    order.x = order.y = 0.0
    order.guns = order.route = order.east = order.north = order.nudge = 0
    order.north_south = order.may_trim = False


@compiled
def take_step(g: Record, order: Record) -> bool:
    """One that changes only the draft. Returns whether the same piece goes on acting."""
    draft, step = g.draft, order.step
    draft.is_open, draft.page = True, draft.page + 1 if step == k.MORE else 0
    if step == k.CLOSE_STEPS:
        blank_draft(g)
        draft.was_closed = True
    elif step == k.OTHER_PIECE:
        draft.stage = k.CHOOSING_PIECE
    elif step >= k.PICK:
        draft.order = order
        draft.picked |= step == k.PICK
        draft.stage = k.CHOOSING_POINT if step >= k.AIM else k.CHOOSING_ORDER
    return bool(step != k.CLOSE_STEPS and step != k.PICK)


@compiled
def offer_steps(g: Record) -> None:
    """End the assessed list with the way into the steps."""
    _always(g, k.OPEN_STEPS, k.HOLD)
    g.figures[g.n_candidates - 1].fill(0)
    g.n_steps = 1


@compiled
def list_steps(g: Record, r: Record) -> None:
    if g.actions[g.side] != ELEMENTARY:
        _always(g, k.CLOSE_STEPS, k.HOLD)
    _always(g, k.CARRY_OUT, k.END_STEP if g.step == k.BOMBARDMENT else k.HOLD)
    g.steps_seen = 0
    if g.draft.stage == k.CHOOSING_POINT:
        _list_points(g, r)
    elif g.step == k.BOMBARDMENT:
        _list_guns(g, r)
    elif g.draft.stage == k.CHOOSING_PIECE:
        _list_pieces(g, r)
    else:
        _list_orders(g, r, g.actor)
    if g.steps_seen > _STEPS_A_PAGE * (g.draft.page + 1):
        _always(g, k.MORE, k.HOLD)
    g.n_steps = g.n_candidates - 1


@compiled
def _draft(g: Record, step: int, kind: int, target: int) -> Record:
    """An order of the actor's in the next free slot. It is listed only once `_add` is called."""
    order = g.candidates[g.n_candidates]
    _blank(order, step, kind, g.actor)
    order.target = target
    return order


@compiled
def _add(g: Record) -> None:
    g.n_candidates += g.steps_seen // _STEPS_A_PAGE == g.draft.page
    g.steps_seen += 1


@compiled
def _always(g: Record, step: int, kind: int) -> None:
    _draft(g, step, kind, k.NONE)
    g.n_candidates += 1


@compiled
def _add_if_legal(g: Record, r: Record, order: Record) -> None:
    if refusal(g, r, order) == no.ALLOWED:
        _add(g)


@compiled
def _try(g: Record, r: Record, kind: int, target: int) -> None:
    _add_if_legal(g, r, _draft(g, k.CARRY_OUT, kind, target))


@compiled
def _list_pieces(g: Record, r: Record) -> None:
    for u in pieces_of_step(g, r):
        if may_act(g, r, u) and (not is_fire_step(g) or has_target(g, r, u)):
            _draft(g, k.PICK, k.HOLD, k.NONE).unit = u
            _add(g)


@compiled
def _list_orders(g: Record, r: Record, u: int) -> None:
    if is_fire_step(g):
        _list_shots(g, r, u)
    else:
        _list_moves(g, r, u)
    if not g.draft.picked and _may_another_act(g, r):
        _draft(g, k.OTHER_PIECE, k.HOLD, k.NONE)
        _add(g)
    _try(g, r, k.END_STEP, k.NONE)


@compiled
def _may_another_act(g: Record, r: Record) -> bool:
    for u in pieces_of_step(g, r):
        if u != g.actor and may_act(g, r, u):
            return True
    return False


@compiled
def _list_shots(g: Record, r: Record, u: int) -> None:
    list_arms(g, r, u, g.outlook, True)
    for t in enemies_of(r, u):
        target = g.pieces[t]
        if between(target, g.pieces[u]) < g.outlook.longest + 1 or target.defender != k.NONE:
            _try(g, r, k.SHOOT, t)
            if g.outlook.dice[k.GUNS]:
                _try(g, r, k.SHELL, t)


@compiled
def _list_moves(g: Record, r: Record, u: int) -> None:
    if g.pieces[u].place == k.ABOARD:
        _aim(g, r, _draft(g, k.AIM, k.LAND, k.NONE))
        return
    if r.profiles[u].route == k.NONE:
        _aim(g, r, _draft(g, k.AIM, k.MOVE, k.NONE))
    for n in range(r.n_routes):
        if route_at(g, r, u, n):
            order = _draft(g, k.AIM, k.FOLLOW, k.NONE)
            order.route = n
            _aim(g, r, order)
    for friend in units_of(r, g.side):
        if g.step == k.LEADERS or r.profiles[friend].capacity:
            _try(g, r, k.ATTACH if g.step == k.LEADERS else k.BOARD, friend)
    if g.step == k.MOVEMENT:
        _list_unit_moves(g, r, u)


@compiled
def _list_unit_moves(g: Record, r: Record, u: int) -> None:
    if r.profiles[u].type == k.BATTERY and not is_limbered(g, r, u):
        _aim(g, r, _draft(g, k.AIM, k.PUSH, k.NONE))
    for kind in (k.UNLIMBER, k.MOUNT, k.DISMOUNT):
        _try(g, r, kind, k.NONE)
    for n in range(r.n_exits):
        order = _draft(g, k.CARRY_OUT, k.EXIT, k.NONE)
        order.x, order.y = hundredths(r.exits[n].x), hundredths(r.exits[n].y)
        _add_if_legal(g, r, order)
    reach = 6 * max(charge_dice(g, r, u, k.CLEAR), charge_dice(g, r, u, k.ROUGH)) + CONTACT + 1
    for t in enemies_of(r, u):
        if between(g.pieces[t], g.pieces[u]) < reach:
            _try(g, r, k.CHARGE, t)


@compiled
def _list_guns(g: Record, r: Record) -> None:
    """B17: the guns that join in and the way that the area lies, and then where to look."""
    guns = g.draft.order.guns
    for u in units_of(r, g.side):
        if not guns & bit_of(r, u) and gunner_refusal(g, r, u) == no.ALLOWED:
            _bombardment(g, k.ADD_GUN, u).guns |= bit_of(r, u)
            _add(g)
    if guns == 0:
        return
    if not g.draft.order.north_south:
        _bombardment(g, k.TURN_AREA, k.NONE).north_south = True
        _add(g)
    _aim(g, r, _bombardment(g, k.AIM, k.NONE))
    for t in units_of(r, g.active):
        if g.pieces[t].place == k.ON_TABLE:
            _aim(g, r, _bombardment(g, k.AIM, t))


@compiled
def _bombardment(g: Record, step: int, target: int) -> Record:
    order = _draft(g, step, k.BOMBARD, target)
    order.guns, order.north_south = g.draft.order.guns, g.draft.order.north_south
    return order


@compiled
def _aim(g: Record, r: Record, order: Record) -> None:
    order.nudge = LONGEST_NUDGE
    _locate(g, r, order, 0.5)
    _add(g)


@compiled
def _list_points(g: Record, r: Record) -> None:
    """The order for the point reached and for each an inch from it, and then the longer nudges."""
    so_far = g.draft.order
    _try_point(g, r, 0, 0, 1)
    for inches in _NUDGES:
        for n in range(_WAYS_ON_A_ROUTE if so_far.kind == k.FOLLOW else len(_WAYS)):
            east, north = _WAYS[n]
            outward = east * so_far.east >= 0 and north * so_far.north >= 0
            if inches < so_far.nudge or (inches == so_far.nudge == LONGEST_NUDGE and outward):
                _try_point(g, r, east * inches, north * inches, inches)


@compiled
def _try_point(g: Record, r: Record, east: int, north: int, inches: int) -> None:
    g.candidates[g.n_candidates] = g.draft.order
    order = g.candidates[g.n_candidates]
    order.step, order.nudge, order.unit = k.NUDGE if inches > 1 else k.CARRY_OUT, inches, g.actor
    order.east += east
    order.north += north
    near = length(order.east, order.north) - (inches - 1) * 0.71 <= _range(g, r, order) + TOLERANCE
    if near and _locate(g, r, order, inches / 2):
        if inches > 1:
            _add(g)
        else:
            _add_if_legal(g, r, order)


@compiled
def _range(g: Record, r: Record, order: Record) -> float:
    if order.kind == k.LAND:
        return boarding_range(r, g.pieces[order.unit].carrier)
    return PUSH if order.kind == k.PUSH else FAR


@compiled
def _locate(g: Record, r: Record, order: Record, margin: float) -> bool:
    """Set the point from the nudges so far. False if it is further off the table, or the route."""
    start = g.pieces[order.unit if order.target == k.NONE else order.target]
    if order.kind == k.FOLLOW:
        route = r.routes[order.route]
        along = project(route, start.x, start.y)[0] + order.east
        x, y = point_at(route, along)
        fits = -margin <= along <= full_length(route) + margin
    else:
        x, y = start.x + order.east, start.y + order.north
        fits = -margin <= x <= r.width + margin and -margin <= y <= r.depth + margin
    order.x, order.y = hundredths(min(x, r.width)), hundredths(min(y, r.depth))
    return bool(fits)
