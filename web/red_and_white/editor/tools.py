"""The scenario editor's tools. A scenario arrives as JSON; none of them opens a user's path."""

import re
from contextlib import suppress
from typing import Annotated

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import (
    gathering_warnings,
    parse_document,
    pop_key,
    pop_version,
    read_document,
    validated,
)
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.core.io.schema import ONE_OR_MORE, Form, Whole, between
from petrograd.envs.core.io.syntax import MAX_KEYS, as_valid_toml
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import state
from petrograd.envs.red_and_white.analysis.odds import SCORING_DIE, SUMMED_DIE
from petrograd.envs.red_and_white.rules.victory import HOLDING
from petrograd.envs.red_and_white.scenario.equipment import spell_equipment
from petrograd.envs.red_and_white.scenario.field_types import SIZES
from petrograd.envs.red_and_white.scenario.piece_names import MAX_NAME, PieceNames, spell_mentions
from petrograd.envs.red_and_white.scenario.piece_options import (
    BASE,
    ONLY_FOR,
    ROUTES_FOR,
    UNITS,
    stands_for,
)
from petrograd.envs.red_and_white.scenario.points import army_points
from petrograd.envs.red_and_white.scenario.schema import (
    MAX_BARGES,
    MAX_POINTS,
    MAX_TURNS,
    MIN_RIVER,
    MIN_TABLE,
    Errand,
    Exit,
    Objective,
    Piece,
    Repair,
    Scenario,
    Terrain,
    by_name,
)
from petrograd.envs.red_and_white.scenario.table_schema import MAX_STANDS
from petrograd.envs.red_and_white.scenario.tables import (
    EDITION,
    FIRST_EDITION,
    changes_to_house,
    house_tables,
)
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.envs.red_and_white.text.glossary import GLOSSARY
from petrograd.web.red_and_white.editor.toml_update import rewritten
from petrograd.web.red_and_white.lobby import LOBBY

_BLANK: Document = {
    "game": SPEC.name,
    "edition": EDITION,
    "title": "A new battle",
    "red": {},
    "white": {},
}
_FRAME = {"table", "turns", "home"}
_ANY_NUMBER = by_name(MAX_KEYS, f"{MAX_KEYS:,} entries")


class _UnfinishedScenario(Scenario):
    """A draft may hold more of a thing than a game can, and must still be saved and opened."""

    terrain: Annotated[list[Terrain], ONE_OR_MORE] = []  # noqa: RUF012
    objectives: Annotated[dict[str, Objective], _ANY_NUMBER] = {}  # noqa: RUF012
    exits: Annotated[list[Exit], ONE_OR_MORE] = []  # noqa: RUF012
    red: Annotated[dict[str, Piece], _ANY_NUMBER]
    white: Annotated[dict[str, Piece], _ANY_NUMBER]


class _Draft(Form):
    scenario: Document


class _Edited(_Draft):
    toml: str = ""  # the file that was opened
    was: dict[str, list[int | str | None]] = {}  # noqa: RUF012  (see toml_update.py)


class _Source(Form):
    scenario: Document | None = None
    name: str | None = None
    generated: Annotated[Whole, between(0, 10**15)] | None = None


def vocabulary(args: Document) -> Document:
    """What the editor may offer."""
    vehicles = house_tables().vehicles
    return {
        "scenarios": {scenario.name: scenario.title for scenario in LOBBY.scenarios},
        "types": {
            kind: vehicles[kind].points if kind in vehicles else BASE[kind] for kind in k.TYPES
        },
        "carriers": [kind for kind, vehicle in vehicles.items() if vehicle.carries],
        "editions": {FIRST_EDITION: "First: a firefight", EDITION: "Second: a game of movement"},
        "holding": HOLDING,
        "qualities": k.QUALITIES,
        "guns": SIZES.names,
        "joins": {side: {kind: stands_for(kind, side) for kind in k.TYPES} for side in k.SIDES},
        "only_for": ONLY_FOR | {"status": UNITS},
        "routes_for": ROUTES_FOR,
        "glossary": GLOSSARY,
        "dice": {"arrival": SUMMED_DIE, "repair": SCORING_DIE},
        "defaults": {"piece": _defaults(Piece), "objective": _defaults(Objective),
                     "repair": _defaults(Repair), "errand": _defaults(Errand)},
        "limits": {"width": state.MAX_WIDTH, "depth": state.MAX_DEPTH, "turns": MAX_TURNS,
                   "name": MAX_NAME, "points": state.MAX_ROUTE_POINTS,
                   "score": MAX_POINTS, "stands": MAX_STANDS, "loads": state.MAX_UNITS,
                   "barges": MAX_BARGES, "least_table": MIN_TABLE, "least_river": MIN_RIVER},
    }  # fmt: skip


def _defaults(form: type[Form]) -> Document:
    return {
        key: field.default for key, field in form.model_fields.items() if not field.is_required()
    }


def draft(args: Document) -> Document:
    """A scenario to edit: every key that it has, spelt properly, and the frame's defaults."""
    source, document = validated(_Source, args), _BLANK
    if source.scenario is not None:
        document = source.scenario
    elif source.generated is not None:
        document = load_setup(SPEC, f"generated:{source.generated}").document
    elif source.name is not None:
        name = Names("scenario", shipped_scenarios(SPEC)).proper(source.name)
        document = read_document(SPEC.scenario_folder / f"{name}.toml")
    whole = _spelt_properly(document)
    spell_mentions(whole, PieceNames(whole))
    return whole


def _spelt_properly(document: Document) -> Document:
    scenario = _read(dict(document))
    with suppress(InputError):  # a draft may name what its tables lack; `check` says so
        spell_equipment(scenario)
    given = scenario.model_dump(
        mode="json", exclude_unset=True, exclude_none=True, exclude={"tables"}
    )
    whole: Document = {"terrain": [], "objectives": {}, "exits": []} | given
    whole |= scenario.model_dump(mode="json", include=_FRAME)
    if changes := changes_to_house(scenario.tables, scenario.edition):
        whole["tables"] = changes
    return {key: whole[key] for key in Scenario.model_fields if key in whole}


def _read(document: Document) -> Scenario:
    """A scenario that is well formed, but perhaps not yet playable."""
    if pop_key(document, "include"):
        raise InputError("include: the editor opens no second file; paste its tables in instead")
    games, ours = pop_key(document, "game"), Names("game", [SPEC.name])
    if not games or any(game not in ours for game in games) or pop_key(document, "format"):
        raise InputError(f'the file is no Red & White scenario, which has game = "{SPEC.name}"')
    pop_version(document)
    return validated(_UnfinishedScenario, document | {"game": SPEC.name})


def check(args: Document) -> Document:
    """The first problem that the engine finds in a scenario, and whether it plays even so."""
    scenario = validated(_Draft, args).scenario
    return _verdict(scenario) | _totals(scenario)


def _totals(document: Document) -> Document:
    """The armies' points, which a scenario has before it can be played."""
    with suppress(InputError):
        return {"points": army_points(_spelt_properly(document))}
    return {}


def _verdict(scenario: Document) -> Document:
    try:
        with gathering_warnings() as warnings:
            load_setup(SPEC, scenario)
    except InputError as error:
        return {"plays": False, **_located(error)}
    return {"plays": True, **(_located(warnings[0]) if warnings else {"problem": None})}


def _located(problem: InputError) -> Document:
    """A problem in the editor's words, and the `thing` on the table that has it, if one does."""
    match problem.key:
        case ("red" | "white" | "objectives" as section, name, *rest):
            thing, key = {"section": section, "key": name}, [name, *rest]
        case ("terrain" | "exits" as section, int(number), *rest):
            thing, key = {"section": section, "key": number - 1}, [f"{section} {number}", *rest]
        case _:
            return {"problem": str(problem)}
    return {"problem": problem.message_at(key), "thing": thing}


def as_toml(args: Document) -> str:
    """A scenario in the layout of the file that was opened, or else in that of the shipped ones."""
    form = validated(_Edited, args)
    after, source = draft({"scenario": form.scenario}), re.sub("\r\n?", "\n", form.toml)
    before = _spelt_properly(parse_document(source.encode(), "the file")) if source else {}
    was = {side: list(after[side]) for side in k.SIDES} | form.was
    for key, places in was.items():
        if not isinstance(after.get(key), dict | list) or len(places) != len(after[key]):
            raise InputError(f"was.{key:.80}: expected one place for each entry")
    text = rewritten(as_valid_toml(source), before, after, was)
    return text.replace("\n", "\r\n") if "\r\n" in form.toml else text
