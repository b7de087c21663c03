"""The scripts of Red & White: each scores the engine's assessment of every candidate."""

import numpy as np

from petrograd.agents.scripts.red_and_white.doctrines import DOCTRINES, Doctrine
from petrograd.envs.core.compiling import entry
from petrograd.envs.core.dice import noise
from petrograd.envs.core.records import Array, Record, record
from petrograd.envs.red_and_white.decisions.figures import N_FIGURES

__all__ = ["ABOUT", "BEST", "PLAN", "PLANS", "choose"]

# `whim` is the most that chance adds to a score, so that close calls go either way.
PLAN = record(("weights", "f4", (N_FIGURES,)), ("whim", "f4"))


def _plan(doctrine: Doctrine) -> Array:
    plan = np.zeros(1, PLAN)
    for figure, weight in doctrine.weights.items():
        plan[0].weights[figure] = weight
    plan[0].whim = 0.01
    return plan


PLANS = {name: _plan(doctrine) for name, doctrine in DOCTRINES.items()}
ABOUT = {name: doctrine.about for name, doctrine in DOCTRINES.items()}
BEST = ("methodical", "firepower")


@entry
def choose(g: Record, r: Record, plan: Record, seed: int) -> int:
    salt = ((int(g.round) * 16 + int(g.active) * 8 + int(g.step)) * 128 + int(g.actor)) * 32
    best, top = 0, -np.inf
    for n in range(g.n_candidates):
        score = plan.whim * noise(seed, salt + n)
        for figure in range(N_FIGURES):
            score += plan.weights[figure] * g.figures[n, figure]
        if score > top:
            best, top = n, score
    return best
