"""Compiled entry points that put the page's questions to the rules.

No other compiled code imports this. They use the state's scratch space, so give them a copy.
"""

import math

from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.charges import melee_odds
from petrograd.envs.red_and_white.candidates.unit_values import chance_of
from petrograd.envs.red_and_white.rules import bombardment as guns
from petrograd.envs.red_and_white.rules import fire, melee, paths, units
from petrograd.envs.red_and_white.rules.casualties import eliminate
from petrograd.envs.red_and_white.rules.geometry import FAR, TOLERANCE, full_length, project
from petrograd.envs.red_and_white.rules.morale import morale_modifier, passes_on
from petrograd.envs.red_and_white.rules.movement import ground_of_path, move_dice, pace
from petrograd.envs.red_and_white.rules.placing import carry_along
from petrograd.envs.red_and_white.rules.spotting import has_view
from petrograd.envs.red_and_white.rules.terrain import trace

_FURTHEST = 64.0  # inches: more than any roll


@entry
def standing(g: Record, r: Record, u: int, x: float, y: float) -> tuple[int, int, bool]:
    """The die that passes a unit's morale test, its cover at a point, and if it is immobile."""
    passes = passes_on(r, u, morale_modifier(g, r, u))
    return passes, units.cover_for(g, r, u, x, y), units.is_immobile(g, r, u)


@entry
def armament(g: Record, r: Record, u: int, arm: int) -> tuple[int, int]:
    """The weapon of one arm, and the stands that carry it."""
    return units.weapon_of(g, r, u, arm), units.armed_stands(g, r, u, arm)


@entry
def volley(
    g: Record, r: Record, u: int, t: int, arm: int, indirect: bool
) -> tuple[float, int, int, int, int, int]:
    """One arm of a legal shot: range, stands, dice, and the dice that hit, save, make contact."""
    inches = (fire.indirect_range(g, r, u, t) if indirect else fire.direct_range(g, r, u, t))[1]
    stands = fire.firing_stands(g, r, u, arm, inches, indirect)
    cover = units.cover_for(g, r, t, g.pieces[t].x, g.pieces[t].y)
    save = fire.saves_on(r, t, int(arm == k.GUNS), cover, fire.is_emplaced(g, r, t))
    hit = fire.hits_on(g, r, u, t, arm, inches, indirect)
    return inches, stands, fire.fire_dice(g, r, u, arm, stands), hit, save, fire.contact_on(r, u)


@entry
def gunnery(g: Record, r: Record, u: int, joined: int) -> tuple[int, int, int, float]:
    """Why a unit cannot bombard, its sections, their bonus, and half the area of `joined` guns."""
    half = guns.half_length(r, r.profiles[u].side, joined)
    return guns.gunner_refusal(g, r, u), guns.sections(g, r, u), guns.section_bonus(r, u), half


@entry
def field_of_view(g: Record, r: Record, u: int, bombarding: bool, cells: Array) -> None:
    """Mark the cells whose centres a unit has in view, or could bombard."""
    for i in range(r.width):
        for j in range(r.depth):
            x, y = i + 0.5, j + 0.5
            cells[i, j] = guns.reaches(g, r, u, x, y) if bombarding else has_view(g, r, u, x, y)


@entry
def survey_move(
    g: Record, r: Record, u: int, x: float, y: float, by_route: bool
) -> tuple[float, int, bool, bool, bool]:
    """Lay a legal move's path in `g.path`.

    Returns its chance of arriving if no bombardment hinders it, its ground, and whether the
    ground stops it, another unit stops it, and it meets a bombardment.
    """
    free = 0.0
    if by_route:
        route = r.routes[paths.route_to(g, r, u, x, y)]
        free = paths.lay_route(g, u, route, project(route, x, y)[0])
    else:
        paths.lay_straight(g, u, x, y)
    inches = full_length(g.path)
    stop, rough, wire = paths.survey_path(g, r, u)
    halt, shelled = stop, False
    if r.profiles[u].type != k.LEADER:
        paths.gather_near(g, r, u, stop)
        halt, shelled = paths.halted_at(g, r, u, stop, False), guns.path_bombarded_at(g) < FAR
    ground = ground_of_path(rough, wire, by_route)
    chance = chance_of(move_dice(g, r, u, ground), (inches - free) / pace(g, r, u))
    stopped, halted = stop < inches - TOLERANCE, halt < stop - TOLERANCE
    return (0.0 if stopped or halted else chance), ground, stopped, halted, shelled


@entry
def reach(g: Record, r: Record, u: int, least: float, rim: Array) -> None:
    """Write the furthest points, all round, that a straight move reaches with this chance."""
    piece = g.pieces[u]
    for n in range(len(rim)):
        angle = 2 * math.pi * n / len(rim)
        dx, dy, near, far = math.cos(angle), math.sin(angle), 0.0, _FURTHEST
        while far - near > 0.02:
            inches = (near + far) / 2
            if (
                survey_move(g, r, u, piece.x + dx * inches, piece.y + dy * inches, False)[0]
                >= least
            ):
                near = inches
            else:
                far = inches
        rim[n, 0], rim[n, 1] = piece.x + dx * near, piece.y + dy * near


@entry
def clash(
    g: Record, r: Record, a: int, d: int, x: float, y: float
) -> tuple[float, int, int, bool, bool]:
    """Put a charger at its point of contact.

    Returns its chance in the melee, both modifiers, and whether it flanks and crosses wire.
    """
    unit = g.pieces[a]
    flanked = melee.is_flanked(g, r, d, unit.x, unit.y)
    wire = trace(g, r, k.FEET, unit.x, unit.y, x - unit.x, y - unit.y)[2]
    unit.x, unit.y = x, y
    carry_along(g, r, r.profiles[a].side)
    attack = melee.attack_modifier(g, r, a, d, wire)
    defence = melee.defence_modifier(g, r, d, a, flanked)
    return melee_odds(g, r, a, d, flanked, wire)[0], attack, defence, flanked, wire


@entry
def destroy(g: Record, r: Record, u: int) -> None:
    """Eliminate a piece, with all that follows for its leader and passengers."""
    eliminate(g, r, u)
