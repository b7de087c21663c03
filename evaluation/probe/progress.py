"""What a probe has done so far, from which it resumes.

A probe's course follows from the results of its steps and from its budget after each. So a resumed
probe runs again from the start, and reads those steps from files in place of playing them.
"""

import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from petrograd.agents.arena import Result
from petrograd.envs.batch.games import Outcome
from petrograd.envs.core.io.atomic_io import make_folder, write_stored
from petrograd.envs.core.io.documents import read_stored
from petrograd.evaluation.probe.budget import ProbeBudget
from petrograd.evaluation.probe.matchups import Sample

FORMAT, VERSION = "petrograd-probe-step", 1


class Progress:
    """With no folder, nothing is kept."""

    def __init__(self, budget: ProbeBudget, folder: Path | None = None) -> None:
        self._budget, self._folder, self._steps = budget, folder and folder / "progress", 0

    def step(self, request: Any, work: Callable[[], Any]) -> Any:
        """The result of `work`, as JSON values. `request` is all that the result depends on."""
        self._steps += 1
        digest = hashlib.sha256(json.dumps(request).encode()).hexdigest()
        file = self._folder and self._folder / f"{self._steps}.json"
        stored = read_stored(file, FORMAT, VERSION) if file and file.exists() else {}
        if stored.get("request") != digest:
            stored = {"format": FORMAT, "version": VERSION, "request": digest, "result": work()}
            text = json.dumps(
                stored | {"budget": self._budget.used_so_far()}, default=lambda n: n.item()
            )
            if file:
                make_folder(file.parent)
                write_stored(file, text.encode())
            stored = json.loads(text)
        self._budget.go_on_from(stored["budget"])
        return stored["result"]

    def discard(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


def dump_sample(sample: Sample) -> dict[str, Any]:
    seats = [[seat, list(stats.items())] for seat, stats in sample.by_strategy.items()]
    return {"results": sample.results, "seats": seats}


def load_sample(stored: dict[str, Any]) -> Sample:
    sample = Sample()
    for number, scenario, side, (winner, capped, rounds, decisions, tallies) in stored["results"]:
        outcome = Outcome(winner, capped, rounds, (decisions[0], decisions[1]), tallies)
        sample.results.append(Result(number, scenario, side, outcome))
    for (side, name), counts in stored["seats"]:
        sample.by_strategy[side, name] = stats = Counter({tuple(key): n for key, n in counts})
        if side == 0:  # each game has one strategy for a side
            sample.stats.update(stats)
    return sample
