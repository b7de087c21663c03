"""C: a land battle, with the opening of an amphibious assault (A3-A8)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    EventKind,
    Stage,
)
from petrograd.envs.ww1.rules.amphibious import count_barrage
from petrograd.envs.ww1.rules.capture import settle
from petrograd.envs.ww1.rules.casualties import take_casualties
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.status import enemy_of
from petrograd.envs.ww1.rules.volleys import fire, firing_line, plain_line


@compiled
def fight_on_land(g: Record, r: Record) -> bool:
    """Run the battle on. False while a choice is open. A3 gives the sequence."""
    battle = g.battle
    while battle.stage != Stage.OUTCOME:
        if battle.stage == Stage.STRIKE:
            _open_assault(g, r)
        elif battle.stage == Stage.AIR:
            _air_round(g, r)
        elif battle.stage == Stage.FIRE:
            _fire(g, r)
        elif not take_casualties(g, r):
            return False
        else:  # C5: there is only one round
            battle.stage = Stage.OUTCOME if battle.stage == Stage.LOSSES else Stage.AIR
    return settle(g, r, battle.place)


@compiled
def _open_assault(g: Record, r: Record) -> None:
    battle, place, defenders = g.battle, g.battle.place, enemy_of(r, g.power)
    battle.held_hits, battle.stage = 0, Stage.AIR
    if total(g.landed[place]) == 0:
        return
    count_barrage(g, r, place, g.scratch.firers)
    rows = plain_line(g.scratch.firers, r.bombards, r.attack, g.scratch.line)
    if rows > 0:  # A4, A5
        battle.held_hits = fire(g, r, rows, EventKind.BOMBARD, g.power, place)
    rows = plain_line(g.camp_units[defenders, place], r.strikes_landings, r.defence, g.scratch.line)
    if rows > 0:  # A6, A7
        battle.hits[1 - defenders] = fire(g, r, rows, EventKind.STRIKE, defenders, place)
        battle.stage = Stage.STRIKE_LOSSES


@compiled
def _air_round(g: Record, r: Record) -> None:
    """C6: repeated until at most one side has units that fly."""
    battle, place, defenders = g.battle, g.battle.place, enemy_of(r, g.power)
    attacking, defending = g.units[g.power, place], g.camp_units[defenders, place]
    battle.stage = Stage.FIRE
    if among(attacking, r.flies) > 0 and among(defending, r.flies) > 0:
        rows = plain_line(attacking, r.flies, r.attack, g.scratch.line)
        battle.hits[defenders] = fire(g, r, rows, EventKind.AIR, 1 - defenders, place)
        rows = plain_line(defending, r.flies, r.defence, g.scratch.line)
        battle.hits[1 - defenders] = fire(g, r, rows, EventKind.AIR, defenders, place)
        battle.stage = Stage.AIR_LOSSES


@compiled
def _fire(g: Record, r: Record) -> None:
    """C9: both sides roll before either takes casualties."""
    battle, place, defenders = g.battle, g.battle.place, enemy_of(r, g.power)
    attackers = g.units[g.power, place]
    battle.hits[defenders], battle.stage = battle.held_hits, Stage.LOSSES
    if total(attackers) == 0:
        return  # A8
    rows = firing_line(r, attackers, True, g.scratch.line)
    battle.hits[defenders] += fire(g, r, rows, EventKind.FIRE, 1 - defenders, place)
    rows = firing_line(r, g.camp_units[defenders, place], False, g.scratch.line)
    hits = fire(g, r, rows, EventKind.FIRE, defenders, place)
    cancelled = min(hits, among(attackers, r.absorbs_hit))  # C10
    if cancelled > 0:
        log_event(g, EventKind.TANKS, g.power, place, 0, cancelled)
    battle.hits[1 - defenders] = hits - cancelled
