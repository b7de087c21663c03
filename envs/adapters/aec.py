"""One game as a PettingZoo environment, with an agent for each side."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from petrograd.envs.adapters import rendering
from petrograd.envs.batch.arguments import Arguments, setups_with_options, warn_of_reset_options
from petrograd.envs.batch.episodes import (
    mask_table,
    observation_space,
)
from petrograd.envs.batch.games import round_cap
from petrograd.envs.batch.illegal_actions import IllegalActions
from petrograd.envs.core.actions import ACTION_SETS
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.names import quoted
from petrograd.envs.core.observation import observation_of
from petrograd.envs.core.spec import GameSpec, Graph


class GameAECEnv(AECEnv):  # type: ignore[misc]
    """The agents are named after the sides. A side often acts many times running."""

    def __init__(
        self,
        spec: GameSpec,
        *,
        scenario: Scenario | Sequence[Scenario] = None,
        changes: Mapping[str, Any] | None = None,
        max_rounds: int | None = None,
        shaping: float = 0.0,
        actions: str = "all",
        board: bool = True,
        strict: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        modes = ["human", *rendering.MODES]
        own = {"name": spec.env_id, "is_parallelizable": False, "render_modes": modes}
        self.metadata = rendering.METADATA | own
        self.render_mode = rendering.checked_mode(render_mode, modes)
        given = validated(Arguments, {"shaping": shaping, "board": board, "strict": strict})
        self._actions = ACTION_SETS.index(actions)
        self.features = spec.features.for_actions(self._actions)
        self.possible_agents = list(spec.sides)
        size = spec.features.max_candidates
        self.action_spaces: dict[str, Any] = {side: spaces.Discrete(size) for side in spec.sides}
        self.observation_spaces: dict[str, Any] = {
            side: spaces.Dict(
                observation=observation_space(spec, self.features, given.board),
                action_mask=spaces.Box(0, 1, (size,), np.int8),
            )
            for side in spec.sides
        }
        flat: Any = spaces.flatten_space(observation_space(spec, self.features, True))
        self.state_space = spaces.Box(flat.low.astype(np.float32), flat.high.astype(np.float32))
        self._spec = spec
        self._setups = list(setups_with_options(spec, scenario, changes, options).values())
        self._cap = round_cap(spec, max_rounds, self._setups)
        self._shaping = given.shaping
        self._board, self._strict = given.board, given.strict
        self._illegal_actions = IllegalActions()
        self._masks = mask_table(spec.features).astype(np.int8)
        self._generator = seeding.np_random()[0]
        self._current: Game | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        warn_of_reset_options(options or ())
        if seed is not None:
            self._generator = seeding.np_random(operator.index(seed))[0]
        setup = self._setups[self._generator.integers(len(self._setups))]
        dice = int(self._generator.integers(2**62))
        self._current = Game.start(self._spec, setup, dice, (self._actions, self._actions))
        self.agents = list(self.possible_agents)
        self._play_on()
        self._potential = self._shaped_potential()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)

    def step(self, action: Any) -> None:
        self._refuse_without_agents()
        game, agent = self._game, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise InputError(f"the game has ended, so the only action of {agent} is None")
            self._was_dead_step(action)
            return
        try:
            index = operator.index(action)
        except TypeError:
            raise InputError(f"an action is a whole number, not {quoted(action)}") from None
        legal = 0 <= index < game.state.n_candidates
        game.step(index if legal or self._strict else 0)
        self._play_on()
        self.infos[agent]["illegal_action"] = not legal
        previous, self._potential = self._potential, self._shaped_potential()
        first, second = self.possible_agents
        reward = self._potential - previous + (game.winner == first) - (game.winner == second)
        self.rewards = {first: reward, second: 0.0 - reward}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        if not legal:
            self._illegal_actions.tell()

    def last(self, observe: bool = True) -> Any:
        self._refuse_without_agents()
        return super().last(observe)

    def observe(self, agent: str) -> dict[str, Any]:
        game, side = self._game, self.possible_agents.index(agent)
        count = int(game.state.n_candidates) if agent == game.side and not self._ended() else 0
        observation = observation_of(self._spec, game.state, game.rules, side, self._board)
        observation["candidates"][count:] = 0
        if self._board:
            observation["targets"][count:] = -1
        return {"action_mask": self._masks[count].copy(), "observation": observation}

    def state(self) -> Array:
        """The whole position as the first side sees it, with the open decision, in one vector."""
        game = self._game
        observation = observation_of(self._spec, game.state, game.rules, 0, True)
        return np.concatenate([part.ravel() for part in observation.values()], dtype=np.float32)

    @property
    def graph(self) -> Graph:
        """How the rows of `board` are joined, in the scenario in play."""
        return self._spec.graph_of(self._current.setup if self._current else self._setups[0])

    @property
    def game(self) -> Game:
        """A copy of the game in play, with fresh dice: what an `Agent` chooses from."""
        return self._game.with_fresh_dice()

    def render(self) -> Any:
        return rendering.render(self._game, self.render_mode)

    def close(self) -> None:
        pass

    @property
    def _game(self) -> Game:
        if self._current is None:
            raise InputError("call reset() first")
        return self._current

    def _refuse_without_agents(self) -> None:
        if self._current is None:
            raise InputError("call reset() first")
        if not self.agents:
            raise InputError("the game has ended and its agents have left; call reset()")

    def _ended(self) -> bool:
        return self._game.over or self._game.round > self._cap

    def _play_on(self) -> None:
        """Play the decisions that have one candidate, and note who is next."""
        game = self._game
        while not self._ended() and game.state.n_candidates == 1:
            game.step(0)
        game.events.clear()  # nobody reads this game's log
        self.agent_selection = game.side
        self.terminations = dict.fromkeys(self.agents, game.over)
        self.truncations = dict.fromkeys(self.agents, self._ended() and not game.over)
        self.infos: dict[str, dict[str, Any]] = {
            agent: {"illegal_action": False} for agent in self.agents
        }
        if self.render_mode == "human":
            self.render()

    def _shaped_potential(self) -> float:
        game = self._game
        return self._shaping and self._shaping * self._spec.engine.advantage(game.state, game.rules)
