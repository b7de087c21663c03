"""One's own agent in a match. Run this file, or:

petrograd match 1914 examples/own_agent.py:Wavering script --games 10 --swap
"""

import random

from petrograd.agents import make_agent
from petrograd.evaluation import play_match


class Wavering:
    """Follows the script nine times in ten. A match builds one for each game."""

    def __init__(self, seed):
        self.seed = seed
        self.chance = random.Random(seed)
        self.script = None

    def choose(self, game):
        self.script = self.script or make_agent("script", game.name, self.seed)
        if self.chance.random() < 0.1:
            return self.chance.choice(game.legal_actions())
        return self.script.choose(game)


if __name__ == "__main__":
    print(play_match("1914", Wavering, "script", games=4, swap=True))
