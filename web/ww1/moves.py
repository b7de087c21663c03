"""Where the chosen pieces can go, by which orders, and what awaits them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.forecast import mine_rolls
from petrograd.envs.ww1.analysis.legality import in_plain_words, tried, why_not
from petrograd.envs.ww1.analysis.movable_units import Group, movable_groups, ship_detail
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, kinds_of
from petrograd.envs.ww1.constants import (
    MAX_MOVE,
    N_KINDS,
    N_TERRITORIES,
    Act,
    Question,
)
from petrograd.envs.ww1.rules.pieces import free_berths
from petrograd.envs.ww1.rules.status import camp_holding
from petrograd.envs.ww1.scenario.schema import Count, Place, Zone
from petrograd.envs.ww1.text.descriptions import kind_title, units_in_words
from petrograd.web.ww1.combat import outcome_at


class Selection(Form):
    place: Place
    chosen: Annotated[list[Count], Field(max_length=2000)] | None = None  # of each group; or all
    via: Zone | None = None


def destinations(game: Game, arguments: Document) -> Document:
    """`moves` are the legal moves, each place's usual one first. `barred` says why not others."""
    selection = validated(Selection, arguments)
    if game.state.question != Question.MOVE:
        raise InputError("nothing can move at this point of the turn")
    place = PLACES.index(selection.place)
    groups = movable_groups(game, place)
    chosen = [group.count for group in groups] if selection.chosen is None else selection.chosen
    if len(chosen) != len(groups) or any(n > g.count for n, g in zip(chosen, groups, strict=True)):
        raise InputError(f"{selection.place} does not have those pieces to move")
    picks = [(group, n) for group, n in zip(groups, chosen, strict=True) if n]
    found = _Destinations(game, place)
    if place >= N_TERRITORIES:
        found.by_sea(picks, selection.via)
    elif picks:
        found.by_land([group.kind for group, n in picks for _ in range(n)])
    return {
        "groups": [
            {
                "kind": kinds_of(game.rules)[g.kind],
                "detail": g.detail,
                "cargo": g.is_cargo,
                "count": g.count,
            }
            for g in groups
        ],
        "chosen": chosen,
        "moves": found.moves,
        "barred": found.barred,
    }


def _counts(kinds: Sequence[int]) -> list[int]:
    return [kinds.count(kind) for kind in range(N_KINDS)]


class _Convoy(NamedTuple):
    game: Game  # after `orders`, which bring the cargo to the zone
    zone: int
    cargo: str
    orders: list[str]


class _Destinations:
    def __init__(self, game: Game, origin: int) -> None:
        self.game, self.origin, self.name = game, origin, PLACES[origin]
        self.moves: list[Document] = []
        self.barred: dict[str, str] = {}

    def offer(self, target: int, how: str, label: str, orders: list[str]) -> Game | None:
        after = tried(self.game, orders)
        if isinstance(after, IllegalOrder):
            self.barred.setdefault(PLACES[target], in_plain_words(after))
            return None
        self._add(after, target, how, label, orders)
        return after

    def _add(self, after: Game, target: int, how: str, label: str, orders: list[str]) -> None:
        move = {"place": PLACES[target], "how": how, "label": label, "orders": orders}
        g = after.state
        if target >= N_TERRITORIES:
            quiet = how == "load"
        else:
            quiet = g.control[target] >= 0 and camp_holding(g, target) == g.camp[g.power]
        outcome = {"battle": None, "effects": []} if quiet else outcome_at(after, target)
        self.moves.append(move | outcome | {"mines": mine_rolls(self.game, after)})

    def _words(self, kinds: Sequence[int]) -> str:
        return units_in_words(self.game.rules, _counts(kinds))

    def _near(self, place: int, at_sea: bool) -> list[int]:
        near = np.flatnonzero(self.game.rules.adjacent[place]).tolist()
        return [other for other in near if (other >= N_TERRITORIES) == at_sea]

    def by_land(self, kinds: list[int]) -> None:
        counts, units = _counts(kinds), self._words(kinds)
        for target in range(N_TERRITORIES):
            refusal = why_not(self.game, Act.MARCH, place=self.origin, target=target, units=counts)
            if refusal and target != self.origin:
                self.barred[PLACES[target]] = refusal
            elif not refusal:
                how = "fly" if self.game.rules.flies[kinds].all() else "march"
                order = f"move {units} from {self.name} to {PLACES[target]}"
                self.offer(target, how, f"Move {units}", [order])
        convoys = [c for zone in self._near(self.origin, True) for c in self._embark(kinds, zone)]
        for convoy in sorted(convoys, key=lambda c: (mine_rolls(self.game, c.game), len(c.orders))):
            self._disembark(convoy)

    def _disembark(self, convoy: _Convoy) -> None:
        """Offer the convoy's landings, on the coasts that no easier way reaches."""
        zone, reached = PLACES[convoy.zone], {self.name, *(move["place"] for move in self.moves)}
        for beach in self._near(convoy.zone, False):
            if PLACES[beach] not in reached:
                landing = f"offload {convoy.cargo} from {zone} into {PLACES[beach]}"
                if isinstance(after := tried(convoy.game, [landing]), Game):
                    label = f"Ship {convoy.cargo} by {zone}"
                    self._add(after, beach, "ship", label, [*convoy.orders, landing])
                    self.barred.pop(PLACES[beach], None)
                elif not self.game.rules.adjacent[self.origin, beach]:  # the sea is the only way
                    self.barred[PLACES[beach]] = in_plain_words(after)

    def _embark(self, kinds: list[int], zone: int) -> Iterator[_Convoy]:
        """Offer to load as many as fit, and yield where they could be taken.

        An ally's transport is used only if it is picked, or if the power has none with room.
        """
        g, r = self.game.state, self.game.rules
        berths = {
            n: free
            for n in np.flatnonzero(g.ships["zone"][: g.n_ships] == zone).tolist()
            if (free := free_berths(g.ships[n]))
            and not why_not(self.game, Act.LOAD, ship=n, place=self.origin)
        }
        own = {n: free for n, free in berths.items() if g.ships[n].owner == g.power}
        cargo = self._words(_best_cargo(r, kinds, sum((own or berths).values()) or len(kinds)))
        order = f"load {cargo} from {self.name} into {PLACES[zone]}"
        whose = "" if own or not berths else " on an ally's transport"
        loaded = self.offer(zone, "load", f"Load {cargo}{whose}", [order])
        ships = {
            (g.ships[n].owner, kind_title(r, g.ships[n].kind), ship_detail(r, g.ships[n])): n
            for n in berths
        }
        for (owner, ship, detail), n in ships.items() if len(ships) > 1 else []:
            load = self._words(_best_cargo(r, kinds, berths[n]))
            label = f"Load {load} on the {ship} of {POWER_TITLES[owner]}, {detail}"
            self.offer(zone, "load", label, [f"load {load} from {self.name} into ship {n + 1}"])
        if loaded is None:
            return
        yield _Convoy(loaded, zone, cargo, [order])
        carriers = [n for n in own if (loaded.state.ships[n].cargo != g.ships[n].cargo).any()]
        for onward in self._zones_around(zone) if carriers else []:
            if not why_not(loaded, Act.SAIL, ship=carriers[0], place=zone, target=onward):
                sailing = [f"move ship {n + 1} to {PLACES[onward]}" for n in carriers]
                if isinstance(there := tried(loaded, sailing), Game):
                    yield _Convoy(there, onward, cargo, [order, *sailing])

    def _zones_around(self, zone: int) -> list[int]:
        distances = self.game.rules.distance[zone]
        return np.flatnonzero((distances > 0) & (distances <= MAX_MOVE + 1)).tolist()

    def by_sea(self, picks: list[tuple[Group, int]], via: str | None) -> None:
        ships = [n for group, count in picks if not group.is_cargo for n in group.ships[:count]]
        cargo = sorted((g.kind, n) for g, count in picks if g.is_cargo for n in g.ships[:count])
        fleet = self._words(self.game.state.ships["kind"][ships].tolist())
        for zone in self._zones_around(self.origin) if ships else []:
            route = f" via {via}" if via and via != PLACES[zone] else ""
            orders = [f"move ship {n + 1} to {PLACES[zone]}{route}" for n in ships]
            self.offer(zone, "sail", f"Move {fleet}", orders)
        for beach in self._near(self.origin, False) if cargo else []:
            orders = [
                f"offload 1 {kind_title(self.game.rules, k)} from ship {n + 1} into {PLACES[beach]}"
                for k, n in cargo
            ]
            self.offer(beach, "land", f"Land {self._words([kind for kind, _ in cargo])}", orders)


def _best_cargo(r: Record, kinds: list[int], berths: int) -> list[int]:
    """As many as fit: in turn an infantry and the best of the rest, with fighters last."""
    left = sorted(
        kinds,
        key=lambda kind: (not r.counts_as_infantry[kind], not r.flies[kind], r.worth[kind], kind),
    )
    return [left.pop(-(turn % 2)) for turn in range(min(berths, len(kinds)))]
