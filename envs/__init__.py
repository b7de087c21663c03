"""The games and their environments. Importing this registers them with Gymnasium."""

from typing import TYPE_CHECKING, Any

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.game import Game
from petrograd.envs.registry import game_spec as _game_spec
from petrograd.envs.registry import load_game, new_game
from petrograd.envs.tasks import arguments_for as _arguments_for
from petrograd.envs.tasks import register_envs

if TYPE_CHECKING:
    from petrograd.envs.adapters.aec import GameAECEnv
    from petrograd.envs.adapters.selfplay import SelfPlayEnv

__all__ = [
    "Game",
    "IllegalOrder",
    "InputError",
    "load_game",
    "make_aec_env",
    "make_selfplay_env",
    "new_game",
]


def make_aec_env(game: str, **arguments: Any) -> "GameAECEnv":
    """A PettingZoo environment of a game or a task, with one agent per side."""
    from petrograd.envs.adapters.aec import GameAECEnv

    arguments = _arguments_for(game) | arguments
    return GameAECEnv(_game_spec(arguments.pop("game")), **arguments)


def make_selfplay_env(game: str, num_envs: int = 256, **arguments: Any) -> "SelfPlayEnv":
    """A Gymnasium vector environment in which the caller plays both sides."""
    from petrograd.envs.adapters.selfplay import SelfPlayEnv

    arguments = _arguments_for(game) | arguments
    return SelfPlayEnv(_game_spec(arguments.pop("game")), num_envs, **arguments)


register_envs()
