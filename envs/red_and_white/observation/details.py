"""The further columns of the detailed set of actions: the table around each decision."""

import math

from petrograd.envs.core.actions import ASSESSED, offered
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.goals import is_support
from petrograd.envs.red_and_white.candidates.place_values import unsaved_hits
from petrograd.envs.red_and_white.candidates.scenario_tasks import turns_left
from petrograd.envs.red_and_white.candidates.steps import is_spelling
from petrograd.envs.red_and_white.candidates.unit_values import pass_chance, whole_inches
from petrograd.envs.red_and_white.observation.features import ARMY_DETAILS, FEATURES, one, put
from petrograd.envs.red_and_white.observation.spots import (
    count_units,
    nearness,
    put_spot,
    squared_gap,
)
from petrograd.envs.red_and_white.rules.geometry import between
from petrograd.envs.red_and_white.rules.morale import activation_modifier
from petrograd.envs.red_and_white.rules.terrain import cells_see
from petrograd.envs.red_and_white.rules.units import is_led, is_line, is_vehicle
from petrograd.envs.red_and_white.rules.victory import loss_percent

_N_SUMMARY = len(FEATURES.summary)
_N_ASSESSED = len(FEATURES.for_actions(ASSESSED).candidate)
_N_DETAILS, _N_SUMMARY_DETAILS = len(FEATURES.candidate_details), len(FEATURES.summary_details)
_N_ARMY = len(ARMY_DETAILS)
_MARCH = 7.0  # inches a turn, with the turns that a unit stands inactive


@entry
def observe_details(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    count_units(g, r)
    summary[_N_SUMMARY : _N_SUMMARY + _N_SUMMARY_DETAILS].fill(0)
    at = _put_forecasts(g, r, side, summary, _N_SUMMARY)
    at = _put_army(g, r, 1 - side, summary, _put_army(g, r, side, summary, at))
    if g.over:
        return
    actor = g.pieces[g.actor]
    at = put_spot(g, r, side, actor.x, actor.y, summary, at)
    if g.actor < r.units_from[2]:
        _put_unit(g, r, g.actor, summary, at)
    for n in range(0 if is_spelling(g) else offered(g, ASSESSED)):
        _put_candidate(g, r, g.candidates[n], candidates[n, _N_ASSESSED:])


@compiled
def _put_candidate(g: Record, r: Record, order: Record, out: Array) -> None:
    out[:_N_DETAILS].fill(0)
    kind, t = order.kind, order.target
    aims = kind == k.SHOOT or kind == k.SHELL or kind == k.CHARGE or kind == k.ATTACH
    if t != k.NONE and aims:
        at = put_spot(g, r, g.side, g.pieces[t].x, g.pieces[t].y, out, 0)
        put(out, _put_unit(g, r, t, out, at), (_fire_to_come(g, g.pieces[t]),))
        return
    x, y = g.pieces[g.actor].x, g.pieces[g.actor].y
    if k.MOVE <= kind <= k.EXIT and g.step == k.MOVEMENT:  # as far as a mean move goes
        share = min(1.0, g.outlook.stride / (between(order, g.pieces[g.actor]) + 0.01))
        x, y = x + share * (order.x - x), y + share * (order.y - y)
    elif k.MOVE <= kind <= k.EXIT or kind == k.LAND or kind == k.BOMBARD:
        x, y = order.x, order.y
    put_spot(g, r, g.side, x, y, out, 0)


@compiled
def _fire_to_come(g: Record, target: Record) -> float:
    """The strength near a target of the friends that act after this one."""
    fire = 0.0
    for other in g.counted[: g.n_counted]:
        if other.side == g.side and other.unit > g.actor and not g.pieces[other.unit].inactive:
            fire += other.strength * nearness(squared_gap(other, target.x, target.y), 24.0)
    return fire / 3


@compiled
def _put_unit(g: Record, r: Record, u: int, out: Array, at: int) -> int:
    unit, profile = g.pieces[u], r.profiles[u]
    points = (profile.exit_points + profile.errand.points) / r.points_at_stake
    return put(out, at, (
        profile.worth / 3, float(profile.quality - k.REGULAR), pass_chance(g, r, u),
        activation_modifier(g, r, u) / 4, unit.lost / 3, one(unit.pinned), one(unit.falling_back),
        one(unit.mounted), one(profile.type == k.CAVALRY), one(unit.in_contact),
        2 * points + one(profile.prize or profile.wins_by_exit),
    ))  # fmt: skip


@compiled
def _put_forecasts(g: Record, r: Record, side: int, out: Array, start: int) -> int:
    """The lead in objectives, if each went to whoever is stronger within some distance."""
    left = turns_left(g, r)
    out[start] = 1 / max(1, left)
    for n in range(r.n_objectives):
        share = r.objectives[n].value / r.points_at_stake
        held = 1.0 * (g.holders[n] == side) - 1.0 * (g.holders[n] == 1 - side)
        for column, inches in enumerate((4.0, 10.0, 24.0, 1.0 * _MARCH * max(1, left))):
            lead = _lead_near(g, r, side, r.objectives[n], inches, held)
            out[start + 1 + column] += share * lead
            if column == 1:
                out[start + (5 if held > 0 else 6)] += (
                    share * (1 - lead if held > 0 else 1 + lead) / 2
                )
    for column in range(start + 1, start + 7):
        out[column] = max(-1.0, min(1.0, out[column]))
    return start + 7


@compiled
def _lead_near(
    g: Record, r: Record, side: int, objective: Record, inches: float, held: float
) -> float:
    lead, everyone = 0.3 * held, 0.3
    for other in g.counted[: g.n_counted]:
        weight = other.strength * nearness(squared_gap(other, objective.x, objective.y), inches)
        weight *= 1.0 if is_line(r, other.unit) else 0.5
        lead, everyone = lead + (weight if other.side == side else -weight), everyone + weight
    return lead / everyone


@compiled
def _put_army(g: Record, r: Record, side: int, out: Array, at: int) -> int:
    """The columns of ARMY_DETAILS, as shares of the number of units."""
    for counted in g.counted[: g.n_counted]:
        if counted.side != side:
            continue
        u, share = counted.unit, counted.strength / (0.5 * r.units_from[2])
        fire, friends, enemies = _surroundings(g, r, counted)
        if not is_vehicle(r, u):
            out[at + (2 if is_support(r, u) else int(g.pieces[u].mounted))] += share
        out[at + 3] += share * is_led(g, r, u)
        out[at + 4] += share * (r.profiles[u].quality - k.REGULAR)
        out[at + 5] += 4 * fire / r.units_from[2]
        out[at + 6] += 2 * share * max(0.0, enemies - friends) / (enemies + friends + 0.5)
        out[at + 7] += share * min(1.0, enemies)
        out[at + 8] += share / (1 + friends)
    if r.tables.n_army_rows:  # Y3
        out[at + 9] = max(0.0, 1 - (r.tables.army_shares[0] - loss_percent(g, r, side)) / 15)
    for column in range(at, at + _N_ARMY):
        out[column] = max(-1.0, min(1.0, out[column]))
    return at + _N_ARMY


@compiled
def _surroundings(g: Record, r: Record, unit: Record) -> tuple[float, float, float]:
    """The worth that a unit's best direct shot destroys, and the strength of each side near it."""
    best, friends, enemies = 0.0, unit.strength, 0.0
    for other in g.counted[: g.n_counted]:
        gap = squared_gap(other, unit.x, unit.y)
        if other.side == unit.side:
            friends += other.strength * nearness(gap, 12.0) * (other.unit != unit.unit)
            continue
        enemies += other.strength * nearness(gap, 12.0)
        if gap <= unit.longest**2 and cells_see(r, unit.i, unit.j, other.i, other.j):
            inches = whole_inches(math.sqrt(gap))
            best = max(
                best, unsaved_hits(r, unit, other.exposed, inches, other.bullet, other.shell)
            )
    piece = g.pieces[unit.unit]
    return best * (0.4 if piece.pinned or piece.falling_back else 1.0), friends, enemies
