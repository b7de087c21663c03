"""A tree search over chance, guided by the shipped network. It prints its scores as JSON.

python examples/tree_search.py 1914 --scenario even-scripts
petrograd match 1914 examples/tree_search.py:TreeSearch script --games 2
"""

import argparse
import json
import math
import random

import numpy as np

from petrograd.agents import PolicyValue
from petrograd.evaluation import play_match

SIMULATIONS = 24  # for each decision
EXPLORATION = 1.0
SURE = 0.9  # a move with such a prior is played without a search


class Node:
    """A position, and what the simulations have found of each action in it."""

    def __init__(self, game, network):
        self.game, self.side, self.value = game, game.side, network.value(game)
        self.priors = np.zeros(0) if game.over else network.priors(game)
        self.visits, self.totals = np.zeros((2, len(self.priors)))
        self.outcomes = [[] for _ in self.priors]  # a node for each throw of the dice so far

    def most_promising(self):
        """PUCT. An action that is untried is worth what the position is."""
        means = (self.totals + self.value) / (self.visits + 1)
        bonus = self.priors * math.sqrt(self.visits.sum() + 1) / (self.visits + 1)
        return int(np.where(self.priors > 0, means + EXPLORATION * bonus, -np.inf).argmax())


class TreeSearch:
    """Monte Carlo tree search. An action's dice are thrown anew ever more seldom."""

    def __init__(self, seed):
        self.chance, self.network, self.nodes = random.Random(seed), None, {}

    def choose(self, game):
        self.network = self.network or PolicyValue(game.name)
        if (priors := self.network.priors(game)).max() >= SURE:
            return int(priors.argmax())
        root, self.nodes = Node(game, self.network), {}
        for _ in range(SIMULATIONS):
            self.simulate(root)
        return int((root.visits + root.priors).argmax())

    def simulate(self, node):
        """Walk down to a new position, and return its value for the side that decides in `node`."""
        if node.game.over:
            return node.value
        action, is_new = node.most_promising(), False
        outcomes = node.outcomes[action]
        if len(outcomes) ** 2 <= node.visits[action]:
            (game := node.game.copy(seed=self.chance.getrandbits(62))).step(action)
            if is_new := (key := game.key()) not in self.nodes:
                self.nodes[key] = Node(game, self.network)
            outcomes.append(child := self.nodes[key])
        else:
            child = self.chance.choice(outcomes)
        node.visits[action] += 1  # first, since a round of misses leads back to this node
        value = child.value if is_new else self.simulate(child)
        value *= 1 if child.side == node.side else -1
        node.totals[action] += value
        return value


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="1914")
    parser.add_argument("--scenario")
    parser.add_argument("--games", type=int, default=100, help="against each opponent")
    parser.add_argument("--max-rounds", type=int)
    args = parser.parse_args()
    rules = {"scenario": args.scenario, "max_rounds": args.max_rounds, "swap": True, "seed": 1917}
    scores = {
        opponent: play_match(args.game, TreeSearch, opponent, args.games, **rules)
        for opponent in ("script", "random")
    }
    print(json.dumps(scores))
