"""A: landings, the bombardment that covers them, and what a failed one leaves behind."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    CONTESTED,
    HOLD_FIRE,
    NOWHERE,
    EventKind,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import ask_for_exchange
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import add_units, destroy, destroy_army, empty_berth
from petrograd.envs.ww1.rules.status import (
    enemy_of,
    has_land_units,
    infantry_present,
    is_hostile_zone,
    is_yet_to_enter,
    mobilizes_against,
)


@compiled
def _units_offloading(g: Record, r: Record, zone: int, target: int) -> int:
    count = 0
    for ship in g.ships[: g.n_ships]:
        if ship.zone == zone and ship.target == target:
            for cargo in ship.cargo[: ship.berths]:
                count += int(cargo.landing and not r.flies[cargo.kind])
    return count


@compiled
def _ships_aimed(g: Record, r: Record, zone: int, target: int) -> int:
    count = 0
    for ship in g.ships[: g.n_ships]:
        count += int(r.bombards[ship.kind] > 0 and ship.zone == zone and ship.target == target)
    return count


@compiled
def refusal_to_bombard(g: Record, r: Record, ship: Record, target: int) -> int:
    if not r.bombards[ship.kind] or ship.owner != g.power or ship.target != NOWHERE:
        return no.NO_BOMBARDMENT  # A4
    if target == HOLD_FIRE:
        return no.LEGAL
    landers = _units_offloading(g, r, ship.zone, target)
    defended = g.force[enemy_of(r, g.power), target] > 0 or mobilizes_against(g, r, target)
    neutral = is_yet_to_enter(g, g.control[target])
    if landers == 0 or not (defended or neutral):
        return no.NO_BOMBARDMENT
    if g.start_control[target] == CONTESTED:
        return no.REINFORCEMENT  # A9
    if g.declared[ship.zone] or g.fought[ship.zone]:
        return no.BATTLE_AT_SEA  # A4
    return no.TOO_MANY_GUNS if _ships_aimed(g, r, ship.zone, target) >= landers else no.LEGAL


@compiled
def _aim_ships(g: Record, r: Record) -> None:
    """A4, A11: a ship without an order fires at the first assault that it may."""
    for ship in g.ships[: g.n_ships]:
        if not r.bombards[ship.kind] or ship.owner != g.power or g.fought[ship.zone]:
            continue
        for coast in r.lands[ship.zone, : r.n_lands[ship.zone]]:
            if total(g.arriving[coast]) > 0 and refusal_to_bombard(g, r, ship, coast) == no.LEGAL:
                ship.target = coast


@compiled
def count_barrage(g: Record, r: Record, territory: int, ships: Array) -> None:
    """A4: count into `ships`, by kind, those that bombard a territory."""
    ships.fill(0)
    for ship in g.ships[: g.n_ships]:
        if ship.target == territory and ship.owner == g.power and not g.fought[ship.zone]:
            ships[ship.kind] += r.bombards[ship.kind]


@compiled
def land_cargo(g: Record, r: Record) -> None:
    """Put declared cargo ashore, once mines and sea battles have had their say."""
    if not _has_landings(g):
        return
    _aim_ships(g, r)
    for flying in range(2):  # M7: units that fly land only beside land units
        for ship in g.ships[: g.n_ships]:
            for cargo in ship.cargo[: ship.berths]:
                if cargo.landing and r.flies[cargo.kind] == flying:
                    _land(g, r, ship, cargo)


@compiled
def _has_landings(g: Record) -> bool:
    for ship in g.ships[: g.n_ships]:
        if ship.target >= 0:
            return True
    return False


@compiled
def _land(g: Record, r: Record, ship: Record, cargo: Record) -> None:
    target, kind = ship.target, cargo.kind
    alone = r.flies[kind] and not has_land_units(g, r, target)  # A10
    if alone or is_hostile_zone(g, r, g.power, ship.zone):  # A2, S9
        cargo.landing = False
        g.arriving[target, kind] -= 1
        g.changed[target] = g.changed[ship.zone] = g.clock
        log_event(g, EventKind.LANDING_FAILS, g.power, target, kind, 1)
        return
    empty_berth(g, ship, cargo)
    add_units(g, r, g.power, target, kind, 1)
    if g.start_control[target] != CONTESTED:  # A9
        g.landed[target, kind] += 1


@compiled
def recall_fighters(g: Record, r: Record) -> None:
    """A10: fighters whose land units never came go back to where they started."""
    for flight in g.flights[: g.n_flights]:
        count = min(flight.count, g.units[g.power, flight.target, flight.kind])
        if count == 0 or _expects_land_units(g, r, flight.target):
            continue
        flight.count = 0
        if infantry_present(g, r, flight.origin) == 0:
            destroy(g, r, g.power, flight.target, flight.kind, count)
            continue
        add_units(g, r, g.power, flight.target, flight.kind, -count)
        add_units(g, r, g.power, flight.origin, flight.kind, count)
        log_event(g, EventKind.MOVE_FROM, g.power, flight.target, 0, 0)
        log_event(g, EventKind.MOVE, g.power, flight.origin, flight.kind, count)


@compiled
def _expects_land_units(g: Record, r: Record, territory: int) -> bool:
    return has_land_units(g, r, territory) or among(g.arriving[territory], r.is_land_unit) > 0


@compiled
def restore_infantry(g: Record, r: Record, territory: int) -> bool:
    """A10: keep U11 true after mines or a failed landing. False while a choice is open."""
    if infantry_present(g, r, territory) > 0 or total(g.arriving[territory]) > 0:
        return True
    if not has_land_units(g, r, territory):
        destroy_army(g, r, g.power, territory)
        return True
    return ask_for_exchange(g, r, territory)
