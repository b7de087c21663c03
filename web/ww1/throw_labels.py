"""Whose dice fell, and for what."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, SIDE_TITLES, SIDES
from petrograd.envs.ww1.constants import EventKind
from petrograd.envs.ww1.rules.status import enemy_of
from petrograd.envs.ww1.text.descriptions import kind_title
from petrograd.web.presenter import ThrowLabel

VOLLEYS = {EventKind.FIRE: "Fire", EventKind.AIR: "Fighters", EventKind.STRIKE: "Artillery strike"}


def label_throw(game: Game, event: Event) -> ThrowLabel:
    label = _label(game, event)
    if game.rules.options.low_luck and event.kind != EventKind.MINES:  # H29
        return label._replace(title=f"{label.title}, with low luck")
    return label


def _label(game: Game, event: Event) -> ThrowLabel:
    kind, place = EventKind(event.kind), PLACES[event.where]
    if kind in VOLLEYS:
        title = f"{VOLLEYS[kind]} of the {SIDE_TITLES[event.who]} in {place}"
        return ThrowLabel(SIDES[event.who], title, event.amount)
    power, side = POWER_TITLES[event.who], SIDES[game.rules.side[event.who]]
    if kind == EventKind.MINES:
        title = f"Mines in {place}, for a {kind_title(game.rules, event.what)} of {power}"
        return ThrowLabel(side, title, 1 - event.amount, "safe passages")
    if kind == EventKind.RAID:
        raider = SIDES[enemy_of(game.rules, event.who)]
        return ThrowLabel(raider, f"Submarines against {power}", event.amount, "IPCs sunk")
    return ThrowLabel(side, f"Bombardment of {place} by {power}", event.amount)
