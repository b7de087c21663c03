"""Behaviours in Red & White as data, and how they rank a candidate."""

from petrograd.agents.behaviours.hooks import FORBIDDEN, FORCED, FREE
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record, record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import N_FIGURES, Column
from petrograd.envs.red_and_white.rules.bombardment import bit_of
from petrograd.envs.red_and_white.rules.geometry import between, length, nearest_share
from petrograd.envs.red_and_white.rules.units import units_of
from petrograd.envs.red_and_white.rules.victory import HOLDING
from petrograd.envs.red_and_white.state import MAX_OBJECTIVES, MAX_PIECES

# By piece. Each entry is FORBIDDEN, FREE or FORCED.
LIMITS = record(
    ("orders", "i1", (MAX_PIECES, len(k.ORDERS))),
    ("targets", "i1", (MAX_PIECES, MAX_PIECES)),  # of its fire
    ("objectives", "i1", (MAX_PIECES, MAX_OBJECTIVES)),
    ("closing", "i1", (MAX_PIECES,)),  # coming nearer to the enemy
)

AWAY = 8.0  # inches from an objective
_ON_COURSE = 0.7  # the share of a move's length that it must gain


@compiled
def move_candidate(g: Record, to: int, origin: int) -> None:
    g.candidates[to] = g.candidates[origin]
    for figure in range(N_FIGURES):
        g.figures[to, figure] = g.figures[origin, figure]


@compiled
def rank_candidate(g: Record, r: Record, limits: Record, index: int) -> int:
    order = g.candidates[index]
    kind, u = order.kind, order.unit
    if kind == k.BOMBARD:
        return _rank_bombardment(g, r, limits, order)
    rank = int(limits.orders[u, kind])
    if kind == k.SHOOT or kind == k.SHELL:
        return _both(rank, limits.targets[u, order.target])
    if kind == k.HOLD and g.step == k.FIRE and g.question == k.NO_QUESTION:
        charges = limits.orders[u, k.CHARGE] == FORCED and g.figures[index, Column.MELEE_ODDS] != 0
        return FORCED if charges else FREE  # S4: a unit that fires cannot charge
    if k.MOVE <= kind <= k.CHARGE:
        if g.figures[index, Column.CLOSE] > 0 and g.figures[index, Column.TAKES] == 0:
            rank = _both(rank, limits.closing[u])
        for n in range(r.n_objectives):
            if limits.objectives[u, n] != FREE:
                rank = _both(rank, _rank_course(g, order, r.objectives[n], limits.objectives[u, n]))
    return rank


@compiled
def _both(one: int, other: int) -> int:
    return FORBIDDEN if min(one, other) == FORBIDDEN else max(one, other)


@compiled
def _rank_bombardment(g: Record, r: Record, limits: Record, order: Record) -> int:
    rank = FREE
    for u in units_of(r, g.side):
        if order.guns & bit_of(r, u):
            rank = _both(rank, limits.orders[u, k.BOMBARD])
            rank = _both(rank, min(FREE, limits.targets[u, order.target]))
    return rank


@compiled
def _rank_course(g: Record, order: Record, objective: Record, rank: int) -> int:
    unit = g.pieces[order.unit]
    now = between(unit, objective)
    dx, dy = order.x - unit.x, order.y - unit.y
    share = nearest_share(objective.x - unit.x, objective.y - unit.y, dx, dy)
    nearest = length(unit.x + share * dx - objective.x, unit.y + share * dy - objective.y)
    if rank == FORBIDDEN:
        return FORBIDDEN if nearest < min(AWAY, now - 0.1) else FREE
    if now <= HOLDING:
        return FORBIDDEN if between(order, objective) > HOLDING else FREE
    return FORCED if now - nearest > _ON_COURSE * min(now, length(dx, dy)) else FREE
