"""Each kind of unit, with the behaviours that test whether it is worth its price."""

import math

from petrograd.agents.behaviours.interface import Purchase
from petrograd.agents.behaviours.stats import PlayStats
from petrograd.agents.ww1.behaviours.statistics import SIDES, spending
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1.board import kinds_of
from petrograd.envs.ww1.constants import INFANTRY
from petrograd.envs.ww1.text.descriptions import kind_title

_BOUGHT = 0.02  # of the money spent


def purchases(setup: Setup, stats: PlayStats) -> list[Purchase]:
    """A kind that the agents buy of themselves is also tried in the amount that they like."""
    r, found = setup.rules[0], []
    spent = [spending(r, stats, side) for side in range(2)]
    for kind in range(len(kinds_of(r))):
        name = kind_title(r, kind, 2)
        shares, abstains, abstaining = [70, 25], f"buy no {name}", "buys none"
        if kind == INFANTRY:  # every other unit needs some beside it
            shares, abstaining = [100], "spends at most half on it"
            abstains = f"spend at most half on {name}"
        elif not r.is_land_unit[kind]:
            shares = [30, 10]
        uses = {f"{share}% of its money": _by_side(f"spend {share}% on {name}") for share in shares}
        if kind != INFANTRY and max(spent[0][kind], spent[1][kind]) >= _BOUGHT:
            uses.popitem()
            uses["what it likes"] = ("", "")
        costs = {min(1000, math.ceil(r.usual_cost[kind] * times)) for times in (1.5, 2, 3, 4, 6)}
        dearer = {cost: _retyped(setup, kind, {"cost": cost}) for cost in sorted(costs)}
        values = ", ".join(
            f"{key} {_figure(r, key, kind)}" for key in ("cost", "attack", "defence", "move")
        )
        needed = kind == INFANTRY
        found.append(Purchase(name, values, uses, _by_side(abstains), abstaining, dearer, needed))
    return found


def _figure(r: Record, key: str, kind: int) -> int:
    return int(r["usual_cost" if key == "cost" else key][kind])


def _by_side(description: str) -> tuple[str, str]:
    return f"{SIDES[0]} {description}", f"{SIDES[1]} {description}"


def _retyped(setup: Setup, kind: int, values: dict[str, int]) -> Document:
    return dict(merged(setup.document, {"unit_types": {kinds_of(setup.rules[0])[kind]: values}}))
