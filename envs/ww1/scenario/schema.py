"""The form of a 1914 scenario. docs/1914/scenarios.md describes it for users."""

from collections.abc import Mapping
from numbers import Real
from typing import Annotated, Any, ClassVar

from pydantic import (
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import (
    ONE_OR_MORE,
    OR_NONE,
    Form,
    Switch,
    Whole,
    between,
    keyed_by,
    one_of,
)
from petrograd.envs.core.names import Layered, Names, normalized, quoted
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import KINDS, PLACES, POWERS, SIDES, TERRITORIES, ZONES
from petrograd.envs.ww1.constants import (
    MAX_MONEY,
    MAX_OBJECTIVES,
    MAX_ROUND,
    MAX_SHIPS,
    N_TERRITORIES,
)
from petrograd.envs.ww1.scenario.unit_types import UnitType, kinds_in

# The keys that set the rules. The others set the position.
RULE_KEYS = (
    "options", "unit_types", "turn_order", "entry_rounds", "build_sites", "objectives", "map",
    "victory",
)  # fmt: skip

MAX_TYPED_UNITS = 100_000
# With every unit at 1 IPC, these two keep each count within 32 bits for MAX_ROUND rounds.
MAX_UNITS = 1_000_000
MAX_MAP_VALUE = 10_000  # with the objectives

_REVOLUTIONS = Names(
    "version of the rule",
    ("printed", "errata", "off"),
    dict.fromkeys(("false", "no", "none"), "off"),
)
_DIVES = Names("moment", ("after_fire", "before_fire"))
_DICE = Names("kind of dice", ("normal", "low-luck"), {"ll": "low-luck", "printed": "normal"})


def _one_pair(pairs: Any) -> Any:
    return [pairs] if isinstance(pairs, list) and pairs and isinstance(pairs[0], str) else pairs


def _unsigned(count: Any) -> Any:
    if isinstance(count, str | Real) and str(count).lstrip().startswith(("+", "-", "\u2212")):
        raise ValueError(
            f"{quoted(count)} has a sign; write a plain count, under `add_units` for more, "
            "`remove_units` for fewer, or `units` for all that the place holds"
        )
    return count


def _proper_kinds(table: Any, info: ValidationInfo) -> Any:
    return (info.context or KINDS).proper_keys(table)


_BY_KIND = BeforeValidator(_proper_kinds)
Side = Annotated[str, one_of(SIDES)]
Power = Annotated[str, one_of(POWERS)]
Place = Annotated[str, one_of(PLACES)]
Territory = Annotated[str, one_of(TERRITORIES)]
Zone = Annotated[str, one_of(ZONES)]
Count = Annotated[Whole, between(0, MAX_TYPED_UNITS)]
Money = Annotated[Whole, between(0, MAX_MONEY)]
Round = Annotated[Whole, between(1, MAX_ROUND)]

Units = Annotated[dict[str, Count], _BY_KIND]
Forces = Annotated[dict[str, Units], keyed_by(POWERS)]
_Stack = Annotated[dict[str, Annotated[Count, BeforeValidator(_unsigned)]], _BY_KIND]
Placements = Annotated[dict[str, Annotated[dict[str, _Stack], keyed_by(POWERS)]], keyed_by(PLACES)]
Territories = Annotated[list[Territory], Field(max_length=N_TERRITORIES), ONE_OR_MORE]
_Limits = Annotated[dict[str, Annotated[Count | None, OR_NONE]], keyed_by(TERRITORIES)]
_COUNT, _UNITS = TypeAdapter(Count), TypeAdapter[dict[str, int]](Units)
_Damaged = Annotated[  # a count, or counts by kind
    int | dict[str, int],
    BeforeValidator(
        lambda value, info: (_UNITS if isinstance(value, Mapping) else _COUNT).validate_python(
            value, context=info.context
        )
    ),
]
Borders = Annotated[list[tuple[Place, Place]], Field(max_length=2000), BeforeValidator(_one_pair)]
Coasts = Annotated[list[tuple[Territory, Zone]], Field(max_length=2000), BeforeValidator(_one_pair)]


class Options(Form):
    revolution: Annotated[str, one_of(_REVOLUTIONS)] = "printed"
    revolution_earliest_round: Annotated[Round | None, OR_NONE] = None
    revolution_neighbours: Annotated[Whole, between(1, N_TERRITORIES)] = 3
    revolution_others: Annotated[Whole, between(0, N_TERRITORIES)] = 1
    max_rounds: Annotated[Round | None, OR_NONE] = None
    us_entry_round: Round = 4
    tank_round: Round = 4
    sub_submerge: Annotated[str, one_of(_DIVES)] = "after_fire"
    india_limit: Annotated[Count | None, OR_NONE] = None
    mines_hit_on: Annotated[Whole, between(0, 6)] = 1
    dice: Annotated[str, one_of(_DICE)] = "normal"
    tournament_setup: Switch = False
    tournament_mines: Switch = False
    tournament_victory: Switch = False
    tournament_movement: Switch = False


class Map(Form):
    add_borders: Borders = Field(default_factory=list)
    remove_borders: Borders = Field(default_factory=list)
    add_coasts: Coasts = Field(default_factory=list)
    remove_coasts: Coasts = Field(default_factory=list)
    add_bases: Coasts = Field(default_factory=list)
    remove_bases: Coasts = Field(default_factory=list)
    impassable: Territories = Field(default_factory=list)
    values: Annotated[dict[str, Annotated[Whole, between(0, 1000)]], keyed_by(TERRITORIES)] = Field(
        default_factory=dict
    )
    capitals: Annotated[dict[str, Territory], keyed_by(POWERS)] = Field(default_factory=dict)


class Victory(Form):
    territories: Territories | None = None
    count: Annotated[Whole, between(1, N_TERRITORIES)] = 2
    one_of: Territories | None = None
    income: Annotated[Annotated[Whole, between(1, MAX_MAP_VALUE)] | None, OR_NONE] = None
    by_revolution: Switch = False
    by_holding_out: Switch = False


class Objective(Form):
    key_aliases: ClassVar = {"bonus": "income", "ipcs": "income"}

    power: Power
    territories: Annotated[Territories, Field(min_length=1)]
    income: Annotated[Whole, between(0, 1000)]


class Cargo(Form):
    zone: Zone
    transport: Power
    kind: str | None = None  # of ship, if the power has several there that carry
    units: Forces


class Scenario1914(Form):
    key_aliases: ClassVar = {
        "money": "treasury",
        "ipcs": "treasury",
        "cargoes": "cargo",
        "national_objectives": "objectives",
    }

    game: str
    round: Round = 1
    turn: Power | None = None  # by default, the first in the order
    clear_units: Switch = False
    armistice: Switch = False
    armistice_declined: Switch = False
    us_at_war: Switch = False
    at_war: Annotated[list[Power], ONE_OR_MORE, Field(max_length=50)] = Field(default_factory=list)
    submarine_warfare: Switch = False
    shared: Territories = Field(default_factory=list)
    mobilized: Territories = Field(default_factory=list)
    captured: Territories = Field(default_factory=list)
    options: Options = Field(default_factory=Options)
    unit_types: Annotated[dict[str, UnitType], _BY_KIND] = Field(default_factory=dict)
    turn_order: Annotated[list[Power], Field(max_length=50)] = Field(default=list(POWERS.names))
    entry_rounds: Annotated[dict[str, Round], keyed_by(POWERS)] = Field(default_factory=dict)
    build_sites: Annotated[dict[str, _Limits], keyed_by(POWERS)] = Field(default_factory=dict)
    objectives: Annotated[list[Objective], Field(max_length=MAX_OBJECTIVES), ONE_OR_MORE] = Field(
        default_factory=list
    )
    map: Map = Field(default_factory=Map)
    victory: Annotated[dict[str, Victory], keyed_by(SIDES)] = Field(default_factory=dict)
    bid: Annotated[dict[str, Annotated[Whole, between(0, 10_000)]], keyed_by(SIDES)] = Field(
        default_factory=dict
    )
    treasury: Annotated[dict[str, Money], keyed_by(POWERS)] = Field(default_factory=dict)
    control: Annotated[dict[str, Power], keyed_by(TERRITORIES)] = Field(default_factory=dict)
    units: Placements = Field(default_factory=dict)
    add_units: Placements = Field(default_factory=dict)
    remove_units: Placements = Field(default_factory=dict)
    damaged: Annotated[
        dict[str, Annotated[dict[str, _Damaged], keyed_by(POWERS)]], keyed_by(ZONES)
    ] = Field(default_factory=dict)
    cargo: Annotated[list[Cargo], Field(max_length=MAX_SHIPS), ONE_OR_MORE] = Field(
        default_factory=list
    )

    @model_validator(mode="before")
    @classmethod
    def _no_rounds(cls, table: Any) -> Any:
        if isinstance(table, Mapping) and any(normalized(str(key)) == "rounds" for key in table):
            raise ValueError("rounds: did you mean 'round', the first, or 'options.max_rounds'?")
        return table

    @field_validator("turn_order")
    @classmethod
    def _each_power_once(cls, order: list[str]) -> list[str]:
        for power in POWERS.names:
            if order.count(power) != 1:
                fault = "is named twice" if power in order else "is missing"
                raise ValueError(f"{power} {fault}; list each of the eight powers once")
        return order


def read_scenario(document: Document) -> Scenario1914:
    """Its kinds of unit are found first, since its other keys may name them."""
    names = Scenario1914.key_names()
    tables = {
        key: table
        for key, table in document.items()
        if key in names and names.proper(key) == "unit_types"
    }
    layers = Layered(tables)
    layers.layers = getattr(document, "layers", {})
    return validated(Scenario1914, document, kinds_in(names.proper_keys(layers).get("unit_types")))
