"""What a learner sees. Every value lies from -1 to 1; docs/1914-environment.md explains each."""

import numpy as np

from petrograd.envs.core.compiling import compiled, entry
from petrograd.envs.core.records import Array, Record
from petrograd.envs.core.spec import Features
from petrograd.envs.ww1.choices.estimates import is_capital
from petrograd.envs.ww1.choices.listing import CAUTION, DRIVE, moves_troops
from petrograd.envs.ww1.choices.survey import moves_gained
from petrograd.envs.ww1.rules.pieces import price, ships_among, total
from petrograd.envs.ww1.rules.revolution import conditions, is_possible
from petrograd.envs.ww1.rules.status import camp_holding
from petrograd.envs.ww1.rules.victory import goals_held
from petrograd.envs.ww1.terms import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    ERRATA,
    INFANTRY,
    MAX_CANDIDATES,
    N_ARMY_KINDS,
    N_FRONTS,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    NOWHERE,
    OVERSEAS,
    PACE,
    RUSSIA,
    SUBMARINE,
    TANK,
    USA,
    Act,
    Ask,
    Tour,
)

_POWERS = ("austria", "russia", "germany", "france", "britain", "ottoman", "italy", "usa")
_FRONTS = (*_POWERS[:OVERSEAS], "overseas", "moscow_ring")
_KINDS = (
    "infantry",
    "artillery",
    "tank",
    "fighter",
    "submarine",
    "transport",
    "cruiser",
    "battleship",
)
_PER_POWER = ("deciding", "army", "navy", "income", "treasury", "captured", "capital_danger")
_ACTS = (Act.MARCH, Act.EMBARK, Act.CONVOY, Act.DISEMBARK, Act.ATTACK, Act.BUY)

SUMMARY = (
    *("side", "round", "advantage", "us_at_war", "submarine_warfare", "tanks_allowed"),
    *("own_goals", "enemy_goals"),
    *("revolution_possible", "revolution_neighbours", "revolution_others", "revolution_moscow"),
    *("revolution_wait", "revolution_optional", "armistice"),
    *(f"question_{question.name.lower()}" for question in list(Ask)[1:]),
    *(f"tour_{tour.name.lower()}" for tour in list(Tour)[:-1]),
    *(f"{power}_{figure}" for power in _POWERS for figure in _PER_POWER),
    *(f"{whose}_force_{front}" for front in _FRONTS[:-1] for whose in ("own", "enemy")),
)
CANDIDATE = (
    *("passive", *(act.name.lower() for act in _ACTS)),
    *_KINDS,
    *("size", "share", "trade", "ground", "risk", "left", "left_risk", "joint", "mines"),
    *("balance", "outlook", "outlook_whole", "advance", "momentum", "errand", "errand_whole"),
    *("clears", "falls", "ring", "enemy", "friends", "threat", "odds"),
    *("value", "capital", "hostile", "contested", "unclaimed"),
    *(f"{figure}_{front}" for front in _FRONTS for figure in ("toward", "pull")),
)
BOARD = (
    *(f"{whose}_{kind}" for whose in ("decider", "own", "enemy") for kind in ("a", "b", "c", "d")),
    *("neutral", "unmoved", "value", "own_control", "enemy_control", "contested", "closed"),
    *("dormant", "capital", "focus"),
)
FEATURES = Features(SUMMARY, CANDIDATE, BOARD, MAX_CANDIDATES, N_PLACES)

_REVOLUTION = SUMMARY.index("revolution_possible")
_QUESTION = SUMMARY.index("question_bid")
_TOUR = SUMMARY.index("tour_load")
_POWER = SUMMARY.index("austria_deciding")
_FORCE = SUMMARY.index("own_force_austria")
_KIND = CANDIDATE.index("infantry")
_WORTH = CANDIDATE.index("size")
_CHANCE = CANDIDATE.index("clears")
_TARGET = CANDIDATE.index("value")
_FRONT = CANDIDATE.index("toward_austria")
_ACT_CODES = tuple(int(act) for act in _ACTS)
_POWER_WIDTH = len(_PER_POWER)
_COUNTS = (np.arange(256) / (np.arange(256) + 8)).astype(np.float32)  # spares the board a division


@compiled
def _squash(value: float, half: float) -> float:
    """Any number into (-1, 1); `half` is the one that maps to a half."""
    return value / (abs(value) + half)


@compiled
def _put(out: Array, start: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        out[start + index] = values[index]


@entry
def advantage(g: Record, r: Record) -> float:
    """The Central Powers' lead in units, money, four turns' income and capitals, squashed."""
    lead = 0.0
    for power in range(N_POWERS):
        worth = (
            price(r, g.count[power]) + g.treasury[power] + price(r, g.bought) * (power == g.power)
        )
        worth += -100 if g.captured[power] else 4 * g.income[power]
        if not (power == RUSSIA and g.armistice):
            lead += worth if r.side[power] == CENTRAL else -worth
    return _squash(lead + g.bid[CENTRAL] - g.bid[ALLIES], 800.0)


@entry
def observe(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    summary.fill(0.0)
    _observe_war(g, r, side, summary)
    _observe_revolution(g, r, summary)
    for power in range(N_POWERS):
        _observe_power(g, r, power, summary)
    if not g.over:
        summary[_QUESTION + g.question - 1] = 1.0
    if g.question == Ask.MOVE and g.cursor < Tour.OVER * N_PLACES:
        summary[_TOUR + g.cursor // N_PLACES] = 1.0
    scale = 2.0  # worths are shown for each unit of the largest group on offer
    for index in range(g.n_candidates):
        scale = max(scale, 2.0 + g.assessments[index].size)
    for index in range(g.n_candidates):
        _observe_candidate(
            g, r, g.candidates[index], g.assessments[index], scale, candidates[index]
        )


@compiled
def _observe_war(g: Record, r: Record, side: int, out: Array) -> None:
    sign = 1.0 if side == CENTRAL else -1.0
    at_war, tanks = g.camp[USA] == ALLIES, g.round >= r.options.tank_round
    _put(out, 0, (
        sign, _squash(g.round, 20.0), sign * advantage(g, r),
        1.0 * at_war, 1.0 * g.submarine_warfare, 1.0 * tanks,
        min(1.0, goals_held(g, r, side)[0] / r.goals_needed[side]),
        min(1.0, goals_held(g, r, 1 - side)[0] / r.goals_needed[1 - side]),
    ))  # fmt: skip
    for front in range(N_FRONTS - 1):
        out[_FORCE + 2 * front] = _squash(g.front_force[side, front], 40.0)
        out[_FORCE + 2 * front + 1] = _squash(g.front_force[1 - side, front], 40.0)


@compiled
def _observe_revolution(g: Record, r: Record, out: Array) -> None:
    options = r.options
    out[_REVOLUTION + 6] = g.armistice
    if is_possible(g, r):
        neighbours, others, standing = conditions(g, r)
        _put(out, _REVOLUTION, (
            1.0,
            min(1.0, neighbours / options.revolution_neighbours),
            min(1.0, others / options.revolution_others) if options.revolution_others else 1.0,
            1.0 * standing,
            _squash(max(0, options.revolution_earliest_round - g.round), 2.0),
            1.0 * (options.revolution == ERRATA),
        ))  # fmt: skip


@compiled
def _observe_power(g: Record, r: Record, power: int, out: Array) -> None:
    capital, side, count = r.capital[power], r.side[power], g.count[power]
    danger = g.force[1 - side, capital] - g.force[g.camp[power], capital]
    for near in r.lands[capital, : r.n_lands[capital]]:
        danger += g.force[1 - side, near]
    _put(out, _POWER + power * _POWER_WIDTH, (
        1.0 * (power == g.decider),
        _squash(total(count) - ships_among(count), 50.0),
        _squash(ships_among(count), 6.0),
        _squash(g.income[power], 25.0),
        _squash(g.treasury[power], 25.0),
        1.0 * g.captured[power],
        _squash(danger, 20.0),
    ))  # fmt: skip


@compiled
def _observe_candidate(
    g: Record, r: Record, order: Record, a: Record, scale: float, row: Array
) -> None:
    row.fill(0.0)
    row[0] = order.act in (Act.PASS, Act.DEFAULT)
    for index in range(len(_ACT_CODES)):
        row[1 + index] = order.act == _ACT_CODES[index]
    for kind in range(N_KINDS):
        row[_KIND + kind] = _squash(order.units[kind], 6.0 if kind < TANK else 1.0)
    advance = _observe_fronts(g, order, row) if moves_troops(g, order) else 0.0
    balance = a.trade + a.ground + a.left + a.joint - a.mines - CAUTION * (a.risk + a.left_risk)
    outlook = balance + DRIVE * a.size * advance
    _put(row, _WORTH, (
        _squash(a.size, 8.0), 1.0 * a.share,
        _squash(a.trade, scale), _squash(a.ground, scale), _squash(a.risk, scale),
        _squash(a.left, scale), _squash(a.left_risk, scale), _squash(a.joint, scale),
        _squash(a.mines, scale), _squash(balance, scale), _squash(outlook, scale),
        _squash(outlook, 2.0), advance / 2, advance * a.size / scale / 2,
        _squash(a.errand, 1.0), _squash(a.errand * a.size, scale),
    ))  # fmt: skip
    _put(row, _CHANCE, (
        1.0 * a.clears, 1.0 * a.falls, _squash(a.ring, 1.0),
        _squash(a.enemy, 10.0), _squash(a.friends, 10.0), _squash(a.threat, 10.0),
        _squash(a.size + a.friends - a.enemy - a.threat, a.enemy + a.threat + 1.0),
    ))  # fmt: skip
    if 0 <= order.target < N_TERRITORIES:
        _observe_target(g, r, order.target, row)


@compiled
def _observe_fronts(g: Record, order: Record, row: Array) -> float:
    """Write how the move serves each front, and return the moves gained toward the best aim."""
    pull, best = g.survey.pull, g.survey.best_pull
    for front in range(N_FRONTS):
        after = pull[front, order.target]
        row[_FRONT + 2 * front] = moves_gained(pull[front, order.place], after) / 2
        row[_FRONT + 2 * front + 1] = max(0.0, 1.0 + (after - best[order.target]) / (6 * PACE))
    return moves_gained(best[order.place], best[order.target])


@compiled
def _observe_target(g: Record, r: Record, target: int, row: Array) -> None:
    control = g.control[target]
    _put(row, _TARGET, (
        _squash(r.value[target], 3.0), 1.0 * is_capital(g, r, target),
        1.0 * (camp_holding(g, target) == 1 - g.side),
        1.0 * (control == CONTESTED), 1.0 * (control == NOBODY),
    ))  # fmt: skip


@entry
def observe_board(g: Record, r: Record, side: int, board: Array) -> None:
    board.fill(0.0)
    for camp, column in ((int(side), 4), (1 - side, 8)):
        for place in range(N_PLACES):
            if g.force[camp, place] > 0:
                _observe_units(g.camp_units[camp, place], place, board[place], column)
    for place in range(N_PLACES):
        if g.strength[place, g.decider] > 0:
            _observe_units(g.units[g.decider, place], place, board[place], 0)
        board[place, 12] = _count(g.force[NEUTRAL, place])
    for territory in range(N_TERRITORIES):
        _observe_territory(g, r, side, territory, board[territory])
    for capital in r.capital:
        board[capital, 20] = 1.0
    if g.n_candidates > 0 and g.candidates[0].place != NOWHERE:
        board[g.candidates[0].place, 21] = 1.0


@compiled
def _count(units: int) -> float:
    return float(_COUNTS[min(units, len(_COUNTS) - 1)])


@compiled
def _observe_units(units: Array, place: int, row: Array, column: int) -> None:
    first = INFANTRY if place < N_TERRITORIES else SUBMARINE
    for slot in range(N_ARMY_KINDS):
        row[column + slot] = _count(units[first + slot])


@compiled
def _observe_territory(g: Record, r: Record, side: int, territory: int, row: Array) -> None:
    control = g.control[territory]
    camp = g.camp[control] if control >= 0 else -1
    if g.question == Ask.MOVE and g.start_units[territory] > 0:
        row[13] = _count(total(g.unmoved[territory]))
    row[14], row[15], row[16] = _count(3 * r.value[territory]), camp == side, camp == 1 - side
    row[17], row[18] = control == CONTESTED, g.shared[territory] | (camp == NEUTRAL)
    row[19] = r.minor[territory] > g.mobilized[territory]
