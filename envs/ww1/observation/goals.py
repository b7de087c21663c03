"""What each candidate does to the chances of taking and of keeping the territories that win.

`now` counts the units that would then be there. `outlook` counts also those that could still come
this turn, so it falls as soon as one stack fails to join in what only several can do.
"""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.builder import army_in
from petrograd.envs.ww1.candidates.land_estimates import Army, army_of, joined
from petrograd.envs.ww1.candidates.territory_stats import LANDERS, read_territory
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    INFANTRY,
    N_PLACES,
    N_TERRITORIES,
    NEUTRAL,
    Act,
    MovePass,
    Question,
)
from petrograd.envs.ww1.observation.features import put
from petrograd.envs.ww1.observation.goal_chances import (
    add_freed_threat,
    goal_at,
    is_goal,
    standing_at,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import add_force, among, total
from petrograd.envs.ww1.rules.movement import is_pinned
from petrograd.envs.ww1.rules.pieces import price
from petrograd.envs.ww1.rules.status import camp_holding, refusal_to_enter

_WAR_NOW, _WAR_OUTLOOK, _GOAL_NOW, _GOAL_OUTLOOK = range(4)


@compiled
def observe_goals(g: Record, r: Record, columns: Array) -> None:
    """`columns` has those four for each candidate."""
    for index in range(len(columns)):
        put(columns[index], 0, (0.0, 0.0, 0.0, 0.0))
    if g.question not in (Question.PURCHASE, Question.MOVE, Question.ATTACKS, Question.PLACEMENT):
        return
    for territory in range(N_TERRITORIES):
        if not (r.goal[CENTRAL, territory] | r.goal[ALLIES, territory] | r.revolution_wins):
            continue
        wanted = is_goal(g, r, CENTRAL, territory) or is_goal(g, r, ALLIES, territory)
        if wanted and _is_concerned(g, r, territory, len(columns)):
            _weigh_goal(g, r, territory, columns)
    for index in range(len(columns)):
        for column in range(4):
            columns[index, column] = min(1.0, max(-1.0, columns[index, column]))


@compiled
def _is_concerned(g: Record, r: Record, territory: int, count: int) -> bool:
    if g.question in (Question.PURCHASE, Question.PLACEMENT):
        return bool(territory == r.capital[g.power])
    place = g.candidates[0].place
    if place < 0 or refusal_to_enter(g, r, territory) != no.LEGAL:
        return False
    if place >= N_TERRITORIES:
        return _is_in_reach(r, place, territory, r.transport_move + r.warship_move)
    for order in g.candidates[:count]:
        if order.target == territory:
            return True
    return bool(r.adjacent[place, territory] and g.question == Question.MOVE)


@compiled
def _is_in_reach(r: Record, zone: int, territory: int, moves: int) -> bool:
    for shore in r.seas[territory, : r.n_seas[territory]]:
        if r.distance[zone, shore] <= moves:
            return True
    return False


@compiled
def _weigh_goal(g: Record, r: Record, territory: int, columns: Array) -> None:
    site, camp = g.scratch.there, camp_holding(g, territory)
    holder = 0 if camp == NEUTRAL else 1 if camp == g.side else -1
    read_territory(g, r, g.power, territory, site)
    add_freed_threat(g, r, territory, site)
    if holder == 1 and site.enemy + site.threat == 0:
        return
    goal, there = goal_at(g, r, territory), army_in(g, r, territory)
    everyone = joined(there, _joiners(g, r, territory), 1.0)
    bought, affordable = _recruits(g, r, territory, g.candidates[0], False)
    now = standing_at(site, goal, holder, there, bought, -1)
    outlook = standing_at(site, goal, holder, everyone, affordable, -1)
    for index in range(len(columns)):
        order, out = g.candidates[index], columns[index]
        army, comes, could_come = _change(g, r, territory, index)
        recruits, most = _recruits(g, r, territory, order, True)
        declares = g.question == Question.ATTACKS and order.place == territory
        attack = int(order.act == Act.ATTACK) if declares else -1
        sunk = _landers_sunk(g, r, territory, index)
        site.threat, site.threat_hits = site.threat - sunk, site.threat_hits - 0.35 * sunk
        if comes or sunk or declares or recruits != bought:
            war, part = standing_at(
                site, goal, holder, joined(there, army, comes), recruits, attack
            )
            out[_WAR_NOW] += war - now[0]
            out[_GOAL_NOW] += part - now[1]
        if could_come or sunk or declares or most != affordable:
            army = joined(everyone, army, could_come)
            war, part = standing_at(site, goal, holder, army, most, attack)
            out[_WAR_OUTLOOK] += war - outlook[0]
            out[_GOAL_OUTLOOK] += part - outlook[1]
        site.threat, site.threat_hits = site.threat + sunk, site.threat_hits + 0.35 * sunk


@compiled
def _can_join(g: Record, r: Record, origin: int, territory: int) -> bool:
    marching = g.question == Question.PURCHASE or (
        g.question == Question.MOVE and g.cursor < MovePass.FLY * N_PLACES
    )
    return bool(
        marching and r.adjacent[origin, territory] and not is_pinned(g, r, origin, territory, 0)
    )


@compiled
def _joiners(g: Record, r: Record, territory: int) -> Army:
    """The units next door whose turn to march is still to come."""
    force = g.scratch.joiners
    force.fill(0)
    first = max(0, g.cursor - MovePass.MARCH * N_PLACES) if g.question == Question.MOVE else 0
    for origin in g.survey.stacks[first : g.survey.n_stacks]:
        if _can_join(g, r, origin, territory):
            add_force(g.unmoved[origin], 1, force)
    return army_of(r, force)


@compiled
def _recruits(
    g: Record, r: Record, territory: int, order: Record, after: bool
) -> tuple[float, float]:
    """The land units bought for a capital, and the most that there could be; `after` an order."""
    if territory != r.capital[g.power] or g.captured[g.power]:
        return 0.0, 0.0
    bought, money = among(g.bought, r.is_land_unit), int(g.treasury[g.power])
    if after and order.act == Act.BUY:
        bought += among(order.units, r.is_land_unit)
        money -= price(r, g.power, order.units)
    elif after and order.act == Act.PLACE and order.place != territory:
        bought -= among(order.units, r.is_land_unit)
    buying = g.question == Question.PURCHASE and not (after and order.act == Act.DEFAULT)
    return 1.0 * bought, 1.0 * (bought + buying * (money // r.cost[g.power, INFANTRY]))


@compiled
def _change(g: Record, r: Record, territory: int, index: int) -> tuple[Army, float, float]:
    """The army that a candidate moves, and 1 or -1 if it so comes or goes; now, and at best."""
    order, move_pass = g.candidates[index], g.cursor // N_PLACES
    origin, target, army = order.place, order.target, army_of(r, order.units)
    if g.question != Question.MOVE:
        return army, 0.0, 0.0
    if move_pass in (MovePass.LADEN, MovePass.EMPTY):
        return _cargo(g, r, territory, index), 0.0, 1.0 * r.adjacent[target, territory]
    joins = origin < N_TERRITORIES and _can_join(g, r, origin, territory)
    if order.act == Act.PASS:
        lapses = joins and move_pass == MovePass.MARCH
        return army_of(r, g.unmoved[origin]) if lapses else army, 0.0, -1.0 * lapses
    comes = 1.0 * (target == territory) - 1.0 * (origin == territory)
    reach = r.transport_move if move_pass == MovePass.LOAD else 0
    sails = (
        order.act == Act.EMBARK
        and origin != territory
        and _is_in_reach(r, target, territory, reach)
    )
    return army, comes, comes - joins + sails


@compiled
def _cargo(g: Record, r: Record, territory: int, index: int) -> Army:
    """What transports could land from their new zone, taken for infantry."""
    troops = (
        1.0 * g.assessments[max(index, 1)].size
    )  # the first candidate keeps them where they are
    if g.cursor // N_PLACES == MovePass.EMPTY:
        zone, waiting = g.candidates[index].target, 0
        for coast in r.lands[zone, : r.n_lands[zone]]:
            if coast != territory and not _can_join(g, r, coast, territory):
                waiting += total(g.unmoved[coast])
        troops = min(2 * troops, waiting)
    attack, defence = troops * r.attack[INFANTRY], troops * r.defence[INFANTRY]
    return Army(troops, troops, attack, defence, 0.0, troops, 0.0, 0.0, 0.0)


@compiled
def _landers_sunk(g: Record, r: Record, territory: int, index: int) -> float:
    """The seaborne threat to a capital that an attack on the enemy's transports would remove."""
    order = g.candidates[index]
    if order.act not in (Act.CONVOY, Act.ATTACK) or order.target < N_TERRITORIES:
        return 0.0
    berths = among(g.camp_units[1 - g.side, order.target], r.carries)
    if berths == 0 or not _is_in_reach(r, order.target, territory, r.transport_move):
        return 0.0
    return float(min(g.scratch.there.threat, LANDERS * berths) * g.assessments[index].clears)
