"""The kinds of value that the scenario form and the tables share, and what people call things."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator

from petrograd.envs.core.io.schema import Number, SignedNumber, between, one_of
from petrograd.envs.core.names import Names, normalized, quoted
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.lengths import MAX_INCHES, numbers_in

SIDE_ALIASES = {"bolshevik": "red", "soviet": "red", "red army": "red", "white army": "white"}
TYPE_ALIASES = {
    "horse": "cavalry", "machine gun company": "mg company", "machine gun": "mg company",
    "hmg company": "mg company", "mg": "mg company", "mgs": "mg company", "mortar unit": "mortar",
    "artillery": "battery", "gun battery": "battery", "train": "plain train",
    "steamship": "steamer", "lorry": "truck", "waggon": "wagon", "cart": "wagon",
    "officer": "leader", "commander": "leader",
}  # fmt: skip
HMG_ALIASES = dict.fromkeys(("machine gun", "heavy machine gun", "mg", "mgs"), "hmg")

SIDES = Names("side", k.SIDES, SIDE_ALIASES)
TYPES = Names("unit type", k.TYPES, TYPE_ALIASES)
SPECIALS = Names("special stand", k.SPECIALS, HMG_ALIASES | {
    "tachanka": "tchanka", "gun": "light gun", "forward observer": "observer", "chekist": "cheka",
    "leader": "heroic leader", "command": "command stand",
})  # fmt: skip
GROUND = Names("terrain", k.TERRAIN + k.ROUTES, {
    "open": "clear", "forest": "woods", "house": "buildings", "village": "buildings",
    "town": "buildings", "barbed wire": "wire", "lake": "water", "pond": "water", "sea": "water",
    "railroad": "railway", "rail": "railway", "stream": "river", "ship lane": "lane",
    "shipping lane": "lane",
})  # fmt: skip
_SIZES = ("light", "field", "medium", "heavy")
SIZES = Names("gun size", _SIZES, {f"{size} gun": size for size in _SIZES})
COMPASS = {"north": (0.0, 1.0), "east": (1.0, 0.0), "south": (0.0, -1.0), "west": (-1.0, 0.0)}
EDGES = Names("edge", COMPASS, {name[0]: name for name in COMPASS})
_BEARINGS = ("north", "north-east", "east", "south-east", "south", "south-west", "west",
             "north-west")  # fmt: skip
_FACINGS = Names(
    "direction", _BEARINGS, {re.sub(r"\B\w", "", name): name for name in _BEARINGS}
)  # by initials too


def _inches(value: Any) -> Any:
    numbers = numbers_in(value) if isinstance(value, str) else []
    return numbers[0] if len(numbers) == 1 else value


def _degrees(facing: Any) -> Any:
    if not isinstance(facing, str):
        return facing
    if any(map(str.isdecimal, facing)):
        return re.sub(r"(?i)(\u00b0|deg(rees)?)\s*$", "", facing)
    return 45 * _FACINGS.index(facing)


def _words(value: Any) -> Any:
    if isinstance(value, str):
        return [] if normalized(value) in ("", "none") else re.split(r"[,;&+]| and ", value)
    return value


def lengths_named(*names: str) -> BeforeValidator:
    """A few lengths in a set order: a list, a table by these names, or text such as `12, 5`."""
    keys = Names("key", names)

    def read(value: Any) -> Any:
        found = numbers_in(value) if isinstance(value, str) else value
        if isinstance(value, Mapping):
            table = keys.proper_keys(value)
            found = [table[name] for name in names if name in table]
        if not isinstance(found, list | tuple) or len(found) != len(names):
            raise ValueError(f"expected [{', '.join(names)}] in inches, not {quoted(value)}")
        return found

    return BeforeValidator(read)


INCH_MARK = BeforeValidator(_inches)  # 6" and 6 in are 6
WORDS = BeforeValidator(_words)  # a list of names may be one text: "hmg, cheka"
Inches = Annotated[Number, between(0, MAX_INCHES), INCH_MARK]
Point = Annotated[tuple[Inches, Inches], lengths_named("x", "y")]
Area = Annotated[
    tuple[Inches, Inches, Inches, Inches], lengths_named("west", "south", "east", "north")
]
Facing = Annotated[SignedNumber, between(-360, 360), BeforeValidator(_degrees)]
Side = Annotated[str, one_of(SIDES)]
Size = Annotated[str, one_of(SIZES)]
