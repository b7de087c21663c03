"""C11, C12: who may be taken as a casualty in a land battle."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.constants import (
    INFANTRY,
    N_KINDS,
    N_POWERS,
    NOBODY,
    Question,
    Stage,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import destroy
from petrograd.envs.ww1.rules.status import ask, deciding_power, enemy_of


@compiled
def is_engaged(g: Record, r: Record, power: int, side: int) -> bool:
    """C4, B2: the active power fights alone, and all its enemies at war fight together."""
    return bool(g.camp[power] == side and (power == g.power or side != r.side[g.power]))


@compiled
def expendable(g: Record, r: Record, power: int, kind: int) -> int:
    """How many units of this kind the power could lose next."""
    place, stage = g.battle.place, g.battle.stage
    count = int(g.units[power, place, kind])
    if count > 0 and r.counts_as_infantry[kind]:
        infantry = among(g.units[power, place], r.counts_as_infantry)
        count -= int(count == infantry < g.strength[place, power])  # C12, A8
    if stage == Stage.AIR_LOSSES and not r.flies[kind]:
        return 0  # C6
    if stage == Stage.STRIKE_LOSSES:
        return min(count, int(g.landed[place, kind]))  # A7
    return count


@compiled
def refusal_to_lose(g: Record, r: Record, power: int, units: Array) -> int:
    place, stage = g.battle.place, g.battle.stage
    if total(units) > g.battle.hits[g.side]:
        return no.TOO_MANY_LOSSES
    for kind in range(N_KINDS):
        if units[kind] > g.units[power, place, kind] or not is_engaged(g, r, power, g.side):
            return no.NOT_IN_BATTLE
    if stage == Stage.AIR_LOSSES and total(units) > among(units, r.flies):
        return no.ONLY_FIGHTERS
    for kind in range(N_KINDS):
        if stage == Stage.STRIKE_LOSSES and units[kind] > g.landed[place, kind]:
            return no.ONLY_LANDERS
    survivors = g.strength[place, power] - total(units)
    infantry = among(g.units[power, place], r.counts_as_infantry)
    if survivors > 0 and among(units, r.counts_as_infantry) == infantry:
        return no.LAST_INFANTRY
    return no.LEGAL


@compiled
def lose(g: Record, r: Record, power: int, kind: int, count: int) -> None:
    g.battle.hits[r.side[power]] -= count
    if g.battle.stage == Stage.STRIKE_LOSSES:
        g.landed[g.battle.place, kind] -= count
    destroy(g, r, power, g.battle.place, kind, count)


@compiled
def lose_cheapest(g: Record, r: Record, side: int, first: int) -> None:
    """Take a side's hits on its cheapest units: among equals `first`'s, then the largest group."""
    while g.battle.hits[side] > 0:
        victim, victim_kind, count, best = NOBODY, INFANTRY, 0, (0, 0, 0)
        for power in range(N_POWERS):
            if g.strength[g.battle.place, power] == 0 or not is_engaged(g, r, power, side):
                continue
            for kind in range(r.n_army_kinds + r.n_ship_kinds):
                if g.units[power, g.battle.place, kind] == 0:
                    continue
                spare = expendable(g, r, power, kind)
                rank = (-int(r.cost[power, kind]), int(power == first), spare)
                if spare > 0 and (victim == NOBODY or rank > best):
                    victim, victim_kind, count, best = power, kind, spare, rank
        if victim == NOBODY:
            g.battle.hits[side] = 0  # surplus hits are lost
        else:
            lose(g, r, victim, victim_kind, min(count, g.battle.hits[side]))


@compiled
def _has_choice(g: Record, r: Record, side: int) -> bool:
    powers, groups, count = 0, 0, 0
    for power in range(N_POWERS):
        if g.strength[g.battle.place, power] > 0 and is_engaged(g, r, power, side):
            powers += 1
            for kind in r.army_kinds[: r.n_army_kinds]:
                spare = expendable(g, r, power, kind)
                groups += int(spare > 0)
                count += spare
    if powers > 1 and g.battle.stage == Stage.LOSSES:
        count = g.force[side, g.battle.place]  # one power may be wiped out to spare another
    return bool(groups > 1 and g.battle.hits[side] < count)


@compiled
def take_casualties(g: Record, r: Record) -> bool:
    """C11: the defender picks first. False while a choice is open."""
    defenders = enemy_of(r, g.power)
    for side in (defenders, 1 - defenders):
        if g.battle.hits[side] > 0 and _has_choice(g, r, side):
            chooser = deciding_power(g, side, g.battle.place) if side == defenders else g.power
            ask(g, r, Question.CASUALTIES, chooser, g.battle.place)
            return False
        lose_cheapest(g, r, side, NOBODY)
    return True
