"""Seeded changes to shipped scenarios, for measuring the probe and the sweep.

It knows nothing of how either searches, and neither may be tuned to it. A change is a dict of
dotted keys. A fault counts only if it moves the score of `script` against itself.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random
from typing import Any, NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.core.spec import Document
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_match

Changes = dict[str, Any]

_HOMES = {
    "austria": ("Vienna", "Budapest", "Galicia"), "germany": ("Berlin", "Ruhr", "Alsace"),
    "russia": ("Moscow", "Poland", "Ukraine"), "france": ("Paris", "Burgundy", "Picardy"),
    "italy": ("Rome", "Venice"), "ottoman": ("Constantinople", "Ankara"),
}  # fmt: skip
_GAMES, _SEED = 300, 8128  # for each score that judges a fault


class Case(NamedTuple):
    game: str
    base: str
    fault: Changes
    harmless: Changes
    shift: float  # of the balance, by the fault alone

    def scenario(self, changes: Changes) -> Document:
        return load_setup(game_spec(self.game), self.base, changes).document


def _war_fault(rng: Random, base: Document) -> Changes:
    power, other = rng.sample(sorted(_HOMES), 2)
    land, kind = rng.choice(_HOMES[power]), rng.choice(["infantry", "artillery", "tank", "fighter"])
    figure, option = (
        rng.choice(["attack", "defence", "move"]),
        rng.choice(["us_entry_round", "revolution_neighbours"]),
    )
    return rng.choice([
        {f"unit_types.{kind}.cost": rng.choice([1, 2, 9])},
        {f"unit_types.{kind}.{figure}": rng.choice([1, 4, 5])},
        {f"unit_types.{kind}.cost_by_power.{power}": rng.choice([1, 2])},
        {f"treasury.{power}": rng.choice([0, 60, 90, 120])},
        {f"map.values.{land}": rng.randint(12, 25)},
        {f"add_units.{land}.{power}.{kind}": rng.randint(8, 25)},
        {"map.add_borders": [[land, rng.choice(_HOMES[other])]]},
        {f"options.{option}": rng.choice([1, 2, 5, 12])},
        {f"entry_rounds.{power}": rng.randint(3, 6)},
        {f"build_sites.{power}.{_HOMES[power][0]}": rng.randint(1, 3)},
        {"objectives": [{"power": power, "territories": [land], "income": rng.randint(8, 20)}]},
    ])  # fmt: skip


def _war_harmless(rng: Random, base: Document) -> list[Changes]:
    side, power = rng.choice(["central", "allies"]), rng.choice(sorted(_HOMES))
    return [
        {"options.revolution_earliest_round": 2},
        {"options.india_limit": rng.randint(200, 900)},
        {f"victory.{side}.income": rng.randint(2000, 9000)},
        {"build_sites.britain.London": rng.randint(200, 900)},
        {"unit_types.zeppelin": {"like": "fighter", "first_round": rng.randint(50, 90)}},
        {"unit_types.guard": {"like": "infantry", "cost": 1000, "powers": [power]}},
    ]


def _battle_fault(rng: Random, base: Document) -> Changes:
    side, (width, depth) = rng.choice(["red", "white"]), base.get("table", [48, 36])
    name, unit = rng.choice([item for item in base[side].items() if "at" in item[1]])
    near = [
        min(width - 1, max(1, unit["at"][0] + rng.randint(-5, 5))),
        rng.randint(2, int(depth) - 2),
    ]
    weapon = rng.choice(["rifles", "hmg", "vehicle_mg", "mortar", "field_gun"])
    quality, mover = (
        rng.choice(["raw", "regular", "elite"]),
        rng.choice(["infantry", "cavalry", "tank"]),
    )
    river = {"kind": "river", "line": [[width / 2, 0], [width / 2, depth]], "width": 2}
    return rng.choice([
        {"turns": rng.choice([3, 4, 5, 20])},
        {f"objectives.{rng.choice(sorted(base['objectives']))}.value": rng.randint(6, 12)},
        {"objectives.Windmill": {"at": near, "value": rng.randint(3, 8)}},
        {f"{side}.Newcomers": {"type": rng.choice(["tank", "battery", "cavalry"]), "at": near}},
        {f"{side}.{name}.arrives": rng.randint(6, 9)},
        {f"tables.fire.{weapon}.dice": rng.randint(5, 9)},
        {f"tables.morale.{quality}": rng.choice([1, 2, 10])},
        {f"tables.movement.{mover}.clear": rng.choice([1, 6])},
        {f"tables.saves.{rng.choice(['open', 'hard_cover'])}.bullet": rng.choice([1, 2, 9])},
        {"tables.activation.needs": rng.randint(6, 8)},
        {"terrain": [*base.get("terrain", []), river]},
    ])  # fmt: skip


def _battle_harmless(rng: Random, base: Document) -> list[Changes]:
    """Figures of things that the scenario does not have."""
    pieces = [*base["red"].values(), *base["white"].values()]
    types = {piece["type"].replace(" ", "_") for piece in pieces}
    absent = sorted(
        {"tank", "armoured_train", "gunboat", "steamer", "plain_train", "wagon"} - types
    )
    return [
        {"tables.points.infantry": rng.randint(11, 30)},
        *({f"tables.movement.{kind}.clear": rng.randint(6, 8)} for kind in absent),
        *({f"tables.vehicles.{kind}.points": rng.randint(5, 6)} for kind in absent),
    ]


_KINDS: dict[str, tuple[Callable[..., Changes], Callable[..., list[Changes]]]] = {
    "1914": (_war_fault, _war_harmless),
    "red-and-white": (_battle_fault, _battle_harmless),
}


def _score(game: str, base: str, changes: Changes) -> float:
    return float(
        play_match(game, "script", "script", _GAMES, scenario=base, changes=changes, seed=_SEED)[
            "score"
        ]
    )


def cases(seed: int, least_shift: float, harmless: int) -> Iterator[Case]:
    """Of each game in turn, without end."""
    for number in count():
        game, rng = list(_KINDS)[number % 2], Random(f"{seed} {number}")
        spec, (faults, idle) = game_spec(game), _KINDS[game]
        base = "standard" if game == "1914" else rng.choice(shipped_scenarios(spec))
        document, usual = load_setup(spec, base).document, _usual(game, base)
        while True:
            fault, choices = faults(rng, document), idle(rng, document)
            beside = rng.sample(choices, min(harmless, len(choices)))
            others = {key: value for change in beside for key, value in change.items()}
            try:
                load_setup(spec, base, fault | others)
                shift = _score(game, base, fault) - usual
            except InputError:
                continue
            if abs(shift) >= least_shift:
                yield Case(game, base, fault, others, shift)
                break


@cache
def _usual(game: str, base: str) -> float:
    return _score(game, base, {})
