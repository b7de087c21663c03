"""Ways to play Red & White differently: a script's weights, its variants, and habits to forbid."""

from petrograd.agents.behaviours.interface import Habit, ScriptParameter, StrategyVariant
from petrograd.agents.behaviours.stats import PlayStats, largest, mean
from petrograd.agents.red_and_white.behaviours.statistics import SIDES, damage
from petrograd.agents.red_and_white.scripts.doctrines import DOCTRINES
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

_USUAL = DOCTRINES["methodical"].weights


def parameters(plan: Array, side: int) -> dict[str, ScriptParameter]:
    return {
        figure.name.lower(): ScriptParameter(
            plan["weights"][:, figure], max(0.05, abs(_USUAL.get(figure, 0)))
        )
        for figure in Column
    }


def variants(setup: Setup, side: int) -> list[StrategyVariant]:
    """Sitting tight, rushing, each objective, and each type of target."""
    r, who = setup.rules[0], SIDES[side]
    waiting = {"advance": 0.0, "haul": 0.0, "press": 0.1}
    hiding = waiting | {"press": 0.3, "close": -0.1, "threat": -1.5}
    found = [
        StrategyVariant("sitting tight while ahead on points", parameters=waiting),
        StrategyVariant("keeping out of fire while ahead on points", parameters=hiding),
        StrategyVariant(
            "rushing the objectives", parameters={"press": 0.4, "rush": 1.5, "takes": 5.0}
        ),
        StrategyVariant(
            "putting the scenario's errands first", parameters={"errand": 6.0, "rides": 1.5}
        ),
        StrategyVariant("keeping its distance", (f"{who} keeps its distance",)),
        StrategyVariant("never charging", (f"{who} never charges",)),
        StrategyVariant("charging whenever it can", (f"{who} always charges",)),
    ]
    for name in setup.document.get("objectives", {}):
        found.append(StrategyVariant(f"making for {name}", (f"{who} makes for {name}",)))
    enemies = r.profiles["type"][r.units_from[1 - side] : r.units_from[2 - side]]
    for kind in sorted(set(enemies.tolist())):
        target = f"{SIDES[1 - side]} {k.TYPES[kind]}"
        found.append(
            StrategyVariant(f"firing first at {target} units", (f"{who} fires first at {target}",))
        )
    return found


def habits(setup: Setup, stats: PlayStats, side: int) -> list[Habit]:
    who, piece_names = SIDES[side], PieceNames(setup.document)
    found = [Habit("advancing", f"{who} keeps its distance", basic=True)]
    if mean(stats, "charges", side) >= 0.5:
        found.append(Habit("charging", f"{who} never charges"))
    if mean(stats, "bombardments", side) >= 0.5:
        found.append(Habit("bombarding", f"{who} never bombards"))
    for n, name in enumerate(setup.document.get("objectives", {})):
        if mean(stats, "took", side, n) >= 0.3:
            found.append(Habit(f"taking {name}", f"{who} stays away from {name}", name))
    for u in largest(damage(setup, stats, side), 2):
        found.append(
            Habit(f"the fire of {piece_names[u]}", f"{piece_names[u]} never fires", piece_names[u])
        )
    return found
