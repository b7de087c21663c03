"""How quickly the page starts and answers. It prints JSON for docs/results.md.

Starts `petrograd play` on an empty data folder. Then it plays `script` against itself, sending
each decision as a person's order, with the saving that follows it. Run it twice on a new install:
the first run compiles.
"""

import argparse
import json
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from statistics import median

import httpx2

from petrograd.agents import make_agent
from petrograd.envs import new_game


@contextmanager
def server():
    """A client, and the seconds from the start until the lobby had all that it shows."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "petrograd.cli", "play", "--no-browser", "--port", "0"]
        started = time.perf_counter()
        process = subprocess.Popen([*command, "--data", data], stdout=subprocess.PIPE, text=True)
        try:
            address = process.stdout.readline().strip()
            with httpx2.Client(
                base_url=address.split("?")[0], timeout=None, trust_env=False
            ) as client:
                for route in (address, "api/catalogue", "api/games"):
                    client.get(route).raise_for_status()
                yield client, time.perf_counter() - started
        finally:
            process.terminate()
            process.wait()


def answer_times(client, info, rounds, seed):
    """Milliseconds for each order of one game. A twin with the same dice supplies the moves."""
    key, twin = secrets.token_hex(8), new_game(info["name"], seed=seed)
    script = make_agent("script", info["name"], seed)
    settings = {"seats": {seat["id"]: {} for seat in info["seats"]}}
    form = {"id": key, "game": info["name"], "seed": seed, "settings": settings}
    client.post("api/games", json=form).raise_for_status()
    state = client.get(f"api/games/{key}").json()
    client.post(f"api/catalogue/{info['name']}/preload")  # as the page does,
    time.sleep(5)  # while the player looks at the board
    while True:
        for step in state["steps"]:
            if step["by"] == "routine":
                twin.order(step["text"])
        if twin.over or twin.round > rounds:
            return
        action = script.choose(twin)
        body = {"revision": state["revision"], "action": action}
        started = time.perf_counter()
        answer = client.post(f"api/games/{key}/step", json=body)
        yield 1000 * (time.perf_counter() - started)
        twin.step(action)
        state = answer.json()["state"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with server() as (client, seconds):
        figures = {"seconds to the lobby": seconds}
        for info in client.get("api/catalogue").json():
            times = list(answer_times(client, info, arguments.rounds, arguments.seed))
            figures[info["name"]] = {
                "orders": len(times),
                "median_ms": median(times),
                "slowest_ms": max(times),
            }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
