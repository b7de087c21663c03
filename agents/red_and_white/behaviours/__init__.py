"""The vocabulary of Red & White: the `Vocabulary` of agents/behaviours/interface.py."""

from petrograd.agents.behaviours.interface import Purchase, Suspect, Tally
from petrograd.agents.red_and_white.behaviours import constraints
from petrograd.agents.red_and_white.behaviours.parsing import read_behaviours
from petrograd.agents.red_and_white.behaviours.statistics import SIDES, charts, describe, digest
from petrograd.agents.red_and_white.behaviours.strategy_variants import habits, knobs, ploys
from petrograd.agents.red_and_white.behaviours.suspects.tables import table_rules, table_suspects
from petrograd.agents.red_and_white.behaviours.suspects.terrain import (
    field_suspects,
    idle_objectives,
)
from petrograd.agents.red_and_white.behaviours.suspects.units import troop_suspects
from petrograd.agents.red_and_white.behaviours.suspects.weapons import weapon_suspects
from petrograd.envs.core.spec import Setup

__all__ = [
    "BUYS",
    "ROUND",
    "SIDES",
    "charts",
    "constraints",
    "describe",
    "digest",
    "habits",
    "knobs",
    "ploys",
    "purchases",
    "read_behaviours",
    "rules",
    "suspects",
]  # fmt: skip

ROUND = "turn"
BUYS = False


def purchases(setup: Setup, tally: Tally) -> list[Purchase]:
    return []


def suspects(setup: Setup, tally: Tally) -> list[Suspect]:
    return [
        *field_suspects(setup, tally),
        *troop_suspects(setup, tally),
        *weapon_suspects(setup, tally),
        *table_suspects(setup),
    ]


def rules(setup: Setup, tally: Tally) -> list[Suspect]:
    return [*idle_objectives(setup, tally), *table_rules(setup)]
