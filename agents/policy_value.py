"""A trained network's priors and value, for a search of one's own."""

import os

import numpy as np

from petrograd.agents.builtin import check_turn
from petrograd.agents.levels import policy_prior, shipped_prior
from petrograd.agents.policy.checkpoint import checkpoint_file
from petrograd.envs.core.actions import ELEMENTARY
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.registry import game_spec


class PolicyValue:
    """The shipped network of `game`, or a `checkpoint` from `petrograd train`.

    It never reads the dice. It knows the sets of actions "all" and "assessed".
    """

    def __init__(self, game: str, checkpoint: str | os.PathLike[str] | None = None) -> None:
        self.game = name = game_spec(game).name
        file = None if checkpoint is None else checkpoint_file(checkpoint)
        self._prior = policy_prior(name, file) if file else shipped_prior(name)

    def priors(self, game: Game) -> Array:
        """A probability for each of `game.legal_actions()`: 0 for those that it never learnt."""
        self._check(game)
        scores = self._prior.scores(game)
        priors: Array = np.zeros(game.state["n_candidates"])
        priors[: len(scores)] = np.exp(scores - scores.max())
        priors /= priors.sum()
        return priors

    def value(self, game: Game) -> float:
        """How well `game.side` stands, from -1 to 1. Once the game is over, it is the result."""
        if game.name == self.game and game.over:
            return 0.0 if game.winner is None else 1.0 if game.winner == game.side else -1.0
        self._check(game)
        return self._prior.standing(game)

    def _check(self, game: Game) -> None:
        check_turn(self.game, game)
        if game.state["actions"][game.state["side"]] == ELEMENTARY:
            raise InputError("this network does not know the elementary actions")
