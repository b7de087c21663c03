"""The tables in force: those of an edition in data/, with a scenario's changes."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import read_document, warn_no_effect
from petrograd.envs.core.io.overrides import differing
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.table_schema import COVERS, Tables, Weapon
from petrograd.envs.red_and_white.state import MAX_RANGE

HOUSE_TABLES = Path(__file__).parents[1] / "data" / "tables.toml"
FIRST_EDITION, EDITION = 1, 2

_ON_A_LINE = k.TYPES[k.ARMOURED_TRAIN : k.TRUCK]
_ON_WHEELS = ("armoured car", "truck", "wagon")


@cache
def _house(edition: int) -> Any:
    tables = read_document(HOUSE_TABLES)["tables"]
    if edition == FIRST_EDITION:
        return merged(tables, read_document(HOUSE_TABLES.with_stem("first-edition"))["tables"])
    return tables


def over_house_tables(changes: Any, edition: int) -> Any:
    """An edition's tables, with `changes` in place of the entries that it names."""
    return merged(_house(edition), changes)


@cache
def house_tables(edition: int = EDITION) -> Tables:
    return Tables.model_validate(_house(edition))


def edition_of(document: Document) -> int:
    return int(document.get("edition", FIRST_EDITION))


def tables_of(document: Document) -> Tables:
    """The tables in force, for a set-up's document."""
    if "tables" not in document:
        return house_tables(edition_of(document))
    return Tables.model_validate(over_house_tables(document["tables"], edition_of(document)))


def changes_to_house(tables: Tables, edition: int) -> Any:
    """The entries that differ from the edition's, spelt properly. A new row is there in full."""
    return _difference(tables.dumped(), house_tables(edition).dumped())


def differences_from_house(setup: Setup) -> list[str]:
    edition = edition_of(setup.document)
    lines = differing(setup.document.get("tables", {}), house_tables(edition).dumped(), "tables")
    return [*differing(edition, EDITION, "edition"), *lines]


def _difference(theirs: Any, ours: Any) -> Any:
    if not isinstance(theirs, dict) or ours is None:
        return theirs
    return {
        key: _difference(value, ours.get(key))
        for key, value in theirs.items()
        if value != ours.get(key)
    }


def _faults(tables: Tables) -> Iterator[tuple[str, list[str | int]]]:
    """Entries that do not fit with others, each with its key."""
    for table, ours in (("fire", k.WEAPONS), ("vehicles", k.TYPES)):
        for name, row in getattr(tables, table).items():
            if row.like and name in ours:
                yield "only a new row is like another", [table, name, "like"]
    for name in tables.model_names().names:
        if name in tables.weapon_names():
            yield "a weapon has this name too; choose another", ["vehicles", name]
    for name, weapon in tables.fire.items():
        if weapon.bombardment and (weapon.like or name) in k.WEAPONS[: k.FIELD_GUN]:
            reason = "only field, medium and heavy guns bombard (rule B6)"
            yield reason, ["fire", name, "bombardment"]
    for die, key, number in _numbers_to_roll(tables):
        if number > (faces := getattr(tables.dice, die)):
            yield f"the {die} die has {faces} faces, so it cannot show {number}", key
    yield from _movement_faults(tables)


def _numbers_to_roll(tables: Tables) -> Iterator[tuple[str, list[str | int], int]]:
    for name, weapon in tables.fire.items():
        yield "fire", ["fire", name, "short_hit"], weapon.short_hit
        for n, band in enumerate(weapon.middle, 1):
            yield "fire", ["fire", name, "middle", n, "hit"], band.hit
        yield "fire", ["fire", name, "long_hit"], weapon.long_hit
    for quality in k.QUALITIES:
        yield "morale", ["morale", quality], getattr(tables.morale, quality)
    for n, number in enumerate(tables.army_morale.breaks_on, 1):
        yield "morale", ["army_morale", "breaks_on", n], number
    yield "activation", ["activation", "needs"], tables.activation.needs


def _movement_faults(tables: Tables) -> Iterator[tuple[str, list[str | int]]]:
    for name, row in tables.movement.items():
        kind = (name in tables.vehicles and tables.vehicles[name].like) or name
        for key in ("rough", "road"):
            if kind in _ON_A_LINE and getattr(row, key) is not None:
                yield "a train or a ship has only clear (rule V4)", ["movement", name, key]
            if kind not in _ON_A_LINE and getattr(row, key) is None:
                yield "expected a number of dice", ["movement", name, key]
        if row.rough == 0 and kind not in _ON_WHEELS:
            reason = f"only these types can be kept off rough ground: {', '.join(_ON_WHEELS)}"
            yield reason, ["movement", name, "rough"]
        if row.charge and kind not in ("infantry", "cavalry", "tank"):
            yield "only infantry, cavalry and tanks charge (rule C1)", ["movement", name, "charge"]


def write_tables(r: Record, tables: Tables) -> None:
    for reason, path in _faults(tables):
        raise InputError(reason, ["tables", *path])
    for name, vehicle in tables.vehicles.items():
        if not vehicle.guns and vehicle.size != house_tables().vehicles[vehicle.like or name].size:
            warn_no_effect(f"tables.vehicles.{name}.size", "the vehicle has no guns")
    out, morale, army = r.tables, tables.morale, tables.army_morale
    for key in ("exposed_bonus", "charging_bonus", "barge_capacity", "bombardment_spends_guns"):
        out[key] = getattr(tables, key)
    for table in ("dice", "activation", "melee"):
        for key, value in getattr(tables, table):
            out[table][key] = value
    out.command_radius, out.leaders_hop = tables.leaders.radius, tables.leaders.hop
    for n, name in enumerate(tables.weapon_names().names):
        _write_weapon(r, n, tables.fire[name])
    saves = [(tables.saves[row].bullet, tables.saves[row].shell) for row in COVERS]
    out.cover_saves[:] = np.minimum(saves, tables.dice.fire)
    out.morale[:], out.tests_after = (morale.raw, morale.regular, morale.elite), morale.tests_after
    out.morale_hero, out.morale_inspired = morale.heroic_leader, morale.cheka_or_priest
    out.morale_cover, out.morale_no_leader = morale.in_cover, morale.no_leader
    out.morale_casualties[1:], out.morale_bombarded = morale.casualties, morale.under_bombardment
    out.n_army_rows = rows = len(army.shares)
    out.army_shares[:rows], out.army_breaks[:rows] = army.shares, army.breaks_on


def _write_weapon(r: Record, n: int, weapon: Weapon) -> None:
    out, bands, faces = r.tables.weapons[n], weapon.bands, int(r.tables.dice.fire)
    out.like = k.WEAPONS.index(weapon.like) if weapon.like else n
    out.least, out.long, out.dice = weapon.least, weapon.long, weapon.dice
    out.bombardment, out.n_bands = weapon.bombardment, len(bands)
    out.bands[: len(bands)] = bands
    inches = np.arange(MAX_RANGE + 1)
    number = np.select([inches <= to for to, _ in bands], [hit for _, hit in bands])
    in_range = (weapon.least <= inches) & (inches <= weapon.long)
    for exposed, bonus in enumerate((0, r.tables.exposed_bonus)):
        r.hits[exposed, n] = in_range * np.clip(faces + 1 - number + bonus, 0, faces) / faces
