"""How play in Red & White is described, steered and probed."""

from petrograd.agents.behaviours.interface import GameBehaviours
from petrograd.agents.red_and_white.behaviours import constraints
from petrograd.agents.red_and_white.behaviours.habits import habits
from petrograd.agents.red_and_white.behaviours.parsing import read_behaviours
from petrograd.agents.red_and_white.behaviours.statistics import (
    SIDES,
    chart_data,
    describe,
    game_stats,
)
from petrograd.envs.core.spec import Setup


def forcing(setup: Setup, key: list[str], side: int) -> str:
    words = {"melee": "charges", "charg": "charges", "bombard": "bombards"}
    acts = (act for word, act in words.items() if any(word in part for part in key))
    return next((f"{SIDES[side]} always {act}" for act in acts), "")


BEHAVIOURS = GameBehaviours(
    side_names=SIDES,
    round_name="turn",
    constraints=constraints,
    read_behaviours=read_behaviours,
    game_stats=game_stats,
    chart_data=chart_data,
    describe=describe,
    habits=habits,
    forcing=forcing,
)
