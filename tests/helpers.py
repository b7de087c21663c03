import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np

from petrograd.agents import make_agent
from petrograd.envs import new_game

ROOT = Path(__file__).parents[1]
NO_CHROMIUM = "Chromium is not on PATH; install it, or name it in the variable CHROMIUM"


def positions(spec, seed, count, chance=0.3):
    """One game at each of its first decisions, played by scripts with some random moves."""
    scenario = spec.training_scenarios[seed % len(spec.training_scenarios)]
    game, picker = new_game(spec.name, scenario, seed), random.Random(seed)
    script = make_agent("script", spec.name, seed)
    for _ in range(count):
        if game.over:
            return
        yield game
        wild = picker.random() < chance
        game.step(picker.choice(game.legal_actions()) if wild else script.choose(game))


def same(first, second):
    """Whether two observations are equal."""
    return first.keys() == second.keys() and all(np.array_equal(first[k], second[k]) for k in first)


def some_legal(mask, step):
    """A legal action fixed by the mask and the step; a row of them for a batch."""
    return (step * 7 + 3) % np.asarray(mask).sum(-1)


def python(*arguments, cwd=ROOT, **environment):
    """What a fresh interpreter prints."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
