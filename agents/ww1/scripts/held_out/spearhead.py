"""`spearhead`: each power gathers into one army, which marches on a single capital.

It has no fronts. The capital is chosen afresh each turn, as the one where the side most outweighs
the defence, so allies come to march together. Land off that road is left to small stacks.
"""

import math

from petrograd.agents.ww1.scripts.held_out.situation import (
    UNREACHABLE,
    battle_worth,
    capital_in_danger,
    find_purchase,
    is_wanted,
    moves_between,
    moves_nearer,
)
from petrograd.agents.ww1.scripts.scoring import is_besieged
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    FIGHTER,
    INFANTRY,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    TANK,
    Question,
)

_REACH = 6  # moves at which an army stops counting for a capital
_JITTER = 6.0  # units: the most that a game's seed adds to a capital's appeal


@compiled
def choose_as_spearhead(g: Record, r: Record, parameters: Record, seed: int) -> int:
    if g.question == Question.PURCHASE:
        return _buy(g)
    if g.question == Question.ATTACKS:
        a = g.assessments[1]
        return int(battle_worth(parameters, a) + parameters.press * a.size > 0)
    origin = g.candidates[0].place
    if is_besieged(g, r, origin):
        return 0
    goal = capital_in_danger(g, r, parameters, origin)
    if goal == NOWHERE and g.start_units[origin] > parameters.foragers:
        goal = _weakest_capital(g, r, parameters, origin, seed)
    return _march(g, r, parameters, origin, goal)


@compiled
def _weakest_capital(g: Record, r: Record, parameters: Record, origin: int, seed: int) -> int:
    found, best = NOWHERE, -math.inf
    for power in range(N_POWERS):
        capital = r.capital[power]
        if not is_wanted(g, r, power) or moves_between(g, r, origin, capital) >= UNREACHABLE:
            continue
        lead = parameters.key * r.key_goal[g.side, capital] + _JITTER * noise(seed, power)
        for territory in range(N_TERRITORIES):
            near = max(0.0, 1.0 - r.distance[capital, territory] / _REACH)
            # The power's own units count three times over, so that it does not cross the map.
            ours = g.survey.friends[territory] + 2 * g.start_units[territory]
            lead += near * (ours - parameters.defenders * near * g.force[1 - g.side, territory])
        if lead > best:
            found, best = capital, lead
    return found


@compiled
def _march(g: Record, r: Record, parameters: Record, origin: int, goal: int) -> int:
    found, best = 0, 0.01
    for index in range(1, g.n_candidates):
        order, a = g.candidates[index], g.assessments[index]
        if goal != NOWHERE and 0.3 < a.share < 0.6:
            continue  # an army is never cut in two
        worth = battle_worth(parameters, a) + a.size * parameters.step * moves_nearer(
            g, r, order, goal
        )
        worth += parameters.mass * min(a.size, g.strength[order.target, g.power])
        if worth > best:
            found, best = index, worth
    return found


@compiled
def _buy(g: Record) -> int:
    """A siege train: a gun for every two men, fighters to direct them, and then tanks."""
    count, home = g.count[g.power], g.assessments[0]
    choice = 0
    if home.enemy + home.threat <= home.friends:
        fighter = find_purchase(g, FIGHTER, False)
        if fighter and g.bought[FIGHTER] == 0 and g.assessments[fighter].errand >= 0:
            return fighter
        if 2 * count[ARTILLERY] < count[INFANTRY]:
            choice = find_purchase(g, ARTILLERY, True)
        elif 6 * count[TANK] < count[INFANTRY]:
            choice = find_purchase(g, TANK, True)
    return choice or find_purchase(g, INFANTRY, True) or find_purchase(g, INFANTRY, False)
