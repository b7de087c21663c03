"""Candidates for one stack's move by land, and for its fighters' flight."""

import math

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import (
    army_in,
    assess_arrival,
    assess_departure,
    draft,
    offer,
    offer_plain,
    prospect_with,
    ring_change,
    worth_of,
)
from petrograd.envs.ww1.candidates.land_estimates import (
    PER_PIP,
    Army,
    Prospect,
    army_of,
    headcount,
    joined,
    land_prospect,
)
from petrograd.envs.ww1.candidates.territory_stats import read_territory
from petrograd.envs.ww1.constants import (
    ALLIES,
    ARTILLERY,
    CENTRAL,
    CONTESTED,
    FIGHTER,
    INFANTRY,
    MAX_CANDIDATES,
    N_ARMY_KINDS,
    N_TERRITORIES,
    NOWHERE,
    TANK,
    Act,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.movement import is_pinned, land_move, refusal_to_march
from petrograd.envs.ww1.rules.pieces import total
from petrograd.envs.ww1.rules.status import camp_holding, present, refusal_to_enter

# The parts of a stack that may be offered. A DETACHMENT is as large as its target calls for.
ALL, ALL_BUT_A_GUARD, HALF, DETACHMENT = range(4)
_WORTH_SPLITTING = 12  # units, far from any enemy


@compiled
def list_marches(g: Record, r: Record, origin: int, only_to: int) -> None:
    """Moves to each territory in reach and staying put, or else moves `only_to` one."""
    n_targets = _find_targets(g, r, origin, only_to) if _marchers(g, origin) > 0 else 0
    if n_targets == 0:
        return
    read_territory(g, r, g.power, origin, g.scratch.here)
    staying = land_prospect(r, g.scratch.here, army_in(g, origin), -1)
    if only_to == NOWHERE:
        assess_arrival(offer_plain(g, Act.PASS, origin), g.scratch.here, staying, staying)
    _divide_stack(g, origin)
    for part in g.scratch.parts[:DETACHMENT]:
        _assess_part(g, r, origin, part, staying)
    for index in range(n_targets):
        quota = max(1, (MAX_CANDIDATES - g.n_candidates) // (n_targets - index))
        _offer_parts(g, r, origin, g.scratch.targets[index], staying, quota)


@compiled
def _marchers(g: Record, origin: int) -> int:
    return int(g.unmoved[origin, INFANTRY] + g.unmoved[origin, ARTILLERY] + g.unmoved[origin, TANK])


@compiled
def _find_targets(g: Record, r: Record, origin: int, only_to: int) -> int:
    reach, count = land_move(r, INFANTRY), 0
    for target in r.nearest[origin, 1:]:
        if r.distance[origin, target] > reach:
            break
        wanted = only_to < 0 or target == only_to
        if wanted and not is_pinned(g, r, origin, target, 0):
            g.scratch.targets[count] = target
            count += refusal_to_enter(g, r, target) == no.LEGAL
    return count


@compiled
def _divide_stack(g: Record, origin: int) -> None:
    """Fill the parts that do not depend on the target. One that is pointless is left empty."""
    parts, here, stack = g.scratch.parts, g.scratch.here, _marchers(g, origin)
    fighters = g.unmoved[origin, FIGHTER]
    garrisoned = present(g, origin, INFANTRY) > g.unmoved[origin, INFANTRY]
    _share_out(g, origin, stack, parts[ALL].units)
    parts[ALL].units[FIGHTER] = 0 if garrisoned else fighters  # otherwise they fly later
    dependants = headcount(army_in(g, origin)) > stack
    needed = here.threat + here.enemy > 0 or g.shared[origin] or dependants
    guarded = needed and stack > 1 and not garrisoned and g.unmoved[origin, INFANTRY] > 0
    _share_out(g, origin, stack if guarded else 0, parts[ALL_BUT_A_GUARD].units)
    parts[ALL_BUT_A_GUARD].units[INFANTRY] -= guarded
    _share_out(g, origin, stack // 2 if stack >= 4 else 0, parts[HALF].units)


@compiled
def _share_out(g: Record, origin: int, count: int, units: Array) -> None:
    """`count` of the stack's land units, in its own proportions."""
    stack = _marchers(g, origin)
    units[ARTILLERY] = int(g.unmoved[origin, ARTILLERY]) * count // stack
    units[TANK] = int(g.unmoved[origin, TANK]) * count // stack
    units[INFANTRY], units[FIGHTER] = count - units[ARTILLERY] - units[TANK], 0


@compiled
def _assess_part(g: Record, r: Record, origin: int, part: Record, staying: Prospect) -> None:
    if total(part.units) > 0:
        left = prospect_with(g, r, g.scratch.here, origin, part.units, -1)
        assess_departure(part, staying, left)
        ours = g.side == ALLIES and camp_holding(g, origin) != CENTRAL
        part.ring = ring_change(g, r, origin, staying, left) if ours else 0.0


@compiled
def _size_detachment(
    g: Record, r: Record, origin: int, before: Prospect, staying: Prospect
) -> None:
    """Enough to clear the target; or one infantry, to claim it or to bar a small force's way."""
    there, parts, stack = g.scratch.there, g.scratch.parts, _marchers(g, origin)
    count = 0
    if there.enemy > 0:
        count = int(3 * there.enemy) + 1
    elif before.ground < there.gain + there.mobilized_worth or before.falls > 0.5:
        count = 1
    offered = count >= stack or count in (
        total(parts[HALF].units),
        total(parts[ALL_BUT_A_GUARD].units),
    )
    _share_out(g, origin, 0 if offered else count, parts[DETACHMENT].units)
    _assess_part(g, r, origin, parts[DETACHMENT], staying)


@compiled
def _offer_parts(
    g: Record, r: Record, origin: int, target: int, staying: Prospect, quota: int
) -> None:
    there, army = g.scratch.there, army_in(g, target)
    read_territory(g, r, g.power, target, there)
    before = land_prospect(r, there, army, -1)
    joint = _joint_gain(g, r, origin, target, before)
    _size_detachment(g, r, origin, before, staying)
    last = g.n_candidates + quota
    quiet = there.enemy + there.threat + g.scratch.here.enemy + g.scratch.here.threat == 0
    for amount in (ALL, DETACHMENT, ALL_BUT_A_GUARD, HALF):
        part = g.scratch.parts[amount]
        if amount == HALF and quiet and _marchers(g, origin) < _WORTH_SPLITTING:
            continue
        if g.n_candidates == last or not _draft_march(g, r, origin, target, part):
            continue
        a = offer(g)
        after = land_prospect(r, there, joined(army, army_of(part.units), 1.0), -1)
        assess_arrival(a, there, before, after)
        a.share, a.left, a.left_risk = a.size / total(g.unmoved[origin]), part.left, part.left_risk
        a.friends += headcount(army)
        a.ring = part.ring + ring_change(g, r, target, before, after)
        if amount <= ALL_BUT_A_GUARD:
            a.joint = max(0.0, joint - worth_of(after) + worth_of(before))


@compiled
def _draft_march(g: Record, r: Record, origin: int, target: int, part: Record) -> bool:
    if total(part.units) == 0:
        return False
    units = draft(g, Act.MARCH, origin, target).units
    for kind in range(N_ARMY_KINDS):
        units[kind] = part.units[kind]
    return refusal_to_march(g, r, origin, target, units) == no.LEGAL


@compiled
def _joint_gain(g: Record, r: Record, origin: int, target: int, before: Prospect) -> float:
    """This stack's share of the gain, if the stacks still to move all went to `target` too."""
    there, own = g.scratch.there, army_of(g.unmoved[origin])
    if there.enemy + there.threat == 0:
        return -math.inf
    joiners = own
    for other in r.lands[target, : r.n_lands[target]]:
        later = (g.start_units[other], origin) < (g.start_units[origin], other)
        if later and g.start_control[other] != CONTESTED:
            joiners = joined(joiners, army_of(g.unmoved[other]), 1.0)
    if headcount(joiners) == headcount(own):
        return -math.inf
    after = land_prospect(r, there, joined(army_in(g, target), joiners, 1.0), -1)
    return headcount(own) / headcount(joiners) * (worth_of(after) - worth_of(before))


@compiled
def list_flights(g: Record, r: Record, origin: int) -> None:
    """To each of the power's stacks in range that is more than a lone guard."""
    here, there = g.scratch.here, g.scratch.there
    flight = Army(0.0, 0.0, 0.0, float(g.unmoved[origin, FIGHTER]))
    read_territory(g, r, g.power, origin, here)
    staying = land_prospect(r, here, army_in(g, origin), -1)
    left = land_prospect(r, here, joined(army_in(g, origin), flight, -1.0), -1)
    assess_arrival(offer_plain(g, Act.PASS, origin), here, staying, staying)
    for target in range(N_TERRITORIES):
        if (
            g.strength[target, g.power] < 2
            or target == origin
            or not _is_in_range(r, origin, target)
        ):
            continue
        units = draft(g, Act.MARCH, origin, target).units
        units[FIGHTER] = g.unmoved[origin, FIGHTER]
        if refusal_to_march(g, r, origin, target, units) == no.LEGAL:
            a, army = offer(g), army_in(g, target)
            read_territory(g, r, g.power, target, there)
            after = land_prospect(r, there, joined(army, flight, 1.0), -1)
            assess_arrival(a, there, land_prospect(r, there, army, -1), after)
            assess_departure(a, staying, left)
            a.share, a.friends = 1.0, a.friends + headcount(army)
            a.errand = _guns_served(there, army) - _guns_served(here, army_in(g, origin))


@compiled
def _guns_served(site: Record, army: Army) -> float:
    """C7: the hits that air supremacy would add, where there is an enemy to use them on."""
    return army.artillery * PER_PIP if site.enemy + site.threat > 0 else 0.0


@compiled
def _is_in_range(r: Record, origin: int, target: int) -> bool:
    if r.distance[origin, target] <= r.move[FIGHTER]:
        return True
    for zone in r.seas[origin, : r.n_seas[origin]]:
        if r.adjacent[zone, target]:
            return True
    return False
