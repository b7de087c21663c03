"""Candidates for one stack's move by land, and for its fighters' flight."""

import math

from petrograd.envs.core.actions import BASIC
from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import (
    army_in,
    assess_arrival,
    assess_departure,
    draft,
    first_infantry,
    mark_added,
    offer,
    offer_plain,
    prospect_with,
    ring_change,
    wants_added,
    worth_of,
)
from petrograd.envs.ww1.candidates.land_estimates import (
    PER_PIP,
    Army,
    Prospect,
    army_of,
    joined,
    land_prospect,
)
from petrograd.envs.ww1.candidates.territory_stats import read_territory
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    INFANTRY,
    MAX_CANDIDATES,
    N_KINDS,
    N_TERRITORIES,
    NOWHERE,
    Act,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import add_force, among, copy_force, copy_those, total
from petrograd.envs.ww1.rules.movement import (
    is_pinned,
    land_move,
    must_attack_serbia,
    reach_of,
    refusal_to_march,
)
from petrograd.envs.ww1.rules.status import (
    camp_holding,
    infantry_present,
    present,
    refusal_to_enter,
)

# The parts of a stack that may be offered. A DETACHMENT is as large as its target calls for.
WHOLE_STACK, ALL_BUT_A_GUARD, HALF, DETACHMENT, SURPLUS, PICKET = range(6)
_WORTH_SPLITTING = 12  # units, far from any enemy


@compiled
def list_marches(g: Record, r: Record, origin: int, only_to: int) -> None:
    """Staying put and moves to each territory in the whole stack's reach, or `only_to` one."""
    reach = reach_of(r, g.unmoved[origin], False)
    n_targets = _find_targets(g, r, origin, only_to, reach) if _marchers(g, r, origin) > 0 else 0
    if n_targets == 0:
        return
    read_territory(g, r, g.power, origin, g.scratch.here)
    staying = land_prospect(r, g.scratch.here, army_in(g, r, origin), -1)
    if only_to == NOWHERE:
        assess_arrival(offer_plain(g, Act.PASS, origin), g.scratch.here, staying, staying)
    _divide_stack(g, r, origin)
    for part in g.scratch.parts[:DETACHMENT]:
        _assess_part(g, r, origin, part, staying)
    if g.actions[g.side] != BASIC:
        _add_parts(g, r, origin, staying)
    for index in range(n_targets):
        quota = max(1, (MAX_CANDIDATES - g.n_candidates) // (n_targets - index))
        _offer_parts(g, r, origin, g.scratch.targets[index], staying, quota)


@compiled
def list_long_marches(g: Record, r: Record, origin: int) -> None:
    """H11: for each territory that the slowest units cannot reach, all the units that can."""
    unmoved, here, part = g.unmoved[origin], g.scratch.here, g.scratch.parts[WHOLE_STACK]
    slowest, fastest = reach_of(r, unmoved, False), 0
    for kind in range(N_KINDS):
        fastest = max(fastest, land_move(r, kind) * int(unmoved[kind] * r.is_land_unit[kind] > 0))
    if fastest <= slowest:
        return
    read_territory(g, r, g.power, origin, here)
    staying = land_prospect(r, here, army_in(g, r, origin), -1)
    assess_arrival(offer_plain(g, Act.PASS, origin), here, staying, staying)
    for target in g.scratch.targets[: _find_targets(g, r, origin, NOWHERE, fastest)]:
        distance = r.distance[origin, target]
        for kind in range(N_KINDS):
            part.units[kind] = unmoved[kind] * r.is_land_unit[kind] * (r.move[kind] >= distance)
        if distance > slowest and _draft_march(g, r, origin, target, part):
            _assess_part(g, r, origin, part, staying)
            read_territory(g, r, g.power, target, g.scratch.there)
            army = army_in(g, r, target)
            _offer_part(g, r, part, land_prospect(r, g.scratch.there, army, -1), -math.inf)


@compiled
def _marchers(g: Record, r: Record, origin: int) -> int:
    return among(g.unmoved[origin], r.is_land_unit)


@inlined
def _find_targets(g: Record, r: Record, origin: int, only_to: int, reach: int) -> int:
    count = 0
    for target in r.nearest[origin, 1:]:
        if r.distance[origin, target] > reach:
            break
        wanted = only_to < 0 or target == only_to
        if wanted and not is_pinned(g, r, origin, target, 0):
            g.scratch.targets[count] = target
            count += refusal_to_enter(g, r, target) == no.LEGAL
    return count


@compiled
def _divide_stack(g: Record, r: Record, origin: int) -> None:
    """Fill the parts that do not depend on the target. One that is pointless is left empty."""
    parts, here, unmoved = g.scratch.parts, g.scratch.here, g.unmoved[origin]
    stack, infantry = _marchers(g, r, origin), among(unmoved, r.counts_as_infantry)
    garrisoned = infantry_present(g, r, origin) > infantry
    needed = here.threat + here.enemy > 0 or g.shared[origin] or present(g, origin) > stack
    guarded = needed and stack > 1 and not garrisoned and infantry > 0
    copy_force(unmoved, parts[WHOLE_STACK].units)
    if garrisoned:  # they fly later
        copy_those(unmoved, r.is_land_unit, parts[WHOLE_STACK].units)
    parts[ALL_BUT_A_GUARD].units.fill(0)
    if guarded:
        copy_those(unmoved, r.is_land_unit, parts[ALL_BUT_A_GUARD].units)
        parts[ALL_BUT_A_GUARD].units[first_infantry(r, unmoved)] -= 1
    _share_out(g, r, origin, stack // 2 if stack >= 4 else 0, parts[HALF].units)


@compiled
def _share_out(g: Record, r: Record, origin: int, count: int, units: Array) -> None:
    """`count` of the stack's land units, in its own proportions, rounded toward infantry."""
    unmoved, stack, short = g.unmoved[origin], _marchers(g, r, origin), count
    units.fill(0)
    for kind in r.army_kinds[: r.n_army_kinds if count else 0]:
        if unmoved[kind] * r.is_land_unit[kind] > 0:
            units[kind] = int(unmoved[kind]) * count // stack
            short -= units[kind]
    for kind in range(N_KINDS if short else 0):
        more = min(short, (unmoved[kind] - units[kind]) * r.counts_as_infantry[kind])
        units[kind] += more
        short -= more
        if short == 0:
            return
    units[INFANTRY] += short  # too few infantry: the rules refuse such a part


@compiled
def _assess_part(g: Record, r: Record, origin: int, part: Record, staying: Prospect) -> None:
    if total(part.units) > 0:
        left = prospect_with(g, r, g.scratch.here, origin, part.units, -1)
        assess_departure(part, staying, left)
        ours = g.side == ALLIES and camp_holding(g, origin) != CENTRAL
        part.ring = ring_change(g, r, origin, staying, left) if ours else 0.0


@inlined
def _size_detachment(
    g: Record, r: Record, origin: int, before: Prospect, staying: Prospect
) -> None:
    """Enough to clear the target; or one infantry, to claim it or to bar a small force's way."""
    there, parts, stack = g.scratch.there, g.scratch.parts, _marchers(g, r, origin)
    count = 0
    if there.enemy > 0:
        count = int(3 * there.enemy) + 1
    elif before.ground < there.gain + there.mobilized_worth or before.falls > 0.5:
        count = 1
    offered = count >= stack or count in (
        total(parts[HALF].units),
        total(parts[ALL_BUT_A_GUARD].units),
    )
    _share_out(g, r, origin, 0 if offered else count, parts[DETACHMENT].units)
    _assess_part(g, r, origin, parts[DETACHMENT], staying)


@compiled
def _offer_parts(
    g: Record, r: Record, origin: int, target: int, staying: Prospect, quota: int
) -> None:
    there, army = g.scratch.there, army_in(g, r, target)
    read_territory(g, r, g.power, target, there)
    before = land_prospect(r, there, army, -1)
    joint = _joint_gain(g, r, origin, target, before)
    _size_detachment(g, r, origin, before, staying)
    last = g.n_candidates + quota
    quiet = there.enemy + there.threat + g.scratch.here.enemy + g.scratch.here.threat == 0
    for amount in (WHOLE_STACK, DETACHMENT, ALL_BUT_A_GUARD, HALF):
        part = g.scratch.parts[amount]
        if amount == HALF and quiet and _marchers(g, r, origin) < _WORTH_SPLITTING:
            continue
        if g.n_candidates == last or not _draft_march(g, r, origin, target, part):
            continue
        _offer_part(g, r, part, before, joint if amount <= ALL_BUT_A_GUARD else -math.inf)
    if quiet or g.actions[g.side] == BASIC or must_attack_serbia(g, r):
        return
    for amount in (SURPLUS, PICKET):
        part = g.scratch.parts[amount]
        wanted = amount == SURPLUS or (
            there.enemy + there.threat > 0 and army.size + there.allies == 0
        )
        new = total(part.units) != total(g.scratch.parts[DETACHMENT].units)
        if wanted and new and wants_added(g) and _draft_march(g, r, origin, target, part):
            _offer_part(g, r, part, before, -math.inf)
            mark_added(g)


@compiled
def _add_parts(g: Record, r: Record, origin: int, staying: Prospect) -> None:
    """One infantry; and all that can go while the rest still match the enemy here and near."""
    parts, here, stack = g.scratch.parts, g.scratch.here, _marchers(g, r, origin)
    garrison = present(g, origin) - stack + here.allies
    surplus = stack - int(0.8 * (here.threat + here.enemy) - garrison + 1)
    for amount, count in ((SURPLUS, surplus if 1 < surplus < stack - 1 else 0), (PICKET, 1)):
        offered = count in (stack, total(parts[HALF].units), total(parts[ALL_BUT_A_GUARD].units))
        _share_out(g, r, origin, 0 if offered else count, parts[amount].units)
        _assess_part(g, r, origin, parts[amount], staying)


@compiled
def _offer_part(g: Record, r: Record, part: Record, before: Prospect, joint: float) -> None:
    """List the drafted march, to the site in `scratch.there`."""
    order, there = g.candidates[g.n_candidates], g.scratch.there
    after = prospect_with(g, r, there, order.target, part.units, 1)
    a = offer(g)
    assess_arrival(a, there, before, after)
    a.share, a.left, a.left_risk = a.size / total(g.unmoved[order.place]), part.left, part.left_risk
    a.friends += present(g, order.target)
    a.ring = part.ring + ring_change(g, r, order.target, before, after)
    a.joint = max(0.0, joint - worth_of(after) + worth_of(before))


@inlined
def _draft_march(g: Record, r: Record, origin: int, target: int, part: Record) -> bool:
    if total(part.units) == 0:
        return False
    units = draft(g, Act.MARCH, origin, target).units
    copy_force(part.units, units)
    return refusal_to_march(g, r, origin, target, units) == no.LEGAL


@inlined
def _joint_gain(g: Record, r: Record, origin: int, target: int, before: Prospect) -> float:
    """This stack's share of the gain, if the stacks still to move all went to `target` too."""
    there, joiners = g.scratch.there, g.scratch.joiners
    if there.enemy + there.threat == 0:
        return -math.inf
    copy_force(g.unmoved[origin], joiners)
    for other in r.lands[target, : r.n_lands[target]]:
        later = (g.start_units[other], origin) < (g.start_units[origin], other)
        add_force(g.unmoved[other], later & (g.start_control[other] != CONTESTED), joiners)
    own, everyone = total(g.unmoved[origin]), total(joiners)
    if everyone == own:
        return -math.inf
    after = prospect_with(g, r, there, target, joiners, 1)
    return own / everyone * (worth_of(after) - worth_of(before))


@compiled
def list_flights(g: Record, r: Record, origin: int) -> None:
    """To each of the power's stacks in range that is more than a lone guard."""
    here, there = g.scratch.here, g.scratch.there
    fliers = g.scratch.parts[WHOLE_STACK].units
    copy_those(g.unmoved[origin], r.flies, fliers)
    reach = _longest_flight(r, fliers)
    read_territory(g, r, g.power, origin, here)
    staying = land_prospect(r, here, army_in(g, r, origin), -1)
    assess_arrival(offer_plain(g, Act.PASS, origin), here, staying, staying)
    for target in range(N_TERRITORIES):
        if (
            g.strength[target, g.power] < 2
            or target == origin
            or not _is_in_range(r, origin, target, reach)
        ):
            continue
        units = draft(g, Act.MARCH, origin, target).units
        for kind in range(N_KINDS):
            units[kind] = (
                fliers[kind] * _is_in_range(r, origin, target, r.move[kind]) if fliers[kind] else 0
            )
        if refusal_to_march(g, r, origin, target, units) == no.LEGAL:
            flight = army_of(r, units)
            left = land_prospect(r, here, joined(army_in(g, r, origin), flight, -1.0), -1)
            a, army = offer(g), army_in(g, r, target)
            read_territory(g, r, g.power, target, there)
            after = land_prospect(r, there, joined(army, flight, 1.0), -1)
            assess_arrival(a, there, land_prospect(r, there, army, -1), after)
            assess_departure(a, staying, left)
            a.share, a.friends = a.size / total(fliers), a.friends + army.size
            a.errand = _guns_served(there, army) - _guns_served(here, army_in(g, r, origin))


@compiled
def _guns_served(site: Record, army: Army) -> float:
    """C7: the hits that air supremacy would add, where there is an enemy to use them on."""
    return army.guns * PER_PIP if site.enemy + site.threat > 0 else 0.0


@compiled
def _is_in_range(r: Record, origin: int, target: int, reach: int) -> bool:
    if r.distance[origin, target] <= reach:
        return True
    for zone in r.seas[origin, : r.n_seas[origin]]:
        for shore in r.seas[target, : r.n_seas[target]]:
            if r.distance[zone, shore] + 2 <= reach:
                return True
    return False


@compiled
def _longest_flight(r: Record, fliers: Array) -> int:
    reach = 0
    for kind in range(N_KINDS):
        reach = max(reach, int(r.move[kind]) * int(fliers[kind] > 0))
    return reach
