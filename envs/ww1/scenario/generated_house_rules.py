"""Random house rules for a generated scenario: each key that changes the printed rules."""

from collections.abc import Callable
from random import Random

from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import BOARD_DATA, POWERS, UNIT_TYPES
from petrograd.envs.ww1.constants import MAX_BERTHS

_LANDS = [land for land in BOARD_DATA["territories"] if land["kind"] != "impassable"]
_NEUTRALS = [land["name"] for land in _LANDS if not (land["owner"] or land["aligned_to"])]
_NAMES = {
    "infantry": ("cavalry", "storm troops"),
    "artillery": ("heavy artillery",),
    "tank": ("armoured car",),
    "fighter": ("zeppelin",),
    "submarine": ("minelayer",),
    "transport": ("liner",),
    "cruiser": ("destroyer",),
}


def house_rules(rng: Random, document: Document) -> Document:
    """One to three changes that `document` allows."""
    changes: list[Callable[[Random, Document], Document]] = [
        _new_kinds, _new_kinds, _costs_by_power, _build_sites, _late_entry, _mines, _objectives,
        _income_victory, _turn_order, _impassable, _low_luck,
    ]  # fmt: skip
    for change in rng.sample(changes, rng.randint(1, 3)):
        document = dict(merged(document, change(rng, document)))
    return document


def _new_kinds(rng: Random, document: Document) -> Document:
    models = rng.sample(list(_NAMES), rng.randint(1, 4))
    return {"unit_types": {rng.choice(_NAMES[like]): _new_kind(rng, like) for like in models}}


def _new_kind(rng: Random, like: str) -> Document:
    printed = UNIT_TYPES[like]
    row: Document = {"like": like, "cost": max(2, printed["cost"] + rng.randint(-2, 3))}
    row["move"] = printed["move"] + rng.choice((0, 0, 1, 2))
    for key in ("attack", "defence") if printed["attack"] else ():
        row[key] = max(1, printed[key] + rng.randint(-1, 2))
    on_land: Document = {
        "supported": True,
        "supports": 2,
        "air_bonus": True,
        "strikes_landings": True,
    }
    abilities: dict[str, Document] = {
        "infantry": on_land | {"absorbs_hit": True},
        "artillery": on_land | {"flies": True},
        "tank": on_land | {"counts_as_infantry": True},
        "fighter": {"supports": 1, "absorbs_hit": True},
        "submarine": {"carries": 1, "absorbs_hit": True},
        "transport": {"carries": rng.choice((1, 3, MAX_BERTHS))},
        "cruiser": rng.choice(({"bombards": True, "submerges": True}, {"carries": 1})),
    }
    row |= {key: value for key, value in abilities[like].items() if rng.random() < 0.3}
    if rng.random() < 0.3:
        row["first_round"] = rng.randint(1, 5)
    if rng.random() < 0.2:
        row["powers"] = rng.sample(POWERS.names, rng.randint(1, 4))
    return row


def _costs_by_power(rng: Random, document: Document) -> Document:
    kind, powers = rng.choice(list(UNIT_TYPES)), rng.sample(POWERS.names, rng.randint(1, 3))
    costs = {power: UNIT_TYPES[kind]["cost"] + rng.choice((-1, 1)) for power in powers}
    return {"unit_types": {kind: {"cost_by_power": costs}}}


def _build_sites(rng: Random, document: Document) -> Document:
    sites: Document = {}
    for land in rng.sample([land for land in _LANDS if land["owner"]], rng.randint(1, 5)):
        sites.setdefault(land["owner"], {})[land["name"]] = rng.randint(2, 8)
    return {"build_sites": sites}


def _late_entry(rng: Random, document: Document) -> Document:
    """Only on the printed set-up, where every power stands in its own land."""
    powers = rng.sample(("italy", "ottoman", "britain", "russia", "germany"), rng.randint(1, 2))
    rounds = {power: rng.randint(2, 4) for power in powers}
    return {} if "units" in document else {"entry_rounds": rounds}


def _mines(rng: Random, document: Document) -> Document:
    return {"options": {"mines_hit_on": rng.choice((0, 2, 3))}}


def _objectives(rng: Random, document: Document) -> Document:
    lands = [land["name"] for land in _LANDS if land["owner"]]
    objectives = [
        {
            "power": power,
            "territories": rng.sample(lands, rng.randint(1, 2)),
            "income": rng.randint(2, 6),
        }
        for power in rng.choices(POWERS.names, k=rng.randint(1, 6))
    ]
    return {"objectives": objectives}


def _income_victory(rng: Random, document: Document) -> Document:
    incomes = {"central": rng.randint(95, 130), "allies": rng.randint(135, 165)}
    return {"victory": {side: {"income": income} for side, income in incomes.items()}}


def _turn_order(rng: Random, document: Document) -> Document:
    return {"turn_order": rng.sample(POWERS.names, len(POWERS))}


def _impassable(rng: Random, document: Document) -> Document:
    return {"map": {"impassable": rng.sample(_NEUTRALS, rng.randint(1, 4))}}


def _low_luck(rng: Random, document: Document) -> Document:
    return {"options": {"dice": "low-luck"}}
