"""The battles that a turn holds, and their odds."""

from dataclasses import asdict

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis import attacks
from petrograd.envs.ww1.analysis.forecast import Battle, land_prospect, sea_battle
from petrograd.envs.ww1.analysis.legality import why_not
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, kinds_of
from petrograd.envs.ww1.constants import (
    CENTRAL,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    RUSSIA,
    USA,
    Act,
    EventKind,
)
from petrograd.envs.ww1.rules.revolution import is_possible
from petrograd.web.ww1.view import by_kind


def battle_view(r: Record, battle: Battle) -> Document:
    return {
        "place": PLACES[battle.place],
        "at_sea": bool(battle.place >= N_TERRITORIES),
        "attackers": by_kind(r, battle.attackers),
        "defenders": by_kind(r, battle.defenders),
        "odds": battle.odds and asdict(battle.odds),
        "assault": battle.assault,
        "barrage": battle.barrage,
    }


def outcome_at(game: Game, place: int) -> Document:
    """What the active power's units would meet there: a battle, and any other consequence."""
    if place >= N_TERRITORIES:
        possible = not why_not(game, Act.ATTACK, target=place)
        return {
            "battle": battle_view(game.rules, sea_battle(game, place)) if possible else None,
            "effects": [],
        }
    battle, events = land_prospect(game, place)
    effects = []
    for event in events:
        if event.kind == EventKind.MOBILIZE:
            whose = "against you" if battle else f"for {POWER_TITLES[event.who]}"
            effects.append(f"It raises {event.amount} units {whose}.")
        elif event.kind == EventKind.CONTROL and event.who >= 0 and not battle:
            whose = "" if event.who == game.state.power else f", for {POWER_TITLES[event.who]}"
            effects.append(f"Taken without a fight{whose}.")
    view = battle and battle_view(game.rules, battle)
    return {"battle": view, "effects": effects, "forfeit": forfeit(game, place, battle)}


def forfeit(game: Game, place: int, battle: Battle | None) -> str | None:
    """R4, H21: what the active power would give up by taking a place."""
    g, r = game.state, game.rules
    needs_revolution = r.revolution_wins and r.side[g.power] == CENTRAL and is_possible(g, r)
    is_safe = battle and battle.odds and not battle.odds.captured
    if not needs_revolution or place != r.capital[RUSSIA] or is_safe:
        return None
    return f"Taking {PLACES[place]} prevents the revolution, by which you would win (rule R4)."


def battles_ahead(game: Game) -> list[Document]:
    """Each has the order that declares it, or None if it is fought in any case."""
    found = []
    for battle, is_optional, named in attacks.battles_ahead(game):
        whom = {NOBODY: None, USA: "the US"}.get(named, POWER_TITLES[named])
        order = f"attack {f'{whom} in ' if whom else ''}{PLACES[battle.place]}"
        found.append(
            battle_view(game.rules, battle)
            | {"order": order if is_optional else None, "whom": whom}
            | {"forfeit": forfeit(game, battle.place, battle)}
        )
    return found


def bombardments(game: Game) -> list[Document]:
    return [
        {
            "zone": PLACES[zone],
            "kind": kinds_of(game.rules)[kind],
            "targets": [PLACES[target] for target in targets],
            "aim": None if aim == NOWHERE else PLACES[aim],
        }
        for zone, kind, targets, aim in attacks.bombardments(game)
    ]
