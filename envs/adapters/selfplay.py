"""A batch in which the caller plays both sides."""

from typing import Any

import numpy as np

from petrograd.envs.adapters.vector import GameVectorEnv
from petrograd.envs.batch.episodes import Episodes
from petrograd.envs.batch.no_agents import NoAgents
from petrograd.envs.batch.players import LEARNER, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import GameSpec

_OF_ONE_SIDE = ("side", "opponent", "teacher", "max_episode_steps")


class _SelfPlayEpisodes(Episodes):
    def set_opponent(self, opponent: object) -> None:
        self._opponents = [Player("learner", LEARNER, actions=self._actions)]
        self._of_opponents = []

    def rewards(self) -> Array:
        rewards: Array = self.games.slots["reward"][:, None] * (1, -1) + 0.0
        return rewards

    def ending(self, row: int) -> dict[str, Any]:
        """`score` is the first side's."""
        ending = super().ending(row)
        del ending["side"], ending["opponent"]
        outcome = self.games.outcome(row)
        return ending | {"score": outcome.score(0), "decisions": sum(outcome.decisions)}


class SelfPlayEnv(GameVectorEnv):
    """`info["player"]` is the side that decides in each game, and rewards are games by sides."""

    _episodes_type = _SelfPlayEpisodes

    def __init__(self, spec: GameSpec, num_envs: int, **arguments: Any) -> None:
        for key in arguments.keys() & _OF_ONE_SIDE:
            raise InputError(f"this kind of environment takes no argument {key!r}")
        super().__init__(NoAgents(spec), num_envs, **arguments)

    def set_opponent(self, opponent: object) -> None:
        raise InputError("in self-play there is no opponent")

    def _info(self, illegal: Array) -> dict[str, Any]:
        games = self._episodes.games
        player = games.states["side"].astype(np.int64) * (games.slots["count"] > 0)
        return super()._info(illegal) | {"player": player, "_player": np.ones(self.num_envs, bool)}
