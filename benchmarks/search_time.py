"""The processor time that a searching agent takes for a turn, as JSON for docs/results.md."""

import argparse
import json
import time
from collections import Counter
from itertools import cycle, islice
from statistics import median

from petrograd.agents import make_agent
from petrograd.envs import new_game
from petrograd.envs.registry import game_spec

GAMES = {"1914": 4, "red-and-white": 10}


def turn_in_play(name, game):
    """A key for the turn, and the number of the side whose turn it is."""
    g = game.state
    mover = g.power if name == "1914" else g.active
    return (game.round, int(mover)), game.rules.side[mover] if name == "1914" else mover


def turn_times(name, agent, scenario, seed):
    """The seconds of each of its own turns in one game against `ppo`. Odd seeds play second."""
    game, own, spent = new_game(name, scenario, seed), seed % 2, Counter()
    agents = [make_agent(agent if side == own else "ppo", name, seed) for side in range(2)]
    make_agent(agent, name, seed).choose(game)  # loads compiled code
    while not game.over and game.round <= 40:
        (turn, mover), side, started = (
            turn_in_play(name, game),
            game.state.side,
            time.process_time(),
        )
        action = agents[side].choose(game)
        if side == mover == own:
            spent[turn] += time.process_time() - started
        game.step(action)
    return spent.values()


def measure(name, agent):
    scenarios = enumerate(islice(cycle(game_spec(name).training_scenarios), GAMES[name]))
    times = [t for seed, table in scenarios for t in turn_times(name, agent, table, seed)]
    return {"turns": len(times), "median": median(times), "longest": max(times)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("agents", nargs="*", default=["champion", "lookahead"])
    arguments = parser.parse_args()
    print(json.dumps({agent: measure(arguments.game, agent) for agent in arguments.agents}))
