"""Quick estimates of what holding or attacking a territory is worth, in IPCs.

They guide agents and decide nothing: the exact odds are in `odds.py`.
"""

import math
from typing import NamedTuple

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.records import Array, Record
from petrograd.envs.ww1.rules.minors import minor_army
from petrograd.envs.ww1.rules.pieces import total
from petrograd.envs.ww1.rules.status import (
    aligned_to,
    camp_holding,
    enemy_of,
    is_dormant,
    is_home_ground,
)
from petrograd.envs.ww1.terms import (
    ARTILLERY,
    CENTRAL,
    CONTESTED,
    FIGHTER,
    INFANTRY,
    N_ARMY_KINDS,
    N_POWERS,
    NEUTRAL,
    NOBODY,
    RUSSIA,
    TANK,
    TRANSPORT,
)

HORIZON = 1.5  # turns of income for which a change of control is counted
CAPITAL_WORTH = 50.0


class Prospect(NamedTuple):
    trade: float  # enemy losses less ours, this turn
    ground: float  # the worth of the control that results
    risk: float  # what the enemy gains by attacking there next
    clears: float  # the chance that we take it
    falls: float  # the chance that the enemy then does


@compiled
def chance_of_hits(expected: float, needed: float) -> float:
    """Roughly, the chance of `needed` hits or more: a cubic in place of the normal curve."""
    if needed <= 0.0:
        return 1.0
    x = min(1.0, max(-1.0, (expected - needed + 0.5) / math.sqrt(2.2 * expected + 0.1)))
    return 0.5 + x * (0.75 - 0.25 * x * x)


@compiled
def _pips(values: Array, units: Array) -> float:
    pips = 0.0
    for kind in range(N_ARMY_KINDS):
        pips += values[kind] * units[kind]
    return pips


@compiled
def _attack_hits(r: Record, units: Array) -> float:
    supported = min(units[ARTILLERY], units[INFANTRY] + units[TANK])
    return float(_pips(r.attack, units) + supported) / 6


@compiled
def read_territory(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    """Fill `site` with what a power faces in a territory."""
    side, enemy = r.side[power], enemy_of(r, power)
    foes, own = g.camp_units[enemy, territory], g.units[power, territory]
    site.enemy, site.enemy_hits = g.force[enemy, territory], _pips(r.defence, foes) / 6
    site.enemy_attack = _attack_hits(r, foes)
    site.enemy_artillery, site.enemy_fighters = foes[ARTILLERY], foes[FIGHTER]
    site.allies = site.allies_hits = 0.0
    if g.force[side, territory] > total(own):
        site.allies = g.force[side, territory] - total(own)
        friends = g.camp_units[side, territory]
        site.allies_hits = (_pips(r.defence, friends) - _pips(r.defence, own)) / 6
    site.must_attack = g.control[territory] != CONTESTED
    _read_stakes(g, r, power, territory, site)
    _read_threat(g, r, enemy, territory, site)


@compiled
def _read_stakes(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    side, owner = r.side[power], r.owner[territory]
    site.gain = site.loss = HORIZON * r.value[territory] + 0.2
    if owner != NOBODY and territory == r.capital[owner] and g.camp[owner] != NEUTRAL:
        prize = CAPITAL_WORTH + g.treasury[owner] + g.income[owner]
        if (r.side[owner] == side) == g.captured[owner]:
            site.gain += prize
        else:
            site.loss += prize
    if g.shared[territory] or (g.control[territory] == RUSSIA and g.armistice):
        site.gain = site.loss = 0.0
    site.vacant = site.gain if camp_holding(g, territory) == side else -site.loss
    if g.control[territory] == NOBODY:
        site.vacant = 0.0
    if is_dormant(g, r, territory):
        army = minor_army(r, territory)
        if is_home_ground(g, r, power, aligned_to(g, r, territory)):
            site.levy = army * r.cost[INFANTRY]
            return
        site.enemy, site.enemy_artillery = army, 1.0
        site.enemy_hits, site.enemy_attack = army * r.defence[INFANTRY] / 6, army / 2.5
        # Killing units that our own entry raises gains nothing, unless the enemy would raise them.
        share = 1.0 if aligned_to(g, r, territory) == NOBODY else 0.3
        site.levy = -share * army * r.cost[INFANTRY]
        return
    site.levy = 0.0


@compiled
def _read_threat(g: Record, r: Record, enemy: int, territory: int, site: Record) -> None:
    """The enemy powers attack one by one, so all but the strongest count for a half."""
    site.threat = site.threat_hits = 0.0
    count = hits = 0.0
    for near in r.lands[territory, : r.n_lands[territory]]:
        if g.force[enemy, near] == 0:
            continue
        pinned = g.force[1 - enemy, near] > 0 and not (g.shared[near] and enemy == CENTRAL)
        weight = (0.4 if site.enemy > 0 else 0.0) if pinned else 1.0  # M3
        count += weight * g.force[enemy, near]
        hits += weight * _attack_hits(r, g.camp_units[enemy, near])
    if count > 0.0:
        together = 0.5 + 0.5 * _largest_share(g, r, enemy, territory)
        site.threat, site.threat_hits = count * together, hits * together
    if g.control[territory] == RUSSIA and g.armistice:
        site.threat = site.threat_hits = 0.0
    elif r.owner[territory] != NOBODY and territory == r.capital[r.owner[territory]]:
        landers = _seaborne_threat(g, r, enemy, territory)
        site.threat += landers
        site.threat_hits += 0.35 * landers


@compiled
def _largest_share(g: Record, r: Record, enemy: int, territory: int) -> float:
    largest = everyone = 0
    for power in range(N_POWERS):
        if g.camp[power] == enemy:
            infantry = g.units[power, territory, INFANTRY]
            for near in r.lands[territory, : r.n_lands[territory]]:
                infantry += g.units[power, near, INFANTRY]
            largest, everyone = max(largest, infantry), everyone + infantry
    return largest / max(everyone, 1)


@compiled
def _seaborne_threat(g: Record, r: Record, enemy: int, territory: int) -> float:
    most = 0
    for shore in r.seas[territory, : r.n_seas[territory]]:
        transports = 0
        for zone in r.nearest[shore]:
            if r.distance[shore, zone] > r.move[TRANSPORT]:
                break
            transports += g.camp_units[enemy, zone, TRANSPORT]
        most = max(most, transports)
    return 1.5 * most


@compiled
def _air_edge(fighters: float, opposed: float) -> float:
    """Roughly, the chance of air supremacy."""
    return fighters**3 / (fighters**3 + 1.25 * opposed**3) if fighters > 0.0 else 0.0


@compiled
def land_prospect(r: Record, site: Record, units: Array, attack: int) -> Prospect:
    """What `units` can expect at a site. `attack` is 1 or 0, or -1 to attack if it pays."""
    count = float(units[INFANTRY] + units[ARTILLERY] + units[TANK] + units[FIGHTER])
    trade = kills = losses = clears = 0.0
    ground = (0.0 if site.enemy > 0 else site.gain) if count + site.allies > 0 else site.vacant
    if count > 0 and site.enemy > 0 and attack != 0:
        hits = _attack_hits(r, units)
        hits += _air_edge(units[FIGHTER], site.enemy_fighters) * units[ARTILLERY] / 6
        taken = site.enemy_hits - units[TANK]
        taken += _air_edge(site.enemy_fighters, units[FIGHTER]) * site.enemy_artillery / 6
        kills, losses = min(hits, site.enemy), min(max(taken, 0.0), count)
        wiped = chance_of_hits(max(taken, 0.0), count) if site.allies == 0 else 0.0
        clears = chance_of_hits(hits, site.enemy) * (1.0 - wiped)
        trade = (kills - losses) * 1.1 * r.cost[INFANTRY]
        ground = clears * site.gain + wiped * site.vacant
        if attack < 0 and not site.must_attack and trade + ground < 0.0:
            trade = kills = losses = clears = ground = 0.0
    elif count > 0 and site.enemy == 0 and site.vacant < site.gain:
        clears = 1.0
    risk, falls = _counterattack(r, site, units, count, kills, losses, ground)
    return Prospect(trade, ground + (site.levy if count > 0 else 0.0), risk, clears, falls)


@compiled
def _counterattack(
    r: Record, site: Record, units: Array, count: float, kills: float, losses: float, ground: float
) -> tuple[float, float]:
    """What the enemy gains by attacking next, if it gains at all, and its chance of the ground."""
    standing = 1.0 - kills / site.enemy if site.enemy > 0 else 0.0
    attackers = site.threat + standing * site.enemy
    defenders = count - losses + site.allies
    if attackers <= 0.0 or (defenders <= 0.0 and ground <= 0.0):
        return 0.0, 0.0
    hits = site.threat_hits + standing * site.enemy_attack
    reply = site.allies_hits
    if count > 0:
        own = _pips(r.defence, units)
        own += _air_edge(units[FIGHTER], site.enemy_fighters) * units[ARTILLERY]
        reply += own / 6 * (1.0 - losses / count)
    stays = 1.0 - chance_of_hits(reply, attackers)
    falls = chance_of_hits(hits, defenders) * stays
    trade = (min(hits, defenders) - min(reply, attackers)) * 1.1 * r.cost[INFANTRY]
    gain = trade + stays * max(ground, 0.0) + falls * site.loss
    return max(gain, 0.0), falls
