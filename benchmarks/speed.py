"""Runs `petrograd bench` five times, and prints each figure's median and range as JSON."""

import json
import sys
from importlib.util import find_spec
from statistics import median

from petrograd.cli.output import say
from petrograd.envs.registry import GAMES
from petrograd.evaluation.speed import measure_speeds

RUNS, SECONDS = 5, 3


def figures(run):
    speeds = run["per_second"]
    return speeds | run["ratios"] | {"scripted_to_peer": speeds["scripted"] / speeds["peer"]}


def spread(values):
    return {"median": median(values), "min": min(values), "max": max(values)}


def summary(runs):
    return {name: spread([run[name] for run in runs]) for name in runs[0]}


if __name__ == "__main__":
    if not find_spec("pyspiel"):
        sys.exit('The peer is missing: pip install ".[bench]"')
    runs = [measure_speeds(GAMES, SECONDS, True, say)["games"] for _ in range(RUNS)]
    print(json.dumps({game: summary([figures(run[game]) for run in runs]) for game in GAMES}))
