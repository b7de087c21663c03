"""Best responses by PPO."""

import tempfile
from base64 import b64decode, b64encode
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from petrograd.agents.policy.checkpoint import SUFFIX
from petrograd.envs.batch.players import NO_CAP
from petrograd.evaluation.best_response import train_remotely
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.matchups import Strategy
from petrograd.evaluation.probe.runner import Runner

_LEAST_STEPS = 50_000
_LEAST_SECONDS = 15.0
_TO_CLONE = 6  # times as much, if there is no network to start from
_WORTH_A_ROUND = 3  # times the least
_MOST_ROUNDS = 4
_START_UP = 12.0  # seconds, to import torch and set the games out


def search_by_ppo(runner: Runner, table: CrossPlay, share: float) -> None:
    """Train each side against the other's mix, with this share of the budget that is left."""
    budget = runner.budget
    decisions = [
        sum(r.outcome.decisions) / 2 for cell in table.cells.values() for r in cell.results
    ]
    length, turns = max(1.0, fmean(decisions)), 1 if runner.workers.size > 1 else 2
    if budget.games:
        amount, least = 0.8 * share * budget.left() * length / 2, float(_LEAST_STEPS)
    else:
        amount, least = 0.8 * share * budget.seconds_left() / turns - _START_UP, _LEAST_SECONDS
    least *= 1 if _start(table, 0) else _TO_CLONE
    if amount < least:
        runner.caveats.append("The budget was too small to train best responses by PPO.")
        return
    rounds = max(1, min(_MOST_ROUNDS, int(amount / (_WORTH_A_ROUND * least))))
    limit = {"steps": int(amount / rounds)} if budget.games else {"minutes": amount / rounds / 60}
    for_the_table = 0.2 * share * budget.left() / rounds
    for number in range(1, rounds + 1):
        jobs = [_job(runner, table, side, limit) for side in range(2)]
        request = [table.equilibrium().as_json(), limit, runner.fresh_seed()]
        trained = runner.progress.step(request, partial(_train, runner, jobs))
        found = []
        for side, (checkpoint, steps) in enumerate(trained):
            budget.trained += int(limit.get("steps", 0) / length)
            runner.searched["steps of PPO"] += steps
            name = f"{runner.spec.sides[side]} ppo {number}"
            found.append([network_strategy(runner, name, b64decode(checkpoint))])
        table.add(found[0], found[1], for_the_table * 0.6)
        table.refine(for_the_table * 0.4)
        runner.searched["best responses by PPO"] += 2


def _train(runner: Runner, jobs: list["partial[tuple[bytes, int]]"]) -> list[tuple[str, int]]:
    return [(b64encode(file).decode(), steps) for file, steps in runner.workers.map(jobs)]


def network_strategy(runner: Runner, name: str, checkpoint: bytes) -> Strategy:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"trained{SUFFIX}")
        file.write_bytes(checkpoint)
        return Strategy(name, runner.registry.player(file), checkpoint, trained=True)


def _start(table: CrossPlay, side: int) -> bytes | None:
    ranked = table.best(side, len(table.strategies[side]))
    return next((strategy.checkpoint for strategy in ranked if strategy.checkpoint), None)


def _job(
    runner: Runner, table: CrossPlay, side: int, limit: Mapping[str, Any]
) -> "partial[tuple[bytes, int]]":
    settings = {
        **limit,
        "side": runner.spec.sides[side],
        "seed": runner.fresh_seed() % 2**31,
        "max_rounds": 0 if runner.cap == NO_CAP else runner.cap,
        "evaluations": 1,
        "num_envs": 64,
    }
    opponents = [(_training_opponent(runner, each), weight) for each, weight in table.mix(1 - side)]
    start = _start(table, side)
    return partial(train_remotely, runner.spec.name, [table.document], start, opponents, **settings)


def _training_opponent(runner: Runner, strategy: Strategy) -> bytes | str:
    """A held-out script trains nobody."""
    trains = strategy.name in runner.registry.training_scripts()
    return strategy.checkpoint or (strategy.name if trains else "script")
