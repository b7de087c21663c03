"""The elementary steps of the Movement phase."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.builder import add_step, draft, first_infantry
from petrograd.envs.ww1.constants import (
    INFANTRY,
    N_KINDS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    Act,
    DraftStage,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.movement import land_move, refusal_of_way, refusal_to_march
from petrograd.envs.ww1.rules.pieces import free_berths
from petrograd.envs.ww1.rules.sea_movement import moves_left, refusal_of_leg
from petrograd.envs.ww1.rules.status import infantry_present, present, refusal_to_enter
from petrograd.envs.ww1.rules.transports import (
    refusal_to_board,
    refusal_to_load,
    refusal_to_offload,
)


@compiled
def list_move_steps(g: Record, r: Record) -> None:
    order = g.draft.order
    if g.draft.stage == DraftStage.ORIGIN:
        _list_origins(g, r)
    elif order.ship >= 0:
        _list_for_ship(g, r, order.ship)
    elif g.draft.stage == DraftStage.TARGET:
        _list_targets(g, r, order.place)
    else:
        _list_units(g, r, order)


@compiled
def _list_origins(g: Record, r: Record) -> None:
    first = g.draft.first_origin
    for territory in range(first, N_TERRITORIES):
        if g.start_units[territory] > 0 and total(g.unmoved[territory]) > 0:
            units = draft(g, Act.PICK, territory, NOWHERE).units
            for kind in range(N_KINDS):
                units[kind] = g.unmoved[territory, kind]
            add_step(g)
    for index in range(max(0, first - N_TERRITORIES), g.n_ships):
        ship = g.ships[index]
        if (
            g.camp[ship.owner] == g.camp[g.power]
            and _may_act(g, r, ship)
            and is_first_of_its_like(g, index)
        ):
            draft(g, Act.PICK, ship.zone, NOWHERE).ship = index
            add_step(g)


@compiled
def _may_act(g: Record, r: Record, ship: Record) -> bool:
    if ship.owner == g.power and moves_left(g, r, ship) > 0:
        return True
    for cargo in ship.cargo[: ship.berths]:
        if cargo.owner == g.power and not cargo.landing:
            return True
    for coast in r.lands[ship.zone, : r.n_lands[ship.zone] if free_berths(ship) else 0]:
        if g.start_units[coast] > 0 and total(g.unmoved[coast]) > 0:
            return refusal_to_board(g, r, ship) == no.LEGAL
    return False


@compiled
def is_first_of_its_like(g: Record, index: int) -> bool:
    """Of ships that differ in nothing, only one is listed."""
    ship = g.ships[index]
    for other in g.ships[:index]:
        if other.zone == ship.zone and other.kind == ship.kind and _are_alike(ship, other):
            return False
    return True


@compiled
def _are_alike(a: Record, b: Record) -> bool:
    alike = a.owner == b.owner and a.target == b.target and a.n_route == b.n_route
    alike &= a.damaged == b.damaged and a.submerged == b.submerged and a.sinking == b.sinking
    for leg in range(a.n_route):
        alike &= a.route[leg] == b.route[leg]
    for berth in range(a.berths):
        x, y = a.cargo[berth], b.cargo[berth]
        same = (
            x.kind == y.kind and x.origin == y.origin and x.leg == y.leg and x.landing == y.landing
        )
        alike &= x.owner == y.owner and (x.owner == NOBODY or same)
    return bool(alike)


@compiled
def _list_for_ship(g: Record, r: Record, index: int) -> None:
    """S20: one leg of its voyage, or one unit on or off it."""
    ship = g.ships[index]
    zone = ship.zone
    for onward in r.seas[zone, : r.n_seas[zone] if ship.owner == g.power else 0]:
        if refusal_of_leg(g, r, ship, onward) == no.LEGAL:
            draft(g, Act.SAIL, zone, onward).ship = index
            add_step(g)
    for coast in r.lands[zone, : r.n_lands[zone] if ship.berths else 0]:
        for kind in r.army_kinds[: r.n_army_kinds]:
            if g.unmoved[coast, kind] > 0:
                order = draft(g, Act.LOAD, coast, zone)
                order.ship, order.units[kind] = index, 1
                if refusal_to_load(g, r, ship, coast, order.units) == no.LEGAL:
                    add_step(g)
            if _holds(g, ship, kind):
                order = draft(g, Act.OFFLOAD, zone, coast)
                order.ship, order.units[kind] = index, 1
                if refusal_to_offload(g, r, ship, coast, order.units) == no.LEGAL:
                    add_step(g)


@compiled
def _holds(g: Record, ship: Record, kind: int) -> bool:
    for cargo in ship.cargo[: ship.berths]:
        if cargo.owner == g.power and cargo.kind == kind:
            return True
    return False


@compiled
def _list_targets(g: Record, r: Record, origin: int) -> None:
    """Where an infantry can go, and where any other unit can join one."""
    fastest, flying = 1, among(g.unmoved[origin], r.flies) > 0
    for kind in r.army_kinds[: r.n_army_kinds]:
        fastest = max(
            fastest, land_move(r, kind) * int(g.unmoved[origin, kind] * r.is_land_unit[kind] > 0)
        )
    for target in r.nearest[origin, 1:]:
        near = r.distance[origin, target] <= fastest
        if not (near or flying):
            return
        if target >= N_TERRITORIES or not (near or present(g, target) > 0):
            continue
        garrisoned = infantry_present(g, r, target) > 0
        for kind in r.army_kinds[
            : r.n_army_kinds if refusal_to_enter(g, r, target) == no.LEGAL else 0
        ]:
            if (garrisoned or r.counts_as_infantry[kind]) and _can_reach(
                g, r, origin, target, kind
            ):
                draft(g, Act.PICK, origin, target)
                add_step(g)
                break


@compiled
def _can_reach(g: Record, r: Record, origin: int, target: int, kind: int) -> bool:
    if g.unmoved[origin, kind] == 0:
        return False
    one = g.scratch.probe
    one.fill(0)
    one[kind] = 1
    return refusal_of_way(g, r, origin, target, one) == no.LEGAL


@compiled
def _list_units(g: Record, r: Record, order: Record) -> None:
    """Go; or add one of a kind, half of those left, or all of them."""
    origin, target = order.place, order.target
    if total(order.units) > 0 and refusal_to_march(g, r, origin, target, order.units) == no.LEGAL:
        _draft_with(g, Act.MARCH, INFANTRY, 0)
        add_step(g)
    for kind in r.army_kinds[: r.n_army_kinds]:
        left = int(g.unmoved[origin, kind]) - int(order.units[kind])
        if left > 0 and _can_reach(g, r, origin, target, kind):
            for count in (1, int(left // 2 * (left >= 4)), int(left * (left >= 2))):
                if count > 0:
                    _draft_with(g, Act.ADD, kind, count)
                    add_step(g)


@compiled
def _draft_with(g: Record, act: int, more_of: int, count: int) -> None:
    order = g.draft.order
    units = draft(g, act, order.place, order.target).units
    for kind in range(N_KINDS):
        units[kind] = order.units[kind]
    units[more_of] += count


@compiled
def list_entries_to_serbia(g: Record, r: Record) -> None:
    """G7: from each border, one infantry, or else the whole stack."""
    for origin in r.lands[r.serbia, : r.n_lands[r.serbia]]:
        units = draft(g, Act.MARCH, origin, r.serbia).units
        units[first_infantry(r, g.unmoved[origin])] = 1
        if refusal_to_march(g, r, origin, r.serbia, units) != no.LEGAL:
            for kind in range(N_KINDS):
                units[kind] = g.unmoved[origin, kind]
        legal = total(units) > 0 and refusal_to_march(g, r, origin, r.serbia, units) == no.LEGAL
        g.n_candidates += legal
