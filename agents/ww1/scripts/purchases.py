"""What a script buys, and where it places it."""

import math

from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import (
    ALLIES,
    INFANTRY,
    N_KINDS,
    N_POWERS,
    N_PRINTED_KINDS,
    N_TERRITORIES,
    USA,
    Act,
)
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.pieces import price

_SAFE_YARD = 0.6  # the enemy's chance of sinking the fleet, above which it needs warships
# Value for money, where an infantry's is 1. The printed artillery and tank have about 0.9.
_POOR_VALUE, _GOOD_VALUE = 0.68, 1.0
_OVERPRICED, _BARGAIN = -0.4, 0.5  # by what share a unit's worth exceeds its price


@compiled
def score_purchase(g: Record, r: Record, doctrine: Record, order: Record, a: Record) -> float:
    """In falling order: defend the capital, escorts, transports, fighters, and then the army."""
    if order.act == Act.SUBMARINE_WARFARE:
        return 9.0 if doctrine.raids and g.camp[USA] == ALLIES and a.errand > 0 else -1.0
    if order.act == Act.DEFAULT:
        return 0.0
    if r.is_land_unit[a.kind]:
        return _score_land_units(g, r, doctrine, a)
    if _is_besieged(a):
        return -1.0
    liking = 0.9 * a.bargain / (1.0 + abs(a.bargain))  # settles which of several kinds
    if a.falls > _SAFE_YARD:
        wanted = r.is_surface_warship[a.kind] or (r.is_warship[a.kind] and a.bargain >= _BARGAIN)
        return float(6.5 + 0.1 * r.absorbs_hit[a.kind] + liking) if wanted else -1.0
    if r.carries[a.kind]:
        return float(5.0 + 0.5 * liking) if a.errand >= 1.5 else -1.0
    wanted = r.flies[a.kind] and a.errand >= 0.0 and among(g.bought, r.flies) == 0
    return float(4.0 + 0.5 * liking) if wanted and a.bargain > _OVERPRICED else -1.0


@compiled
def _is_besieged(a: Record) -> bool:
    return bool(a.enemy + a.threat > 1.4 * a.friends)


@compiled
def _score_land_units(g: Record, r: Record, doctrine: Record, a: Record) -> float:
    """Infantry and guns to support it, unless the doctrine is for armour."""
    kind, count = a.kind, g.count[g.power]
    fairly_priced = r.value_for_money[g.power, kind] > _POOR_VALUE
    if a.size == 1:
        return 0.5 if kind == INFANTRY else 0.6 if r.supports[kind] and fairly_priced else -1.0
    if kind == INFANTRY:
        return 2.0
    if _is_besieged(a) or not fairly_priced:
        return -1.0
    liking = 0.1 * min(2.0, r.value_for_money[g.power, kind])
    if r.absorbs_hit[kind] and doctrine.tanks:
        wanted = 4 * count[kind] < among(count, r.counts_as_infantry)
        return float(3.0 + liking) if wanted else -1.0
    return float(2.5 + liking) if r.supports[kind] and a.errand > -0.4 else -1.0


@compiled
def better_buy(g: Record, r: Record, choice: int, seed: int) -> int:
    """What any script buys in place of its usual land units, if the scenario has made it good."""
    usual = g.assessments[choice]
    if g.candidates[choice].act != Act.BUY or not r.is_land_unit[usual.kind]:
        return choice
    best = max(_GOOD_VALUE, r.value_for_money[g.power, usual.kind])
    for index in range(offered(g, BASIC)):
        a = g.assessments[index]
        if g.candidates[index].act != Act.BUY:
            continue
        if not r.is_land_unit[a.kind]:
            if _is_worth_a_share(g, r, a):
                return index
        elif (a.size > 1) == (usual.size > 1):
            value = 1.0 * r.value_for_money[g.power, a.kind]
            if a.kind >= N_PRINTED_KINDS:  # a new kind at a fair price is tried in some games
                value *= 0.9 + 0.2 * noise(seed, N_KINDS * g.power + a.kind)
            if value > best and (r.counts_as_infantry[a.kind] or not _is_besieged(a)):
                choice, best = index, value
    return choice


@compiled
def _is_worth_a_share(g: Record, r: Record, a: Record) -> bool:
    """Cheap aircraft get up to a third of a turn's money, and cheap warships while outmatched."""
    spent = price(r, g.power, g.bought) + r.cost[g.power, a.kind]
    if a.bargain < _BARGAIN or _is_besieged(a) or 2 * spent > g.treasury[g.power]:
        return False
    if r.flies[a.kind]:
        return True
    ours = theirs = 0
    for power in range(N_POWERS):
        warships = among(g.count[power], r.is_warship)
        ours += warships * (r.side[power] == g.side)
        theirs += warships * (r.side[power] != g.side)
    return bool(r.is_warship[a.kind] and a.bargain >= 2 * _BARGAIN and ours < 1.5 * theirs)


@compiled
def score_placement(g: Record, r: Record, doctrine: Record, order: Record, a: Record) -> float:
    if order.target >= N_TERRITORIES:
        return float(a.errand - a.risk)
    if order.act == Act.DEFAULT:  # in the capital, if it is in danger or transports await them
        return float(-a.risk + (1.5 if a.errand > 0 else 0.0))
    pull = g.survey.best_pull
    if pull[order.target] < pull[r.capital[g.power]]:  # it is further from the war
        return -math.inf
    return float(-0.3 * a.risk + a.share * (0.5 + doctrine.india))
