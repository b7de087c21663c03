"""The exact odds of one battle, by enumerating every number of hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.constants import (
    N_KINDS,
    NOBODY,
)
from petrograd.envs.ww1.rules.volleys import firing_line, plain_line
from petrograd.envs.ww1.text.unit_lists import read_units

MAX_FORCE = 1000
MAX_FIGHTERS = 100


class Ship(NamedTuple):
    kind: int
    damaged: bool = False
    cargo: tuple[int, ...] = ()  # the kinds aboard
    owner: int = NOBODY  # whose prices count


class Force(NamedTuple):
    units: Array
    cost: Array  # of each kind

    @property
    def price(self) -> int:
        return int(self.units @ self.cost)


@dataclass(frozen=True)
class Odds:
    captured: float  # no defender left, and some attacker
    contested: float
    repelled: float  # no attacker left
    attacker_losses: float  # expected, in IPCs, with the cheapest casualties taken
    defender_losses: float


def battle_odds(attacker: str, defender: str, setup: Setup) -> Odds:
    """Forces are typed as in "6 infantry, 2 artillery". Losses count at the usual prices."""
    r = setup.rules[0]
    attackers, defenders = (
        _read_force(r, "attacker", attacker),
        _read_force(r, "defender", defender),
    )
    none = np.zeros_like(attackers)
    return land_odds(r, Force(attackers, r.usual_cost), Force(defenders, r.usual_cost), none, none)


def land_odds(r: Record, attackers: Force, defenders: Force, landed: Array, barrage: Array) -> Odds:
    """C5-C12, A3-A8. Of the attackers, `landed` come from the sea, behind `barrage`'s ships."""
    shells = _volley(r, barrage, r.bombards, r.attack)
    strike = _capped(_volley(r, defenders.units, r.strikes_landings, r.defence), landed.sum())
    remnants = _after_hits(r, attackers, landed)
    figures = np.zeros(5)
    for hits, chance in enumerate(strike):
        if chance:
            ashore = remnants[min(hits, len(remnants) - 1)]
            figures += chance * _air_and_ground(r, ashore, defenders, shells)
            figures[3] += chance * (attackers.price - ashore.price)
    return Odds(*figures.tolist())


def _losses_in_order(r: Record, force: Force, exposed: Array) -> list[int]:
    """H12, C12: the kinds of the `exposed` units, cheapest first, one infantry last or never."""
    cheapest_first = np.argsort(force.cost, kind="stable")
    kinds: list[int] = np.repeat(cheapest_first, exposed[cheapest_first]).tolist()
    infantry = [index for index, kind in enumerate(kinds) if r.counts_as_infantry[kind]]
    if infantry and len(infantry) == force.units @ r.counts_as_infantry:
        last = kinds.pop(infantry[-1])
        kinds += [last] * bool(exposed.sum() == force.units.sum())
    return kinds


def _after_hits(r: Record, force: Force, exposed: Array) -> list[Force]:
    """The force after 0, 1, 2... hits on those of its units that are `exposed`."""
    forces = [force]
    for kind in _losses_in_order(r, force, exposed):
        forces.append(
            force._replace(units=forces[-1].units - (np.arange(N_KINDS) == kind).astype(np.int32))
        )
    return forces


def _air_and_ground(r: Record, attackers: Force, defenders: Force, shells: Array) -> Array:
    if not attackers.units.any():  # A8
        killed = _capped(shells, defenders.units.sum())
        return np.array([0, 0, 1, 0, killed @ _cost_of_losses(r, defenders)])
    figures = np.zeros(5)
    ours, theirs = (_after_hits(r, each, each.units * r.flies) for each in (attackers, defenders))
    chances = _air_battle(r, ours, theirs)
    for taken, dealt in np.argwhere(chances):
        outcome = _one_round(r, ours[taken], theirs[dealt], shells)
        outcome[3:] += attackers.price - ours[taken].price, defenders.price - theirs[dealt].price
        figures += chances[taken, dealt] * outcome
    return figures


def _read_force(r: Record, role: str, text: str) -> Array:
    with error_context(role):
        units = np.array(read_units(r, text), np.int32)
    if units @ r.is_ship:
        raise InputError(f"{role}: ships take no part in a land battle")
    if not units @ r.counts_as_infantry:
        raise InputError(f"{role}: a force on land needs at least one infantry (rule U11)")
    if not is_small_enough(r, units):
        raise InputError(f"{role}: at most {MAX_FORCE} units, {MAX_FIGHTERS} of them fighters")
    return units


def is_small_enough(r: Record, units: Array) -> bool:
    return bool(units.sum() <= MAX_FORCE and units @ r.flies <= MAX_FIGHTERS)


def _volley(r: Record, units: Array, ability: Array, values: Array) -> Array:
    line = np.zeros((2 * N_KINDS, 2), np.int32)
    return _hits(r, line[: plain_line(units.astype(np.int32), ability, values, line)])


def _hits(r: Record, line: Array) -> Array:
    """The chance of each number of hits from a line of dice."""
    rows = [(dice, min(hits_on, 6)) for dice, hits_on in line.tolist() if dice]
    if r.options.low_luck:  # H29
        sure, odd = divmod(sum(dice * hits_on for dice, hits_on in rows), 6)
        return np.append(np.zeros(sure), _binomial(1, odd))
    chances = np.ones(1)
    for dice, hits_on in rows:
        chances = np.convolve(chances, _binomial(dice, hits_on))
    return chances


@lru_cache(maxsize=1024)
def _binomial(dice: int, hits_on: int) -> Array:
    if dice <= 1:
        return np.array([1 - hits_on / 6, hits_on / 6] if dice else [1.0])
    return np.convolve(_binomial(dice // 2, hits_on), _binomial(dice - dice // 2, hits_on))


def _capped(chances: Array, units: int) -> Array:
    """The chance of each number of casualties from 0 to `units`: surplus hits are lost (C11)."""
    return np.bincount(np.minimum(np.arange(len(chances)), units), chances, units + 1)


def _air_battle(r: Record, ours: list[Force], theirs: list[Force]) -> Array:
    """C6: the chance of each pair of losses, from each side after so many."""
    fire = [_volley(r, force.units, r.flies, r.attack) for force in ours[:-1]]
    reply = [_volley(r, force.units, r.flies, r.defence) for force in theirs[:-1]]
    return _fought_out(fire, reply, (len(ours), len(theirs)))


def _fought_out(fire: list[Array], reply: list[Array], shape: tuple[int, int]) -> Array:
    """The chance of each pair of hits taken, once a side has no more fire.

    `fire` and `reply` are each side's volley after so many hits.
    """
    chances = np.zeros(shape)
    chances[0, 0] = 1.0
    for taken, dealt in np.ndindex(len(fire), len(reply)):
        more = np.outer(
            _capped(reply[dealt], shape[0] - 1 - taken), _capped(fire[taken], shape[1] - 1 - dealt)
        )
        more[0, 0] = 0.0  # a round without a hit is rolled again
        share, chances[taken, dealt] = chances[taken, dealt] / more.sum(), 0.0
        chances[taken:, dealt:] += share * more
    return chances


def _fire(r: Record, units: Array, attacking: bool) -> Array:
    line = np.zeros((2 * N_KINDS, 2), np.int32)
    return _hits(r, line[: firing_line(r, units, attacking, line)])


def _one_round(r: Record, attackers: Force, defenders: Force, shells: Array) -> Array:
    killed = _capped(np.convolve(_fire(r, attackers.units, True), shells), defenders.units.sum())
    hits, absorbed = _fire(r, defenders.units, False), attackers.units @ r.absorbs_hit  # C10
    uncancelled = np.bincount(np.maximum(np.arange(len(hits)) - absorbed, 0), hits)
    lost = _capped(uncancelled, attackers.units.sum())
    survives = lost[:-1].sum()
    outcomes = [killed[-1] * survives, killed[:-1].sum() * survives, lost[-1]]
    return np.array(
        [*outcomes, lost @ _cost_of_losses(r, attackers), killed @ _cost_of_losses(r, defenders)]
    )


def _cost_of_losses(r: Record, force: Force) -> Array:
    """The price of 0, 1, 2... casualties."""
    return np.cumsum([0, *force.cost[_losses_in_order(r, force, force.units)]])


def sea_odds(r: Record, attackers: Sequence[Ship], defenders: Sequence[Ship]) -> Odds:
    """B3-B10: a battle fought to the end as H12 fights it. `captured` is a zone swept clear."""
    fire, bills = _fleet(r, attackers, r.attack)
    reply, prices = _fleet(r, defenders, r.defence)
    chances, mine = _fought_out(fire, reply, (len(bills), len(prices))), len(fire)
    won = chances[:mine].sum()
    destroyed = won * prices[-1] + chances[mine:].sum(axis=0) @ prices  # B9
    lost = chances.sum(axis=1) @ bills
    return Odds(float(won), 0.0, float(chances[mine:].sum()), float(lost), float(destroyed))


def _fleet(r: Record, ships: Sequence[Ship], values: Array) -> tuple[list[Array], Array]:
    """After 0, 1, 2... hits: the fire of the warships left, and the price of all that is sunk."""
    sturdy = sum(bool(r.absorbs_hit[ship.kind]) and not ship.damaged for ship in ships)  # U9
    costs = [r.usual_cost if ship.owner == NOBODY else r.cost[ship.owner] for ship in ships]
    victims = sorted(
        zip(ships, costs, strict=True),
        key=lambda pair: (
            (0, pair[1][pair[0].kind]) if r.is_warship[pair[0].kind] else (1, len(pair[0].cargo))
        ),
    )
    warships = [ship.kind for ship, _ in victims if r.is_warship[ship.kind]]
    fire = [
        _volley(r, np.bincount(warships[sunk:], minlength=N_KINDS), r.is_warship, values)
        for sunk in range(len(warships))
    ]
    prices = [cost[[ship.kind, *ship.cargo]].sum() for ship, cost in victims]  # S12
    return fire[:1] * sturdy + fire, np.cumsum([0] * (1 + sturdy) + prices)
