"""The vocabulary of Red & White: the `Vocabulary` of agents/behaviours/terms.py."""

from petrograd.agents.behaviours.red_and_white import limits
from petrograd.agents.behaviours.red_and_white.conduct import SIDES, charts, describe, digest
from petrograd.agents.behaviours.red_and_white.field import field_suspects, idle_objectives
from petrograd.agents.behaviours.red_and_white.phrases import read_behaviours
from petrograd.agents.behaviours.red_and_white.ploys import habits, knobs, ploys
from petrograd.agents.behaviours.red_and_white.tables import table_rules, table_suspects
from petrograd.agents.behaviours.red_and_white.troops import troop_suspects
from petrograd.agents.behaviours.red_and_white.weapons import weapon_suspects
from petrograd.agents.behaviours.terms import Purchase, Suspect, Tally
from petrograd.envs.core.spec import Setup

__all__ = [
    "BUYS", "ROUND", "SIDES", "charts", "describe", "digest", "habits", "knobs", "limits",
    "ploys", "purchases", "read_behaviours", "rules", "suspects",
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
