"""The doctrines: what each script cares about, as a weight for each figure of the assessment."""

from typing import NamedTuple

from petrograd.envs.red_and_white.decisions.figures import F


class Doctrine(NamedTuple):
    about: str
    weights: dict[F, float]


_METHODICAL = {
    F.DEALT: 2.0, F.FINISHES: 0.3, F.SHAKES: 1.2, F.SILENCES: 3.0, F.STOPS: 0.8, F.DISLODGES: 0.25,
    F.DEFERS: 2.2,
    F.ADVANCE: 0.09, F.PRESS: 0.04, F.RUSH: 0.45, F.HAUL: 0.08, F.POST: 0.15, F.ERRAND: 2.0,
    F.THREAT: -0.3, F.ALONE: -1.2, F.FRAIL: -0.6, F.CHARGE_RISK: -0.07, F.FIELD: 0.25,
    F.READY_FIELD: 0.8, F.COVER: 0.28, F.TAKES: 2.2, F.GUARDS: 0.8, F.LED: 0.05, F.SUPPORT: 0.05,
    F.SHELLED: -0.2,
    F.STILL: 0.01, F.SETS_UP: 1.4, F.PACKS: -0.11, F.MOUNTS: 0.15, F.RIDES: 0.5,
    F.MELEE_ODDS: 0.55, F.MELEE_GAIN: 1.0, F.CLEARS: 0.2, F.FLEES: -0.2,
    F.HEROIC: 0.26, F.STEADIES: 0.35, F.FRONT: 0.25, F.LEADS: 0.35,
    F.HINDERS: 0.25, F.SMOTHERS: 0.4, F.FORGOES: -4.5,
}  # fmt: skip

_SHOCK = _METHODICAL | {
    F.ADVANCE: 0.3, F.PRESS: 0.15, F.CLOSE: 0.05, F.HAUL: 0.12, F.DISLODGES: 1.0,
    F.THREAT: -0.2, F.ALONE: -0.6, F.FRAIL: -0.2, F.CHARGE_RISK: 0.0, F.COVER: 0.12,
    F.SUPPORT: 0.1, F.MOUNTS: 0.4, F.MELEE_ODDS: 0.8, F.MELEE_GAIN: 1.5, F.CLEARS: 0.6,
    F.FRONT: 0.5, F.SMOTHERS: 1.5, F.FORGOES: -3.0,
}  # fmt: skip

_FIREPOWER = _METHODICAL | {
    F.DEALT: 3.0, F.DEFERS: 3.2, F.SILENCES: 6.0, F.ADVANCE: 0.02, F.PRESS: 0.02, F.RUSH: 0.5,
    F.THREAT: -0.6, F.ALONE: -1.0, F.FRAIL: -0.9, F.FIELD: 0.6, F.READY_FIELD: 1.0, F.COVER: 0.4,
    F.SETS_UP: 2.5, F.MOUNTS: 0.05, F.MELEE_ODDS: 0.2, F.CLEARS: 0.1, F.HINDERS: 0.6,
}  # fmt: skip

DOCTRINES = {
    "methodical": Doctrine("advances in company, and charges at good odds", _METHODICAL),
    "shock": Doctrine("closes fast, mounted if it can, and settles matters by the charge", _SHOCK),
    "firepower": Doctrine("keeps to cover, sites its guns, and attacks late", _FIREPOWER),
}
