"""The vocabulary of 1914: the `Vocabulary` of agents/behaviours/interface.py."""

from petrograd.agents.behaviours.interface import Suspect, Tally
from petrograd.agents.ww1.behaviours import constraints
from petrograd.agents.ww1.behaviours.parsing import read_behaviours
from petrograd.agents.ww1.behaviours.statistics import SIDES, charts, describe, digest
from petrograd.agents.ww1.behaviours.strategy_variants import habits, knobs, ploys
from petrograd.agents.ww1.behaviours.suspects.borders import border_suspects
from petrograd.agents.ww1.behaviours.suspects.options import law_suspects, rules
from petrograd.agents.ww1.behaviours.suspects.territories import land_suspects
from petrograd.agents.ww1.behaviours.suspects.units import force_suspects, purchases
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

ROUND = "round"
BUYS = True


def suspects(setup: Setup, tally: Tally) -> list[Suspect]:
    return [
        *border_suspects(setup, tally),
        *land_suspects(setup),
        *force_suspects(setup, tally),
        *law_suspects(setup, tally),
    ]
