"""Assessing charges, and the answers to one."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.unit_values import (
    chance_of,
    near_objective,
    pass_chance,
    propose,
    stand_worth,
)
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.charge import can_charge, charge_dice, plan_charge
from petrograd.envs.red_and_white.rules.geometry import CONTACT, between, full_length
from petrograd.envs.red_and_white.rules.melee import (
    attack_modifier,
    defence_modifier,
    is_flanked,
    is_overrun,
)
from petrograd.envs.red_and_white.rules.movement import move_dice

WORTH_OFFERING = 0.15  # the least chance of reaching


@compiled
def _loss(g: Record, r: Record, u: int, worth: float, margin: int, overrun: bool) -> float:
    """The worth that a unit loses in being beaten by a margin."""
    left = int(g.pieces[u].stands - g.pieces[u].attached[k.COMMAND])
    lost = left if overrun else 0 if r.profiles[u].type == k.TANK else min(left, margin)
    return lost * worth + (3.0 if lost == left and r.profiles[u].prize else 0.0)


@compiled
def melee_odds(
    g: Record, r: Record, a: int, d: int, flanked: bool, wire: bool
) -> tuple[float, float]:
    """The attacker's chance of winning a melee, and the mean worth that it gains."""
    edge = attack_modifier(g, r, a, d, wire) - defence_modifier(g, r, d, a, flanked)
    own, theirs, overrun = stand_worth(g, r, a), stand_worth(g, r, d), is_overrun(g, r, d)
    wins = gain = 0.0
    faces = int(r.tables.dice.melee)
    for dice in range(1 - faces, faces):
        chance, margin = (faces - abs(dice)) / (faces * faces), dice + edge
        if margin > 0 or (margin == 0 and flanked):
            wins += chance
            gain += chance * _loss(g, r, d, theirs, margin, overrun)
        else:
            gain -= chance * _loss(g, r, a, own, -margin, False)
    return wins, gain


@compiled
def charge_prospects(
    g: Record, r: Record, u: int, t: int, least: float
) -> tuple[float, float, float]:
    """Lay a charge's path. Returns its chance of reaching, and then `melee_odds`.

    The chance is 0 for a charge that is illegal or less likely than `least`.
    """
    unit, target = g.pieces[u], g.pieces[t]
    if target.place != k.ON_TABLE or not can_charge(r, u):
        return 0.0, 0.0, 0.0
    if chance_of(charge_dice(g, r, u, k.CLEAR), between(unit, target) - CONTACT) < least:
        return 0.0, 0.0, 0.0
    why, dice, wire = plan_charge(g, r, u, t)
    reaches = chance_of(dice, full_length(g.path))
    if why != no.ALLOWED or reaches < least:
        return 0.0, 0.0, 0.0
    wins, gain = melee_odds(g, r, u, t, is_flanked(g, r, t, unit.x, unit.y), wire)
    return reaches, wins, gain


@compiled
def note_melee(row: Array, chance: float, wins: float, gain: float) -> None:
    row[Column.MELEE_ODDS], row[Column.MELEE_GAIN] = chance * (2 * wins - 1), chance * gain


@compiled
def note_charge(
    g: Record, r: Record, t: int, row: Array, reaches: float, wins: float, gain: float
) -> None:
    note_melee(row, reaches, wins, gain)
    row[Column.CLEARS] = reaches * wins if near_objective(r, g.pieces[t]) else 0.0


@compiled
def offer_reaction(g: Record, r: Record) -> None:
    """C10-C13: stand, or try to get away."""
    u, charger, first = int(g.victim), g.pieces[g.asker], g.question == k.WITHDRAWAL
    flanked, wire = is_flanked(g, r, u, charger.from_x, charger.from_y), bool(charger.through_wire)
    wins, gain = melee_odds(g, r, g.asker, u, flanked, wire)
    stand = g.figures[propose(g, k.HOLD, u, k.NONE, 0.0, 0.0)]
    note_melee(stand, 1.0, 1 - wins, -gain)
    goes = pass_chance(g, r, u) if first else 1.0
    escapes = chance_of(move_dice(g, r, u, k.CLEAR), g.unspent + 0.01)
    wins, gain = melee_odds(g, r, g.asker, u, True, wire)
    row = g.figures[propose(g, k.WITHDRAW, u, k.NONE, 0.0, 0.0)]
    note_melee(row, goes * (1 - escapes), 1 - wins, -gain)
    row[Column.MELEE_ODDS] += (1 - goes) * stand[Column.MELEE_ODDS]
    row[Column.MELEE_GAIN] += (1 - goes) * stand[Column.MELEE_GAIN]
    row[Column.CHANCE], row[Column.FLEES] = goes * escapes, 0.0 if first else 1.0
