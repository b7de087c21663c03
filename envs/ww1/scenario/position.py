"""The position in the scenario form, and as text."""

import copy
from collections import Counter

import numpy as np

from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, POWERS, SIDES, kinds_of
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    REVOLUTION_OFF,
    RUSSIA,
    USA,
)
from petrograd.envs.ww1.rules.revolution import conditions
from petrograd.envs.ww1.rules.status import is_yet_to_enter
from petrograd.envs.ww1.scenario.schema import RULE_KEYS
from petrograd.envs.ww1.text.descriptions import awaited, units_in_words


def controllers(g: Record) -> Array:
    """T2: `g.control` as the pieces now stand, even while a battle is still to be fought."""
    opposed = (g.force[CENTRAL, :N_TERRITORIES] > 0) & (g.force[ALLIES, :N_TERRITORIES] > 0)
    return np.where(opposed, CONTESTED, g.control)


def _forces(g: Record, kinds: Names, place: int) -> dict[str, dict[str, int]]:
    return {
        POWERS[power]: {kinds[kind]: count for kind, count in enumerate(units) if count}
        for power, units in enumerate(g.units[:, place].tolist())
        if any(units)
    }


def _cargo(ship: Record, kinds: Names) -> dict[str, dict[str, int]]:
    aboard: dict[str, Counter[str]] = {}
    for owner, kind in sorted((cargo.owner, cargo.kind) for cargo in ship.cargo):
        if owner != NOBODY:
            aboard.setdefault(POWERS[owner], Counter())[kinds[kind]] += 1
    return {power: dict(units) for power, units in aboard.items()}


def _damaged(g: Record, r: Record) -> Document:
    """By kind, if more than one kind of ship can be damaged."""
    zones: dict[str, dict[str, Counter[str]]] = {}
    for ship in g.ships[: g.n_ships]:
        if ship.damaged:
            fleet = zones.setdefault(PLACES[ship.zone], {}).setdefault(
                POWERS[ship.owner], Counter()
            )
            fleet[kinds_of(r)[ship.kind]] += 1
    by_kind = (r.absorbs_hit * r.is_ship).sum() > 1
    return {
        zone: {power: dict(fleet) if by_kind else fleet.total() for power, fleet in fleets.items()}
        for zone, fleets in zones.items()
    }


def _named(territories: Array) -> list[str]:
    return [PLACES[territory] for territory in np.flatnonzero(territories).tolist()]


def position(setup: Setup, g: Record) -> Document:
    r, control = setup.rules[0], controllers(g)
    kinds = kinds_of(r)
    occupied = np.flatnonzero(g.units.any(axis=(0, 2))).tolist()
    cargo = [
        {"zone": PLACES[ship.zone], "transport": POWERS[ship.owner], "units": _cargo(ship, kinds)}
        | ({"kind": kinds[ship.kind]} if r.is_transport.sum() > 1 else {})
        for ship in g.ships[: g.n_ships]
        if _cargo(ship, kinds)
    ]
    when_set = {
        "armistice_declined": bool(g.declined),
        "us_at_war": bool(g.camp[USA] == ALLIES),
        "at_war": [
            name
            for power, name in enumerate(POWERS.names)
            if power != USA and g.round < r.entry_round[power] and not is_yet_to_enter(g, power)
        ],
        "submarine_warfare": bool(g.submarine_warfare),
        "mobilized": _named(g.mobilized & (control == NOBODY)),
        "captured": [
            PLACES[capital]
            for capital in r.capital[g.captured > 0]
            if control[capital] == CONTESTED
        ],
        "bid": {side: bid for side, bid in zip(SIDES.names, g.bid.tolist(), strict=True) if bid},
        "damaged": _damaged(g, r),
        "cargo": sorted(cargo, key=str),
        **{key: copy.deepcopy(setup.document.get(key)) for key in RULE_KEYS},
    }
    return {
        "game": "1914",
        "round": int(g.round),
        "turn": POWERS[g.power],
        "clear_units": True,
        "armistice": bool(g.armistice),
        "shared": _named(g.shared & (g.force[CENTRAL, :N_TERRITORIES] == 0)),
        **{key: value for key, value in when_set.items() if value},
        "treasury": dict(zip(POWERS.names, g.treasury.tolist(), strict=True)),
        "control": {PLACES[t]: POWERS[power] for t, power in enumerate(control) if power >= 0},
        "units": {PLACES[place]: _forces(g, kinds, place) for place in occupied},
    }


def render(setup: Setup, g: Record) -> str:
    r = setup.rules[0]
    lines = [f"1914, round {g.round}: {awaited(g)}", _revolution_line(g, r), ""]
    for power, name in enumerate(POWER_TITLES):
        state = ", capital captured" * bool(g.captured[power]) + ", not at war" * bool(
            g.camp[power] == NEUTRAL
        )
        lines.append(f"{name}: {g.treasury[power]} IPCs, income {g.income[power]}{state}")
    if g.bought.any():
        lines.append(f"Bought and not yet placed: {units_in_words(r, g.bought)}")
    lines.append("")
    for territory, control in enumerate(controllers(g)):
        if control != r.owner[territory] or g.units[:, territory].any():
            lines.append(_territory_line(g, r, territory, control))
    for zone in np.unique(g.ships["zone"][: g.n_ships]):
        ships = [
            _ship_in_words(g, kinds_of(r), n) for n in range(g.n_ships) if g.ships[n].zone == zone
        ]
        lines.append(f"{PLACES[zone]}: {'; '.join(ships)}")
    return "\n".join(lines)


def _revolution_line(g: Record, r: Record) -> str:
    if g.armistice:
        return "Revolution: Russia has left the war."
    if g.declined or r.options.revolution == REVOLUTION_OFF:
        return f"Revolution: {'the armistice was declined' if g.declined else 'off'}."
    neighbours, others, standing = conditions(g, r)
    return (
        f"Revolution (from round {r.options.revolution_earliest_round}): "
        f"{neighbours} of {r.options.revolution_neighbours} neighbours of "
        f"{PLACES[r.capital[RUSSIA]]} held, {others} of {r.options.revolution_others} other "
        f"territories held or contested, capital {'not taken' if standing else 'taken'}."
    )


def _territory_line(g: Record, r: Record, territory: int, control: int) -> str:
    status = {NOBODY: "unclaimed", CONTESTED: "shared" if g.shared[territory] else "contested"}
    armies = [
        f"{POWERS[power]} {units_in_words(r, units)}"
        for power, units in enumerate(g.units[:, territory])
        if units.any()
    ]
    holder = status.get(control) or POWERS[control]
    return f"{PLACES[territory]} ({holder}): {'; '.join(armies) or 'empty'}"


def _ship_in_words(g: Record, kinds: Names, index: int) -> str:
    ship = g.ships[index]
    aboard = [f"{POWERS[c.owner]} {kinds[c.kind]}" for c in ship.cargo if c.owner != NOBODY]
    words = f"#{index + 1} {POWERS[ship.owner]} {'damaged ' * bool(ship.damaged)}{kinds[ship.kind]}"
    return f"{words} with {' and '.join(aboard)}" if aboard else words
