"""The compiled batch as a Stable-Baselines3 VecEnv."""

import inspect
import time
from typing import Any

import gymnasium as gym
import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.adapters import rendering
from petrograd.envs.batch.arguments import warn_of_reset_options
from petrograd.envs.batch.episodes import Episodes
from petrograd.envs.batch.observations import Observations
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Graph
from petrograd.envs.tasks import arguments_for

Observation = dict[str, Array]


class GameVecEnv(VecEnv):
    """A game that ends is reset in the same step. Its info holds `episode`, as a Monitor's does."""

    def __init__(
        self,
        registry: AgentRegistry,
        num_envs: int,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        self.episodes = Episodes(registry, num_envs, **arguments)
        num_envs = len(self.episodes.generators)
        self.render_mode = rendering.checked_mode(render_mode)
        self.features = self.episodes.features
        self._returns = np.zeros(num_envs)
        self._started = time.time()
        actions: Any = gym.spaces.Discrete(self.features.max_candidates)
        super().__init__(num_envs, self.episodes.observation_space, actions)

    def reset(self) -> Observation:
        self.episodes.seed(self._seeds)
        self._reset_seeds()
        warn_of_reset_options(key for options in self._options for key in options)
        self._reset_options()
        self._returns[:] = 0
        return self._writeable(self.episodes.reset())

    def step_async(self, actions: Array) -> None:
        self._actions = self.episodes.checked_actions(actions)

    def step_wait(self) -> tuple[Observation, Array, Array, list[dict[str, Any]]]:
        episodes = self.episodes
        out, ended = episodes.step(self._actions)
        rewards = episodes.rewards().astype(np.float32)
        self._returns += rewards
        terminated, truncated = episodes.endings()
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(episodes.games.slots["illegal"]).tolist():
            infos[row]["illegal_action"] = True
            episodes.illegal_actions.tell()
        for row in ended.tolist():
            ending, seconds = episodes.ending(row), time.time() - self._started
            infos[row] |= ending | {
                "terminal_observation": episodes.row_as_dict(out, row),
                "TimeLimit.truncated": bool(truncated[row]),
                "episode": {"r": float(self._returns[row]), "l": ending["decisions"], "t": seconds},
            }
        if len(ended):
            self._returns[ended] = 0
            episodes.restart(ended, out)
        return self._writeable(out), rewards, terminated | truncated, infos

    def _writeable(self, out: Observations) -> Observation:
        """torch warns of a read-only array, and a copy costs little beside a network."""
        parts = self.episodes.as_dict(out).items()
        return {key: part if part.flags.writeable else part.copy() for key, part in parts}

    @property
    def graph(self) -> Graph:
        """How the rows of `board` are joined, in the first game's scenario."""
        return self.episodes.graph(0)

    def action_masks(self) -> Array:
        """Which actions are legal in each game, as bools."""
        return self.episodes.masks()

    def teacher_actions(self) -> Array:
        """What the agent given as `teacher` would play in each game."""
        return self.episodes.labels()

    def set_opponent(self, opponent: object) -> None:
        """Change the opponent, or the weighted mix of them, from each game's next reset."""
        self.episodes.set_opponent(opponent)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        rows = list(self._get_indices(indices))
        if method_name in ("action_masks", "teacher_actions"):
            answers = getattr(self, method_name)()
            return list(answers if indices is None else answers[rows])
        if method_name == "render":
            return [rendering.render(self.episodes.game(row), self.render_mode) for row in rows]
        self._refuse_part_of_batch(method_name, rows)
        return [getattr(self, method_name)(*method_args, **kwargs)] * len(rows)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._refuse_part_of_batch(attr_name, list(self._get_indices(indices)))
        if attr_name in (*inspect.signature(Episodes).parameters, "num_envs"):
            instead = "; call set_opponent" * (attr_name == "opponent")
            raise InputError(f"{attr_name} is an argument of make_vec_env, not a setting{instead}")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Any]:
        return self.env_method("render")

    def render(self, mode: str | None = None) -> Any:
        if (mode or self.render_mode) == "ansi":
            return "\n\n".join(str(self.episodes.game(row)) for row in range(self.num_envs))
        return super().render(mode)

    def close(self) -> None:
        pass

    def _refuse_part_of_batch(self, name: str, rows: list[int]) -> None:
        if len(set(rows)) != self.num_envs:
            raise InputError(f"{name} applies to the whole batch; leave `indices` out")


def make_vec_env(
    game: str, num_envs: int = 256, seed: int | None = None, **arguments: Any
) -> GameVecEnv:
    """A batch of a game, or of a task by its id. The other arguments are those of `gym.make`."""
    arguments = arguments_for(game) | arguments
    env = GameVecEnv(AgentRegistry(arguments.pop("game")), num_envs, **arguments)
    if seed is not None:
        env.seed(seed)
    return env
