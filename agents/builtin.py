"""The compiled players as agents, for one game at a time.

Given the same seed, each chooses exactly as it does inside the compiled loop.
"""

from typing import Any

import numpy as np

from petrograd.agents.policy import network
from petrograd.envs.batch.players import Player
from petrograd.envs.core.dice import noise
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.registry import game_part


class BuiltinAgent:
    """`random`, a script or a policy. None of them reads the dice."""

    def __init__(self, player: Player, game: str, seed: int) -> None:
        self.player = player
        self.game = game
        self._seed = seed
        self._decisions = 0

    def choose(self, game: Game) -> int:
        """One of `game.legal_actions()`."""
        check_turn(self.game, game)
        g = game.state
        count = int(g.n_candidates)
        if count == 1:
            return 0
        if self.player.plans is not None:
            return int(
                self._scripts.choose(g, game.rules, self.player.plans[g.side][0], self._seed)
            )
        chance = self._seed, self._decisions
        self._decisions += 1
        if self.player.weights is None:
            return _at_random(*chance, count)
        seen, scratch = game.features(g.side), np.empty(network.SCRATCH, np.float32)
        return network.best(self.player.weights, *seen, count, scratch, *chance, game.round == 1)

    @property
    def _scripts(self) -> Any:
        return game_part(self.game, "scripts")

    def __repr__(self) -> str:
        return f"<agent {self.player.name} for {self.game}>"


def check_turn(plays: str, game: Game) -> None:
    """Refuse a game that an agent for the game `plays` cannot move in."""
    if game.name != plays:
        raise InputError(f"this agent plays {plays}, not {game.name}")
    game.refuse_if_over()


@entry
def _at_random(seed: int, decision: int, count: int) -> int:
    return int(noise(seed, decision) * count)
