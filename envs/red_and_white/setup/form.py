"""The scenario form. docs/red-and-white-scenarios.md explains each key."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from petrograd.envs.core.forms import Form, Names
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white import state
from petrograd.envs.red_and_white.setup.fields import (
    COMPASS,
    EDGES,
    GROUND,
    NUMBER,
    ONE_OR_MORE,
    SIDES,
    SPECIALS,
    TYPES,
    Inches,
    Point,
    Side,
    Size,
    Whole,
    between,
    keyed_by,
    one_of,
)
from petrograd.envs.red_and_white.setup.tables import Tables, over_house_tables

MAX_TURNS = 100
MAX_TERRAIN = 200
MAX_NAME = 40
NEVER = MAX_TURNS + 1


def _degrees(facing: Any) -> Any:
    return 90 * list(COMPASS).index(EDGES.proper(facing)) if isinstance(facing, str) else facing


_Turn = Annotated[Whole, between(1, MAX_TURNS)]
_Points = Annotated[Whole, between(0, 100)]
_D6 = Annotated[Whole, between(1, 6)]
_Type = Annotated[str, one_of(TYPES)]
_Rectangle = tuple[Inches, Inches, Inches, Inches]
_Status = Annotated[str, one_of(Names("status", state.STATUSES))]


class Terrain(Form):
    kind: Annotated[str, one_of(GROUND)]
    area: _Rectangle | None = None
    line: list[Point] | None = Field(None, min_length=2, max_length=state.MAX_ROUTE_POINTS)
    width: Annotated[float, NUMBER, between(1.5, state.MAX_WIDTH)] | None = None

    @model_validator(mode="after")
    def _has_its_shape(self) -> Self:
        wanted = {"line"} if self.kind in k.ROUTES else {"area"}
        wanted |= {"width"} if self.kind == "river" else set()
        if {key for key, value in self if value is not None} != {"kind"} | wanted:
            raise ValueError(f"{self.kind} takes {' and '.join(sorted(wanted))}, and nothing else")
        return self


class Objective(Form):
    at: Point
    value: Annotated[Whole, between(1, 100)] = 1
    held_by: Side | None = None


class Exit(Form):
    at: Point
    types: Annotated[list[_Type], ONE_OR_MORE] = list(k.TYPES[: k.LEADER])  # noqa: RUF012
    side: Side | None = None


class Bombardment(Form):
    by: Side
    area: _Rectangle


class Repair(Form):
    by: str
    within: Inches = 4
    roll: Annotated[Whole, between(1, 10)] = 6


class Errand(Form):
    at: Point
    within: Inches = 4
    points: Annotated[Whole, between(1, 100)]


class Charge(Form):
    defender: str
    start: Point


class Piece(Form):
    type: _Type
    at: Point | None = None
    aboard: str | None = None
    attached_to: str | None = None
    facing: Annotated[float, NUMBER, BeforeValidator(_degrees), between(-360, 360)] | None = None
    quality: Annotated[str, one_of(Names("quality", k.QUALITIES))] = "regular"
    allied: bool = False
    grenades: bool = False
    attached: Annotated[list[Annotated[str, one_of(SPECIALS)]], ONE_OR_MORE] = []  # noqa: RUF012
    barges: Annotated[Whole, between(0, 3)] = 0  # V2
    guns: Size | None = None
    dismounted: bool = False
    limbered: bool = False
    packed: bool = False
    # The scenario's special rules.
    arrives: _Turn | None = None
    arrives_on: tuple[_D6, _D6] | None = None
    moves_from: _Turn = 1
    immobile_from: _Turn | None = None
    loads_per_turn: Annotated[Whole, between(0, state.MAX_UNITS)] = state.MAX_UNITS
    repair: Repair | None = None
    prize: bool = False
    wins_by_exit: bool = False
    exit_points: _Points = 0
    errand: Errand | None = None
    # A battle under way.
    stands: Annotated[Whole, between(0, 20)] | None = None
    command_lost: bool = False
    unlimbering: bool = False
    silenced: Annotated[Whole, between(0, 10)] = 0
    status: Annotated[list[_Status], ONE_OR_MORE] = []  # noqa: RUF012
    place: Annotated[str, one_of(Names("place", k.PLACES))] | None = None
    charge: Charge | None = None


_Home = Annotated[dict[str, Annotated[str, one_of(EDGES)]], keyed_by(SIDES)]


class Scenario(Form):
    game: str
    title: str = Field("", max_length=200)
    about: str = Field("", max_length=2000)
    table: tuple[
        Annotated[Whole, between(6, state.MAX_WIDTH)], Annotated[Whole, between(6, state.MAX_DEPTH)]
    ] = (48, 36)
    turns: _Turn = 10
    home: _Home = {"red": "east", "white": "west"}  # noqa: RUF012
    terrain: list[Terrain] = Field([], max_length=MAX_TERRAIN)
    objectives: dict[str, Objective] = Field({}, max_length=state.MAX_OBJECTIVES)
    exits: list[Exit] = Field([], max_length=state.MAX_EXITS)
    red: dict[str, Piece]
    white: dict[str, Piece]
    tables: Annotated[Tables, BeforeValidator(over_house_tables)] = Field({}, validate_default=True)
    # A battle under way.
    turn: _Turn = 1
    phase: Side = "red"
    step: Annotated[str, one_of(Names("step", k.STEPS))] = "start"
    bombardments: list[Bombardment] = Field([], max_length=state.MAX_AREAS)
    cut_wire: list[Point] = Field([], max_length=state.MAX_WIDTH * state.MAX_DEPTH)
