"""Candidates for one fleet: loading, sailing and landing. Each stands for several orders."""

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.records import Array, Record
from petrograd.envs.ww1 import refusals as no
from petrograd.envs.ww1.choices.estimates import Prospect, read_territory
from petrograd.envs.ww1.choices.listing import (
    assess_arrival,
    assess_departure,
    draft,
    offer,
    offer_plain,
    prospect_with,
    ring_change,
)
from petrograd.envs.ww1.choices.sea_estimates import read_zone, sea_prospect
from petrograd.envs.ww1.choices.survey import moves_gained
from petrograd.envs.ww1.rules.movement import refusal_to_arrive, refusal_to_leave
from petrograd.envs.ww1.rules.pieces import price, total, warships_among
from petrograd.envs.ww1.rules.sea_movement import (
    chart,
    is_last_escort,
    moves_left,
    safest_legs,
    sail,
)
from petrograd.envs.ww1.rules.status import camp_holding, enemy_of, is_hostile_zone, present
from petrograd.envs.ww1.rules.transports import (
    free_berths,
    load,
    offload,
    refusal_of_beach,
    refusal_of_cargo,
    refusal_to_board,
)
from petrograd.envs.ww1.terms import (
    ALLIES,
    ARTILLERY,
    BATTLESHIP,
    CENTRAL,
    CONTESTED,
    FIGHTER,
    GERMANY,
    INFANTRY,
    MAX_MOVE,
    N_ARMY_KINDS,
    N_KINDS,
    N_PLACES,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    PACE,
    SUBMARINE,
    TANK,
    TRANSPORT,
    Act,
    Tour,
)


@compiled
def is_on_tour(g: Record, ship: Record, tour: int) -> bool:
    """Whether a tour has anything to ask about this ship."""
    if tour == Tour.LAND:
        return bool(ship.cargo[0].owner == g.power or ship.cargo[1].owner == g.power)
    if ship.owner != g.power or ship.target != NOWHERE:
        return False
    if (ship.n_route > 1) != (tour == Tour.RELOAD):
        return False
    if ship.kind != TRANSPORT:
        return bool(tour == (Tour.SUBMARINES if ship.kind == SUBMARINE else Tour.WARSHIPS))
    if tour in (Tour.LOAD, Tour.RELOAD):
        return free_berths(ship) > 0
    return bool(tour == (Tour.EMPTY if free_berths(ship) == 2 else Tour.LADEN))


@compiled
def _may_load(g: Record, r: Record, ship: Record, zone: int) -> bool:
    if ship.zone != zone or ship.owner != g.power or free_berths(ship) == 0:
        return False
    return refusal_to_board(g, r, ship) == no.LEGAL


@compiled
def list_embarkations(g: Record, r: Record, zone: int, after_sailing: bool) -> None:
    berths = 0
    for ship in g.ships[: g.n_ships]:
        if _may_load(g, r, ship, zone) and (not after_sailing or ship.n_route > 1):
            berths += free_berths(ship)
    if berths == 0:
        return
    offer_plain(g, Act.PASS, zone)
    here = g.scratch.here
    for origin in r.lands[zone, : r.n_lands[zone]]:
        if total(g.unmoved[origin]) == 0 or g.control[origin] == CONTESTED:
            continue
        read_territory(g, r, g.power, origin, here)
        staying = prospect_with(g, r, here, origin, g.unmoved[origin], 0)
        for room in (berths, 2):
            order = draft(g, Act.EMBARK, origin, zone)
            _pick_cargo(g, origin, room, order.units)
            if refusal_to_leave(g, r, origin, NOWHERE, order.units) == no.LEGAL:
                a = offer(g)
                a.share, a.threat = a.size / total(g.unmoved[origin]), here.threat
                assess_departure(a, staying, prospect_with(g, r, here, origin, order.units, -1))
            if min(berths, total(g.unmoved[origin])) <= 2:
                break


@compiled
def _pick_cargo(g: Record, origin: int, room: int, units: Array) -> None:
    """Up to half of the heavier units, with infantry to go with them."""
    unmoved = g.unmoved[origin]
    heavy = max(room // 2, room - unmoved[INFANTRY])
    for kind in (TANK, ARTILLERY, FIGHTER):
        units[kind] = min(heavy, unmoved[kind])
        heavy -= units[kind]
    units[INFANTRY] = min(unmoved[INFANTRY], room - total(units))
    stranded = total(unmoved) - unmoved[INFANTRY] > total(units) - units[INFANTRY]
    if stranded and units[INFANTRY] == present(g, origin, INFANTRY) and total(units) > 1:
        units[INFANTRY] = max(0, units[INFANTRY] - 1)  # U11


@compiled
def embark(g: Record, r: Record, origin: int, zone: int, units: Array) -> None:
    """Load the units, an infantry to each transport while they last."""
    for ship in g.ships[: g.n_ships]:
        while total(units) > 0 and _may_load(g, r, ship, zone):
            kind = INFANTRY
            if units[INFANTRY] == 0 or (free_berths(ship) == 1 and total(units) > units[INFANTRY]):
                kind = TANK if units[TANK] else ARTILLERY if units[ARTILLERY] else FIGHTER
            units[kind] -= 1
            load(g, r, ship, origin, kind)


@compiled
def _sails_on(g: Record, ship: Record, zone: int, tour: int) -> bool:
    """Whether a ship belongs to the group that this tour moves. Warships may escort transports."""
    if ship.zone != zone:
        return False
    return is_on_tour(g, ship, tour) or (tour <= Tour.EMPTY and is_on_tour(g, ship, Tour.WARSHIPS))


@compiled
def cargo_worth(g: Record, r: Record, zone: int, tour: int) -> tuple[int, float]:
    """The units aboard a tour's transports, or all the power's if it is OVER, and their price."""
    count, worth = 0, 0.0
    if g.units[g.power, zone, TRANSPORT] == 0:
        return count, worth
    for ship in g.ships[: g.n_ships]:
        own = ship.zone == zone and ship.owner == g.power
        if own and (tour == Tour.OVER or _sails_on(g, ship, zone, tour)):
            for cargo in ship.cargo:
                if cargo.owner != NOBODY and not cargo.landing:
                    count, worth = count + 1, worth + r.cost[cargo.kind]
    return count, worth


@compiled
def fleet_with(g: Record, zone: int, ships: Array, sign: int, fleet: Array) -> Array:
    for kind in range(N_KINDS):
        fleet[kind] = g.units[g.power, zone, kind] + sign * ships[kind]
    return fleet


@compiled
def list_convoys(g: Record, r: Record, zone: int, tour: int) -> None:
    group, moves = g.scratch.fleet, MAX_MOVE + 1
    group.fill(0)
    for ship in g.ships[: g.n_ships]:
        if _sails_on(g, ship, zone, tour):
            group[ship.kind] += 1
            moves = min(moves, moves_left(g, r, ship))
    if is_last_escort(g, r, zone, warships_among(group)):
        return
    read_zone(g, r, g.power, zone, g.scratch.here)
    aboard = cargo_worth(g, r, zone, Tour.OVER)[1]
    staying = sea_prospect(r, g.scratch.here, g.units[g.power, zone], aboard, -1)
    assess_arrival(offer_plain(g, Act.PASS, zone), g.scratch.here, staying, staying)
    station = _station(g, r, zone, group) if tour >= Tour.WARSHIPS else NOWHERE
    chart(g, r, zone, SUBMARINE if tour == Tour.SUBMARINES else TRANSPORT, moves, no.LEGAL)
    for target in r.nearest[zone, 1:]:
        if r.distance[zone, target] > moves:
            break
        useful = staying.risk > 0 or _is_worth_a_voyage(g, r, zone, target, tour, station)
        if useful and safest_legs(g, target, moves) > 0:
            rolls = g.scratch.mines[safest_legs(g, target, moves), target]
            _offer_convoys(g, r, zone, target, tour, rolls, station, staying, aboard)


@compiled
def _is_worth_a_voyage(
    g: Record, r: Record, zone: int, target: int, tour: int, station: int
) -> bool:
    """A fleet that is safe where it lies is offered only zones near by, or with a purpose."""
    if r.distance[zone, target] == 1 or _errand(g, r, zone, target, tour, station) > 0:
        return True
    if tour == Tour.LADEN:
        return bool(g.survey.best_pull[target] + PACE > g.survey.best_pull[zone])
    return bool(tour >= Tour.WARSHIPS and g.force[CENTRAL, target] + g.force[ALLIES, target] > 0)


@compiled
def _offer_convoys(
    g: Record,
    r: Record,
    zone: int,
    target: int,
    tour: int,
    rolls: int,
    station: int,
    staying: Prospect,
    aboard: float,
) -> None:
    """The whole group to `target`, and where it has an escort, its transports alone too."""
    here, there, group = g.scratch.here, g.scratch.there, g.scratch.fleet
    errand = _errand(g, r, zone, target, tour, station)
    read_zone(g, r, g.power, target, there)
    waiting = cargo_worth(g, r, target, Tour.OVER)[1]
    troops, carried = cargo_worth(g, r, zone, tour) if tour == Tour.LADEN else (0, 0.0)
    before = sea_prospect(r, there, g.units[g.power, target], waiting, -1)
    for escorted in range(1, -1 if 0 < group[TRANSPORT] < total(group) else 0, -1):
        ships = draft(g, Act.CONVOY, zone, target).units
        for kind in range(SUBMARINE, N_KINDS):
            ships[kind] = group[kind] if escorted or kind == TRANSPORT else 0
        a = offer(g)
        after = sea_prospect(
            r, there, fleet_with(g, target, ships, 1, g.scratch.units), waiting + carried, -1
        )
        left = sea_prospect(
            r, here, fleet_with(g, zone, ships, -1, g.scratch.units), aboard - carried, -1
        )
        assess_arrival(a, there, before, after)
        assess_departure(a, staying, left)
        if tour <= Tour.EMPTY:  # transports are not sent to fight
            a.trade = -after.clears * (1.0 - after.clears) * (price(r, ships) + carried)
        a.share, a.errand = a.size / total(group), errand
        a.size = (
            troops if tour == Tour.LADEN else ships[TRANSPORT] if tour == Tour.EMPTY else a.size
        )
        a.mines = (
            rolls * (price(r, ships) + carried - 0.7 * r.cost[BATTLESHIP] * ships[BATTLESHIP]) / 6
        )


@compiled
def _errand(g: Record, r: Record, zone: int, target: int, tour: int, station: int) -> float:
    if tour == Tour.EMPTY:
        return moves_gained(g.survey.pickup[zone], g.survey.pickup[target])
    if station == NOWHERE:
        return 0.0
    voyage = r.voyage[g.side, station]
    return moves_gained(-voyage[zone], -voyage[target])


@compiled
def _station(g: Record, r: Record, zone: int, group: Array) -> int:
    """The nearest zone with work for these warships: transports to guard, or prey."""
    enemy = enemy_of(r, g.power)
    raiding = g.power == GERMANY and g.submarine_warfare and group[SUBMARINE] > 0
    for near in r.nearest[zone]:
        if r.distance[zone, near] > N_PLACES - N_TERRITORIES:
            break
        prey = g.force[enemy, near] > 0 and 2 * price(r, g.camp_units[enemy, near]) < price(
            r, group
        )
        guard = g.camp_units[g.camp[g.power], near, TRANSPORT] > 0 and group[SUBMARINE] == 0
        if prey or guard or (raiding and r.raided[near]):
            return int(near)
    return NOWHERE


@compiled
def sail_convoy(g: Record, r: Record, zone: int, target: int, ships: Array) -> None:
    tour = g.cursor // N_PLACES
    for ship in g.ships[: g.n_ships]:
        if ships[ship.kind] > 0 and _sails_on(g, ship, zone, tour):
            sail(g, r, ship, target)


@compiled
def list_landings(g: Record, r: Record, zone: int) -> None:
    """For each coast: all that can land there, and one transport's load."""
    offer_plain(g, Act.PASS, zone)
    read_zone(g, r, g.power, zone, g.scratch.here)
    for target in r.lands[zone, : r.n_lands[zone]]:
        if refusal_of_beach(g, r, zone, target) != no.LEGAL:
            continue
        everything = 0
        for single in (False, True):
            units = draft(g, Act.DISEMBARK, zone, target).units
            _gather_cargo(g, r, zone, target, single, units)
            if total(units) in (0, everything) or refusal_to_arrive(g, target, units) != no.LEGAL:
                break
            a = offer(g)
            everything = max(everything, total(units))
            a.share = a.size / everything
            _assess_landing(g, r, a, zone, target, units)
            if camp_holding(g, target) == g.side:
                break  # a single load is for seizing ground


@compiled
def _gather_cargo(g: Record, r: Record, zone: int, target: int, single: bool, units: Array) -> None:
    for ship in g.ships[: g.n_ships]:
        if ship.zone == zone and ship.kind == TRANSPORT:
            for cargo in ship.cargo:
                if cargo.origin != target:  # nobody boards just to step off again
                    units[cargo.kind] += refusal_of_cargo(g, r, ship, cargo, target) == no.LEGAL
            if single and total(units) > 0:
                return


@compiled
def _assess_landing(g: Record, r: Record, a: Record, zone: int, target: int, units: Array) -> None:
    there = g.scratch.there
    read_territory(g, r, g.power, target, there)
    before = prospect_with(g, r, there, target, units, 0)
    if there.must_attack:  # A6: the artillery strike
        there.enemy_hits += there.enemy_artillery * r.defence[ARTILLERY] / 6
    after = prospect_with(g, r, there, target, units, 1)
    assess_arrival(a, there, before, after)
    a.ring = ring_change(g, r, target, before, after)
    a.friends += g.strength[target, g.power]
    here, fleet = g.scratch.here, g.units[g.power, zone]
    hostile = is_hostile_zone(g, r, g.power, zone)
    laden = sea_prospect(r, here, fleet, price(r, units), -1)
    assess_departure(a, laden, sea_prospect(r, here, fleet, 0.0, 1 if hostile else -1))


@compiled
def disembark(g: Record, r: Record, zone: int, target: int, units: Array) -> None:
    for ship in g.ships[: g.n_ships]:
        if ship.zone == zone and ship.kind == TRANSPORT:
            for kind in range(N_ARMY_KINDS):
                while units[kind] > 0 and offload(g, r, ship, target, kind):
                    units[kind] -= 1
