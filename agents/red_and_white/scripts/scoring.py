"""How a training script chooses: the best weighted sum of the engine's assessment."""

import numpy as np

from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white.candidates.columns import N_FIGURES


@compiled
def choose_by_doctrine(g: Record, plan: Record, seed: int) -> int:
    salt = ((int(g.round) * 16 + int(g.active) * 8 + int(g.step)) * 128 + int(g.actor)) * 32
    best, top = 0, -np.inf
    for n in range(offered(g, BASIC)):
        score = plan.jitter * noise(seed, salt + n)
        for figure in range(N_FIGURES):
            score += plan.weights[figure] * g.figures[n, figure]
        if score > top:
            best, top = n, score
    return best
