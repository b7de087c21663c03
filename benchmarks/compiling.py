"""The seconds that a short match takes with nothing compiled, and then again. It prints JSON."""

import json
import os
import subprocess
import sys
import tempfile
import time

from petrograd.envs.registry import GAMES


def seconds(game, cache):
    command = [sys.executable, "-m", "petrograd.cli", "match", game, "script", "script"]
    started = time.perf_counter()
    environment = os.environ | {"PETROGRAD_CACHE": cache}
    subprocess.run([*command, "--games", "2"], env=environment, stdout=sys.stderr, check=True)
    return time.perf_counter() - started


def measure(game):
    with tempfile.TemporaryDirectory() as cache:
        return {"first": seconds(game, cache), "later": seconds(game, cache)}


if __name__ == "__main__":
    print(json.dumps({game: measure(game) for game in GAMES}))
