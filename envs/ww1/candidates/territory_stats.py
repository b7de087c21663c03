"""Reading a territory as a power sees it: the armies there, the stakes and the threat."""

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.land_estimates import PER_PIP, army_of, attack_hits
from petrograd.envs.ww1.constants import (
    CENTRAL,
    CONTESTED,
    INFANTRY,
    N_POWERS,
    NEUTRAL,
    NOBODY,
    RUSSIA,
)
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.minors import minor_army
from petrograd.envs.ww1.rules.status import (
    aligned_to,
    camp_holding,
    enemy_of,
    is_home_ground,
    is_unmobilized,
    neutral_protector,
)

HORIZON = 1.5  # turns of income for which a change of control is counted
CAPITAL_WORTH = 50.0
PINNED_THREAT = 0.4  # what a unit in a contested territory threatens a contested neighbour with
LANDERS = 0.75  # the threat to a capital, for each of the enemy's berths in reach of it


@compiled
def is_capital(g: Record, r: Record, territory: int) -> bool:
    """Of a power that is at war."""
    owner = r.owner[territory]
    return bool(owner != NOBODY and r.capital[owner] == territory and g.camp[owner] != NEUTRAL)


@compiled
def read_territory(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    """Fill `site` with what a power faces in a territory."""
    side, enemy = r.side[power], enemy_of(r, power)
    protector = neutral_protector(g, r, territory)
    provokes = protector != NOBODY and r.side[protector] == enemy
    foes = army_of(r, g.units[protector, territory] if provokes else g.camp_units[enemy, territory])
    site.enemy, site.enemy_hits = foes.size, foes.defence * PER_PIP
    site.enemy_attack = attack_hits(foes)
    site.enemy_artillery, site.enemy_fighters = foes.guns, foes.fliers
    site.allies = site.allies_hits = 0.0
    if g.force[side, territory] > g.strength[territory, power] * (g.camp[power] == side):
        friends, own = g.camp_units[side, territory], g.units[power, territory]
        site.allies = g.force[side, territory] - g.strength[territory, power]
        site.allies_hits = (among(friends, r.defence) - among(own, r.defence)) * PER_PIP
    site.must_attack = g.control[territory] != CONTESTED
    front = r.front[territory]
    ratio = (
        g.front_force[side, front] / (g.front_force[enemy, front] + 1.0) if site.enemy > 0 else 1.0
    )
    site.edge = 1.0 + 0.2 * min(1.0, max(0.0, ratio - 1.0))
    _read_stakes(g, r, power, territory, site)
    if provokes and r.entry_round[protector] > g.round + 1:
        site.mobilized_worth -= g.income[protector] * min(3, r.entry_round[protector] - g.round - 1)
    _read_threat(g, r, enemy, territory, site)


@inlined
def _read_stakes(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    side, owner = r.side[power], r.owner[territory]
    site.gain = site.loss = HORIZON * r.stake[territory] + 0.2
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
    site.mobilized_worth = 0.0
    if is_unmobilized(g, r, territory):
        _read_minor(g, r, power, territory, site)


@compiled
def _read_minor(g: Record, r: Record, power: int, territory: int, site: Record) -> None:
    army, ally = minor_army(r, territory), aligned_to(g, r, territory)
    if is_home_ground(g, r, power, ally):
        site.mobilized_worth = army * r.worth[INFANTRY]
        return
    site.enemy, site.enemy_artillery = army, 1.0
    site.enemy_hits, site.enemy_attack = army * r.defence[INFANTRY] * PER_PIP, army / 2.5
    # Killing units that our own entry raises gains nothing, unless the enemy would raise them.
    site.mobilized_worth = -army * r.worth[INFANTRY] * (1.0 if ally == NOBODY else 0.3)
    site.gain *= 2.0  # out of the way of the fighting, it pays for longer


@inlined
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
        weight = (PINNED_THREAT if site.enemy > 0 else 0.0) if pinned else 1.0  # M3
        count += weight * g.force[enemy, near]
        stack = g.camp_units[enemy, near]
        support = min(among(stack, r.supports), among(stack, r.supported))
        hits += weight * (among(stack, r.attack) * PER_PIP + support * PER_PIP)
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
        berths = 0
        for zone in r.nearest[shore]:
            if r.distance[shore, zone] > r.transport_move:
                break
            berths += among(g.camp_units[enemy, zone], r.carries) if g.force[enemy, zone] else 0
        most = max(most, berths)
    return LANDERS * most
