"""The exact chances of a test, a shot and a bombardment, from the dice that the rules roll."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polypow

from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, Record, duplicate
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.sandbox import Order, Point, Sandbox
from petrograd.envs.red_and_white.candidates.unit_values import pass_chance
from petrograd.envs.red_and_white.rules import bombardment, fire
from petrograd.envs.red_and_white.rules.morale import activation_modifier
from petrograd.envs.red_and_white.rules.units import cover_for, weapon_of

# The dice that no table changes: for moves and bombardments, and for contact and repairs.
SUMMED_DIE, SCORING_DIE = 6, 10


class Volley(NamedTuple):
    """One arm's part in a shot."""

    weapon: int
    stands: int
    dice: int
    hits_on: int
    saves_on: int
    contact_on: int
    inches: float


class ShotOdds(NamedTuple):
    chance: float  # of any unsaved hit
    mean: float
    volleys: list[Volley]
    passes: float | None  # the chance that a shaken unit fires at all (S9)


class BombardmentOdds(NamedTuple):
    chance: float
    dice: int
    bonus: int


@cache
def _totals(dice: int) -> Array:
    return np.asarray(polypow([0, *[1 / SUMMED_DIE] * SUMMED_DIE], dice))


def chance_of_total(dice: int, least: int) -> float:
    return float(_totals(dice)[max(0, least) :].sum())


def _chance_of_face(least: int, faces: int) -> float:
    return float(min(faces, max(0, faces + 1 - least)) / faces)


def activation_chance(g: Record, r: Record, u: int) -> float:
    """A2."""
    return _chance_of_face(
        r.tables.activation.needs - activation_modifier(g, r, u), r.tables.dice.activation
    )


@entry
def volley(
    g: Record, r: Record, u: int, t: int, arm: int, indirect: bool
) -> tuple[int, int, int, int, int, int, float]:
    """The fields of a `Volley`, for a legal shot."""
    inches = (fire.indirect_range(g, r, u, t) if indirect else fire.direct_range(g, r, u, t))[1]
    stands = fire.firing_stands(g, r, u, arm, inches, indirect)
    dice = fire.fire_dice(g, r, u, arm, stands)
    hit = fire.hits_on(g, r, u, t, arm, inches, indirect)
    cover = cover_for(g, r, t, g.pieces[t].x, g.pieces[t].y)
    save = fire.saves_on(r, t, int(arm == k.GUNS), cover, fire.is_emplaced(g, r, t))
    return weapon_of(g, r, u, arm), stands, dice, hit, save, fire.contact_on(r, u), inches


def shot_odds(g: Record, r: Record, u: int, t: int, indirect: bool) -> ShotOdds:
    """F6, F7, I3. `hits` holds the chance of each number of unsaved hits."""
    volleys = [Volley(*volley(g, r, u, t, arm, indirect)) for arm in range(k.N_ARMS)]
    volleys, hits = [each for each in volleys if each.dice], np.ones(1)
    faces = int(r.tables.dice.fire)
    for each in volleys:
        unsaved = _chance_of_face(each.hits_on, faces) * _chance_of_face(each.saves_on + 1, faces)
        die = [1 - unsaved, unsaved]
        if indirect:
            silenced = _chance_of_face(each.contact_on + 1, SCORING_DIE)
            stand = polypow(die, each.dice // each.stands) * (1 - silenced)
            stand[0] += silenced
            hits = np.convolve(hits, polypow(stand, each.stands))
        else:
            hits = np.convolve(hits, polypow(die, each.dice))
    passes = pass_chance(g, r, u) if g.pieces[u].shaken else None
    hits = hits if passes is None else hits * passes
    return ShotOdds(float(hits[1:].sum()), float(hits @ np.arange(len(hits))), volleys, passes)


def bombardment_odds(g: Record, r: Record, units: list[int]) -> BombardmentOdds:
    """B2-B5."""
    sections = {u: bombardment.sections(g, r, u) for u in units}
    dice = sum(sections.values())
    bonus = sum(n * bombardment.section_bonus(r, u) for u, n in sections.items())
    return BombardmentOdds(chance_of_total(dice, bombardment.COMES_DOWN_ON - bonus), dice, bonus)


def bombardment_order(
    sandbox: Sandbox, units: list[int], at: Point, north_south: bool
) -> tuple[Order, list[float]]:
    """The order, legal or not, and the west, south, east and north of the area that it names."""
    guns = sum(bombardment.bit_of(sandbox.r, u) for u in units)
    order = Order(*at, k.BOMBARD, units[0], north_south=north_south, guns=guns)
    g = duplicate(sandbox.state)[0]
    g.candidates[0], g.n_areas, g.active = order, 0, 1 - g.side
    bombardment.name_area(g, sandbox.r, g.candidates[0])
    half_x, half_y = float(g.areas[0].half_x), float(g.areas[0].half_y)
    return order, [at[0] - half_x, at[1] - half_y, at[0] + half_x, at[1] + half_y]
