"""The kinds of value that the scenario form and the tables share."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from petrograd.envs.core.forms import Names
from petrograd.envs.red_and_white import kinds as k


def _with_plurals(what: str, names: Iterable[str], **aliases: str) -> Names:
    spellings = {name: name for name in names}
    plurals = {f"{word}s": name for word, name in (spellings | aliases).items()}
    return Names(what, spellings, plurals | aliases)


SIDES = _with_plurals("side", k.SIDES, bolsheviks="red")
TYPES = _with_plurals(
    "unit type", k.TYPES, armored_car="armoured car", armored_train="armoured train",
    train="plain train", mortar_unit="mortar", machine_gun_company="mg company", lorry="truck",
    artillery="battery", batteries="battery", officer="leader",
)  # fmt: skip
SPECIALS = _with_plurals(
    "special stand", k.SPECIALS, tachanka="tchanka", machine_gun="hmg", leader="heroic leader",
    command="command stand",
)  # fmt: skip
GROUND = _with_plurals(
    "terrain", k.TERRAIN + k.ROUTES, wood="woods", forest="woods", building="buildings",
    trenches="trench", railroad="railway", ship_lane="lane",
)  # fmt: skip
SIZES = Names("gun size", ("light", "field", "medium", "heavy"))
COMPASS = {"north": (0.0, 1.0), "east": (1.0, 0.0), "south": (0.0, -1.0), "west": (-1.0, 0.0)}
EDGES = Names("direction", COMPASS, {name[0]: name for name in COMPASS})


def one_of(names: Names) -> BeforeValidator:
    return BeforeValidator(names.proper)


def keyed_by(names: Names) -> BeforeValidator:
    return BeforeValidator(names.proper_keys)


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"expected a number, not {str(value).lower()}")
    return value


def between(low: float, high: float) -> Any:
    return Field(ge=low, le=high)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | Mapping) else value


NUMBER = BeforeValidator(_number)
ONE_OR_MORE = BeforeValidator(_listed)
Whole = Annotated[int, NUMBER]
Inches = Annotated[float, NUMBER, between(0, 1000)]
Point = tuple[Inches, Inches]
Side = Annotated[str, one_of(SIDES)]
Size = Annotated[str, one_of(SIZES)]
