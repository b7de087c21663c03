"""The position in the scenario form, and as text."""

import copy
from collections import Counter

import numpy as np

from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1.board import KINDS, PLACES, POWER_TITLES, POWERS, SIDES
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
from petrograd.envs.ww1.text.descriptions import awaited, units_in_words

_RULE_KEYS = ("options", "unit_types", "map", "victory")


def controllers(g: Record) -> Array:
    """T2: `g.control` as the pieces now stand, even while a battle is still to be fought."""
    opposed = (g.force[CENTRAL, :N_TERRITORIES] > 0) & (g.force[ALLIES, :N_TERRITORIES] > 0)
    return np.where(opposed, CONTESTED, g.control)


def _forces(g: Record, place: int) -> dict[str, dict[str, int]]:
    return {
        POWERS[power]: {KINDS[kind]: count for kind, count in enumerate(units) if count}
        for power, units in enumerate(g.units[:, place].tolist())
        if any(units)
    }


def _cargo(ship: Record) -> dict[str, dict[str, int]]:
    aboard: dict[str, Counter[str]] = {}
    for owner, kind in sorted((cargo.owner, cargo.kind) for cargo in ship.cargo):
        if owner != NOBODY:
            aboard.setdefault(POWERS[owner], Counter())[KINDS[kind]] += 1
    return {power: dict(units) for power, units in aboard.items()}


def _damaged(g: Record) -> dict[str, dict[str, int]]:
    zones: dict[str, Counter[str]] = {}
    for ship in g.ships[: g.n_ships]:
        if ship.damaged:
            zones.setdefault(PLACES[ship.zone], Counter())[POWERS[ship.owner]] += 1
    return {zone: dict(counts) for zone, counts in zones.items()}


def _named(territories: Array) -> list[str]:
    return [PLACES[territory] for territory in np.flatnonzero(territories).tolist()]


def position(setup: Setup, g: Record) -> Document:
    r, control = setup.rules[0], controllers(g)
    occupied = np.flatnonzero(g.units.any(axis=(0, 2))).tolist()
    cargo = [
        {"zone": PLACES[ship.zone], "transport": POWERS[ship.owner], "units": _cargo(ship)}
        for ship in g.ships[: g.n_ships]
        if _cargo(ship)
    ]
    when_set = {
        "armistice_declined": bool(g.declined),
        "us_at_war": bool(g.camp[USA] == ALLIES),
        "submarine_warfare": bool(g.submarine_warfare),
        "mobilized": _named(g.mobilized & (control == NOBODY)),
        "captured": [
            PLACES[capital]
            for capital in r.capital[g.captured > 0]
            if control[capital] == CONTESTED
        ],
        "bid": {side: bid for side, bid in zip(SIDES.names, g.bid.tolist(), strict=True) if bid},
        "damaged": _damaged(g),
        "cargo": sorted(cargo, key=str),
        **{key: copy.deepcopy(setup.document.get(key)) for key in _RULE_KEYS},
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
        "units": {PLACES[place]: _forces(g, place) for place in occupied},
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
        lines.append(f"Bought and not yet placed: {units_in_words(g.bought)}")
    lines.append("")
    for territory, control in enumerate(controllers(g)):
        if control != r.owner[territory] or g.units[:, territory].any():
            lines.append(_territory_line(g, territory, control))
    for zone in np.unique(g.ships["zone"][: g.n_ships]):
        ships = [_ship_in_words(g, n) for n in range(g.n_ships) if g.ships[n].zone == zone]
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


def _territory_line(g: Record, territory: int, control: int) -> str:
    status = {NOBODY: "unclaimed", CONTESTED: "shared" if g.shared[territory] else "contested"}
    armies = [
        f"{POWERS[power]} {units_in_words(units)}"
        for power, units in enumerate(g.units[:, territory])
        if units.any()
    ]
    holder = status.get(control) or POWERS[control]
    return f"{PLACES[territory]} ({holder}): {'; '.join(armies) or 'empty'}"


def _ship_in_words(g: Record, index: int) -> str:
    ship = g.ships[index]
    aboard = [f"{POWERS[c.owner]} {KINDS[c.kind]}" for c in ship.cargo if c.owner != NOBODY]
    words = f"#{index + 1} {POWERS[ship.owner]} {'damaged ' * bool(ship.damaged)}{KINDS[ship.kind]}"
    return f"{words} with {' and '.join(aboard)}" if aboard else words
