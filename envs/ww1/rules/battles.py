"""C1-C3, B1: which battles are fought, and in what order."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    CONTESTED,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    NOWHERE,
    RUSSIA,
    EventKind,
    Question,
    Stage,
    Step,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.entry import enter_war
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import is_landing_cargo
from petrograd.envs.ww1.rules.status import (
    ask,
    enemy_of,
    has_land_units,
    is_demilitarized,
    is_hostile_zone,
    is_yet_to_enter,
    mobilizes_against,
)

SEA, ASSAULT, LAND = range(3)


@compiled
def refusal_to_attack(g: Record, r: Record, place: int, named: int) -> int:
    """`named` is the power named as the target, if any: E5 needs it for neutral ships."""
    if g.camp[g.power] == NEUTRAL:
        return no.STILL_NEUTRAL  # E4
    enemies = g.force[enemy_of(r, g.power), place]
    if named != NOBODY and (r.side[named] == r.side[g.power] or total(g.units[named, place]) == 0):
        return no.NO_SUCH_TARGET
    neutrals = 0
    for power in range(N_POWERS):
        if is_yet_to_enter(g, power) and r.side[power] != r.side[g.power]:
            neutrals += g.strength[place, power]
    if place >= N_TERRITORIES:
        if among(g.units[g.power, place], r.is_warship) == 0 or enemies + neutrals == 0:
            return no.NO_SEA_BATTLE  # B1
        return no.NAME_THE_NEUTRAL if enemies == 0 and not is_yet_to_enter(g, named) else no.LEGAL
    if g.armistice and enemies == 0 and total(g.units[RUSSIA, place]) > 0:
        return no.RUSSIA_AT_PEACE  # R9, R11
    if is_demilitarized(g, r, place):
        return no.NO_FIGHTING  # R38
    attackers = total(g.units[g.power, place]) + total(g.arriving[place])
    defended = enemies + neutrals > 0 or mobilizes_against(g, r, place)
    return no.LEGAL if attackers > 0 and defended else no.NO_LAND_BATTLE


@compiled
def declare_attack(g: Record, r: Record, place: int, named: int) -> None:
    if named != NOBODY and place >= N_TERRITORIES:
        enter_war(g, r, named)  # E2. On land it is the invaders' entry that counts.
    g.declared[place] = True


@compiled
def declare_escort_battles(g: Record, r: Record) -> None:
    """A2: a landing from a hostile zone means a sea battle there."""
    for ship in g.ships[: g.n_ships]:
        if is_landing_cargo(ship) and is_hostile_zone(g, r, g.power, ship.zone):
            g.declared[ship.zone] = True


@compiled
def declare_invasions(g: Record, r: Record) -> None:
    """C1: entering enemy-held ground that was not contested is an attack."""
    enemy = enemy_of(r, g.power)
    for territory in range(N_TERRITORIES):
        opposed = min(g.force[enemy, territory], g.strength[territory, g.power]) > 0
        if opposed and g.start_control[territory] != CONTESTED:
            g.declared[territory] |= g.camp[g.power] != NEUTRAL and has_land_units(g, r, territory)


@compiled
def battle_group(g: Record, place: int) -> int:
    """C3: sea battles, then amphibious assaults, then other land battles."""
    if place >= N_TERRITORIES:
        return SEA
    assault = total(g.landed[place]) + total(g.arriving[place]) > 0
    return ASSAULT if assault and g.start_control[place] != CONTESTED else LAND


@compiled
def _can_be_fought(g: Record, r: Record, place: int) -> bool:
    """A declared battle lapses if mines or a failed landing have left a side without units."""
    own = g.units[g.power, place]
    attackers = among(own, r.is_warship) if place >= N_TERRITORIES else total(own)
    return bool(attackers > 0 and g.force[enemy_of(r, g.power), place] > 0)


@compiled
def waiting_battles(g: Record, r: Record) -> tuple[int, int]:
    """The first battle of the group now due, and how many that group holds."""
    first, count, due = NOWHERE, 0, LAND + 1
    at_sea = g.step == Step.SEA_BATTLES
    for place in range(N_TERRITORIES if at_sea else 0, N_PLACES if at_sea else N_TERRITORIES):
        if g.declared[place] and _can_be_fought(g, r, place):
            group = battle_group(g, place)
            if group < due:
                first, count, due = place, 0, group
            count += int(group == due)
    return first, count


@compiled
def refusal_to_fight(g: Record, r: Record, place: int) -> int:
    if not g.declared[place]:
        return no.NOT_DECLARED
    if battle_group(g, place) != battle_group(g, g.place):
        return no.NOT_NEXT
    return no.LEGAL if _can_be_fought(g, r, place) else no.NOT_DECLARED


@compiled
def open_battle(g: Record, r: Record, place: int) -> None:
    g.declared[place], g.fought[place] = False, True  # C3: one battle a turn
    g.battle.place = place
    g.battle.stage = Stage.SEA_ROUND if place >= N_TERRITORIES else Stage.STRIKE
    log_event(g, EventKind.BATTLE, g.power, place, 0, 0)
    for power in range(N_POWERS):
        if power == g.power or g.camp[power] == enemy_of(r, g.power):
            for kind in range(N_KINDS):
                if g.units[power, place, kind] > 0:
                    log_event(g, EventKind.FORCE, power, place, kind, g.units[power, place, kind])


@compiled
def open_next_battle(g: Record, r: Record) -> bool:
    """Open a battle, or ask which. True if none is left."""
    place, count = waiting_battles(g, r)
    if count > 1:
        ask(g, r, Question.NEXT_BATTLE, g.power, place)
    elif count == 1:
        open_battle(g, r, place)
    return count == 0
