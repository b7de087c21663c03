"""Ways to play 1914 differently: a script's parameters, variants to try, and habits to forbid."""

import numpy as np

from petrograd.agents.behaviours.interface import Habit, ScriptParameter, StrategyVariant
from petrograd.agents.behaviours.stats import PlayStats, mean, means
from petrograd.agents.ww1.behaviours.statistics import POWERS, SIDES, most_attacked, revolutions
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import BOARD_DATA, PLACES
from petrograd.envs.ww1.board import SIDES as SIDE_NAMES
from petrograd.envs.ww1.constants import CENTRAL, N_TERRITORIES, OVERSEAS, REVOLUTION_OFF

_STEPS = {
    "caution": 0.2, "rearguard": 0.15, "sea_caution": 0.3, "drive": 0.12, "ground": 0.5,
    "trust": 0.5, "press": 0.15, "ring": 10.0, "feed": 1.5, "india": 1.0,
    "shuns_revolution": 0.0, "provokes_revolution": 0.0, "tanks": 0.0, "raids": 0.0,
}  # fmt: skip
_LEAN = 2.5  # moves
_SIDE_OF = [SIDE_NAMES.index(power["side"]) for power in BOARD_DATA["powers"]]


def _powers(side: int) -> list[int]:
    return [power for power, own in enumerate(_SIDE_OF) if own == side]


def _fronts(side: int) -> list[int]:
    return [power for power in _powers(1 - side) if power < OVERSEAS]


def _leaning(power: int, front: int) -> str:
    return f"{POWERS[power]} toward {POWERS[front]}"


def parameters(plan: Array, side: int) -> dict[str, ScriptParameter]:
    doctrine = plan["sides"][:, side]
    found = {name: ScriptParameter(doctrine[name], step) for name, step in _STEPS.items()}
    for power in _powers(side):
        for front in _fronts(side):
            found[_leaning(power, front)] = ScriptParameter(
                doctrine["fronts"][:, power, front], _LEAN
            )
    return found


def variants(setup: Setup, side: int) -> list[StrategyVariant]:
    """Each goal, each enemy, each rich territory, a change of temper, and the revolution."""
    r, who = setup.rules[0], SIDES[side]
    foreign = (r.owner < 0) | (r.side[r.owner] != side)
    richest = np.argsort(-r.value * foreign, kind="stable")[:2].tolist()
    aims = dict.fromkeys(np.flatnonzero(r.goal[side]).tolist() + richest)
    found = [
        StrategyVariant(f"marching on {PLACES[t]}", (f"{who} march on {PLACES[t]}",)) for t in aims
    ]
    for front in _fronts(side):
        leanings = {
            _leaning(p, f): 4.0 * (f == front) for p in _powers(side) for f in _fronts(side)
        }
        found.append(StrategyVariant(f"concentrating against {POWERS[front]}", parameters=leanings))
    found += [
        StrategyVariant(
            "playing safe", parameters={"caution": 0.9, "rearguard": 0.6, "press": 0.0}
        ),
        StrategyVariant(
            "attacking at every chance",
            parameters={"caution": 0.2, "rearguard": 0.15, "press": 0.4},
        ),
    ]
    found += [
        StrategyVariant(f"buying no {n}", (f"{who} buy no {n}",)) for n in ("artillery", "fighters")
    ]
    if r.options.revolution != REVOLUTION_OFF:
        found += [
            StrategyVariant(f"{verb}ing the revolution", (f"{who} {verb} the revolution",))
            for verb in ("seek", "avoid")
        ]
    return found


def habits(setup: Setup, stats: PlayStats, side: int) -> list[Habit]:
    """Goals are left out: a side that may not attack them cannot win."""
    r, who, found = setup.rules[0], SIDES[side], []
    if side == CENTRAL and revolutions(stats):
        found.append(Habit("bringing the revolution", f"{who} avoid the revolution", notable=True))
    if side == CENTRAL and mean(stats, "raids") > 0.2:
        found.append(Habit("submarine warfare", "Germany never declares submarine warfare"))
    if any(a < N_TERRITORIES <= b for a, b in means(stats, "moved", side)):
        found.append(Habit("shipping troops", f"{who} ship no troops", basic=True))
    places = [place for place in most_attacked(stats, side, 8) if not r.goal[:, place].any()]
    for name in (PLACES[place] for place in places[:3]):
        found.append(Habit(f"attacking in {name}", f"{who} never attack {name}", name))
    return found
