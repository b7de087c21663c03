"""T: who holds what, who may go where, and who decides."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import (
    ALLIES,
    ARTILLERY,
    BATTLESHIP,
    CENTRAL,
    CRUISER,
    ERRATA,
    INFANTRY,
    N_POWERS,
    NEUTRAL,
    NOBODY,
    RUSSIA,
    TANK,
    USA,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.pieces import total


@compiled
def enemy_of(r: Record, power: int) -> int:
    """G1: the side that a power fights."""
    return 1 - int(r.side[power])


@compiled
def camp_holding(g: Record, territory: int) -> int:
    """The camp of a territory's controller; NEUTRAL if it has none."""
    control = g.control[territory]
    return int(g.camp[control]) if control >= 0 else NEUTRAL


@compiled
def is_at_peace(g: Record, territory: int) -> bool:
    """Whether its controller is out of the war: the US before E1, or Russia after R8."""
    control = g.control[territory]
    return bool(control >= 0 and g.camp[control] == NEUTRAL)


@compiled
def is_home_ground(g: Record, r: Record, power: int, control: int) -> bool:
    """T3: whether land under `control` is that of the power's side. R26 counts Russia's."""
    if control < 0:
        return False
    if control == RUSSIA and g.armistice:
        return bool(r.side[power] == ALLIES and r.options.revolution != ERRATA)
    return bool(g.camp[control] == g.camp[power])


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
    warships = g.camp_units[enemy, zone, CRUISER] + g.camp_units[enemy, zone, BATTLESHIP]
    return bool(warships > 0 and g.camp[power] != NEUTRAL)


@compiled
def present(g: Record, territory: int, kind: int) -> int:
    """M11: the active power's units in a territory, declared landings included."""
    return int(g.units[g.power, territory, kind] + g.arriving[territory, kind])


@compiled
def refusal_to_enter(g: Record, r: Record, territory: int) -> int:
    """Why the active power may not enter a territory by any means."""
    control, camp = g.control[territory], g.camp[g.power]
    if r.impassable[territory]:
        return no.IMPASSABLE  # T7
    if camp == NEUTRAL and control != g.power:  # E3, E4
        return no.US_STAYS_HOME if camp_holding(g, territory) == ALLIES else no.US_NEUTRAL
    if camp == ALLIES and control == USA and g.camp[USA] == NEUTRAL:
        return no.US_CLOSED  # E4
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
        if g.camp[power] == side and total(g.units[power, place]) > most:
            chosen, most = power, total(g.units[power, place])
    return chosen


@compiled
def ask(g: Record, r: Record, question: int, power: int, place: int) -> None:
    """Stop the game for a power's decision."""
    g.question, g.decider, g.place, g.side = question, power, place, r.side[power]


@compiled
def has_land_units(g: Record, territory: int) -> bool:
    """Whether the active power has more than fighters there."""
    units = g.units[g.power, territory]
    return bool(units[INFANTRY] + units[ARTILLERY] + units[TANK] > 0)
