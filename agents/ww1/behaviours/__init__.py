"""How play in 1914 is described, steered and probed."""

from petrograd.agents.behaviours.interface import GameBehaviours
from petrograd.agents.ww1.behaviours import constraints
from petrograd.agents.ww1.behaviours.habits import habits
from petrograd.agents.ww1.behaviours.parsing import read_behaviours
from petrograd.agents.ww1.behaviours.purchases import purchases
from petrograd.agents.ww1.behaviours.statistics import SIDES, chart_data, describe, game_stats
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import kinds_of
from petrograd.envs.ww1.constants import CENTRAL


def forcing(setup: Setup, key: list[str], side: int) -> str:
    kinds = kinds_of(setup.rules[0])
    if key[0] == "unittypes" and key[1:] and key[1] in kinds:
        return f"{SIDES[side]} spend a quarter on {kinds.proper(key[1])}"
    if key[-1] == "tankround":
        return f"{SIDES[side]} spend a quarter on tanks"
    seeks = key[-1].startswith("revolution") and side == CENTRAL
    return f"{SIDES[side]} seek the revolution" if seeks else ""


BEHAVIOURS = GameBehaviours(
    side_names=SIDES,
    round_name="round",
    constraints=constraints,
    read_behaviours=read_behaviours,
    game_stats=game_stats,
    chart_data=chart_data,
    describe=describe,
    habits=habits,
    forcing=forcing,
    purchases=purchases,
)
