"""What to do to the pieces on a real board."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import Event
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, POWERS, ZONES, kinds_of
from petrograd.envs.ww1.constants import (
    CONTESTED,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    USA,
    EventKind,
)
from petrograd.envs.ww1.rules.status import is_yet_to_enter
from petrograd.envs.ww1.scenario.position import controllers
from petrograd.envs.ww1.text.descriptions import kind_title
from petrograd.web.presenter import Changes, Facts, Task

_BOUGHT = "the mobilization zone"
_DAMAGED = "damaged "  # before a kind, whose own name cannot hold the word
_STATUSES = {  # when it begins, and when an overrule ends it
    "armistice": ("Russia leaves the war", "Russia is at war again"),
    "us_at_war": ("The United States joins the Allies", "The United States is neutral again"),
    "submarine_warfare": ("Submarine warfare is declared", "Submarine warfare is not declared"),
    **{
        f"{power}_neutral": (f"{title} is neutral again", f"{title} enters the war")
        for power, title in zip(POWERS.names[:USA], POWER_TITLES, strict=False)
    },
}


class _Pile(NamedTuple):
    """Pieces that are alike. Land units and fighters in a sea zone are aboard transports."""

    power: str
    place: str
    piece: str

    @property
    def key(self) -> str:
        return "|".join(("pieces", *self))


def facts(game: Game) -> Facts:
    g, kinds, piles = game.state, kinds_of(game.rules), Counter[_Pile]()
    for power, place, kind in np.argwhere(g.units[:, :N_TERRITORIES]).tolist():
        piles[_Pile(POWER_TITLES[power], PLACES[place], kinds[kind])] = g.units[power, place, kind]
    ships = g.ships[: g.n_ships][["owner", "kind", "zone", "damaged", "cargo"]].tolist()
    for owner, kind, zone, damaged, cargo in ships:
        piles[_Pile(POWER_TITLES[owner], PLACES[zone], _DAMAGED * damaged + kinds[kind])] += 1
        for whose, what in cargo[["owner", "kind"]].tolist():
            if whose != NOBODY:
                piles[_Pile(POWER_TITLES[whose], PLACES[zone], kinds[what])] += 1
    for kind, count in enumerate(g.bought[: len(kinds)].tolist()):
        piles[_Pile(POWER_TITLES[g.power], _BOUGHT, kinds[kind])] = count
    found: Facts = {pile.key: int(count) for pile, count in piles.items()}
    found |= {f"money|{POWER_TITLES[p]}": money for p, money in enumerate(g.treasury.tolist())}
    for place, (control, shared) in enumerate(zip(controllers(g).tolist(), g.shared, strict=True)):
        words = {CONTESTED: "shared" if shared else "contested", NOBODY: ""}.get(control)
        found[f"control|{PLACES[place]}"] = (
            f"controlled by {POWER_TITLES[control]}" if words is None else words
        )
    neutral = [is_yet_to_enter(g, power) for power in range(N_POWERS)]
    statuses = g.armistice, not neutral[USA], g.submarine_warfare, *neutral[:USA]
    found |= {f"status|{name}": bool(on) for name, on in zip(_STATUSES, statuses, strict=True)}
    return {key: value for key, value in found.items() if value}


def tasks(game: Game, facts: Facts, changes: Changes, events: list[Event]) -> Iterator[Task]:
    """Moves first, where the events show any. What is left over is added or removed."""
    by_kind: dict[str, Changes] = defaultdict(dict)
    for key, change in changes.items():
        kind, _, name = key.partition("|")
        by_kind[kind][name] = change
    left = Counter({_Pile(*name.split("|")): n for name, n in by_kind["pieces"].items()})
    yield from _moves(game, left, events)
    yield from _damage(game.rules, left)
    yield from _additions_and_removals(game.rules, left)
    for place, (old, new) in by_kind["control"].items():
        yield Task(f"Mark {place} as {new or 'unclaimed'}", {f"control|{place}": (old, new)})
    for power, gain in by_kind["money"].items():
        money = f"{'collect' if gain > 0 else 'pay'} {abs(gain)} IPC{'s' * (abs(gain) != 1)}"
        yield Task(f"{power}: {money}", {f"money|{power}": gain})
    for name, (old, new) in by_kind["status"].items():
        yield Task(_STATUSES[name][not new], {f"status|{name}": (old, new)})


def _moves(game: Game, left: Counter[_Pile], events: list[Event]) -> Iterator[Task]:
    r, kinds = game.rules, kinds_of(game.rules)
    moved: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)

    def shift(pile: _Pile, target: str, most: int | None = None) -> int:
        """`most` of a pile that has shrunk, or else as many as the target has gained."""
        arrival = pile._replace(place=target)
        if (count := min(-left[pile], left[arrival] if most is None else most)) <= 0:
            return 0
        left[pile] += count
        left[arrival] -= count
        moved[pile.power, pile.place, target][pile.piece] += count
        return count

    origin = _BOUGHT
    for kind, who, where, what, amount, _ in events:
        if kind == EventKind.MOVE_FROM:
            origin = PLACES[where]
        elif kind in (EventKind.MOVE, EventKind.LOAD, EventKind.PLACE):
            start, target = _BOUGHT if kind == EventKind.PLACE else origin, PLACES[where]
            pile = _Pile(POWER_TITLES[who], start, kinds[what])
            if not shift(pile, target, amount):
                shift(pile._replace(piece=_DAMAGED + pile.piece), target, amount)
            for cargo in [each for each in left if each.place == start and _is_cargo(r, each)]:
                shift(cargo, target)
    for cargo in [pile for pile in left if _is_cargo(r, pile)]:
        coasts = game.rules.adjacent[PLACES.index(cargo.place), :N_TERRITORIES]
        for coast in np.flatnonzero(coasts).tolist():
            shift(cargo, PLACES[coast])
    for (power, start, target), pieces in moved.items():
        changes = {_Pile(power, start, piece).key: -n for piece, n in pieces.items()}
        changes |= {_Pile(power, target, piece).key: n for piece, n in pieces.items()}
        way = f"from {_where(r, start, pieces)} to {_where(r, target, pieces)}"
        yield Task(f"{power}: move {_in_words(r, pieces)} {way}", changes)


def _damage(r: Record, left: Counter[_Pile]) -> Iterator[Task]:
    for damaged in [pile for pile in left if pile.piece.startswith(_DAMAGED)]:
        sound = damaged._replace(piece=damaged.piece.removeprefix(_DAMAGED))
        if left[damaged] * left[sound] < 0:
            count = min(abs(left[damaged]), abs(left[sound]))
            rise = count if left[damaged] > 0 else -count
            left[damaged] -= rise
            left[sound] += rise
            ships = f"{_in_words(r, Counter({sound.piece: count}))} in {sound.place}"
            words = f"mark {ships} as {'damaged' if rise > 0 else 'repaired'}"
            yield Task(f"{sound.power}: {words}", {damaged.key: rise, sound.key: -rise})


def _additions_and_removals(r: Record, left: Counter[_Pile]) -> Iterator[Task]:
    groups: dict[tuple[str, str, int], Counter[str]] = defaultdict(Counter)
    for pile, change in sorted(left.items(), key=lambda item: item[0].place):
        if change:
            groups[pile.power, pile.place, 1 if change > 0 else -1][pile.piece] = abs(change)
    for (power, place, sign), pieces in groups.items():
        verb, way = ("add", "to") if sign > 0 else ("remove", "from")
        changes = {_Pile(power, place, piece).key: sign * n for piece, n in pieces.items()}
        yield Task(
            f"{power}: {verb} {_in_words(r, pieces)} {way} {_where(r, place, pieces)}", changes
        )


def _kind(r: Record, piece: str) -> int:
    return kinds_of(r).index(piece.removeprefix(_DAMAGED))


def _is_cargo(r: Record, pile: _Pile) -> bool:
    return pile.place in ZONES.names and not r.is_ship[_kind(r, pile.piece)]


def _where(r: Record, place: str, pieces: Counter[str]) -> str:
    aboard = all(_is_cargo(r, _Pile("", place, piece)) for piece in pieces)
    return f"the transports in {place}" if aboard else place


def _in_words(r: Record, pieces: Counter[str]) -> str:
    rows = sorted((piece.startswith(_DAMAGED), _kind(r, piece), n) for piece, n in pieces.items())
    return ", ".join(f"{n} {_DAMAGED * hit}{kind_title(r, kind, n)}" for hit, kind, n in rows if n)
