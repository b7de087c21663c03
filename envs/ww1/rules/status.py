"""T: who holds what, who may go where, and who decides."""

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    ERRATA,
    N_POWERS,
    NEUTRAL,
    NOBODY,
    RUSSIA,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total


@compiled
def enemy_of(r: Record, power: int) -> int:
    """G1: the side that a power fights."""
    return 1 - int(r.side[power])


@compiled
def next_power(g: Record, r: Record, power: int) -> int:
    """G2, H26: whose turn follows a power's. Russia has none after the armistice (R8)."""
    turn = int(r.turn_of[power]) + 1
    turn += int(r.turn_order[turn % N_POWERS] == RUSSIA and g.armistice)
    return int(r.turn_order[turn % N_POWERS])


@compiled
def camp_holding(g: Record, territory: int) -> int:
    """The camp of a territory's controller; NEUTRAL if it has none."""
    control = g.control[territory]
    return int(g.camp[control]) if control >= 0 else NEUTRAL


@compiled
def is_at_peace(g: Record, territory: int) -> bool:
    """Whether its controller is out of the war: yet to enter it (E1), or Russia after R8."""
    control = g.control[territory]
    return bool(control >= 0 and g.camp[control] == NEUTRAL)


@compiled
def is_yet_to_enter(g: Record, power: int) -> bool:
    """E1, H25. `power` may be NOBODY or CONTESTED."""
    return bool(power >= 0 and g.camp[power] == NEUTRAL and not (power == RUSSIA and g.armistice))


@compiled
def neutral_protector(g: Record, r: Record, territory: int) -> int:
    """H25: a power yet to enter the war that controls it, or that it is aligned to; or NOBODY."""
    control = g.control[territory]
    power = r.aligned[territory] if control == NOBODY else control
    return int(power) if is_yet_to_enter(g, power) else NOBODY


@compiled
def is_home_ground(g: Record, r: Record, power: int, control: int) -> bool:
    """T3: whether land under `control` is that of the power's side. R26 counts Russia's."""
    if control < 0:
        return False
    if control == RUSSIA and g.armistice:
        return bool(r.side[power] == ALLIES and r.options.revolution != ERRATA)
    return bool(control == power or g.camp[control] == g.camp[power] != NEUTRAL)


@compiled
def aligned_to(g: Record, r: Record, territory: int) -> int:
    """N3, R25, R33: a minor's major power, or NOBODY for a neutral."""
    power = r.aligned[territory]
    return NOBODY if power == RUSSIA and g.armistice else int(power)


@compiled
def is_unmobilized(g: Record, r: Record, territory: int) -> bool:
    """Whether this is the capital of a minor power that has yet to mobilize."""
    return bool(r.minor[territory] and not g.mobilized[territory])


@compiled
def mobilizes_against(g: Record, r: Record, territory: int) -> bool:
    """N5, N6: whether entering it raises an army against the active power."""
    friendly = is_home_ground(g, r, g.power, aligned_to(g, r, territory))
    return is_unmobilized(g, r, territory) and not friendly


@compiled
def is_hostile_zone(g: Record, r: Record, power: int, zone: int) -> bool:
    """T8. Neutral ships neither block nor are blocked (E5)."""
    enemy = enemy_of(r, power)
    if g.force[enemy, zone] == 0 or g.camp[power] == NEUTRAL:
        return False
    return among(g.camp_units[enemy, zone], r.is_surface_warship) > 0


@compiled
def present(g: Record, territory: int) -> int:
    """M11: the active power's units in a territory, declared landings included."""
    return int(g.strength[territory, g.power]) + total(g.arriving[territory])


@inlined
def infantry_present(g: Record, r: Record, territory: int) -> int:
    """Those of them that count as infantry."""
    ashore = among(g.units[g.power, territory], r.counts_as_infantry)
    return ashore + among(g.arriving[territory], r.counts_as_infantry)


@compiled
def refusal_to_enter(g: Record, r: Record, territory: int) -> int:
    """Why the active power may not enter a territory by any means."""
    control, camp = g.control[territory], g.camp[g.power]
    if r.impassable[territory]:
        return no.IMPASSABLE  # T7
    if camp == NEUTRAL and control != g.power:  # E3, E4
        friendly = camp_holding(g, territory) == r.side[g.power]
        return no.NEUTRAL_STAYS_HOME if friendly else no.STILL_NEUTRAL
    protector = neutral_protector(g, r, territory)
    if protector != NOBODY and r.side[protector] == camp:
        return no.NEUTRAL_CLOSED  # E4
    if g.armistice and camp == CENTRAL and control == RUSSIA:
        return no.RUSSIA_CLOSED  # R10, R17, R24
    if camp == ALLIES and is_demilitarized(g, r, territory):
        return no.ALLIES_BARRED  # R36
    return no.LEGAL


@compiled
def is_demilitarized(g: Record, r: Record, territory: int) -> bool:
    """R36, R38: Russian or shared territory, after the armistice of the errata."""
    russian = g.control[territory] == RUSSIA or g.shared[territory]
    return bool(g.armistice and r.options.revolution == ERRATA and russian)


@compiled
def deciding_power(g: Record, side: int, place: int) -> int:
    """G10: the power that makes a side's choice about a place."""
    chosen, most = NOBODY, -1
    for power in range(N_POWERS):
        if g.camp[power] == side and g.strength[place, power] > most:
            chosen, most = power, int(g.strength[place, power])
    return chosen


@compiled
def ask(g: Record, r: Record, question: int, power: int, place: int) -> None:
    """Stop the game for a power's decision."""
    g.question, g.decider, g.place, g.side = question, power, place, r.side[power]


@compiled
def has_land_units(g: Record, r: Record, territory: int) -> bool:
    """Whether the active power has more there than units that fly."""
    return among(g.units[g.power, territory], r.is_land_unit) > 0


@compiled
def is_idle(g: Record, power: int) -> bool:
    """Whether a power has nothing to move, spend or collect. Its turn is then not told."""
    return bool(g.treasury[power] + g.income[power] + total(g.count[power]) == 0)
