"""What units are worth, by the points table. It is a guide to balance, and no rule reads it."""

from collections import Counter
from collections.abc import Iterable

from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.table_schema import Tables
from petrograd.envs.red_and_white.scenario.tables import tables_of

_SECTIONS = 2  # of a battery (O9)


def parts(unit: Document, tables: Tables) -> Counter[str]:
    """How often a piece pays for each row of the table. It is spelt as in a set-up's document."""
    kind = str(unit.get("model", unit["type"]))
    found = Counter([kind, *unit.get("attached", ()), unit.get("quality", "regular")])
    found.update(name for name in unit.get("weapons", ()) if name not in k.WEAPONS)
    found.update(grenades=unit.get("grenades", False), late="arrives" in unit)
    if vehicle := tables.vehicles.get(kind):
        found[f"{unit.get('guns', vehicle.size)} gun"] += vehicle.guns
    elif kind == "battery":
        found[f"{unit.get('guns', 'field')} gun"] += _SECTIONS
    del found["regular"]
    return found


def cost(units: Iterable[Document], tables: Tables) -> int:
    """At full strength. A part that a draft names in error counts for nothing."""
    counts = sum((parts(unit, tables) for unit in units), Counter[str]())
    return sum(tables.points.get(part, 0) * count for part, count in counts.items())


def army_points(document: Document) -> dict[str, int]:
    tables = tables_of(document)
    return {side: cost(document[side].values(), tables) for side in k.SIDES}


def describe_armies(setup: Setup) -> list[str]:
    totals = army_points(setup.document)
    return [f"Army points at full strength: Red {totals['red']}, White {totals['white']}"]
