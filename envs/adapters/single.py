"""One game as a Gymnasium environment."""

import operator
from functools import cached_property
from typing import Any

import gymnasium as gym

from petrograd.envs.adapters import rendering
from petrograd.envs.batch.arguments import warn_of_reset_options
from petrograd.envs.batch.episodes import Episodes, mask_table
from petrograd.envs.batch.observations import Observations
from petrograd.envs.batch.players import CAPPED, OVER, AgentSource
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Graph

Observation = dict[str, Array]

_LARGEST_ACTION = 2**62


class GameEnv(gym.Env[Observation, Any]):
    """A step is one decision of the learner's side, and an episode is a whole game."""

    metadata = rendering.METADATA

    def __init__(
        self, registry: AgentSource, render_mode: str | None = None, **arguments: Any
    ) -> None:
        self._episodes = Episodes(registry, 1, **arguments)
        self.render_mode = rendering.checked_mode(render_mode)
        self.features = self._episodes.features
        self.observation_space = self._episodes.observation_space
        self.action_space = gym.spaces.Discrete(self.features.max_candidates)
        self._masks = mask_table(self.features).astype("i1")
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if options:
            warn_of_reset_options(options)
        self._episodes.generators[0] = self.np_random
        self._ended = False
        self._episodes.restart(self._episodes.games.rows, self._out)
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        try:
            index = operator.index(action)
        except TypeError:
            index = int(self._episodes.checked_actions(action)[0])
        _, ended = self._episodes.step(index if abs(index) < _LARGEST_ACTION else -1, self._out)
        info = self._info()
        if info["illegal_action"]:
            self._episodes.illegal_actions.tell()
        reward = 0.0 if self._ended else self._episodes.reward(0)
        if not len(ended):
            return self._observation(), reward, False, False, info
        self._ended, status = True, self._episodes.games.slots["status"].item()
        info |= self._episodes.ending(0)
        return self._observation(), reward, status == OVER, status == CAPPED, info

    def action_masks(self) -> Array:
        """Which actions are legal, as bools."""
        mask: Array = self._episodes.masks()[0]
        return mask

    def set_opponent(self, opponent: object) -> None:
        """Change the opponent, or the weighted mix of them, from the next reset."""
        self._episodes.set_opponent(opponent)

    @property
    def game(self) -> Game:
        """A copy of the game in play, with fresh dice."""
        return self._episodes.game(0)

    @property
    def graph(self) -> Graph:
        """How the rows of `board` are joined, in the scenario in play."""
        return self._episodes.graph(0)

    def render(self) -> Any:
        return rendering.render(self.game, self.render_mode)

    @cached_property
    def _out(self) -> Observations:
        """The loop always writes here. One game's observation is quickly copied."""
        return self._episodes.room()

    @cached_property
    def _views(self) -> Observation:
        return {key: part[0] for key, part in self._episodes.as_dict(self._out).items()}

    def _observation(self) -> Observation:
        return {key: view.copy() for key, view in self._views.items()}

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_out", "_views")}

    def _info(self) -> dict[str, Any]:
        slots = self._episodes.games.slots
        info = {
            "action_mask": self._masks[slots["count"].item()].copy(),
            "illegal_action": slots["illegal"].item(),
        }
        if self._episodes.labelled:
            info["teacher_action"] = self._episodes.labels().item()
        return info
