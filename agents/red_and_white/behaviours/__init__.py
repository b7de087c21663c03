"""How play in Red & White is described, steered and probed."""

from petrograd.agents.behaviours.interface import GameBehaviours, Suspect
from petrograd.agents.behaviours.stats import PlayStats
from petrograd.agents.red_and_white.behaviours import constraints
from petrograd.agents.red_and_white.behaviours.parsing import read_behaviours
from petrograd.agents.red_and_white.behaviours.statistics import (
    SIDES,
    chart_data,
    describe,
    game_stats,
)
from petrograd.agents.red_and_white.behaviours.strategy_variants import habits, parameters, variants
from petrograd.agents.red_and_white.behaviours.suspects.tables import table_rules, table_suspects
from petrograd.agents.red_and_white.behaviours.suspects.terrain import (
    idle_objectives,
    terrain_suspects,
)
from petrograd.agents.red_and_white.behaviours.suspects.units import unit_suspects
from petrograd.agents.red_and_white.behaviours.suspects.weapons import weapon_suspects
from petrograd.envs.core.spec import Setup


def suspects(setup: Setup, stats: PlayStats) -> list[Suspect]:
    return [
        *terrain_suspects(setup, stats),
        *unit_suspects(setup, stats),
        *weapon_suspects(setup, stats),
        *table_suspects(setup),
    ]


def rule_changes(setup: Setup, stats: PlayStats) -> list[Suspect]:
    return [*idle_objectives(setup, stats), *table_rules(setup)]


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
    parameters=parameters,
    variants=variants,
    forcing=forcing,
    suspects=suspects,
    rule_changes=rule_changes,
)
