"""The points of a sweep: what each changes, and the games played there."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.scores import Z
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.names import normalized
from petrograd.evaluation.key_text import BEHAVIOUR, NO_BEHAVIOUR, SCENARIO, setting_text
from petrograd.evaluation.match import make_pairing, match_csv_path, play_pairings
from petrograd.evaluation.workers.scheduler import Workers

MOST_POINTS = 400

Values = tuple[Any, ...]  # one for each key


def as_number(value: Any) -> Any:
    """A modifier such as +1 is read as text, so that its key can be asked if it takes a sign."""
    if isinstance(value, list):
        return [as_number(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"\+\d{1,9}(\.\d{1,9})?", value):
        return float(value) if "." in value else int(value)
    return value


@dataclass(frozen=True, eq=False)
class Point:
    values: Values
    label: str
    pairing: Pairing
    results: list[Result]

    @property
    def games_per_seed(self) -> int:
        """Games with the same dice. Between like agents they are much the same game."""
        return 2 if self.pairing.swap else 1

    @property
    def scores(self) -> list[float]:
        """A's."""
        return [result.score for result in self.results]

    @property
    def first_side(self) -> list[float]:
        return [result.outcome.score(0) for result in self.results]


@dataclass(frozen=True)
class SweepDesign:
    """What to vary, and the arguments of `make_pairing` that all points share."""

    axes: Mapping[str, Sequence[Any]]
    settings: Mapping[str, Any]

    def check(self) -> None:
        """Refuse any bad point before a game is played."""
        if not 1 <= len(self.axes) <= 2:
            raise InputError(f"a sweep varies one key or two, not {len(self.axes)}")
        fixed = [
            *map(normalized, self.settings["changes"]),
            *[SCENARIO] * bool(self.settings["scenario"]),
        ]
        for key, values in self.axes.items():
            if normalized(key) in fixed:
                raise InputError(f"{key} is given twice: vary it once, and do not set it too")
            fixed.append(normalized(key))
            if (
                isinstance(values, str)
                or not values
                or len({setting_text(key, as_number(v)) for v in values}) < len(values)
            ):
                raise InputError(f"{key} needs a list of values, each given once")
        if (size := prod(map(len, self.axes.values()))) > MOST_POINTS:
            raise InputError(f"a sweep has at most {MOST_POINTS} points, not {size:,}")
        for values in self.grid():
            self.pairing(values)

    def grid(self) -> list[Values]:
        return list(product(*self.axes.values()))

    def label(self, values: Values) -> str:
        return ", ".join(map(setting_text, self.axes, values))

    def pairing(self, values: Values) -> Pairing:
        settings = dict(self.settings)
        for key, value in zip(self.axes, values, strict=True):
            if normalized(key) == SCENARIO:
                settings["scenario"] = value if isinstance(value, Mapping) else str(value)
            elif normalized(key) != BEHAVIOUR:
                settings["changes"] = {**settings["changes"], key: value}
            elif normalized(str(value)) != NO_BEHAVIOUR:
                settings["behaviours"] = [*settings["behaviours"], str(value)]
        with error_context(f"at {self.label(values)}"):
            return make_pairing(**settings)


@dataclass
class SweepRunner:
    """Plays points, each only once. `prepare` may change their agents first."""

    design: SweepDesign
    games: int
    pool: Workers
    folder: Path | None
    prepare: Callable[[dict[str, Pairing]], dict[str, Pairing]]
    on_progress: Callable[[int, int], None]
    points: dict[str, Point] = field(default_factory=dict)  # by label
    z: float = Z  # the reach of a difference's interval, in standard errors
    replayed: int = 16  # games at each of two points, to see if their difference came into play
    uses: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)  # by two labels
    _finished: int = 0

    def __getitem__(self, values: Values) -> Point:
        return self.points[self.design.label(values)]

    def play(self, grid: Iterable[Values]) -> None:
        labelled = {self.design.label(values): values for values in grid}
        new = {label: values for label, values in labelled.items() if label not in self.points}
        pairings = self.prepare({label: self.design.pairing(new[label]) for label in new})
        for label, results in self.play_pairings(pairings, self.games).items():
            self.points[label] = Point(new[label], label, pairings[label], results)

    def extend(self, labels: Iterable[str], games: int) -> None:
        """Play these points on, to so many games. It needs a `folder`, which holds those so far."""
        pairings = {label: self.points[label].pairing for label in labels}
        for label, results in self.play_pairings(pairings, games).items():
            self.points[label] = replace(self.points[label], results=results)

    def play_pairings(self, pairings: Mapping[str, Pairing], games: int) -> dict[str, list[Result]]:
        before, total = self._finished, self._finished + games * len(pairings)
        files = [match_csv_path(self.folder, label) for label in pairings]
        played = play_pairings(
            self.pool,
            list(pairings.values()),
            games,
            files,
            lambda done: self.on_progress(before + done, total),
        )
        self._finished = total
        return dict(zip(pairings, played, strict=True))
