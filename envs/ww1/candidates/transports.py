"""Candidates that load or offload the transports of one sea zone, several at a time."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import (
    army_in,
    assess_arrival,
    assess_departure,
    draft,
    first_infantry,
    mark_added,
    offer,
    offer_plain,
    prospect_with,
    ring_change,
    wants_added,
)
from petrograd.envs.ww1.candidates.front_distances import is_cut_off
from petrograd.envs.ww1.candidates.land_estimates import land_prospect
from petrograd.envs.ww1.candidates.sea_estimates import fleet_of, read_zone, sea_prospect
from petrograd.envs.ww1.candidates.territory_stats import read_territory
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    CONTESTED,
    N_KINDS,
    NOWHERE,
    Act,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.movement import refusal_to_arrive, refusal_to_leave
from petrograd.envs.ww1.rules.pieces import free_berths
from petrograd.envs.ww1.rules.status import camp_holding, infantry_present, is_hostile_zone
from petrograd.envs.ww1.rules.transports import (
    load,
    offload,
    refusal_of_beach,
    refusal_of_cargo,
    refusal_to_board,
)


@compiled
def _may_load(g: Record, r: Record, ship: Record, zone: int) -> bool:
    if ship.zone != zone or ship.owner != g.power or free_berths(ship) == 0:
        return False
    return refusal_to_board(g, r, ship) == no.LEGAL


@compiled
def list_embarkations(g: Record, r: Record, zone: int, after_sailing: bool) -> None:
    berths = 0
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if _may_load(g, r, ship, zone) and (not after_sailing or ship.n_route > 1):
            berths += free_berths(ship)
    if berths == 0:
        return
    offer_plain(g, Act.PASS, zone)
    here = g.scratch.here
    for origin in r.lands[zone, : r.n_lands[zone]]:
        contested = g.control[origin] == CONTESTED
        if total(g.unmoved[origin]) == 0 or (contested and not wants_added(g)):
            continue
        read_territory(g, r, g.power, origin, here)
        staying = land_prospect(r, here, army_in(g, r, origin), -1)
        for room in (berths, 2):
            order = draft(g, Act.EMBARK, origin, zone)
            _pick_cargo(g, r, origin, room, order.units)
            if refusal_to_leave(g, r, origin, NOWHERE, order.units) == no.LEGAL:
                a = offer(g)
                a.share, a.threat = a.size / total(g.unmoved[origin]), here.threat
                assess_departure(a, staying, prospect_with(g, r, here, origin, order.units, -1))
                if contested:
                    mark_added(g)
            if contested or min(berths, total(g.unmoved[origin])) <= 2 or total(order.units) == 2:
                break


@compiled
def _pick_cargo(g: Record, r: Record, origin: int, room: int, units: Array) -> None:
    """Up to half of the heavier units, with infantry to go with them."""
    unmoved = g.unmoved[origin]
    infantry = among(unmoved, r.counts_as_infantry)
    heavy = max(room // 2, room - infantry)
    for kind in r.loading_order[: r.n_army_kinds]:
        wanted = room - total(units) if r.counts_as_infantry[kind] else heavy
        units[kind] = min(wanted, unmoved[kind])
        heavy -= units[kind]
    going = among(units, r.counts_as_infantry)
    stranded = total(unmoved) - infantry > total(units) - going
    if stranded and 0 < going == infantry_present(g, r, origin) and total(units) > 1:
        units[first_infantry(r, units)] -= 1  # U11


@compiled
def embark(g: Record, r: Record, origin: int, zone: int, units: Array) -> None:
    """Load the units, an infantry to each transport while they last."""
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        while total(units) > 0 and _may_load(g, r, ship, zone):
            kind = first_infantry(r, units)
            if units[kind] == 0 or free_berths(ship) < ship.berths:
                kind = _heaviest(r, units)
            units[kind] -= 1
            load(g, r, ship, origin, kind)


@compiled
def _heaviest(r: Record, units: Array) -> int:
    index = 0
    while units[r.loading_order[index]] == 0:
        index += 1
    return int(r.loading_order[index])


@compiled
def list_landings(g: Record, r: Record, zone: int) -> None:
    """For each coast that leads somewhere: all that can land there, and one transport's load."""
    offer_plain(g, Act.PASS, zone)
    read_zone(g, r, zone, g.scratch.here)
    for target in r.lands[zone, : r.n_lands[zone]]:
        if is_cut_off(g, target) or refusal_of_beach(g, r, zone, target) != no.LEGAL:
            continue
        everything = 0
        for single in (False, True):
            units = draft(g, Act.DISEMBARK, zone, target).units
            _gather_cargo(g, r, zone, target, single, units)
            if (
                total(units) in (0, everything)
                or refusal_to_arrive(g, r, target, units) != no.LEGAL
            ):
                break
            a = offer(g)
            everything = max(everything, total(units))
            a.share = a.size / everything
            _assess_landing(g, r, a, zone, target, units)
            if camp_holding(g, target) == g.side:
                break  # a single load is for seizing ground


@compiled
def _gather_cargo(g: Record, r: Record, zone: int, target: int, single: bool, units: Array) -> None:
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if ship.zone == zone and ship.berths > 0:
            for cargo in ship.cargo[: ship.berths]:
                if cargo.origin != target:  # nobody boards just to step off again
                    units[cargo.kind] += refusal_of_cargo(g, r, ship, cargo, target) == no.LEGAL
            if single and total(units) > 0:
                return


@compiled
def _assess_landing(g: Record, r: Record, a: Record, zone: int, target: int, units: Array) -> None:
    there = g.scratch.there
    read_territory(g, r, g.power, target, there)
    before = land_prospect(r, there, army_in(g, r, target), -1)
    if there.must_attack:  # A6: the artillery strike
        there.enemy_hits += there.enemy_artillery * r.defence[ARTILLERY] / 6
    after = prospect_with(g, r, there, target, units, 1)
    assess_arrival(a, there, before, after)
    a.ring = ring_change(g, r, target, before, after)
    a.friends += g.strength[target, g.power]
    hostile = is_hostile_zone(g, r, g.power, zone)
    ships = g.units[g.power, zone]
    laden = sea_prospect(g.scratch.here, fleet_of(r, ships, 1.0 * among(units, r.worth)), -1)
    landed = sea_prospect(g.scratch.here, fleet_of(r, ships, 0.0), 1 if hostile else -1)  # A2
    assess_departure(a, laden, landed)


@compiled
def disembark(g: Record, r: Record, zone: int, target: int, units: Array) -> None:
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if ship.zone == zone and ship.berths > 0:
            for kind in range(N_KINDS):
                while units[kind] > 0 and offload(g, r, ship, target, kind):
                    units[kind] -= 1
