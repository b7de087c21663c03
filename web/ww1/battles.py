"""The battles that a turn holds, and their odds."""

from dataclasses import asdict

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.forecast import Battle, compulsory, land_prospect, sea_battle
from petrograd.envs.ww1.board import PLACES, POWER_TITLES
from petrograd.envs.ww1.constants import (
    BATTLESHIP,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    USA,
    Act,
    EventKind,
    Step,
)
from petrograd.envs.ww1.text.executor import OrderExecutor
from petrograd.web.ww1.legality import why_not
from petrograd.web.ww1.view import by_kind


def described(battle: Battle) -> Document:
    return {
        "place": PLACES[battle.place],
        "attackers": by_kind(battle.attackers),
        "defenders": by_kind(battle.defenders),
        "odds": battle.odds and asdict(battle.odds),
        "assault": battle.assault,
        "barrage": battle.barrage,
    }


def prospect(game: Game, place: int) -> Document:
    """What the active power's units would meet there: a battle, and any other consequence."""
    if place >= N_TERRITORIES:
        possible = not why_not(game, Act.ATTACK, target=place)
        return {"battle": described(sea_battle(game, place)) if possible else None, "effects": []}
    battle, events = land_prospect(game, place)
    effects = []
    for event in events:
        if event.kind == EventKind.MOBILIZE:
            whose = "against you" if battle else f"for {POWER_TITLES[event.who]}"
            effects.append(f"It raises {event.amount} units {whose}.")
        elif event.kind == EventKind.CONTROL and event.who >= 0 and not battle:
            whose = "" if event.who == game.state.power else f", for {POWER_TITLES[event.who]}"
            effects.append(f"Taken without a fight{whose}.")
    return {"battle": battle and described(battle), "effects": effects}


def possible_attacks(game: Game) -> dict[int, int]:
    """The places where the active power may attack, each with the power it must name, if any."""
    g = game.state
    present = g.strength[:, g.power] > 0
    present[:N_TERRITORIES] |= g.arriving.any(axis=1)
    found = {}
    for place in np.flatnonzero(present).tolist():
        if not why_not(game, Act.ATTACK, target=place):
            found[place] = NOBODY
        elif g.strength[place, USA] and not why_not(game, Act.ATTACK, target=place, power=USA):
            found[place] = USA
    return found


def battles_ahead(game: Game) -> list[Document]:
    """Each has the order that declares it, or None if it is fought in any case."""
    g, bound, found = game.state, compulsory(game), []
    for place, named in possible_attacks(game).items():
        if g.step > Step.DECLARATIONS and not g.declared[place]:
            continue
        at_sea = place >= N_TERRITORIES
        battle = sea_battle(game, place, named) if at_sea else land_prospect(game, place)[0]
        if battle:
            order = f"attack {'the US in ' * (named == USA)}{PLACES[place]}"
            due = bound[place] or battle.assault
            found.append(described(battle) | {"order": None if due else order})
    return found


def bombardments(game: Game) -> list[Document]:
    """For each battleship that may bombard: its zone, its possible targets, and the usual `aim`.

    The aims are legal together. One is None where the ships before it leave it no target (A11).
    """
    g, found, aimed = game.state, [], game.copy()
    executor = OrderExecutor(aimed.setup, aimed.state)
    beaches = np.flatnonzero(g.arriving.any(axis=1)).tolist()
    for index, ship in enumerate(g.ships[: g.n_ships] if beaches else []):
        if ship.kind == BATTLESHIP and ship.target == NOWHERE:
            targets = [t for t in beaches if not why_not(game, Act.BOMBARD, ship=index, target=t)]
            left = [t for t in targets if not executor.refusal(Act.BOMBARD, ship=index, target=t)]
            if left:
                executor.give(Act.BOMBARD, ship=index, target=left[0])
            if targets:
                names, aim = [PLACES[t] for t in targets], PLACES[left[0]] if left else None
                found.append({"zone": PLACES[ship.zone], "targets": names, "aim": aim})
    return found
