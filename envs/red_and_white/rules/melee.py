"""Melee (C6-C9, C14-C18)."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.casualties import eliminate, lose_stands
from petrograd.envs.red_and_white.rules.luck import note_melee_dice
from petrograd.envs.red_and_white.rules.modifiers import Modifiers, applied, log_modifiers, total
from petrograd.envs.red_and_white.rules.placing import is_free, put, put_nearby
from petrograd.envs.red_and_white.rules.retreat import give_ground
from petrograd.envs.red_and_white.rules.terrain import cover_at
from petrograd.envs.red_and_white.rules.units import (
    fighting_stands,
    is_inspired,
    is_led,
    is_limbered,
    is_line,
    is_suppressed,
    is_transport,
    is_vehicle,
    touches,
    units_of,
)
from petrograd.envs.red_and_white.rules.victory import end_game


@compiled
def is_flanked(g: Record, r: Record, u: int, x: float, y: float) -> bool:
    """C14: whether a charge from this point takes a unit in the flank or rear."""
    unit = g.pieces[u]
    ahead = (x - unit.x) * unit.facing_x + (y - unit.y) * unit.facing_y
    return bool(ahead < -1e-6) and not is_vehicle(r, u)


@compiled
def _either_side(g: Record, r: Record, u: int, enemy: int) -> Modifiers:
    """C6, C15: the modifiers that attacker and defender alike can have."""
    unit, profile, chart = g.pieces[u], r.profiles[u], r.tables.melee
    own, theirs = fighting_stands(g, r, u), fighting_stands(g, r, enemy)
    outnumbered = theirs >= 2 * own and not (is_vehicle(r, u) or is_vehicle(r, enemy))
    return (
        applied(chart.losses, int(profile.base - unit.stands) // chart.losses_per),
        applied(chart.raw, profile.quality == k.RAW),
        applied(chart.elite, profile.quality == k.ELITE),
        applied(chart.suppressed, is_suppressed(unit)),
        applied(chart.no_leader, not is_led(g, r, u)),
        applied(chart.heroic_leader, unit.attached[k.HERO]),
        applied(chart.grenades, profile.grenades),
        applied(chart.cheka_or_priest, is_inspired(unit)),
        applied(chart.outnumbered[int(theirs >= 3 * own)], outnumbered),
    )


@compiled
def _attack_modifiers(g: Record, r: Record, u: int, defender: int, wire: bool) -> Modifiers:
    """C6. A tank makes its own gap in the wire."""
    snagged = wire and r.profiles[u].type != k.TANK
    attacking = (applied(r.tables.melee.through_wire, snagged),)
    return _either_side(g, r, u, defender) + attacking


@compiled
def attack_modifier(g: Record, r: Record, u: int, defender: int, wire: bool) -> int:
    return total(_attack_modifiers(g, r, u, defender, wire))


@compiled
def _defence_modifiers(g: Record, r: Record, u: int, attacker: int, flanked: bool) -> Modifiers:
    """C6, C15."""
    unit, chart = g.pieces[u], r.tables.melee
    covered = cover_at(r, unit.x, unit.y) == k.HARD_COVER
    ridden_at = g.pieces[attacker].mounted and is_line(r, u) and not unit.mounted
    defending = (
        applied(chart.through_wire, False),
        applied(chart.hard_cover, covered),
        applied(chart.against_cavalry, ridden_at and not covered),
        applied(chart.flank, flanked or unit.falling_back),
        applied(chart.against_tank, r.profiles[attacker].type == k.TANK),
        applied(chart.machine_gun, unit.attached[k.HMG] + unit.attached[k.TCHANKA] > 0),
        applied(chart.armoured_train, r.profiles[u].type == k.ARMOURED_TRAIN),
    )
    return _either_side(g, r, u, attacker) + defending


@compiled
def defence_modifier(g: Record, r: Record, u: int, attacker: int, flanked: bool) -> int:
    return total(_defence_modifiers(g, r, u, attacker, flanked))


@compiled
def is_overrun(g: Record, r: Record, u: int) -> bool:
    """C17: whether losing a melee as the defender eliminates a unit."""
    return is_transport(r, u) or (r.profiles[u].type == k.BATTERY and not is_limbered(g, r, u))


@compiled
def fight_melees(g: Record, r: Record) -> None:
    """S7, C16, C18."""
    while not g.over:
        u = _earliest_charger(g, r)
        if u == k.NONE:
            return
        defender, g.pieces[u].defender = int(g.pieces[u].defender), k.NONE
        if g.pieces[defender].place == k.ON_TABLE and touches(g.pieces[u], g.pieces[defender]):
            _fight(g, r, u, defender)


@compiled
def _earliest_charger(g: Record, r: Record) -> int:
    first = k.NONE
    for u in units_of(r, g.active):
        unit = g.pieces[u]
        if unit.defender != k.NONE and (first == k.NONE or unit.rank < g.pieces[first].rank):
            first = u
    return first


@compiled
def _fight(g: Record, r: Record, a: int, d: int) -> None:
    """C6-C9, C17."""
    attacker, defender = g.pieces[a], g.pieces[d]
    flanked = is_flanked(g, r, d, attacker.from_x, attacker.from_y)
    faces = int(r.tables.dice.melee)
    attacking = _attack_modifiers(g, r, a, d, bool(attacker.through_wire))
    defending = _defence_modifiers(g, r, d, a, flanked)
    log_modifiers(g, a, events.MELEE, attacking)
    log_modifiers(g, d, events.MELEE, defending)
    attack, defence = total(attacking), total(defending)
    edge = attack - defence
    attack, defence = attack + roll(g.dice, faces), defence + roll(g.dice, faces)
    note_melee_dice(g, r, a, edge, attack - defence)
    log_event(g, events.MELEE, a, d, attack, defence)
    attacker.after_melee = r.profiles[a].type == k.CAVALRY  # Q8
    defender.after_melee = r.profiles[d].type == k.CAVALRY
    loser = d if attack > defence or (attack == defence and flanked) else a
    log_event(g, events.BEATEN, loser, 0, 0, abs(attack - defence))
    if r.profiles[loser].type != k.TANK:
        lose_stands(g, r, loser, abs(attack - defence))
    if g.pieces[loser].place == k.ELIMINATED:
        if r.profiles[loser].prize:
            end_game(g, 1 - r.profiles[loser].side, k.BY_CAPTURE)
    elif loser == a:
        if is_free(g, r, a, attacker.from_x, attacker.from_y):
            put(g, r, a, attacker.from_x, attacker.from_y, k.PLACED)
        else:
            put_nearby(g, r, a, attacker.from_x, attacker.from_y)
    elif is_overrun(g, r, d):
        eliminate(g, r, d)
        if r.profiles[d].prize:
            end_game(g, g.active, k.BY_CAPTURE)
    else:
        give_ground(g, r, d, defender.x - attacker.x, defender.y - attacker.y, k.FALLING_BACK)
