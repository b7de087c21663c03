"""The compiled players as agents, for one game at a time."""

from collections.abc import Callable
from functools import partial

import numpy as np

from petrograd.envs.batch.loop import make_choose
from petrograd.envs.batch.players import RANDOM, AgentSource, Player
from petrograd.envs.core.actions import ALL, ASSESSED, BASIC, DETAILED, ELEMENTARY, offered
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
        g, actions = game.state, self.player.actions
        if self.player.kind == RANDOM and g.actions[g.side] == ELEMENTARY:
            return self._choose(game, ELEMENTARY)
        if ELEMENTARY in (actions, g.actions[g.side]):
            return choose_within(game, actions, partial(self._choose, actions=actions))
        return self._choose(game, actions)  # any other set is the start of the list

    def _choose(self, game: Game, actions: int) -> int:
        g, player, registry = game.state, self.player, self._registry
        if offered(g, actions) == 1:
            return 0
        plans = player.plans[g.side] if player.plans else np.zeros(1, registry.scripts.PLAN)
        weights = np.zeros(0, np.float32) if player.weights is None else player.weights
        room = np.empty(registry.network.SCRATCH, np.float32), *game.spec.features.widest().blank()
        choose = make_choose(game.spec.engine, registry.scripts, registry.network)
        self._decisions += 1
        chance = self._seed, self._decisions - 1
        return choose(g, game.rules, player.kind, actions, plans[0], weights, *chance, *room)

    def __repr__(self) -> str:
        return f"<agent {self.player.name} for {self.game}>"


def check_turn(plays: str, game: Game) -> None:
    """Refuse a game that an agent for the game `plays` cannot move in."""
    if game.name != plays:
        raise InputError(f"this agent plays {plays}, not {game.name}")
    game.refuse_if_over()


def choose_within(game: Game, actions: int, choose: Callable[[Game], int]) -> int:
    """The action in `game` of an agent that knows only one set. `choose` is shown that set."""
    game.refuse_if_over()
    g = game.state
    if (listed := g.actions[g.side]) == actions:
        return choose(game) if g.n_candidates > 1 else 0
    if listed != ALL and not {listed, actions} <= {ASSESSED, DETAILED, BASIC}:
        raise InputError("this game lists another set of actions than the agent knows")
    if actions != ELEMENTARY:
        if offered(g, actions) == 1:  # among the steps, this is the way back to the list
            return 0
        return choose(game.offering(actions) if listed != BASIC else game)
    steps = game.offering(ELEMENTARY)
    if g.n_steps and g.n_steps < steps.state.n_candidates:
        return int(g.n_candidates - 1)  # it opens the steps
    step = choose(steps) if steps.state.n_candidates > 1 else 0
    if g.n_steps:
        return 1 + step  # after the way back
    return list(map(game.describe, game.legal_actions())).index(steps.describe(step))
