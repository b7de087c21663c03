"""A row for each candidate: its figures, its kind and its target."""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import N_FIGURES, Column
from petrograd.envs.red_and_white.candidates.unit_values import health
from petrograd.envs.red_and_white.observation.features import one, put
from petrograd.envs.red_and_white.observation.pieces import brink
from petrograd.envs.red_and_white.rules.geometry import between
from petrograd.envs.red_and_white.rules.units import (
    armed_stands,
    cover_for,
    is_line,
    is_suppressed,
    is_vehicle,
)

# Figures that can pass 1 are scaled down, and those in worth, which are mostly small, up.
_SCALED = {
    Column.ADVANCE: 2 / 3, Column.PRESS: 2 / 3, Column.RUSH: 2 / 3, Column.HAUL: 2 / 3,
    Column.POST: 2 / 3, Column.ERRAND: 0.4, Column.DEALT: 1.5, Column.FINISHES: 2.0,
    Column.SHAKES: 3.0, Column.STOPS: 1.5, Column.DISLODGES: 1.5, Column.DEFERS: 1.5,
    Column.FIELD: 1.5, Column.READY_FIELD: 1.5, Column.SETS_UP: 1.5, Column.HINDERS: 0.5,
    Column.SILENCES: 6.0, Column.LEADS: 0.6,
}  # fmt: skip
_SCALES = np.array([_SCALED.get(figure, 1.0) for figure in Column], np.float32)


@compiled
def put_candidate(g: Record, r: Record, n: int, out: Array) -> None:
    order, unit = g.candidates[n], g.pieces[g.actor]
    kind = order.kind
    for figure in range(N_FIGURES):
        out[figure] = max(-1.0, min(1.0, g.figures[n, figure] * _SCALES[figure]))
    goes = k.MOVE <= kind <= k.EXIT or kind == k.LAND
    shoots = kind == k.SHOOT or kind == k.SHELL
    at = put(out, N_FIGURES, (
        one(kind == k.HOLD or kind == k.END_STEP), one(goes or kind == k.WITHDRAW),
        one(kind == k.CHARGE), one(k.UNLIMBER <= kind <= k.BOARD),
        one(shoots or kind == k.BOMBARD), one(g.step == k.FIRE), one(g.step == k.MOVEMENT),
    ))  # fmt: skip
    t = order.target
    if shoots or kind == k.CHARGE or kind == k.ATTACH or kind == k.BOMBARD:
        target = g.pieces[t]
        cover = cover_for(g, r, t, target.x, target.y)
        put(out, at, (
            between(target, unit) / 36, health(g, r, t), cover / 2, one(is_line(r, t)),
            one(is_vehicle(r, t)), armed_stands(g, r, t, k.GUNS) / 3,
            armed_stands(g, r, t, k.MACHINE_GUNS) / 3, one(is_suppressed(target)), brink(g, r, t),
        ))  # fmt: skip
    else:
        for column in range(put(out, at, (between(order, unit) / 36 if goes else 0.0,)), len(out)):
            out[column] = 0.0
