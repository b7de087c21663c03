"""The seconds that a short match takes with nothing compiled, as JSON for docs/results.md."""

import json
import os
import subprocess
import sys
import tempfile
import time

from petrograd.envs.registry import GAMES

MATCH = ["champion", "normal", "--games", "2", "--max-rounds", "2"]


def seconds(game):
    command = [sys.executable, "-m", "petrograd.cli", "match", game, *MATCH]
    with tempfile.TemporaryDirectory() as cache:
        environment, started = os.environ | {"PETROGRAD_CACHE": cache}, time.perf_counter()
        subprocess.run(command, env=environment, stdout=sys.stderr, check=True)
        return time.perf_counter() - started


if __name__ == "__main__":
    print(json.dumps({game: seconds(game) for game in GAMES}))
