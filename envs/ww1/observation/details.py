"""The further columns of the detailed set of actions: the board around each decision."""

import numpy as np

from petrograd.envs.core.actions import ASSESSED, offered
from petrograd.envs.core.jit.array_ops import copy_table
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER
from petrograd.envs.ww1.candidates.steps import is_spelling
from petrograd.envs.ww1.constants import N_POWERS, N_TERRITORIES, NOBODY, NOWHERE, Act, Question
from petrograd.envs.ww1.observation.features import (
    CANDIDATE_DETAILS,
    COMMON,
    ESTIMATES,
    FEATURES,
    PLACE,
    POWER_DETAILS,
    SUMMARY,
    SUMMARY_DETAILS,
    put,
    squash,
)
from petrograd.envs.ww1.observation.goals import observe_goals
from petrograd.envs.ww1.observation.places import (
    describe_place,
    find_fronts,
    largest_enemy,
    own_and_allies,
    ratio_of,
    sum_fronts,
)
from petrograd.envs.ww1.observation.purpose import exposure, gains, is_aimless, is_idle, is_surplus
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import price
from petrograd.envs.ww1.rules.victory import goals_held, is_victory, side_income

_SUMMARY_HALVES = np.array(list(SUMMARY_DETAILS.values()), np.float32)
_HALVES = np.array(list(CANDIDATE_DETAILS.values()), np.float32)
_POWERS, _FRONTS, _HERE = map(
    list(SUMMARY_DETAILS).index, ("austria_guns", "land_austria", "here_own")
)
_OWN, _ALLIES, _ENEMY, _LARGEST, _RATIOS, _UNITS, _PRICE, _GOALS, _AIMLESS = map(
    list(CANDIDATE_DETAILS).index,
    ("there_own", "there_allies", "there_enemy", "there_largest_enemy", "attack_ratio",
     "unit_attack", "unit_price", "war_now", "aimless"),
)  # fmt: skip
_ENEMY_NEAR, _ENEMY_FAR = map(list(PLACE).index, ("enemy_near", "enemy_far"))
_AFLOAT, _LAG = map(list(POWER_DETAILS).index, ("afloat", "lag"))
_N_SUMMARY, _N_ASSESSED = len(SUMMARY), len(COMMON) + len(ESTIMATES)
_POWER_WIDTH, _ADVANCE = len(POWER_DETAILS), FEATURES.candidate.index("advance")
_LAST_ROUNDS = 8  # an end that is further off must change no play


@entry
def observe_details(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    find_fronts(g, r)
    count, out = 0 if is_spelling(g) else offered(g, ASSESSED), summary[_N_SUMMARY:]
    _observe_aims(g, r, side, out)
    _observe_powers(g, r, out[_POWERS:])
    sum_fronts(g, r, side, out[_FRONTS:])
    place = g.candidates[0].place if count else NOWHERE
    describe_place(g, r, side, place if place >= 0 else r.capital[g.power], out[_HERE:])
    squash(out, _SUMMARY_HALVES)
    described = NOWHERE
    for index in range(count):
        order, row = g.candidates[index], candidates[index, _N_ASSESSED:]
        there = order.place if order.act == Act.EMBARK else order.target
        if there < 0:
            row[:_RATIOS].fill(0)
        elif there == described:
            copy_table(candidates[index - 1, _N_ASSESSED : _N_ASSESSED + _RATIOS], row)
        else:
            describe_place(g, r, g.side, there, row)
        described = there
        _observe_ratios(g, r, order, row)
        _observe_units(g, r, order, g.assessments[index], row)
    observe_goals(g, r, candidates[:count, _N_ASSESSED + _GOALS :])
    quiet = _is_quiet(out[_HERE:])
    for index in range(count):
        row, advance = candidates[index, _N_ASSESSED:], candidates[index, _ADVANCE]
        aimless = idle = False
        if g.question == Question.MOVE and not gains(g.assessments[index], row[_GOALS:]):
            aimless = is_aimless(g, index, advance)
            idle = is_idle(g, r, index, advance, quiet and _is_quiet(row))
        surplus = is_surplus(g, r, index)
        put(row, _AIMLESS, (1.0 * aimless, 1.0 * idle, exposure(g, index), 1.0 * surplus))
        squash(row, _HALVES)


@compiled
def _is_quiet(place: Array) -> bool:
    return bool(place[_ENEMY] + place[_ENEMY_NEAR] + place[_ENEMY_FAR] == 0)


@compiled
def _observe_aims(g: Record, r: Record, side: int, out: Array) -> None:
    left, sign = r.options.max_rounds - g.round, 1.0 - 2 * side
    ending = 1 / (1 + max(0, left)) if left < _LAST_ROUNDS else 0.0
    holds_out = 0.0 if r.holds_out == NO_WINNER or not ending else sign * (1 - 2 * r.holds_out)
    ships = among(g.bought, r.is_ship)
    put(out, 0, (
        g.turn / (N_POWERS - 1), ending, holds_out, sign * r.revolution_wins,
        1.0 * r.options.low_luck, _has_goals(g, r, side), _has_goals(g, r, 1 - side),
        _income_share(g, r, side), _income_share(g, r, 1 - side),
        1.0 * (total(g.bought) - ships), 1.0 * ships,
    ))  # fmt: skip


@compiled
def _has_goals(g: Record, r: Record, side: int) -> float:
    held, key = goals_held(g, r, side)
    return 1.0 * is_victory(r, side, held, key)


@compiled
def _income_share(g: Record, r: Record, side: int) -> float:
    """How near a side is to a victory by income, over the last third of the way."""
    return float(min(1.0, max(0.0, 3 * side_income(g, side) / r.income_needed[side] - 2)))


@compiled
def _observe_powers(g: Record, r: Record, out: Array) -> None:
    for power in range(N_POWERS):
        count, capital, side = g.count[power], r.capital[power], r.side[power]
        tanks = among(count, r.absorbs_hit) - _armoured_ships(r, count)
        lag = 0
        for territory in range(N_TERRITORIES):
            lag += g.strength[territory, power] * g.scratch.to_front[side, territory]
        put(out, power * _POWER_WIDTH, (
            1.0 * among(count, r.air_bonus), 1.0 * tanks, 1.0 * among(count, r.flies),
            1.0 * among(count, r.carries), 0.0, 1.0 * lag,
            1.0 * g.force[side, capital], 1.0 * g.force[1 - side, capital],
        ))  # fmt: skip
    for ship in g.ships[: g.n_ships]:
        for cargo in ship.cargo[: ship.berths]:
            if cargo.owner != NOBODY:
                out[cargo.owner * _POWER_WIDTH + _AFLOAT] += 1
                out[cargo.owner * _POWER_WIDTH + _LAG] += _moves_to_land(g, r, ship, cargo)


@compiled
def _armoured_ships(r: Record, count: Array) -> int:
    ships = 0
    for kind in r.ship_kinds[: r.n_ship_kinds]:
        ships += count[kind] * r.absorbs_hit[kind]
    return ships


@compiled
def _moves_to_land(g: Record, r: Record, ship: Record, cargo: Record) -> int:
    """From the front, by way of the best coast of its zone."""
    moves, to_front = 6, g.scratch.to_front[r.side[cargo.owner]]
    for coast in r.lands[ship.zone, : r.n_lands[ship.zone]]:
        if coast == ship.target or not cargo.landing:
            moves = min(moves, to_front[coast] + int(not cargo.landing))
    return moves


@compiled
def _observe_ratios(g: Record, r: Record, order: Record, row: Array) -> None:
    """The balance of numbers after a move, where the units go and where they were."""
    moved = total(order.units) if g.question == Question.MOVE else 0
    own = row[_OWN] + (-moved if order.act == Act.EMBARK else moved)
    left = left_ratio = 0.0
    if order.place >= 0 and g.question == Question.MOVE:
        stayers, allies = own_and_allies(g, r, g.side, order.place)
        left = max(0.0, stayers + allies - moved * (order.act != Act.DISEMBARK))
        left_ratio = ratio_of(left, largest_enemy(g, r, g.side, order.place))
    attack, hold = ratio_of(own, row[_ENEMY]), ratio_of(own + row[_ALLIES], row[_LARGEST])
    put(row, _RATIOS, (attack, hold, left_ratio, left))


@compiled
def _observe_units(g: Record, r: Record, order: Record, a: Record, row: Array) -> None:
    """By their figures, so that a changed or a new kind is understood."""
    units, each = order.units, 1 / max(1, total(order.units))
    put(row, _UNITS, (
        min(1.0, each * among(units, r.attack) / 6), min(1.0, each * among(units, r.defence) / 6),
        each * among(units, r.absorbs_hit), min(1.0, each * among(units, r.supports)),
        0.0, 0.0, 0.0,
    ))  # fmt: skip
    if order.act == Act.BUY:
        gain = 0.0
        for kind in r.army_kinds[: r.n_army_kinds]:
            if r.is_land_unit[kind]:
                gain += units[kind] * r.cost[g.power, kind] * (r.value_for_money[g.power, kind] - 1)
        cost, count = price(r, g.power, units), g.count[g.power]
        put(row, _PRICE, (each * cost, gain / max(1, cost), count[a.kind] / (total(count) + 1)))
