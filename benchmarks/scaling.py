"""Time and memory at the usual size of a job and at ten times it."""

import random
import time
import tracemalloc
from functools import partial

from petrograd.envs import Game, new_game
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.registry import game_spec
from petrograd.envs.ww1.analysis.odds import battle_odds
from petrograd.envs.ww1.board import BOARD_DATA

WW1, TABLETOP = game_spec("1914"), game_spec("red-and-white")
UNBREAKABLE = {"army_morale": {"shares": [], "breaks_on": []}}


def larger_war(times):
    """The printed game, with so many times the units, the money and the income."""
    printed = new_game(WW1.name).position()
    units = {
        place: {
            power: {kind: times * n for kind, n in army.items()} for power, army in here.items()
        }
        for place, here in printed["units"].items()
    }
    treasury = {power: times * money for power, money in printed["treasury"].items()}
    values = {land["name"]: times * land["ipc"] for land in BOARD_DATA["territories"]}
    return {"units": units, "treasury": treasury, "map": {"values": values}}


def busier_table(times):
    """The default table, with so many times the features. The new ones are an inch square."""
    table = load_setup(TABLETOP).document
    corners = [(n % 20 * 2, 30 + n // 20) for n in range((times - 1) * len(table["terrain"]))]
    added = [{"kind": "woods", "area": [x, y, x + 1, y + 1]} for x, y in corners[:40]]
    added += [{"kind": "wire", "area": [x, y, x + 1, y + 1]} for x, y in corners[40:]]
    return table | {"terrain": table["terrain"] + added}


def play(spec, setup, rounds):
    """Ten games at random, through the engine's own `play`."""
    for seed in range(10):
        game, rng = Game.start(spec, setup, seed), random.Random(seed)
        g, r = game.state, game.rules
        while not g["over"] and g["round"] <= rounds:
            spec.engine.play(g, r, rng.randrange(g["n_candidates"]))


def sail(scenario, ships):
    new_game(WW1.name, scenario, seed=1).order(f"move {ships} cruisers from SZ 9 to SZ 8")


def jobs(times):
    war, table = larger_war(times), busier_table(times)
    endless = load_setup(TABLETOP, busier_table(1) | {"turns": 100, "tables": UNBREAKABLE})
    army = f"{20 * times} infantry, {6 * times} artillery, {times} tanks, {3 * times} fighters"
    fleet = {"turn": "britain", "units": {"SZ 9": {"britain": {"cruiser": 30 * times}}}}
    return {
        "1914, by units and money: loading": partial(load_setup, WW1, war),
        "ten games of five rounds": partial(play, WW1, load_setup(WW1, war), 5),
        "odds, from 30 units a side": partial(battle_odds, army, army, load_setup(WW1)),
        "loading and sailing a fleet, from 30 ships": partial(sail, fleet, 30 * times),
        "Red & White, by terrain: loading": partial(load_setup, TABLETOP, table),
        "ten games": partial(play, TABLETOP, load_setup(TABLETOP, table), 100),
        "ten games by length, from 10 turns": partial(play, TABLETOP, endless, 10 * times),
    }


def cost(job):
    """The least processor time of three runs, and the peak of a fourth."""
    seconds = []
    for _ in range(3):
        started = time.process_time()
        job()
        seconds.append(time.process_time() - started)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * min(seconds):.0f} ms, {peak / 1e6:.2f} MB"


if __name__ == "__main__":
    usual, larger = jobs(1), jobs(10)
    print("| Job | Usual size | Ten times |\n|---|---|---|")
    for name in usual:
        print(f"| {name} | {cost(usual[name])} | {cost(larger[name])} |", flush=True)
