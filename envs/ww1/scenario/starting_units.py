"""The units with which a scenario begins: the printed ones, and its changes to them."""

from collections.abc import Iterator

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import BOARD_DATA, KINDS, PLACES, POWERS, kinds_of
from petrograd.envs.ww1.constants import MAX_SHIPS, N_TERRITORIES
from petrograd.envs.ww1.scenario.schema import MAX_UNITS, Scenario1914
from petrograd.envs.ww1.state import STATE

Cell = tuple[int, int, int]  # a power, a place and a kind


def printed_units(tournament: bool = False) -> Array:
    units = np.zeros(STATE["units"].shape, int)
    entries = BOARD_DATA["setup"] + (BOARD_DATA["tournament_setup_changes"] if tournament else [])
    for listed in entries:  # V1, V2
        power, place = POWERS.index(listed["power"]), PLACES.index(listed["place"])
        for kind, count in (listed.get("units") or listed["change"]).items():
            units[power, place, KINDS.index(kind)] += count
    return units


def starting_units(scenario: Scenario1914, r: Record) -> Array:
    """By power, place and kind."""
    units = _restated(scenario, r)
    for _, cell, count in _entries(scenario, r, "add_units"):
        units[cell] += count
    for where, cell, count in _entries(scenario, r, "remove_units"):
        if count > units[cell]:
            raise InputError(f"{where}: cannot remove {count:,}, since it has {units[cell]} there")
        units[cell] -= count
    key = "add_units" if scenario.add_units else "units"
    if units[:, N_TERRITORIES:].sum() > MAX_SHIPS:
        raise InputError(f"{key}: the board holds {MAX_SHIPS} ships at most")
    if units.sum() > MAX_UNITS:
        raise InputError(f"{key}: the board holds {MAX_UNITS:,} units at most")
    return units


def displaced_units(scenario: Scenario1914, r: Record) -> Array:
    """The printed units in whose place the key `units` puts fewer of their kind, or none."""
    printed = _base(scenario)
    return np.where(_restated(scenario, r) < printed, printed, 0)


def restated(document: Document, places: Document) -> Document:
    """A set-up's document, in which these places hold these forces and no others."""
    changes = {
        key: {place: forces for place, forces in document[key].items() if place not in places}
        for key in ("add_units", "remove_units")
        if key in document
    }
    return document | changes | {"units": document.get("units", {}) | places}


def _base(scenario: Scenario1914) -> Array:
    return printed_units(scenario.options.tournament_setup) * (not scenario.clear_units)


def _restated(scenario: Scenario1914, r: Record) -> Array:
    units = _base(scenario)
    units[:, [PLACES.index(name) for name in scenario.units]] = 0
    for _, cell, count in _entries(scenario, r, "units"):
        units[cell] = count
    return units


def _entries(scenario: Scenario1914, r: Record, key: str) -> Iterator[tuple[str, Cell, int]]:
    """Each count under one of the scenario's keys, with its dotted key."""
    kinds = kinds_of(r)
    for name, forces in getattr(scenario, key).items():
        place = PLACES.index(name)
        for power, force in forces.items():
            for kind, count in force.items():
                where = f"{key}.{name}.{power}"
                if count and r.is_ship[kinds.index(kind)] == (place < N_TERRITORIES):
                    hint = "" if place < N_TERRITORIES else "; list units at sea under `cargo`"
                    raise InputError(f"{where}: no {kind} can stand there{hint}")
                yield f"{where}.{kind}", (POWERS.index(power), place, kinds.index(kind)), count
