"""A probe's budget, in minutes or in games."""

import math
import time

from petrograd.envs.core.errors import InputError

MIN_BUDGET, MAX_BUDGET = 200, 100_000_000
MAX_MINUTES = 7 * 24 * 60
_FOR_THE_REPORT = 15.0  # seconds, and at most a fifth of the time
_BUSY = 0.85  # the share of the time for which workers are taken to be playing


class BudgetSpent(Exception):
    """The budget cannot pay for the games that were asked for."""


class ProbeBudget:
    """Either kind answers in games: minutes are converted at the pace so far."""

    def __init__(self, minutes: float | None, games: int | None) -> None:
        if (minutes is None) == (games is None):
            raise InputError("give a probe either minutes or games")
        if minutes is not None and not 0 < minutes <= MAX_MINUTES:
            raise InputError(f"minutes: expected more than 0, up to {MAX_MINUTES:,}; not {minutes}")
        if games is not None and not MIN_BUDGET <= games <= MAX_BUDGET:
            raise InputError(f"a probe has {MIN_BUDGET} to {MAX_BUDGET:,} games, not {games}")
        self.minutes, self.games = minutes, games
        self.played = 0
        self.trained = 0  # PPO's steps, as games
        self.pace = 0.0  # games a second
        self.start()

    def start(self) -> None:
        self._started, self.seconds = time.monotonic(), 0.0  # as of the last step
        self.forget_pace()

    def used_so_far(self) -> list[float]:
        paced = [self.pace, self._paced_games, self._paced_seconds]
        return [self.played, time.monotonic() - self._started, *paced]

    def go_on_from(self, used: list[float]) -> None:
        played, self.seconds, self.pace, self._paced_games, self._paced_seconds = used
        self.played, self._started = int(played), time.monotonic() - self.seconds

    def forget_pace(self) -> None:
        """Games of another cost are about to be played."""
        self._paced_games, self._paced_seconds = 0.0, 0.0

    def spend(self, games: int, seconds: float) -> None:
        """`seconds` is the workers' time on them, divided among all the workers."""
        self.played += games
        self._paced_games += games
        self._paced_seconds += seconds
        if self._paced_seconds:
            self.pace = self._paced_games / self._paced_seconds

    def is_overdue(self) -> bool:
        return time.monotonic() - self._started >= self.seconds + self.seconds_left()

    def seconds_left(self) -> float:
        whole = 60 * (self.minutes or math.inf)
        return whole - min(_FOR_THE_REPORT, whole / 5) - self.seconds

    def left(self) -> int:
        """In games. Before there is a pace, minutes allow enough to learn one."""
        if self.games is not None:
            return self.games - self.played - self.trained
        if not self.pace:
            return MIN_BUDGET
        return max(0, int(self.seconds_left() * _BUSY * self.pace))

    def used(self) -> float:
        if self.games is not None:
            return 1 - self.left() / self.games
        return min(1.0, self.seconds / (self.seconds + self.seconds_left()))

    def __str__(self) -> str:
        return f"{self.games:,} games" if self.games else f"{self.minutes:g} minutes"
