"""A piece's rows of the tables: its stands, weapons, saves and movement."""

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.field_types import SIZES
from petrograd.envs.red_and_white.scenario.piece_options import BASE
from petrograd.envs.red_and_white.scenario.schema import Piece, Scenario
from petrograd.envs.red_and_white.scenario.table_schema import Movement, Tables, Vehicle

_HAULED = ("battery", "armoured car", "truck", "wagon")


def spell_equipment(scenario: Scenario) -> None:
    """Spell each model and weapon as its table does, or refuse it."""
    tables = scenario.tables
    weapons, models = tables.weapon_names(), tables.model_names()

    def spell(holder: Piece | Vehicle, key: list[str]) -> None:
        for name in holder.weapons:
            if name not in weapons:
                raise InputError(weapons.refusal(name.strip()), [*key, "weapons"])
        holder.weapons[:] = map(weapons.proper, holder.weapons)

    for name, vehicle in tables.vehicles.items():
        spell(vehicle, ["tables", "vehicles", name])
    for side in k.SIDES:
        for name, form in getattr(scenario, side).items():
            spell(form, [side, name])
            if form.model is None:
                continue
            if form.model not in models:
                reason = f"{models.refusal(form.model)} (a model is a new row of tables.vehicles)"
                raise InputError(reason, [side, name, "model"])
            form.model = models.proper(form.model)
            if (like := tables.vehicles[form.model].like) != form.type:
                raise InputError(f'it is for type = "{like}"', [side, name, "model"])


def check_vehicles(tables: Tables) -> None:
    for name, vehicle in tables.vehicles.items():
        try:
            _rearmed(_vehicle_arms(vehicle, vehicle.size), vehicle.weapons, tables)
        except InputError as error:
            raise InputError(error.reason, ["tables", "vehicles", name, "weapons"]) from None


def write_equipment(profile: Record, form: Piece, tables: Tables) -> None:
    vehicle = tables.vehicles.get(form.model or form.type)
    if vehicle:
        profile.base, profile.capacity = vehicle.points, vehicle.carries
        profile.fitted[:] = 0, vehicle.mgs, vehicle.guns
    else:
        profile.base = BASE[form.type]
    if vehicle or k.MG_COMPANY <= profile.type <= k.BATTERY:
        saves = vehicle or tables.saves["ready weapons"]
        profile.saves[:] = np.minimum((saves.bullet, saves.shell), tables.dice.fire)
    _write_weapons(profile, form, vehicle, tables)
    _write_movement(profile, form, tables)


def _gun(size: str) -> int:
    return k.LIGHT_GUN + SIZES.index(size)


def _vehicle_arms(vehicle: Vehicle, size: str) -> list[int]:
    return [k.VEHICLE_MG] * bool(vehicle.mgs) + [_gun(size)] * bool(vehicle.guns)


def _rearmed(carried: list[int], weapons: list[str], tables: Tables) -> dict[int, int]:
    """Each new weapon, by the one of ours whose place it takes."""
    swaps: dict[int, int] = {}
    for name in weapons:
        if not (like := tables.fire[name].like):
            raise InputError(f"{name} is one of the usual weapons, and this key is for new ones")
        if (usual := k.WEAPONS.index(like)) not in carried:
            has = ", ".join(k.WEAPONS[n] for n in carried) or "no weapon"
            raise InputError(f"{name} takes the place of {like}, but it has {has}")
        if usual in swaps:
            raise InputError(f"two weapons take the place of {like}")
        swaps[usual] = tables.weapon_names().index(name)
    return swaps


def _write_weapons(profile: Record, form: Piece, vehicle: Vehicle | None, tables: Tables) -> None:
    size = form.guns or (
        vehicle.size if vehicle else "field" if form.type == "battery" else "light"
    )
    mg = k.VEHICLE_MG if vehicle or form.type == "cavalry" else k.HEAVY_MG
    gun = k.MORTAR if form.type == "mortar" else _gun(size)
    usual = k.RIFLES, mg, gun, k.CARBINES
    # A position keeps the key after the stand that had the weapon is lost.
    carried = {"infantry": [k.RIFLES, mg, gun], "cavalry": [k.RIFLES, k.CARBINES, mg],
               "mg company": [mg], "leader": []}.get(form.type, [gun])  # fmt: skip
    swaps = {}
    if vehicle:
        carried = _vehicle_arms(vehicle, size)
        swaps = _rearmed(_vehicle_arms(vehicle, vehicle.size), vehicle.weapons, tables)
    with error_context("weapons"):
        swaps |= _rearmed(carried, form.weapons, tables)
    *profile.weapons[:], profile.mounted_weapon = (swaps.get(n, n) for n in usual)


def _dice(row: Movement) -> list[int]:
    return [row.clear if dice is None else dice for dice in (row.clear, row.rough, row.road)]


def _write_movement(profile: Record, form: Piece, tables: Tables) -> None:
    """M1, M2, O13, T3."""
    own = tables.movement["infantry" if profile.type <= k.MORTAR_UNIT else form.model or form.type]
    for mounted, row in enumerate((own, tables.movement["cavalry"])):
        profile.move_dice[mounted], profile.charge_dice[mounted] = _dice(row), row.charge
    profile.mobility = k.TRACKS if form.type == "tank" else k.FEET
    if form.type in _HAULED:
        profile.mobility = k.HOOVES if own.rough else k.WHEELS
