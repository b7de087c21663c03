"""The compiled batch as a Gymnasium vector environment."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from petrograd.envs.adapters import rendering
from petrograd.envs.batch.arguments import warn_of_reset_options
from petrograd.envs.batch.episodes import Episodes
from petrograd.envs.batch.players import AgentSource
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Graph

Observation = dict[str, Array]

_MODES = Names("autoreset mode", AutoresetMode.__members__)


class GameVectorEnv(VectorEnv[Observation, Array, Array]):
    """Row i, reset with the seed s, plays as a single environment does with the seed s + i."""

    _episodes_type = Episodes

    def __init__(
        self,
        registry: AgentSource,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **arguments: Any,
    ) -> None:
        self._episodes = self._episodes_type(registry, num_envs, **arguments)
        num_envs = len(self._episodes.generators)
        mode = _MODES.proper(getattr(autoreset_mode, "name", autoreset_mode))
        self._autoreset = AutoresetMode[mode]
        self._waiting: Array = np.zeros(0, int)  # rows that ended on the last step
        self.metadata = {**rendering.METADATA, "autoreset_mode": self._autoreset}
        self.render_mode = rendering.checked_mode(render_mode)
        self.num_envs = num_envs
        self.features = self._episodes.features
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = gym.spaces.Discrete(self.features.max_candidates)
        self.observation_space = _batched(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        if isinstance(seed, Integral):
            super().reset(seed=int(seed))
        others = dict(options or {})
        mask = others.pop("reset_mask", None)
        warn_of_reset_options(others)
        if mask is not None and np.shape(mask) != (self.num_envs,):
            raise InputError(f"reset_mask holds {self.num_envs} bools, one for each game")
        rows = None if mask is None else np.flatnonzero(mask)
        self._episodes.seed(seed, rows)
        out = self._episodes.reset(rows)
        self._waiting = self._waiting[:0] if rows is None else np.setdiff1d(self._waiting, rows)
        return self._episodes.as_dict(out), self._info(np.zeros(self.num_envs, bool))

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        episodes, waiting = self._episodes, self._waiting
        out, ended = episodes.step(episodes.checked_actions(actions))
        slots = episodes.games.slots
        rewards, illegal = episodes.rewards(), slots["illegal"].copy()
        terminated, truncated = episodes.endings()
        if len(waiting):
            rewards[waiting], illegal[waiting] = 0, False
            if self._autoreset is AutoresetMode.NEXT_STEP:
                terminated[waiting] = truncated[waiting] = False
                ended = np.flatnonzero(terminated | truncated)
                episodes.restart(waiting, out)
        if illegal.any():
            episodes.illegal_actions.tell()
        endings: dict[str, Any] = {}
        for row in ended.tolist():
            ending = episodes.ending(row)
            if self._autoreset is AutoresetMode.SAME_STEP:
                ending["illegal_action"], illegal[row] = bool(illegal[row]), False
                ending = {"final_obs": episodes.row_as_dict(out, row), "final_info": ending}
            self._add_info(endings, ending, row)
        if self._autoreset is not AutoresetMode.SAME_STEP:
            self._waiting = ended
        elif len(ended):
            episodes.restart(ended, out)
        return episodes.as_dict(out), rewards, terminated, truncated, self._info(illegal) | endings

    def action_masks(self) -> Array:
        """Which actions are legal in each game, as bools."""
        return self._episodes.masks()

    def set_opponent(self, opponent: object) -> None:
        """Change the opponent, or the weighted mix of them, from each game's next reset."""
        self._episodes.set_opponent(opponent)

    @property
    def graphs(self) -> list[Graph]:
        """How the rows of `board` are joined, in each game's scenario."""
        return list(map(self._episodes.graph, range(self.num_envs)))

    @property
    def graph(self) -> Graph:
        """That of the first game, and of all unless their scenarios change the map."""
        return self._episodes.graph(0)

    def render(self) -> tuple[Any, ...] | None:
        if self.render_mode is None:
            return None
        games = map(self._episodes.game, range(self.num_envs))
        return tuple(rendering.render(game, self.render_mode) for game in games)

    def _info(self, illegal: Array) -> dict[str, Any]:
        info = {"action_mask": self.action_masks().view(np.int8), "illegal_action": illegal}
        if self._episodes.labelled:
            info["teacher_action"] = self._episodes.labels()
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}


def _batched(space: Any, size: int) -> Any:
    """As `batch_space`, but with views for bounds: in full they outweigh the observations."""
    batched: Any = batch_space(space, 1)
    for box in batched.values():
        box._shape = (size, *box.shape[1:])  # noqa: SLF001  (Gymnasium has no setter)
        for bound in ("low", "high", "bounded_below", "bounded_above"):
            setattr(box, bound, np.broadcast_to(getattr(box, bound), box.shape))
    return batched
