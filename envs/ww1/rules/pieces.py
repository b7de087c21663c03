"""Putting pieces and control markers on the board. All changes to them go through here."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    INFANTRY,
    MAX_BERTHS,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    RUSSIA,
    EventKind,
)


@compiled
def price(r: Record, power: int, units: Array) -> int:
    amount = 0  # it can pass 32 bits
    for kind in range(r.n_army_kinds + r.n_ship_kinds):
        amount += int(units[kind]) * int(r.cost[power, kind])
    return amount


@compiled
def add_units(g: Record, r: Record, power: int, place: int, kind: int, count: int) -> None:
    """Add units, or with a negative count remove them."""
    camp = g.camp[power]
    g.units[power, place, kind] += count
    g.camp_units[camp, place, kind] += count
    g.force[camp, place] += count
    g.strength[place, power] += count
    g.changed[place] = g.clock
    g.count[power, kind] += count
    if place < N_TERRITORIES:
        g.front_force[camp, r.front[place]] += count


@compiled
def destroy(g: Record, r: Record, power: int, place: int, kind: int, count: int) -> None:
    if count > 0:
        add_units(g, r, power, place, kind, -count)
        log_event(g, EventKind.LOSE, power, place, kind, count)


@compiled
def destroy_army(g: Record, r: Record, power: int, territory: int) -> None:
    for kind in range(N_KINDS):
        destroy(g, r, power, territory, kind, g.units[power, territory, kind])


@entry
def add_ship(g: Record, r: Record, power: int, zone: int, kind: int) -> None:
    """Add one ship."""
    ship = g.ships[g.n_ships]
    g.n_ships += 1
    ship.owner, ship.kind, ship.zone = power, kind, zone
    ship.damaged = ship.submerged = ship.sinking = False
    ship.berths = r.carries[kind]
    for cargo in ship.cargo:
        cargo.owner, cargo.kind, cargo.origin = NOBODY, INFANTRY, NOWHERE
        cargo.leg, cargo.landing = 0, False
    ready_ship(ship)
    add_units(g, r, power, zone, kind, 1)


@compiled
def ready_ship(ship: Record) -> None:
    """Forget what a ship and its cargo did in the last turn."""
    ship.target, ship.stopped = NOWHERE, False
    ship.n_route, ship.route[0] = 1, ship.zone
    for cargo in ship.cargo[: ship.berths]:
        cargo.origin, cargo.leg, cargo.landing = NOWHERE, 0, False


@compiled
def free_berths(ship: Record) -> int:
    """S5."""
    count = int(ship.berths)
    for berth in range(MAX_BERTHS):
        count -= int(ship.cargo[berth].owner != NOBODY)
    return count


@compiled
def has_cargo_of(ship: Record, power: int) -> bool:
    count = 0
    for berth in range(MAX_BERTHS):
        count += int(ship.cargo[berth].owner == power)
    return count > 0


@compiled
def is_landing_cargo(ship: Record) -> bool:
    for cargo in ship.cargo[: ship.berths]:
        if cargo.landing:
            return True
    return False


@compiled
def add_new_units(g: Record, r: Record, power: int, place: int, kind: int, count: int) -> None:
    if not r.is_ship[kind]:
        add_units(g, r, power, place, kind, count)
    else:
        for _ in range(count):
            add_ship(g, r, power, place, kind)


@compiled
def shift_ship(g: Record, r: Record, ship: Record, zone: int) -> None:
    add_units(g, r, ship.owner, ship.zone, ship.kind, -1)
    ship.zone = zone
    add_units(g, r, ship.owner, zone, ship.kind, 1)


@compiled
def hit_ship(g: Record, r: Record, ship: Record, zone: int) -> None:
    """U9: a ship that absorbs a hit takes two. Mines strike in a zone on its way."""
    if r.absorbs_hit[ship.kind] and not ship.damaged:
        ship.damaged, g.changed[ship.zone] = True, g.clock
        log_event(g, EventKind.DAMAGE, ship.owner, zone, ship.kind, 1)
    else:
        ship.sinking = True


@compiled
def empty_berth(g: Record, ship: Record, cargo: Record) -> None:
    if cargo.landing:
        g.arriving[ship.target, cargo.kind] -= 1
        g.changed[ship.target] = g.clock
    g.changed[ship.zone] = g.clock
    g.count[cargo.owner, cargo.kind] -= 1
    cargo.owner, cargo.landing = NOBODY, False


@compiled
def destroy_cargo(g: Record, ship: Record, cargo: Record) -> None:
    log_event(g, EventKind.LOSE, cargo.owner, ship.zone, cargo.kind, 1)
    empty_berth(g, ship, cargo)


@compiled
def remove_sunk_ships(g: Record, r: Record) -> None:
    kept = 0
    for index in range(g.n_ships):
        ship = g.ships[index]
        if not ship.sinking:
            g.ships[kept] = ship
            kept += 1
            continue
        destroy(g, r, ship.owner, ship.zone, ship.kind, 1)
        for cargo in ship.cargo[: ship.berths]:
            if cargo.owner != NOBODY:
                destroy_cargo(g, ship, cargo)  # S12
    g.n_ships = kept


@compiled
def set_control(g: Record, r: Record, territory: int, control: int) -> None:
    """`control` is a power, NOBODY or CONTESTED."""
    before = g.control[territory]
    if before == control:
        return
    if before >= 0:
        g.income[before] -= r.value[territory]
    if control >= 0:
        g.income[control] += r.value[territory]
    g.control[territory] = control
    if control == RUSSIA:  # C14 can return land to Russia after the armistice
        g.survey.detours_known = False
    log_event(g, EventKind.CONTROL, control, territory, 0, 0)


@entry
def recount(g: Record, r: Record) -> None:
    """Work out every total afresh: on loading, and when a power changes camp."""
    g.camp_units.fill(0)
    g.force.fill(0)
    g.strength.fill(0)
    g.count.fill(0)
    g.front_force.fill(0)
    g.income.fill(0)
    g.arriving.fill(0)
    g.changed.fill(g.clock)
    g.survey.fresh, g.turn = False, r.turn_of[g.power]
    for power in range(N_POWERS):
        for place in range(N_PLACES):
            for kind in range(N_KINDS):
                count, g.units[power, place, kind] = g.units[power, place, kind], 0
                if count > 0 and place < N_TERRITORIES:
                    add_units(g, r, power, place, kind, count)
    for index in range(g.n_ships):
        _count_ship(g, r, g.ships[index])
    for territory in range(N_TERRITORIES):
        if g.control[territory] >= 0:
            g.income[g.control[territory]] += r.value[territory]


@compiled
def _count_ship(g: Record, r: Record, ship: Record) -> None:
    add_units(g, r, ship.owner, ship.zone, ship.kind, 1)
    ship.berths = r.carries[ship.kind]
    for cargo in ship.cargo[: ship.berths]:
        if cargo.owner != NOBODY:
            g.count[cargo.owner, cargo.kind] += 1
            if cargo.landing:
                g.arriving[ship.target, cargo.kind] += 1


@compiled
def change_purchases(g: Record, r: Record, kind: int, count: int) -> None:
    """Add to the units that the active power has bought and not yet placed."""
    g.bought[kind] += count
    g.changed[r.home_zone[g.power] if r.is_ship[kind] else r.capital[g.power]] = g.clock
