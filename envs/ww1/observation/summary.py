"""The summary: the state of the whole war, and of this decision."""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.steps import is_spelling
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    ERRATA,
    N_FRONTS,
    N_PLACES,
    N_POWERS,
    RUSSIA,
    TANK,
    USA,
    MovePass,
    Question,
)
from petrograd.envs.ww1.observation.features import FEATURES, PER_POWER, SUMMARY, put, squash
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.revolution import conditions, conditions_met, is_possible
from petrograd.envs.ww1.rules.status import enemy_of
from petrograd.envs.ww1.rules.victory import goals_held

_HALVES = np.array(list(SUMMARY.values()), np.float32)
_REVOLUTION, _QUESTION, _TOUR, _POWER, _FORCE = map(
    FEATURES.summary.index,
    ("revolution_possible", "question_bid", "tour_load", "austria_deciding", "own_force_austria"),
)
_POWER_WIDTH = len(PER_POWER)


@entry
def advantage(g: Record, r: Record) -> float:
    """The Central Powers' lead in units, money, four turns' income and capitals, squashed."""
    lead = 1.0 * (g.bid[CENTRAL] - g.bid[ALLIES])
    for power in range(N_POWERS):
        worth = among(g.count[power], r.worth) + g.treasury[power]
        worth += among(g.bought, r.worth) if power == g.power else 0
        worth += -100 if g.captured[power] else 4 * g.income[power]
        if not (power == RUSSIA and g.armistice):
            lead += worth if r.side[power] == CENTRAL else -worth
    return float(lead / (abs(lead) + 800.0))


@compiled
def observe_summary(g: Record, r: Record, side: int, summary: Array) -> None:
    _observe_war(g, r, side, summary)
    _observe_revolution(g, r, summary)
    _observe_question(g, summary)
    for power in range(N_POWERS):
        _observe_power(g, r, power, summary)
    squash(summary, _HALVES)


@compiled
def _observe_war(g: Record, r: Record, side: int, out: Array) -> None:
    sign = 1.0 if side == CENTRAL else -1.0
    at_war, tanks = g.camp[USA] == ALLIES, g.round >= r.first_round[g.power, TANK]
    put(out, 0, (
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
        put(out, _REVOLUTION, (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0 * g.armistice))
        return
    neighbours, others, standing = conditions(g, r)
    wait = max(0, options.revolution_earliest_round - g.round)
    if wait and not conditions_met(g, r):  # an option that holds nothing up must change no play
        wait = 0
    put(out, _REVOLUTION, (
        1.0,
        min(1.0, neighbours / options.revolution_neighbours),
        min(1.0, others / options.revolution_others) if options.revolution_others else 1.0,
        1.0 * standing,
        1.0 * wait,
        1.0 * (options.revolution == ERRATA),
        0.0,
    ))  # fmt: skip


@compiled
def _observe_question(g: Record, out: Array) -> None:
    for index in range(_QUESTION, _POWER):
        out[index] = 0.0
    if not g.over:
        out[_QUESTION + g.question - 1] = 1.0
    if g.question == Question.MOVE and not is_spelling(g) and g.cursor < MovePass.OVER * N_PLACES:
        out[_TOUR + g.cursor // N_PLACES] = 1.0
        out[_TOUR + MovePass.MARCH] += out[_TOUR + MovePass.LONG_MARCH]  # it is a march too


@compiled
def _observe_power(g: Record, r: Record, power: int, out: Array) -> None:
    capital, enemies, count = r.capital[power], g.force[enemy_of(r, power)], g.count[power]
    danger = enemies[capital] - g.force[g.camp[power], capital]
    for near in r.lands[capital, : r.n_lands[capital]]:
        danger += enemies[near]
    put(out, _POWER + power * _POWER_WIDTH, (
        1.0 * (power == g.decider), 1.0 * (total(count) - among(count, r.is_ship)),
        1.0 * among(count, r.is_ship), 1.0 * g.income[power], 1.0 * g.treasury[power],
        1.0 * g.captured[power], 1.0 * danger,
    ))  # fmt: skip
