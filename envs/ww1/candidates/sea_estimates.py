"""Quick estimates of what a fleet stands to win or lose in a sea zone, in IPCs."""

from typing import NamedTuple

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.land_estimates import PER_PIP, Prospect
from petrograd.envs.ww1.constants import (
    N_PLACES,
    N_TERRITORIES,
    NOBODY,
    SEA_PACE,
)
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.status import enemy_of

_LADEN_WORTH = 3.0  # added for a transport of another power, whose cargo is not looked at


class Fleet(NamedTuple):
    lives: float  # the hits that its warships can take
    attack: float  # expected hits
    defence: float
    worth: float


@compiled
def fleet_of(r: Record, ships: Array, cargo: float) -> Fleet:
    """`cargo` is the worth of all that is aboard."""
    lives = attack = defence = worth = 0
    for kind in r.ship_kinds[: r.n_ship_kinds]:
        count = int(ships[kind])
        if count:
            lives += count * int(r.is_warship[kind] + r.absorbs_hit[kind])
            attack += count * int(r.attack[kind])
            defence += count * int(r.defence[kind])
            worth += count * int(r.worth[kind])
    return Fleet(float(lives), attack * PER_PIP, defence * PER_PIP, worth + cargo)


@compiled
def merged(a: Fleet, b: Fleet, times: float) -> Fleet:
    return Fleet(
        a.lives + times * b.lives,
        a.attack + times * b.attack,
        a.defence + times * b.defence,
        a.worth + times * b.worth,
    )


@inlined
def own_fleet(g: Record, r: Record, zone: int) -> Fleet:
    """The active power's ships in a zone, with the cargo that is staying aboard."""
    cargo = 0.0
    if among(g.units[g.power, zone], r.carries) > 0:
        for ship in g.ships[: g.n_ships]:
            if ship.zone == zone and ship.owner == g.power:
                cargo += cargo_worth(r, ship)
    return fleet_of(r, g.units[g.power, zone], cargo)


@compiled
def cargo_worth(r: Record, ship: Record) -> float:
    worth = 0.0
    for cargo in ship.cargo[: ship.berths]:
        if cargo.owner != NOBODY and not cargo.landing:
            worth += r.worth[cargo.kind]
    return worth


@compiled
def read_zone(g: Record, r: Record, zone: int, site: Record) -> None:
    """Fill `site` with what the active power faces in a zone. Its counts are lives."""
    enemy, camp = enemy_of(r, g.power), g.camp[g.power]
    site.enemy = site.enemy_hits = site.enemy_worth = 0.0
    site.allies = site.allies_hits = site.allies_worth = 0.0
    site.threat = site.threat_hits = site.threat_worth = 0.0
    if g.force[enemy, zone] > 0:
        ships = g.camp_units[enemy, zone]
        foes = fleet_of(r, ships, _LADEN_WORTH * among(ships, r.is_transport))
        site.enemy, site.enemy_hits, site.enemy_worth = foes.lives, foes.defence, foes.worth
    if g.force[camp, zone] > g.strength[zone, g.power]:
        ships, own = g.camp_units[camp, zone], g.units[g.power, zone]
        transports = among(ships, r.is_transport) - among(own, r.is_transport)
        friends = fleet_of(r, ships, _LADEN_WORTH * transports)
        allies = merged(friends, fleet_of(r, own, 0.0), -1.0)
        site.allies, site.allies_hits, site.allies_worth = (
            allies.lives,
            allies.defence,
            allies.worth,
        )
    for near in range(N_TERRITORIES, N_PLACES):
        if g.force[enemy, near] > 0 and 0 < r.distance[zone, near] <= r.warship_move:
            _add_threat(g, r, enemy, near, zone, site)


@compiled
def _add_threat(g: Record, r: Record, enemy: int, near: int, zone: int, site: Record) -> None:
    mined = r.voyage[enemy, zone, near] > SEA_PACE * r.distance[zone, near]
    for index in range(r.n_ship_kinds - 1, -1, -1):
        kind = r.ship_kinds[index]
        if r.is_warship[kind] and r.distance[zone, near] <= r.move[kind]:
            count = g.camp_units[enemy, near, kind] * (0.85 if mined else 1.0)
            site.threat += count * (1 + r.absorbs_hit[kind])
            site.threat_hits += count * r.attack[kind] * PER_PIP
            site.threat_worth += count * r.worth[kind]


@inlined
def sea_prospect(site: Record, fleet: Fleet, attack: int) -> Prospect:
    """What a fleet can expect at a site. `attack` is 1 or 0, or -1 to attack if it pays."""
    if site.enemy_worth + site.threat == 0:
        return Prospect(0.0, 0.0, 0.0, 0.0, 0.0)
    trade = clears = 0.0
    if site.enemy_worth > 0 and fleet.lives > 0 and attack != 0:
        clears = _victory_chance(fleet.attack * fleet.lives, site.enemy_hits * site.enemy)
        trade = _expected_gain(clears, site.enemy_worth, fleet.worth)
        if attack < 0 and trade < 0.0:
            trade = clears = 0.0
    attackers = site.threat + (1.0 - clears) * site.enemy
    hits = site.threat_hits + (1.0 - clears) * site.enemy_hits
    defence = (fleet.defence + site.allies_hits) * (fleet.lives + site.allies)
    falls = _victory_chance(attackers * hits, defence)
    staked = site.threat_worth + (1.0 - clears) * site.enemy_worth
    risk = max(0.0, _expected_gain(falls, fleet.worth + site.allies_worth, staked))
    return Prospect(trade, 0.0, risk, clears, falls)


@compiled
def _victory_chance(strength: float, opposed: float) -> float:
    """Roughly, from each fleet's expected hits times its lives."""
    return strength**2 / (strength**2 + opposed**2) if strength > 0.0 else 0.0


@compiled
def _expected_gain(chance: float, prize: float, stake: float) -> float:
    """The winner pays too, and the more so the closer the fight."""
    toll = (2.0 * chance - 1.0) * min(chance, 1.0 - chance) * min(prize, stake)
    return chance * prize - (1.0 - chance) * stake - toll
