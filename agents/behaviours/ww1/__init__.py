"""The vocabulary of 1914: the `Vocabulary` of agents/behaviours/terms.py."""

from petrograd.agents.behaviours.terms import Suspect, Tally
from petrograd.agents.behaviours.ww1 import limits
from petrograd.agents.behaviours.ww1.borders import border_suspects
from petrograd.agents.behaviours.ww1.conduct import SIDES, charts, describe, digest
from petrograd.agents.behaviours.ww1.forces import force_suspects, purchases
from petrograd.agents.behaviours.ww1.lands import land_suspects
from petrograd.agents.behaviours.ww1.laws import law_suspects, rules
from petrograd.agents.behaviours.ww1.phrases import read_behaviours
from petrograd.agents.behaviours.ww1.ploys import habits, knobs, ploys
from petrograd.envs.core.spec import Setup

__all__ = [
    "BUYS", "ROUND", "SIDES", "charts", "describe", "digest", "habits", "knobs", "limits",
    "ploys", "purchases", "read_behaviours", "rules", "suspects",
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
