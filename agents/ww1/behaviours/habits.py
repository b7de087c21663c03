"""What a side is seen to do, and the behaviour that forbids it."""

from petrograd.agents.behaviours.interface import Habit
from petrograd.agents.behaviours.stats import PlayStats, mean, means
from petrograd.agents.ww1.behaviours.statistics import SIDES, most_attacked, revolutions
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import CENTRAL, N_TERRITORIES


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
