"""The games and their environments."""

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.notice import announce_compiling
from petrograd.envs.registry import load_game, new_game

__all__ = ["Game", "IllegalOrder", "InputError", "load_game", "new_game"]

announce_compiling()
