"""Candidates for the bid, the purchase and the placing of new units."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import (
    army_in,
    assess_arrival,
    draft,
    first_infantry,
    offer,
    offer_plain,
)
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
    INFANTRY,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    Act,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import is_shipyard, refusal_to_place, room_in
from petrograd.envs.ww1.rules.entry import raiders, refusal_of_submarine_warfare
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import free_berths, price
from petrograd.envs.ww1.rules.purchase import refusal_to_bid, refusal_to_buy
from petrograd.envs.ww1.rules.status import enemy_of


@compiled
def list_bids(g: Record, r: Record) -> None:
    """A few units at a time, for capitals and for stacks that face the enemy."""
    offer_plain(g, Act.DEFAULT, NOWHERE)
    site = g.scratch.there
    for power in range(N_POWERS):
        company = 2 * r.cost[power, INFANTRY] + r.cost[power, ARTILLERY] <= g.bid[g.side]
        company &= g.round >= r.first_round[power, ARTILLERY]
        for territory in range(N_TERRITORIES):
            order = draft(g, Act.BID, territory, territory)
            order.power, order.units[INFANTRY], order.units[ARTILLERY] = power, 1 + company, company
            if refusal_to_bid(g, r, power, territory, order.units) != no.LEGAL:
                continue
            read_territory(g, r, power, territory, site)
            own = g.units[power, territory]
            if (site.threat > 0 and total(own) > 1) or territory == r.capital[power]:
                army = joined(army_of(r, own), army_of(r, order.units), 1.0)
                a = offer(g)
                assess_arrival(
                    a,
                    site,
                    land_prospect(r, site, army_of(r, own), 0),
                    land_prospect(r, site, army, 0),
                )
                a.friends += total(own)


@compiled
def list_purchases(g: Record, r: Record) -> None:
    """One unit of a kind, or all the money that is left on a mix, one for each land unit."""
    offer_plain(g, Act.DEFAULT, NOWHERE)
    if refusal_of_submarine_warfare(g) == no.LEGAL:
        offer_plain(g, Act.SUBMARINE_WARFARE, NOWHERE).errand = raiders(g, r) / 3
    money, kinds, affordable = g.treasury[g.power], r.n_army_kinds + r.n_ship_kinds, False
    for kind in range(kinds):
        if r.cost[g.power, kind] <= money:
            draft(g, Act.BUY, NOWHERE, NOWHERE).units[kind], affordable = 1, True
            _offer_purchase(g, r, kind, 1)
    for kind in range(kinds):
        if r.is_land_unit[kind] and r.cost[g.power, kind] <= money:
            units = draft(g, Act.BUY, NOWHERE, NOWHERE).units
            _spend_all(g, r, kind, units)
            if units[kind] > 0:
                _offer_purchase(g, r, kind, 2)
    if affordable and g.n_candidates > 1:
        _assess_needs(g, r)


@compiled
def _spend_all(g: Record, r: Record, kind: int, units: Array) -> None:
    """A kind that needs infantry gets about half the money, or more if it is a bargain.

    The rest buys infantry, and the change turns some of those into artillery.
    """
    money, cost = int(g.treasury[g.power]), r.cost[g.power]
    escort = 0 if r.counts_as_infantry[kind] else cost[INFANTRY] * 4 // 3
    units[kind] = money // (cost[kind] + escort * min(cost[kind], r.worth[kind]) // r.worth[kind])
    units[INFANTRY] += (money - price(r, g.power, units)) // cost[INFANTRY]
    step = cost[ARTILLERY] - cost[INFANTRY]
    if kind != INFANTRY and step > 0 and g.round >= r.first_round[g.power, ARTILLERY]:
        upgrades = max(0, min((money - price(r, g.power, units)) // step, units[INFANTRY] - 1))
        units[INFANTRY] -= upgrades
        units[ARTILLERY] += upgrades


@compiled
def _offer_purchase(g: Record, r: Record, kind: int, least: int) -> None:
    units = g.candidates[g.n_candidates].units
    if total(units) >= least and refusal_to_buy(g, r, units) == no.LEGAL:
        a = offer(g)
        a.share = price(r, g.power, units) / g.treasury[g.power]
        a.kind, a.bargain = kind, r.worth[kind] / r.cost[g.power, kind] - 1


@compiled
def _assess_needs(g: Record, r: Record) -> None:
    """`errand` is how many more of that kind the power could use; `falls` is its yards' danger."""
    needs_ships = is_cut_off(g, r.capital[g.power])
    danger = _safest_yard(g, r) if needs_ships else 0.0
    for index in range(g.n_candidates):
        units, a = g.candidates[index].units, g.assessments[index]
        a.falls = danger
        if r.carries[a.kind] and needs_ships:
            a.errand = _transports_short(g, r)
        elif r.flies[a.kind]:
            a.errand = _fighters_short(g, r)
        elif a.size > 1:
            support = among(g.count[g.power], r.supports) + among(units, r.supports)
            infantry = among(g.count[g.power], r.counts_as_infantry)
            a.errand = (infantry + among(units, r.counts_as_infantry) - 2 * support) / 10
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
    """In transports of two berths."""
    troops = g.survey.waiting + total(g.bought) - among(g.bought, r.is_ship)
    berths, capital = among(g.bought, r.carries), r.capital[g.power]
    for ship in g.ships[: g.n_ships]:
        if ship.owner == g.power and 0 < ship.berths == free_berths(ship):
            near = False
            for zone in r.seas[capital, : r.n_seas[capital]]:
                near |= r.distance[zone, ship.zone] <= r.move[ship.kind]
            berths += ship.berths * near
    # More than its income can keep filled over a long crossing would only lie idle.
    fleet = among(g.count[g.power], r.carries) + among(g.bought, r.carries)
    return float(min(troops - berths, g.income[g.power] + 4 - fleet) / 2)


@compiled
def _fighters_short(g: Record, r: Record) -> float:
    """Air supremacy needs more fighters than the enemy's best, and guns to profit by it."""
    rival, count = 0, g.count[g.power]
    for power in range(N_POWERS):
        if g.camp[power] == enemy_of(r, g.power):
            rival = max(rival, among(g.count[power], r.flies))
    wanted = min(rival + 1.0, among(count, r.air_bonus) / 5)
    return float(wanted - among(count, r.flies) - among(g.bought, r.flies))


@compiled
def list_placements(g: Record, r: Record) -> None:
    if among(g.bought, r.is_ship) > 0:
        _list_yards(g, r)
    if g.n_candidates > 0:
        return
    _assess_placement(g, r, offer_plain(g, Act.DEFAULT, r.capital[g.power]), r.capital[g.power])
    troops = total(g.bought) - among(g.bought, r.is_ship)
    for site in r.build_sites[g.power, 1 : r.n_build_sites[g.power]]:
        most = min(troops, room_in(g, r, site)) if g.placed[site] == 0 else 0
        for count in (most, most // 2):
            units = draft(g, Act.PLACE, site, site).units
            _share_of_purchase(g, r, count, troops, units)
            if total(units) > 0 and refusal_to_place(g, r, site, units) == no.LEGAL:
                a = offer(g)
                a.share = a.size / troops
                _assess_placement(g, r, a, site)


@compiled
def _share_of_purchase(g: Record, r: Record, count: int, troops: int, units: Array) -> None:
    """About `count` of the `troops` bought, in their own proportions, rounded toward infantry."""
    for kind in r.army_kinds[: r.n_army_kinds]:
        units[kind] = int(g.bought[kind]) * count // max(troops, 1)
    infantry = first_infantry(r, g.bought)
    units[infantry] = min(g.bought[infantry], units[infantry] + count - total(units))


@compiled
def _assess_placement(g: Record, r: Record, a: Record, territory: int) -> None:
    """`errand` is how many berths lie idle off the territory, beyond the troops already there."""
    site = g.scratch.there
    read_territory(g, r, g.power, territory, site)
    before = land_prospect(r, site, army_in(g, r, territory), 0)
    after = land_prospect(r, site, joined(army_in(g, r, territory), army_of(r, g.bought), 1.0), 0)
    assess_arrival(a, site, before, after)
    a.errand = -g.strength[territory, g.power]
    for zone in r.seas[territory, : r.n_seas[territory]]:
        a.errand += among(g.units[g.power, zone], r.carries)


@compiled
def _list_yards(g: Record, r: Record) -> None:
    site, capital = g.scratch.there, r.capital[g.power]
    for zone in range(N_TERRITORIES, N_PLACES):
        ships = draft(g, Act.PLACE, zone, zone).units
        for kind in r.ship_kinds[: r.n_ship_kinds]:
            ships[kind] = g.bought[kind]
        if refusal_to_place(g, r, zone, ships) == no.LEGAL:
            read_zone(g, r, zone, site)
            fleet, a = own_fleet(g, r, zone), offer(g)
            after = sea_prospect(site, merged(fleet, fleet_of(r, ships, 0.0), 1.0), 0)
            assess_arrival(a, site, sea_prospect(site, fleet, 0), after)
            a.errand = r.adjacent[capital, zone] + 0.1 * among(
                g.units[g.power, zone], r.is_transport
            )
