"""Quick estimates of what holding or attacking a territory is worth, in IPCs.

They guide agents and decide nothing: the exact odds are in `odds.py`.
"""

import math
from typing import NamedTuple

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.records import Array, Record
from petrograd.envs.ww1.rules.minors import minor_army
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
    N_POWERS,
    NEUTRAL,
    NOBODY,
    RUSSIA,
    TANK,
    TRANSPORT,
)

HORIZON = 1.5  # turns of income for which a change of control is counted
CAPITAL_WORTH = 50.0
PER_PIP = 1 / 6


class Army(NamedTuple):
    infantry: float
    artillery: float
    tanks: float
    fighters: float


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
    margin, spread = expected - needed + 0.5, 2.2 * expected + 0.1
    if margin * margin >= spread:
        return 1.0 if margin > 0.0 else 0.0
    x = margin / math.sqrt(spread)
    return 0.5 + x * (0.75 - 0.25 * x * x)


@compiled
def army_of(units: Array) -> Army:
    return Army(
        float(units[INFANTRY]), float(units[ARTILLERY]), float(units[TANK]), float(units[FIGHTER])
    )


@compiled
def joined(a: Army, b: Army, times: float) -> Army:
    return Army(
        a.infantry + times * b.infantry,
        a.artillery + times * b.artillery,
        a.tanks + times * b.tanks,
        a.fighters + times * b.fighters,
    )


@compiled
def headcount(army: Army) -> float:
    return army.infantry + army.artillery + army.tanks + army.fighters


@compiled
def _hits(values: Array, army: Army) -> float:
    pips = values[INFANTRY] * army.infantry + values[ARTILLERY] * army.artillery
    return float(pips + values[TANK] * army.tanks + values[FIGHTER] * army.fighters) * PER_PIP


@compiled
def _attack_hits(r: Record, army: Army) -> float:
    return _hits(r.attack, army) + min(army.artillery, army.infantry + army.tanks) * PER_PIP


@compiled
def is_capital(g: Record, r: Record, territory: int) -> bool:
    """Of a power that is at war."""
    owner = r.owner[territory]
    return bool(owner != NOBODY and r.capital[owner] == territory and g.camp[owner] != NEUTRAL)


@compiled
def read_territory(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    """Fill `site` with what a power faces in a territory."""
    side, enemy = r.side[power], enemy_of(r, power)
    foes = army_of(g.camp_units[enemy, territory])
    site.enemy, site.enemy_hits = headcount(foes), _hits(r.defence, foes)
    site.enemy_attack = _attack_hits(r, foes)
    site.enemy_artillery, site.enemy_fighters = foes.artillery, foes.fighters
    site.allies = site.allies_hits = 0.0
    if g.force[side, territory] > g.strength[territory, power] * (g.camp[power] == side):
        allies = joined(
            army_of(g.camp_units[side, territory]), army_of(g.units[power, territory]), -1.0
        )
        site.allies, site.allies_hits = headcount(allies), _hits(r.defence, allies)
    site.must_attack = g.control[territory] != CONTESTED
    front = r.front[territory]
    ratio = (
        g.front_force[side, front] / (g.front_force[enemy, front] + 1.0) if site.enemy > 0 else 1.0
    )
    site.edge = 1.0 + 0.2 * min(1.0, max(0.0, ratio - 1.0))
    _read_stakes(g, r, power, territory, site)
    _read_threat(g, r, enemy, territory, site)


@compiled
def _read_stakes(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    side, owner = r.side[power], r.owner[territory]
    site.gain = site.loss = HORIZON * r.value[territory] + 0.2
    if is_capital(g, r, territory):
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
    site.levy = 0.0
    if is_dormant(g, r, territory):
        _read_minor(g, r, power, territory, site)


@compiled
def _read_minor(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    army, ally = minor_army(r, territory), aligned_to(g, r, territory)
    if is_home_ground(g, r, power, ally):
        site.levy = army * r.cost[INFANTRY]
        return
    site.enemy, site.enemy_artillery = army, 1.0
    site.enemy_hits, site.enemy_attack = army * r.defence[INFANTRY] * PER_PIP, army / 2.5
    # Killing units that our own entry raises gains nothing, unless the enemy would raise them.
    site.levy = -army * r.cost[INFANTRY] * (1.0 if ally == NOBODY else 0.3)
    site.gain *= 2.0  # out of the way of the fighting, it pays for longer


@compiled
def _read_threat(g: Record, r: Record, enemy: int, territory: int, site: Record) -> None:
    """The enemy powers attack one by one, so all but the strongest count for a half."""
    site.threat = site.threat_hits = 0.0
    count = hits = 0.0
    nearby = g.scratch.nearby
    for power in range(N_POWERS):
        nearby[power] = g.strength[territory, power]
    for near in r.lands[territory, : r.n_lands[territory]]:
        if g.force[enemy, near] == 0:
            continue
        pinned = g.force[1 - enemy, near] > 0 and not (g.shared[near] and enemy == CENTRAL)
        weight = (0.4 if site.enemy > 0 else 0.0) if pinned else 1.0  # M3
        count += weight * g.force[enemy, near]
        hits += weight * _attack_hits(r, army_of(g.camp_units[enemy, near]))
        for power in range(N_POWERS):
            nearby[power] += g.strength[near, power]
    if count > 0.0:
        together = 0.5 + 0.5 * _largest_share(g, enemy, nearby) if count > 3.0 else 1.0
        site.threat, site.threat_hits = count * together, hits * together
    if g.control[territory] == RUSSIA and g.armistice:
        site.threat = site.threat_hits = 0.0
    elif is_capital(g, r, territory):
        landers = _seaborne_threat(g, r, enemy, territory)
        site.threat += landers
        site.threat_hits += 0.35 * landers


@compiled
def _largest_share(g: Record, enemy: int, counts: Array) -> float:
    largest = everyone = 0
    for power in range(N_POWERS):
        count = counts[power] * (g.camp[power] == enemy)
        largest, everyone = max(largest, count), everyone + count
    return largest / everyone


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
    if fighters <= 0.0 or opposed <= 0.0:
        return 1.0 if fighters > 0.0 else 0.0
    cubed = fighters * fighters * fighters
    return cubed / (cubed + 1.25 * opposed * opposed * opposed)


@compiled
def land_prospect(r: Record, site: Record, army: Army, attack: int) -> Prospect:
    """What an army can expect at a site. `attack` is 1 or 0, or -1 to attack if it pays."""
    count = headcount(army)
    levy = site.levy if count > 0 else 0.0
    if site.enemy > 0:
        return _prospect_of_battle(r, site, army, attack if count > 0 else 0, levy)
    ground = site.gain if count + site.allies > 0 else site.vacant
    clears = 1.0 if count > 0 and site.vacant < site.gain else 0.0
    risk, falls = _counterattack(r, site, army, 0.0, 0.0, ground) if site.threat > 0 else (0.0, 0.0)
    return Prospect(0.0, ground + levy, risk, clears, falls)


@compiled
def _prospect_of_battle(r: Record, site: Record, army: Army, attack: int, levy: float) -> Prospect:
    count = headcount(army)
    trade = kills = losses = clears = 0.0
    ground = 0.0 if count + site.allies > 0 else site.vacant
    if attack != 0:
        hits = _attack_hits(r, army)
        hits += _air_edge(army.fighters, site.enemy_fighters) * army.artillery * PER_PIP
        taken = _air_edge(site.enemy_fighters, army.fighters) * site.enemy_artillery * PER_PIP
        taken = max(0.0, taken + site.enemy_hits - army.tanks)
        kills, losses = min(hits, site.enemy), min(taken, count)
        wiped = chance_of_hits(taken, count) if site.allies == 0 else 0.0
        clears = chance_of_hits(hits, site.enemy) * (1.0 - wiped)
        trade = site.edge * kills * 1.1 * r.cost[INFANTRY] - _cost_of(r, army, losses)
        ground = clears * site.gain + wiped * site.vacant
        if attack < 0 and not site.must_attack and trade + ground < 0.0:
            trade = kills = losses = clears = ground = 0.0
    risk, falls = _counterattack(r, site, army, 1.0 - kills / site.enemy, losses, ground)
    return Prospect(trade, ground + levy, risk, clears, falls)


@compiled
def _cost_of(r: Record, army: Army, losses: float) -> float:
    """C12: once the spare infantry is gone, the dearer units die."""
    dear = min(losses - army.infantry + 1.3, army.artillery + army.tanks + army.fighters)
    extra = max(0.0, dear - army.artillery) * (r.cost[FIGHTER] - r.cost[INFANTRY])
    return float(losses * 1.1 * r.cost[INFANTRY] + extra)


@compiled
def _counterattack(
    r: Record, site: Record, army: Army, standing: float, losses: float, ground: float
) -> tuple[float, float]:
    """What the enemy gains by attacking next, if anything, and its chance of taking the ground.

    `standing` is the share of its units on the spot that will have survived our turn.
    """
    count = headcount(army)
    attackers = site.threat + standing * site.enemy
    defenders = count - losses + site.allies
    if attackers <= 0.0 or (defenders <= 0.0 and ground <= 0.0):
        return 0.0, 0.0
    hits = site.threat_hits + standing * site.enemy_attack
    reply = _hits(r.defence, army)
    reply += _air_edge(army.fighters, site.enemy_fighters) * army.artillery * PER_PIP
    reply = site.allies_hits + (reply * (1.0 - losses / count) if losses > 0.0 else reply)
    stays = 1.0 - chance_of_hits(reply, attackers)
    falls = chance_of_hits(hits, defenders) * stays
    trade = (min(hits, defenders) - min(reply, attackers)) * 1.1 * r.cost[INFANTRY]
    trade += falls * army.fighters * (r.cost[FIGHTER] - r.cost[INFANTRY])
    return max(0.0, trade + stays * max(ground, 0.0) + falls * site.loss), falls
