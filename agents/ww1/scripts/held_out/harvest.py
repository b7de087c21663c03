"""`harvest`: a war of income, in two phases.

While the armies are near equal, each stack makes for the richest land that it clearly outnumbers,
or for an invader, and opens no battle at poor odds. Germany raids with submarines. Once the side's
armies are well ahead, or the war has run long, every stack strikes at its nearest enemy capital.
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
    ALLIES,
    ARTILLERY,
    FIGHTER,
    GERMANY,
    INFANTRY,
    MOSCOW_RING,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    RUSSIA,
    SUBMARINE,
    USA,
    Act,
    Question,
)
from petrograd.envs.ww1.rules.minors import minor_army
from petrograd.envs.ww1.rules.status import aligned_to, camp_holding, is_at_peace, is_unmobilized

_JITTER = 0.4  # moves: the most that a game's seed adds to a territory's appeal
_LAST_SUBMARINE_ROUND = 4


@compiled
def choose_as_harvest(g: Record, r: Record, parameters: Record, seed: int) -> int:
    strikes = _strikes(g, parameters)
    if g.question == Question.PURCHASE:
        return _buy(g, parameters, strikes)
    if g.question == Question.ATTACKS:
        a = g.assessments[1]
        eager = strikes or a.size >= parameters.odds * a.enemy
        return int(battle_worth(parameters, a) + eager * parameters.press * a.size > 0)
    origin = g.candidates[0].place
    if is_besieged(g, r, origin):
        return 0
    goal = capital_in_danger(g, r, parameters, origin)
    if goal == NOWHERE:
        goal = (
            _nearest_capital(g, r, origin)
            if strikes
            else _best_target(g, r, parameters, origin, seed)
        )
    return _march(g, r, parameters, goal, strikes)


@compiled
def _strikes(g: Record, parameters: Record) -> bool:
    ours = theirs = 0
    for front in range(MOSCOW_RING):
        ours += g.front_force[g.side, front]
        theirs += g.front_force[1 - g.side, front]
    return bool(g.round >= parameters.patience or ours >= parameters.lead * theirs)


@compiled
def _nearest_capital(g: Record, r: Record, origin: int) -> int:
    found, nearest = NOWHERE, UNREACHABLE
    for power in range(N_POWERS):
        moves = moves_between(g, r, origin, r.capital[power])
        if is_wanted(g, r, power) and moves < nearest:
            found, nearest = r.capital[power], moves
    return found


@compiled
def _best_target(g: Record, r: Record, parameters: Record, origin: int, seed: int) -> int:
    found, best = NOWHERE, -math.inf
    for land in range(N_TERRITORIES):
        closed = r.impassable[land] or g.shared[land] or is_at_peace(g, land)
        if closed or camp_holding(g, land) == g.side:
            continue
        defenders, owner = _defenders(g, r, land), r.owner[land]
        invaded = owner != NOBODY and r.side[owner] == g.side
        ours = g.start_units[origin] + (g.survey.friends[land] if land != origin else 0)
        if ours < parameters.odds * defenders and not invaded:
            continue
        if g.survey.friends[land] > 3 * defenders and land != origin:
            continue  # others have it in hand
        appeal = (
            parameters.greed * r.value[land]
            + parameters.homeland * invaded
            + _JITTER * noise(seed, land)
        )
        appeal += parameters.grain * (owner == RUSSIA and not invaded)
        appeal -= moves_between(g, r, origin, land)
        if appeal > best:
            found, best = land, appeal
    return found if best > -4 else NOWHERE


@compiled
def _defenders(g: Record, r: Record, land: int) -> int:
    if not is_unmobilized(g, r, land):
        return int(g.force[1 - g.side, land])
    ally = aligned_to(g, r, land)
    return 0 if ally != NOBODY and r.side[ally] == g.side else minor_army(r, land)


@compiled
def _march(g: Record, r: Record, parameters: Record, goal: int, strikes: bool) -> int:
    found, best = 0, 0.01
    for index in range(1, g.n_candidates):
        order, a = g.candidates[index], g.assessments[index]
        opens_battle = a.friends == 0 and a.joint == 0
        if opens_battle and not strikes and a.size < parameters.odds * a.enemy:
            continue
        worth = battle_worth(parameters, a) + a.size * parameters.step * moves_nearer(
            g, r, order, goal
        )
        if worth > best:
            found, best = index, worth
    return found


@compiled
def _buy(g: Record, parameters: Record, strikes: bool) -> int:
    """Men to hold ground and boats to raid; guns and fighters in earnest only for the strike."""
    may_declare = g.n_candidates > 1 and g.candidates[1].act == Act.SUBMARINE_WARFARE
    if may_declare and g.camp[USA] == ALLIES:
        return 1
    count, home = g.count[g.power], g.assessments[0]
    choice = 0
    if home.enemy + home.threat <= home.friends:
        raids = g.power == GERMANY and g.round <= _LAST_SUBMARINE_ROUND
        if raids and g.bought[SUBMARINE] == 0 and count[SUBMARINE] < parameters.submarines:
            choice = find_purchase(g, SUBMARINE, False)
        fighter = find_purchase(g, FIGHTER, False)
        if not choice and g.bought[FIGHTER] == 0 and g.assessments[fighter].errand >= 1 - strikes:
            choice = fighter
        if not choice and (2 if strikes else 3) * count[ARTILLERY] < count[INFANTRY]:
            choice = find_purchase(g, ARTILLERY, True)
    return choice or find_purchase(g, INFANTRY, True) or find_purchase(g, INFANTRY, False)
