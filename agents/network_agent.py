"""A user's own network as an agent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from petrograd.agents.builtin import choose_within
from petrograd.envs.core.actions import ACTION_SETS
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.names import quoted


class NetworkAgent:
    """Plays by a function from a batch of observations to a batch of actions.

    The function gets the dict that a vector environment gives, with `action_mask` added. As the
    opponent in a batch, it is called once for all the games that wait for it.

    :param actions: the environment's argument with which the network was trained.
    :param board: likewise.
    """

    def __init__(
        self, function: Callable[[dict[str, Array]], Any], actions: str = "all", board: bool = True
    ) -> None:
        if not callable(function):
            raise InputError(f"a network is a function of observations, not {quoted(function)}")
        self.function, self.actions, self.board = function, ACTION_SETS.proper(actions), board
        self.__name__ = getattr(function, "__name__", type(function).__name__)

    def choose_batch(self, observations: dict[str, Array]) -> Array:
        masks, chosen = observations["action_mask"], self.function(observations)
        counts = masks.sum(axis=1)
        actions = np.asarray(chosen.tolist() if hasattr(chosen, "tolist") else chosen).reshape(-1)
        if actions.dtype.kind not in "iu" or len(actions) != len(counts):
            raise InputError(f"{self.__name__} must return a whole number for each observation")
        for action, count in zip(actions.tolist(), counts.tolist(), strict=True):
            if not 0 <= action < count:
                fault = f"the legal actions were 0 to {count - 1}"
                raise InputError(f"{self.__name__} chose {action}; {fault}")
        return actions

    def choose(self, game: Game) -> int:
        """One of `game.legal_actions()`."""
        return choose_within(game, ACTION_SETS.index(self.actions), self._choose_listed)

    def _choose_listed(self, game: Game) -> int:
        observation = game.observe(self.board)
        observation["action_mask"] = (
            np.arange(len(observation["candidates"])) < game.state.n_candidates
        )
        return int(self.choose_batch({key: part[None] for key, part in observation.items()})[0])
