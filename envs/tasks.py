"""The Gymnasium ids: each whole game, and shorter tasks cut from it."""

from importlib import import_module
from typing import Any

import gymnasium as gym

from petrograd.envs.core.errors import InputError
from petrograd.envs.registry import GAMES

# An id -> the arguments that it stands for. What changes a task's results changes its version.
TASKS: dict[str, dict[str, Any]] = {
    "EasternFront-v1": {"game": "1914", "scenario": "eastern-front", "board": False},
    "EasternWar-v1": {"game": "1914", "scenario": "eastern-war", "board": False},
    "RaceToRevolution-v1": {"game": "1914", "scenario": "race-to-revolution", "board": False},
    "Dragon-v1": {"game": "red-and-white", "scenario": "capturing-the-dragon", "board": False},
}


def env_ids() -> dict[str, dict[str, Any]]:
    """The whole games, then the tasks."""
    return {listing.env_id: {"game": game} for game, listing in GAMES.items()} | TASKS


def arguments_for(name: object) -> dict[str, Any]:
    """What a game's name stands for, or an id as `gym.make` takes it. `game` is among them."""
    module, _, env_id = str(name).rpartition(":")
    if module:
        try:
            import_module(module)
        except (ModuleNotFoundError, TypeError) as error:
            raise InputError(f"{name}: {error}") from None
    if (newer := env_id.removesuffix("-v0") + "-v1") in env_ids() and env_id.endswith("-v0"):
        raise InputError(f"{env_id} is out of date, since its results have changed; use {newer}")
    return dict(env_ids().get(env_id, {"game": env_id}))


def register_envs() -> None:
    """Register every id that Gymnasium does not know yet."""
    for env_id, arguments in env_ids().items():
        if env_id not in gym.registry:
            gym.register(
                env_id,
                entry_point="petrograd.agents.entry_points:GameEnvByName",
                vector_entry_point="petrograd.agents.entry_points:GameVectorEnvByName",
                kwargs=arguments,
            )
