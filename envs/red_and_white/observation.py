"""What a policy sees. All of it is relative to the acting piece, and none is tied to one table.

Directions are measured from the line to the piece's main goal: *ahead* along it, and *left* across.
"""

import numpy as np

from petrograd.envs.core.compiling import compiled, entry
from petrograd.envs.core.records import Array, Record
from petrograd.envs.core.spec import Features
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white.decisions.appraisal import firepower, health, strength
from petrograd.envs.red_and_white.decisions.destinations import main_goal
from petrograd.envs.red_and_white.decisions.errands import turns_left
from petrograd.envs.red_and_white.decisions.figures import N_FIGURES, F
from petrograd.envs.red_and_white.decisions.goals import is_support
from petrograd.envs.red_and_white.rules.fire import is_emplaced
from petrograd.envs.red_and_white.rules.geometry import FAR, between, direction, length
from petrograd.envs.red_and_white.rules.organisation import (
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
from petrograd.envs.red_and_white.rules.terrain import cover_at, going_at, on_table
from petrograd.envs.red_and_white.rules.victory import loss_percent, points
from petrograd.envs.red_and_white.state import MAX_CANDIDATES, MAX_OBJECTIVES, MAX_PIECES


def _prefixed(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}".replace(" ", "_") for name in names)


_DECISIONS = ("leader", "fire", "bombard", "move", "defensive fire", "attacking fire", "react",
              "special stand")  # fmt: skip
_BATTLE = ("deciding", "own_phase", "moves_last", "time_gone", "turns_left", "points_lead",
           "ahead_on_points", "advantage", "own_losses", "enemy_losses")  # fmt: skip
_ARMY = ("strength", "line_strength", "to_come", "to_evacuate", "evacuees_aboard", "prize_health",
         "prize_mobile", "nearness_to_aims", "in_cover", "units", "brink", "armour", "suppressed",
         "yet_to_act", "guns", "packed_guns", "guns_yet_to_act", "machine_guns")  # fmt: skip
_PIECE = ("health", "quality", "foot", "mounted", "support", "vehicle", "transport", "cover",
          "short_fire", "long_fire", "suppressed", "falling_back")  # fmt: skip
_SELF = ("led", "heroic", "emplaced", "aboard", "tank", "guns", "stride", "on_errand", "haste")
_GOAL = ("pull", "distance", "value", "friends", "enemies", "menace", "guarded", "contested")
_BEARING = ("nearness", "ahead", "left")
_AROUND = ("friends_8", "enemies_8", "friends_18", "enemies_18")
_GROUND = tuple(f"{what}_{where}" for where in ("ahead", "left", "behind", "right")
                for what in ("cover", "going"))  # fmt: skip
_SUMMARY = (
    *_prefixed("decision", _DECISIONS), *_BATTLE, *_prefixed("own", _ARMY),
    *_prefixed("enemy", _ARMY), *_prefixed("self", _PIECE + _SELF), *_prefixed("aim", _GOAL),
    *_prefixed("post", _GOAL), *_AROUND, *_GROUND, *_prefixed("nearest_enemy", _BEARING + _PIECE),
)  # fmt: skip

_KINDS = ("holds", "goes", "charges", "changes", "fires", "in_fire_step", "in_movement")
_TARGET = ("reach", "target_health", "target_cover", "target_line", "target_vehicle",
           "target_guns", "target_machine_guns", "target_suppressed", "target_brink")  # fmt: skip
_CANDIDATE = (*(figure.name.lower() for figure in F), *_KINDS, *_TARGET)
_ROW = ("present", "own", "acting", "leader", "objective_value")

FEATURES = Features(
    summary=_SUMMARY,
    candidate=_CANDIDATE,
    board=_ROW + _BEARING + _PIECE,
    max_candidates=MAX_CANDIDATES,
    board_rows=MAX_PIECES + MAX_OBJECTIVES,
)

_N_DECISIONS, _N_ARMY = len(_DECISIONS), len(_ARMY)
_CONDITION = _ARMY.index("units")
# Figures that can pass 1 are scaled down, and those in worth, which are mostly small, up.
_SCALED = {F.ADVANCE: 2 / 3, F.PRESS: 2 / 3, F.RUSH: 2 / 3, F.HAUL: 2 / 3, F.POST: 2 / 3,
           F.ERRAND: 0.4, F.DEALT: 1.5, F.FINISHES: 2.0, F.SHAKES: 3.0, F.STOPS: 1.5,
           F.DISLODGES: 1.5, F.DEFERS: 1.5, F.FIELD: 1.5, F.READY_FIELD: 1.5, F.SETS_UP: 1.5,
           F.HINDERS: 0.5, F.SILENCES: 6.0, F.LEADS: 0.6}  # fmt: skip
_SCALES = np.array([_SCALED.get(figure, 1.0) for figure in F], np.float32)


@compiled
def _put(out: Array, at: int, values: tuple[float, ...]) -> int:
    for value in values:
        out[at] = max(-1.0, min(1.0, value))
        at += 1
    return at


@compiled
def _one(flag: bool) -> float:
    return 1.0 if flag else 0.0


@entry
def advantage(g: Record, r: Record) -> float:
    """Red's lead in points, which counts for more as time runs out, and in army losses."""
    lead = (points(g, r, k.RED) - points(g, r, k.WHITE)) / r.points_at_stake
    losses = 0.0
    for u in all_units(r):
        if not is_transport(r, u) and g.pieces[u].place != k.EXITED:
            side = r.muster[u].side
            lost = 1.0 if g.pieces[u].place == k.ELIMINATED else 1 - health(g, r, u)
            losses += (2 * side - 1) * lost / (r.units_from[side + 1] - r.units_from[side])
    return float(max(-1.0, min(1.0, (0.2 + 0.3 * g.round / r.turns) * lead + losses)))


@entry
def observe(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    for n in range(len(summary)):
        summary[n] = 0.0
    at = _battle(g, r, side, summary)
    at = _armies(g, r, side, summary, at)
    if g.over:
        return
    u = int(g.actor)
    at = _self(g, r, u, summary, _piece(g, r, u, summary, at))
    at = _goal(g, r, g.outlook.post, summary, _goal(g, r, g.outlook.aim, summary, at))
    at = _surroundings(g, r, u, summary, at)
    if g.outlook.nearest != k.NONE:
        enemy = g.pieces[g.outlook.nearest]
        _piece(g, r, g.outlook.nearest, summary, _bearing(g, r, enemy.x, enemy.y, summary, at))
    for n in range(g.n_candidates):
        _candidate(g, r, n, candidates[n])


@compiled
def _battle(g: Record, r: Record, side: int, out: Array) -> int:
    if not g.over:
        asked = _N_DECISIONS - (1 if g.question == k.SPECIAL_STAND else 2)
        out[g.step - k.LEADERS if g.question == k.NO_QUESTION else asked] = 1.0
    lead = (points(g, r, side) - points(g, r, 1 - side)) / r.points_at_stake
    return _put(out, _N_DECISIONS, (
        _one(g.side == side), _one(g.active == side), _one(side == k.WHITE), g.round / r.turns,
        turns_left(g, r) / 12, lead, 1000 * lead, advantage(g, r) * (1 - 2 * side),
        loss_percent(g, r, side) / 60, loss_percent(g, r, 1 - side) / 60,
    ))  # fmt: skip


@compiled
def _armies(g: Record, r: Record, side: int, out: Array, start: int) -> int:
    """The figures of _ARMY for both sides, strengths as shares of the number of units."""
    for u in all_units(r):
        unit, muster = g.pieces[u], r.muster[u]
        at = start if muster.side == side else start + _N_ARMY
        share = strength(g, r, u) / (0.7 * r.units_from[2])
        if unit.place == k.WAITING:
            out[at + 2] += 2 * share
        if unit.place > k.ABOARD:
            continue
        out[at] += share
        out[at + 3 + unit.place] += muster.exit_points / r.points_at_stake
        if muster.prize or muster.wins_by_exit:
            out[at + 5], out[at + 6] = health(g, r, u), _one(not unit.immobile)
        if is_line(r, u):
            out[at + 1] += share
            out[at + 7] += 2 * share * _nearness_to_aims(g, r, u)
        out[at + 8] += share * cover_for(g, r, u, unit.x, unit.y)
        if not is_transport(r, u):
            _add_condition(g, r, u, share, out, at + _CONDITION)
    for n in range(start, start + 2 * _N_ARMY):
        out[n] = min(1.0, out[n])
    return start + 2 * _N_ARMY


@compiled
def _add_condition(g: Record, r: Record, u: int, share: float, out: Array, at: int) -> None:
    """A unit's part in the figures of _ARMY from `units` on."""
    unit, guns = g.pieces[u], armed_stands(g, r, u, k.GUNS) / 12
    ready, yet_to_act = unit.readiness[k.GUNS] == k.READY, u >= g.cursor and not unit.fired
    out[at] += 1 / 24
    out[at + 1] += _brink(g, r, u) / r.units_from[2]
    out[at + 2] += 2 * share * is_vehicle(r, u)
    out[at + 3] += 2 * share * is_suppressed(unit)
    out[at + 4] += share * yet_to_act
    out[at + (5 if ready else 6)] += guns
    out[at + 7] += guns * (ready and yet_to_act and not is_suppressed(unit))
    out[at + 8] += armed_stands(g, r, u, k.MACHINE_GUNS) / 16


@compiled
def _brink(g: Record, r: Record, u: int) -> float:
    """One over the stands that a unit can lose before its army's loss share rises (Y2)."""
    unit, half = g.pieces[u], r.muster[u].base // 2
    mark = half if unit.stands > half else unit.attached[k.COMMAND]
    return float(1 / max(1, unit.stands - mark))


@compiled
def _nearness_to_aims(g: Record, r: Record, u: int) -> float:
    inches = FAR
    for n in range(r.n_objectives):
        if g.holders[n] != r.muster[u].side:
            inches = min(inches, between(r.objectives[n], g.pieces[u]))
    return max(0.0, 1 - inches / 48)


@compiled
def _piece(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    unit, muster = g.pieces[u], r.muster[u]
    return _put(out, at, (
        health(g, r, u), float(muster.quality - k.REGULAR),
        _one(is_line(r, u) and not unit.mounted), _one(unit.mounted), _one(is_support(r, u)),
        _one(is_vehicle(r, u)), _one(is_transport(r, u)), cover_for(g, r, u, unit.x, unit.y) / 2,
        2 * firepower(g, r, u, 6.0), 4 * firepower(g, r, u, 18.0), _one(is_suppressed(unit)),
        _one(unit.falling_back),
    ))  # fmt: skip


@compiled
def _self(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    unit, outlook, kind = g.pieces[u], g.outlook, r.muster[u].type
    return _put(out, at, (
        _one(is_led(g, r, u)), _one(unit.attached[k.HERO] > 0), _one(is_emplaced(g, r, u)),
        _one(unit.place == k.ABOARD), _one(kind == k.TANK), _one(kind == k.BATTERY),
        outlook.stride / 21, _one(outlook.on_errand), outlook.haste,
    ))  # fmt: skip


@compiled
def _goal(g: Record, r: Record, goal: Record, out: Array, at: int) -> int:
    at = _put(out, at, (goal.pull, goal.distance / 60))
    if goal.objective != k.NONE:
        stake = g.outlook.stakes[goal.objective]
        _put(out, at, (
            r.objectives[goal.objective].value / r.points_at_stake, stake.friends / 3,
            stake.enemies / 3, stake.menace / 6, _one(stake.guarded), _one(stake.contested),
        ))  # fmt: skip
    return at + 6


@compiled
def _axis(g: Record, r: Record) -> tuple[float, float]:
    """Ahead: towards the main goal or, from on top of it, away from home."""
    unit, goal, side = g.pieces[g.actor], main_goal(g), r.muster[g.actor].side
    if goal.pull == 0 or between(goal, unit) < 1:
        return -r.home[side, 0], -r.home[side, 1]
    return direction(goal.x - unit.x, goal.y - unit.y)


@compiled
def _bearing(g: Record, r: Record, x: float, y: float, out: Array, at: int) -> int:
    dx, dy = x - g.pieces[g.actor].x, y - g.pieces[g.actor].y
    ax, ay = _axis(g, r)
    scale = 12 + length(dx, dy)
    return _put(out, at, (12 / scale, (dx * ax + dy * ay) / scale, (dy * ax - dx * ay) / scale))


@compiled
def _surroundings(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    """_AROUND, and _GROUND 4" away."""
    unit = g.pieces[u]
    for other in all_units(r):
        inches = between(g.pieces[other], unit)
        if inches <= 18 and other != u and g.pieces[other].place == k.ON_TABLE:
            n = at if r.muster[other].side == r.muster[u].side else at + 1
            out[n + 2] = min(1.0, out[n + 2] + strength(g, r, other) / 8)
            if inches <= 8:
                out[n] = min(1.0, out[n] + strength(g, r, other) / 4)
    at += 4
    ax, ay = _axis(g, r)
    for _ in range(4):
        x, y = unit.x + 4 * ax, unit.y + 4 * ay
        ground = going_at(g, r, mobility_of(g, r, u), x, y) if on_table(r, x, y) else k.IMPASSABLE
        at = _put(out, at, (cover_at(r, x, y) / 2, ground / 2))
        ax, ay = -ay, ax
    return at


@compiled
def _candidate(g: Record, r: Record, n: int, out: Array) -> None:
    order, unit = g.candidates[n], g.pieces[g.actor]
    kind = order.kind
    for figure in range(N_FIGURES):
        out[figure] = max(-1.0, min(1.0, g.figures[n, figure] * _SCALES[figure]))
    goes = k.MOVE <= kind <= k.EXIT or kind == k.LAND
    shoots = kind == k.SHOOT or kind == k.SHELL
    at = _put(out, N_FIGURES, (
        _one(kind == k.HOLD or kind == k.END_STEP), _one(goes or kind == k.WITHDRAW),
        _one(kind == k.CHARGE), _one(k.UNLIMBER <= kind <= k.BOARD),
        _one(shoots or kind == k.BOMBARD), _one(g.step == k.FIRE), _one(g.step == k.MOVEMENT),
    ))  # fmt: skip
    t = order.target
    if shoots or kind == k.CHARGE or kind == k.ATTACH or kind == k.BOMBARD:
        target = g.pieces[t]
        cover = cover_for(g, r, t, target.x, target.y)
        _put(out, at, (
            between(target, unit) / 36, health(g, r, t), cover / 2, _one(is_line(r, t)),
            _one(is_vehicle(r, t)), armed_stands(g, r, t, k.GUNS) / 3,
            armed_stands(g, r, t, k.MACHINE_GUNS) / 3, _one(is_suppressed(target)), _brink(g, r, t),
        ))  # fmt: skip
    else:
        for column in range(_put(out, at, (between(order, unit) / 36 if goes else 0.0,)), len(out)):
            out[column] = 0.0


@entry
def observe_board(g: Record, r: Record, side: int, board: Array) -> None:
    """A row for each piece on the table, then from row MAX_PIECES one for each objective."""
    for row in range(board.shape[0]):
        for column in range(board.shape[1]):
            board[row, column] = 0.0
    if g.over:
        return
    for p in range(r.leaders_from[2]):
        piece, muster = g.pieces[p], r.muster[p]
        if piece.place == k.ON_TABLE:
            own = 1.0 if muster.side == side else -1.0
            at = _put(
                board[p], 0, (1.0, own, _one(p == g.actor), _one(muster.type == k.LEADER), 0.0)
            )
            _piece(g, r, p, board[p], _bearing(g, r, piece.x, piece.y, board[p], at))
    for n in range(r.n_objectives):
        out, objective = board[MAX_PIECES + n], r.objectives[n]
        own = 0.0 if g.holders[n] == k.NONE else 1.0 if g.holders[n] == side else -1.0
        at = _put(out, 0, (1.0, own, 0.0, 0.0, objective.value / r.points_at_stake))
        _bearing(g, r, objective.x, objective.y, out, at)
