"""House rules for a generated table. Between them, the seeds use every key of the tables."""

from random import Random
from typing import Any

from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.tables import house_tables

_CHANGED = 0.2  # the share of the numbers that change
_SHARED_DICE = {"fire": (8, 12, 20), "morale": (6, 12, 20), "activation": (6, 12)}
_NEW_WEAPONS = {
    "rifles": "magazine rifles", "mounted cavalry": "revolvers", "hmg": "Lewis gun",
    "vehicle mg": "Hotchkiss", "mortar": "bomb thrower", "light gun": "mountain gun",
    "field gun": "howitzer",
}  # fmt: skip
_NEW_VEHICLES = {"tank": "Whippet", "armoured car": "Austin-Kegresse", "truck": "Packard",
                 "armoured train": "Zaamurets", "gunboat": "monitor"}  # fmt: skip
_CARRIED = {"infantry": ("rifles", "hmg"), "cavalry": ("rifles", "mounted cavalry", "vehicle mg"),
            "mg company": ("hmg",), "mortar": ("mortar",)}  # fmt: skip


def add_house_rules(rng: Random, document: Document) -> None:
    """Change the tables a little, and give some units new weapons and models."""
    tables = document["tables"] = house_tables().dumped()
    _change_numbers(rng, tables)
    _change_dice(rng, tables)
    for like, name in _NEW_WEAPONS.items():
        tables["fire"][name] = {"like": like, **_bands(rng, tables["fire"][like], tables["dice"])}
        tables["points"][name] = rng.randint(0, 1)
    for like, name in _NEW_VEHICLES.items():
        tables["vehicles"][name] = _model(rng, like, tables["vehicles"][like])
        tables["movement"][name] = {"clear": tables["movement"][like]["clear"] + rng.randint(0, 1)}
    tables["movement"]["Austin-Kegresse"]["rough"] = 1
    for unit in (unit for side in k.SIDES for unit in document[side].values()):
        _rearm(rng, unit)


def _nudged(rng: Random, value: Any, least: int = -10, most: int = 10) -> Any:
    if isinstance(value, list):
        return [_nudged(rng, each, least, most) for each in value]
    if rng.random() >= _CHANGED:
        return value
    if isinstance(value, bool):
        return not value
    return max(least, min(most, value + rng.choice((-1, 1))))


def _change_numbers(rng: Random, tables: Document) -> None:
    counts = ("needs", "losses_per", "tests_after", "raw", "regular", "elite")
    for key in ("exposed_bonus", "charging_bonus", "bombardment_spends_guns"):
        tables[key] = _nudged(rng, tables[key])
    for table in (tables["activation"], tables["melee"], tables["morale"]):
        for key, value in table.items():
            table[key] = _nudged(rng, value, 1 if key in counts and value > 0 else -10)
    for name, row in tables["movement"].items():
        for key, dice in row.items():
            if dice or (key == "charge" and name in ("infantry", "tank")):
                row[key] = _nudged(rng, dice, int(key != "charge"))
    tables["leaders"] = {"radius": rng.choice((8, 12, 18)), "hop": _nudged(rng, False)}


def _change_dice(rng: Random, tables: Document) -> None:
    """Another die, with the numbers on it scaled to keep their chances as nearly as it can."""
    dice = tables["dice"]
    for die, others in _SHARED_DICE.items():
        dice[die] = rng.choice(others) if rng.random() < 2 * _CHANGED else dice[die]
    dice["melee"] = rng.choice((4, 6, 6, 6, 8, 10))

    def or_less(number: int, die: str) -> int:
        return round(number * int(dice[die]) / 10)

    def or_more(number: int, die: str) -> int:
        return int(dice[die] + 1 - max(1, or_less(11 - number, die)))

    for row in tables["fire"].values():
        row |= {key: or_more(row[key], "fire") for key in ("short_hit", "long_hit")}
    for row in (*tables["saves"].values(), *tables["vehicles"].values()):
        row |= {key: or_less(row[key], "fire") for key in ("bullet", "shell")}
    tables["morale"] |= {key: or_less(tables["morale"][key], "morale") for key in k.QUALITIES}
    army, activation = tables["army_morale"], tables["activation"]
    army["breaks_on"] = [or_more(number, "morale") for number in army["breaks_on"]]
    activation["needs"] = or_more(activation["needs"], "activation")


def _bands(rng: Random, usual: Document, dice: Document) -> Document:
    """From one band to six, none much deadlier than the usual weapon."""
    least, long = usual["least"], usual["long"] + rng.choice((0, 0, 3))
    count = rng.randint(1, 6)
    ranges = [round(least + (long - least) * n / count, 1) for n in range(1, count + 1)]
    hits = sorted(rng.randint(usual["short_hit"] - 1, dice["fire"]) for _ in ranges)
    middle = [{"to": to, "hit": hit} for to, hit in zip(ranges[1:-1], hits[1:-1], strict=True)]
    ends = {"short": ranges[0], "short_hit": hits[0], "long": ranges[-1], "long_hit": hits[-1]}
    return {**ends, "middle": middle}


def _model(rng: Random, like: str, usual: Document) -> Document:
    model = {"like": like, "points": usual["points"] + rng.randint(0, 1)}
    if usual["mgs"]:
        model |= {"mgs": rng.randint(1, 2), "weapons": [_NEW_WEAPONS["vehicle mg"]]}
    return model


def _rearm(rng: Random, unit: Document) -> None:
    kind = unit["type"]
    if kind in _NEW_VEHICLES and rng.random() < 0.5:
        unit["model"] = _NEW_VEHICLES[kind]
    carried = (f"{unit['guns']} gun",) if kind == "battery" else _CARRIED.get(kind, ())
    new = [_NEW_WEAPONS[like] for like in carried if like in _NEW_WEAPONS and rng.random() < 0.3]
    if new:
        unit["weapons"] = new
