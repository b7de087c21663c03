"""M: land and air movement."""

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    AUSTRIA,
    CENTRAL,
    CONTESTED,
    ERRATA,
    MAX_FLIGHTS,
    MAX_MOVE,
    N_KINDS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    RUSSIA,
    EventKind,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, exceeds, total, vector_of
from petrograd.envs.ww1.rules.pieces import add_units
from petrograd.envs.ww1.rules.status import (
    aligned_to,
    infantry_present,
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
        or refusal_of_way(g, r, origin, target, units)
        or refusal_to_arrive(g, r, target, units)
        or refusal_to_leave(g, r, origin, target, units)
    )


@inlined
def refusal_of_way(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    flying = among(units, r.flies)
    if total(units) > flying:
        refusal = _refusal_of_distance(g, r, origin, target, units)
        if refusal != no.LEGAL:
            return refusal
        if is_pinned(g, r, origin, target, among(units, r.counts_as_infantry)):
            return no.PINNED
    return _refusal_to_fly(g, r, origin, target, units) if flying > 0 else no.LEGAL


@compiled
def march(g: Record, r: Record, origin: int, target: int, units: Array) -> None:
    if among(units, r.is_land_unit) > 0:
        rely_on_garrison(g, origin, target)
    log_event(g, EventKind.MOVE_FROM, g.power, origin, 0, 0)
    for kind in range(r.n_army_kinds + r.n_ship_kinds):
        if units[kind] == 0:
            continue
        if r.flies[kind]:
            flight = g.flights[g.n_flights]
            flight.origin, flight.target, flight.kind = origin, target, kind
            flight.count = units[kind]
            g.n_flights += 1
        g.unmoved[origin, kind] -= units[kind]
        add_units(g, r, g.power, origin, kind, -units[kind])
        add_units(g, r, g.power, target, kind, units[kind])
        log_event(g, EventKind.MOVE, g.power, target, kind, units[kind])


@compiled
def refusal_to_take(g: Record, origin: int, units: Array) -> int:
    for kind in range(N_KINDS if exceeds(vector_of(units), vector_of(g.unmoved[origin])) else 0):
        if units[kind] > g.unmoved[origin, kind]:  # G8, M1, S7
            there = units[kind] <= g.units[g.power, origin, kind] + g.arriving[origin, kind]
            return no.ALREADY_MOVED if there else no.NO_SUCH_UNITS
    return no.LEGAL


@compiled
def refusal_to_arrive(g: Record, r: Record, target: int, units: Array) -> int:
    if among(units, r.counts_as_infantry) > 0 or infantry_present(g, r, target) > 0:
        return no.LEGAL
    return no.NO_INFANTRY if among(units, r.is_land_unit) > 0 else no.NO_AIRFIELD  # U11, M7


@inlined
def refusal_to_leave(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    """What must stay behind, whether the units go by land, air or sea."""
    infantry = among(units, r.counts_as_infantry)
    if infantry == infantry_present(g, r, origin) and present(g, origin) > total(units):
        return no.NO_INFANTRY  # U11
    if g.shared[origin] and g.camp[g.power] == CENTRAL:
        last = 0 < infantry == among(g.camp_units[CENTRAL, origin], r.counts_as_infantry)
        if last and r.options.revolution == ERRATA:
            return no.KEEP_INFANTRY  # R37
        if last and g.relied[origin]:
            return no.INFANTRY_RELIED_ON  # R28
    return refusal_for_serbia(g, r, origin, target, units)


@inlined
def refusal_for_serbia(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    """M13: no move may make G7 impossible to meet."""
    owed = g.round == 1 and target != r.serbia and must_attack_serbia(g, r)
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
        emptied = among(g.camp_units[CENTRAL, origin], r.counts_as_infantry) <= infantry_leaving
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
def reach_of(r: Record, units: Array, flying: bool) -> int:
    """The move of the slowest of a force's land units, or of those of it that fly."""
    reach = MAX_MOVE
    for kind in r.army_kinds[: r.n_army_kinds]:
        if units[kind] > 0 and r.flies[kind] == flying:
            reach = min(reach, int(r.move[kind]) if flying else land_move(r, kind))
    return reach


@compiled
def _refusal_of_distance(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    if r.adjacent[origin, target]:
        return no.LEGAL  # M2
    reach = reach_of(r, units, False)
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
def _refusal_to_fly(g: Record, r: Record, origin: int, target: int, units: Array) -> int:
    kinds = 0
    for kind in range(N_KINDS):
        kinds += int(units[kind] > 0) * r.flies[kind]
    if g.n_flights + kinds > MAX_FLIGHTS:
        return no.TOO_MANY_FLIGHTS
    if r.adjacent[origin, target]:
        return no.LEGAL
    reach = reach_of(r, units, True)
    if _last_crossed(g, r, origin, target, reach, True, False) != NOWHERE:
        return no.LEGAL  # M7
    barrier = _last_crossed(g, r, origin, target, reach, True, True)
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
    closed = refusal_to_enter(g, r, r.serbia) != no.LEGAL  # H25
    if closed or infantry_present(g, r, r.serbia) > 0:
        return False
    for link in range(r.n_lands[r.serbia]):
        border = r.lands[r.serbia, link]
        if (
            among(g.unmoved[border], r.counts_as_infantry) > 0
            and g.start_control[border] != CONTESTED
        ):
            return True
    return False


@compiled
def _can_enter_serbia(g: Record, r: Record, origin: int, target: int, units: Array) -> bool:
    """M13: whether an infantry could still go there after `units` had moved."""
    moving = among(units, r.counts_as_infantry)
    for border in r.lands[r.serbia, : r.n_lands[r.serbia]]:
        out, into = int(border == origin), int(border == target)
        unmoved, there = (
            among(g.unmoved[border], r.counts_as_infantry),
            infantry_present(g, r, border),
        )
        if unmoved <= out * moving:
            continue
        # A lone infantry cannot leave units behind that have already moved (U11).
        infantry = there + (into - out) * moving
        dependants = present(g, border) - there - (total(g.unmoved[border]) - unmoved)
        dependants += into * (total(units) - moving)
        if g.start_control[border] != CONTESTED and (infantry > 1 or dependants == 0):
            return True
    return False
