"""Candidates for one stack's move by land, and for its fighters' flight."""

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.records import Array, Record
from petrograd.envs.ww1 import refusals as no
from petrograd.envs.ww1.choices.estimates import Prospect, read_territory
from petrograd.envs.ww1.choices.listing import (
    assess_arrival,
    assess_departure,
    draft,
    offer,
    offer_plain,
    prospect_with,
    ring_change,
    worth_of,
)
from petrograd.envs.ww1.rules.movement import is_pinned, land_move, refusal_to_march
from petrograd.envs.ww1.rules.pieces import total
from petrograd.envs.ww1.rules.status import camp_holding, present, refusal_to_enter
from petrograd.envs.ww1.terms import (
    ALLIES,
    ARTILLERY,
    CENTRAL,
    CONTESTED,
    FIGHTER,
    INFANTRY,
    MAX_CANDIDATES,
    N_ARMY_KINDS,
    N_PLACES,
    N_TERRITORIES,
    TANK,
    UNLIMITED,
    Act,
)

# How much of a stack a candidate moves, in the order offered.
ALL, ONE_INFANTRY, ALL_BUT_A_GUARD, HALF, ENOUGH = range(5)


@compiled
def list_marches(g: Record, r: Record, origin: int) -> None:
    unmoved = g.unmoved[origin]
    stack = total(unmoved) - unmoved[FIGHTER]
    n_targets = _find_targets(g, r, origin) if stack > 0 else 0
    if n_targets == 0:
        return
    here = g.scratch.here
    read_territory(g, r, g.power, origin, here)
    staying = prospect_with(g, r, here, origin, unmoved, 0)
    _offer_staying(g, origin, staying)
    quota = max(1, (MAX_CANDIDATES - 1) // n_targets)
    for index in range(n_targets):
        _list_amounts(g, r, origin, g.scratch.targets[index], staying, quota)


@compiled
def _offer_staying(g: Record, origin: int, staying: Prospect) -> None:
    a, here = offer_plain(g, Act.PASS, origin), g.scratch.here
    assess_arrival(a, here, staying, staying)


@compiled
def _find_targets(g: Record, r: Record, origin: int) -> int:
    reach, count = land_move(r, INFANTRY), 0
    for target in r.nearest[origin, 1:]:
        if r.distance[origin, target] > reach:
            break
        if refusal_to_enter(g, r, target) == no.LEGAL and not is_pinned(g, r, origin, target, 0):
            g.scratch.targets[count] = target
            count += 1
    return count


@compiled
def _list_amounts(
    g: Record, r: Record, origin: int, target: int, staying: Prospect, quota: int
) -> None:
    here, there, unmoved = g.scratch.here, g.scratch.there, g.unmoved[origin]
    read_territory(g, r, g.power, target, there)
    before = prospect_with(g, r, there, target, unmoved, 0)
    joint = _joint_gain(g, r, origin, target, before)
    last = g.n_candidates + quota
    for amount in range(ENOUGH + 1):
        order = draft(g, Act.MARCH, origin, target)
        if g.n_candidates == last or not _pick(g, origin, amount, order.units):
            continue
        if refusal_to_march(g, r, origin, target, order.units) != no.LEGAL:
            continue
        a = offer(g)
        a.share = a.size / total(unmoved)
        after = prospect_with(g, r, there, target, order.units, 1)
        left = prospect_with(g, r, here, origin, order.units, -1)
        assess_arrival(a, there, before, after)
        assess_departure(a, staying, left)
        a.friends += total(g.units[g.power, target])
        a.ring = ring_change(g, r, target, before, after)
        if g.side == ALLIES and camp_holding(g, origin) != CENTRAL:
            a.ring += ring_change(g, r, origin, staying, left)
        alone = worth_of(after) - worth_of(before)
        a.joint = max(0.0, joint - alone) if amount in (ALL, ALL_BUT_A_GUARD) else 0.0


@compiled
def _pick(g: Record, origin: int, amount: int, units: Array) -> bool:
    """Fill `units` with that much of the stack. False if it is pointless or offered already."""
    here, there, unmoved = g.scratch.here, g.scratch.there, g.unmoved[origin]
    stack = total(unmoved) - unmoved[FIGHTER]
    if amount == ONE_INFANTRY:
        units[INFANTRY] = 1
        return bool(stack > 1)
    if amount in (HALF, ENOUGH):
        count = stack // 2 if amount == HALF else int(3 * there.enemy) + 1
        for kind in (ARTILLERY, TANK):
            units[kind] = unmoved[kind] * count // stack
        units[INFANTRY] = count - units[ARTILLERY] - units[TANK]
        return bool(count >= 2 and (amount == HALF or count < stack // 2))
    for kind in range(FIGHTER):
        units[kind] = unmoved[kind]
    garrison = present(g, origin, INFANTRY) - units[INFANTRY]
    if amount == ALL:
        units[FIGHTER] = unmoved[FIGHTER] if garrison == 0 else 0  # otherwise they fly later
        return True
    units[INFANTRY] -= 1
    stranded = total(g.units[g.power, origin]) > total(unmoved)
    needed = here.threat + here.enemy > 0 or g.shared[origin] or stranded or unmoved[FIGHTER] > 0
    return bool(stack > 2 and units[INFANTRY] >= 0 and garrison == 0 and needed)


@compiled
def _joint_gain(g: Record, r: Record, origin: int, target: int, before: Prospect) -> float:
    """This stack's share of the gain, if the stacks still to move all went to `target` too."""
    there, joiners = g.scratch.there, g.scratch.joiners
    if there.enemy + there.threat == 0:
        return -float(UNLIMITED)
    for kind in range(N_ARMY_KINDS):
        joiners[kind] = g.unmoved[origin, kind]
    for index in range(g.cursor % N_PLACES + 1, g.survey.n_stacks):
        other = g.survey.stacks[index]
        if r.adjacent[other, target] and g.start_control[other] != CONTESTED:
            for kind in range(N_ARMY_KINDS):
                joiners[kind] += g.unmoved[other, kind]
    share = total(g.unmoved[origin]) / total(joiners)
    if share == 1.0:
        return -float(UNLIMITED)
    return share * (worth_of(prospect_with(g, r, there, target, joiners, 1)) - worth_of(before))


@compiled
def list_flights(g: Record, r: Record, origin: int) -> None:
    fighters = g.unmoved[origin, FIGHTER]
    if fighters == 0:
        return
    here, there = g.scratch.here, g.scratch.there
    read_territory(g, r, g.power, origin, here)
    staying = prospect_with(g, r, here, origin, g.unmoved[origin], 0)
    _offer_staying(g, origin, staying)
    for target in range(N_TERRITORIES):
        if target == origin or present(g, target, INFANTRY) == 0:
            continue
        if r.distance[origin, target] > r.move[FIGHTER] and not _share_a_sea(r, origin, target):
            continue
        order = draft(g, Act.MARCH, origin, target)
        order.units[FIGHTER] = fighters
        if refusal_to_march(g, r, origin, target, order.units) == no.LEGAL:
            a = offer(g)
            read_territory(g, r, g.power, target, there)
            before = prospect_with(g, r, there, target, order.units, 0)
            assess_arrival(a, there, before, prospect_with(g, r, there, target, order.units, 1))
            assess_departure(a, staying, prospect_with(g, r, here, origin, order.units, -1))
            a.share = 1.0
            a.friends += total(g.units[g.power, target])
            a.errand = (
                g.units[g.power, target, ARTILLERY] - g.units[g.power, origin, ARTILLERY]
            ) / 6


@compiled
def _share_a_sea(r: Record, origin: int, target: int) -> bool:
    for zone in r.seas[origin, : r.n_seas[origin]]:
        if r.adjacent[zone, target]:
            return True
    return False


@compiled
def list_marches_on_serbia(g: Record, r: Record) -> None:
    """G7: what is left to choose from if every stack has passed Serbia by."""
    for origin in r.lands[r.serbia, : r.n_lands[r.serbia]]:
        read_territory(g, r, g.power, origin, g.scratch.here)
        if g.unmoved[origin, INFANTRY] > 0:
            staying = prospect_with(g, r, g.scratch.here, origin, g.unmoved[origin], 0)
            _list_amounts(g, r, origin, r.serbia, staying, ENOUGH + 1)
