"""The compiled players as agents, for one game at a time."""

import numpy as np

from petrograd.envs.batch.loop import make_choose
from petrograd.envs.batch.players import AgentSource, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game


class BuiltinAgent:
    """`random`, a script or a policy. None of them reads the dice."""

    def __init__(self, registry: AgentSource, player: Player, seed: int) -> None:
        self.player, self.game = player, registry.spec.name
        self._registry, self._seed = registry, seed
        self._decisions = 0

    def choose(self, game: Game) -> int:
        """One of `game.legal_actions()`."""
        check_turn(self.game, game)
        g, player, registry = game.state, self.player, self._registry
        if g.n_candidates == 1:
            return 0
        plans = player.plans[g.side] if player.plans else np.zeros(1, registry.scripts.PLAN)
        weights = np.zeros(0, np.float32) if player.weights is None else player.weights
        room = np.empty(registry.network.SCRATCH, np.float32), *game.spec.features.blank()
        choose = make_choose(game.spec.engine, registry.scripts, registry.network)
        self._decisions += 1
        chance = self._seed, self._decisions - 1
        return choose(g, game.rules, player.kind, plans[0], weights, *chance, *room)

    def __repr__(self) -> str:
        return f"<agent {self.player.name} for {self.game}>"


def check_turn(plays: str, game: Game) -> None:
    """Refuse a game that an agent for the game `plays` cannot move in."""
    if game.name != plays:
        raise InputError(f"this agent plays {plays}, not {game.name}")
    game.refuse_if_over()
