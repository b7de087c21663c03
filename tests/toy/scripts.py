import numpy as np

from petrograd.envs.batch.no_agents import book_moves  # noqa: F401
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import record

PLAN = record(("greed", "f8"), ("care", "f8"))
PLANS = {"greedy": np.array([(1, 0)], PLAN), "careful": np.array([(0, 1)], PLAN)}
ABOUT = {"greedy": "Goes for the largest prize.", "careful": "Goes for the easiest raid."}
BEST = ("greedy", "greedy")


@entry
def choose(g, r, plan, seed):
    best, highest = 0, -99.0
    for raid in range(g.n_candidates):
        score = plan.greed * g.prize[raid] - plan.care * g.difficulty[raid]
        score += 0.5 * noise(seed, g.round * 8 + raid)
        if score > highest:
            best, highest = raid, score
    return best
