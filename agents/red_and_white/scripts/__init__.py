"""The scripts of Red & White.

The training scripts each weigh the engine's assessment of every candidate, by a doctrine. Those in
`held_out` fire and manoeuvre by methods of their own.
"""

from dataclasses import astuple

import numpy as np

from petrograd.agents.red_and_white.scripts.doctrines import DOCTRINES, Doctrine
from petrograd.agents.red_and_white.scripts.held_out.ambush import choose_as_ambush
from petrograd.agents.red_and_white.scripts.held_out.hammer import choose_as_hammer
from petrograd.agents.red_and_white.scripts.held_out.parameters import (
    BY_DOCTRINE,
    HAMMER,
    PARAMETERS,
    STRATEGIES,
    Strategy,
)
from petrograd.agents.red_and_white.scripts.held_out.situation import is_own_decision
from petrograd.agents.red_and_white.scripts.scoring import choose_by_doctrine
from petrograd.envs.batch.no_agents import book_moves
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, Record, record
from petrograd.envs.red_and_white.candidates.columns import N_FIGURES

__all__ = ["ABOUT", "BEST", "HELD_OUT", "PLAN", "PLANS", "book_moves", "choose"]

# `jitter` is the most that chance adds to a score, so that close calls go either way.
PLAN = record(
    ("weights", "f4", (N_FIGURES,)), ("jitter", "f4"), ("method", "i4"), ("parameters", PARAMETERS)
)


def _plan(doctrine: Doctrine) -> Array:
    plan = np.zeros(1, PLAN)
    for figure, weight in doctrine.weights.items():
        plan[0].weights[figure] = weight
    plan[0].jitter = 0.01
    return plan


def _held_out_plan(strategy: Strategy) -> Array:
    """It keeps a doctrine for what its method leaves open, such as leaders and transport."""
    plan = _plan(DOCTRINES["methodical"])
    plan["method"], plan["parameters"] = strategy.method, astuple(strategy.parameters)
    return plan


HELD_OUT = tuple(STRATEGIES)
PLANS = {name: _plan(doctrine) for name, doctrine in DOCTRINES.items()}
PLANS |= {name: _held_out_plan(strategy) for name, strategy in STRATEGIES.items()}
ABOUT = {name: doctrine.about for name, doctrine in DOCTRINES.items()}
ABOUT |= {name: f"held out: {strategy.about}" for name, strategy in STRATEGIES.items()}
BEST = ("shock", "methodical")


@entry
def choose(g: Record, r: Record, plan: Record, seed: int) -> int:
    if plan.method == BY_DOCTRINE or not is_own_decision(g, r):
        return choose_by_doctrine(g, plan, seed)
    if plan.method == HAMMER:
        return choose_as_hammer(g, r, plan.parameters, seed)
    return choose_as_ambush(g, r, plan.parameters, seed)
