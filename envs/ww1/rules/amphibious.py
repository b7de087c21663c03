"""A: landings, the bombardment that covers them, and what a failed one leaves behind."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    BATTLESHIP,
    CONTESTED,
    FIGHTER,
    HOLD_FIRE,
    INFANTRY,
    NEUTRAL,
    NOWHERE,
    USA,
    EventKind,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import ask_for_exchange
from petrograd.envs.ww1.rules.pieces import add_units, destroy, destroy_army, empty_berth, total
from petrograd.envs.ww1.rules.status import (
    enemy_of,
    has_land_units,
    is_hostile_zone,
    mobilizes_against,
    present,
)


@compiled
def _units_offloading(g: Record, zone: int, target: int) -> int:
    count = 0
    for ship in g.ships[: g.n_ships]:
        if ship.zone == zone and ship.target == target:
            for cargo in ship.cargo:
                count += int(cargo.landing and cargo.kind != FIGHTER)
    return count


@compiled
def _battleships_aimed(g: Record, zone: int, target: int) -> int:
    count = 0
    for ship in g.ships[: g.n_ships]:
        count += int(ship.kind == BATTLESHIP and ship.zone == zone and ship.target == target)
    return count


@compiled
def refusal_to_bombard(g: Record, r: Record, ship: Record, target: int) -> int:
    if ship.kind != BATTLESHIP or ship.owner != g.power or ship.target != NOWHERE:
        return no.NO_BOMBARDMENT  # A4
    if target == HOLD_FIRE:
        return no.LEGAL
    landers = _units_offloading(g, ship.zone, target)
    defended = g.force[enemy_of(r, g.power), target] > 0 or mobilizes_against(g, r, target)
    neutral = g.control[target] == USA and g.camp[USA] == NEUTRAL
    if landers == 0 or not (defended or neutral):
        return no.NO_BOMBARDMENT
    if g.start_control[target] == CONTESTED:
        return no.REINFORCEMENT  # A9
    if g.declared[ship.zone] or g.fought[ship.zone]:
        return no.BATTLE_AT_SEA  # A4
    return no.TOO_MANY_GUNS if _battleships_aimed(g, ship.zone, target) >= landers else no.LEGAL


@compiled
def _aim_battleships(g: Record, r: Record) -> None:
    """A4, A11: a battleship without an order fires at the first assault that it may."""
    for ship in g.ships[: g.n_ships]:
        if ship.kind != BATTLESHIP or ship.owner != g.power or g.fought[ship.zone]:
            continue
        for coast in r.lands[ship.zone, : r.n_lands[ship.zone]]:
            if total(g.arriving[coast]) > 0 and refusal_to_bombard(g, r, ship, coast) == no.LEGAL:
                ship.target = coast
        if ship.target >= 0:
            g.barrage[ship.target] += 1


@compiled
def land_cargo(g: Record, r: Record) -> None:
    """Put declared cargo ashore, once mines and sea battles have had their say."""
    if not _has_landings(g):
        return
    _aim_battleships(g, r)
    for fighters in (False, True):  # M7: fighters land only beside land units
        for ship in g.ships[: g.n_ships]:
            for cargo in ship.cargo:
                if cargo.landing and (cargo.kind == FIGHTER) == fighters:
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
    alone = kind == FIGHTER and not has_land_units(g, target)  # A10
    if alone or is_hostile_zone(g, r, g.power, ship.zone):  # A2, S9
        cargo.landing = False
        g.arriving[target, kind] -= 1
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
        count = min(flight.count, g.units[g.power, flight.target, FIGHTER])
        if count == 0 or _expects_land_units(g, flight.target):
            continue
        flight.count = 0
        if present(g, flight.origin, INFANTRY) == 0:
            destroy(g, r, g.power, flight.target, FIGHTER, count)
            continue
        add_units(g, r, g.power, flight.target, FIGHTER, -count)
        add_units(g, r, g.power, flight.origin, FIGHTER, count)
        log_event(g, EventKind.MOVE_FROM, g.power, flight.target, 0, 0)
        log_event(g, EventKind.MOVE, g.power, flight.origin, FIGHTER, count)


@compiled
def _expects_land_units(g: Record, territory: int) -> bool:
    arriving = g.arriving[territory]
    return has_land_units(g, territory) or total(arriving) > arriving[FIGHTER]


@compiled
def restore_infantry(g: Record, r: Record, territory: int) -> bool:
    """A10: keep U11 true after mines or a failed landing. False while a choice is open."""
    if present(g, territory, INFANTRY) > 0 or total(g.arriving[territory]) > 0:
        return True
    if not has_land_units(g, territory):
        destroy_army(g, r, g.power, territory)
        return True
    return ask_for_exchange(g, r, territory)
