"""The scenario form. docs/red-and-white/scenarios.md explains each key."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from petrograd.envs.core.io.schema import (
    ONE_OR_MORE,
    OR_NONE,
    Form,
    Number,
    Switch,
    Whole,
    between,
    keyed_by,
    one_of,
)
from petrograd.envs.core.names import Names, normalized, quoted
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import state
from petrograd.envs.red_and_white.scenario.field_types import (
    EDGES,
    GROUND,
    INCH_MARK,
    SIDE_ALIASES,
    SIDES,
    SPECIALS,
    TYPE_ALIASES,
    TYPES,
    WORDS,
    Area,
    Facing,
    Inches,
    Point,
    Side,
    Size,
    lengths_named,
)
from petrograd.envs.red_and_white.scenario.table_schema import MAX_STANDS, Tables, WeaponNames
from petrograd.envs.red_and_white.scenario.tables import EDITION, FIRST_EDITION, over_house_tables

MAX_TURNS = 100
MAX_TERRAIN = 200
MAX_POINTS = 100  # for one objective, exit or errand
MAX_BARGES = 3  # V2
MIN_TABLE = 6  # inches each way
MIN_RIVER = 1.5  # inches wide
NEVER = MAX_TURNS + 1


def by_name(most: int, what: str) -> BeforeValidator:
    """A table of things that the user names. Stray spaces in the names are dropped."""

    def read(table: Any) -> Any:
        if isinstance(table, list | tuple):
            raise ValueError("give each one by its name, as in Guards = { ... }, not in a list")
        if not isinstance(table, Mapping):
            return table
        if len(table) > most:
            raise ValueError(f"at most {what}, not {len(table):,}")
        tidy: dict[str, Any] = {}
        for key, value in table.items():
            if (name := " ".join(str(key).split())) in tidy:
                raise ValueError(f"the name {quoted(name)} is used twice")
            tidy[name] = value
        return tidy

    return BeforeValidator(read)


def _readable(text: str) -> str:
    if any(unicodedata.category(letter) == "Cc" and letter not in "\t\r\n" for letter in text):
        raise ValueError("it holds a control character")
    return text


def _faces(value: Any) -> Any:
    """One face of a D6, or a run such as `1-4`."""
    faces = re.split(r"[-\u2013,]| to ", value) if isinstance(value, str) else value
    faces = faces if isinstance(faces, list | tuple) else [faces]
    if not 1 <= len(faces) <= 2:
        raise ValueError(f"expected the lowest and the highest D6, not {quoted(value)}")
    return faces[0], faces[-1]


def _nobody(*words: str) -> BeforeValidator:
    return BeforeValidator(lambda side: None if normalized(str(side)) in words else side)


_FEW = Field(max_length=len(state.STATUSES))  # no list of names has more
_Turn = Annotated[Whole, between(1, MAX_TURNS)]
_Points = Annotated[Whole, between(1, MAX_POINTS)]
_D6 = Annotated[Whole, between(1, 6)]
_Unit = Annotated[str, one_of(Names("unit type", k.TYPES[: k.LEADER], TYPE_ALIASES))]
_Status = Annotated[str, one_of(Names("status", state.STATUSES, {"broken down": "immobile"}))]


class Terrain(Form):
    key_aliases: ClassVar = {"type": "kind"}

    kind: Annotated[str, one_of(GROUND)]
    area: Area | None = None
    line: list[Point] | None = Field(None, min_length=2, max_length=state.MAX_ROUTE_POINTS)
    width: Annotated[Number, between(MIN_RIVER, state.MAX_WIDTH), INCH_MARK] | None = None

    @model_validator(mode="after")
    def _has_its_shape(self) -> Self:
        wanted = {"line"} if self.kind in k.ROUTES else {"area"}
        wanted |= {"width"} if self.kind == "river" else set()
        if {key for key, value in self if value is not None} != {"kind"} | wanted:
            raise ValueError(f"{self.kind} takes {' and '.join(sorted(wanted))}, and nothing else")
        return self


class Objective(Form):
    key_aliases: ClassVar = {"points": "value", "worth": "value", "position": "at"}

    at: Point
    value: _Points = 1
    held_by: Annotated[Side | None, _nobody("none", "neither", "neitherside", "nobody")] = None


class Exit(Form):
    at: Point
    types: Annotated[list[_Unit], _FEW, Field(min_length=1), WORDS] = list(k.TYPES[: k.LEADER])  # noqa: RUF012
    side: Annotated[Side | None, _nobody("both", "either", "any", "all")] = None


class Bombardment(Form):
    by: Side
    area: Area


class Repair(Form):
    by: str
    within: Inches = 4
    roll: Annotated[Whole, between(1, 10)] = 6


class Errand(Form):
    at: Point
    within: Inches = 4
    points: _Points


class Charge(Form):
    defender: str
    start: Point


class Piece(Form):
    key_aliases: ClassVar = {"kind": "type", "position": "at"}

    type: Annotated[str, one_of(TYPES)]
    at: Annotated[Point | None, OR_NONE] = None
    aboard: Annotated[str | None, OR_NONE] = None
    attached_to: Annotated[str | None, OR_NONE] = None
    facing: Annotated[Facing | None, OR_NONE] = None
    quality: Annotated[str, one_of(Names("quality", k.QUALITIES))] = "regular"
    allied: Switch = False
    grenades: Switch = False
    attached: Annotated[list[Annotated[str, one_of(SPECIALS)]], _FEW, WORDS] = []  # noqa: RUF012
    barges: Annotated[Whole, between(0, MAX_BARGES)] = 0
    guns: Size | None = None
    model: Annotated[str | None, OR_NONE] = None
    weapons: WeaponNames = []  # noqa: RUF012
    dismounted: Switch = False
    limbered: Switch = False
    packed: Switch = False
    # The scenario's special rules.
    arrives: Annotated[_Turn | None, OR_NONE] = None
    arrives_on: Annotated[Annotated[tuple[_D6, _D6], BeforeValidator(_faces)] | None, OR_NONE] = (
        None
    )
    moves_from: _Turn = 1
    immobile_from: Annotated[_Turn | None, OR_NONE] = None
    loads_per_turn: Annotated[Whole, between(0, state.MAX_UNITS)] = state.MAX_UNITS
    repair: Annotated[Repair | None, OR_NONE] = None
    prize: Switch = False
    wins_by_exit: Switch = False
    exit_points: Annotated[Whole, between(0, MAX_POINTS)] = 0
    errand: Annotated[Errand | None, OR_NONE] = None
    # A battle under way.
    stands: Annotated[Whole, between(0, MAX_STANDS)] | None = None
    command_lost: Switch = False
    unlimbering: Switch = False
    silenced: Annotated[Whole, between(0, 10)] = 0
    status: Annotated[list[_Status], _FEW, WORDS] = []  # noqa: RUF012
    place: Annotated[str, one_of(Names("place", k.PLACES))] | None = None
    charge: Charge | None = None


_Width = Annotated[Whole, between(MIN_TABLE, state.MAX_WIDTH), INCH_MARK]
_Depth = Annotated[Whole, between(MIN_TABLE, state.MAX_DEPTH), INCH_MARK]
_Home = Annotated[dict[str, Annotated[str, one_of(EDGES)]], keyed_by(SIDES)]
_Objectives = Annotated[
    dict[str, Objective], by_name(state.MAX_OBJECTIVES, f"{state.MAX_OBJECTIVES} objectives")
]
_Army = Annotated[
    dict[str, Piece],
    by_name(state.MAX_PIECES // 2, f"{state.MAX_UNITS} units and {state.MAX_LEADERS} leaders"),
]


def _text(most: int) -> Any:
    return Field(max_length=most, coerce_numbers_to_str=True)


class Scenario(Form):
    key_aliases: ClassVar = SIDE_ALIASES | {"name": "title", "description": "about"}

    game: str
    edition: Annotated[Whole, between(FIRST_EDITION, EDITION)] = FIRST_EDITION
    title: Annotated[str, _text(200), AfterValidator(_readable)] = ""
    about: Annotated[str, _text(2000), AfterValidator(_readable)] = ""
    table: Annotated[tuple[_Width, _Depth], lengths_named("width", "depth")] = (48, 36)
    turns: _Turn = 10
    home: _Home = {"red": "east", "white": "west"}  # noqa: RUF012
    terrain: Annotated[list[Terrain], Field(max_length=MAX_TERRAIN), ONE_OR_MORE] = []  # noqa: RUF012
    objectives: _Objectives = {}  # noqa: RUF012
    exits: Annotated[list[Exit], Field(max_length=state.MAX_EXITS), ONE_OR_MORE] = []  # noqa: RUF012
    red: _Army
    white: _Army
    tables: Tables = Field({}, validate_default=True)
    # A battle under way.
    turn: _Turn = 1
    phase: Side = "red"
    step: Annotated[str, one_of(Names("step", k.STEPS))] = "start"
    bombardments: list[Bombardment] = Field([], max_length=state.MAX_AREAS)
    cut_wire: list[Point] = Field([], max_length=state.MAX_WIDTH * state.MAX_DEPTH)

    @field_validator("tables", mode="before")
    @classmethod
    def _over_its_edition(cls, changes: Any, info: ValidationInfo) -> Any:
        return over_house_tables(changes, info.data.get("edition", FIRST_EDITION))
