"""The rounds of a league run. In each, an exploiter hunts a frozen copy of the learner."""

from collections.abc import Callable
from typing import Any

from petrograd.training.league import League, frozen_player
from petrograd.training.ppo import Learner
from petrograd.training.progress import Progress
from petrograd.training.settings import Settings

_ROLLOUTS_PER_MIX = 8


class Generations:
    """A resumed run starts its generation's exploiter again."""

    def __init__(
        self,
        league: League,
        learner: Learner,
        make_exploiter: Callable[[], Learner],
        settings: Settings,
        progress: Progress,
    ) -> None:
        self._league, self._learner = league, learner
        self._settings, self._progress = settings, progress
        self._exploiter = make_exploiter() if settings.exploiter_share else None
        self._rollouts = 0
        self._owed = 0.0  # steps to the exploiter
        self._begin()

    def after_rollout(self, endings: list[dict[str, Any]], used: float) -> None:
        """Move the league on, when `used` of PPO's budget is gone."""
        self._league.record(endings)
        self._rollouts += 1
        self._exploit(used)
        if used < 1 and int(used * self._settings.generations) > self._progress.generation:
            self._end()
            self._begin()
        elif self._rollouts % _ROLLOUTS_PER_MIX == 0:
            self._mix()

    def _begin(self) -> None:
        self._mix()
        if self._exploiter:
            tensors = self._learner.network.tensors()
            self._exploiter.network.load_tensors(tensors)
            self._exploiter.reset_optimizer()
            self._exploiter.set_opponent(frozen_player("target", tensors))

    def _end(self) -> None:
        number = self._progress.generation = self._progress.generation + 1
        self._league.add_member(f"past-{number}", self._learner.network.tensors())
        if self._exploiter:
            self._league.add_member(f"exploiter-{number}", self._exploiter.network.tensors())

    def _mix(self) -> None:
        self._learner.set_opponent(self._league.mix())

    def _exploit(self, used: float) -> None:
        share = self._settings.exploiter_share
        self._owed += self._learner.rollout_steps * share / (1 - share)
        if self._exploiter and self._owed >= self._exploiter.rollout_steps:
            self._exploiter.improve(max(0.5, 1 - used))
            self._owed -= self._exploiter.rollout_steps
            self._progress.steps += self._exploiter.rollout_steps
