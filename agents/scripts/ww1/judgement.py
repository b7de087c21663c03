"""How a script scores the candidates of a decision. It plays the best."""

import math

from petrograd.agents.scripts.ww1.budget import score_placement, score_purchase
from petrograd.envs.core.compiling import compiled, entry
from petrograd.envs.core.dice import noise
from petrograd.envs.core.records import Record
from petrograd.envs.ww1.choices.listing import moves_troops
from petrograd.envs.ww1.choices.survey import moves_gained
from petrograd.envs.ww1.rules.revolution import neighbours_held
from petrograd.envs.ww1.terms import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    FAR,
    N_FRONTS,
    N_TERRITORIES,
    OVERSEAS,
    PACE,
    PRINTED,
    RUSSIA,
    TRANSPORT,
    Act,
    Ask,
)

_WHIM = 0.4  # in moves: how far a game's seed shifts each power's liking for each front


@entry
def choose(g: Record, r: Record, plan: Record, seed: int) -> int:
    doctrine = plan.sides[g.side]
    if g.question == Ask.MOVE:
        _set_leanings(g, r, doctrine, seed)
    best, best_score = 0, -math.inf
    for index in range(g.n_candidates):
        order, a = g.candidates[index], g.assessments[index]
        if g.question == Ask.MOVE:
            score = _score_move(g, r, doctrine, order, a)
        elif g.question == Ask.PURCHASE:
            score = score_purchase(g, r, doctrine, order, a)
        elif g.question == Ask.PLACEMENT:
            score = score_placement(g, r, doctrine, order, a)
        else:
            score = _score_answer(g, r, doctrine, order, a)
        if score > best_score:
            best, best_score = index, score
    return best


@compiled
def _set_leanings(g: Record, r: Record, doctrine: Record, seed: int) -> None:
    for front in range(N_FRONTS):
        whim = _WHIM * (2.0 * noise(seed, g.power * N_FRONTS + front) - 1.0)
        leaning = doctrine.fronts[g.power, front] + whim
        if doctrine.feed > 0 and front < OVERSEAS and g.camp[front] == g.side:
            enemies, friends = g.front_force[1 - g.side, front], g.front_force[g.side, front]
            leaning += doctrine.feed * min(1.0, enemies / (friends + 5.0))
        g.scratch.leanings[front] = PACE * leaning


@compiled
def _pull(g: Record, place: int) -> float:
    best = -math.inf
    for front in range(N_FRONTS):
        best = max(best, g.survey.pull[front, place] + g.scratch.leanings[front])
    return best if g.survey.best_pull[place] > -FAR else -FAR


@compiled
def _balance(g: Record, r: Record, doctrine: Record, a: Record) -> float:
    gain = a.trade + a.left + a.joint + doctrine.ground * a.ground - a.mines
    if a.ring != 0.0:
        gain += a.ring * _ring_weight(g, r, doctrine)
    return float(gain - doctrine.caution * (a.risk + a.left_risk))


@compiled
def _ring_weight(g: Record, r: Record, doctrine: Record) -> float:
    """What the side would give for the Central Powers to hold one more of Moscow's neighbours."""
    last_step = neighbours_held(g, r) + 1 >= r.options.revolution_neighbours
    if doctrine.shuns_revolution and last_step and r.options.revolution == PRINTED:
        return 0.0 if g.captured[RUSSIA] else -40.0
    invaders, defenders = g.front_force[CENTRAL, RUSSIA], g.front_force[ALLIES, RUSSIA]
    if doctrine.provokes_revolution and invaders > 1.3 * defenders:
        return 25.0
    return float(doctrine.ring)


@compiled
def _score_move(g: Record, r: Record, doctrine: Record, order: Record, a: Record) -> float:
    if order.act == Act.PASS:
        return 0.01  # a tie is no reason to move
    score = _balance(g, r, doctrine, a)
    if not moves_troops(g, order):
        return float(score + a.errand * a.size * (1.5 if order.units[TRANSPORT] > 0 else 0.5))
    gained = moves_gained(_pull(g, order.place), _pull(g, order.target))
    if order.act == Act.EMBARK:
        gained -= 0.75  # the sea is worth the trouble only if it saves time
    elif order.act == Act.DISEMBARK:
        gained += 0.5  # it frees the transports
    elif order.act == Act.CONVOY:
        gained *= 2.0  # so too does arriving
    if gained > 0 and a.enemy > 0 and order.target < N_TERRITORIES:
        gained *= 1.0 if g.control[order.target] == CONTESTED else doctrine.dash
    return float(score + doctrine.drive * a.size * gained + a.errand * a.size)


@compiled
def _score_answer(g: Record, r: Record, doctrine: Record, order: Record, a: Record) -> float:
    question, default = g.question, order.act == Act.DEFAULT
    if question == Ask.ATTACKS:
        return _balance(g, r, doctrine, a) if order.act == Act.ATTACK else 0.0
    if question == Ask.BID:
        return 0.0 if default else float(1.0 - a.risk + 0.02 * a.friends)
    if question == Ask.PRESS_ON:
        return float(a.trade + 6.0 * a.errand) if default else 0.0
    if question == Ask.SUBMERGE:
        return float(a.clears + 0.3 * a.errand) if default else 0.45
    if question == Ask.ARMISTICE:
        invaders, defenders = g.front_force[CENTRAL, RUSSIA], g.front_force[ALLIES, RUSSIA]
        return 0.5 if default else 1.0 * (not doctrine.shuns_revolution or invaders < defenders)
    return float(a.errand)
