"""The form of the tables. data/tables.toml explains each key."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from petrograd.envs.core.io.schema import (
    ONE_OR_MORE,
    Form,
    SignedWhole,
    Switch,
    Whole,
    between,
    keyed_by,
    one_of,
)
from petrograd.envs.core.names import Names, merged, normalized, quoted
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import state
from petrograd.envs.red_and_white.scenario.field_types import (
    HMG_ALIASES,
    TYPE_ALIASES,
    WORDS,
    Inches,
    Size,
)
from petrograd.envs.red_and_white.scenario.piece_names import MAX_NAME

MAX_STANDS = 20  # or damage points
MAX_VEHICLES = 64
COVERS = ("open", "soft cover", "hard cover")

_WEAPON_ALIASES = HMG_ALIASES | {"vehicle machine gun": "vehicle mg"}
_WEAPONS = Names("weapon", k.WEAPONS, _WEAPON_ALIASES)
_VEHICLES = Names("vehicle", k.TYPES[k.TANK : k.LEADER], TYPE_ALIASES)
_ROWS = Names("row", (*COVERS, "ready weapons"), {"soft": "soft cover", "hard": "hard cover"})
_MOVERS = tuple(kind for kind in k.TYPES if kind not in ("mg company", "mortar"))  # O13
_PARTS = (*k.TYPES, *k.WEAPONS[k.LIGHT_GUN :], "hmg", "tchanka", "observer", "cheka", "priest",
          "grenades", "raw", "elite", "late")  # fmt: skip
# A new name may be none of these, since the movement and the points tables list it beside them.
_TAKEN = Names("name", dict.fromkeys((*_PARTS, *k.WEAPONS)))
_PER_CENT = BeforeValidator(lambda share: share.rstrip("% ") if isinstance(share, str) else share)

_Count = Annotated[Whole, between(0, 10)]
_Face = Annotated[Whole, between(1, state.MAX_FACES)]
_Save = Annotated[Whole, between(0, state.MAX_FACES)]
_Modifier = Annotated[SignedWhole, between(-10, 10)]
_MoveDice = Annotated[Whole, between(1, state.MAX_MOVE_DICE)]
_Die = Annotated[
    Whole,
    between(2, state.MAX_FACES),
    BeforeValidator(lambda die: die.strip().lstrip("dD") if isinstance(die, str) else die),
]
WeaponNames = Annotated[list[str], Field(max_length=k.N_ARMS + 1), WORDS]


class _Dice(Form):
    fire: _Die
    morale: _Die
    activation: _Die
    melee: _Die


class _Leaders(Form):
    radius: Inches
    hop: Switch


class _Band(Form):
    to: Inches
    hit: _Face

    @model_validator(mode="before")
    @classmethod
    def _is_whole(cls, band: Any) -> Any:
        if not isinstance(band, Mapping) or len(band) < len(cls.model_fields):
            raise ValueError(f"expected a band such as {{ to = 9, hit = 8 }}, not {quoted(band)}")
        return band


class Weapon(Form):
    like: Annotated[str, one_of(_WEAPONS)] | None = None
    dice: Annotated[Whole, between(1, 10)]
    least: Inches = 0
    short: Inches
    short_hit: _Face
    middle: Annotated[list[_Band], Field(max_length=state.MAX_BANDS - 2), ONE_OR_MORE] = []  # noqa: RUF012
    long: Inches
    long_hit: _Face
    bombardment: _Modifier = 0

    @property
    def bands(self) -> list[tuple[float, int]]:
        """How far each band reaches, and the number needed in it."""
        middle = [(band.to, band.hit) for band in self.middle]
        return [(self.short, self.short_hit), *middle, (self.long, self.long_hit)]

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if not self.least <= self.short <= self.long:
            raise ValueError("the ranges must rise from least to short to long")
        if self.middle and any(near >= far for (near, _), (far, _) in pairwise(self.bands)):
            raise ValueError("the ranges in middle must rise, and lie between short and long")
        return self


class _Saves(Form):
    bullet: _Save
    shell: _Save


class Vehicle(Form):
    key_aliases: ClassVar = {"damage points": "points", "machine guns": "mgs", "mg": "mgs"}

    like: Annotated[str, one_of(_VEHICLES)] | None = None
    bullet: _Save
    shell: _Save
    points: Annotated[Whole, between(1, MAX_STANDS)]
    guns: _Count = 0
    size: Size = "light"
    mgs: _Count = 0
    carries: Annotated[Whole, between(0, 200)] = 0
    weapons: WeaponNames = []  # noqa: RUF012


class _Morale(Form):
    raw: _Face
    regular: _Face
    elite: _Face
    heroic_leader: _Modifier
    cheka_or_priest: _Modifier
    in_cover: _Modifier
    no_leader: _Modifier
    under_bombardment: _Modifier
    casualties: tuple[_Modifier, _Modifier, _Modifier]
    tests_after: Annotated[Whole, between(1, MAX_STANDS)]


class _ArmyMorale(Form):
    shares: list[Annotated[Whole, between(1, 100), _PER_CENT]] = Field(
        max_length=state.MAX_ARMY_ROWS
    )
    breaks_on: list[_Face] = Field(max_length=state.MAX_ARMY_ROWS)

    @model_validator(mode="after")
    def _rows_match(self) -> Self:
        if len(self.shares) != len(self.breaks_on) or self.shares != sorted(set(self.shares)):
            raise ValueError("shares must rise, and each needs one number in breaks_on")
        return self


class _Activation(Form):
    needs: _Face
    raw: _Modifier
    elite: _Modifier
    heroic_leader: _Modifier
    no_leader: _Modifier
    after_melee: _Modifier
    casualties: tuple[_Modifier, _Modifier, _Modifier]


class Movement(Form):
    """Trains and ships have only `clear`."""

    clear: _MoveDice
    rough: Annotated[Whole, between(0, state.MAX_MOVE_DICE)] | None = None
    road: _MoveDice | None = None
    charge: Annotated[Whole, between(0, state.MAX_CHARGE_DICE)] = 0


class _Melee(Form):
    losses: _Modifier
    losses_per: Annotated[Whole, between(1, MAX_STANDS)]
    suppressed: _Modifier
    raw: _Modifier
    elite: _Modifier
    no_leader: _Modifier
    heroic_leader: _Modifier
    grenades: _Modifier
    cheka_or_priest: _Modifier
    outnumbered: tuple[_Modifier, _Modifier]
    through_wire: _Modifier
    against_cavalry: _Modifier
    against_tank: _Modifier
    flank: _Modifier
    machine_gun: _Modifier
    hard_cover: _Modifier
    armoured_train: _Modifier


def _like(row: Any) -> Any:
    keys = row if isinstance(row, Mapping) else ()
    return next((row[key] for key in keys if normalized(str(key)) == "like"), None)


def _new_name(key: object) -> str:
    name = " ".join(str(key).replace("_", " ").split())
    if len(name) > MAX_NAME or not name.isprintable() or not any(map(str.isalpha, name)):
        raise ValueError(
            f"{quoted(key)} is no name; use a letter, and at most {MAX_NAME} characters"
        )
    if name in _TAKEN:
        raise ValueError(f"the name {quoted(key)} has another meaning; choose a new one")
    return name


def _with_new_rows(ours: Names, aliases: Mapping[str, str], most: int) -> BeforeValidator:
    """A table that takes new rows. Each starts as a copy of the one of ours that it is `like`."""

    def read(table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        if len(table) > most:
            raise ValueError(f"at most {most} rows, not {len(table):,}")
        new = [_new_name(key) for key in table if key not in ours and _like(table[key]) is not None]
        names = Names(ours.what, (*ours.names, *new), aliases)
        for key in table:
            if key not in names:
                raise ValueError(f"{names.refusal(key)} (a new {ours.what} needs the key like)")
        rows = names.proper_keys(table)
        for name in new:
            if (like := _like(rows[name])) in ours:  # or else the row's own form refuses it
                rows[name] = merged(rows[ours.proper(like)], rows[name])
        return rows

    return BeforeValidator(read)


def _new_rows(info: ValidationInfo, table: str) -> dict[str, str]:
    return {name: row.like for name, row in info.data.get(table, {}).items() if row.like}


class Tables(Form):
    exposed_bonus: _Modifier
    charging_bonus: _Modifier
    barge_capacity: Annotated[Whole, between(0, 50)]
    bombardment_spends_guns: Switch
    dice: _Dice
    leaders: _Leaders
    fire: Annotated[dict[str, Weapon], _with_new_rows(_WEAPONS, _WEAPON_ALIASES, state.MAX_WEAPONS)]
    saves: Annotated[dict[str, _Saves], keyed_by(_ROWS)]
    vehicles: Annotated[dict[str, Vehicle], _with_new_rows(_VEHICLES, TYPE_ALIASES, MAX_VEHICLES)]
    morale: _Morale
    army_morale: _ArmyMorale
    activation: _Activation
    movement: dict[str, Movement]
    melee: _Melee
    points: dict[str, Annotated[SignedWhole, between(-1000, 1000)]]

    @field_validator("movement", "points", mode="before")
    @classmethod
    def _with_new_names(cls, table: Any, info: ValidationInfo) -> Any:
        """A new vehicle moves and costs as the one that it is like. A new weapon adds nothing."""
        if not isinstance(table, Mapping):
            return table
        models, priced = _new_rows(info, "vehicles"), info.field_name == "points"
        weapons = dict.fromkeys(_new_rows(info, "fire") if priced else (), 0)
        known = (*(_PARTS if priced else _MOVERS), *models, *weapons)
        rows = weapons | Names("row", known, TYPE_ALIASES | HMG_ALIASES).proper_keys(table)
        for name, like in models.items():
            rows[name] = merged(rows[like], rows.get(name, rows[like]))
        return rows

    def dumped(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

    def weapon_names(self) -> Names:
        """The rows of the fire chart, in the engine's order: ours first."""
        return Names("weapon", dict.fromkeys((*k.WEAPONS, *self.fire)), _WEAPON_ALIASES)

    def model_names(self) -> Names:
        return Names("model", [name for name, row in self.vehicles.items() if row.like])
