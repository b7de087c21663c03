"""What units are worth, and what dice are likely to do."""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.fire import fire_dice, is_emplaced, saves_on
from petrograd.envs.red_and_white.rules.geometry import within
from petrograd.envs.red_and_white.rules.morale import morale_modifier, passes_on
from petrograd.envs.red_and_white.rules.units import armed_stands, cover_for, units_of, weapon_of
from petrograd.envs.red_and_white.state import (
    MAX_CHARGE_DICE,
    MAX_MOVE_DICE,
    MAX_RANGE,
)

MEAN_D6 = 3.5
MOST_D6 = MAX_MOVE_DICE + MAX_CHARGE_DICE

# How much each type counts in a fight; by type.
STRENGTH = np.array([1.0, 1.0, 1.0, 0.5, 1.0, 1.2, 0.7, 2.0, 1.2, 0.1, 0.1, 0.05, 0.05, 0.0])


def _totals_at_least() -> Array:
    table, chances = np.zeros((MOST_D6 + 1, 6 * MOST_D6 + 2)), np.ones(1)
    for dice in range(MOST_D6 + 1):
        table[dice, : len(chances)] = chances[::-1].cumsum()[::-1]
        chances = np.convolve(chances, [0, *[1 / 6] * 6])
    return table


_AT_LEAST = _totals_at_least()


@compiled
def chance_of(dice: int, total: float) -> float:
    """The chance that this many D6 come to `total` or more."""
    return float(_AT_LEAST[min(dice, MOST_D6), max(0, min(int(total + 0.999), 6 * MOST_D6 + 1))])


@compiled
def pass_chance(g: Record, r: Record, u: int) -> float:
    return passes_on(r, u, morale_modifier(g, r, u)) / int(r.tables.dice.morale)


@compiled
def health(g: Record, r: Record, u: int) -> float:
    return float(g.pieces[u].stands / r.profiles[u].base)


@compiled
def strength(g: Record, r: Record, u: int) -> float:
    fit = float(STRENGTH[r.profiles[u].type]) * health(g, r, u)
    return 0.3 * fit if g.pieces[u].falling_back else fit


@compiled
def stand_worth(g: Record, r: Record, u: int) -> float:
    """The worth of one of a unit's base stands, with its share of any passengers."""
    profile = r.profiles[u]
    worth = profile.worth
    if profile.capacity:
        for p in units_of(r, profile.side):
            if g.pieces[p].carrier == u:
                worth += 0.6 * r.profiles[p].worth
    return float(worth / (profile.base - g.pieces[u].attached[k.COMMAND]))


@compiled
def unsaved_shares(r: Record, u: int, cover: int, emplaced: bool) -> tuple[float, float]:
    """The shares of hits by bullet and by shell that a unit does not save."""
    bullet, shell = saves_on(r, u, 0, cover, emplaced), saves_on(r, u, 1, cover, emplaced)
    faces = int(r.tables.dice.fire)
    return 1 - bullet / faces, 1 - shell / faces


@compiled
def vulnerability(g: Record, r: Record, u: int) -> tuple[float, float]:
    """The same, as the unit stands."""
    cover = cover_for(g, r, u, g.pieces[u].x, g.pieces[u].y)
    return unsaved_shares(r, u, cover, is_emplaced(g, r, u))


@compiled
def list_arms(g: Record, r: Record, u: int, arms: Record, only_ready: bool) -> None:
    """Write a unit's weapons, their dice and its longest range into `arms`."""
    arms.longest = 0.0
    for arm in range(k.N_ARMS):
        stands = armed_stands(g, r, u, arm)
        arms.weapons[arm], arms.dice[arm] = weapon_of(g, r, u, arm), 0.0
        if stands and (g.pieces[u].readiness[arm] == k.READY or not only_ready):
            arms.dice[arm] = fire_dice(g, r, u, arm, stands)
            arms.longest = max(arms.longest, r.tables.weapons[arms.weapons[arm]].long)


@compiled
def whole_inches(inches: float) -> int:
    return min(int(inches + 0.999), MAX_RANGE)


@compiled
def firepower(g: Record, r: Record, u: int, inches: float) -> float:
    """A unit's mean hits with its ready weapons, as a share of an infantry unit."""
    hits, at = 0.0, whole_inches(inches)
    for arm in range(k.N_ARMS):
        if g.pieces[u].readiness[arm] == k.READY:
            dice = fire_dice(g, r, u, arm, armed_stands(g, r, u, arm))
            hits += dice * r.hits[0, weapon_of(g, r, u, arm), at]
    return hits / 8


@compiled
def near_objective(r: Record, unit: Record) -> bool:
    for n in range(r.n_objectives):
        if within(r.objectives[n].x - unit.x, r.objectives[n].y - unit.y, 4.5):
            return True
    return False


@compiled
def propose(g: Record, kind: int, u: int, target: int, x: float, y: float) -> int:
    """Add a candidate, with all its figures 0, and return its row.

    Its point is rounded to what `describe` prints. On a full list it replaces the last.
    """
    row = min(int(g.n_candidates), int(g.list_limit) - 1)
    g.n_candidates = row + 1
    order = g.candidates[row]
    order.kind, order.unit, order.target, order.guns = kind, u, target, 0
    order.north_south = order.may_trim = False
    order.step, order.nudge = k.CARRY_OUT, 0
    order.x, order.y = hundredths(x), hundredths(y)
    for figure in range(g.figures.shape[1]):
        g.figures[row, figure] = 0.0
    return row


@compiled
def hundredths(inches: float) -> float:
    return int(max(0.0, inches) * 100 + 0.5) / 100
