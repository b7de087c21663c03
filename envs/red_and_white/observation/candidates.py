"""A row for each candidate: its figures, its kind and its target."""

import numpy as np

from petrograd.envs.core.actions import ALL, ASSESSED, BASIC, ELEMENTARY, offered
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import N_FIGURES, Column
from petrograd.envs.red_and_white.candidates.steps import LONGEST_NUDGE, is_spelling
from petrograd.envs.red_and_white.candidates.unit_values import health
from petrograd.envs.red_and_white.observation.features import FEATURES, one, put, put_flags
from petrograd.envs.red_and_white.observation.pieces import brink
from petrograd.envs.red_and_white.rules.geometry import between
from petrograd.envs.red_and_white.rules.units import (
    armed_stands,
    cover_for,
    is_line,
    is_suppressed,
    is_vehicle,
)
from petrograd.envs.red_and_white.state import MAX_ROUTES, MAX_UNITS, MAX_WIDTH

# Figures that can pass 1 are scaled down, and those in worth, which are mostly small, up.
_SCALED = {
    Column.ADVANCE: 2 / 3, Column.PRESS: 2 / 3, Column.RUSH: 2 / 3, Column.HAUL: 2 / 3,
    Column.POST: 2 / 3, Column.ERRAND: 0.4, Column.DEALT: 1.5, Column.FINISHES: 2.0,
    Column.SHAKES: 3.0, Column.STOPS: 1.5, Column.DISLODGES: 1.5, Column.DEFERS: 1.5,
    Column.FIELD: 1.5, Column.READY_FIELD: 1.5, Column.SETS_UP: 1.5, Column.HINDERS: 0.5,
    Column.SILENCES: 6.0, Column.LEADS: 0.6,
}  # fmt: skip
_SCALES = np.array([_SCALED.get(figure, 1.0) for figure in Column], np.float32)


_TARGET, _DETAILS, _ESTIMATES = map(FEATURES.candidate.index, ("reach", "east", "dealt"))
_LONGEST = 256.0  # inches along a route
_N_STEP_COLUMNS = FEATURES.n_step_columns


@compiled
def put_candidates(g: Record, r: Record, rows: Array) -> None:
    actions, basic = g.actions[g.side], offered(g, BASIC)
    assessed = 0 if is_spelling(g) else offered(g, ASSESSED)
    for n in range(g.n_candidates):
        order, out, at = g.candidates[n], rows[n], _ESTIMATES
        _put_order(g, r, order, out)
        if actions != ELEMENTARY:
            for figure in range(N_FIGURES):
                scaled = g.figures[n, figure] * _SCALES[figure] if n < assessed else np.float32(0)
                out[at + figure] = max(np.float32(-1), min(np.float32(1), scaled))
            out[at + N_FIGURES] = basic <= n < assessed
            at += N_FIGURES + 1
        if actions in (ALL, ELEMENTARY):
            _put_step(order, out, at)


@compiled
def _put_order(g: Record, r: Record, order: Record, out: Array) -> None:
    unit, kind, t = g.pieces[g.actor], order.kind, order.target
    goes = k.MOVE <= kind <= k.EXIT or kind == k.LAND
    shoots = kind == k.SHOOT or kind == k.SHELL
    holds = (kind == k.HOLD or kind == k.END_STEP) and order.step == k.CARRY_OUT
    put_flags(out, 0, (
        holds, goes or kind == k.WITHDRAW, kind == k.CHARGE, k.UNLIMBER <= kind <= k.BOARD,
        shoots or kind == k.BOMBARD, g.step == k.FIRE, g.step == k.MOVEMENT,
    ))  # fmt: skip
    if t != k.NONE and (shoots or kind == k.CHARGE or kind == k.ATTACH or kind == k.BOMBARD):
        _put_target(g, r, t, out)
    else:
        out[_TARGET:_DETAILS].fill(0)
        out[_TARGET] = min(1.0, between(order, unit) / 36) if goes else 0.0
    placed = one(goes or (kind == k.BOMBARD and not k.PICK <= order.step < k.AIM)) / MAX_WIDTH
    out[_DETAILS], out[_DETAILS + 1] = (order.x - unit.x) * placed, (order.y - unit.y) * placed
    at = put_flags(out, _DETAILS + 2, (
        kind == k.FOLLOW, kind == k.PUSH, kind == k.EXIT, kind == k.SHELL, kind == k.END_STEP,
        bool(order.north_south), kind == k.MOUNT or kind == k.DISMOUNT,
    ))  # fmt: skip
    out[at] = (t + 1) / k.N_SPECIALS if kind == k.TAKE else 0.0
    out[at + 1] = _count_bits(order.guns) / MAX_UNITS


@compiled
def _count_bits(guns: int) -> int:
    count = 0
    while guns:
        count, guns = count + 1, guns & (guns - 1)
    return count


@compiled
def _put_target(g: Record, r: Record, t: int, out: Array) -> None:
    target = g.pieces[t]
    put(out, _TARGET, (
        between(target, g.pieces[g.actor]) / 36, health(g, r, t),
        cover_for(g, r, t, target.x, target.y) / 2, one(is_line(r, t)), one(is_vehicle(r, t)),
        armed_stands(g, r, t, k.GUNS) / 3, armed_stands(g, r, t, k.MACHINE_GUNS) / 3,
        one(is_suppressed(target)), brink(g, r, t),
    ))  # fmt: skip


@compiled
def _put_step(order: Record, out: Array, at: int) -> None:
    out[at : at + _N_STEP_COLUMNS].fill(0)
    if order.step != k.CARRY_OUT:
        out[at + order.step - 1] = order.nudge / LONGEST_NUDGE if order.step == k.NUDGE else 1.0
    if order.nudge:
        put(
            out,
            at + k.NUDGE,
            (order.route / MAX_ROUTES, order.east / _LONGEST, order.north / _LONGEST),
        )
