"""Games recorded for offline learning, in Minari's format."""

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.envs.registration import EnvSpec

from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import scored
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import is_empty, make_folder, write_errors
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.evaluation.match import check_games

_BLOCK = 128  # observations held before they are written; a long game's would not fit in memory


def record_games(
    game: str,
    a: object,
    b: object,
    out: str | os.PathLike[str],
    games: int = 100,
    *,
    side: str | None = None,
    seed: int = 0,
    scenario: Scenario | Sequence[Scenario] = None,
    changes: Mapping[str, Any] | None = None,
    max_rounds: int | None = None,
    actions: str = "all",
    board: bool = True,
    on_progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Record A's games against B, and return the metrics of `petrograd record --json`.

    An episode is one game as the Gymnasium environment shows it to A, and the keyword arguments
    are that environment's. A stop keeps the games that were finished.

    :param b: an agent, or a mix of them as the environment's `opponent`.
    :param out: a new folder. `minari.MinariDataset(out / "data")` opens it.
    :param on_progress: called with the number of games finished.
    """
    if not (find_spec("minari") and find_spec("h5py")):
        raise InputError('recording needs Minari; install it with pip install ".[offline]"')
    check_games(games, swap=False)
    folder, registry = Path(out), AgentRegistry(game)
    if folder.exists() and not (folder.is_dir() and is_empty(folder)):
        raise InputError(f"{folder} exists already; choose another name")
    player = registry.player(a)
    arguments: dict[str, Any] = {"side": side, "opponent": b, "actions": actions, "board": board}
    arguments |= {"scenario": scenario, "changes": changes, "max_rounds": max_rounds}
    env = gym.make(registry.spec.env_id, teacher=player, **arguments).unwrapped
    env.reset(seed=0)  # an agent that cannot play this is refused before anything is written
    scores = []
    with write_errors(folder):
        storage = _new_storage(folder, env, _env_spec(registry.spec.env_id, arguments))
        storage.update_metadata({"algorithm_name": player.name})
        for number in range(games):
            scores.append(_record_game(env, storage, number, derive_seed(seed, "record", number)))
            if on_progress:
                on_progress(number + 1)
    settings = {"game": registry.spec.name, "a": player.name, "seed": seed}
    return {**settings, "out": str(folder), "steps": storage.total_steps, **scored(scores)}


def _env_spec(env_id: str, arguments: dict[str, Any]) -> EnvSpec | None:
    """What makes the environment again. There is none if an agent is an object, and not a name."""
    try:
        plain = json.loads(json.dumps(arguments, default=os.fspath))
    except TypeError:
        return None
    return replace(spec := gym.spec(env_id), kwargs=spec.kwargs | plain)


def _new_storage(folder: Path, env: gym.Env[Any, Any], spec: EnvSpec | None) -> Any:
    import minari
    from minari.dataset.minari_storage import MinariStorage

    spaces = env.observation_space, env.action_space
    folder = make_folder(folder).resolve()  # Minari fails on a relative path
    storage = MinariStorage.new(folder / "data", *spaces, spec, jpeg_encoding=False)
    name = re.sub(r"[^\w-]", "-", folder.name)
    dataset_id = name if re.fullmatch(r".+-v\d+", name) else f"{name}-v0"
    storage.update_metadata({"dataset_id": dataset_id, "minari_version": minari.__version__})
    return storage


def _record_game(env: gym.Env[Any, Any], storage: Any, number: int, seed: int) -> float:
    """Play one game, and return its score."""
    import h5py
    from minari.data_collector import EpisodeBuffer

    observation, info = env.reset(seed=seed)
    block, masks, steps, ended = [observation], [info["action_mask"]], [], False
    # Minari would write the observations uncompressed, and so over twenty times as large.
    with h5py.File(storage.data_path / "main_data.hdf5", "a", track_order=True) as file:
        group = file.create_group(f"episode_{number}/observations")
        while not ended:
            action = info["teacher_action"]
            observation, reward, terminated, truncated, info = env.step(action)
            block.append(observation)
            masks.append(info["action_mask"])
            steps.append((action, reward, terminated, truncated))
            if (ended := terminated or truncated) or len(block) == _BLOCK:
                for key in observation:
                    _append(group, key, np.stack([each[key] for each in block]))
                block = []
    keys = ("actions", "rewards", "terminations", "truncations")
    columns = dict(zip(keys, map(np.array, zip(*steps, strict=True)), strict=True))
    infos = {"action_mask": np.stack(masks)}
    storage.update_episodes([EpisodeBuffer(number, seed, observations={}, infos=infos, **columns)])
    ending = {key: info[key] for key in ("side", "opponent", "scenario", "score", "rounds")}
    storage.update_episode_metadata([ending], [number])
    return float(info["score"])


def _append(group: Any, key: str, rows: Array) -> None:
    if key not in group:
        shape = rows.shape[1:]
        layout = {"maxshape": (None, *shape), "chunks": rows.shape, "compression": "lzf"}
        group.create_dataset(key, (0, *shape), rows.dtype, **layout)
    table = group[key]
    table.resize(len(table) + len(rows), axis=0)
    table[-len(rows) :] = rows
