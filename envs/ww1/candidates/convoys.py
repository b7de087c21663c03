"""Candidates that sail one zone's transports, warships or submarines together."""

from typing import NamedTuple

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import (
    assess_arrival,
    draft,
    mark_added,
    offer,
    offer_plain,
    wants_added,
)
from petrograd.envs.ww1.candidates.front_distances import moves_gained
from petrograd.envs.ww1.candidates.land_estimates import PER_PIP, Prospect
from petrograd.envs.ww1.candidates.sea_estimates import (
    Fleet,
    cargo_worth,
    fleet_of,
    merged,
    own_fleet,
    read_zone,
    sea_prospect,
)
from petrograd.envs.ww1.candidates.territory_stats import CAPITAL_WORTH, is_capital
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    GERMANY,
    MAX_MOVE,
    N_PLACES,
    N_TERRITORIES,
    NOWHERE,
    PACE,
    Act,
    MovePass,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import free_berths, has_cargo_of
from petrograd.envs.ww1.rules.sea_movement import (
    find_routes,
    is_last_escort,
    moves_left,
    safest_legs,
    sail,
)
from petrograd.envs.ww1.rules.status import camp_holding, enemy_of


class _Convoy(NamedTuple):
    """Ships that may sail, and what their going would change in the zone that they leave."""

    fleet: Fleet
    escorted: bool
    left: float
    left_risk: float


@inlined
def is_in_pass(g: Record, r: Record, ship: Record, move_pass: int) -> bool:
    """Whether a pass has anything to ask about this ship."""
    if move_pass == MovePass.LAND:
        return has_cargo_of(ship, g.power)
    if ship.owner != g.power or ship.target != NOWHERE:
        return False
    if (ship.n_route > 1) != (move_pass == MovePass.RELOAD):
        return False
    if ship.berths == 0:
        return bool(
            move_pass == (MovePass.SUBMARINES if r.submerges[ship.kind] else MovePass.WARSHIPS)
        )
    if move_pass in (MovePass.LOAD, MovePass.RELOAD):
        return free_berths(ship) > 0
    return bool(
        move_pass == (MovePass.EMPTY if free_berths(ship) == ship.berths else MovePass.LADEN)
    )


@compiled
def _sails_on(g: Record, r: Record, ship: Record, zone: int, move_pass: int) -> bool:
    """Whether a ship belongs to the group that this pass moves. Warships may escort transports."""
    if ship.zone != zone:
        return False
    return is_in_pass(g, r, ship, move_pass) or (
        move_pass <= MovePass.EMPTY and is_in_pass(g, r, ship, MovePass.WARSHIPS)
    )


@compiled
def list_convoys(g: Record, r: Record, zone: int, move_pass: int) -> None:
    """The whole group to each zone in reach; and where it has an escort, its transports alone."""
    group, here = g.scratch.fleet, g.scratch.here
    moves, troops, cargo = _count_group(g, r, zone, move_pass)
    if is_last_escort(g, r, zone, among(group, r.is_warship)):
        return
    read_zone(g, r, zone, here)
    everything = own_fleet(g, r, zone)
    staying = sea_prospect(here, everything, -1)
    assess_arrival(offer_plain(g, Act.PASS, zone), here, staying, staying)
    whole = _convoy(here, everything, fleet_of(r, group, cargo), True, staying)
    transports = among(group, r.is_transport)
    unescorted = _convoy(here, everything, fleet_of(r, g.scratch.transports, cargo), False, staying)
    station = (
        _nearest_task(g, r, zone, whole.fleet.worth) if move_pass >= MovePass.WARSHIPS else NOWHERE
    )
    find_routes(g, r, zone, move_pass == MovePass.SUBMARINES, moves, no.LEGAL)
    for target in r.nearest[zone, 1:]:
        if r.distance[zone, target] > moves:
            break
        errand, legs = (
            _errand(g, r, zone, target, move_pass, station),
            safest_legs(g, target, moves),
        )
        if legs == 0:
            continue
        if not (staying.risk > 0 or errand > 0 or _has_purpose(g, r, zone, target, move_pass)):
            if move_pass == MovePass.LADEN and wants_added(g) and _lies_off_a_goal(r, target):
                read_zone(g, r, target, g.scratch.there)
                _offer_convoy(
                    g, r, zone, target, whole, g.scratch.mines[legs, target]
                ).size = troops
                mark_added(g)
            continue
        read_zone(g, r, target, g.scratch.there)
        for convoy in (whole, unescorted):
            if convoy.escorted or 0 < transports < total(group):
                a = _offer_convoy(g, r, zone, target, convoy, g.scratch.mines[legs, target])
                a.errand, a.ground = errand, _open_capital(g, r, target, troops)
                if move_pass <= MovePass.EMPTY:
                    a.size = troops if move_pass == MovePass.LADEN else transports
        if move_pass != MovePass.SUBMARINES and _is_worth_one_ship(
            g, r, zone, target, move_pass, errand
        ):
            _add_lone_ship(g, r, zone, target, g.scratch.mines[legs, target], staying, errand)


@compiled
def _lies_off_a_goal(r: Record, zone: int) -> bool:
    for coast in r.lands[zone, : r.n_lands[zone]]:
        if r.goal[CENTRAL, coast] or r.goal[ALLIES, coast]:
            return True
    return False


@compiled
def _is_worth_one_ship(
    g: Record, r: Record, zone: int, target: int, move_pass: int, errand: float
) -> bool:
    """A warship to bar an enemy's way, or a transport to fetch or seize something of its own."""
    group = g.scratch.fleet
    if (
        not wants_added(g)
        or among(group, r.is_warship if move_pass == MovePass.WARSHIPS else r.is_transport) < 2
    ):
        return False
    if move_pass == MovePass.WARSHIPS:
        return bool(g.scratch.there.threat > 0 and r.distance[zone, target] == 1)
    if move_pass == MovePass.EMPTY:
        return errand > 0
    for coast in r.lands[target, : r.n_lands[target]]:
        enemy = enemy_of(r, g.power)
        if camp_holding(g, coast) == enemy and g.force[enemy, coast] == 0 and r.stake[coast] > 0:
            return True
    return False


@compiled
def _add_lone_ship(
    g: Record, r: Record, zone: int, target: int, mines: int, staying: Prospect, errand: float
) -> None:
    """The first of the group that `sail_convoy` would take, of the kind that is worth least."""
    move_pass, lone = g.cursor // N_PLACES, -1
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if ship.zone == zone and is_in_pass(g, r, ship, move_pass):
            lone = index if lone < 0 or r.worth[ship.kind] < r.worth[g.ships[lone].kind] else lone
    if lone < 0:
        return
    ship, ships = g.ships[lone], draft(g, Act.CONVOY, zone, target).units
    ships[ship.kind] = 1
    fleet = fleet_of(r, ships, cargo_worth(r, ship))
    convoy = _convoy(g.scratch.here, own_fleet(g, r, zone), fleet, False, staying)
    a = _assess_convoy(g, r, target, convoy, mines)
    a.errand, a.size = errand, max(1, ship.berths - free_berths(ship))
    mark_added(g)


@compiled
def _count_group(g: Record, r: Record, zone: int, move_pass: int) -> tuple[int, int, float]:
    """Count the group into scratch. Returns its move, and the number and worth of its cargo."""
    moves, troops, cargo = MAX_MOVE + 1, 0, 0.0
    g.scratch.fleet.fill(0)
    g.scratch.transports.fill(0)
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if _sails_on(g, r, ship, zone, move_pass):
            g.scratch.fleet[ship.kind] += 1
            moves = min(moves, moves_left(g, r, ship))
            g.scratch.transports[ship.kind] += r.is_transport[ship.kind]
            troops += ship.berths - free_berths(ship)
            cargo += cargo_worth(r, ship)
    return moves, troops, cargo


@compiled
def _convoy(
    here: Record, everything: Fleet, fleet: Fleet, escorted: bool, staying: Prospect
) -> _Convoy:
    left = sea_prospect(here, merged(everything, fleet, -1.0), -1)
    return _Convoy(fleet, escorted, left.trade - staying.trade, left.risk - staying.risk)


@compiled
def _has_purpose(g: Record, r: Record, zone: int, target: int, move_pass: int) -> bool:
    """Beside its errand, a fleet that is safe is offered only zones that could serve it."""
    if move_pass == MovePass.LADEN:
        return bool(g.survey.best_pull[target] + PACE > g.survey.best_pull[zone])
    company = g.force[CENTRAL, target] + g.force[ALLIES, target] > 0
    return bool(r.distance[zone, target] == 1 or (move_pass >= MovePass.WARSHIPS and company))


@compiled
def _offer_convoy(
    g: Record, r: Record, zone: int, target: int, convoy: _Convoy, mines: int
) -> Record:
    ships = draft(g, Act.CONVOY, zone, target).units
    for kind in r.ship_kinds[: r.n_ship_kinds]:
        ships[kind] = g.scratch.fleet[kind] if convoy.escorted else g.scratch.transports[kind]
    return _assess_convoy(g, r, target, convoy, mines)


@inlined
def _assess_convoy(g: Record, r: Record, target: int, convoy: _Convoy, mines: int) -> Record:
    """List the drafted voyage."""
    group, there, ships = g.scratch.fleet, g.scratch.there, g.candidates[g.n_candidates].units
    absorbed = 0.0
    for kind in r.ship_kinds[: r.n_ship_kinds]:
        absorbed += 0.7 * r.worth[kind] * ships[kind] * r.absorbs_hit[kind]
    a = offer(g)
    a.share, a.left, a.left_risk = a.size / total(group), convoy.left, convoy.left_risk
    a.mines = mines * (convoy.fleet.worth - absorbed) * PER_PIP * r.options.mines_hit_on
    a.friends = there.allies
    if there.enemy_worth + there.threat > 0:
        waiting = own_fleet(g, r, target)
        after = sea_prospect(there, merged(waiting, convoy.fleet, 1.0), -1)
        assess_arrival(a, there, sea_prospect(there, waiting, -1), after)
        if among(ships, r.is_transport) > 0:  # transports are not sent to fight
            a.trade = -after.clears * (1.0 - after.clears) * convoy.fleet.worth
    return a


@compiled
def _open_capital(g: Record, r: Record, zone: int, troops: int) -> float:
    """The worth of an enemy capital on this zone's coast, if so many troops would overrun it."""
    enemy = enemy_of(r, g.power)
    for coast in r.lands[zone, : r.n_lands[zone] if troops else 0]:
        weak = 3 * g.force[enemy, coast] < troops and camp_holding(g, coast) == enemy
        if weak and is_capital(g, r, coast):
            return CAPITAL_WORTH
    return 0.0


@compiled
def _errand(g: Record, r: Record, zone: int, target: int, move_pass: int, station: int) -> float:
    if move_pass == MovePass.EMPTY:
        return moves_gained(g.survey.pickup[zone], g.survey.pickup[target])
    if station == NOWHERE:
        return 0.0
    voyage = r.voyage[g.side, station]
    return moves_gained(-voyage[zone], -voyage[target])


@compiled
def _nearest_task(g: Record, r: Record, zone: int, worth: float) -> int:
    """The nearest zone with work for these warships: prey, transports to guard, or raiding."""
    enemy, submarines = enemy_of(r, g.power), among(g.scratch.fleet, r.submerges) > 0
    raiding = submarines and g.power == GERMANY and g.submarine_warfare
    for near in r.nearest[zone]:
        if r.distance[zone, near] > N_PLACES - N_TERRITORIES:
            break
        prey = g.force[enemy, near] > 0 and 2 * among(g.camp_units[enemy, near], r.worth) < worth
        guard = not submarines and among(g.camp_units[g.camp[g.power], near], r.carries) > 0
        if prey or guard or (raiding and r.raided[near]):
            return int(near)
    return NOWHERE


@compiled
def sail_convoy(g: Record, r: Record, zone: int, target: int, ships: Array) -> None:
    move_pass = g.cursor // N_PLACES
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if ships[ship.kind] > 0 and _sails_on(g, r, ship, zone, move_pass):
            ships[ship.kind] -= 1
            sail(g, r, ship, target)
