"""What the active power may attack this turn, and what it must."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.ww1.analysis.forecast import Battle, compulsory, land_prospect, sea_battle
from petrograd.envs.ww1.analysis.legality import why_not
from petrograd.envs.ww1.constants import (
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    Act,
    Step,
)
from petrograd.envs.ww1.rules.status import is_yet_to_enter
from petrograd.envs.ww1.text.executor import OrderExecutor


class Attack(NamedTuple):
    battle: Battle
    is_optional: bool
    named: int  # the neutral power that its order must name, or NOBODY


class Bombardment(NamedTuple):
    zone: int
    kind: int
    targets: list[int]
    aim: int


def possible_attacks(game: Game) -> dict[int, int]:
    """The places where the active power may attack, each with the power it must name, if any."""
    g = game.state
    present = g.strength[:, g.power] > 0
    present[:N_TERRITORIES] |= g.arriving.any(axis=1)
    found = {}
    for place in np.flatnonzero(present).tolist():
        neutrals = [p for p in range(N_POWERS) if g.strength[place, p] and is_yet_to_enter(g, p)]
        for named in (NOBODY, *neutrals):
            if not why_not(game, Act.ATTACK, target=place, power=named):
                found[place] = named
                break
    return found


def battles_ahead(game: Game) -> Iterator[Attack]:
    g, bound = game.state, compulsory(game)
    for place, named in possible_attacks(game).items():
        if g.step > Step.DECLARATIONS and not g.declared[place]:
            continue
        at_sea = place >= N_TERRITORIES
        battle = sea_battle(game, place, named) if at_sea else land_prospect(game, place)[0]
        if battle:
            yield Attack(battle, not (bound[place] or battle.assault), named)


def bombardments(game: Game) -> Iterator[Bombardment]:
    """For each ship that may bombard: its possible targets, and the usual `aim`.

    The aims are legal together. One is NOWHERE if the ships before it leave it no target (A11).
    """
    g, aimed = game.state, game.copy()
    executor = OrderExecutor(aimed.setup, aimed.state)
    beaches = np.flatnonzero(g.arriving.any(axis=1)).tolist()
    for index, ship in enumerate(g.ships[: g.n_ships] if beaches else []):
        if game.rules.bombards[ship.kind] and ship.target == NOWHERE:
            targets = [t for t in beaches if not why_not(game, Act.BOMBARD, ship=index, target=t)]
            left = [t for t in targets if not executor.refusal(Act.BOMBARD, ship=index, target=t)]
            if left:
                executor.give(Act.BOMBARD, ship=index, target=left[0])
            if targets:
                aim = left[0] if left else NOWHERE
                yield Bombardment(int(ship.zone), int(ship.kind), targets, aim)
