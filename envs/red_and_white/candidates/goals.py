"""Where the acting unit might want to be: an objective to take, one to hold, or a task."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.scenario_tasks import (
    ACTIVE_SHARE,
    find_errand,
    set_goal,
    turns_left,
)
from petrograd.envs.red_and_white.candidates.unit_values import MEAN_D6, strength
from petrograd.envs.red_and_white.rules.geometry import FAR, TOLERANCE, between, length, within
from petrograd.envs.red_and_white.rules.movement import move_dice
from petrograd.envs.red_and_white.rules.terrain import cell
from petrograd.envs.red_and_white.rules.transport import (
    last_aboard,
)
from petrograd.envs.red_and_white.rules.units import all_units, is_line, is_transport, mobility_of
from petrograd.envs.red_and_white.rules.victory import HOLDING, can_take, points

_ALWAYS_MENACED = 0.3  # so that units take up their posts before any enemy is near
_FIGHT = 2  # turns to allow for taking an objective, once there
_CLOSE_BY, _MENACING = 10.0, 36.0  # inches at which a unit stops counting for an objective


@compiled
def is_support(r: Record, u: int) -> bool:
    """An MG company, a mortar unit or a battery."""
    return bool(k.MG_COMPANY <= r.profiles[u].type <= k.BATTERY)


@compiled
def path_distance(r: Record, mobility: int, goal: Record, x: float, y: float) -> float:
    """Inches of clear going from a point to a goal, round whatever is in the way."""
    straight = length(goal.x - x, goal.y - y)
    if goal.field == k.NONE:
        return straight
    i, j = cell(r, x, y)
    return max(straight, int(r.distance[mobility, goal.field, i, j]) / 10 - 0.7)


@compiled
def survey(g: Record, r: Record, u: int) -> None:
    """Fill in the goals and the stakes of `g.outlook`."""
    outlook, unit, side = g.outlook, g.pieces[u], r.profiles[u].side
    outlook.stride = MEAN_D6 * move_dice(g, r, u, k.CLEAR)
    outlook.lead = (points(g, r, side) - points(g, r, 1 - side)) / r.points_at_stake
    outlook.behind = outlook.lead <= 0
    _weigh_stakes(g, r, u)
    _choose_objectives(g, r, u)
    outlook.on_errand = find_errand(g, r, u)
    if outlook.on_errand:
        outlook.post.pull = 0.0
    elif is_transport(r, u) or r.profiles[u].type == k.STEAMER:
        if last_aboard(g, r, u) == k.NONE:
            outlook.aim.pull = outlook.post.pull = 0.0
    elif r.n_objectives == 0 and outlook.nearest != k.NONE:
        set_goal(
            outlook.aim, g.pieces[outlook.nearest].x, g.pieces[outlook.nearest].y, k.NONE, 5.0, 1.0
        )
    for goal in (outlook.aim, outlook.post):
        if r.profiles[u].route != k.NONE:
            goal.field = k.NONE
        goal.distance = path_distance(r, mobility_of(g, r, u), goal, unit.x, unit.y)
    journey = outlook.aim.distance / (ACTIVE_SHARE * outlook.stride)
    outlook.haste = min(1.0, (journey + _FIGHT) / turns_left(g, r))


@compiled
def _weigh_stakes(g: Record, r: Record, u: int) -> None:
    outlook, unit, nearest = g.outlook, g.pieces[u], FAR
    for n in range(r.n_objectives):
        stake = outlook.stakes[n]
        stake.friends, stake.enemies, stake.menace = 0.0, 0.0, _ALWAYS_MENACED
        stake.guarded = stake.taken = stake.contested = False
    outlook.nearest = k.NONE
    for other in all_units(r):
        piece = g.pieces[other]
        if other == u or piece.place != k.ON_TABLE:
            continue
        power, friend = strength(g, r, other), r.profiles[other].side == r.profiles[u].side
        if not friend and between(piece, unit) < nearest:
            outlook.nearest, nearest = other, between(piece, unit)
        for n in range(r.n_objectives):
            stake, goal = outlook.stakes[n], r.objectives[n]
            if friend and not within(piece.x - goal.x, piece.y - goal.y, _CLOSE_BY):
                continue
            inches = between(piece, goal)
            close = power * max(0.0, 1 - inches * (1 / _CLOSE_BY))
            if friend:
                stake.friends += close
            else:
                stake.enemies += close
                stake.menace += power * max(0.05, 1 - inches * (1 / _MENACING))
            if inches <= HOLDING + TOLERANCE:
                stake.guarded |= friend
                stake.taken |= friend and can_take(g, r, other)
                stake.contested |= not friend


@compiled
def need(stake: Record) -> float:
    """From 0 to 1: how much an objective needs another defender."""
    return float(stake.menace / (stake.menace + 3 * stake.friends + 1))


@compiled
def _choose_objectives(g: Record, r: Record, u: int) -> None:
    outlook, unit = g.outlook, g.pieces[u]
    set_goal(outlook.aim, unit.x, unit.y, k.NONE, 0.0, 0.0)
    set_goal(outlook.post, unit.x, unit.y, k.NONE, 0.0, 0.0)
    i, j = cell(r, unit.x, unit.y)
    mobility, best_aim, best_post = mobility_of(g, r, u), 0.0, 0.0
    for n in range(r.n_objectives):
        objective, stake = r.objectives[n], outlook.stakes[n]
        stake.distance = int(r.distance[mobility, n, i, j]) / 10
        appeal, stand_off = objective.value / (stake.distance + 10), _stand_off(r, u, stake)
        if g.holders[n] == r.profiles[u].side:
            if appeal * need(stake) > best_post:
                best_post = appeal * need(stake)
                set_goal(outlook.post, objective.x, objective.y, n, stand_off, need(stake))
                outlook.post.objective = n
        else:
            appeal *= (0.3 if stake.taken and not stake.contested else 1.0) / (3 + stake.enemies)
            if appeal > best_aim:
                best_aim = appeal
                set_goal(outlook.aim, objective.x, objective.y, n, stand_off, 1.0)
                outlook.aim.objective = n


@compiled
def _stand_off(r: Record, u: int, stake: Record) -> float:
    if r.profiles[u].type == k.BATTERY:
        return 16.0
    if is_support(r, u) or is_transport(r, u):
        return 10.0
    if stake.contested or stake.guarded or not is_line(r, u):
        return 5.0
    return 2.0
