"""The form of a 1914 scenario. docs/1914/scenarios.md describes it for users."""

from collections.abc import Mapping
from numbers import Real
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, field_validator, model_validator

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
from petrograd.envs.core.names import Names, normalized, quoted
from petrograd.envs.ww1.board import KINDS, PLACES, POWERS, SIDES, TERRITORIES, ZONES
from petrograd.envs.ww1.constants import MAX_MONEY, MAX_MOVE, MAX_SHIPS, N_TERRITORIES

MAX_ROUND = 100_000
MAX_TYPED_UNITS = 100_000
# With every unit at 1 IPC, these two keep each count within 32 bits for MAX_ROUND rounds.
MAX_UNITS = 1_000_000
MAX_MAP_VALUE = 10_000

_REVOLUTIONS = Names(
    "version of the rule",
    ("printed", "errata", "off"),
    dict.fromkeys(("false", "no", "none"), "off"),
)
_DIVES = Names("moment", ("after_fire", "before_fire"))


def _one_pair(pairs: Any) -> Any:
    return [pairs] if isinstance(pairs, list) and pairs and isinstance(pairs[0], str) else pairs


def _unsigned(count: Any) -> Any:
    if isinstance(count, str | Real) and str(count).lstrip().startswith(("+", "-", "\u2212")):
        raise ValueError(
            f"{quoted(count)} has a sign; write a plain count, under `add_units` for more, "
            "`remove_units` for fewer, or `units` for all that the place holds"
        )
    return count


Side = Annotated[str, one_of(SIDES)]
Power = Annotated[str, one_of(POWERS)]
Place = Annotated[str, one_of(PLACES)]
Territory = Annotated[str, one_of(TERRITORIES)]
Zone = Annotated[str, one_of(ZONES)]
Count = Annotated[Whole, between(0, MAX_TYPED_UNITS)]
Money = Annotated[Whole, between(0, MAX_MONEY)]
Round = Annotated[Whole, between(1, MAX_ROUND)]
Pips = Annotated[Whole, between(0, 6)]

Units = Annotated[dict[str, Count], keyed_by(KINDS)]
Forces = Annotated[dict[str, Units], keyed_by(POWERS)]
_Stack = Annotated[dict[str, Annotated[Count, BeforeValidator(_unsigned)]], keyed_by(KINDS)]
Placements = Annotated[dict[str, Annotated[dict[str, _Stack], keyed_by(POWERS)]], keyed_by(PLACES)]
Territories = Annotated[list[Territory], Field(max_length=N_TERRITORIES), ONE_OR_MORE]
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
    tournament_setup: Switch = False
    tournament_mines: Switch = False
    tournament_victory: Switch = False
    tournament_movement: Switch = False


class UnitType(Form):
    key_aliases: ClassVar = {"price": "cost", "movement": "move"}

    cost: Annotated[Whole, between(1, 1000)] | None = None
    attack: Pips | None = None
    defence: Pips | None = None
    move: Annotated[Whole, between(1, MAX_MOVE)] | None = None


class Map(Form):
    add_borders: Borders = Field(default_factory=list)
    remove_borders: Borders = Field(default_factory=list)
    add_coasts: Coasts = Field(default_factory=list)
    remove_coasts: Coasts = Field(default_factory=list)
    add_bases: Coasts = Field(default_factory=list)
    remove_bases: Coasts = Field(default_factory=list)
    values: Annotated[dict[str, Annotated[Whole, between(0, 1000)]], keyed_by(TERRITORIES)] = Field(
        default_factory=dict
    )
    capitals: Annotated[dict[str, Territory], keyed_by(POWERS)] = Field(default_factory=dict)


class Victory(Form):
    territories: Territories | None = None
    count: Annotated[Whole, between(1, N_TERRITORIES)] = 2
    one_of: Territories | None = None
    by_revolution: Switch = False
    by_holding_out: Switch = False


class Cargo(Form):
    zone: Zone
    transport: Power
    units: Forces


class Scenario1914(Form):
    key_aliases: ClassVar = {"money": "treasury", "ipcs": "treasury", "cargoes": "cargo"}

    game: str
    round: Round = 1
    turn: Power = "austria"
    clear_units: Switch = False
    armistice: Switch = False
    armistice_declined: Switch = False
    us_at_war: Switch = False
    submarine_warfare: Switch = False
    shared: Territories = Field(default_factory=list)
    mobilized: Territories = Field(default_factory=list)
    captured: Territories = Field(default_factory=list)
    options: Options = Field(default_factory=Options)
    unit_types: Annotated[dict[str, UnitType], keyed_by(KINDS)] = Field(default_factory=dict)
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
        dict[str, Annotated[dict[str, Count], keyed_by(POWERS)]], keyed_by(ZONES)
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

    @field_validator("unit_types")
    @classmethod
    def _battles_can_end(cls, types: dict[str, UnitType]) -> dict[str, UnitType]:
        for kind, changed in types.items():
            values = (changed.attack, changed.defence)
            if kind == "transport" and any(values):
                raise ValueError("transports do not fire (B6), so they take no attack or defence")
            if kind in ("fighter", "submarine", "cruiser", "battleship") and 0 in values:
                raise ValueError(f"a {kind} must hit on 1 or more, or its battles might not end")
        return types
