"""What both held-out scripts read from the map."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.front_distances import is_cut_off
from petrograd.envs.ww1.constants import (
    CENTRAL,
    ERRATA,
    FAR,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NEUTRAL,
    NOWHERE,
    PACE,
    Act,
    MovePass,
    Question,
)
from petrograd.envs.ww1.rules.status import camp_holding

UNREACHABLE = FAR / PACE


@compiled
def is_own_decision(g: Record, r: Record) -> bool:
    """A march, a land battle, or a purchase by a power that needs no ships to reach the war."""
    place = g.candidates[0].place
    if g.question == Question.MOVE:
        return bool(g.cursor // N_PLACES == MovePass.MARCH) and not is_cut_off(g, place)
    if g.question == Question.ATTACKS:
        return bool(g.candidates[0].act == Act.PASS and place < N_TERRITORIES)
    return bool(g.question == Question.PURCHASE) and not is_cut_off(g, r.capital[g.power])


@compiled
def moves_between(g: Record, r: Record, origin: int, goal: int) -> float:
    """By land, and round a Russia that has closed its borders."""
    closed = g.armistice and (g.side == CENTRAL or r.options.revolution == ERRATA)
    return float((g.survey.detours[goal, origin] if closed else r.march[goal, origin]) / PACE)


@compiled
def moves_nearer(g: Record, r: Record, order: Record, goal: int) -> float:
    """From -1 to 1. With no goal, the stack follows the engine's survey of all the fronts."""
    if goal == NOWHERE:
        gained = (g.survey.best_pull[order.target] - g.survey.best_pull[order.place]) / PACE
    else:
        gained = moves_between(g, r, order.place, goal) - moves_between(g, r, order.target, goal)
    return float(min(1.0, max(-1.0, gained)))


@compiled
def is_wanted(g: Record, r: Record, power: int) -> bool:
    """Whether a power's capital is an enemy's, and still to be taken."""
    enemy = r.side[power] != g.side and g.camp[power] != NEUTRAL
    return bool(enemy) and camp_holding(g, r.capital[power]) != g.side


@compiled
def capital_in_danger(g: Record, r: Record, parameters: Record, origin: int) -> int:
    """The nearest capital of the side that would be outnumbered without this stack, if any."""
    found, nearest = NOWHERE, parameters.recall
    for power in range(N_POWERS):
        capital = r.capital[power]
        if g.camp[power] != g.side or r.distance[capital, origin] > nearest:
            continue
        attackers, defenders = 0.0, g.income[power] / 3
        for near in r.nearest[capital]:
            if r.distance[capital, near] > 2:
                break
            weight = 1.0 if r.distance[capital, near] < 2 else 0.5
            attackers += weight * g.force[1 - g.side, near]
            others = g.survey.friends[near] - (g.start_units[near] if near == origin else 0)
            defenders += others * (1.0 if near == capital else 0.7 * weight)
        if attackers > parameters.alarm * defenders:
            found, nearest = capital, r.distance[capital, origin]
    return found


@compiled
def battle_worth(parameters: Record, a: Record) -> float:
    """What the engine expects a move or an attack to win, less what the enemy wins in reply."""
    won = (
        a.trade
        + a.left
        + parameters.land * a.ground
        + parameters.help * a.joint
        + parameters.ring * a.ring
    )
    return float(won - parameters.fear * a.risk - parameters.rear * a.left_risk)


@compiled
def find_purchase(g: Record, kind: int, in_bulk: bool) -> int:
    """The last candidate that buys one unit of a kind, or a mix led by it; or else 0."""
    found = 0
    for index in range(g.n_candidates):
        units, size = g.candidates[index].units, g.assessments[index].size
        dearest = NOWHERE
        for other in range(len(units)):
            dearest = other if units[other] > 0 else dearest
        if dearest == kind and (size > 1) == in_bulk:
            found = index
    return found
