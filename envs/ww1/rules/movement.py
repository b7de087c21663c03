"""M: land and air movement."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    AUSTRIA,
    CENTRAL,
    CONTESTED,
    ERRATA,
    FIGHTER,
    INFANTRY,
    MAX_FLIGHTS,
    MAX_MOVE,
    N_ARMY_KINDS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    RUSSIA,
    EventKind,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.pieces import add_units, total
from petrograd.envs.ww1.rules.status import (
    aligned_to,
    is_at_peace,
    is_demilitarized,
    is_home_ground,
    is_unmobilized,
    present,
    refusal_to_enter,
)

_UNREACHED = 127


@compiled
def refusal_to_march(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    """M13: each move is judged as it is made."""
    return (
        refusal_to_take(g, origin, units)
        or refusal_to_enter(g, r, target)
        or _refusal_of_way(g, r, origin, target, units)
        or refusal_to_arrive(g, target, units)
        or refusal_to_leave(g, r, origin, target, units)
    )


@compiled
def _refusal_of_way(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    if total(units) > units[FIGHTER]:
        refusal = _refusal_of_distance(g, r, origin, target, units)
        if refusal != no.LEGAL:
            return refusal
        if is_pinned(g, r, origin, target, units[INFANTRY]):
            return no.PINNED
    return _refusal_to_fly(g, r, origin, target) if units[FIGHTER] > 0 else no.LEGAL


@compiled
def march(g: Record, r: Record, origin: int, target: int, units: Array) -> None:
    if total(units) > units[FIGHTER]:
        rely_on_garrison(g, origin, target)
    if units[FIGHTER] > 0:
        flight = g.flights[g.n_flights]
        flight.origin, flight.target, flight.count = origin, target, units[FIGHTER]
        g.n_flights += 1
    log_event(g, EventKind.MOVE_FROM, g.power, origin, 0, 0)
    for kind in range(N_ARMY_KINDS):
        if units[kind] > 0:
            g.unmoved[origin, kind] -= units[kind]
            add_units(g, r, g.power, origin, kind, -units[kind])
            add_units(g, r, g.power, target, kind, units[kind])
            log_event(g, EventKind.MOVE, g.power, target, kind, units[kind])


@compiled
def refusal_to_take(g: Record, origin: int, units: Array) -> int:
    for kind in range(N_ARMY_KINDS):
        if units[kind] > g.unmoved[origin, kind]:  # G8, M1, S7
            there = units[kind] <= present(g, origin, kind)
            return no.ALREADY_MOVED if there else no.NO_SUCH_UNITS
    return no.LEGAL


@compiled
def refusal_to_arrive(g: Record, target: int, units: Array) -> int:
    if units[INFANTRY] + present(g, target, INFANTRY) > 0:
        return no.LEGAL
    return no.NO_AIRFIELD if total(units) == units[FIGHTER] else no.NO_INFANTRY  # M7, U11


@compiled
def refusal_to_leave(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    """What must stay behind, whether the units go by land, air or sea."""
    infantry = present(g, origin, INFANTRY) - units[INFANTRY]
    for kind in range(ARTILLERY, N_ARMY_KINDS):
        if infantry == 0 and present(g, origin, kind) > units[kind]:
            return no.NO_INFANTRY  # U11
    last = 0 < units[INFANTRY] == g.camp_units[CENTRAL, origin, INFANTRY]
    if last and g.shared[origin] and g.camp[g.power] == CENTRAL:
        if r.options.revolution == ERRATA:
            return no.KEEP_INFANTRY  # R37
        if g.relied[origin]:
            return no.INFANTRY_RELIED_ON  # R28
    return refusal_for_serbia(g, r, origin, target, units)


@compiled
def refusal_for_serbia(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    """M13: no move may make G7 impossible to meet."""
    owed = target != r.serbia and must_attack_serbia(g, r)
    if owed and not _can_enter_serbia(g, r, origin, target, units):
        return no.SERBIA_OUT_OF_REACH
    return no.LEGAL


@compiled
def _was_own(g: Record, territory: int) -> bool:
    return bool(g.start_control[territory] == g.power or g.start_units[territory] > 0)


@compiled
def is_pinned(g: Record, r: Record, origin: int, target: int, infantry_leaving: int) -> bool:
    """M3: whether land units are barred from `target` because `origin` is contested."""
    if g.start_control[origin] != CONTESTED or _was_own(g, target):
        return False
    if g.shared[origin] and g.camp[g.power] == CENTRAL:
        # R12, R28. Under the errata R37 refuses the move instead.
        emptied = g.camp_units[CENTRAL, origin, INFANTRY] <= infantry_leaving
        return bool(emptied and r.options.revolution != ERRATA)
    return not is_demilitarized(g, r, origin)  # R27, R38


@compiled
def rely_on_garrison(g: Record, origin: int, target: int) -> None:
    """R12: note a move that is legal only while an infantry stays behind."""
    if g.shared[origin] and not _was_own(g, target):
        g.relied[origin] = True


@compiled
def land_move(r: Record, kind: int) -> int:
    return max(int(r.move[kind]), 2 if r.options.tournament_movement else 1)  # V5


@compiled
def _refusal_of_distance(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    if r.adjacent[origin, target]:
        return no.LEGAL  # M2
    reach = MAX_MOVE
    for kind in range(FIGHTER):
        if units[kind] > 0:
            reach = min(reach, land_move(r, kind))
    if reach == 1 or origin == target:
        return no.TOO_FAR
    control = g.control[target]
    holder = (
        aligned_to(g, r, target) if control == NOBODY and is_unmobilized(g, r, target) else control
    )
    if control != CONTESTED and not is_home_ground(g, r, g.power, holder):  # T3
        return no.LONG_MARCH if control == NOBODY else no.LONG_ATTACK  # V6, V5
    starts_well = is_home_ground(g, r, g.power, g.control[origin])  # V6
    if starts_well and _last_crossed(g, r, origin, target, reach, False, False) != NOWHERE:
        return no.LEGAL
    return no.LONG_MARCH


@compiled
def _refusal_to_fly(g: Record, r: Record, origin: int, target: int) -> int:
    if g.n_flights == MAX_FLIGHTS:
        return no.TOO_MANY_FLIGHTS
    if r.adjacent[origin, target]:
        return no.LEGAL
    if _last_crossed(g, r, origin, target, r.move[FIGHTER], True, False) != NOWHERE:
        return no.LEGAL  # M7
    barrier = _last_crossed(g, r, origin, target, r.move[FIGHTER], True, True)
    if barrier == NOWHERE:
        return no.OUT_OF_RANGE
    if g.armistice and barrier < N_TERRITORIES and g.control[barrier] == RUSSIA:
        return no.NO_FLIGHT_OVER_RUSSIA if g.camp[g.power] == CENTRAL else no.NO_ALLIED_FLIGHT
    return no.NO_OVERFLIGHT


@compiled
def _may_cross(g: Record, r: Record, territory: int, flying: bool) -> bool:
    control = g.control[territory]
    if not flying:
        return is_home_ground(g, r, g.power, control)  # V6
    if control == NOBODY:
        return aligned_to(g, r, territory) != NOBODY and not g.mobilized[territory]  # M7, M10, T3
    if is_at_peace(g, territory):
        return is_home_ground(g, r, g.power, control)  # E4, R17, R26, R38
    return True


@compiled
def _last_crossed(
    g: Record, r: Record, origin: int, target: int, reach: int, flying: bool, anywhere: bool
) -> int:
    """The place before `target`, or NOWHERE, on a way over what the units may cross or anywhere."""
    steps, queue = g.scratch.steps, g.scratch.queue
    steps.fill(_UNREACHED)
    steps[origin], queue[0] = 0, origin
    head, tail = 0, 1
    while head < tail and steps[queue[head]] < reach:
        place = queue[head]
        head += 1
        if r.adjacent[place, target]:
            return int(place) if origin != target else NOWHERE
        lands = r.n_lands[place]
        for link in range(lands + (r.n_seas[place] if flying else 0)):
            near = r.lands[place, link] if link < lands else r.seas[place, link - lands]
            last = steps[place] + 2 == reach
            if steps[near] != _UNREACHED or (last and not r.adjacent[near, target]):
                continue
            if link >= lands or anywhere or _may_cross(g, r, near, flying):
                steps[near], queue[tail] = steps[place] + 1, near
                tail += 1
    return NOWHERE


@compiled
def must_attack_serbia(g: Record, r: Record) -> bool:
    """G6, G7: whether Austria-Hungary still owes its first attack."""
    if g.round != 1 or g.power != AUSTRIA or g.mobilized[r.serbia]:
        return False
    if present(g, r.serbia, INFANTRY) > 0:
        return False
    for link in range(r.n_lands[r.serbia]):
        border = r.lands[r.serbia, link]
        if g.unmoved[border, INFANTRY] > 0 and g.start_control[border] != CONTESTED:
            return True
    return False


@compiled
def _can_enter_serbia(g: Record, r: Record, origin: int, target: int, units: Array) -> bool:
    """M13: whether an infantry could still go there after `units` had moved."""
    for link in range(r.n_lands[r.serbia]):
        border = r.lands[r.serbia, link]
        out, into = int(border == origin), int(border == target)
        if g.unmoved[border, INFANTRY] <= out * units[INFANTRY]:
            continue
        # A lone infantry cannot leave units behind that have already moved (U11).
        infantry = present(g, border, INFANTRY) + (into - out) * units[INFANTRY]
        dependants = 0
        for kind in range(ARTILLERY, N_ARMY_KINDS):
            dependants += present(g, border, kind) - g.unmoved[border, kind] + into * units[kind]
        if g.start_control[border] != CONTESTED and (infantry > 1 or dependants == 0):
            return True
    return False
