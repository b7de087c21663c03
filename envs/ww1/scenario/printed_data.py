"""The printed board and unit values in a save, so that its game keeps them if ours change."""

from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context, validated
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1.board import BOARD_DATA, KINDS, PLACES, POWERS, UNIT_TYPES
from petrograd.envs.ww1.scenario.position import position
from petrograd.envs.ww1.scenario.schema import RULE_KEYS, Scenario1914, read_scenario
from petrograd.envs.ww1.scenario.starting_units import printed_units

_Pairs = Annotated[list[tuple[str, str]], Field(max_length=5000)]


class _Printed(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    unit_types: dict[str, dict[str, int | bool]]
    values: dict[str, int]
    capitals: dict[str, str]
    borders: _Pairs
    coasts: _Pairs
    bases: _Pairs
    fixed: dict[str, Any]  # what no key of a scenario can change


def pin(setup: Setup) -> tuple[Document, Document]:
    """A save's state holds all the pieces, so it needs only the rules of its scenario."""
    scenario = read_scenario(setup.document).model_dump(mode="json", include={"game", *RULE_KEYS})
    # With no position, the printed one is built, and its units may stand on closed land.
    if printed_units()[:, setup.rules[0].impassable.nonzero()[0]].any():
        scenario["clear_units"] = True
    return scenario, _printed()


def spell_out(setup: Setup) -> Document:
    r = setup.rules[0]
    figures = {
        "options": read_scenario(setup.document).options.model_dump(exclude_none=True),
        "unit_types": {
            kind: {key: row[key] for key in ("cost", "attack", "defence", "move")}
            for kind, row in UNIT_TYPES.items()
        },
        "map": {"values": {PLACES[t]: value for t, value in enumerate(r.value.tolist()) if value}},
    }
    return dict(merged(figures, position(setup, setup.state[0])))


def unpin(scenario: Document, printed: Document) -> Document:
    """What has been corrected since the save was made becomes a change in its scenario."""
    if printed == _printed():
        return scenario
    form, now = read_scenario(scenario), _Printed(**_printed())
    with error_context("printed"):
        then = validated(_Printed, printed)
        if then.fixed != now.fixed:
            raise InputError("this release has another board; if a newer one saved it, upgrade")
        changes = {"map": _map(form, then, now), "unit_types": _unit_types(form, then, now)}
    return form.model_dump(mode="json") | changes


def _map(form: Scenario1914, then: _Printed, now: _Printed) -> Document:
    own = form.map.model_dump()
    changes: Document = {"impassable": own["impassable"]} | {
        key: _differences(names.proper_keys(getattr(then, key)), getattr(now, key)) | own[key]
        for key, names in (("values", PLACES), ("capitals", POWERS))
    }
    for key in ("borders", "coasts", "bases"):
        lists = getattr(then, key), own[f"remove_{key}"], own[f"add_{key}"], getattr(now, key)
        earlier, removed, added, present = (_set(pairs, key) for pairs in lists)
        wanted = earlier - removed | added
        changes[f"add_{key}"] = sorted(wanted - present)
        changes[f"remove_{key}"] = sorted(present - wanted)
    return changes


def _unit_types(form: Scenario1914, then: _Printed, now: _Printed) -> Document:
    types = {
        kind: _differences(values, now.unit_types[kind])
        for kind, values in KINDS.proper_keys(then.unit_types).items()
    }
    for kind, own in form.unit_types.items():
        types[kind] = types.get(kind, {}) | own.model_dump(exclude_none=True)
    return {kind: values for kind, values in types.items() if values}


def _differences(then: Document, now: Document) -> Document:
    return {key: value for key, value in then.items() if now.get(key) != value}


def _set(pairs: list[tuple[str, str]], key: str) -> set[tuple[str, ...]]:
    """A border is the same from either side."""
    proper = (list(map(PLACES.proper, pair)) for pair in pairs)
    return {tuple(sorted(pair) if key == "borders" else pair) for pair in proper}


@cache
def _printed() -> Document:
    board, lands = BOARD_DATA, BOARD_DATA["territories"]
    return {
        "unit_types": UNIT_TYPES,
        "values": {land["name"]: land["ipc"] for land in lands},
        "capitals": {power["id"]: power["capital"] for power in board["powers"]},
        "borders": board["land_links"] + board["sea_links"],
        "coasts": board["coasts"],
        "bases": [[base["territory"], base["sea_zone"]] for base in board["naval_bases"]],
        "fixed": {
            "sides": {power["id"]: power["side"] for power in board["powers"]},
            "owners": {land["name"]: land["owner"] for land in lands if land["owner"]},
            "aligned": {land["name"]: land["aligned_to"] for land in lands if land["aligned_to"]},
            "minors": sorted(land["name"] for land in lands if land["kind"].endswith("minor")),
            "impassable": sorted(land["name"] for land in lands if land["kind"] == "impassable"),
            "canals": {
                canal["controlled_by"]: sorted(canal["sea_zones"]) for canal in board["canals"]
            },
            "depots": {depot["power"]: depot["territory"] for depot in board["depots"]},
            "submarine_warfare_zones": sorted(board["submarine_warfare_zones"]),
        },
    }
