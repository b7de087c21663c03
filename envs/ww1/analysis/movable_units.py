"""The pieces in one place that can still move, in groups that a player picks from."""

from dataclasses import dataclass, field

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.analysis.legality import why_not
from petrograd.envs.ww1.board import POWER_TITLES
from petrograd.envs.ww1.constants import N_TERRITORIES, NOBODY, Act
from petrograd.envs.ww1.rules.transports import waits_for_carrier
from petrograd.envs.ww1.text.descriptions import kind_title, units_in_words


@dataclass
class Group:
    """Pieces that are alike in every way."""

    kind: int
    detail: str = ""
    is_cargo: bool = False
    count: int = 0
    ships: list[int] = field(default_factory=list)  # for each piece at sea: its ship's index


def movable_groups(game: Game, place: int) -> list[Group]:
    g, r = game.state, game.rules
    if place < N_TERRITORIES:
        return [Group(kind, count=n) for kind, n in enumerate(g.unmoved[place].tolist()) if n]
    groups: dict[tuple[object, ...], Group] = {}
    for index in np.flatnonzero(g.ships["zone"][: g.n_ships] == place).tolist():
        ship = g.ships[index]
        alike = (
            ship.kind,
            ship.owner,
            ship.damaged,
            ship.target,
            ship.n_route,
            ship.cargo.tobytes(),
        )
        pieces = [Group(int(ship.kind), ship_detail(r, ship))] if _can_sail(game, index) else []
        pieces += [
            Group(int(cargo.kind), _cargo_detail(g, r, ship, berth), is_cargo=True)
            for berth, cargo in enumerate(ship.cargo)
            if cargo.owner == g.power and _can_land(game, index, cargo)
        ]
        for piece in pieces:
            group = groups.setdefault((piece.kind, *alike), piece)
            group.count += 1
            group.ships.append(index)
    return sorted(groups.values(), key=lambda group: (group.is_cargo, -group.kind))


def _can_sail(game: Game, index: int) -> bool:
    ship, r = game.state.ships[index], game.rules
    zones = r.seas[ship.zone, : r.n_seas[ship.zone]].tolist()
    return ship.owner == game.state.power and any(
        not why_not(game, Act.SAIL, ship=index, place=ship.zone, target=zone) for zone in zones
    )


def _can_land(game: Game, index: int, cargo: Record) -> bool:
    """Units that have just boarded an ally's ship are left out, or they would hold up the rest."""
    return not cargo.landing and not waits_for_carrier(game.state, game.state.ships[index], cargo)


def ship_detail(r: Record, ship: Record) -> str:
    words = ["damaged"] if ship.damaged else []
    if r.is_transport[ship.kind]:
        aboard = ship.cargo[ship.cargo["owner"] != NOBODY]
        foreign = sorted({POWER_TITLES[owner] for owner in aboard["owner"] if owner != ship.owner})
        load = units_in_words(r, np.bincount(aboard["kind"]))
        words += [f"with {load}{''.join(f' ({title})' for title in foreign)}" if load else "empty"]
    return ", ".join(words)


def _cargo_detail(g: Record, r: Record, ship: Record, berth: int) -> str:
    others = np.delete(ship.cargo, berth)
    mates = [kind_title(r, kind) for kind in others["kind"][others["owner"] != NOBODY]]
    company = f"beside {', '.join(mates)}" if mates else "alone"
    return company if ship.owner == g.power else f"{company}, shipped by {POWER_TITLES[ship.owner]}"


def movable_places(game: Game) -> list[int]:
    """The places that have such pieces."""
    g = game.state
    ships = g.ships[: g.n_ships]
    own = (ships["owner"] == g.power) | (ships["cargo"]["owner"] == g.power).any(axis=1)
    zones = [zone for zone in np.unique(ships["zone"][own]).tolist() if movable_groups(game, zone)]
    return [*np.flatnonzero(g.unmoved.any(axis=1)).tolist(), *zones]
