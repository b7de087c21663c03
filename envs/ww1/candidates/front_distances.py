"""Where the active power's armies are wanted.

Every place gets a pull for each front: the best of that front's aims, each valued in paces and
lessened by the march or voyage to it. The survey reads nothing that changes between the start of
a turn and the end of its movement, so a loaded game makes the same one.
"""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.territory_stats import is_capital
from petrograd.envs.ww1.constants import (
    CENTRAL,
    CONTESTED,
    ERRATA,
    FAR,
    MOSCOW_RING,
    N_FRONTS,
    N_PLACES,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    PACE,
    RUSSIA,
)
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.minors import minor_army
from petrograd.envs.ww1.rules.pieces import has_cargo_of
from petrograd.envs.ww1.rules.revolution import is_possible
from petrograd.envs.ww1.rules.status import (
    aligned_to,
    camp_holding,
    enemy_of,
    is_at_peace,
    is_unmobilized,
    neutral_protector,
)

WORTH_SHIPPING = 2 * PACE
_NO_AIM = -FAR

# Aims, in paces. The figures come from a search over games between the scripts.
_GROUND_AIM = 11
_PER_IPC = 3.7
_CAPITAL_AIM = 25
_NEUTRAL_AIM = -10
_ENOUGH = 1.2  # how many enemy units one of ours is taken to answer for


@compiled
def make_survey(g: Record, r: Record) -> None:
    survey = g.survey
    survey.fresh = True
    _list_stacks(g)
    _list_ships(g)
    for territory in range(N_TERRITORIES):
        survey.friends[territory] = _count_friends(g, r, territory)
    survey.pull.fill(-FAR)
    detour = g.armistice and (r.side[g.power] == CENTRAL or r.options.revolution == ERRATA)
    if detour and not survey.detours_known:
        _find_detours(g, r)
    march = survey.detours if detour else r.march
    for territory in range(N_TERRITORIES):
        aim = _aim(g, r, territory)
        if aim > _NO_AIM:
            _spread_on_land(survey.pull[r.front[territory]], march[territory], aim)
            if r.adjacent[r.capital[RUSSIA], territory] and is_possible(g, r):
                _spread_on_land(survey.pull[MOSCOW_RING], march[territory], aim)
    _take_best(survey)
    survey.waiting = 0
    survey.pickup.fill(-FAR)
    if among(g.count[g.power], r.carries) > 0 or is_cut_off(g, r.capital[g.power]):
        _survey_seas(g, r)


@compiled
def _list_stacks(g: Record) -> None:
    stacks, count = g.survey.stacks, 0
    for territory in range(N_TERRITORIES):
        if g.start_units[territory] > 0:
            index = count
            while index > 0 and g.start_units[stacks[index - 1]] < g.start_units[territory]:
                stacks[index] = stacks[index - 1]
                index -= 1
            stacks[index] = territory
            count += 1
    g.survey.n_stacks = count


@compiled
def _list_ships(g: Record) -> None:
    count = 0
    for index in range(g.n_ships):
        ship, g.survey.ships[count] = g.ships[index], index
        count += ship.owner == g.power or has_cargo_of(ship, g.power)
    g.survey.n_ships = count


@compiled
def _spread_on_land(pull: Array, distances: Array, aim: int) -> None:
    # Kept in 16 bits and within fixed bounds, so that it compiles to a few vector instructions.
    for place in range(N_TERRITORIES):
        pull[place] = max(pull[place], np.int16(aim - distances[place]))


@inlined
def _spread_at_sea(pull: Array, distances: Array, aim: int) -> None:
    # It starts two territories early, which no voyage reaches, to fill a whole vector.
    for place in range(N_PLACES - 32, N_PLACES):
        pull[place] = max(pull[place], np.int16(aim - distances[place]))


@compiled
def _take_best(survey: Record) -> None:
    survey.best_pull.fill(-FAR)
    for front in range(N_FRONTS):
        for place in range(N_PLACES):
            survey.best_pull[place] = max(survey.best_pull[place], survey.pull[front, place])


@compiled
def _count_friends(g: Record, r: Record, territory: int) -> int:
    """The side's units there, with the active power's as they stood at the start of the turn."""
    count = int(g.start_units[territory])
    if g.camp[g.power] == NEUTRAL:
        return count + int(g.force[r.side[g.power], territory])
    return count + int(g.force[g.camp[g.power], territory] - g.strength[territory, g.power])


@compiled
def _is_closed(g: Record, r: Record, territory: int) -> bool:
    at_peace = is_at_peace(g, territory) or neutral_protector(g, r, territory) != NOBODY
    return bool(r.impassable[territory] or g.shared[territory] or at_peace)


@inlined
def _aim(g: Record, r: Record, territory: int) -> int:
    """How many paces it is worth marching to this territory."""
    side, value = r.side[g.power], min(r.stake[territory], 6)
    if _is_closed(g, r, territory):
        return _NO_AIM
    if camp_holding(g, territory) == side:
        return _capital_aim(g, r, territory) if is_capital(g, r, territory) else _NO_AIM
    if is_unmobilized(g, r, territory):
        ally = aligned_to(g, r, territory)
        if ally == NOBODY:
            return _NEUTRAL_AIM
        return int(4 * value if r.side[ally] == side else 2 * value)
    aim, need = _GROUND_AIM + _PER_IPC * value, _need(g, r, territory)
    if is_capital(g, r, territory) or r.goal[side, territory]:
        return int(aim + _CAPITAL_AIM + 0.7 * max(need, 0.0))  # it draws armies however many
    return int(aim + need)


@compiled
def _need(g: Record, r: Record, territory: int) -> float:
    """Paces for the enemy's lead in numbers in and around a territory, or against our own."""
    enemies, friends = g.force[enemy_of(r, g.power)], g.survey.friends
    lead = enemies[territory] - _ENOUGH * friends[territory]
    for near in r.lands[territory, : r.n_lands[territory]]:
        lead += 0.5 * (enemies[near] - _ENOUGH * friends[near])
    return float(min(2.0 * PACE, max(-2.0 * PACE, 1.5 * lead)))


@compiled
def _capital_aim(g: Record, r: Record, capital: int) -> int:
    """A capital calls for help when the enemy close to it outnumbers its defenders."""
    enemy = enemy_of(r, g.power)
    danger = -1.0 * g.survey.friends[capital]
    for near in r.nearest[capital, 1:]:
        distance = r.distance[capital, near]
        if distance > 2:
            break
        danger += g.force[enemy, near] * (1.0 if distance == 1 else 0.5)
        danger -= g.survey.friends[near] * 0.35
    return int(min(7.0 * PACE, 3.5 * PACE + 1.5 * danger)) if danger > 0 else _NO_AIM


@compiled
def _find_detours(g: Record, r: Record) -> None:
    """Marching distances that keep out of Russia. They hold until Russia gains land."""
    paces = g.survey.detours
    g.survey.detours_known = True
    for target in range(N_TERRITORIES):
        for origin in range(N_TERRITORIES):
            linked = target == origin or r.adjacent[target, origin]
            paces[target, origin] = r.march[target, origin] if linked else 2 * FAR
    for via in range(N_TERRITORIES):
        if g.control[via] == RUSSIA:
            continue
        for target in range(N_TERRITORIES):
            if target != via and paces[target, via] < FAR:
                _shorten(paces[target], paces[via], paces[target, via])


@compiled
def _shorten(paces: Array, to_via: Array, last_leg: int) -> None:
    for origin in range(len(paces)):
        paces[origin] = min(paces[origin], np.int16(last_leg + to_via[origin]))


@compiled
def is_cut_off(g: Record, territory: int) -> bool:
    """Whether no aim can be reached from it by land."""
    return bool(g.survey.best_pull[territory] == -FAR)


@inlined
def _landing_cost(g: Record, r: Record, coast: int) -> int:
    if _is_closed(g, r, coast):
        return 2 * FAR
    defenders = g.force[enemy_of(r, g.power), coast] - g.survey.friends[coast]
    if is_unmobilized(g, r, coast):
        ally = aligned_to(g, r, coast)
        friendly = ally != NOBODY and r.side[ally] == r.side[g.power]
        defenders = 0 if friendly else minor_army(r, coast) + 2
    return PACE // 2 + min(max(int(defenders), 0) * 2, 6 * PACE)


@compiled
def _survey_seas(g: Record, r: Record) -> None:
    """Carry each front's pull out to sea, and draw empty transports to waiting troops."""
    survey, voyage = g.survey, r.voyage[r.side[g.power]]
    shore = g.scratch.shore
    for zone in range(N_TERRITORIES, N_PLACES):
        shore.fill(_NO_AIM)
        for coast in r.lands[zone, : r.n_lands[zone]]:
            if is_cut_off(g, coast):
                continue
            cost = _landing_cost(g, r, coast)
            for front in range(N_FRONTS):
                shore[front] = max(shore[front], survey.pull[front, coast] - cost)
        for front in range(N_FRONTS):
            if shore[front] > survey.pull[front, zone]:
                _spread_at_sea(survey.pull[front], voyage[zone], shore[front])
    _take_best(survey)
    for coast in range(N_TERRITORIES):
        _call_for_transports(g, r, coast)


@compiled
def _call_for_transports(g: Record, r: Record, coast: int) -> None:
    survey, capital, troops = g.survey, r.capital[g.power], g.start_units[coast]
    if troops == 0 and coast != capital:
        return
    if is_cut_off(g, capital) and r.distance[capital, coast] <= 2 and r.owner[coast] == g.power:
        survey.waiting += troops
        troops += 4 if coast == capital else 0  # next turn's recruits
    if troops == 0 or g.control[coast] == CONTESTED:
        return
    for zone in r.seas[coast, : r.n_seas[coast]]:
        if survey.best_pull[zone] - survey.best_pull[coast] >= WORTH_SHIPPING:
            voyage = r.voyage[r.side[g.power], zone]
            _spread_at_sea(survey.pickup, voyage, 2 * min(troops, 12))


@compiled
def moves_gained(before: float, after: float) -> float:
    """A change of pull in moves, two at most either way."""
    return min(2.0, max(-2.0, (after - before) / PACE))
