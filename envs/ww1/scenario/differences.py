"""How a scenario differs from the printed game, in words."""

import numpy as np

from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.overrides import differing
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1.board import BOARD_DATA, PLACES, POWERS, UNIT_TYPES
from petrograd.envs.ww1.scenario.schema import Scenario1914, read_scenario
from petrograd.envs.ww1.scenario.starting_units import (
    displaced_units,
    printed_units,
    starting_units,
)
from petrograd.envs.ww1.text.descriptions import units_in_words

_UNIT_KEYS = {"clear_units", "units", "add_units", "remove_units"}
_MOST_PLACES = 10  # in one caution


def cautions(setup: Setup) -> list[str]:
    """`units` is easily taken for "more". With `clear_units`, a whole position is meant."""
    if "units" not in setup.document or setup.document.get("clear_units"):
        return []
    r = setup.rules[0]
    displaced = displaced_units(read_scenario(setup.document), r)
    places = [f"in {PLACES[p]}, {_forces(r, displaced[:, p])}" for p in _occupied(displaced)]
    if not places:
        return []
    if len(places) > _MOST_PLACES:
        others = len(places) - _MOST_PLACES + 1
        places[-others:] = [f"and those of {others} more places, which `petrograd check` lists"]
    return [
        f"`units` replaces printed units: {'; '.join(places)}. To change what is there and keep "
        "the rest, use `add_units` or `remove_units`."
    ]


def differences(setup: Setup) -> list[str]:
    scenario, r = read_scenario(setup.document), setup.rules[0]
    others = {key: value for key, value in setup.document.items() if key not in _UNIT_KEYS}
    printed, units = printed_units(), starting_units(scenario, r)
    changed = _occupied(units - printed)
    # A small scenario empties most of the board, which is not worth a line a place.
    emptied = [p for p in changed if scenario.clear_units and not units[:, p].any()]
    return [
        *differing(others, _printed_keys()),
        *(
            f"{PLACES[p]}: {_forces(r, units[:, p])}, in place of {_forces(r, printed[:, p])}"
            for p in changed
            if p not in emptied
        ),
        *([f"no units in {', '.join(PLACES[p] for p in emptied)}"] if emptied else []),
    ]


def _occupied(units: Array) -> list[int]:
    return [int(place) for place in np.flatnonzero(units.any(axis=(0, 2)))]


def _forces(r: Record, units: Array) -> str:
    """Those of one place, by power and kind."""
    forces = (
        f"{POWERS[power]} {units_in_words(r, own)}" for power, own in enumerate(units) if own.any()
    )
    return " and ".join(forces) or "no units"


def _printed_keys() -> Document:
    """The printed game as a scenario with nothing left out, but for its units."""
    lands, powers = BOARD_DATA["territories"], BOARD_DATA["powers"]
    printed = {
        "game": "1914",
        "turn": "austria",
        "unit_types": UNIT_TYPES,
        "map": {
            "values": {land["name"]: land["ipc"] for land in lands},
            "capitals": {power["id"]: power["capital"] for power in powers},
        },
        "bid": {power["side"]: 0 for power in powers},
        "treasury": {power["id"]: power["treasury"] for power in powers},
        "control": {land["name"]: land["owner"] for land in lands if land["owner"]},
    }
    return validated(Scenario1914, printed).model_dump(mode="json")
