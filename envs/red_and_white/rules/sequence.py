"""The sequence of play (S): what happens by itself between one step's decisions and the next's."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.bombardment import dice_for_areas, lift_areas
from petrograd.envs.red_and_white.rules.melee import fight_melees
from petrograd.envs.red_and_white.rules.morale import activate
from petrograd.envs.red_and_white.rules.movement import set_up_weapons
from petrograd.envs.red_and_white.rules.retreat import rally, test_losses
from petrograd.envs.red_and_white.rules.scenario_rules import (
    place_reinforcements,
    roll_for_arrivals,
    roll_for_repairs,
)
from petrograd.envs.red_and_white.rules.units import units_of
from petrograd.envs.red_and_white.rules.victory import (
    count_points,
    take_objectives,
    test_army_morale,
)


@compiled
def acting_side(g: Record) -> int:
    """S2-S6: whose step it is."""
    passive = g.step == k.BOMBARDMENT or g.step == k.DEFENSIVE_FIRE
    return int(1 - g.active if passive else g.active)


@compiled
def close_step(g: Record, r: Record) -> None:
    """S1-S8, S11: finish the step in play, and open the next."""
    step = g.step
    if step == k.START:
        _start_phase(g, r)
    elif step == k.LEADERS:
        rally(g, r)
        activate(g, r)
    elif step == k.BOMBARDMENT:
        dice_for_areas(g, r)
    elif step != k.MOVEMENT:
        test_losses(g, r)
    if step == k.ATTACKING_FIRE:
        fight_melees(g, r)
        _end_phase(g, r)
    else:
        g.step += 1
    g.cursor = 0
    for p in range(r.leaders_from[2]):
        g.pieces[p].done = False


@compiled
def _start_phase(g: Record, r: Record) -> None:
    log_event(g, events.PHASE, g.active, 0, 0, g.round)
    lift_areas(g, 1 - g.active)  # B8, Q1
    for u in units_of(r, g.active):
        unit = g.pieces[u]
        unit.inactive, unit.silenced = False, 0  # S12, Q11
        if unit.readiness[k.GUNS] == k.UNLIMBERING:  # Q12
            unit.readiness[k.GUNS] = k.READY
    if g.active == k.RED:
        roll_for_arrivals(g, r)
    roll_for_repairs(g, r)
    place_reinforcements(g, r)


@compiled
def _end_phase(g: Record, r: Record) -> None:
    if not g.over:
        test_army_morale(g, r, 1 - g.active)
    if g.over:
        return
    take_objectives(g, r)
    set_up_weapons(g, r)
    for p in range(r.leaders_from[2]):
        piece = g.pieces[p]
        piece.shaken = piece.bombarding = piece.fired = piece.moved = piece.charged = False
        piece.through_wire = piece.reacted = piece.tested = False
        piece.transfers = piece.loaded = 0
        if r.profiles[p].side == g.active:
            piece.spent = False
    if g.active == k.WHITE and g.round >= r.turns:
        count_points(g, r)
    else:
        g.round += g.active
        g.active, g.step = 1 - g.active, k.START
