"""The scenario editor's tools. A scenario arrives as JSON; none of them opens a user's path."""

import json
import re
from typing import Annotated, Any

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import read_document, take_key, take_version, validated
from petrograd.envs.core.forms import Form, Whole, between
from petrograd.envs.core.names import Names
from petrograd.envs.core.scenarios import load_setup, shipped_scenarios
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white import state
from petrograd.envs.red_and_white.rules.victory import HOLDING
from petrograd.envs.red_and_white.setup.fields import SIZES
from petrograd.envs.red_and_white.setup.form import MAX_TURNS, Scenario
from petrograd.envs.red_and_white.setup.pieces import BASE, ONLY_FOR, UNITS, stands_for
from petrograd.envs.red_and_white.setup.roster import MAX_NAME, Roster, spell_mentions
from petrograd.envs.red_and_white.setup.tables import changes_to_house, house_tables
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.web.games.red_and_white.bench import Json

_BLANK: Json = {"game": SPEC.name, "title": "A new battle", "red": {}, "white": {}}
_FRAME = {"table", "turns", "home"}


class _Draft(Form):
    scenario: Json


class _Source(Form):
    scenario: Json | None = None
    name: str | None = None
    generated: Annotated[Whole, between(0, 10**15)] | None = None


def shipped() -> dict[str, Json]:
    """The shipped scenarios by name, the default first."""
    names = sorted(shipped_scenarios(SPEC), key=SPEC.default_scenario.__ne__)
    return {name: read_document(SPEC.scenario_folder / f"{name}.toml") for name in names}


def vocabulary(args: Json) -> Json:
    """What the editor may offer."""
    vehicles = house_tables().vehicles
    return {
        "scenarios": {name: form.get("title", name) for name, form in shipped().items()},
        "types": {
            kind: vehicles[kind].points if kind in vehicles else BASE[kind] for kind in k.TYPES
        },
        "carriers": [kind for kind, vehicle in vehicles.items() if vehicle.carries],
        "holding": HOLDING,
        "qualities": k.QUALITIES,
        "guns": SIZES.names,
        "joins": {side: {kind: stands_for(kind, side) for kind in k.TYPES} for side in k.SIDES},
        "only_for": ONLY_FOR | {"status": UNITS},
        "limits": {"width": state.MAX_WIDTH, "depth": state.MAX_DEPTH, "turns": MAX_TURNS,
                   "name": MAX_NAME, "points": state.MAX_ROUTE_POINTS},
    }  # fmt: skip


def draft(args: Json) -> Json:
    """A scenario to edit: every key that it has, spelt properly, and the frame's defaults."""
    source, document = validated(_Source, args), _BLANK
    if source.scenario is not None:
        document = source.scenario
    elif source.generated is not None:
        document = load_setup(SPEC, f"generated:{source.generated}").document
    elif source.name is not None:
        known = shipped()
        document = known[Names("scenario", known).proper(source.name)]
    scenario = _read(dict(document))
    given = scenario.model_dump(
        mode="json", exclude_unset=True, exclude_none=True, exclude={"tables"}
    )
    whole: Json = {"terrain": [], "objectives": {}, "exits": []} | given
    whole |= scenario.model_dump(mode="json", include=_FRAME)
    spell_mentions(whole, Roster(whole))
    if changes := changes_to_house(scenario.tables):
        whole["tables"] = changes
    return {key: whole[key] for key in Scenario.model_fields if key in whole}


def _read(document: Json) -> Scenario:
    """A scenario that is well formed, but perhaps not yet playable."""
    if take_key(document, "include"):
        raise InputError("include: the editor opens no second file; paste its tables in instead")
    games, ours = take_key(document, "game"), Names("game", [SPEC.name])
    if not games or any(game not in ours for game in games) or take_key(document, "format"):
        raise InputError(f'the file is no Red & White scenario, which has game = "{SPEC.name}"')
    take_version(document)
    return validated(Scenario, document | {"game": SPEC.name})


def check(args: Json) -> Json:
    """The engine's first objection to a scenario, if it has one."""
    scenario = validated(_Draft, args).scenario
    try:
        load_setup(SPEC, scenario)
    except InputError as error:
        return {"objection": str(error)}
    return {"objection": None}


def as_toml(args: Json) -> str:
    """A scenario as the shipped files are laid out: a line for each unit and each feature."""
    scenario = draft({"scenario": validated(_Draft, args).scenario})
    lines, sections = [], []
    for key, value in scenario.items():
        if isinstance(value, dict) and key != "home":
            sections += ["", f"[{key}]", *_pairs(value)]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines += ["", f"{key} = [", *(f"    {_inline(item)}," for item in value), "]"]
        else:
            lines += _pairs({key: value})
    return "\n".join([*lines, *sections, ""])


def _pairs(table: Json) -> list[str]:
    return [
        f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _inline(key)} = {_inline(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # A JSON string is a TOML one, but for the delete character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
