"""S: how ships move, the canal, and mines."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    NOBODY,
    NOWHERE,
    EventKind,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.luck import note_mine
from petrograd.envs.ww1.rules.pieces import (
    add_units,
    empty_berth,
    hit_ship,
    is_landing_cargo,
    remove_sunk_ships,
    shift_ship,
)
from petrograd.envs.ww1.rules.status import is_home_ground, is_hostile_zone

NO_WAY = 127


@entry
def find_mines(g: Record, r: Record) -> None:
    """S13: mark the zones mined against the active power. Neutrals have no part (E5, R15)."""
    g.mined.fill(False)
    for base in r.bases[: r.n_bases]:
        owner, control = r.owner[base.territory], g.start_control[base.territory]
        working = control == CONTESTED or (control >= 0 and r.side[control] == r.side[owner])
        working &= r.options.mines_hit_on > 0  # H30
        if working and g.camp[owner] + g.camp[g.power] == CENTRAL + ALLIES:
            g.mined[base.zone] = True


@compiled
def moves_left(g: Record, r: Record, ship: Record) -> int:
    """S1, V7."""
    if ship.stopped or ship.target != NOWHERE:
        return 0
    moves = r.move[ship.kind] + 1 - ship.n_route
    if r.options.tournament_movement:
        for base in r.bases[: r.n_bases]:
            control = g.start_control[base.territory]
            if base.zone == ship.route[0] and is_home_ground(g, r, ship.owner, control):
                return int(moves) + 1
    return int(moves)


@compiled
def _must_stop(g: Record, r: Record, submerges: bool, zone: int) -> int:
    """Why a ship that enters a zone goes no further."""
    if not submerges and is_hostile_zone(g, r, g.power, zone):
        return no.BLOCKED  # S2, S3
    return no.MINE_STOP if r.options.tournament_mines and g.mined[zone] else no.LEGAL  # V3


@compiled
def _is_canal_closed(g: Record, r: Record, zone: int, onward: int) -> bool:
    """S17, S18. No other passage is restricted (S19)."""
    ends = r.canal.zones
    if min(zone, onward) != ends[0] or max(zone, onward) != ends[1]:
        return False
    return not is_home_ground(g, r, g.power, g.start_control[r.canal.territory])


@compiled
def find_routes(g: Record, r: Record, start: int, submerges: bool, moves: int, waived: int) -> None:
    """For each zone and number of legs, find the route with the fewest mine rolls.

    `waived` is a refusal to overlook, in order to learn which rule bars the way.
    """
    mines, previous = g.scratch.mines, g.scratch.previous
    mines[: moves + 1].fill(NO_WAY)
    mines[0, start] = 0
    for leg in range(moves):
        for zone in r.nearest[start]:
            if r.distance[start, zone] > leg:
                break
            stop = _must_stop(g, r, submerges, zone) if leg > 0 else no.LEGAL  # S4
            if mines[leg, zone] == NO_WAY or (stop != no.LEGAL and stop != waived):
                continue
            for onward in r.seas[zone, : r.n_seas[zone]]:
                rolls = mines[leg, zone] + g.mined[onward]
                closed = waived != no.CANAL_CLOSED and _is_canal_closed(g, r, zone, onward)
                if rolls < mines[leg + 1, onward] and not closed:
                    mines[leg + 1, onward], previous[leg + 1, onward] = rolls, zone


@compiled
def safest_legs(g: Record, target: int, moves: int) -> int:
    """The length of the charted route with the fewest mine rolls, or 0 if there is none."""
    legs, fewest = 0, NO_WAY
    for leg in range(1, moves + 1):
        if g.scratch.mines[leg, target] < fewest:
            legs, fewest = leg, g.scratch.mines[leg, target]
    return legs


@compiled
def is_last_escort(g: Record, r: Record, zone: int, warships_leaving: int) -> bool:
    """A1, A2: whether their going would call off a landing from a hostile zone."""
    if not 0 < warships_leaving == among(g.units[g.power, zone], r.is_warship):
        return False
    return is_hostile_zone(g, r, g.power, zone) and has_landing(g, zone)


@compiled
def has_landing(g: Record, zone: int) -> bool:
    for ship in g.ships[: g.n_ships]:
        if ship.zone == zone and is_landing_cargo(ship):
            return True
    return False


@compiled
def refusal_to_sail(g: Record, r: Record, ship: Record, target: int) -> int:
    """S1, S20: a ship's move may be ordered leg by leg."""
    refusal = _refusal_to_leave_zone(g, r, ship)
    if refusal != no.LEGAL:
        return refusal
    moves = moves_left(g, r, ship)
    for waived in (no.LEGAL, no.BLOCKED, no.MINE_STOP, no.CANAL_CLOSED):
        find_routes(g, r, ship.zone, r.submerges[ship.kind] > 0, moves, waived)
        if safest_legs(g, target, moves) > 0 and target != ship.zone:
            return waived
    return no.NO_ROUTE


@compiled
def refusal_of_leg(g: Record, r: Record, ship: Record, onward: int) -> int:
    """Why a ship may not sail straight into the next zone."""
    if moves_left(g, r, ship) == 0:
        return no.NO_ROUTE
    closed = _is_canal_closed(g, r, ship.zone, onward)
    return no.CANAL_CLOSED if closed else _refusal_to_leave_zone(g, r, ship)


@compiled
def _refusal_to_leave_zone(g: Record, r: Record, ship: Record) -> int:
    if ship.owner != g.power:
        return no.NO_SUCH_UNITS  # G8
    if ship.target != NOWHERE:
        return no.HAS_OFFLOADED  # S8
    if ship.stopped:
        return _must_stop(g, r, r.submerges[ship.kind] > 0, ship.zone)
    return no.NO_ESCORT if is_last_escort(g, r, ship.zone, r.is_warship[ship.kind]) else no.LEGAL


@compiled
def sail(g: Record, r: Record, ship: Record, target: int) -> None:
    """Declare a move by the route with the fewest mines. They are rolled later (S16)."""
    moves = moves_left(g, r, ship)
    find_routes(g, r, ship.zone, r.submerges[ship.kind] > 0, moves, no.LEGAL)
    legs, zone = safest_legs(g, target, moves), target
    for leg in range(legs, 0, -1):
        ship.route[ship.n_route + leg - 1] = zone
        zone = g.scratch.previous[leg, zone]
    ship.n_route += legs
    ship.stopped = _must_stop(g, r, r.submerges[ship.kind] > 0, target) != no.LEGAL
    log_event(g, EventKind.MOVE_FROM, g.power, ship.zone, 0, 0)
    log_event(g, EventKind.MOVE, g.power, target, ship.kind, 1)
    shift_ship(g, r, ship, target)


@compiled
def roll_for_mines(g: Record, r: Record) -> None:
    """S14-S16: ship by ship (H6), and zone by zone along each route."""
    sunk = False
    for kind in r.ship_kinds[: r.n_ship_kinds]:
        for ship in g.ships[: g.n_ships]:
            if ship.n_route > 1 and ship.kind == kind:
                _run_minefields(g, r, ship)
                sunk |= ship.sinking
    if sunk:
        remove_sunk_ships(g, r)


@compiled
def meets_mines(g: Record, ship: Record, leg: int) -> bool:
    """S15: whether a ship rolls for mines on one leg of its route."""
    return bool(leg > 0 and g.mined[ship.route[leg]])


@compiled
def _run_minefields(g: Record, r: Record, ship: Record) -> None:
    for leg in range(1, ship.n_route):
        if not meets_mines(g, ship, leg):
            continue
        zone, struck = ship.route[leg], roll(g.dice, 6) <= r.options.mines_hit_on
        note_mine(g, r, ship, struck)
        log_event(g, EventKind.MINES, ship.owner, zone, ship.kind, int(struck))
        if struck:
            hit_ship(g, r, ship, zone)
        if ship.sinking:
            shift_ship(g, r, ship, zone)
            _leave_ashore(g, r, ship, leg)
            return


@compiled
def _leave_ashore(g: Record, r: Record, ship: Record, zones_reached: int) -> None:
    """S16: units that a sunk transport had yet to load stay where they were."""
    for cargo in ship.cargo[: ship.berths]:
        if cargo.owner != NOBODY and cargo.leg > zones_reached:
            add_units(g, r, cargo.owner, cargo.origin, cargo.kind, 1)
            log_event(g, EventKind.LEFT_ASHORE, cargo.owner, cargo.origin, cargo.kind, 1)
            empty_berth(g, ship, cargo)
