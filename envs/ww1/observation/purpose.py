"""Whether a move or a purchase serves anything that the estimates can see."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import balance_of
from petrograd.envs.ww1.constants import INFANTRY, N_PLACES, N_POWERS, Act, MovePass, Question
from petrograd.envs.ww1.rules.forces import among

_TRIFLE = 0.25  # IPCs


@compiled
def gains(a: Record, goals: Array) -> bool:
    best_chance = max(a.ring, goals[0], goals[1], goals[2], goals[3])
    return bool(balance_of(a) > _TRIFLE or best_chance > 0.01)


@compiled
def is_aimless(g: Record, index: int, advance: float) -> bool:
    """Whether a move that `gains` nothing leads nowhere either."""
    a, act = g.assessments[index], g.candidates[index].act
    return not (act in (Act.PASS, Act.DEFAULT) or advance > 0 or a.errand > 0)


@compiled
def is_idle(g: Record, r: Record, index: int, advance: float, quiet: bool) -> bool:
    """Whether such a move is needless. Unless both ends are `quiet`, a march is often right."""
    a, order, move_pass = g.assessments[index], g.candidates[index], g.cursor // N_PLACES
    if order.act == Act.MARCH:
        if not quiet or advance > 0 or a.errand > 0:
            return False
        return _berths_off(g, r, order.target) <= _berths_off(g, r, order.place)
    if order.act != Act.CONVOY:
        return False
    if move_pass == MovePass.EMPTY:
        return bool(a.errand <= 0)
    may_bombard = not quiet and among(g.units[g.power, order.target], r.carries) > 0
    return bool(move_pass == MovePass.WARSHIPS and a.enemy + a.threat == 0 and not may_bombard)


@compiled
def exposure(g: Record, index: int) -> float:
    """From 0, where empty transports are as likely to survive as not, to 1 where they are lost."""
    if g.question != Question.MOVE or g.cursor // N_PLACES != MovePass.EMPTY:
        return 0.0
    return float(max(0.0, 2 * g.assessments[index].falls - 1))


@compiled
def is_surplus(g: Record, r: Record, index: int) -> bool:
    """Whether it buys a flier or a ship of which there are enough, however low its price."""
    a, cost = g.assessments[index], r.cost[g.power]
    if g.candidates[index].act != Act.BUY:
        return False
    if r.flies[a.kind]:  # one that costs no more than infantry is worth its price as a casualty
        return bool(a.errand <= 0 and cost[a.kind] > cost[INFANTRY])
    if r.is_warship[a.kind]:
        return _navy_worth(g, r, g.side) > 2 * _navy_worth(g, r, 1 - g.side)
    return bool(r.is_transport[a.kind] and a.errand < 0)


@compiled
def _navy_worth(g: Record, r: Record, side: int) -> int:
    worth = 0
    for power in range(N_POWERS):
        if g.camp[power] == side:
            for kind in r.ship_kinds[: r.n_ship_kinds]:
                worth += g.count[power, kind] * r.worth[kind] * r.is_warship[kind]
    return worth


@compiled
def _berths_off(g: Record, r: Record, coast: int) -> int:
    berths = 0
    for zone in r.seas[coast, : r.n_seas[coast]]:
        berths += among(g.units[g.power, zone], r.carries)
    return berths
