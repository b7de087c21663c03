"""What each script aims at. A script has one doctrine for each side."""

from dataclasses import asdict, astuple, dataclass, field

import numpy as np

from petrograd.agents.ww1.scripts.held_out.parameters import PARAMETERS, STRATEGIES
from petrograd.envs.core.jit.structs import Array, record
from petrograd.envs.ww1.constants import (
    AUSTRIA,
    BRITAIN,
    FRANCE,
    GERMANY,
    ITALY,
    MOSCOW_RING,
    N_FRONTS,
    N_POWERS,
    OTTOMAN,
    RUSSIA,
    USA,
)


@dataclass(frozen=True)
class Doctrine:
    """How one side plays. Weights are in IPCs, as assessments are.

    The defaults come from a search over games between the scripts.
    """

    # For a power and a front: how many moves further it will march for that front's aims.
    fronts: dict[int, dict[int, float]] = field(default_factory=dict)
    caution: float = 0.42  # the weight of what the enemy could do next, where the units go
    rearguard: float = 0.32  # and in the place that they leave
    sea_caution: float = 0.85
    drive: float = 0.3  # for each unit that comes one move nearer to an aim
    ground: float = 1.3  # the weight of territory against units
    trust: float = 1.45  # the weight of what other stacks could add to a move
    press: float = 0.18  # for each unit that attacks where it could stand still
    ring: float = 0.0  # for each of Moscow's neighbours that the Central Powers come to hold
    shuns_revolution: bool = False  # will not take the neighbour that brings it, and declines it
    provokes_revolution: bool = False  # gives up Moscow's neighbours once Moscow looks lost
    feed: float = 0.0  # moves of extra pull toward the side's most outnumbered front
    tanks: bool = False
    india: float = 0.0  # the leaning to raise British troops there
    raids: bool = False  # declares submarine warfare once the United States is at war anyway


_NUMBERS = [name for name in asdict(Doctrine()) if name != "fronts"]
DOCTRINE = record(("fronts", "f4", (N_POWERS, N_FRONTS)), *((name, "f4") for name in _NUMBERS))
# A held-out script has a `method` of its own, and keeps a doctrine for what that leaves open.
PLAN = record(("sides", DOCTRINE, (2,)), ("method", "i4"), ("parameters", PARAMETERS, (2,)))

_SCRIPTS = {
    "revolution": (
        "forces the revolution, then turns west; as the Allies, provokes it once Moscow looks lost",
        Doctrine(
            fronts={AUSTRIA: {MOSCOW_RING: 4}, GERMANY: {MOSCOW_RING: 4}},
            ring=15,
            raids=True,
        ),
        Doctrine(provokes_revolution=True),
    ),
    "moscow": (
        "takes Moscow outright, avoiding the revolution; as the Allies, makes Russia a fortress",
        Doctrine(fronts={AUSTRIA: {RUSSIA: 2}, GERMANY: {RUSSIA: 1}}, shuns_revolution=True),
        Doctrine(fronts={RUSSIA: {RUSSIA: 2}, BRITAIN: {RUSSIA: 3}}, ring=-8, india=1),
    ),
    "east": (
        "sends everything east; as the Allies, goes for the Ottomans first",
        Doctrine(fronts={AUSTRIA: {RUSSIA: 3}, GERMANY: {RUSSIA: 4}, OTTOMAN: {RUSSIA: 2}}),
        Doctrine(fronts={BRITAIN: {OTTOMAN: 3}, RUSSIA: {OTTOMAN: 1}}, india=2),
    ),
    "italy": (
        "knocks Italy out first; as the Allies, feeds the weakest front",
        Doctrine(fronts={AUSTRIA: {ITALY: 3}}, raids=True),
        Doctrine(feed=2),
    ),
    "tanks": (
        "drives on Paris with tanks; as the Allies, on Berlin",
        Doctrine(fronts={GERMANY: {FRANCE: 3}, AUSTRIA: {FRANCE: 1}}, tanks=True, raids=True),
        Doctrine(fronts={power: {GERMANY: 2} for power in (FRANCE, BRITAIN, USA)}, tanks=True),
    ),
}


def make_plan(*doctrines: Doctrine) -> Array:
    plan = np.zeros(1, PLAN)
    for side, doctrine in zip(plan[0].sides, doctrines, strict=True):
        for name in _NUMBERS:
            side[name] = getattr(doctrine, name)
        for power, fronts in doctrine.fronts.items():
            side.fronts[power, list(fronts)] = list(fronts.values())
    return plan


def _held_out_plan(name: str) -> Array:
    plan = make_plan(Doctrine(raids=True), Doctrine(india=1))
    plan[0].method = STRATEGIES[name].method
    plan[0].parameters[:] = [astuple(parameters) for parameters in STRATEGIES[name].parameters]
    return plan


HELD_OUT = tuple(STRATEGIES)
ABOUT = {name: about for name, (about, _, _) in _SCRIPTS.items()}
ABOUT |= {name: f"held out: {strategy.about}" for name, strategy in STRATEGIES.items()}
PLANS = {name: make_plan(central, allies) for name, (_, central, allies) in _SCRIPTS.items()}
PLANS |= {name: _held_out_plan(name) for name in HELD_OUT}
BEST = ("revolution", "east")  # the best row and column of `petrograd ladder`
