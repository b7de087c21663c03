"""1914, as the page knows it."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import (
    BOARD_DATA,
    KINDS,
    PLACES,
    POWER_TITLES,
    POWERS,
    SIDE_TITLES,
    SIDES,
)
from petrograd.envs.ww1.constants import EventKind
from petrograd.envs.ww1.text.descriptions import awaited
from petrograd.web.presenter import Facts, Option, Presenter, Remarks, Roll, ScenarioListing, Task
from petrograd.web.ww1 import checklist, choices, lobby
from petrograd.web.ww1 import view as picture
from petrograd.web.ww1.automatic_choices import routine
from petrograd.web.ww1.corrections import corrected
from petrograd.web.ww1.destinations import reach
from petrograd.web.ww1.marks import marks
from petrograd.web.ww1.revolution import armistice
from petrograd.web.ww1.rule_notes import notes

_VOLLEYS = {EventKind.FIRE: "Fire", EventKind.AIR: "Fighters", EventKind.STRIKE: "Artillery strike"}


class Presenter1914(Presenter):
    title = "1914"
    about = "The Great War on one map: eight powers, and a revolution in Russia."
    side_titles = SIDE_TITLES
    seats, presets, routines = lobby.SEATS, lobby.PRESETS, lobby.ROUTINES
    queries = MappingProxyType(
        {
            "choices": choices.choices,
            "bids": choices.bids,
            "battles": choices.battles,
            "reach": reach,
            "armistice": armistice,
        }
    )

    def scenarios(self) -> list[ScenarioListing]:
        described = {listing.name for listing in lobby.SCENARIOS}
        return [*lobby.SCENARIOS, *(s for s in super().scenarios() if s.name not in described)]

    def options(self) -> list[Option]:
        return list(lobby.OPTIONS)

    def seat(self, game: Game) -> str:
        return POWERS[game.state.decider]

    def prompt(self, game: Game) -> str:
        return f"Round {game.round}: {awaited(game.state)}"

    def view(self, game: Game) -> Document:
        return picture.view(game)

    def fixed(self, game: Game) -> Document:
        return picture.fixed(game)

    def routine(self, game: Game, enabled: set[str]) -> str | None:
        return routine(game, enabled)

    def remarks(self, before: Game, after: Game, events: list[Event]) -> Remarks:
        return Remarks(notes(before, after, events), marks(events) or None)

    def moment(self, game: Game) -> list[int]:
        return [game.round, int(game.state.power), int(game.state.step)]

    def facts(self, game: Game) -> Facts:
        return checklist.facts(game)

    def tasks(
        self, game: Game, facts: Facts, changes: dict[str, Any], events: list[Event]
    ) -> Iterable[Task]:
        return checklist.tasks(game, changes, events)

    def roll(self, game: Game, event: Event) -> Roll:
        kind, place = EventKind(event.kind), PLACES[event.where]
        if kind in _VOLLEYS:
            title = f"{_VOLLEYS[kind]} of the {SIDE_TITLES[event.who]} in {place}"
            return Roll(SIDES[event.who], title, event.amount)
        power, side = POWER_TITLES[event.who], BOARD_DATA["powers"][event.who]["side"]
        if kind == EventKind.MINES:
            title = f"Mines in {place}, for a {KINDS[event.what]} of {power}"
            return Roll(side, title, 1 - event.amount, "safe passages")
        if kind == EventKind.RAID:
            return Roll("central", f"Submarines against {power}", event.amount, "IPCs sunk")
        return Roll(side, f"Bombardment of {place} by {power}", event.amount)

    def correct(self, game: Game, change: Document) -> Document:
        return corrected(game, change)

    def warm(self, game: Game) -> None:
        armistice(game, {})
        game.order("done")
        reach(game, {"place": "Budapest"})


PRESENTER = Presenter1914()
