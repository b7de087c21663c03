"""P: purchase and repair. H1: the bid."""

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    INFANTRY,
    MAX_SHIPS,
    N_KINDS,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    UNLIMITED,
    EventKind,
    Question,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import default_shipyard
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import add_new_units, change_purchases, price
from petrograd.envs.ww1.rules.status import ask


@inlined
def refusal_to_buy(g: Record, r: Record, units: Array) -> int:
    if g.captured[g.power]:
        return no.NO_CAPITAL  # P2
    if among(units, r.is_ship) > 0 and default_shipyard(g, r) == NOWHERE:
        return no.NO_BASE  # P5
    refusal = _refusal_to_build(g, r, g.power, units)
    if refusal != no.LEGAL:
        return refusal
    return no.TOO_DEAR if price(r, g.power, units) > g.treasury[g.power] else no.LEGAL


@compiled
def _refusal_to_build(g: Record, r: Record, power: int, units: Array) -> int:
    for kind in range(r.n_army_kinds + r.n_ship_kinds):
        if g.round < r.first_round[power, kind] and units[kind] > 0:  # E8, H23
            return (
                no.NOT_FOR_SALE if r.first_round[power, kind] == UNLIMITED else no.NOT_YET_ON_SALE
            )
    if g.n_ships + among(g.bought, r.is_ship) + among(units, r.is_ship) > MAX_SHIPS:
        return no.TOO_MANY_SHIPS
    return no.LEGAL


@compiled
def buy(g: Record, r: Record, units: Array) -> None:
    """P1: pay now, and set the units aside until Mobilize."""
    g.treasury[g.power] -= price(r, g.power, units)
    for kind in range(N_KINDS):
        if units[kind] > 0:
            change_purchases(g, r, kind, units[kind])
            log_event(g, EventKind.BUY, g.power, NOWHERE, kind, units[kind])


@compiled
def repair(g: Record, r: Record) -> None:
    """P3, P4. A power without its capital has no such phase (K9)."""
    for index in range(g.n_ships):
        ship = g.ships[index]
        if not ship.damaged or ship.owner != g.power or g.captured[g.power]:
            continue
        for base in r.bases[: r.n_bases]:
            own = r.owner[base.territory] == g.power and g.control[base.territory] == g.power
            if own and base.zone == ship.zone and ship.damaged:
                ship.damaged, g.changed[ship.zone] = False, g.clock
                log_event(g, EventKind.REPAIR, g.power, ship.zone, ship.kind, 1)


@compiled
def ask_for_bid(g: Record, r: Record) -> bool:
    """H1: each side spends its bid, the Central Powers first. True once both have."""
    for power in range(N_POWERS):
        for side in range(2):
            if g.bid[side] > 0 and g.camp[power] == side and (side == 0 or g.bid[0] == 0):
                ask(g, r, Question.BID, power, NOWHERE)
                return False
    return True


@compiled
def refusal_to_bid(g: Record, r: Record, power: int, place: int, units: Array) -> int:
    if g.camp[power] != g.side:
        return no.BID_POWER
    wrong_element = among(units, r.is_ship) != (total(units) if place >= N_TERRITORIES else 0)
    if wrong_element or total(g.units[power, place]) == 0:
        return no.BID_PLACE
    refusal = _refusal_to_build(g, r, power, units)
    if refusal != no.LEGAL:
        return refusal
    return no.BID_TOO_SMALL if price(r, power, units) > g.bid[g.side] else no.LEGAL


@compiled
def place_bid(g: Record, r: Record, power: int, place: int, kind: int, count: int) -> None:
    if count > 0:
        g.bid[g.side] -= count * r.cost[power, kind]
        add_new_units(g, r, power, place, kind, count)
        log_event(g, EventKind.BID, power, place, kind, count)


@compiled
def close_bid(g: Record, r: Record) -> None:
    """By default the rest buys infantry, shared among the side's garrisoned capitals."""
    takers = 0
    for power in range(N_POWERS):
        takers += _guards_capital(g, r, power)
    for power in range(N_POWERS):
        if _guards_capital(g, r, power):
            count = g.bid[g.side] // r.cost[power, INFANTRY] // takers
            place_bid(g, r, power, r.capital[power], INFANTRY, count)
            takers -= 1
    g.bid[g.side] = 0


@compiled
def _guards_capital(g: Record, r: Record, power: int) -> bool:
    return bool(g.camp[power] == g.side and g.strength[r.capital[power], power] > 0)
