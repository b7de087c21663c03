"""The house tables: data/tables.toml, with a scenario's changes."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import read_document, warn_no_effect
from petrograd.envs.core.io.overrides import differing
from petrograd.envs.core.io.schema import Form, SignedWhole, Whole, between, keyed_by
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names, merged
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.field_types import (
    HMG_ALIASES,
    TYPE_ALIASES,
    Inches,
    Size,
)
from petrograd.envs.red_and_white.state import MAX_ARMY_ROWS, MAX_RANGE

HOUSE_TABLES = Path(__file__).parents[1] / "data" / "tables.toml"
MAX_STANDS = 20  # or damage points

_COVERS = ("open", "soft cover", "hard cover")
_WEAPONS = Names("weapon", k.WEAPONS, HMG_ALIASES | {"vehicle machine gun": "vehicle mg"})
_ROWS = Names("row", (*_COVERS, "ready weapons"), {"soft": "soft cover", "hard": "hard cover"})
_VEHICLES = Names("vehicle", k.TYPES[k.TANK : k.LEADER], TYPE_ALIASES)
_PER_CENT = BeforeValidator(lambda share: share.rstrip("% ") if isinstance(share, str) else share)
_Count = Annotated[Whole, between(0, 10)]
_Die = Annotated[Whole, between(1, 10)]
_Modifier = Annotated[SignedWhole, between(-10, 10)]


class _Weapon(Form):
    dice: _Die
    least: Inches = 0
    short: Inches
    short_hit: _Die
    long: Inches
    long_hit: _Die
    bombardment: _Modifier = 0

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if not self.least <= self.short <= self.long:
            raise ValueError("the ranges must rise from least to short to long")
        return self


class _Saves(Form):
    bullet: _Count
    shell: _Count


class Vehicle(_Saves):
    key_aliases: ClassVar = {"damage points": "points", "machine guns": "mgs", "mg": "mgs"}

    points: Annotated[Whole, between(1, MAX_STANDS)]
    guns: _Count = 0
    size: Size = "light"
    mgs: _Count = 0
    carries: Annotated[Whole, between(0, 200)] = 0


class _Morale(Form):
    raw: _Die
    regular: _Die
    elite: _Die
    heroic_leader: _Modifier
    cheka_or_priest: _Modifier
    in_cover: _Modifier
    no_leader: _Modifier
    casualties: tuple[_Modifier, _Modifier, _Modifier]


class _ArmyMorale(Form):
    shares: list[Annotated[Whole, between(1, 100), _PER_CENT]] = Field(max_length=MAX_ARMY_ROWS)
    breaks_on: list[_Die] = Field(max_length=MAX_ARMY_ROWS)

    @model_validator(mode="after")
    def _rows_match(self) -> Self:
        if len(self.shares) != len(self.breaks_on) or self.shares != sorted(set(self.shares)):
            raise ValueError("shares must rise, and each needs one number in breaks_on")
        return self


class Tables(Form):
    exposed_bonus: _Modifier
    barge_capacity: Annotated[Whole, between(0, 50)]
    fire: Annotated[dict[str, _Weapon], keyed_by(_WEAPONS)]
    saves: Annotated[dict[str, _Saves], keyed_by(_ROWS)]
    vehicles: Annotated[dict[str, Vehicle], keyed_by(_VEHICLES)]
    morale: _Morale
    army_morale: _ArmyMorale


@cache
def _house() -> Any:
    return read_document(HOUSE_TABLES)["tables"]


def over_house_tables(changes: Any) -> Any:
    """The house tables, with `changes` in place of the entries that it names."""
    return merged(_house(), changes)


@cache
def house_tables() -> Tables:
    return Tables.model_validate(_house())


def changes_to_house(tables: Tables) -> Any:
    """The entries that differ from ours, spelt properly."""
    return _difference(tables.model_dump(mode="json"), house_tables().model_dump(mode="json"))


def differences_from_house(setup: Setup) -> list[str]:
    house = house_tables().model_dump(mode="json")
    return list(differing(setup.document.get("tables", {}), house, "tables"))


def _difference(theirs: Any, ours: Any) -> Any:
    if not isinstance(theirs, dict):
        return theirs
    return {
        key: _difference(value, ours[key]) for key, value in theirs.items() if value != ours[key]
    }


def _check_idle_entries(tables: Tables) -> None:
    for name in k.WEAPONS[: k.FIELD_GUN]:
        if tables.fire[name].bombardment:
            reason = "only field, medium and heavy guns bombard (rule B6)"
            raise InputError(reason, ["tables", "fire", name, "bombardment"])
    for name, vehicle in tables.vehicles.items():
        if not vehicle.guns and vehicle.size != house_tables().vehicles[name].size:
            warn_no_effect(f"tables.vehicles.{name}.size", "the vehicle has no guns")


def write_tables(r: Record, tables: Tables) -> None:
    _check_idle_entries(tables)
    out, morale, army = r.tables, tables.morale, tables.army_morale
    out.exposed_bonus, out.barge_capacity = tables.exposed_bonus, tables.barge_capacity
    inches = np.arange(MAX_RANGE + 1)
    for n, name in enumerate(k.WEAPONS):
        weapon = tables.fire[name]
        for key, value in weapon:
            out.weapons[n][key] = value
        number = np.where(inches <= weapon.short, weapon.short_hit, weapon.long_hit)
        in_range = (weapon.least <= inches) & (inches <= weapon.long)
        for exposed, bonus in enumerate((0, tables.exposed_bonus)):
            r.hits[exposed, n] = in_range * np.clip(11 - number + bonus, 0, 10) / 10
    out.cover_saves[:] = [(tables.saves[row].bullet, tables.saves[row].shell) for row in _COVERS]
    for kind in range(k.MG_COMPANY, k.LEADER):
        saves = tables.vehicles.get(k.TYPES[kind], tables.saves["ready weapons"])
        out.type_saves[kind] = saves.bullet, saves.shell
    out.morale[:] = morale.raw, morale.regular, morale.elite
    out.morale_hero, out.morale_inspired = morale.heroic_leader, morale.cheka_or_priest
    out.morale_cover, out.morale_no_leader = morale.in_cover, morale.no_leader
    out.morale_casualties[1:] = morale.casualties
    out.n_army_rows = rows = len(army.shares)
    out.army_shares[:rows], out.army_breaks[:rows] = army.shares, army.breaks_on
