"""How far a run has come, and how much of its budget each phase has used."""

import math
import time
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from petrograd.agents.run_record import Count, Evaluation, Score, Seconds
from petrograd.envs.core.io.documents import error_context, validated
from petrograd.envs.core.io.schema import Form
from petrograd.training.settings import Settings

Phase = Literal["clone", "value", "ppo"]

_NOMINAL_SPEED = 40_000  # steps a second: only to size the side jobs of a budget in minutes


class Progress(Form):
    """What a resumed run needs besides its weights."""

    phase: Phase = "clone"
    seconds: Seconds = 0
    clone_steps: Count = 0  # the value's fitting included
    clone_seconds: Seconds = 0  # everything before PPO
    steps: Count = 0
    ppo_seconds: Seconds = 0  # without the evaluations
    evaluation_seconds: Seconds = 0  # of the latest
    evaluations: list[dict[str, Any]] = Field(default_factory=list)
    best: Count | None = None  # which of the evaluations
    resumes: Count = 0
    generation: Count = 0  # of a league: how many have ended
    members: list[Annotated[str, Field(pattern=r"^[a-z]+-\d{1,9}$")]] = Field(default_factory=list)
    league_scores: dict[str, Score] = Field(default_factory=dict)  # lately, against each

    @model_validator(mode="after")
    def _evaluations_are_whole(self) -> Self:
        for number, metrics in enumerate(self.evaluations, 1):
            with error_context(f"evaluations.{number}"):
                validated(Evaluation, metrics)
        if self.best is not None and self.best >= len(self.evaluations):
            raise ValueError("best: there is no such evaluation")
        return self

    @property
    def best_evaluation(self) -> dict[str, Any] | None:
        return None if self.best is None else self.evaluations[self.best]

    @property
    def is_at_best(self) -> bool:
        """Whether the policy has not changed since its best evaluation."""
        return self.best is not None and self.evaluations[self.best]["steps"] == self.steps


class TrainingBudget:
    """A budget in steps never reads the clock, so that its run repeats exactly."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self._progress = progress
        self._origin = time.perf_counter() - progress.seconds
        self._seconds = 60 * (settings.minutes or math.inf)
        self._clone_share = settings.clone_share if settings.cloning else 0.0

    @property
    def nominal_steps(self) -> float:
        return self._settings.steps or self._seconds * _NOMINAL_SPEED

    def clock(self) -> float:
        """The seconds used, over all sessions."""
        self._progress.seconds = time.perf_counter() - self._origin
        return self._progress.seconds

    def used(self) -> float:
        """The share of the present phase's budget that is gone. At 1 the phase is over."""
        settings, progress = self._settings, self._progress
        if progress.phase == "ppo" and settings.steps:
            return progress.steps / settings.steps
        if progress.phase == "ppo":
            available = self._seconds - progress.clone_seconds - progress.evaluation_seconds
            return _share(self.clock() - progress.clone_seconds, available)
        spent = self.clock() / self._seconds + progress.clone_steps / (settings.steps or math.inf)
        if progress.phase == "clone":
            return _share(spent, self._clone_share)
        return _share(spent - self._clone_share, settings.value_share)


def _share(part: float, whole: float) -> float:
    return max(0, part / whole) if whole > 0 else 1
