"""How a script scores the candidates of a decision. It plays the best."""

import math

from petrograd.agents.ww1.scripts.purchases import score_placement, score_purchase
from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.builder import moves_troops
from petrograd.envs.ww1.candidates.front_distances import moves_gained
from petrograd.envs.ww1.candidates.territory_stats import is_capital
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    FAR,
    N_FRONTS,
    N_PLACES,
    N_TERRITORIES,
    NOWHERE,
    OVERSEAS,
    PACE,
    PRINTED,
    RUSSIA,
    Act,
    MovePass,
    Question,
)
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.revolution import is_possible
from petrograd.envs.ww1.rules.status import camp_holding

_JITTER = (
    0.12  # in moves: a game's seed shifts each power's liking for a front by up to 3.5 of these
)


@compiled
def choose_by_doctrine(g: Record, r: Record, doctrine: Record, seed: int) -> int:
    if g.question == Question.MOVE:
        return _choose_move(g, r, doctrine, seed)
    best, best_score = 0, -math.inf
    for index in range(offered(g, BASIC)):
        order, a = g.candidates[index], g.assessments[index]
        if g.question == Question.PURCHASE:
            score = score_purchase(g, r, doctrine, order, a)
        elif g.question == Question.PLACEMENT:
            score = score_placement(g, r, doctrine, order, a)
        else:
            score = _score_answer(g, doctrine, order, a)
        if score > best_score:
            best, best_score = index, score
    return best


@compiled
def _choose_move(g: Record, r: Record, doctrine: Record, seed: int) -> int:
    _set_leanings(g, doctrine, seed)
    best, best_score = 0, -math.inf
    place, target, before, after = NOWHERE, NOWHERE, 0, 0
    for index in range(offered(g, BASIC)):
        order = g.candidates[index]
        if order.place != place:  # candidates that share a place follow one another
            place, before = order.place, _pull(g, order.place)
        if order.target != target:
            target, after = order.target, _pull(g, order.target)
        gained = moves_gained(before, after)
        score = _score_move(g, r, doctrine, order, g.assessments[index], gained)
        if score > best_score:
            best, best_score = index, score
    return best


@inlined
def _set_leanings(g: Record, doctrine: Record, seed: int) -> None:
    jitters = int(noise(seed, g.power) * 8**N_FRONTS)  # three bits for each front
    for front in range(N_FRONTS):
        jitter = _JITTER * (((jitters >> 3 * front) & 7) - 3.5)
        leaning = doctrine.fronts[g.power, front] + jitter
        if doctrine.feed > 0 and front < OVERSEAS and g.camp[front] == g.side:
            enemies, friends = g.front_force[1 - g.side, front], g.front_force[g.side, front]
            leaning += doctrine.feed * min(1.0, enemies / (friends + 5.0))
        g.scratch.leanings[front] = math.floor(PACE * leaning + 0.5)


@compiled
def _pull(g: Record, place: int) -> int:
    best = -FAR
    for front in range(N_FRONTS):
        best = max(best, int(g.survey.pull[front, place]) + g.scratch.leanings[front])
    return best if g.survey.best_pull[place] > -FAR else -FAR


@compiled
def _balance(g: Record, doctrine: Record, a: Record) -> float:
    gain = a.trade + a.left + doctrine.trust * a.joint + doctrine.ground * a.ground
    if a.ring != 0.0:
        gain += a.ring * (25.0 if _gives_up_russia(g, doctrine) else doctrine.ring)
    return float(gain - doctrine.caution * a.risk - doctrine.rearguard * a.left_risk)


@compiled
def _gives_up_russia(g: Record, doctrine: Record) -> bool:
    invaders, defenders = g.front_force[CENTRAL, RUSSIA], g.front_force[ALLIES, RUSSIA]
    return bool(doctrine.provokes_revolution and invaders > 1.3 * defenders)


@compiled
def _invites_revolution(g: Record, r: Record, target: int) -> bool:
    """Whether this would be the last of Moscow's neighbours that R2 needs, held or contested."""
    moscow, others = r.capital[RUSSIA], 0
    if not r.adjacent[moscow, target] or not is_possible(g, r):
        return False
    if r.options.revolution != PRINTED or camp_holding(g, target) == CENTRAL:
        return False
    for near in r.lands[moscow, : r.n_lands[moscow]]:
        if near != target:
            others += camp_holding(g, near) == CENTRAL or g.force[CENTRAL, near] > 0
    return bool(others + 1 >= r.options.revolution_neighbours)


@compiled
def is_besieged(g: Record, r: Record, place: int) -> bool:
    """A capital of the side with a strong enemy inside: nobody leaves it."""
    if place >= N_TERRITORIES or 3 * g.force[1 - g.side, place] <= g.force[g.side, place]:
        return False
    return is_capital(g, r, place) and bool(r.side[r.owner[place]] == g.side)


@inlined
def _score_move(
    g: Record, r: Record, doctrine: Record, order: Record, a: Record, gained: float
) -> float:
    """`gained` is how many moves nearer it brings troops to the aim that the script likes best."""
    if order.act == Act.PASS:
        return 0.01  # a tie is no reason to move
    if order.act == Act.CONVOY:
        return _score_voyage(g, r, doctrine, order, a, gained)
    if is_besieged(g, r, order.place):
        return -1.0
    if doctrine.shuns_revolution and _invites_revolution(g, r, order.target):
        return -1.0
    if g.cursor // N_PLACES == MovePass.LONG_MARCH:
        gained -= 1.0  # they could make one move with the rest
    elif order.act == Act.EMBARK:
        gained -= 1.3  # the sea is worth the trouble only if it saves time
    elif order.act == Act.DISEMBARK:
        gained += 1.1  # it frees the transports
    return float(_balance(g, doctrine, a) + a.size * (doctrine.drive * gained + 2.0 * a.errand))


@compiled
def _score_voyage(
    g: Record, r: Record, doctrine: Record, order: Record, a: Record, gained: float
) -> float:
    score = min(a.trade, 0.8 * a.trade) + a.ground + a.left - 1.5 * a.mines
    score -= doctrine.sea_caution * a.risk + 0.2 * a.left_risk
    if moves_troops(g, order):
        return float(score + 3.0 * doctrine.drive * a.size * gained)
    return float(score + a.errand * a.size * (2.7 if among(order.units, r.carries) > 0 else 0.4))


@compiled
def _score_answer(g: Record, doctrine: Record, order: Record, a: Record) -> float:
    question, default = g.question, order.act == Act.DEFAULT
    if question == Question.ATTACKS:
        eagerness = doctrine.press * a.size
        return _balance(g, doctrine, a) + float(eagerness) if order.act == Act.ATTACK else 0.0
    if question == Question.BID:
        return 0.0 if default else float(1.0 - a.risk + 0.02 * a.friends)
    if question == Question.PRESS_ON:
        return float(a.trade + 6.0 * a.errand) if default else 0.0
    if question == Question.SUBMERGE:
        return float(a.clears + 0.3 * a.errand) if default else 0.45
    if question == Question.ARMISTICE:
        invaders, defenders = g.front_force[CENTRAL, RUSSIA], g.front_force[ALLIES, RUSSIA]
        return 0.5 if default else 1.0 * (not doctrine.shuns_revolution or invaders < defenders)
    return float(a.errand)
