"""Where a probe plays its matchups: within the budget, and never twice on the same seeds."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product, takewhile
from typing import Any, TypeVar

from petrograd.agents.arena import Pairing
from petrograd.agents.behaviours.interface import Habit, behaviours_of
from petrograd.agents.behaviours.stats import PlayStats
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document, Setup
from petrograd.evaluation.probe.budget import BudgetSpent, ProbeBudget
from petrograd.evaluation.probe.edits import Edit
from petrograd.evaluation.probe.findings import Finding
from petrograd.evaluation.probe.matchups import (
    MatchSettings,
    Matchup,
    Sample,
    Strategy,
    pairing_of,
    play,
    setup_of,
)
from petrograd.evaluation.probe.progress import Progress, dump_sample, load_sample
from petrograd.evaluation.sweep.use import came_into_play
from petrograd.evaluation.workers.scheduler import Workers

Entry = TypeVar("Entry")

MOST_GAMES = 2000  # of one matchup; more would only measure the agents' quirks more finely
_JOB, _JOB_SECONDS = 40, 2.0  # the most games in a job, and the longest that it should last
_LEAST_TO_SCREEN = 10  # games
_REPLAYED = 6  # games, each way


class Runner:
    """It also keeps the probe's findings, every test, and what was searched."""

    def __init__(
        self, registry: AgentRegistry, cap: int, seed: int, budget: ProbeBudget, workers: Workers
    ) -> None:
        self.registry, self.spec = registry, registry.spec
        self.behaviours = behaviours_of(self.spec)
        self.side_names = self.behaviours.side_names
        self.cap, self.seed, self.budget, self.workers = cap, seed, budget, workers
        self.on_progress: Callable[[float], None] = lambda used: None
        self.settings = MatchSettings(self.spec.name, cap, seed)  # of the last batch
        self.findings: list[Finding] = []
        self.remedies: list[Edit] = []  # changes that were shown to move the balance
        self.replays: list[tuple[str, Pairing, int]] = []  # games to watch
        self.progress = Progress(budget)
        self.tests: dict[str, list[tuple[str, dict[str, Any]]]] = {}  # by topic
        self.searched: Counter[str] = Counter()
        self.caveats: list[str] = []
        self._batches = 0

    def setup(self, document: Document) -> Setup:
        setup = setup_of(self.spec.name, document)
        assert setup is not None
        return setup

    def is_valid(self, document: Document) -> bool:
        return setup_of(self.spec.name, document) is not None

    def strategy(self, name: str) -> Strategy:
        return Strategy(name, self.registry.player(name))

    def came_into_play(self, matchup: Matchup, other: Document) -> bool:
        """Whether it made any difference to a few games that their scenario was not `other`."""
        pair = matchup.mixes[0][0][0], matchup.mixes[1][0][0]
        first, second = (
            pairing_of(self.settings, m, *pair) for m in (matchup, matchup.with_scenario(other))
        )
        ways = product(range(1, _REPLAYED + 1), ((first, second), (second, first)))
        return any(came_into_play(*way, number) for number, way in ways)

    def habits(self, document: Document, stats: PlayStats, side: int) -> list[Habit]:
        return self.behaviours.habits(self.setup(document), stats, side)

    def describe(self, document: Document, stats: PlayStats, side: int) -> list[str]:
        return self.behaviours.describe(self.setup(document), stats, side)

    def fresh_seed(self) -> int:
        self._batches += 1
        return derive_seed("probe", self.seed, self._batches)

    def play(self, matchups: Sequence[Matchup], games: int, watched: bool = False) -> list[Sample]:
        """The matchups share their seeds, which no other batch has."""
        if len(matchups) * games > self.budget.left():
            raise BudgetSpent
        self.settings = MatchSettings(self.spec.name, self.cap, self.fresh_seed())
        request = [self.settings, [matchup.as_json() for matchup in matchups], games, watched]
        stored = self.progress.step(request, partial(self._play, matchups, games, watched))
        self.on_progress(self.budget.used())
        if stored is None:
            raise BudgetSpent
        return list(map(load_sample, stored))

    def _play(self, matchups: Sequence[Matchup], games: int, watched: bool) -> list[Any] | None:
        """None if the time runs out, as it may when games are slower than the pace said."""
        shared = min(len(matchups) * games / 2, _JOB_SECONDS * self.budget.pace) / self.workers.size
        size = min(_JOB, math.ceil(shared) or 1)
        parts = [range(n, min(n + size, games + 1)) for n in range(1, games + 1, size)]

        jobs = (partial(play, self.settings, *job, watched) for job in product(matchups, parts))
        samples, done = [Sample() for _ in matchups], 0
        for sample, seconds in self.workers.map(
            takewhile(lambda _: not self.budget.is_overdue(), jobs)
        ):
            samples[done // len(parts)].add(sample)
            self.budget.spend(len(sample), seconds / self.workers.size)
            done += 1
        return list(map(dump_sample, samples)) if done == len(matchups) * len(parts) else None

    def afford(self, share: float, pilots: Sequence[Matchup], games: int = 10) -> float:
        """How many games like these a share of the remaining budget pays for."""
        if self.budget.minutes:
            self.budget.forget_pace()
            self.play(pilots, games)
        return share * self.budget.left()

    def race(
        self,
        entries: Sequence[tuple[Entry, Matchup]],
        priority: Callable[[Entry, Sample], float],
        allowance: float,
        keep: int,
    ) -> list[tuple[Entry, Sample]]:
        """Successive halving, by thirds: the best `keep`, the best first.

        What the allowance cannot screen is dropped from the end of the list; see `capacity`.
        """
        entrants = [(*entry, Sample()) for entry in entries[: race_capacity(allowance)]]
        stages = 1 + max(0, math.ceil(math.log(max(1, len(entrants)) / (2 * keep), 3)))
        for stage in range(stages):
            # The first heat gets half, since a winner that it misses is lost for good.
            part = allowance if stages == 1 else allowance / 2 / (stages - 1 if stage else 1)
            games = games_each(part, len(entrants), _LEAST_TO_SCREEN, MOST_GAMES // 4)
            played = self.play([matchup for _, matchup, _ in entrants], games)
            for (_, _, sample), more in zip(entrants, played, strict=True):
                sample.add(more)
            entrants = [entrant for entrant in entrants if entrant[2]]
            entrants.sort(key=lambda entrant: -priority(entrant[0], entrant[2]))
            entrants = entrants[: max(keep, math.ceil(len(entrants) / 3))]
        return [(entry, sample) for entry, _, sample in entrants[:keep]]

    def add_finding(self, kind: str, subject: str, effect: float, text: str) -> None:
        self.findings.append(Finding(kind, subject, effect, text))

    def record_test(self, topic: str, what: str, metrics: dict[str, Any]) -> None:
        self.tests.setdefault(topic, []).append((what, metrics))


def race_capacity(allowance: float) -> int:
    """How many entries a race can screen."""
    return max(2, int(allowance / 2 / _LEAST_TO_SCREEN))


def games_each(allowance: float, matchups: int, least: int, most: int = MOST_GAMES) -> int:
    """The games for each of some matchups."""
    return max(least, min(most, int(allowance / max(1, matchups))))
