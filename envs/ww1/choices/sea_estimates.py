"""Quick estimates of what a fleet stands to win or lose in a sea zone, in IPCs."""

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.records import Array, Record
from petrograd.envs.ww1.choices.estimates import PER_PIP, Prospect
from petrograd.envs.ww1.rules.pieces import price, warships_among
from petrograd.envs.ww1.rules.status import enemy_of
from petrograd.envs.ww1.terms import BATTLESHIP, CRUISER, SEA_PACE, SUBMARINE, TRANSPORT

LADEN_WORTH = 3.0  # added for a transport of another power, whose cargo is not looked at


@compiled
def _lives(ships: Array) -> float:
    return float(warships_among(ships) + ships[BATTLESHIP])


@compiled
def _hits(values: Array, ships: Array) -> float:
    pips = 0.0
    for kind in (SUBMARINE, CRUISER, BATTLESHIP):
        pips += values[kind] * ships[kind]
    return pips * PER_PIP


@compiled
def _worth(r: Record, ships: Array) -> float:
    return float(price(r, ships) + LADEN_WORTH * ships[TRANSPORT])


@compiled
def victory_chance(strength: float, opposed: float) -> float:
    """Roughly, from each fleet's expected hits times the hits that it can take."""
    return strength**2 / (strength**2 + opposed**2) if strength > 0.0 else 0.0


@compiled
def read_zone(g: Record, r: Record, power: int, zone: int, site: Record) -> None:
    """Fill `site` with what a power faces in a sea zone. Its counts are hits that can be taken."""
    enemy = enemy_of(r, power)
    foes, own = g.camp_units[enemy, zone], g.units[power, zone]
    friends = g.camp_units[g.camp[power], zone]
    site.enemy, site.enemy_hits, site.enemy_worth = (
        _lives(foes),
        _hits(r.defence, foes),
        _worth(r, foes),
    )
    site.allies = _lives(friends) - _lives(own)
    site.allies_hits = _hits(r.defence, friends) - _hits(r.defence, own)
    site.allies_worth = _worth(r, friends) - _worth(r, own)
    site.threat = site.threat_hits = site.threat_worth = 0.0
    reach = max(r.move[SUBMARINE], r.move[CRUISER], r.move[BATTLESHIP])
    for near in r.nearest[zone, 1:]:
        if r.distance[zone, near] > reach:
            break
        if g.force[enemy, near] > 0:
            _add_threat(g, r, enemy, near, zone, site)


@compiled
def _add_threat(g: Record, r: Record, enemy: int, near: int, zone: int, site: Record) -> None:
    mined = r.voyage[enemy, zone, near] > SEA_PACE * r.distance[zone, near]
    for kind in (SUBMARINE, CRUISER, BATTLESHIP):
        if r.distance[zone, near] <= r.move[kind]:
            count = g.camp_units[enemy, near, kind] * (0.85 if mined else 1.0)
            site.threat += count * (2 if kind == BATTLESHIP else 1)
            site.threat_hits += count * r.attack[kind] * PER_PIP
            site.threat_worth += count * r.cost[kind]


@compiled
def sea_prospect(
    r: Record, site: Record, ships: Array, cargo_worth: float, attack: int
) -> Prospect:
    """What `ships` can expect at a site. `attack` is 1 or 0, or -1 to attack if it pays."""
    if site.enemy_worth + site.threat == 0:
        return Prospect(0.0, 0.0, 0.0, 0.0, 0.0)
    worth = price(r, ships) + cargo_worth
    trade = clears = 0.0
    if site.enemy_worth > 0 and _lives(ships) > 0 and attack != 0:
        strength = _hits(r.attack, ships) * _lives(ships)
        clears = victory_chance(strength, site.enemy_hits * site.enemy)
        trade = _spoils(clears, site.enemy_worth, worth)
        if attack < 0 and trade < 0.0:
            trade = clears = 0.0
    attackers = site.threat + (1.0 - clears) * site.enemy
    hits = site.threat_hits + (1.0 - clears) * site.enemy_hits
    defence = (_hits(r.defence, ships) + site.allies_hits) * (_lives(ships) + site.allies)
    falls = victory_chance(attackers * hits, defence)
    staked = site.threat_worth + (1.0 - clears) * site.enemy_worth
    risk = max(0.0, _spoils(falls, worth + site.allies_worth, staked))
    return Prospect(trade, 0.0, risk, clears, falls)


@compiled
def _spoils(chance: float, prize: float, stake: float) -> float:
    """The winner pays too, and the more so the closer the fight."""
    toll = (2.0 * chance - 1.0) * min(chance, 1.0 - chance) * min(prize, stake)
    return chance * prize - (1.0 - chance) * stake - toll
