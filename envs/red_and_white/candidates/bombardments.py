"""The candidates for bombardment, assessed: an area on each enemy that the guns can reach."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.scenario_tasks import must_leave
from petrograd.envs.red_and_white.candidates.shots import best_way_to_fire
from petrograd.envs.red_and_white.candidates.unit_values import (
    chance_of,
    firepower,
    health,
    hundredths,
    list_arms,
    propose,
    stand_worth,
    strength,
)
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.bombardment import (
    COMES_DOWN_ON,
    HALF_WIDTH,
    bit_of,
    gunner_refusal,
    reaches,
    section_bonus,
    sections,
)
from petrograd.envs.red_and_white.rules.charge import can_charge
from petrograd.envs.red_and_white.rules.morale import morale_modifier, passes_on
from petrograd.envs.red_and_white.rules.movement import mover_refusal
from petrograd.envs.red_and_white.rules.units import is_ship, units_of
from petrograd.envs.red_and_white.rules.victory import points
from petrograd.envs.red_and_white.state import MAX_AREAS, MAX_BASIC

_WORTH_OFFERING = 0.15  # the least chance of coming down
_LIKELY = 0.7  # at this chance, more guns do better on an area of their own


@compiled
def first_gunner(g: Record, r: Record) -> int:
    """The first unit that could bombard, or NONE."""
    for u in units_of(r, 1 - g.active):
        if gunner_refusal(g, r, u) == no.ALLOWED and g.n_areas < MAX_AREAS:
            return u
    return k.NONE


@compiled
def offer_bombardments(g: Record, r: Record, first: int) -> None:
    side, able = 1 - g.active, 0
    for u in units_of(r, side):
        if gunner_refusal(g, r, u) == no.ALLOWED:
            able |= bit_of(r, u)
    propose(g, k.END_STEP, first, k.NONE, 0.0, 0.0)
    if _chance(g, r, side, able) >= _WORTH_OFFERING:
        for t in units_of(r, g.active):
            if g.pieces[t].place == k.ON_TABLE and g.n_candidates < MAX_BASIC:
                _propose_area(g, r, side, able, t)
        _charge_for_guns(g, r, side, able)


@compiled
def _chance(g: Record, r: Record, side: int, guns: int) -> float:
    dice = bonus = 0
    for u in units_of(r, side):
        if guns & bit_of(r, u):
            dice += sections(g, r, u)
            bonus += sections(g, r, u) * section_bonus(r, u)
    return chance_of(dice, float(COMES_DOWN_ON - bonus))


@compiled
def _propose_area(g: Record, r: Record, side: int, able: int, t: int) -> None:
    """Guns join in until the bombardment is likely."""
    x, y, guns, chance = hundredths(g.pieces[t].x), hundredths(g.pieces[t].y), 0, 0.0
    for u in units_of(r, side):
        if able & bit_of(r, u) and chance < _LIKELY and reaches(g, r, u, x, y):
            guns |= bit_of(r, u)
            chance = _chance(g, r, side, guns)
    if chance >= _WORTH_OFFERING:
        row = propose(g, k.BOMBARD, g.candidates[0].unit, t, x, y)
        g.candidates[row].north_south = r.home[side, 0] != 0  # across the line of advance
        g.candidates[row].guns = guns
        _weigh_area(g, r, g.figures[row], x, y, chance)


@compiled
def _weigh_area(g: Record, r: Record, row: Array, x: float, y: float, chance: float) -> None:
    row[Column.CHANCE] = chance
    for side in range(2):
        sign = chance if side == g.active else -chance
        for u in units_of(r, side):
            unit = g.pieces[u]
            if max(abs(unit.x - x), abs(unit.y - y)) <= HALF_WIDTH and unit.place == k.ON_TABLE:
                row[Column.SMOTHERS] += sign * firepower(g, r, u, 12.0)
                if mover_refusal(g, r, u) == no.ALLOWED and not is_ship(r, u):
                    row[Column.HINDERS] += sign * strength(g, r, u)
                    row[Column.DELAYS] += sign * _delay(g, r, u)


@compiled
def _delay(g: Record, r: Record, u: int) -> float:
    """B11, B12, B14: what a unit that has to get on loses of its move, times its worth."""
    kind, side = r.profiles[u].type, r.profiles[u].side
    attacks = can_charge(r, u) and points(g, r, side) <= points(g, r, 1 - side)
    if not (attacks or must_leave(g, r, u)):
        return 0.0
    passes = 1.0
    if kind != k.TANK and kind != k.ARMOURED_TRAIN:
        modifier = morale_modifier(g, r, u) + r.tables.morale_bombarded
        passes = passes_on(r, u, modifier) / r.tables.dice.morale
    return float((1 - passes / 2) * r.profiles[u].worth * health(g, r, u))


@compiled
def _charge_for_guns(g: Record, r: Record, side: int, able: int) -> None:
    """B19: the guns give up a shot in trying, and perhaps another if they succeed."""
    for u in units_of(r, side):
        if not able & bit_of(r, u):
            continue
        list_arms(g, r, u, g.outlook, True)
        best = 0.0
        for t in units_of(r, g.active):
            best = max(best, best_way_to_fire(g, r, u, t)[2] * stand_worth(g, r, t))
        for n in range(1, g.n_candidates):
            if g.candidates[n].guns & bit_of(r, u):
                second = g.figures[n, Column.CHANCE] * r.tables.bombardment_spends_guns
                g.figures[n, Column.FORGOES] += best * (1 + second) / 2
