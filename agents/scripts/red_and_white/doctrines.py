"""The doctrines: what each script cares about, as a weight for each figure of the assessment."""

from typing import NamedTuple

from petrograd.envs.red_and_white.decisions.figures import F


class Doctrine(NamedTuple):
    about: str
    weights: dict[F, float]


_METHODICAL = {
    F.DEALT: 2.0, F.FINISHES: 1.0, F.SHAKES: 1.0, F.STOPS: 1.5, F.DISLODGES: 0.5, F.DEFERS: 1.8,
    F.ADVANCE: 0.05, F.PRESS: 0.2, F.RUSH: 0.4, F.HAUL: 0.12, F.POST: 0.2, F.ERRAND: 1.0,
    F.THREAT: -0.5, F.CHARGE_RISK: -0.05, F.FIELD: 0.3, F.READY_FIELD: 0.5, F.COVER: 0.1,
    F.TAKES: 2.0, F.GUARDS: 0.8, F.LED: 0.03, F.SUPPORT: 0.03, F.SHELLED: -0.15,
    F.STILL: 0.02, F.SETS_UP: 1.5, F.PACKS: -0.08, F.MOUNTS: 0.3, F.RIDES: 0.6,
    F.MELEE_ODDS: 0.3, F.MELEE_GAIN: 1.5, F.CLEARS: 0.3, F.FLEES: -0.2,
    F.HEROIC: 0.2, F.STEADIES: 0.3, F.FRONT: 0.15, F.LEADS: 0.4,
    F.HINDERS: 0.3, F.SMOTHERS: 1.0, F.FORGOES: -3.0,
}  # fmt: skip

DOCTRINES = {
    "methodical": Doctrine("advances by fire and movement, and charges at good odds", _METHODICAL),
    "shock": Doctrine(
        "closes fast and settles matters by the charge",
        _METHODICAL | {F.ADVANCE: 0.25, F.CLOSE: 0.05, F.THREAT: -0.25, F.MELEE_ODDS: 0.5},
    ),
    "firepower": Doctrine(
        "keeps to cover, sites its guns and wears the enemy down",
        _METHODICAL | {F.PRESS: 0.1, F.THREAT: -0.8, F.COVER: 0.2, F.FIELD: 0.7},
    ),
}
