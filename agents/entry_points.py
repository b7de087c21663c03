"""Gymnasium's entry points. They live here because they let an opponent be given by name."""

from typing import Any

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.adapters.single import GameEnv
from petrograd.envs.adapters.vector import GameVectorEnv


class GameEnvByName(GameEnv):
    def __init__(self, game: str, **arguments: Any) -> None:
        super().__init__(AgentRegistry(game), **arguments)


class GameVectorEnvByName(GameVectorEnv):
    def __init__(self, game: str, **arguments: Any) -> None:
        super().__init__(AgentRegistry(game), **arguments)
