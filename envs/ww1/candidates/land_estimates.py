"""Quick estimates of what holding or attacking a territory is worth, in IPCs.

They guide agents and decide nothing: the exact odds are in analysis/odds.py. Units count at
what their figures are worth, since what was paid for them is spent.
"""

import math
from typing import NamedTuple

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.constants import FIGHTER, INFANTRY, SUBMARINE
from petrograd.envs.ww1.rules.forces import add_times, lane, vector_of

PER_PIP = 1 / 6


class Army(NamedTuple):
    """Sums over a force."""

    size: float
    infantry: float
    attack: float  # pips, without support
    defence: float
    supports: float
    supported: float
    guns: float  # units that gain by air supremacy
    absorbs: float
    fliers: float


class Prospect(NamedTuple):
    trade: float  # enemy losses less ours, this turn
    ground: float  # the worth of the control that results
    risk: float  # what the enemy gains by attacking there next
    clears: float  # the chance that we take it
    falls: float  # the chance that the enemy then does


@compiled
def chance_of_hits(r: Record, expected: float, needed: float) -> float:
    """Roughly, the chance of `needed` hits or more: a cubic in place of the normal curve."""
    if needed <= 0.0:
        return 1.0
    margin = expected - needed + 0.5
    spread = 0.4 if r.options.low_luck else 2.2 * expected + 0.1
    if margin * margin >= spread:
        return 1.0 if margin > 0.0 else 0.0
    x = margin / math.sqrt(spread)
    return 0.5 + x * (0.75 - 0.25 * x * x)


@inlined
def army_of(r: Record, units: Array) -> Army:
    sums = vector_of(r.army_figures[SUBMARINE])  # zeros, as for any ship
    for kind in r.army_kinds[: r.n_army_kinds]:
        sums = add_times(sums, units[kind], vector_of(r.army_figures[kind]))
    return Army(
        float(lane(sums, 0)), float(lane(sums, 1)), float(lane(sums, 2)), float(lane(sums, 3)),
        float(lane(sums, 4)), float(lane(sums, 5)), float(lane(sums, 6)), float(lane(sums, 7)),
        float(lane(sums, 8)),
    )  # fmt: skip


@compiled
def joined(a: Army, b: Army, times: float) -> Army:
    return Army(
        a.size + times * b.size,
        a.infantry + times * b.infantry,
        a.attack + times * b.attack,
        a.defence + times * b.defence,
        a.supports + times * b.supports,
        a.supported + times * b.supported,
        a.guns + times * b.guns,
        a.absorbs + times * b.absorbs,
        a.fliers + times * b.fliers,
    )


@compiled
def attack_hits(army: Army) -> float:
    return army.attack * PER_PIP + min(army.supports, army.supported) * PER_PIP


@compiled
def _air_edge(fighters: float, opposed: float) -> float:
    """Roughly, the chance of air supremacy."""
    if fighters <= 0.0 or opposed <= 0.0:
        return 1.0 if fighters > 0.0 else 0.0
    cubed = fighters * fighters * fighters
    return cubed / (cubed + 1.25 * opposed * opposed * opposed)


@inlined
def exchange_of_fire(site: Record, army: Army) -> tuple[float, float]:
    """The mean hits that an army scores in attacking a site, and those that it takes."""
    hits = attack_hits(army)
    hits += _air_edge(army.fliers, site.enemy_fighters) * army.guns * PER_PIP
    taken = _air_edge(site.enemy_fighters, army.fliers) * site.enemy_artillery * PER_PIP
    return hits, max(0.0, taken + site.enemy_hits - army.absorbs)


@inlined
def land_prospect(r: Record, site: Record, army: Army, attack: int) -> Prospect:
    """What an army can expect at a site. `attack` is 1 or 0, or -1 to attack if it pays."""
    count = army.size
    mobilized_worth = site.mobilized_worth if count > 0 else 0.0
    if site.enemy > 0:
        return _prospect_of_battle(r, site, army, attack if count > 0 else 0, mobilized_worth)
    ground = site.gain if count + site.allies > 0 else site.vacant
    clears = 1.0 if count > 0 and site.vacant < site.gain else 0.0
    risk, falls = _counterattack(r, site, army, 0.0, 0.0, ground) if site.threat > 0 else (0.0, 0.0)
    return Prospect(0.0, ground + mobilized_worth, risk, clears, falls)


@inlined
def _prospect_of_battle(
    r: Record, site: Record, army: Army, attack: int, mobilized_worth: float
) -> Prospect:
    count = army.size
    trade = kills = losses = clears = 0.0
    ground = 0.0 if count + site.allies > 0 else site.vacant
    if attack != 0:
        hits, taken = exchange_of_fire(site, army)
        kills, losses = min(hits, site.enemy), min(taken, count)
        wiped = chance_of_hits(r, taken, count) if site.allies == 0 else 0.0
        clears = chance_of_hits(r, hits, site.enemy) * (1.0 - wiped)
        trade = site.edge * kills * 1.1 * r.worth[INFANTRY] - _cost_of(r, army, losses)
        ground = clears * site.gain + wiped * site.vacant
        if attack < 0 and not site.must_attack and trade + ground < 0.0:
            trade = kills = losses = clears = ground = 0.0
    risk, falls = _counterattack(r, site, army, 1.0 - kills / site.enemy, losses, ground)
    return Prospect(trade, ground + mobilized_worth, risk, clears, falls)


@compiled
def _cost_of(r: Record, army: Army, losses: float) -> float:
    """C12: once the spare infantry is gone, the dearer units die."""
    dear = min(losses - army.infantry + 1.3, army.size - army.infantry)
    extra = max(0.0, dear - army.guns) * max(0, r.worth[FIGHTER] - r.worth[INFANTRY])
    return float(losses * 1.1 * r.worth[INFANTRY] + extra)


@inlined
def _counterattack(
    r: Record, site: Record, army: Army, standing: float, losses: float, ground: float
) -> tuple[float, float]:
    """What the enemy gains by attacking next, if anything, and its chance of taking the ground.

    `standing` is the share of its units on the spot that will have survived our turn.
    """
    count = army.size
    attackers = site.threat + standing * site.enemy
    defenders = count - losses + site.allies
    if attackers <= 0.0 or (defenders <= 0.0 and ground <= 0.0):
        return 0.0, 0.0
    hits = site.threat_hits + standing * site.enemy_attack
    reply = army.defence * PER_PIP
    reply += _air_edge(army.fliers, site.enemy_fighters) * army.guns * PER_PIP
    reply = site.allies_hits + (reply * (1.0 - losses / count) if losses > 0.0 else reply)
    stays = 1.0 - chance_of_hits(r, reply, attackers)
    falls = chance_of_hits(r, hits, defenders) * stays
    trade = (min(hits, defenders) - min(reply, attackers)) * 1.1 * r.worth[INFANTRY]
    trade += falls * army.fliers * (r.worth[FIGHTER] - r.worth[INFANTRY])
    return max(0.0, trade + stays * max(ground, 0.0) + falls * site.loss), falls
