"""Carriers and their passengers (V3, V5-V7)."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.geometry import within
from petrograd.envs.red_and_white.rules.placing import carry_along, is_free, pack_up, put
from petrograd.envs.red_and_white.rules.units import is_foot, is_ship, is_vehicle, units_of

VEHICLE_BULK = 4  # V6


@compiled
def boarding_range(r: Record, carrier: int) -> float:
    """V5: how far from a carrier a unit boards or lands."""
    return 5.0 if is_ship(r, carrier) else 3.0


@compiled
def bulk(g: Record, r: Record, u: int) -> int:
    return VEHICLE_BULK if is_vehicle(r, u) else int(g.pieces[u].stands)


@entry
def room(g: Record, r: Record, carrier: int) -> int:
    """V1, V3: the stands that a carrier could still take; negative if it is overloaded."""
    barges = int(g.pieces[carrier].attached[k.BARGE])
    left = int(r.profiles[carrier].capacity + barges * r.tables.barge_capacity)
    for u in units_of(r, r.profiles[carrier].side):
        if g.pieces[u].carrier == carrier:
            left -= bulk(g, r, u)
    return left


@compiled
def last_aboard(g: Record, r: Record, carrier: int) -> int:
    """The passenger that boarded last, or NONE."""
    last = k.NONE
    for u in units_of(r, r.profiles[carrier].side):
        if g.pieces[u].carrier == carrier and (
            last == k.NONE or g.pieces[u].rank >= g.pieces[last].rank
        ):
            last = u
    return last


@compiled
def can_ride(g: Record, r: Record, u: int, carrier: int) -> bool:
    """V5, V6: whether a carrier takes this kind of unit."""
    if r.profiles[carrier].side != r.profiles[u].side or r.profiles[carrier].capacity == 0:
        return False
    if g.pieces[carrier].place != k.ON_TABLE:
        return False
    if is_foot(g, r, u):
        return True
    drives = is_vehicle(r, u) and r.profiles[u].route == k.NONE
    return drives and is_ship(r, carrier) and last_aboard(g, r, u) == k.NONE


@compiled
def boarding_refusal(g: Record, r: Record, u: int, carrier: int) -> int:
    unit, vehicle = g.pieces[u], g.pieces[carrier]
    if not can_ride(g, r, u, carrier):
        return no.CANNOT_BOARD
    if not within(unit.x - vehicle.x, unit.y - vehicle.y, boarding_range(r, carrier)):
        return no.CARRIER_FAR
    if vehicle.moved:
        return no.CARRIER_MOVED
    if vehicle.loaded >= r.profiles[carrier].loads_per_turn:
        return no.LOAD_LIMIT
    return no.CARRIER_FULL if bulk(g, r, u) > room(g, r, carrier) else no.ALLOWED


@compiled
def landing_refusal(g: Record, r: Record, u: int, x: float, y: float) -> int:
    unit = g.pieces[u]
    if unit.place != k.ABOARD:
        return no.NOT_ABOARD
    if g.pieces[unit.carrier].moved:
        return no.CARRIER_MOVED
    if not within(unit.x - x, unit.y - y, boarding_range(r, unit.carrier)):
        return no.CARRIER_FAR
    return no.ALLOWED if is_free(g, r, u, x, y) else no.NOT_FREE


@compiled
def board(g: Record, r: Record, u: int, carrier: int) -> None:
    unit = g.pieces[u]
    g.ranks += 1
    unit.place, unit.carrier, unit.rank, unit.moved = k.ABOARD, carrier, g.ranks, True
    g.pieces[carrier].loaded += 1
    g.pieces[carrier].transfers += 1
    pack_up(g, r, u)
    carry_along(g, r, r.profiles[u].side)
    log_event(g, events.BOARDS, u, carrier, 0, 0)


@compiled
def land(g: Record, r: Record, u: int, x: float, y: float) -> None:
    unit = g.pieces[u]
    g.pieces[unit.carrier].transfers += 1
    unit.place, unit.carrier, unit.moved = k.ON_TABLE, k.NONE, True
    put(g, r, u, x, y, k.LANDING)
