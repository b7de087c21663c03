"""The form of a 1914 scenario. docs/1914-scenarios.md describes it for users."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, field_validator

from petrograd.envs.core.forms import Form
from petrograd.envs.ww1.board import KINDS, PLACES, POWERS, SIDES, TERRITORIES, ZONES
from petrograd.envs.ww1.terms import MAX_MONEY, MAX_MOVE, N_TERRITORIES

MAX_ROUND = 100_000
MAX_TYPED_UNITS = 100_000


def _whole(value: Any) -> Any:
    """Some programs write 5 as 5.0 in JSON."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


Whole = Annotated[StrictInt, BeforeValidator(_whole)]
Side = Annotated[str, BeforeValidator(SIDES.proper)]
Power = Annotated[str, BeforeValidator(POWERS.proper)]
Place = Annotated[str, BeforeValidator(PLACES.proper)]
Territory = Annotated[str, BeforeValidator(TERRITORIES.proper)]
Zone = Annotated[str, BeforeValidator(ZONES.proper)]
Count = Annotated[Whole, Field(ge=0, le=MAX_TYPED_UNITS)]
Money = Annotated[Whole, Field(ge=0, le=MAX_MONEY)]
Round = Annotated[Whole, Field(ge=1, le=MAX_ROUND)]
Pips = Annotated[Whole, Field(ge=0, le=6)]

Units = Annotated[dict[str, Count], BeforeValidator(KINDS.proper_keys)]
Forces = Annotated[dict[str, Units], BeforeValidator(POWERS.proper_keys)]


def _word(value: Any) -> Any:
    """Words as people type them; TOML has no null, so "none" stands for it."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower().replace(" ", "_").replace("-", "_")
    return None if word == "none" else word


def _switch(value: Any) -> Any:
    words = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
    return words.get(_word(value), value) if isinstance(value, str) else value


Switch = Annotated[StrictBool, BeforeValidator(_switch)]


class Options(Form):
    revolution: Annotated[Literal["printed", "errata", "off"], BeforeValidator(_word)] = "printed"
    revolution_earliest_round: Round | None = None
    revolution_neighbours: Annotated[Whole, Field(ge=1, le=N_TERRITORIES)] = 3
    revolution_others: Annotated[Whole, Field(ge=0, le=N_TERRITORIES)] = 1
    max_rounds: Annotated[Round | None, BeforeValidator(_word)] = None
    us_entry_round: Round = 4
    tank_round: Round = 4
    sub_submerge: Annotated[Literal["after_fire", "before_fire"], BeforeValidator(_word)] = (
        "after_fire"
    )
    india_limit: Annotated[Count | None, BeforeValidator(_word)] = None
    tournament_setup: Switch = False
    tournament_mines: Switch = False
    tournament_victory: Switch = False
    tournament_movement: Switch = False


class UnitType(Form):
    cost: Annotated[Whole, Field(ge=1, le=1000)] | None = None
    attack: Pips | None = None
    defence: Pips | None = None
    move: Annotated[Whole, Field(ge=1, le=MAX_MOVE)] | None = None


class Map(Form):
    add_borders: list[tuple[Place, Place]] = Field(default_factory=list)
    remove_borders: list[tuple[Place, Place]] = Field(default_factory=list)
    add_coasts: list[tuple[Territory, Zone]] = Field(default_factory=list)
    remove_coasts: list[tuple[Territory, Zone]] = Field(default_factory=list)
    add_bases: list[tuple[Territory, Zone]] = Field(default_factory=list)
    remove_bases: list[tuple[Territory, Zone]] = Field(default_factory=list)
    values: Annotated[
        dict[str, Annotated[Whole, Field(ge=0, le=1000)]],
        BeforeValidator(TERRITORIES.proper_keys),
    ] = Field(default_factory=dict)
    capitals: Annotated[dict[str, Territory], BeforeValidator(POWERS.proper_keys)] = Field(
        default_factory=dict
    )


class Victory(Form):
    territories: list[Territory] | None = None
    count: Annotated[Whole, Field(ge=1, le=N_TERRITORIES)] = 2
    one_of: list[Territory] | None = None
    by_revolution: Switch = False
    by_holding_out: Switch = False


class Cargo(Form):
    zone: Zone
    transport: Power
    units: Forces


class Scenario1914(Form):
    game: str
    round: Round = 1
    turn: Power = "austria"
    clear_units: Switch = False
    armistice: Switch = False
    armistice_declined: Switch = False
    us_at_war: Switch = False
    submarine_warfare: Switch = False
    shared: list[Territory] = Field(default_factory=list)
    mobilized: list[Territory] = Field(default_factory=list)
    captured: list[Territory] = Field(default_factory=list)
    options: Options = Field(default_factory=Options)
    unit_types: Annotated[dict[str, UnitType], BeforeValidator(KINDS.proper_keys)] = Field(
        default_factory=dict
    )
    map: Map = Field(default_factory=Map)
    victory: Annotated[dict[str, Victory], BeforeValidator(SIDES.proper_keys)] = Field(
        default_factory=dict
    )
    bid: Annotated[
        dict[str, Annotated[Count, Field(le=10_000)]], BeforeValidator(SIDES.proper_keys)
    ] = Field(default_factory=dict)
    treasury: Annotated[dict[str, Money], BeforeValidator(POWERS.proper_keys)] = Field(
        default_factory=dict
    )
    control: Annotated[dict[str, Power], BeforeValidator(TERRITORIES.proper_keys)] = Field(
        default_factory=dict
    )
    units: Annotated[dict[str, Forces], BeforeValidator(PLACES.proper_keys)] = Field(
        default_factory=dict
    )
    damaged: Annotated[
        dict[str, Annotated[dict[str, Count], BeforeValidator(POWERS.proper_keys)]],
        BeforeValidator(ZONES.proper_keys),
    ] = Field(default_factory=dict)
    cargo: list[Cargo] = Field(default_factory=list)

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
