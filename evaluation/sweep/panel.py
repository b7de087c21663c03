"""A sweep that asks several agents, and calls an effect only where they agree."""

import math
import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from statistics import NormalDist
from tempfile import TemporaryDirectory
from typing import Any

from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.evaluation.match_file import agent_digest
from petrograd.evaluation.report.folder import archived_inputs, claim_folder, safe_stem
from petrograd.evaluation.sweep.fine_tuning import FineTuner
from petrograd.evaluation.sweep.metrics import comparisons, differences, point_metrics
from petrograd.evaluation.sweep.points import SweepRunner
from petrograd.evaluation.sweep.run import (
    checked_design,
    design_settings,
    sweep_metrics,
    with_report,
)
from petrograd.evaluation.sweep.verdicts import UNCLEAR, joint_verdict
from petrograd.evaluation.workers.scheduler import Workers

ADAPTED = "hard, adapted"
_LOOKS = (50, 100, 200, 400, 800, 1600)  # games, at each of which a point may stop
_Z = NormalDist().inv_cdf(1 - 0.025 / len(_LOOKS))  # so that stopping early flatters no interval
_REPLAYED = 8  # for each agent; a game that is replayed to its end takes thirty times as long
_TUNING_SHARE = 0.4  # of the budget
_LEAST_TUNING = 0.02  # minutes
_WHOSE = "A table, chart or game that names no agent is of hard against itself."


def play_panel(
    game: str,
    vary: Mapping[str, Sequence[Any]],
    minutes: float = 10,
    *,
    seed: int = 0,
    scenario: Scenario | Sequence[Scenario] = None,
    changes: Mapping[str, Any] | None = None,
    behaviours: Sequence[str] = (),
    max_rounds: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    out: str | os.PathLike[str] | None = None,
    say: Callable[[str], None] = lambda line: None,
) -> dict[str, Any]:
    """Return the metrics of `petrograd sweep --json` with no agents named.

    `script`, `hard` and `hard` adapted to each point each play themselves. The arguments are those
    of `play_sweep`.

    :param minutes: the budget. Every agent plays 50 games at each point, even if that takes longer.
    """
    if not (math.isfinite(minutes) and minutes > 0):
        raise InputError(f"a panel takes a number of minutes above 0, not {minutes}")
    registry = PinnedRegistry(game, archived_inputs(out))
    rules: dict[str, Any] = {"scenario": scenario, "changes": changes, "behaviours": behaviours}
    rules |= {"max_rounds": max_rounds, "swap": False, "seed": seed}
    designs = {
        name: checked_design(registry, name, name, vary, rules) for name in ("script", "hard")
    }
    settings = design_settings(designs["hard"]) | {"fine_tune": None, "panel": True}
    pairings = [design.pairing(design.grid()[0]) for design in designs.values()]
    stored = {"kind": "sweep", **settings, "agents": [agent_digest(p.a) for p in pairings]}
    claim = nullcontext() if out is None else claim_folder(out, stored, registry.inputs)
    with Workers(workers, cluster) as pool, claim as folder, TemporaryDirectory() as scratch:
        for pairing in pairings:
            next(pairing.play([1]))  # compiles, before the clock starts
        deadline, place = time.monotonic() + 60 * minutes, folder or Path(scratch)
        jobs = math.ceil(2 * len(designs["hard"].grid()) / pool.size)
        tuning = max(_LEAST_TUNING, _TUNING_SHARE * minutes / jobs)
        tuner = FineTuner(registry, pool, place / "agents", tuning, say)
        members = {
            name: SweepRunner(
                design,
                _LOOKS[0],
                pool,
                place / safe_stem(name),
                prepare,
                _silent,
                z=_Z,
                replayed=_REPLAYED,
            )
            for name, design, prepare in (
                ("script", designs["script"], dict),
                ("hard", designs["hard"], dict),
                (ADAPTED, designs["hard"], tuner),
            )
        }
        _play(members, deadline, say)
        compared = _joined(members)
        asked = settings | {"minutes": minutes, "panel": _points(members)}
        warnings = [_warning(tuner.least_minutes()), _WHOSE]
        metrics = sweep_metrics(members["hard"], asked, compared, warnings)
        return with_report(members["hard"], metrics, folder, say)


def _silent(done: int, total: int) -> None:
    pass


def _play(members: Mapping[str, SweepRunner], deadline: float, say: Callable[[str], None]) -> None:
    """Double the games of the points that are still in doubt, for as long as there is time."""
    pace: dict[str, float] = {}  # seconds a game
    for name, sweep in members.items():
        say(f"Asking {name}")
        sweep.play(sweep.design.grid())
    for games in _LOOKS[1:]:
        for name, sweep in members.items():
            labels = _in_doubt(sweep, games // 2)
            more, started = len(labels) * games // 2, time.monotonic()
            if labels and started + more * pace.get(name, 0.0) < deadline:
                say(f"Asking {name} again, to {games} games")
                sweep.extend(labels, games)
                pace[name] = (time.monotonic() - started) / more


def _in_doubt(sweep: SweepRunner, played: int) -> list[str]:
    """The points of the unclear differences that had time for all their games so far."""
    found = zip(comparisons(sweep), differences(sweep, forcing=False), strict=True)
    open_pairs = [
        ends for (_, _, *ends), d in found if d["verdict"] == UNCLEAR and d["games"] >= played
    ]
    return list(dict.fromkeys(point.label for ends in open_pairs for point in ends))


def _joined(members: Mapping[str, SweepRunner]) -> list[dict[str, Any]]:
    """The differences of `hard`, each with every agent's and with their joint verdict."""
    found = {name: differences(sweep, forcing=name == "hard") for name, sweep in members.items()}
    rows = [dict(zip(found, row, strict=True)) for row in zip(*found.values(), strict=True)]
    return [
        {**row["hard"], "verdict": joint_verdict(list(row.values())), "by_agent": row}
        for row in rows
    ]


def _points(members: Mapping[str, SweepRunner]) -> dict[str, list[dict[str, Any]]]:
    return {
        name: [point_metrics(sweep.design, sweep[values]) for values in sweep.design.grid()]
        for name, sweep in members.items()
    }


def _warning(minutes: float) -> str:
    return (
        f"To adapt hard, each side trained for {minutes:.2g} minutes at each point. The intervals "
        "cover the dice, not the luck of that training, which ignores any behaviour."
    )
