"""The revolution panel: how near it is, and what the armistice would do."""

from collections import Counter

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.forecast import after_armistice
from petrograd.envs.ww1.analysis.territories import revolution_territories
from petrograd.envs.ww1.board import PLACES, POWERS, kinds_of
from petrograd.envs.ww1.constants import CONTESTED, ERRATA, REVOLUTION_OFF, RUSSIA, EventKind
from petrograd.envs.ww1.rules.revolution import conditions, conditions_met, is_possible


def progress(game: Game) -> Document:
    g, r = game.state, game.rules
    options, (n_neighbours, n_others, capital_stands) = r.options, conditions(g, r)
    neighbours, others = revolution_territories(g, r)
    return {
        "off": bool(options.revolution == REVOLUTION_OFF),
        "offered": bool(options.revolution == ERRATA),
        "state": "signed" if g.armistice else "declined" if g.declined else "possible",
        "earliest": int(options.revolution_earliest_round),
        "capital": PLACES[r.capital[RUSSIA]],
        "capital_stands": bool(capital_stands),
        "met": is_possible(g, r) and conditions_met(g, r),
        "neighbours": {
            "count": int(n_neighbours),
            "needed": int(options.revolution_neighbours),
            "places": {PLACES[t]: counts for t, counts in neighbours.items()},
        },
        "others": {
            "count": int(n_others),
            "needed": int(options.revolution_others),
            "places": {PLACES[t]: True for t in others},
        },
    }


def armistice(game: Game, _: Document) -> Document | None:
    """None once it has been signed."""
    if game.state.armistice:
        return None
    after, events = after_armistice(game)
    g, before = after.state, game.state
    removed: dict[str, Counter[str]] = {}
    for event in events:
        if event.kind == EventKind.LOSE:
            kind = kinds_of(game.rules)[event.what]
            removed.setdefault(PLACES[event.where], Counter())[kind] += event.amount
    return {
        "closed": [PLACES[t] for t in np.flatnonzero(g.control == RUSSIA).tolist()],
        "shared": [PLACES[t] for t in np.flatnonzero(g.shared).tolist()],
        "handed": {
            PLACES[t]: POWERS[g.control[t]] if g.control[t] >= 0 else None
            for t in np.flatnonzero(
                (g.control != before.control) & (g.control != CONTESTED)
            ).tolist()
        },
        "removed": removed,
        "forfeit": int(before.treasury[RUSSIA]),
    }
