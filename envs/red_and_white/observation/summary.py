"""The summary: the battle, the armies, and the acting piece with its goals and surroundings."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.scenario_tasks import turns_left
from petrograd.envs.red_and_white.candidates.steps import is_spelling
from petrograd.envs.red_and_white.candidates.unit_values import health, strength
from petrograd.envs.red_and_white.observation.candidates import put_candidates
from petrograd.envs.red_and_white.observation.features import (
    CONDITION,
    FEATURES,
    N_ARMY,
    N_DECISIONS,
    one,
    put,
)
from petrograd.envs.red_and_white.observation.pieces import axis, brink, put_bearing, put_piece
from petrograd.envs.red_and_white.rules.fire import is_emplaced
from petrograd.envs.red_and_white.rules.geometry import FAR, between
from petrograd.envs.red_and_white.rules.terrain import cover_at, going_at, on_table
from petrograd.envs.red_and_white.rules.units import (
    all_units,
    armed_stands,
    cover_for,
    is_led,
    is_line,
    is_suppressed,
    is_transport,
    is_vehicle,
    mobility_of,
)
from petrograd.envs.red_and_white.rules.victory import loss_percent, points

_COLUMNS = len(FEATURES.summary)  # `summary` may have room for the details too


@entry
def advantage(g: Record, r: Record) -> float:
    """Red's lead in points, which counts for more as time runs out, and in army losses."""
    lead = (points(g, r, k.RED) - points(g, r, k.WHITE)) / r.points_at_stake
    losses = 0.0
    for u in all_units(r):
        if not is_transport(r, u) and g.pieces[u].place != k.EXITED:
            side = r.profiles[u].side
            lost = 1.0 if g.pieces[u].place == k.ELIMINATED else 1 - health(g, r, u)
            losses += (2 * side - 1) * lost / (r.units_from[side + 1] - r.units_from[side])
    return float(max(-1.0, min(1.0, (0.2 + 0.3 * g.round / r.turns) * lead + losses)))


@entry
def observe(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    """The steps of one order share their summary, so it is kept."""
    kept, moment = g.kept_summary, 2 * g.clock + side
    if g.draft.is_open and g.kept_moment == moment:
        for n in range(_COLUMNS):
            summary[n] = kept[n]
    else:
        _observe_summary(g, r, side, summary)
        for n in range(_COLUMNS if is_spelling(g) else 0):
            kept[n], g.kept_moment = summary[n], moment
    put_candidates(g, r, candidates)


@compiled
def _observe_summary(g: Record, r: Record, side: int, summary: Array) -> None:
    for n in range(_COLUMNS):
        summary[n] = 0.0
    at = _battle(g, r, side, summary)
    at = _armies(g, r, side, summary, at)
    if g.over:
        return
    u = int(g.actor)
    at = _self(g, r, u, summary, put_piece(g, r, u, summary, at))
    at = _goal(g, r, g.outlook.post, summary, _goal(g, r, g.outlook.aim, summary, at))
    at = _surroundings(g, r, u, summary, at)
    if g.outlook.nearest != k.NONE:
        enemy = g.pieces[g.outlook.nearest]
        at = put_bearing(g, axis(g, r), enemy.x, enemy.y, summary, at)
        put_piece(g, r, g.outlook.nearest, summary, at)


@compiled
def _battle(g: Record, r: Record, side: int, out: Array) -> int:
    if not g.over:
        asked = N_DECISIONS - (1 if g.question == k.SPECIAL_STAND else 2)
        out[g.step - k.LEADERS if g.question == k.NO_QUESTION else asked] = 1.0
    lead = (points(g, r, side) - points(g, r, 1 - side)) / r.points_at_stake
    return put(out, N_DECISIONS, (
        one(g.side == side), one(g.active == side), one(side == k.WHITE), g.round / r.turns,
        turns_left(g, r) / 12, lead, 1000 * lead, advantage(g, r) * (1 - 2 * side),
        loss_percent(g, r, side) / 60, loss_percent(g, r, 1 - side) / 60,
    ))  # fmt: skip


@compiled
def _armies(g: Record, r: Record, side: int, out: Array, start: int) -> int:
    """The figures of _ARMY for both sides, strengths as shares of the number of units."""
    for u in all_units(r):
        unit, profile = g.pieces[u], r.profiles[u]
        at = start if profile.side == side else start + N_ARMY
        share = strength(g, r, u) / (0.7 * r.units_from[2])
        if unit.place == k.WAITING:
            out[at + 2] += 2 * share
        if unit.place > k.ABOARD:
            continue
        out[at] += share
        out[at + 3 + unit.place] += profile.exit_points / r.points_at_stake
        if profile.prize or profile.wins_by_exit:
            out[at + 5], out[at + 6] = health(g, r, u), one(not unit.immobile)
        if is_line(r, u):
            out[at + 1] += share
            out[at + 7] += 2 * share * _nearness_to_aims(g, r, u)
        out[at + 8] += share * cover_for(g, r, u, unit.x, unit.y)
        if not is_transport(r, u):
            _add_condition(g, r, u, share, out, at + CONDITION)
    for n in range(start, start + 2 * N_ARMY):
        out[n] = min(1.0, out[n])
    return start + 2 * N_ARMY


@compiled
def _add_condition(g: Record, r: Record, u: int, share: float, out: Array, at: int) -> None:
    """A unit's part in the figures of _ARMY from `units` on."""
    unit, guns = g.pieces[u], armed_stands(g, r, u, k.GUNS) / 12
    ready, yet_to_act = unit.readiness[k.GUNS] == k.READY, u >= g.cursor and not unit.fired
    out[at] += 1 / 24
    out[at + 1] += brink(g, r, u) / r.units_from[2]
    out[at + 2] += 2 * share * is_vehicle(r, u)
    out[at + 3] += 2 * share * is_suppressed(unit)
    out[at + 4] += share * yet_to_act
    out[at + (5 if ready else 6)] += guns
    out[at + 7] += guns * (ready and yet_to_act and not is_suppressed(unit))
    out[at + 8] += armed_stands(g, r, u, k.MACHINE_GUNS) / 16


@compiled
def _nearness_to_aims(g: Record, r: Record, u: int) -> float:
    inches = FAR
    for n in range(r.n_objectives):
        if g.holders[n] != r.profiles[u].side:
            inches = min(inches, between(r.objectives[n], g.pieces[u]))
    return max(0.0, 1 - inches / 48)


@compiled
def _self(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    unit, outlook, kind = g.pieces[u], g.outlook, r.profiles[u].type
    return put(out, at, (
        one(is_led(g, r, u)), one(unit.attached[k.HERO] > 0), one(is_emplaced(g, r, u)),
        one(unit.place == k.ABOARD), one(kind == k.TANK), one(kind == k.BATTERY),
        outlook.stride / 21, one(outlook.on_errand), outlook.haste,
    ))  # fmt: skip


@compiled
def _goal(g: Record, r: Record, goal: Record, out: Array, at: int) -> int:
    at = put(out, at, (goal.pull, goal.distance / 60))
    if goal.objective != k.NONE:
        stake = g.outlook.stakes[goal.objective]
        put(out, at, (
            r.objectives[goal.objective].value / r.points_at_stake, stake.friends / 3,
            stake.enemies / 3, stake.menace / 6, one(stake.guarded), one(stake.contested),
        ))  # fmt: skip
    return at + 6


@compiled
def _surroundings(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    """_AROUND, and _GROUND 4" away."""
    unit = g.pieces[u]
    for other in all_units(r):
        inches = between(g.pieces[other], unit)
        if inches <= 18 and other != u and g.pieces[other].place == k.ON_TABLE:
            n = at if r.profiles[other].side == r.profiles[u].side else at + 1
            out[n + 2] = min(1.0, out[n + 2] + strength(g, r, other) / 8)
            if inches <= 8:
                out[n] = min(1.0, out[n] + strength(g, r, other) / 4)
    at += 4
    ax, ay = axis(g, r)
    for _ in range(4):
        x, y = unit.x + 4 * ax, unit.y + 4 * ay
        ground = going_at(g, r, mobility_of(g, r, u), x, y) if on_table(r, x, y) else k.IMPASSABLE
        at = put(out, at, (cover_at(r, x, y) / 2, ground / 2))
        ax, ay = -ay, ax
    return at
