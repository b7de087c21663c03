"""What a learner sees of the war and of its candidates. meanings.toml explains it.

Figures are written as they are, and then all squashed into (-1, 1) in one vectorised pass.
Each column below has the size that it shows as a half, or 0 if it is in range already.
"""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Features
from petrograd.envs.ww1.board import KINDS, POWERS
from petrograd.envs.ww1.candidates.builder import CAUTION, DRIVE, moves_troops
from petrograd.envs.ww1.candidates.front_distances import moves_gained
from petrograd.envs.ww1.candidates.territory_stats import is_capital
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    ERRATA,
    MAX_CANDIDATES,
    N_FRONTS,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    OVERSEAS,
    PACE,
    RUSSIA,
    TANK,
    USA,
    Act,
    MovePass,
    Question,
)
from petrograd.envs.ww1.observation.board import BOARD
from petrograd.envs.ww1.rules.pieces import price, ships_among, total
from petrograd.envs.ww1.rules.revolution import conditions, is_possible
from petrograd.envs.ww1.rules.status import camp_holding, enemy_of
from petrograd.envs.ww1.rules.victory import goals_held

_FRONTS = (*POWERS.names[:OVERSEAS], "overseas", "moscow_ring")
_PER_POWER = {
    "deciding": 0, "army": 50, "navy": 6, "income": 25, "treasury": 25, "captured": 0,
    "capital_danger": 20,
}  # fmt: skip
_SUMMARY = {
    "side": 0, "round": 20, "advantage": 0, "us_at_war": 0, "submarine_warfare": 0,
    "tanks_allowed": 0, "own_goals": 0, "enemy_goals": 0,
    "revolution_possible": 0, "revolution_neighbours": 0, "revolution_others": 0,
    "revolution_moscow": 0, "revolution_wait": 2, "revolution_optional": 0, "armistice": 0,
    **{f"question_{question.name.lower()}": 0 for question in list(Question)[1:]},
    **{f"tour_{move_pass.name.lower()}": 0 for move_pass in list(MovePass)[:-1]},
    **{f"{power}_{name}": half for power in POWERS.names for name, half in _PER_POWER.items()},
    **{f"{whose}_force_{front}": 40 for front in _FRONTS[:-1] for whose in ("own", "enemy")},
}  # fmt: skip
_CANDIDATE = {
    **{kind: 6 if index < TANK else 1 for index, kind in enumerate(KINDS.names)},
    "passive": 0, "size": 8, "share": 0, "advance": 0, "errand": 1, "outlook_whole": 2,
    "trade": 1, "ground": 1, "risk": 1, "left": 1, "left_risk": 1, "joint": 1, "mines": 1,
    "balance": 1, "outlook": 1, "momentum": 0, "errand_total": 1,
    "clears": 0, "falls": 0, "ring": 1, "enemy": 10, "friends": 10, "threat": 10, "odds": 1,
    "at_sea": 0, "value": 3, "capital": 0, "hostile": 0, "contested": 0, "unclaimed": 0,
    "leaves_capital": 0,
    **{f"toward_{front}": 0 for front in _FRONTS},
}  # fmt: skip
FEATURES = Features(tuple(_SUMMARY), tuple(_CANDIDATE), BOARD, MAX_CANDIDATES, N_PLACES)

_SUMMARY_HALVES = np.array(list(_SUMMARY.values()), np.float32)
_CANDIDATE_HALVES = np.array(list(_CANDIDATE.values()), np.float32)
_REVOLUTION, _QUESTION, _TOUR, _POWER, _FORCE = map(
    FEATURES.summary.index,
    ("revolution_possible", "question_bid", "tour_load", "austria_deciding", "own_force_austria"),
)
_MOVE, _WORTH, _CHANCE, _TARGET, _FRONT = map(
    FEATURES.candidate.index, ("passive", "trade", "clears", "at_sea", "toward_austria")
)
_POWER_WIDTH, _WIDTH = len(_PER_POWER), len(_CANDIDATE)


@compiled
def _squash(figures: Array, halves: Array, count: int) -> None:
    for index in range(count):
        figure, half = figures[index], halves[index]
        figures[index] = figure / (abs(figure) + half if half > 0 else np.float32(1))


@compiled
def _put(out: Array, start: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        out[start + index] = values[index]


@entry
def advantage(g: Record, r: Record) -> float:
    """The Central Powers' lead in units, money, four turns' income and capitals, squashed."""
    lead = 1.0 * (g.bid[CENTRAL] - g.bid[ALLIES])
    for power in range(N_POWERS):
        worth = price(r, g.count[power]) + g.treasury[power]
        worth += price(r, g.bought) if power == g.power else 0
        worth += -100 if g.captured[power] else 4 * g.income[power]
        if not (power == RUSSIA and g.armistice):
            lead += worth if r.side[power] == CENTRAL else -worth
    return float(lead / (abs(lead) + 800.0))


@entry
def observe(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    _observe_war(g, r, side, summary)
    _observe_revolution(g, r, summary)
    _observe_question(g, summary)
    for power in range(N_POWERS):
        _observe_power(g, r, power, summary)
    _squash(summary, _SUMMARY_HALVES, len(_SUMMARY_HALVES))
    largest = 0.0
    for index in range(g.n_candidates):
        largest = max(largest, g.assessments[index].size)
    for index in range(g.n_candidates):
        order, row = g.candidates[index], candidates[index]
        advance = _observe_fronts(g, order, row)
        _observe_worth(order, g.assessments[index], advance, 1.0 / (largest + 2.0), row)
        _observe_places(g, r, order, row)
    for index in range(g.n_candidates):
        _squash(candidates[index], _CANDIDATE_HALVES, _WIDTH)


@compiled
def _observe_war(g: Record, r: Record, side: int, out: Array) -> None:
    sign = 1.0 if side == CENTRAL else -1.0
    at_war, tanks = g.camp[USA] == ALLIES, g.round >= r.options.tank_round
    _put(out, 0, (
        sign, 1.0 * g.round, sign * advantage(g, r),
        1.0 * at_war, 1.0 * g.submarine_warfare, 1.0 * tanks,
        min(1.0, goals_held(g, r, side)[0] / r.goals_needed[side]),
        min(1.0, goals_held(g, r, 1 - side)[0] / r.goals_needed[1 - side]),
    ))  # fmt: skip
    for front in range(N_FRONTS - 1):
        out[_FORCE + 2 * front] = g.front_force[side, front]
        out[_FORCE + 2 * front + 1] = g.front_force[1 - side, front]


@compiled
def _observe_revolution(g: Record, r: Record, out: Array) -> None:
    options = r.options
    if not is_possible(g, r):
        _put(out, _REVOLUTION, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0 * g.armistice))
        return
    neighbours, others, standing = conditions(g, r)
    _put(out, _REVOLUTION, (
        1.0,
        min(1.0, neighbours / options.revolution_neighbours),
        min(1.0, others / options.revolution_others) if options.revolution_others else 1.0,
        1.0 * standing,
        1.0 * max(0, options.revolution_earliest_round - g.round),
        1.0 * (options.revolution == ERRATA),
        0.0,
    ))  # fmt: skip


@compiled
def _observe_question(g: Record, out: Array) -> None:
    for index in range(_QUESTION, _POWER):
        out[index] = 0.0
    if not g.over:
        out[_QUESTION + g.question - 1] = 1.0
    if g.question == Question.MOVE and g.cursor < MovePass.OVER * N_PLACES:
        out[_TOUR + g.cursor // N_PLACES] = 1.0


@compiled
def _observe_power(g: Record, r: Record, power: int, out: Array) -> None:
    capital, enemies, count = r.capital[power], g.force[enemy_of(r, power)], g.count[power]
    danger = enemies[capital] - g.force[g.camp[power], capital]
    for near in r.lands[capital, : r.n_lands[capital]]:
        danger += enemies[near]
    _put(out, _POWER + power * _POWER_WIDTH, (
        1.0 * (power == g.decider), 1.0 * (total(count) - ships_among(count)),
        1.0 * ships_among(count), 1.0 * g.income[power], 1.0 * g.treasury[power],
        1.0 * g.captured[power], 1.0 * danger,
    ))  # fmt: skip


@compiled
def _observe_fronts(g: Record, order: Record, row: Array) -> float:
    """Write how the move serves each front, and return the moves gained toward the best aim."""
    if not moves_troops(g, order):
        for front in range(N_FRONTS):
            row[_FRONT + front] = 0.0
        return 0.0
    pull, best = g.survey.pull, g.survey.best_pull
    for front in range(N_FRONTS):
        before, after = int(pull[front, order.place]), int(pull[front, order.target])
        gained = min(2 * PACE, max(-2 * PACE, after - before))
        nearness = max(0, 8 * PACE + after - best[order.target])  # a far front counts for less
        row[_FRONT + front] = gained * nearness / (16 * PACE * PACE)
    return moves_gained(best[order.place], best[order.target])


@compiled
def _observe_worth(order: Record, a: Record, advance: float, scale: float, row: Array) -> None:
    """`scale` shows IPCs for each unit of the largest group on offer, so all stacks look alike."""
    for kind in range(N_KINDS):
        row[kind] = order.units[kind]
    balance = a.trade + a.ground + a.left + a.joint - a.mines - CAUTION * (a.risk + a.left_risk)
    outlook = balance + DRIVE * a.size * advance
    passive = order.act in (Act.PASS, Act.DEFAULT)
    _put(
        row,
        _MOVE,
        (1.0 * passive, 1.0 * a.size, 1.0 * a.share, advance / 2, 1.0 * a.errand, outlook),
    )
    _put(row, _WORTH, (
        a.trade * scale, a.ground * scale, a.risk * scale, a.left * scale, a.left_risk * scale,
        a.joint * scale, a.mines * scale, balance * scale, outlook * scale,
        advance * a.size * scale / 2, a.errand * a.size * scale,
    ))  # fmt: skip
    odds = (a.size + a.friends - a.enemy - a.threat) / (a.enemy + a.threat + 1.0)
    _put(row, _CHANCE, (
        1.0 * a.clears, 1.0 * a.falls, 1.0 * a.ring,
        1.0 * a.enemy, 1.0 * a.friends, 1.0 * a.threat, odds,
    ))  # fmt: skip


@compiled
def _observe_places(g: Record, r: Record, order: Record, row: Array) -> None:
    place, target = order.place, order.target
    leaving = place != target and place < N_TERRITORIES and is_capital(g, r, place)
    if not 0 <= target < N_TERRITORIES:
        _put(row, _TARGET, (1.0 * (target >= 0), 0.0, 0.0, 0.0, 0.0, 0.0, 1.0 * leaving))
        return
    control = g.control[target]
    _put(row, _TARGET, (
        0.0, 1.0 * r.value[target], 1.0 * is_capital(g, r, target),
        1.0 * (camp_holding(g, target) == 1 - g.side),
        1.0 * (control == CONTESTED), 1.0 * (control == NOBODY), 1.0 * leaving,
    ))  # fmt: skip
