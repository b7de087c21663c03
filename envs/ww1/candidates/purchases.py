"""Candidates for the bid, the purchase and the placing of new units."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import army_in, assess_arrival, draft, offer, offer_plain
from petrograd.envs.ww1.candidates.front_distances import is_cut_off
from petrograd.envs.ww1.candidates.land_estimates import army_of, joined, land_prospect
from petrograd.envs.ww1.candidates.sea_estimates import (
    fleet_of,
    merged,
    own_fleet,
    read_zone,
    sea_prospect,
)
from petrograd.envs.ww1.candidates.territory_stats import read_territory
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    FIGHTER,
    INFANTRY,
    N_ARMY_KINDS,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    SUBMARINE,
    TANK,
    TRANSPORT,
    Act,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import is_shipyard, refusal_to_place
from petrograd.envs.ww1.rules.pieces import price, ships_among, total
from petrograd.envs.ww1.rules.purchase import refusal_to_bid, refusal_to_buy
from petrograd.envs.ww1.rules.status import enemy_of
from petrograd.envs.ww1.rules.transports import free_berths
from petrograd.envs.ww1.rules.united_states import raiders, refusal_of_submarine_warfare


@compiled
def list_bids(g: Record, r: Record) -> None:
    """A few units at a time, for capitals and for stacks that face the enemy."""
    offer_plain(g, Act.DEFAULT, NOWHERE)
    company = 2 * r.cost[INFANTRY] + r.cost[ARTILLERY] <= g.bid[g.side]
    site = g.scratch.there
    for power in range(N_POWERS):
        for territory in range(N_TERRITORIES):
            order = draft(g, Act.BID, territory, territory)
            order.power, order.units[INFANTRY], order.units[ARTILLERY] = power, 1 + company, company
            if refusal_to_bid(g, r, power, territory, order.units) != no.LEGAL:
                continue
            read_territory(g, r, power, territory, site)
            own = g.units[power, territory]
            if (site.threat > 0 and total(own) > 1) or territory == r.capital[power]:
                army = joined(army_of(own), army_of(order.units), 1.0)
                a = offer(g)
                assess_arrival(
                    a,
                    site,
                    land_prospect(r, site, army_of(own), 0),
                    land_prospect(r, site, army, 0),
                )
                a.friends += total(own)


@compiled
def list_purchases(g: Record, r: Record) -> None:
    """One unit of a kind, or all the money that is left on one of three mixes."""
    offer_plain(g, Act.DEFAULT, NOWHERE)
    if refusal_of_submarine_warfare(g) == no.LEGAL:
        offer_plain(g, Act.SUBMARINE_WARFARE, NOWHERE).errand = raiders(g, r) / 3
    if g.treasury[g.power] < _least_cost(r):
        return
    for kind in range(N_KINDS):
        draft(g, Act.BUY, NOWHERE, NOWHERE).units[kind] = 1
        _offer_purchase(g, r, 1)
    for heavy in (INFANTRY, ARTILLERY, TANK):
        units = draft(g, Act.BUY, NOWHERE, NOWHERE).units
        _spend_all(r, g.treasury[g.power], heavy, units)
        if heavy == INFANTRY or units[heavy] > 0:
            _offer_purchase(g, r, 2)
    if g.n_candidates > 1:
        _assess_needs(g, r)


@compiled
def _least_cost(r: Record) -> int:
    least = r.cost[INFANTRY]
    for cost in r.cost:
        least = min(least, cost)
    return int(least)


@compiled
def _spend_all(r: Record, money: int, heavy: int, units: Array) -> None:
    """About half the money on `heavy`, the rest on infantry, and the change on upgrades."""
    if heavy != INFANTRY:
        units[heavy] = money // (r.cost[heavy] + r.cost[INFANTRY] * 4 // 3)
    units[INFANTRY] = (money - price(r, units)) // r.cost[INFANTRY]
    step = r.cost[ARTILLERY] - r.cost[INFANTRY]
    if heavy != INFANTRY and step > 0:
        upgrades = max(0, min((money - price(r, units)) // step, units[INFANTRY] - 1))
        units[INFANTRY] -= upgrades
        units[ARTILLERY] += upgrades


@compiled
def _offer_purchase(g: Record, r: Record, least: int) -> None:
    units = g.candidates[g.n_candidates].units
    if total(units) >= least and refusal_to_buy(g, r, units) == no.LEGAL:
        offer(g).share = price(r, units) / g.treasury[g.power]


@compiled
def _assess_needs(g: Record, r: Record) -> None:
    """`errand` is how many more of that kind the power could use; `falls` is its yards' danger."""
    needs_ships = is_cut_off(g, r.capital[g.power])
    danger = _safest_yard(g, r) if needs_ships else 0.0
    for index in range(g.n_candidates):
        units, a = g.candidates[index].units, g.assessments[index]
        a.falls = danger
        if units[TRANSPORT] > 0 and needs_ships:
            a.errand = _transports_short(g, r)
        elif units[FIGHTER] > 0:
            a.errand = _fighters_short(g, r)
        elif a.size > 1:
            guns = g.count[g.power, ARTILLERY] + units[ARTILLERY]
            a.errand = (g.count[g.power, INFANTRY] + units[INFANTRY] - 2 * guns) / 10
    site = g.scratch.there
    read_territory(g, r, g.power, r.capital[g.power], site)
    for a in g.assessments[: g.n_candidates]:
        a.enemy, a.threat = site.enemy, site.threat
        a.friends = g.force[g.camp[g.power], r.capital[g.power]]


@compiled
def _safest_yard(g: Record, r: Record) -> float:
    least = 1.0
    for base in r.bases[: r.n_bases]:
        if is_shipyard(g, r, base):
            read_zone(g, r, base.zone, g.scratch.there)
            fleet = merged(own_fleet(g, r, base.zone), fleet_of(r, g.bought, 0.0), 1.0)
            least = min(least, sea_prospect(g.scratch.there, fleet, 0).falls)
    return least


@compiled
def _transports_short(g: Record, r: Record) -> float:
    troops = g.survey.waiting + total(g.bought) - ships_among(g.bought)
    transports, capital = g.bought[TRANSPORT], r.capital[g.power]
    for ship in g.ships[: g.n_ships]:
        if ship.owner == g.power and free_berths(ship) == 2:
            near = False
            for zone in r.seas[capital, : r.n_seas[capital]]:
                near |= r.distance[zone, ship.zone] <= r.move[TRANSPORT]
            transports += near
    # More than its income can keep filled over a long crossing would only lie idle.
    spare = g.income[g.power] / 2 + 2 - g.count[g.power, TRANSPORT] - g.bought[TRANSPORT]
    return float(min(troops / 2 - transports, spare))


@compiled
def _fighters_short(g: Record, r: Record) -> float:
    """Air supremacy needs more fighters than the enemy's best, and guns to profit by it."""
    rival = 0
    for power in range(N_POWERS):
        if g.camp[power] == enemy_of(r, g.power):
            rival = max(rival, g.count[power, FIGHTER])
    wanted = min(rival + 1.0, g.count[g.power, ARTILLERY] / 5)
    return float(wanted - g.count[g.power, FIGHTER] - g.bought[FIGHTER])


@compiled
def list_placements(g: Record, r: Record) -> None:
    if ships_among(g.bought) > 0:
        _list_yards(g, r)
    if g.n_candidates > 0:
        return
    _assess_placement(g, r, offer_plain(g, Act.DEFAULT, r.capital[g.power]), r.capital[g.power])
    depot = r.depot[g.power]
    if depot == NOWHERE or g.depot_used > 0:
        return
    troops = total(g.bought) - ships_among(g.bought)
    most = min(troops, r.options.india_limit)
    for count in (most, most // 2):
        units = draft(g, Act.PLACE, depot, depot).units
        for kind in range(ARTILLERY, N_ARMY_KINDS):
            units[kind] = g.bought[kind] * count // max(troops, 1)
        units[INFANTRY] = min(g.bought[INFANTRY], count - total(units))
        if total(units) > 0 and refusal_to_place(g, r, depot, units) == no.LEGAL:
            a = offer(g)
            a.share = a.size / troops
            _assess_placement(g, r, a, depot)


@compiled
def _assess_placement(g: Record, r: Record, a: Record, territory: int) -> None:
    """`errand` is how many berths lie idle off the territory, beyond the troops already there."""
    site = g.scratch.there
    read_territory(g, r, g.power, territory, site)
    before = land_prospect(r, site, army_in(g, territory), 0)
    after = land_prospect(r, site, joined(army_in(g, territory), army_of(g.bought), 1.0), 0)
    assess_arrival(a, site, before, after)
    a.errand = -g.strength[territory, g.power]
    for zone in r.seas[territory, : r.n_seas[territory]]:
        a.errand += 2 * g.units[g.power, zone, TRANSPORT]


@compiled
def _list_yards(g: Record, r: Record) -> None:
    site, capital = g.scratch.there, r.capital[g.power]
    for zone in range(N_TERRITORIES, N_PLACES):
        ships = draft(g, Act.PLACE, zone, zone).units
        for kind in range(SUBMARINE, N_KINDS):
            ships[kind] = g.bought[kind]
        if refusal_to_place(g, r, zone, ships) == no.LEGAL:
            read_zone(g, r, zone, site)
            fleet, a = own_fleet(g, r, zone), offer(g)
            after = sea_prospect(site, merged(fleet, fleet_of(r, ships, 0.0), 1.0), 0)
            assess_arrival(a, site, sea_prospect(site, fleet, 0), after)
            a.errand = r.adjacent[capital, zone] + 0.1 * g.units[g.power, zone, TRANSPORT]
