"""S5-S12: loading transports, and declaring where they offload."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    N_KINDS,
    NEUTRAL,
    NOBODY,
    NOWHERE,
    EventKind,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.movement import (
    is_pinned,
    refusal_for_serbia,
    refusal_to_arrive,
    refusal_to_leave,
    refusal_to_take,
    rely_on_garrison,
)
from petrograd.envs.ww1.rules.pieces import add_units, free_berths
from petrograd.envs.ww1.rules.status import is_hostile_zone, refusal_to_enter


@compiled
def refusal_to_board(g: Record, r: Record, ship: Record) -> int:
    """Why the active power may put nothing on this ship."""
    ally = r.side[ship.owner] == r.side[g.power]
    if g.camp[g.power] == NEUTRAL or (g.camp[ship.owner] == NEUTRAL and ally):
        return no.NEUTRAL_NO_CARGO  # E3
    if g.camp[ship.owner] != g.camp[g.power]:
        return no.NOT_FRIENDLY  # S10
    if ship.target != NOWHERE:
        return no.HAS_OFFLOADED  # S8
    return no.LOAD_IN_BATTLE if is_hostile_zone(g, r, g.power, ship.zone) else no.LEGAL  # S6


@compiled
def refusal_to_load(g: Record, r: Record, ship: Record, origin: int, units: Array) -> int:
    refusal = refusal_to_board(g, r, ship)
    if refusal != no.LEGAL:
        return refusal
    if not r.adjacent[origin, ship.zone]:
        return no.NOT_ON_COAST  # S6
    refusal = refusal_to_take(g, origin, units)
    if refusal != no.LEGAL:
        return refusal
    if total(units) > free_berths(ship):
        return no.NO_ROOM
    return refusal_to_leave(g, r, origin, NOWHERE, units)


@compiled
def load(g: Record, r: Record, ship: Record, origin: int, kind: int) -> None:
    """Put one unit aboard."""
    berth = 0
    while ship.cargo[berth].owner != NOBODY:
        berth += 1
    cargo = ship.cargo[berth]
    cargo.owner, cargo.kind, cargo.origin, cargo.leg = g.power, kind, origin, ship.n_route
    g.unmoved[origin, kind] -= 1  # S7
    add_units(g, r, g.power, origin, kind, -1)
    g.count[g.power, kind] += 1
    g.changed[ship.zone] = g.clock
    log_event(g, EventKind.MOVE_FROM, g.power, origin, 0, 0)
    log_event(g, EventKind.LOAD, g.power, ship.zone, kind, 1)


@compiled
def refusal_of_beach(g: Record, r: Record, zone: int, target: int) -> int:
    """Why nothing may be offloaded from this zone into this territory."""
    if not r.adjacent[target, zone]:
        return no.ONE_BEACH  # S8
    if is_hostile_zone(g, r, g.power, zone) and among(g.units[g.power, zone], r.is_warship) == 0:
        return no.NO_ESCORT  # S9, A2
    return refusal_to_enter(g, r, target)


@compiled
def waits_for_carrier(g: Record, ship: Record, cargo: Record) -> bool:
    """S11: whether a unit has boarded an ally's transport this turn."""
    return bool(cargo.origin != NOWHERE and ship.owner != g.power)


@compiled
def refusal_of_cargo(g: Record, r: Record, ship: Record, cargo: Record, target: int) -> int:
    """Why this unit may not go ashore there."""
    if cargo.owner != g.power or cargo.landing:
        return no.NO_SUCH_UNITS
    if ship.target != NOWHERE and ship.target != target:
        return no.ONE_BEACH  # S8
    if cargo.origin == NOWHERE:
        return no.LEGAL
    if waits_for_carrier(g, ship, cargo):
        return no.RIDE_FIRST
    pinned = not r.flies[cargo.kind] and is_pinned(g, r, cargo.origin, target, 0)  # M4, M8
    return no.PINNED_AT_SEA if pinned else no.LEGAL


@compiled
def refusal_to_offload(g: Record, r: Record, ship: Record, target: int, units: Array) -> int:
    refusal = refusal_of_beach(g, r, ship.zone, target)
    if refusal != no.LEGAL:
        return refusal
    for kind in range(N_KINDS):
        able, reason = 0, no.NO_SUCH_UNITS
        for cargo in ship.cargo[: ship.berths]:
            if cargo.owner == g.power and cargo.kind == kind:
                refusal = refusal_of_cargo(g, r, ship, cargo, target)
                able += int(refusal == no.LEGAL)
                reason = refusal if refusal else reason
        if able < units[kind]:
            return reason
    return refusal_to_arrive(g, r, target, units) or refusal_for_serbia(
        g, r, NOWHERE, target, units
    )


@compiled
def offload(g: Record, r: Record, ship: Record, target: int, kind: int) -> bool:
    """A1: declare one unit's landing, if the ship has one that may. It stays aboard for now."""
    for cargo in ship.cargo[: ship.berths]:
        if cargo.kind == kind and refusal_of_cargo(g, r, ship, cargo, target) == no.LEGAL:
            if cargo.origin != NOWHERE and not r.flies[kind]:
                rely_on_garrison(g, cargo.origin, target)
            ship.target, cargo.landing = target, True
            g.arriving[target, kind] += 1
            g.changed[target] = g.changed[ship.zone] = g.clock
            log_event(g, EventKind.MOVE_FROM, g.power, ship.zone, 0, 0)
            log_event(g, EventKind.OFFLOAD, g.power, target, kind, 1)
            return True
    return False
