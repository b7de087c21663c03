"""What a territory means to the war, and the chances of holding it or of keeping the enemy out."""

import math
from typing import NamedTuple

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.land_estimates import (
    PER_PIP,
    Army,
    army_of,
    attack_hits,
    exchange_of_fire,
)
from petrograd.envs.ww1.candidates.territory_stats import PINNED_THREAT
from petrograd.envs.ww1.constants import CENTRAL, CONTESTED, RUSSIA
from petrograd.envs.ww1.rules.revolution import is_possible, neighbours_held
from petrograd.envs.ww1.rules.status import camp_holding
from petrograd.envs.ww1.rules.victory import goals_held, is_prize, is_victory

_RING_WORTH = 0.35  # against a capital: any of Moscow's neighbours will do, and several are needed


class Goal(NamedTuple):
    """How much the deciding side wants to control a territory, and to deny it to the enemy."""

    wins: float  # 1 if controlling it wins the war, and -1 if that forfeits the way to win
    saves: float  # 1 if the enemy wins by controlling it
    takes: float  # these two are its worth as a goal, decisive or not
    keeps: float


@compiled
def _is_in_ring(g: Record, r: Record, territory: int) -> bool:
    """R2, where the revolution wins the game."""
    return bool(
        r.revolution_wins and r.adjacent[r.capital[RUSSIA], territory] and is_possible(g, r)
    )


@compiled
def is_goal(g: Record, r: Record, side: int, territory: int) -> bool:
    if side == CENTRAL and _is_in_ring(g, r, territory):
        return True
    return bool(r.goal[side, territory] and is_prize(g, r, territory))


@compiled
def _is_decisive(g: Record, r: Record, side: int, territory: int) -> bool:
    """Whether a side has what it needs to win with this territory, and not without."""
    has_it = int(camp_holding(g, territory) == side)
    if side == CENTRAL and _is_in_ring(g, r, territory):
        return bool(neighbours_held(g, r) - has_it == r.options.revolution_neighbours - 1)
    if not is_goal(g, r, side, territory):
        return False
    held, key = goals_held(g, r, side)
    is_key = int(r.key_goal[side, territory])
    held, key = held - has_it, key - has_it * is_key
    return is_victory(r, side, held + 1, key + is_key) and not is_victory(r, side, held, key)


@compiled
def goal_at(g: Record, r: Record, territory: int) -> Goal:
    side = g.side
    spoils = r.revolution_wins and territory == r.capital[RUSSIA] and is_possible(g, r)  # R4
    if spoils and not _is_decisive(g, r, CENTRAL, territory):
        return Goal(-1.0 * (side == CENTRAL), 0.0, 0.0, 0.0)
    worth = _RING_WORTH if _is_in_ring(g, r, territory) else 1.0
    return Goal(
        1.0 * _is_decisive(g, r, side, territory), 1.0 * _is_decisive(g, r, 1 - side, territory),
        worth * is_goal(g, r, side, territory), worth * is_goal(g, r, 1 - side, territory),
    )  # fmt: skip


@compiled
def _chance(mean: float, dice: float, needed: float) -> float:
    """Roughly, the chance of `needed` hits or more. Its tails never reach 0 or 1 too soon."""
    if needed <= 0.0 or needed > dice + 0.5:
        return 1.0 * (needed <= 0.0)
    x = 0.8 * (mean - needed + 0.5) / math.sqrt(max(0.0, mean * (1 - mean / (dice + 0.1))) + 0.05)
    x += x * x * x / 3
    return 0.5 + 0.5 * x / math.sqrt(1 + x * x)


@compiled
def add_freed_threat(g: Record, r: Record, territory: int, site: Record) -> None:
    """Units that have just entered must attack, and pin the enemy there only if they live (M3)."""
    for near in r.lands[territory, : r.n_lands[territory]]:
        pinners = g.force[g.side, near]
        if g.force[1 - g.side, near] > 0 and pinners > 0 and g.control[near] != CONTESTED:
            foes = army_of(r, g.camp_units[1 - g.side, near])
            freed = _chance(foes.defence * PER_PIP, foes.size, pinners)
            freed *= 1 - PINNED_THREAT if site.enemy > 0 else 1.0  # the rest is counted already
            site.threat += freed * foes.size
            site.threat_hits += freed * attack_hits(foes)


@compiled
def _chances(
    site: Record, holder: int, army: Army, recruits: float, attacks: bool
) -> tuple[float, float]:
    """The chances that we control a site once the enemy has replied, and that the enemy does not.

    `holder` is 1 if we control it now, and -1 if the enemy does.
    """
    clears = wiped = kills = losses = 0.0
    if attacks:
        hits, taken = exchange_of_fire(site, army)
        kills, losses = min(hits, site.enemy), min(taken, army.size)
        wiped = _chance(taken, site.enemy, army.size) if site.allies == 0 else 0.0
        clears = _chance(hits, army.size, site.enemy) * (1 - wiped)
    elif site.enemy == 0:
        clears = 1.0 * (holder == 1 or army.size > 0)
    defenders = army.size - losses + site.allies + recruits
    reply = site.allies_hits + 0.5 * (army.size - losses + recruits)
    standing = 1 - kills / max(site.enemy, 1.0)
    attackers = site.threat + site.enemy - kills
    stays = 1 - _chance(reply, defenders, attackers)
    falls = stays * _chance(site.threat_hits + standing * site.enemy_attack, attackers, defenders)
    # What is won may be lost again before it counts, but not always: the war may end first.
    denies = (army.size > 0) * (1 - wiped) * (1 - 0.5 * falls) if holder == -1 else 1 - falls
    return _wary(clears) * (1 - 0.4 * stays), _wary(denies)


@compiled
def _wary(chance: float) -> float:
    """Steeper near certainty, or a sure thing would be given up one trifling risk at a time."""
    return 0.6 * chance + 0.4 * (1 - math.sqrt(max(0.0, 1 - chance)))


@compiled
def standing_at(
    site: Record, goal: Goal, holder: int, army: Army, recruits: float, attack: int
) -> tuple[float, float]:
    """What an army there does for the war, and for the goal. `attack` is as for `land_prospect`."""
    war = part = -math.inf
    can_attack = site.enemy > 0 and army.size > 0
    for attacks in (False, True):
        forced = attack if attack >= 0 else 1 if site.must_attack else -1
        if (attacks and not can_attack) or (can_attack and forced == int(not attacks)):
            continue
        holds, denies = _chances(site, holder, army, recruits, attacks)
        of_war, of_goal = (
            goal.wins * holds + goal.saves * denies,
            goal.takes * holds + goal.keeps * denies,
        )
        if 4 * of_war + of_goal > 4 * war + part:
            war, part = of_war, of_goal
    return war, part
