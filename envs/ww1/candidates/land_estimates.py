"""Quick estimates of what holding or attacking a territory is worth, in IPCs.

They guide agents and decide nothing: the exact odds are in `odds.py`.
"""

import math
from typing import NamedTuple

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.constants import ARTILLERY, FIGHTER, INFANTRY, TANK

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
def hits_of(values: Array, army: Army) -> float:
    pips = values[INFANTRY] * army.infantry + values[ARTILLERY] * army.artillery
    return float(pips + values[TANK] * army.tanks + values[FIGHTER] * army.fighters) * PER_PIP


@compiled
def attack_hits(r: Record, army: Army) -> float:
    return hits_of(r.attack, army) + min(army.artillery, army.infantry + army.tanks) * PER_PIP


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
    mobilized_worth = site.mobilized_worth if count > 0 else 0.0
    if site.enemy > 0:
        return _prospect_of_battle(r, site, army, attack if count > 0 else 0, mobilized_worth)
    ground = site.gain if count + site.allies > 0 else site.vacant
    clears = 1.0 if count > 0 and site.vacant < site.gain else 0.0
    risk, falls = _counterattack(r, site, army, 0.0, 0.0, ground) if site.threat > 0 else (0.0, 0.0)
    return Prospect(0.0, ground + mobilized_worth, risk, clears, falls)


@compiled
def _prospect_of_battle(
    r: Record, site: Record, army: Army, attack: int, mobilized_worth: float
) -> Prospect:
    count = headcount(army)
    trade = kills = losses = clears = 0.0
    ground = 0.0 if count + site.allies > 0 else site.vacant
    if attack != 0:
        hits = attack_hits(r, army)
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
    return Prospect(trade, ground + mobilized_worth, risk, clears, falls)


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
    reply = hits_of(r.defence, army)
    reply += _air_edge(army.fighters, site.enemy_fighters) * army.artillery * PER_PIP
    reply = site.allies_hits + (reply * (1.0 - losses / count) if losses > 0.0 else reply)
    stays = 1.0 - chance_of_hits(reply, attackers)
    falls = chance_of_hits(hits, defenders) * stays
    trade = (min(hits, defenders) - min(reply, attackers)) * 1.1 * r.cost[INFANTRY]
    trade += falls * army.fighters * (r.cost[FIGHTER] - r.cost[INFANTRY])
    return max(0.0, trade + stays * max(ground, 0.0) + falls * site.loss), falls
