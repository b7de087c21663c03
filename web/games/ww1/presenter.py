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
from petrograd.envs.ww1.terms import Note
from petrograd.envs.ww1.wording import awaited
from petrograd.web.games.ww1 import checklist, choices, lobby, picture
from petrograd.web.games.ww1.corrections import corrected
from petrograd.web.games.ww1.notes import notes
from petrograd.web.games.ww1.reach import reach
from petrograd.web.games.ww1.remarks import marks
from petrograd.web.games.ww1.revolution import armistice
from petrograd.web.games.ww1.routines import routine
from petrograd.web.presenter import Facts, Listing, Option, Presenter, Remarks, Roll, Task

_VOLLEYS = {Note.FIRE: "Fire", Note.AIR: "Fighters", Note.STRIKE: "Artillery strike"}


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

    def scenarios(self) -> list[Listing]:
        described = {listing.name for listing in lobby.SCENARIOS}
        return [*lobby.SCENARIOS, *(s for s in super().scenarios() if s.name not in described)]

    def options(self) -> list[Option]:
        return list(lobby.OPTIONS)

    def seat(self, game: Game) -> str:
        return POWERS[game._g.decider]

    def prompt(self, game: Game) -> str:
        return f"Round {game.round}: {awaited(game._g)}"

    def view(self, game: Game) -> Document:
        return picture.view(game)

    def fixed(self, game: Game) -> Document:
        return picture.fixed(game)

    def routine(self, game: Game, enabled: set[str]) -> str | None:
        return routine(game, enabled)

    def remarks(self, before: Game, after: Game, events: list[Event]) -> Remarks:
        return Remarks(notes(before, after, events), marks(events) or None)

    def moment(self, game: Game) -> list[int]:
        return [game.round, int(game._g.power), int(game._g.step)]

    def facts(self, game: Game) -> Facts:
        return checklist.facts(game)

    def tasks(
        self, game: Game, facts: Facts, changes: dict[str, Any], events: list[Event]
    ) -> Iterable[Task]:
        return checklist.tasks(game, changes, events)

    def roll(self, game: Game, event: Event) -> Roll:
        kind, place = Note(event.kind), PLACES[event.where]
        if kind in _VOLLEYS:
            title = f"{_VOLLEYS[kind]} of the {SIDE_TITLES[event.who]} in {place}"
            return Roll(SIDES[event.who], title, event.amount)
        power, side = POWER_TITLES[event.who], BOARD_DATA["powers"][event.who]["side"]
        if kind == Note.MINES:
            title = f"Mines in {place}, for a {KINDS[event.what]} of {power}"
            return Roll(side, title, 1 - event.amount, "safe passages")
        if kind == Note.RAID:
            return Roll("central", f"Submarines against {power}", event.amount, "IPCs sunk")
        return Roll(side, f"Bombardment of {place} by {power}", event.amount)

    def correct(self, game: Game, change: Document) -> Document:
        return corrected(game, change)

    def warm(self, game: Game) -> None:
        armistice(game, {})
        game.order("done")
        reach(game, {"place": "Budapest"})


PRESENTER = Presenter1914()
