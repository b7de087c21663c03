"""How play in 1914 is described, steered and probed."""

from petrograd.agents.behaviours.interface import GameBehaviours, Suspect
from petrograd.agents.behaviours.stats import PlayStats
from petrograd.agents.ww1.behaviours import constraints
from petrograd.agents.ww1.behaviours.parsing import read_behaviours
from petrograd.agents.ww1.behaviours.statistics import SIDES, chart_data, describe, game_stats
from petrograd.agents.ww1.behaviours.strategy_variants import habits, parameters, variants
from petrograd.agents.ww1.behaviours.suspects.borders import border_suspects
from petrograd.agents.ww1.behaviours.suspects.options import rule_changes, rule_suspects
from petrograd.agents.ww1.behaviours.suspects.territories import territory_suspects
from petrograd.agents.ww1.behaviours.suspects.units import purchases, unit_suspects
from petrograd.envs.core.spec import Setup


def suspects(setup: Setup, stats: PlayStats) -> list[Suspect]:
    return [
        *border_suspects(setup, stats),
        *territory_suspects(setup),
        *unit_suspects(setup, stats),
        *rule_suspects(setup, stats),
    ]


BEHAVIOURS = GameBehaviours(
    side_names=SIDES,
    round_name="round",
    constraints=constraints,
    read_behaviours=read_behaviours,
    game_stats=game_stats,
    chart_data=chart_data,
    describe=describe,
    habits=habits,
    parameters=parameters,
    variants=variants,
    suspects=suspects,
    rule_changes=rule_changes,
    purchases=purchases,
)
