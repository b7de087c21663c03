"""C: a land battle, with the opening of an amphibious assault (A3-A8)."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    BATTLESHIP,
    FIGHTER,
    INFANTRY,
    TANK,
    EventKind,
    Stage,
)
from petrograd.envs.ww1.rules.capture import settle
from petrograd.envs.ww1.rules.casualties import take_casualties
from petrograd.envs.ww1.rules.pieces import total
from petrograd.envs.ww1.rules.status import enemy_of


@compiled
def volley(g: Record, dice: int, hits_on: int) -> int:
    hits = 0
    for _ in range(dice):
        hits += int(roll(g.dice, 6) <= hits_on)
    return hits


@entry
def firing_line(r: Record, units: Array, attacking: bool, supremacy: bool, line: Array) -> None:
    """C7-C9: write a force's dice into `line`, as rows of (how many, what they hit on).

    The rows are in the order rolled: infantry, tanks (each with the supported ones first),
    fighters, artillery.
    """
    values = r.attack if attacking else r.defence
    support = units[ARTILLERY] if attacking else 0  # C8
    for row, kind in ((0, INFANTRY), (2, TANK)):
        supported = min(support, units[kind])
        support -= supported
        line[row, 0], line[row, 1] = supported, values[kind] + 1
        line[row + 1, 0], line[row + 1, 1] = units[kind] - supported, values[kind]
    line[4, 0], line[4, 1] = units[FIGHTER], values[FIGHTER]
    line[5, 0], line[5, 1] = units[ARTILLERY], values[ARTILLERY] + int(supremacy)  # C7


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
    if g.barrage[place] > 0:  # A4, A5
        battle.held_hits = volley(g, g.barrage[place], r.attack[BATTLESHIP])
        log_event(g, EventKind.BOMBARD, g.power, place, 0, battle.held_hits)
    guns = g.camp_units[defenders, place, ARTILLERY]
    if guns > 0:  # A6, A7
        battle.hits[1 - defenders] = volley(g, guns, r.defence[ARTILLERY])
        log_event(g, EventKind.STRIKE, defenders, place, 0, battle.hits[1 - defenders])
        battle.stage = Stage.STRIKE_LOSSES


@compiled
def _air_round(g: Record, r: Record) -> None:
    """C6: repeated until at most one side has fighters."""
    battle, place, defenders = g.battle, g.battle.place, enemy_of(r, g.power)
    attacking, defending = g.units[g.power, place, FIGHTER], g.camp_units[defenders, place, FIGHTER]
    battle.stage = Stage.FIRE
    if attacking > 0 and defending > 0:
        battle.hits[defenders] = volley(g, attacking, r.attack[FIGHTER])
        log_event(g, EventKind.AIR, 1 - defenders, place, 0, battle.hits[defenders])
        battle.hits[1 - defenders] = volley(g, defending, r.defence[FIGHTER])
        log_event(g, EventKind.AIR, defenders, place, 0, battle.hits[1 - defenders])
        battle.stage = Stage.AIR_LOSSES


@compiled
def _roll_force(g: Record, r: Record, units: Array, attacking: bool) -> int:
    line = g.scratch.line
    firing_line(r, units, attacking, units[FIGHTER] > 0, line)
    hits = 0
    for row in range(len(line)):
        hits += volley(g, line[row, 0], line[row, 1])
    return hits


@compiled
def _fire(g: Record, r: Record) -> None:
    """C9: both sides roll before either takes casualties."""
    battle, place, defenders = g.battle, g.battle.place, enemy_of(r, g.power)
    attackers = g.units[g.power, place]
    battle.hits[defenders], battle.stage = battle.held_hits, Stage.LOSSES
    if total(attackers) == 0:
        return  # A8
    hits = _roll_force(g, r, attackers, True)
    log_event(g, EventKind.FIRE, 1 - defenders, place, 0, hits)
    battle.hits[defenders] += hits
    hits = _roll_force(g, r, g.camp_units[defenders, place], False)
    log_event(g, EventKind.FIRE, defenders, place, 0, hits)
    cancelled = min(hits, attackers[TANK])  # C10
    if cancelled > 0:
        log_event(g, EventKind.TANKS, g.power, place, 0, cancelled)
    battle.hits[1 - defenders] = hits - cancelled
