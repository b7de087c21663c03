"""Activation (A) and the morale test (R1-R3)."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import luck
from petrograd.envs.red_and_white.rules.units import (
    casualty_band,
    cover_for,
    is_inspired,
    is_led,
    units_of,
)


@entry
def activation_modifier(g: Record, r: Record, u: int) -> int:
    """A3, Q7, Q8."""
    unit, quality, chart = g.pieces[u], r.profiles[u].quality, r.tables.activation
    modifier = chart.raw * (quality == k.RAW) + chart.elite * (quality == k.ELITE)
    modifier += chart.heroic_leader * unit.attached[k.HERO] + chart.after_melee * unit.after_melee
    if not is_led(g, r, u):
        modifier += chart.no_leader
    band = casualty_band(g, r, u)
    return int(modifier + (chart.casualties[band - 1] if band else 0))


@compiled
def activate(g: Record, r: Record) -> None:
    """A1, A2, A4, A5. V7: passengers roll too."""
    for u in units_of(r, g.active):
        unit = g.pieces[u]
        if unit.place <= k.ABOARD:
            modifier = activation_modifier(g, r, u)
            faces, needs = int(r.tables.dice.activation), r.tables.activation.needs - modifier
            passed = roll(g.dice, faces) >= needs
            luck.note_test(g, r, luck.ACTIVATION, u, (faces + 1 - needs) / faces, passed)
            unit.inactive, unit.after_melee = not passed, False
            log_event(g, events.ACTIVATION, u, 0, int(passed), modifier)


@compiled
def morale_modifier(g: Record, r: Record, u: int) -> int:
    """R3."""
    unit, tables = g.pieces[u], r.tables
    modifier = int(tables.morale_casualties[casualty_band(g, r, u)])
    if unit.attached[k.HERO]:
        modifier += tables.morale_hero
    if is_inspired(unit):
        modifier += tables.morale_inspired
    if unit.place == k.ON_TABLE and cover_for(g, r, u, unit.x, unit.y) != k.NO_COVER:
        modifier += tables.morale_cover
    if not is_led(g, r, u):
        modifier += tables.morale_no_leader
    return modifier


@compiled
def passes_on(r: Record, u: int, modifier: int) -> int:
    """R1, R2: the highest die that passes. A 1 always does, and the top face never."""
    number = int(r.tables.morale[r.profiles[u].quality]) - modifier
    return max(1, min(int(r.tables.dice.morale) - 1, number))


@compiled
def morale_test(g: Record, r: Record, u: int, cause: int) -> tuple[bool, int]:
    """R1: whether the unit passes, and the die."""
    modifier = morale_modifier(g, r, u)
    if cause == events.UNDER_BOMBARDMENT:
        modifier += r.tables.morale_bombarded
    die = roll(g.dice, int(r.tables.dice.morale))
    highest = passes_on(r, u, modifier)
    passed = die <= highest
    luck.note_test(g, r, luck.MORALE, u, highest / r.tables.dice.morale, passed)
    log_event(g, events.MORALE, u, cause, int(passed), modifier)
    return passed, die
