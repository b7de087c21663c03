"""The revolution panel: how near it is, and what the armistice would do."""

from collections import Counter

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.forecast import after_armistice
from petrograd.envs.ww1.board import KINDS, PLACES, POWERS
from petrograd.envs.ww1.constants import CENTRAL, CONTESTED, N_TERRITORIES, RUSSIA, EventKind
from petrograd.envs.ww1.rules.revolution import conditions

_VERSIONS = ("off", "printed", "errata")


def progress(game: Game) -> Document:
    """The counts are the engine's. The lists show where they come from."""
    g, r = game.state, game.rules
    capital, options = r.capital[RUSSIA], r.options
    neighbours, others, standing = conditions(g, r)
    taken = (g.control >= 0) & (g.camp[g.control] == CENTRAL)
    ring = r.adjacent[capital, :N_TERRITORIES] > 0
    entered = (taken | (g.control == CONTESTED)) & (r.owner == RUSSIA)
    entered[capital] = False
    counted = np.flatnonzero(ring & taken)[: options.revolution_neighbours]
    entered[counted] = False
    return {
        "version": _VERSIONS[options.revolution],
        "state": "signed" if g.armistice else "declined" if g.declined else "possible",
        "earliest": int(options.revolution_earliest_round),
        "capital": PLACES[capital],
        "standing": bool(standing),
        "neighbours": {
            "count": int(neighbours),
            "needed": int(options.revolution_neighbours),
            "places": {PLACES[t]: bool(taken[t]) for t in np.flatnonzero(ring).tolist()},
        },
        "others": {
            "count": int(others),
            "needed": int(options.revolution_others),
            "places": {PLACES[t]: True for t in np.flatnonzero(entered).tolist()},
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
            removed.setdefault(PLACES[event.where], Counter())[KINDS[event.what]] += event.amount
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
