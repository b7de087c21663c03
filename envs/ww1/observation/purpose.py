"""Whether a move serves anything that the estimates can see."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import CAUTION
from petrograd.envs.ww1.constants import N_PLACES, Act, MovePass, Question
from petrograd.envs.ww1.rules.forces import among

_TRIFLE = 0.25  # IPCs


@compiled
def is_aimless(g: Record, index: int, advance: float, goals: Array) -> bool:
    """Whether it is a move that gains nothing which the assessment can see."""
    a, act = g.assessments[index], g.candidates[index].act
    if g.question != Question.MOVE or act in (Act.PASS, Act.DEFAULT):
        return False
    return not (advance > 0 or a.errand > 0 or _gains(a, goals))


@compiled
def is_idle(g: Record, r: Record, index: int, advance: float, goals: Array, quiet: bool) -> bool:
    """Whether a move is needless. Unless both ends are `quiet`, an aimless march is often right."""
    a, order, move_pass = g.assessments[index], g.candidates[index], g.cursor // N_PLACES
    if g.question != Question.MOVE or order.act not in (Act.MARCH, Act.CONVOY) or _gains(a, goals):
        return False
    if order.act == Act.MARCH:
        if not quiet or advance > 0 or a.errand > 0:
            return False
        return _berths_off(g, r, order.target) <= _berths_off(g, r, order.place)
    if move_pass == MovePass.EMPTY:
        return bool(a.errand <= 0)
    may_bombard = not quiet and among(g.units[g.power, order.target], r.carries) > 0
    return bool(move_pass == MovePass.WARSHIPS and a.enemy + a.threat == 0 and not may_bombard)


@compiled
def _gains(a: Record, goals: Array) -> bool:
    gain = a.trade + a.ground + a.left + a.joint - a.mines - CAUTION * (a.risk + a.left_risk)
    return bool(gain > _TRIFLE or max(a.ring, goals[0], goals[1], goals[2], goals[3]) > 0.01)


@compiled
def _berths_off(g: Record, r: Record, coast: int) -> int:
    berths = 0
    for zone in r.seas[coast, : r.n_seas[coast]]:
        berths += among(g.units[g.power, zone], r.carries)
    return berths
