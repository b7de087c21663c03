"""A place and its surroundings, as the deciding power sees them, and sums of them by front."""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.territory_stats import is_capital
from petrograd.envs.ww1.constants import (
    CENTRAL,
    CONTESTED,
    N_FRONTS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NEUTRAL,
    OVERSEAS,
)
from petrograd.envs.ww1.observation.features import FRONT_DETAILS, PLACE, put
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.status import camp_holding, present

_NO_FRONT = 8  # moves; further than this counts as no further
_PINNED = 0.3  # what a unit in a contested territory counts for next door (M3)
_CAPITALS = list(PLACE).index("near_austria")
_FRONT_WIDTH = len(FRONT_DETAILS)


@compiled
def find_fronts(g: Record, r: Record) -> None:
    """For each side, the moves from every territory to the nearest that its enemy is in."""
    g.scratch.to_front.fill(_NO_FRONT)
    for territory in range(N_TERRITORIES):
        holder = camp_holding(g, territory)
        if g.shared[territory] or r.value[territory] == 0 == g.force[CENTRAL, territory]:
            continue
        for side in range(2):
            if holder == 1 - side or g.force[1 - side, territory] > 0:
                _draw_nearer(g.scratch.to_front[side], r.distance[territory])


@inlined
def _draw_nearer(moves: Array, distances: Array) -> None:
    for territory in range(N_TERRITORIES):
        moves[territory] = min(moves[territory], distances[territory])


@compiled
def ratio_of(own: float, enemy: float) -> float:
    return (own - enemy) / (own + enemy + 2.0)


@compiled
def _free_share(g: Record, side: int, territory: int) -> float:
    return _PINNED if g.force[1 - side, territory] > 0 else 1.0


@compiled
def largest_enemy(g: Record, r: Record, side: int, place: int) -> float:
    """The most units that one enemy power could attack a place with, from there and next door."""
    largest = 0.0
    for power in range(N_POWERS):
        if g.camp[power] != 1 - side:
            continue
        count = 1.0 * g.strength[place, power]
        for near in r.lands[place, : r.n_lands[place] if place < N_TERRITORIES else 0]:
            count += g.strength[near, power] * _free_share(g, 1 - side, near)
        largest = max(largest, count)
    return largest


@compiled
def own_and_allies(g: Record, r: Record, side: int, place: int) -> tuple[float, float]:
    """The active power's units there, if it is of this side, and the side's others."""
    if r.side[g.power] != side:
        return 0.0, 1.0 * g.force[side, place]
    ashore = g.strength[place, g.power]
    own = present(g, place) if place < N_TERRITORIES else ashore
    return 1.0 * own, 1.0 * (g.force[side, place] - ashore * (g.camp[g.power] == side))


@compiled
def describe_place(g: Record, r: Record, side: int, place: int, out: Array) -> None:
    """The columns of PLACE, not yet squashed. A sea zone's neighbours are its coasts."""
    (own, allies), enemy = own_and_allies(g, r, side, place), 1.0 * g.force[1 - side, place]
    largest = largest_enemy(g, r, side, place)
    enemy_near = friends_near = unmoved = fliers_near = 0.0
    for near in r.lands[place, : r.n_lands[place]]:
        friends_near += g.force[side, near] * _free_share(g, side, near)
        unmoved += total(g.unmoved[near]) if g.start_units[near] else 0
        if g.force[1 - side, near] > 0:
            enemy_near += g.force[1 - side, near] * _free_share(g, 1 - side, near)
            fliers_near += among(g.camp_units[1 - side, near], r.flies)
    friends, foes = g.camp_units[side, place], g.camp_units[1 - side, place]
    stake, held, contested, capital, to_front = _standing_of(g, r, side, place)
    put(out, 0, (
        own, allies, enemy, largest, enemy_near, friends_near, unmoved,
        _two_moves_off(g.force[1 - side], r.distance[place]),
        _two_moves_off(g.force[side], r.distance[place]), ratio_of(own + allies, largest),
        stake, held, contested, capital, to_front,
        1.0 * among(friends, r.air_bonus), 1.0 * among(friends, r.flies),
        1.0 * among(foes, r.air_bonus), 1.0 * among(foes, r.flies), fliers_near,
        1.0 * among(foes, r.carries),
    ))  # fmt: skip
    for power in range(OVERSEAS):
        home = r.capital[power] if place < N_TERRITORIES else r.home_zone[power]
        out[_CAPITALS + power] = max(0.0, 1 - r.distance[home, place] / 5)


@compiled
def _two_moves_off(force: Array, distances: Array) -> float:
    count = np.int32(0)
    for place in range(N_PLACES):
        count += force[place] if distances[place] == 2 else np.int32(0)
    return float(count)


@compiled
def _standing_of(
    g: Record, r: Record, side: int, place: int
) -> tuple[float, float, float, float, float]:
    if place >= N_TERRITORIES:
        moves = _NO_FRONT
        for coast in r.lands[place, : r.n_lands[place]]:
            moves = min(moves, int(g.scratch.to_front[side, coast]))
        return 0.0, 0.0, 0.0, 0.0, 1.0 * moves
    capital = _sign(r.side[r.owner[place]], side) if is_capital(g, r, place) else 0.0
    return (
        1.0 * r.stake[place], _sign(camp_holding(g, place), side),
        1.0 * (g.control[place] == CONTESTED), capital, 1.0 * g.scratch.to_front[side, place],
    )  # fmt: skip


@compiled
def _sign(camp: int, side: int) -> float:
    return 0.0 if camp == NEUTRAL else 1.0 if camp == side else -1.0


@compiled
def sum_fronts(g: Record, r: Record, side: int, out: Array) -> None:
    """The columns of FRONT_DETAILS for each front. They change with each march, as a value must."""
    out[: (N_FRONTS - 1) * _FRONT_WIDTH].fill(0)
    for territory in range(N_TERRITORIES):
        own, enemy = g.force[side, territory], g.force[1 - side, territory]
        at = r.front[territory] * _FRONT_WIDTH
        if own + enemy == 0:
            out[at] += r.stake[territory] * _sign(camp_holding(g, territory), side)
            continue
        out[at] += r.stake[territory] * (own - enemy) / (own + enemy)
        out[at + 1] += min(0.45 * own, enemy) - min(0.45 * enemy, own)
        if own > 0 and g.scratch.to_front[side, territory] <= 1:
            out[at + 2] += _exposure(g, r, side, territory)
        if enemy > 0 and g.scratch.to_front[1 - side, territory] <= 1:
            out[at + 3] += _exposure(g, r, 1 - side, territory)


@compiled
def _exposure(g: Record, r: Record, side: int, territory: int) -> float:
    """Roughly, the units that a side loses there, beyond those that it kills, if it is attacked."""
    defenders, attackers = 1.0 * g.force[side, territory], 1.0 * g.force[1 - side, territory]
    for near in r.lands[territory, : r.n_lands[territory]]:
        attackers += g.force[1 - side, near] * _free_share(g, 1 - side, near)
    return max(0.0, min(defenders, 0.45 * attackers) - min(attackers, 0.5 * defenders))
