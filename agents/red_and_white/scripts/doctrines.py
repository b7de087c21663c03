"""The doctrines: what each script cares about, as a weight for each figure of the assessment."""

from typing import NamedTuple

from petrograd.envs.red_and_white.candidates.columns import Column


class Doctrine(NamedTuple):
    about: str
    weights: dict[Column, float]


_METHODICAL = {
    Column.DEALT: 2.0, Column.FINISHES: 0.3, Column.SHAKES: 1.2, Column.SILENCES: 3.0,
    Column.STOPS: 0.8, Column.DISLODGES: 0.25, Column.DEFERS: 2.2, Column.ADVANCE: 0.09,
    Column.PRESS: 0.04, Column.RUSH: 0.45, Column.HAUL: 0.08, Column.POST: 0.15, Column.ERRAND: 2.0,
    Column.THREAT: -0.3, Column.ALONE: -1.2, Column.FRAIL: -0.6, Column.CHARGE_RISK: -0.07,
    Column.FIELD: 0.25, Column.READY_FIELD: 0.8, Column.COVER: 0.28, Column.TAKES: 2.2,
    Column.GUARDS: 0.8, Column.LED: 0.05, Column.SUPPORT: 0.05, Column.SHELLED: -0.2,
    Column.STILL: 0.01, Column.SETS_UP: 1.4, Column.PACKS: -0.11, Column.MOUNTS: 0.15,
    Column.RIDES: 0.5, Column.MELEE_ODDS: 0.55, Column.MELEE_GAIN: 1.0, Column.CLEARS: 0.2,
    Column.FLEES: -0.2, Column.HEROIC: 0.26, Column.STEADIES: 0.35, Column.FRONT: 0.25,
    Column.LEADS: 0.35, Column.SMOTHERS: 0.1, Column.FORGOES: -4.5,
    Column.DELAYS: 0.45,
}  # fmt: skip

_SHOCK = _METHODICAL | {
    Column.ADVANCE: 0.3, Column.PRESS: 0.15, Column.CLOSE: 0.05, Column.HAUL: 0.12,
    Column.DISLODGES: 1.0, Column.THREAT: -0.2, Column.ALONE: -0.6, Column.FRAIL: -0.2,
    Column.CHARGE_RISK: 0.0, Column.COVER: 0.12, Column.SUPPORT: 0.1, Column.MOUNTS: 0.4,
    Column.MELEE_ODDS: 0.8, Column.MELEE_GAIN: 1.5, Column.CLEARS: 0.6, Column.FRONT: 0.5,
    Column.SMOTHERS: 0.5, Column.FORGOES: -3.5,
}  # fmt: skip

_FIREPOWER = _METHODICAL | {
    Column.DEALT: 3.0, Column.DEFERS: 3.2, Column.SILENCES: 6.0, Column.ADVANCE: 0.02,
    Column.PRESS: 0.02, Column.RUSH: 0.5, Column.THREAT: -0.6, Column.ALONE: -1.0,
    Column.FRAIL: -0.9, Column.FIELD: 0.6, Column.READY_FIELD: 1.0, Column.COVER: 0.4,
    Column.SETS_UP: 2.5, Column.MOUNTS: 0.05, Column.MELEE_ODDS: 0.2, Column.CLEARS: 0.1,
    Column.DELAYS: 0.6,
}  # fmt: skip

DOCTRINES = {
    "methodical": Doctrine("advances in company, and charges at good odds", _METHODICAL),
    "shock": Doctrine("closes fast, mounted if it can, and settles matters by the charge", _SHOCK),
    "firepower": Doctrine("keeps to cover, sites its guns, and attacks late", _FIREPOWER),
}
