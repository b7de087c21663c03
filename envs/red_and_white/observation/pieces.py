"""What the summary, the candidates and the board all say of a piece."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.destinations import main_goal
from petrograd.envs.red_and_white.candidates.goals import is_support
from petrograd.envs.red_and_white.candidates.unit_values import firepower, health
from petrograd.envs.red_and_white.observation.features import one, put
from petrograd.envs.red_and_white.rules.geometry import between, direction, length
from petrograd.envs.red_and_white.rules.units import (
    cover_for,
    is_line,
    is_suppressed,
    is_transport,
    is_vehicle,
)


@compiled
def put_piece(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    unit, profile = g.pieces[u], r.profiles[u]
    return put(out, at, (
        health(g, r, u), float(profile.quality - k.REGULAR),
        one(is_line(r, u) and not unit.mounted), one(unit.mounted), one(is_support(r, u)),
        one(is_vehicle(r, u)), one(is_transport(r, u)), cover_for(g, r, u, unit.x, unit.y) / 2,
        2 * firepower(g, r, u, 6.0), 4 * firepower(g, r, u, 18.0), one(is_suppressed(unit)),
        one(unit.falling_back),
    ))  # fmt: skip


@compiled
def brink(g: Record, r: Record, u: int) -> float:
    """One over the stands that a unit can lose before its army's loss share rises (Y2)."""
    unit, half = g.pieces[u], r.profiles[u].base // 2
    mark = half if unit.stands > half else unit.attached[k.COMMAND]
    return float(1 / max(1, unit.stands - mark))


@compiled
def axis(g: Record, r: Record) -> tuple[float, float]:
    """Ahead: towards the main goal or, from on top of it, away from home."""
    unit, goal, side = g.pieces[g.actor], main_goal(g), r.profiles[g.actor].side
    if goal.pull == 0 or between(goal, unit) < 1:
        return -r.home[side, 0], -r.home[side, 1]
    return direction(goal.x - unit.x, goal.y - unit.y)


@compiled
def put_bearing(
    g: Record, ahead: tuple[float, float], x: float, y: float, out: Array, at: int
) -> int:
    dx, dy = x - g.pieces[g.actor].x, y - g.pieces[g.actor].y
    ax, ay = ahead
    scale = 12 + length(dx, dy)
    return put(out, at, (12 / scale, (dx * ax + dy * ay) / scale, (dy * ax - dx * ay) / scale))
