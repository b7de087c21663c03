"""The exact odds of one battle, by enumerating every number of hits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    BATTLESHIP,
    FIGHTER,
    INFANTRY,
    N_ARMY_KINDS,
    TANK,
    TRANSPORT,
)
from petrograd.envs.ww1.rules.land_combat import firing_line
from petrograd.envs.ww1.text.unit_lists import read_units

MAX_FORCE = 1000
MAX_FIGHTERS = 100


class Ship(NamedTuple):
    kind: int
    damaged: bool = False
    cargo: tuple[int, ...] = ()  # the kinds aboard


@dataclass(frozen=True)
class Odds:
    captured: float  # no defender left, and some attacker
    contested: float
    repelled: float  # no attacker left
    attacker_losses: float  # expected, in IPCs, with the cheapest casualties taken
    defender_losses: float


def battle_odds(attacker: str, defender: str, setup: Setup) -> Odds:
    """Forces are typed as in "6 infantry, 2 artillery"."""
    attackers, defenders = _read_force("attacker", attacker), _read_force("defender", defender)
    return land_odds(setup.rules[0], attackers, defenders, np.zeros_like(attackers), 0)


def land_odds(r: Record, attackers: Array, defenders: Array, landed: Array, barrage: int) -> Odds:
    """C5-C12, A3-A8. Of the attackers, `landed` come from the sea, behind `barrage` battleships."""
    shells = _hits([(barrage, r.attack[BATTLESHIP])])
    strike = _capped(_hits([(defenders[ARTILLERY], r.defence[ARTILLERY])]), landed.sum())
    remnants = list(_after_strike(r, attackers, landed))
    figures = np.zeros(5)
    for hits, chance in enumerate(strike):
        if chance:
            ashore = remnants[min(hits, len(remnants) - 1)]
            figures += chance * _air_and_ground(r, ashore, defenders, shells)
            figures[3] += chance * ((attackers - ashore) @ r.cost)
    return Odds(*figures.tolist())


def _after_strike(r: Record, attackers: Array, landed: Array) -> Iterator[Array]:
    """A7, A8: the attackers after 0, 1, 2... hits on the cheapest of the landing force."""
    force, exposed = attackers.copy(), landed.copy()
    while True:
        yield force.copy()
        last_infantry = force[INFANTRY] == 1 < force.sum()
        kinds = [k for k in np.flatnonzero(exposed) if k != INFANTRY or not last_infantry]
        if not kinds:
            return
        cheapest = min(kinds, key=lambda kind: r.cost[kind])
        force[cheapest] -= 1
        exposed[cheapest] -= 1


def _air_and_ground(r: Record, attackers: Array, defenders: Array, shells: Array) -> Array:
    if not attackers.any():  # A8
        killed = _capped(shells, defenders.sum())
        return np.array([0, 0, 1, 0, killed @ _cost_of_losses(r, defenders)])
    figures = np.zeros(5)
    survivors = _air_battle(r, attackers[FIGHTER], defenders[FIGHTER])
    for mine, theirs in np.argwhere(survivors):
        shot_down = (attackers[FIGHTER] - mine, defenders[FIGHTER] - theirs)
        forces = np.array([attackers, defenders])
        forces[:, FIGHTER] = mine, theirs
        outcome = _one_round(r, forces[0], forces[1], shells)
        outcome[3:] += np.multiply(shot_down, r.cost[FIGHTER])
        figures += survivors[mine, theirs] * outcome
    return figures


def _read_force(role: str, text: str) -> Array:
    with error_context(role):
        units = np.array(read_units(text), np.int32)
    if units[N_ARMY_KINDS:].any():
        raise InputError(f"{role}: ships take no part in a land battle")
    if not units[INFANTRY]:
        raise InputError(f"{role}: a force on land needs at least one infantry (rule U11)")
    if units.sum() > MAX_FORCE or units[FIGHTER] > MAX_FIGHTERS:
        raise InputError(f"{role}: at most {MAX_FORCE} units, {MAX_FIGHTERS} of them fighters")
    return units


def _hits(rows: list[tuple[int, int]]) -> Array:
    """The chance of each number of hits, from rows of (dice, what they hit on)."""
    chances = np.ones(1)
    for dice, hits_on in rows:
        chances = np.convolve(chances, _binomial(int(dice), min(int(hits_on), 6)))
    return chances


@lru_cache(maxsize=1024)
def _binomial(dice: int, hits_on: int) -> Array:
    if dice <= 1:
        return np.array([1 - hits_on / 6, hits_on / 6] if dice else [1.0])
    return np.convolve(_binomial(dice // 2, hits_on), _binomial(dice - dice // 2, hits_on))


def _capped(chances: Array, units: int) -> Array:
    """The chance of each number of casualties from 0 to `units`: surplus hits are lost (C11)."""
    return np.bincount(np.minimum(np.arange(len(chances)), units), chances, units + 1)


def _air_battle(r: Record, attacking: int, defending: int) -> Array:
    """C6: the chance of each pair of surviving fighters."""
    chances = np.zeros((attacking + 1, defending + 1))
    chances[attacking, defending] = 1.0
    attacks = [_hits([(count, r.attack[FIGHTER])]) for count in range(attacking + 1)]
    defences = [_hits([(count, r.defence[FIGHTER])]) for count in range(defending + 1)]
    for mine in range(attacking, 0, -1):
        for theirs in range(defending, 0, -1):
            losses = np.outer(_capped(defences[theirs], mine), _capped(attacks[mine], theirs))
            losses[0, 0] = 0.0  # a round without a hit is rolled again
            share, chances[mine, theirs] = chances[mine, theirs] / losses.sum(), 0.0
            chances[: mine + 1, : theirs + 1] += share * losses[::-1, ::-1]
    return chances


def _fire(r: Record, units: Array, attacking: bool) -> Array:
    line = np.zeros((6, 2), np.int32)
    firing_line(r, units, attacking, bool(units[FIGHTER]), line)
    return _hits([(dice, hits_on) for dice, hits_on in line.tolist()])


def _one_round(r: Record, attackers: Array, defenders: Array, shells: Array) -> Array:
    killed = _capped(np.convolve(_fire(r, attackers, True), shells), defenders.sum())
    hits = _fire(r, defenders, False)
    uncancelled = np.bincount(np.maximum(np.arange(len(hits)) - attackers[TANK], 0), hits)  # C10
    lost = _capped(uncancelled, attackers.sum())
    survives = lost[:-1].sum()
    outcomes = [killed[-1] * survives, killed[:-1].sum() * survives, lost[-1]]
    return np.array(
        [*outcomes, lost @ _cost_of_losses(r, attackers), killed @ _cost_of_losses(r, defenders)]
    )


def _cost_of_losses(r: Record, units: Array) -> Array:
    """The price of 0, 1, 2... casualties, the cheapest first and one infantry last (C12)."""
    costs = np.repeat(r.cost, units)
    return np.cumsum([0, *sorted(costs[1:]), costs[0]])


def sea_odds(r: Record, attackers: Sequence[Ship], defenders: Sequence[Ship]) -> Odds:
    """B3-B10: a battle fought to the end as H12 fights it. `captured` is a zone swept clear."""
    fire, bills = _fleet(r, attackers, r.attack)
    reply, prices = _fleet(r, defenders, r.defence)
    mine, theirs = len(fire), len(reply)  # the hits that each side's warships can take
    chances = np.zeros((len(bills), len(prices)))  # by the hits taken
    chances[0, 0] = 1.0
    for taken, dealt in np.ndindex(mine, theirs):
        more = np.outer(
            _capped(reply[dealt], len(bills) - 1 - taken),
            _capped(fire[taken], len(prices) - 1 - dealt),
        )
        more[0, 0] = 0.0  # a round without a hit is rolled again
        share, chances[taken, dealt] = chances[taken, dealt] / more.sum(), 0.0
        chances[taken:, dealt:] += share * more
    won = chances[:mine].sum()
    destroyed = won * prices[-1] + chances[mine:].sum(axis=0) @ prices  # B9
    lost = chances.sum(axis=1) @ bills
    return Odds(float(won), 0.0, float(chances[mine:].sum()), float(lost), float(destroyed))


def _fleet(r: Record, ships: Sequence[Ship], values: Array) -> tuple[list[Array], Array]:
    """After 0, 1, 2... hits: the fire of the warships left, and the price of all that is sunk."""
    sturdy = ships.count(Ship(BATTLESHIP))  # U9
    victims = sorted(ships, key=lambda s: (s.kind == TRANSPORT, r.cost[s.kind], len(s.cargo)))
    warships = [ship.kind for ship in victims if ship.kind != TRANSPORT]
    fire = [_hits([(1, values[kind]) for kind in warships[n:]]) for n in range(len(warships))]
    prices = [r.cost[[ship.kind, *ship.cargo]].sum() for ship in victims]  # S12
    return fire[:1] * sturdy + fire, np.cumsum([0] * (1 + sturdy) + prices)
