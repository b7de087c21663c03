"""Stock MaskablePPO from random weights on the graded tasks. It prints JSON for docs/results.md."""

import argparse
import json
import time
from statistics import fmean

import torch
from sb3_contrib import MaskablePPO

from petrograd.agents.scores import interval_over_runs
from petrograd.envs.tasks import TASKS
from petrograd.evaluation import play_match
from petrograd.training import make_vec_env

EVALUATION_SEED = 1_000_000  # far from the seeds of any training batch


def greedy_score(model, task, games):
    """The mean score in the first game of each env: later ones would favour short games."""
    envs = make_vec_env(task, games, seed=EVALUATION_SEED)
    observation, scores = envs.reset(), {}
    while len(scores) < games:
        masks = envs.action_masks()
        actions, _ = model.predict(observation, deterministic=True, action_masks=masks)
        observation, _, dones, infos = envs.step(actions)
        for row in dones.nonzero()[0]:
            scores.setdefault(row, infos[row]["score"])
    return fmean(scores.values())


def measure(task, steps, seeds, games):
    game, scenario = TASKS[task]["game"], TASKS[task]["scenario"]
    figures, scores, seconds = {}, [], []
    for agent in ("random", "script"):
        match = play_match(game, agent, "script", games, scenario=scenario)
        figures[agent] = {key: match[key] for key in ("score", "interval")}
    for seed in range(seeds):
        started, envs = time.process_time(), make_vec_env(task, 64)
        model = MaskablePPO(
            "MultiInputPolicy", envs, n_steps=32, batch_size=256, n_epochs=4, seed=1000 * seed
        )
        model.learn(steps)
        seconds.append(time.process_time() - started)
        scores.append(greedy_score(model, task, games))
    learner = {"score": fmean(scores), "interval": interval_over_runs(scores)}
    return figures | {"learner": learner, "seeds": scores, "seconds": fmean(seconds)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=list(TASKS))
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--seeds", type=int, default=5, help="two or more")
    parser.add_argument("--games", type=int, default=400)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    budget = arguments.steps, arguments.seeds, arguments.games
    print(json.dumps({task: measure(task, *budget) for task in arguments.tasks}))
