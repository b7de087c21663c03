"""A table for the units that a player owns, with an enemy of equal points."""

from collections.abc import Mapping
from copy import deepcopy
from random import Random

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.generated_armies import recruit
from petrograd.envs.red_and_white.scenario.generator import Battle
from petrograd.envs.red_and_white.scenario.points import army_points, cost
from petrograd.envs.red_and_white.scenario.tables import EDITION, house_tables

UNITS: dict[str, Document] = {
    "Infantry": {"type": "infantry"},
    "Infantry with an HMG": {"type": "infantry", "attached": ["hmg"]},
    "Cavalry": {"type": "cavalry"},
    "Cavalry with a tchanka": {"type": "cavalry", "attached": ["tchanka"]},
    "MG company": {"type": "mg company"},
    "Mortars": {"type": "mortar"},
    "Field battery": {"type": "battery", "guns": "field"},
    "Armoured car": {"type": "armoured car"},
    "Tank": {"type": "tank"},
}
MOST_UNITS = 16
FAIR = 0.03  # the most by which the armies' points differ, as a share
_TRIES = 40


def quick_battle(side: str, owned: Mapping[str, int], seed: int) -> Document:
    """A meeting engagement. `owned` counts `UNITS`, and both armies get their leaders."""
    units = [UNITS[name] for name, count in owned.items() for _ in range(count)]
    if not 2 <= len(units) <= MOST_UNITS:
        raise InputError(f"a quick battle takes 2 to {MOST_UNITS} units, not {len(units)}")
    if not any(unit["type"] in ("infantry", "cavalry") for unit in units):
        raise InputError("bring some infantry or cavalry: only they take objectives (rule W2)")
    rng = Random(derive_seed("quick battle", seed))
    for _ in range(_TRIES):
        document = _drawn(rng, side, units)
        low, high = sorted(army_points(document).values())
        if high - low <= max(1, FAIR * high):
            about = f"Your own units, worth {army_points(document)[side]} points, meet their match."
            return document | {"title": "Quick battle", "about": about}
    raise InputError("no enemy army comes to the same points as those units; add or remove one")


def _drawn(rng: Random, side: str, units: list[Document]) -> Document:
    battle, tables = Battle(rng, EDITION, "Meeting engagement"), house_tables(EDITION)
    enemy = k.SIDES[1 - k.SIDES.index(side)]
    armies = {side: units, enemy: recruit(rng, enemy, cost(units, tables), tables, on_time=True)}
    for each, army in armies.items():
        for unit in army:
            battle.deploy(each, deepcopy(unit))
        battle.deployment.add_leaders(each)
    return battle.document()
