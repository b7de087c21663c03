"""Behaviours in 1914 as data, and how they rank a candidate."""

from petrograd.agents.behaviours.hooks import FORBIDDEN, FORCED, FREE
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record, record
from petrograd.envs.ww1.candidates.territory_stats import is_capital
from petrograd.envs.ww1.constants import (
    CENTRAL,
    CONTESTED,
    ERRATA,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    RUSSIA,
    Act,
    Question,
)
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import price
from petrograd.envs.ww1.rules.revolution import is_possible
from petrograd.envs.ww1.rules.status import camp_holding

# By power. A rank is FORBIDDEN, FREE or FORCED.
LIMITS = record(
    ("least", "f4", (N_POWERS, N_KINDS)),  # shares of a turn's money
    ("most", "f4", (N_POWERS, N_KINDS)),
    ("closed", "u1", (N_POWERS, N_PLACES, N_PLACES)),  # [power, from, to]
    ("spared", "u1", (N_POWERS, N_PLACES)),  # never attacked
    ("aim", "i4", (N_POWERS,)),  # a territory to march on, or NOWHERE
    ("revolution", "i4", (N_POWERS,)),  # ranks
    ("armistice", "i4", (N_POWERS,)),
    ("raids", "i4", (N_POWERS,)),
)

_LIKELY = 0.3  # a change in the expected count for R2 that is worth acting on


@compiled
def move_candidate(g: Record, to: int, origin: int) -> None:
    g.candidates[to] = g.candidates[origin]
    g.assessments[to] = g.assessments[origin]


@compiled
def rank_candidate(g: Record, r: Record, limits: Record, index: int) -> int:
    order, power = g.candidates[index], g.decider
    act = order.act
    if g.question == Question.ARMISTICE:
        return int(limits.armistice[power]) if act == Act.ACCEPT else FREE
    if act == Act.SUBMARINE_WARFARE:
        return int(limits.raids[power])
    if act == Act.BUY:
        return _rank_purchase(g, r, limits, order)
    if act == Act.BID:
        for kind in range(N_KINDS):
            if order.units[kind] > 0 and limits.most[order.power, kind] == 0:
                return FORBIDDEN
    if act in (Act.MARCH, Act.EMBARK, Act.CONVOY, Act.DISEMBARK, Act.ATTACK):
        return _rank_move(g, r, limits, order, g.assessments[index])
    return FREE


@compiled
def _rank_purchase(g: Record, r: Record, limits: Record, order: Record) -> int:
    money, wanted = g.treasury[g.power] + price(r, g.power, g.bought), False
    for kind in range(N_KINDS):
        count, cost = order.units[kind], r.cost[g.power, kind]
        if count > 0:
            if (g.bought[kind] + count) * cost > limits.most[g.power, kind] * money:
                return FORBIDDEN
            wanted = (g.bought[kind] + 0.5) * cost < limits.least[g.power, kind] * money
    return FORCED if wanted and total(order.units) == 1 else FREE


@compiled
def _rank_move(g: Record, r: Record, limits: Record, order: Record, a: Record) -> int:
    power, target = g.power, order.target
    if order.act != Act.ATTACK and limits.closed[power, order.place, target]:
        return FORBIDDEN
    invades = target < N_TERRITORIES and a.enemy > 0 and g.control[target] != CONTESTED
    takes = target < N_TERRITORIES and camp_holding(g, target) == 1 - g.side
    if limits.spared[power, target] and (order.act == Act.ATTACK or invades or takes):
        return FORBIDDEN
    if limits.revolution[power] != FREE and is_possible(g, r):
        rank = _rank_for_revolution(g, r, limits.revolution[power], target, a.ring)
        if rank != FREE:
            return rank
    return FORCED if _marches_on(g, r, order, a, limits.aim[power]) else FREE


@compiled
def _rank_for_revolution(g: Record, r: Record, rank: int, target: int, ring: float) -> int:
    """`ring` is the expected change in the Central Powers' count for R2."""
    if g.side == CENTRAL and rank == FORBIDDEN:  # R30: under the errata they need only decline
        closes = r.options.revolution != ERRATA and _closes_the_ring(g, r, target)
        return FORBIDDEN if closes else FREE
    if g.side == CENTRAL and target == r.capital[RUSSIA]:
        return FORBIDDEN  # R4
    if ring * rank > _LIKELY:
        return FORCED
    return FORBIDDEN if ring * rank < -_LIKELY else FREE


@compiled
def _closes_the_ring(g: Record, r: Record, target: int) -> bool:
    """Whether this would be the last of Moscow's neighbours that R2 needs, held or entered."""
    moscow, count = r.capital[RUSSIA], 1
    if target >= N_TERRITORIES or not r.adjacent[moscow, target] or _entered(g, target):
        return False
    for near in r.lands[moscow, : r.n_lands[moscow]]:
        count += _entered(g, near)
    return bool(count >= r.options.revolution_neighbours)


@compiled
def _entered(g: Record, territory: int) -> bool:
    landing = total(g.arriving[territory]) > 0
    return bool(camp_holding(g, territory) == CENTRAL or g.force[CENTRAL, territory] > 0 or landing)


@compiled
def _marches_on(g: Record, r: Record, order: Record, a: Record, aim: int) -> bool:
    """Most of a stack comes nearer, with no losing battle and no threatened capital left."""
    if aim == NOWHERE or order.act != Act.MARCH or camp_holding(g, aim) == g.side:
        return False
    if among(order.units, r.flies) == total(order.units) or a.share < 0.5:
        return False
    if is_capital(g, r, order.place) and a.left_risk > 0:
        return False
    nearer = r.march[aim, order.target] < r.march[aim, order.place]
    return bool(nearer and a.trade + a.ground >= 0)
