"""What a side is seen to do, and the behaviour that forbids it."""

from petrograd.agents.behaviours.interface import Habit
from petrograd.agents.behaviours.stats import PlayStats, largest, mean
from petrograd.agents.red_and_white.behaviours.statistics import SIDES, damage
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames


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
