"""A row for each candidate, with the columns of the deciding side's set of actions."""

import numpy as np

from petrograd.envs.core.actions import ALL, ASSESSED, BASIC, ELEMENTARY, offered
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import DRIVE, balance_of, moves_troops
from petrograd.envs.ww1.candidates.front_distances import moves_gained
from petrograd.envs.ww1.candidates.steps import is_spelling
from petrograd.envs.ww1.candidates.territory_stats import is_capital
from petrograd.envs.ww1.constants import (
    CONTESTED,
    MAX_BERTHS,
    MAX_MOVE,
    MAX_SHIPS,
    N_FRONTS,
    N_POWERS,
    N_PRINTED_KINDS,
    N_TERRITORIES,
    NOBODY,
    PACE,
    SUBMARINE,
    Act,
)
from petrograd.envs.ww1.observation.features import COMMON, ESTIMATES, FEATURES, STEPS, put, squash
from petrograd.envs.ww1.observation.summary import observe_summary
from petrograd.envs.ww1.rules.forces import total
from petrograd.envs.ww1.rules.pieces import free_berths
from petrograd.envs.ww1.rules.sea_movement import moves_left
from petrograd.envs.ww1.rules.status import camp_holding

_COMMON_HALVES = np.array(list(COMMON.values()), np.float32)
_ASSESSED_HALVES = np.array([*COMMON.values(), *ESTIMATES.values()], np.float32)
_NEW, _ORDER, _TARGET, _MOVE, _WORTH, _CHANCE, _FRONT = map(
    FEATURES.candidate.index,
    ("new_1", "passive", "at_sea", "share", "trade", "clears", "toward_austria"),
)
_N_COMMON, _N_ASSESSED, _N_STEP_COLUMNS = len(COMMON), len(_ASSESSED_HALVES), len(STEPS)
_SAILS = STEPS.index("sails")
# The column of each act from OPEN_STEPS on. To cancel goes back, as does closing the steps.
_STEP_COLUMN = np.array([0, 1, 2, 1, 3, 4])


@entry
def observe(g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
    observe_summary(g, r, side, summary)
    actions, basic = g.actions[g.side], offered(g, BASIC)
    assessed = 0 if is_spelling(g) else offered(g, ASSESSED)
    largest = 0.0
    for index in range(min(basic, assessed)):
        largest = max(largest, g.assessments[index].size)
    for index in range(g.n_candidates):
        order, row = g.candidates[index], candidates[index]
        _observe_order(g, r, order, row)
        _observe_places(g, r, order, row)
        if index < assessed:
            advance = _observe_fronts(g, order, row)
            _observe_worth(
                g.assessments[index], advance, 1.0 / (largest + 2.0), index >= basic, row
            )
        elif actions != ELEMENTARY:
            row[_N_COMMON:_N_ASSESSED].fill(0)
        if actions in (ALL, ELEMENTARY):
            _observe_step(g, r, order, row[_N_ASSESSED if actions == ALL else _N_COMMON :])
    for index in range(g.n_candidates):
        if index < assessed:
            squash(candidates[index], _ASSESSED_HALVES)
        else:
            squash(candidates[index], _COMMON_HALVES)


@compiled
def _observe_order(g: Record, r: Record, order: Record, row: Array) -> None:
    """A scenario's own kind counts in its slot, and as the printed kind that it is like."""
    for kind in range(N_PRINTED_KINDS):
        row[kind] = order.units[kind]
    row[_NEW:_ORDER].fill(0)
    for kind in range(N_PRINTED_KINDS, r.n_army_kinds + r.n_ship_kinds):
        row[r.printed_kind[kind]] += order.units[kind]
        row[_NEW + r.slot[kind] - SUBMARINE] += order.units[kind]
    if order.ship >= 0 and total(order.units) == 0:
        row[r.printed_kind[g.ships[order.ship].kind]] = 1
    passive = order.act == Act.PASS or order.act == Act.DEFAULT
    named = order.power + 1 if order.power != g.decider else 0
    put(row, _ORDER, (1.0 * passive, 1.0 * total(order.units), named / N_POWERS))


@compiled
def _observe_step(g: Record, r: Record, order: Record, out: Array) -> None:
    out[:_N_STEP_COLUMNS].fill(0)
    act = order.act
    if act >= Act.OPEN_STEPS:
        out[_STEP_COLUMN[act - Act.OPEN_STEPS]] = 1
    if order.ship >= 0:
        ship = g.ships[order.ship]
        put(out, _SAILS, (
            1.0 * (act == Act.SAIL), 1.0 * (act == Act.LOAD), 1.0 * (act == Act.OFFLOAD),
            1.0 * (act == Act.BOMBARD), (order.ship + 1) / MAX_SHIPS, 1.0 * ship.damaged,
            (ship.berths - free_berths(ship)) / MAX_BERTHS, moves_left(g, r, ship) / (MAX_MOVE + 1),
        ))  # fmt: skip


@compiled
def _observe_worth(a: Record, advance: float, scale: float, added: bool, row: Array) -> None:
    """`scale` shows IPCs for each unit of the largest group on offer, so all stacks look alike."""
    balance = balance_of(a)
    outlook = balance + DRIVE * a.size * advance
    row[_ORDER + 1] = a.size
    put(
        row,
        _MOVE,
        (1.0 * a.share, advance / 2, 1.0 * a.errand, outlook, 1.0 * a.bargain, 1.0 * added),
    )
    put(row, _WORTH, (
        a.trade * scale, a.ground * scale, a.risk * scale, a.left * scale, a.left_risk * scale,
        a.joint * scale, a.mines * scale, balance * scale, outlook * scale,
        advance * min(1.0, a.size * scale) / 2, a.errand * min(1.0, a.size * scale),
    ))  # fmt: skip
    odds = (a.size + a.friends - a.enemy - a.threat) / (a.enemy + a.threat + 1.0)
    put(row, _CHANCE, (
        1.0 * a.clears, 1.0 * a.falls, 1.0 * a.ring,
        1.0 * a.enemy, 1.0 * a.friends, 1.0 * a.threat, odds,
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
def _observe_places(g: Record, r: Record, order: Record, row: Array) -> None:
    place, target = order.place, order.target
    leaving = place != target and 0 <= place < N_TERRITORIES and is_capital(g, r, place)
    if not 0 <= target < N_TERRITORIES:
        put(row, _TARGET, (1.0 * (target >= 0), 0.0, 0.0, 0.0, 0.0, 0.0, 1.0 * leaving))
        return
    control = g.control[target]
    put(row, _TARGET, (
        0.0, 1.0 * r.value[target], 1.0 * is_capital(g, r, target),
        1.0 * (camp_holding(g, target) == 1 - g.side),
        1.0 * (control == CONTESTED), 1.0 * (control == NOBODY), 1.0 * leaving,
    ))  # fmt: skip
