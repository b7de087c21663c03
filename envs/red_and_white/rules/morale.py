"""Activation (A) and the morale test (R1-R3)."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import luck
from petrograd.envs.red_and_white.rules.modifiers import Modifiers, applied, log_modifiers, total
from petrograd.envs.red_and_white.rules.units import (
    casualty_band,
    cover_for,
    is_inspired,
    is_led,
    units_of,
)


@compiled
def _activation_modifiers(g: Record, r: Record, u: int) -> Modifiers:
    """A3, Q7, Q8."""
    unit, quality, chart = g.pieces[u], r.profiles[u].quality, r.tables.activation
    band = casualty_band(g, r, u)
    return (
        applied(chart.raw, quality == k.RAW),
        applied(chart.elite, quality == k.ELITE),
        applied(chart.heroic_leader, unit.attached[k.HERO]),
        applied(chart.after_melee, unit.after_melee),
        applied(chart.no_leader, not is_led(g, r, u)),
        applied(chart.casualties[band - 1], band > 0),
    )


@entry
def activation_modifier(g: Record, r: Record, u: int) -> int:
    return total(_activation_modifiers(g, r, u))


@compiled
def activate(g: Record, r: Record) -> None:
    """A1, A2, A4, A5. V7: passengers roll too."""
    for u in units_of(r, g.active):
        unit = g.pieces[u]
        if unit.place <= k.ABOARD:
            modifiers, faces = _activation_modifiers(g, r, u), int(r.tables.dice.activation)
            needs = int(r.tables.activation.needs) - total(modifiers)
            log_modifiers(g, u, events.ACTIVATION, modifiers)
            passed = roll(g.dice, faces) >= needs
            luck.note_test(g, r, luck.ACTIVATION, u, (faces + 1 - needs) / faces, passed)
            unit.inactive, unit.after_melee = not passed, False
            log_event(g, events.ACTIVATION, u, 0, int(passed), needs)


@compiled
def _morale_modifiers(g: Record, r: Record, u: int, bombarded: bool) -> Modifiers:
    """R3."""
    unit, tables = g.pieces[u], r.tables
    band = casualty_band(g, r, u)
    covered = unit.place == k.ON_TABLE and cover_for(g, r, u, unit.x, unit.y) != k.NO_COVER
    return (
        applied(tables.morale_casualties[band], True),
        applied(tables.morale_hero, unit.attached[k.HERO] > 0),
        applied(tables.morale_inspired, is_inspired(unit)),
        applied(tables.morale_cover, covered),
        applied(tables.morale_no_leader, not is_led(g, r, u)),
        applied(tables.morale_bombarded, bombarded),
    )


@compiled
def morale_modifier(g: Record, r: Record, u: int) -> int:
    return total(_morale_modifiers(g, r, u, False))


@compiled
def passes_on(r: Record, u: int, modifier: int) -> int:
    """R1, R2: the highest die that passes. A 1 always does, and the top face never."""
    number = int(r.tables.morale[r.profiles[u].quality]) - modifier
    return max(1, min(int(r.tables.dice.morale) - 1, number))


@compiled
def morale_test(g: Record, r: Record, u: int, cause: int) -> tuple[bool, int]:
    """R1: whether the unit passes, and the die."""
    modifiers = _morale_modifiers(g, r, u, cause == events.UNDER_BOMBARDMENT)
    log_modifiers(g, u, events.MORALE, modifiers)
    die = roll(g.dice, int(r.tables.dice.morale))
    highest = passes_on(r, u, total(modifiers))
    passed = die <= highest
    luck.note_test(g, r, luck.MORALE, u, highest / r.tables.dice.morale, passed)
    log_event(g, events.MORALE, u, cause, int(passed), highest)
    return passed, die
