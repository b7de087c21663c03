"""What a run tells TensorBoard and its user."""

from collections import deque
from collections.abc import Callable, Container
from pathlib import Path
from statistics import fmean
from typing import Any

from stable_baselines3.common.logger import Logger

from petrograd.envs.core.spec import GameSpec
from petrograd.training.event_file import EventFile
from petrograd.training.progress import Progress

_RECENT_GAMES = 500
_SECONDS_PER_LINE = 15
_PHASES = {"clone": "cloning", "value": "fitting the value", "ppo": "PPO"}


class RunLog:
    def __init__(self, spec: GameSpec, named: Container[str], say: Callable[[str], None]) -> None:
        """The scenarios that are not `named` are generated, and are logged as one."""
        self.logger = Logger(None, [])
        self._named = named
        self._spec = spec
        self._say = say
        self._recent: deque[dict[str, Any]] = deque(maxlen=_RECENT_GAMES)
        self._next_line = 0.0

    def open_event_file(self, folder: Path, session: int) -> None:
        self.logger.output_formats.append(EventFile(folder, session))

    def rollout(self, progress: Progress, endings: list[dict[str, Any]], speed: float) -> None:
        """Log the latest games. In them the policy explores, so it scores less than it could."""
        self._recent.extend(endings)
        record = self.logger.record
        record("time/steps_per_second", speed)
        if self._recent:
            for figure in ("score", "rounds", "decisions", *self._spec.tallies):
                record(f"games/{figure}", fmean(game[figure] for game in self._recent))
            for key in ("side", "opponent", "scenario"):
                for name, scores in self._scores_by(key).items():
                    record(f"score_by_{key}/{name}", fmean(scores))
        if progress.seconds >= self._next_line:
            self._next_line = progress.seconds + _SECONDS_PER_LINE
            self._line(progress, speed)
        self.logger.dump(progress.clone_steps + progress.steps)

    def evaluation(self, progress: Progress, yardstick: str) -> None:
        metrics = progress.evaluations[-1]
        self.logger.record("evaluation/score", metrics["score"])
        for side, part in metrics["by_side"].items():
            self.logger.record(f"evaluation/{side}", part["score"])
        self.logger.dump(progress.clone_steps + progress.steps)
        low, high = metrics["interval"]
        sides = ", ".join(
            f"{side} {part['score']:.2f}" for side, part in metrics["by_side"].items()
        )
        if "against_best" in metrics:
            sides += f"; {metrics['against_best']:.2f} against the best before it"
        self._say(
            f"{_clock(progress)} {'after PPO' if progress.steps else 'before PPO'}: "
            f"{metrics['score']:.3f} ({low:.2f} to {high:.2f}) against {yardstick} in "
            f"{metrics['games']} games; {sides}{'; best so far' if progress.is_at_best else ''}"
        )

    def _scores_by(self, key: str) -> dict[str, list[float]]:
        scores: dict[str, list[float]] = {}
        for game in self._recent:
            name = "varied" if key == "scenario" and game[key] not in self._named else game[key]
            scores.setdefault(name, []).append(game["score"])
        return scores

    def _line(self, progress: Progress, speed: float) -> None:
        logged = self.logger.name_to_value
        steps = progress.steps if progress.phase == "ppo" else progress.clone_steps
        parts = [f"{steps:,} steps", f"{speed:,.0f} a second"]
        if "clone/agreement" in logged:
            parts.append(f"agrees with the script {logged['clone/agreement']:.1%}")
        if "games/score" in logged:
            parts.append(f"recent score {logged['games/score']:.2f}")
        self._say(f"{_clock(progress)} {_PHASES[progress.phase]}: {', '.join(parts)}")


def _clock(progress: Progress) -> str:
    minutes, seconds = divmod(int(progress.seconds), 60)
    return f"{minutes:3}:{seconds:02}"
