"""Ways to play Red & White differently: a script's weights, ploys to try, and habits to forbid."""

from petrograd.agents.behaviours.red_and_white.conduct import SIDES, damage
from petrograd.agents.behaviours.terms import Habit, Knob, Ploy, Tally, largest, mean
from petrograd.agents.scripts.red_and_white.doctrines import DOCTRINES
from petrograd.envs.core.records import Array
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white.decisions.figures import F
from petrograd.envs.red_and_white.setup.roster import Roster

_USUAL = DOCTRINES["methodical"].weights


def knobs(plan: Array, side: int) -> dict[str, Knob]:
    return {
        figure.name.lower(): Knob(plan["weights"][:, figure], max(0.05, abs(_USUAL.get(figure, 0))))
        for figure in F
    }


def ploys(setup: Setup, side: int) -> list[Ploy]:
    """Sitting tight, rushing, each objective, and each type of target."""
    r, who = setup.rules[0], SIDES[side]
    waiting = {"advance": 0.0, "haul": 0.0, "press": 0.1}
    hiding = waiting | {"press": 0.3, "close": -0.1, "threat": -1.5}
    found = [
        Ploy("sitting tight while ahead on points", knobs=waiting),
        Ploy("keeping out of fire while ahead on points", knobs=hiding),
        Ploy("rushing the objectives", knobs={"press": 0.4, "rush": 1.5, "takes": 5.0}),
        Ploy("putting the scenario's errands first", knobs={"errand": 6.0, "rides": 1.5}),
        Ploy("keeping its distance", (f"{who} keeps its distance",)),
        Ploy("never charging", (f"{who} never charges",)),
        Ploy("charging whenever it can", (f"{who} always charges",)),
    ]
    for name in setup.document.get("objectives", {}):
        found.append(Ploy(f"making for {name}", (f"{who} makes for {name}",)))
    enemies = r.muster["type"][r.units_from[1 - side] : r.units_from[2 - side]]
    for kind in sorted(set(enemies.tolist())):
        target = f"{SIDES[1 - side]} {k.TYPES[kind]}"
        found.append(Ploy(f"firing first at {target} units", (f"{who} fires first at {target}",)))
    return found


def habits(setup: Setup, tally: Tally, side: int) -> list[Habit]:
    who, roster = SIDES[side], Roster(setup.document)
    found = [Habit("advancing", f"{who} keeps its distance", basic=True)]
    if mean(tally, "charges", side) >= 0.5:
        found.append(Habit("charging", f"{who} never charges"))
    if mean(tally, "bombardments", side) >= 0.5:
        found.append(Habit("bombarding", f"{who} never bombards"))
    for n, name in enumerate(setup.document.get("objectives", {})):
        if mean(tally, "took", side, n) >= 0.3:
            found.append(Habit(f"taking {name}", f"{who} stays away from {name}", name))
    for u in largest(damage(setup, tally, side), 2):
        found.append(Habit(f"the fire of {roster[u]}", f"{roster[u]} never fires", roster[u]))
    return found
