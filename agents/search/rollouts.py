"""Rollouts: copies of a game, played on a few turns in the compiled loop with dice of their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from petrograd.agents.search.hooks import rollout_hooks
from petrograd.envs.batch.games import Games
from petrograd.envs.batch.loop import Hooks
from petrograd.envs.batch.observations import ObservationStore
from petrograd.envs.batch.players import NO_CAP, PYTHON_TO_ACT, AgentSource, Player
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, as_bytes, duplicate
from petrograd.envs.core.spec import NO_WINNER, Setup

_ROWS = 16  # copies at a time; more would not stay in the processor's cache


class RolloutEnds(NamedTuple):
    """Where rollouts stopped, as one side sees it. A row for each."""

    summary: Array
    advantage: Array
    over: Array
    result: Array  # 1 for a win, -1 for a loss, else 0


class RolloutGames(Games):
    """Games that stop where their `hook_data` says."""

    def hooks(self) -> Hooks:
        return rollout_hooks(self.spec.engine)


class Rollouts:
    """Plays copies of a game with `player` in both seats. The game's own dice are never rolled."""

    def __init__(self, registry: AgentSource, player: Player, seed: int) -> None:
        self._registry, self._player, self._seed = registry, player, seed
        self._games: Games | None = None
        self._out = ObservationStore(registry.spec, _ROWS, False, player.actions).take()

    def play(
        self, game: Game, side: int, turns: int, dice: Array, actions: Array | None = None
    ) -> RolloutEnds:
        """Play a rollout for each seed in `dice`, until `side` decides, `turns` or more from now.

        `actions` are each rollout's first. `side` plays by the seed that it has in earnest. The
        other side's is unknown, so it is drawn with the dice.
        """
        until = game.spec.engine.turn_number(game.state) + turns
        batches = self._batches([game], side, until, dice, actions)
        return _joined([self._ends(games, side, count) for games, count in batches])

    def play_each(
        self, starts: Sequence[Game], side: int, until: int, dice: Array
    ) -> tuple[RolloutEnds, list[Game]]:
        """Likewise from a game for each seed, to turn `until`, with the positions reached."""
        parts, reached = [], list[Game]()
        for games, count in self._batches(starts, side, until, dice, None):
            parts.append(self._ends(games, side, count))
            states = (duplicate(games.states[row : row + 1]) for row in range(count))
            reached += [Game(games.spec, starts[0].setup, state) for state in states]
        return _joined(parts), reached

    def _batches(
        self, starts: Sequence[Game], side: int, until: int, dice: Array, actions: Array | None
    ) -> Iterator[tuple[Games, int]]:
        games = self._games_on(starts[0].setup)
        for first in range(0, len(dice), _ROWS):
            seeds = dice[first : first + _ROWS]
            count = len(seeds)
            slots, rollouts = games.slots[:count], games.hook_data[:count]
            own = starts if len(starts) == 1 else starts[first : first + _ROWS]
            as_bytes(games.states)[:count] = np.vstack([as_bytes(each.state_array) for each in own])
            games.states["actions"][:count] = self._player.actions
            slots["status"], slots["decisions"] = PYTHON_TO_ACT, 0
            slots["seed"][:, side], slots["seed"][:, 1 - side] = self._seed, seeds >> 8
            rollouts["until"], rollouts["side"], rollouts["moment"] = until, side, 0
            rollouts["dice"] = seeds | 1
            if actions is not None:
                slots["action"] = actions[first : first + _ROWS]
            games.run(games.rows[:count], self._out, acting=actions is not None)
            yield games, count

    def _games_on(self, setup: Setup) -> Games:
        if self._games is None or self._games.setups[0] is not setup:
            self._games = RolloutGames(self._registry, [setup], _ROWS, NO_CAP)
            self._games.slots["shaping"] = 1  # so that the loop works out the advantage
            for row in range(_ROWS):
                self._games.start(row, 0, (self._player, self._player), 0, (0, 0))
        return self._games

    def _ends(self, games: Games, side: int, count: int) -> RolloutEnds:
        over, winner = games.states["over"][:count].copy(), games.states["winner"][:count]
        advantage = games.slots["potential"][:count] * (1 - 2 * side)
        result = np.where(over & (winner != NO_WINNER), np.where(winner == side, 1, -1), 0)
        return RolloutEnds(self._out.summary[:count].copy(), advantage, over, result)


def _joined(parts: Sequence[RolloutEnds]) -> RolloutEnds:
    return RolloutEnds(*map(np.concatenate, zip(*parts, strict=True)))
