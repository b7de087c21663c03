"""Where a probe plays its trials: within the budget, and never twice on the same seeds."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, TypeVar

from petrograd.agents.behaviours.interface import vocabulary
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document, Setup
from petrograd.evaluation.probe.budget import BudgetSpent, ProbeBudget
from petrograd.evaluation.probe.findings import Finding
from petrograd.evaluation.probe.matchups import Deal, Matchup, Sample, play, setup_of
from petrograd.evaluation.workers.scheduler import Workers

Entry = TypeVar("Entry")

MOST_GAMES = 2000  # of one trial; more would only measure the agents' quirks more finely
_JOB, _JOB_SECONDS = 40, 2.0  # the most games in a job, and the longest that it should last
_LEAST_TO_SCREEN = 10  # games


class Runner:
    """It also keeps the probe's notebook: findings, every test, and what was searched."""

    def __init__(
        self, registry: AgentRegistry, cap: int, seed: int, budget: ProbeBudget, workers: Workers
    ) -> None:
        self.registry, self.spec, self.words = registry, registry.spec, vocabulary(registry.spec)
        self.cap, self.seed, self.budget, self.workers = cap, seed, budget, workers
        self.on_progress: Callable[[float], None] = lambda used: None
        self.deal = Deal(self.spec.name, cap, seed)  # of the last batch
        self.findings: list[Finding] = []
        self.tests: dict[str, list[tuple[str, dict[str, Any]]]] = {}  # by topic
        self.searched: Counter[str] = Counter()
        self.caveats: list[str] = []
        self._batches = 0

    def setup(self, document: Document) -> Setup:
        setup = setup_of(self.spec.name, document)
        assert setup is not None
        return setup

    def fresh_seed(self) -> int:
        self._batches += 1
        return derive_seed("probe", self.seed, self._batches)

    def play(self, trials: Sequence[Matchup], games: int, watched: bool = False) -> list[Sample]:
        """The trials share their seeds, which no other batch has."""
        if len(trials) * games > self.budget.left():
            raise BudgetSpent
        self.deal = Deal(self.spec.name, self.cap, self.fresh_seed())
        shared = min(len(trials) * games / 2, _JOB_SECONDS * self.budget.pace) / self.workers.size
        size = min(_JOB, math.ceil(shared) or 1)
        parts = [range(n, min(n + size, games + 1)) for n in range(1, games + 1, size)]

        def jobs() -> Iterator[Callable[[], tuple[Sample, float]]]:
            for trial, part in product(trials, parts):
                if self.budget.seconds_left() <= 0:  # these games are slower than the pace said
                    raise BudgetSpent
                yield partial(play, self.deal, trial, part, watched)

        samples = [Sample() for _ in trials]
        for index, (sample, seconds) in enumerate(self.workers.map(jobs())):
            samples[index // len(parts)].add(sample)
            self.budget.spend(len(sample), seconds / self.workers.size)
        self.on_progress(self.budget.used())
        return samples

    def race(
        self,
        entries: Sequence[tuple[Entry, Matchup]],
        merit: Callable[[Entry, Sample], float],
        allowance: float,
        keep: int,
    ) -> list[tuple[Entry, Sample]]:
        """Successive halving, by thirds: the best `keep`, the best first.

        What the allowance cannot screen is dropped from the end of the list; see `capacity`.
        """
        field = [(entry, trial, Sample()) for entry, trial in entries[: capacity(allowance)]]
        heats = 1 + max(0, math.ceil(math.log(max(1, len(field)) / (2 * keep), 3)))
        for heat in range(heats):
            # The first heat gets half, since a winner that it misses is lost for good.
            part = allowance if heats == 1 else allowance / 2 / (heats - 1 if heat else 1)
            games = each(part, len(field), _LEAST_TO_SCREEN, MOST_GAMES // 4)
            played = self.play([trial for _, trial, _ in field], games)
            for (_, _, sample), more in zip(field, played, strict=True):
                sample.add(more)
            field = [runner for runner in field if runner[2]]
            field.sort(key=lambda runner: -merit(runner[0], runner[2]))
            field = field[: max(keep, math.ceil(len(field) / 3))]
        return [(entry, sample) for entry, _, sample in field[:keep]]

    def note(self, topic: str, what: str, figures: dict[str, Any]) -> None:
        self.tests.setdefault(topic, []).append((what, figures))


def capacity(allowance: float) -> int:
    """How many entries a race can screen."""
    return max(2, int(allowance / 2 / _LEAST_TO_SCREEN))


def each(allowance: float, trials: int, least: int, most: int = MOST_GAMES) -> int:
    """The games for each of some trials."""
    return max(least, min(most, int(allowance / max(1, trials))))
