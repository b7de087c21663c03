"""Best responses by PPO."""

import json
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from petrograd.agents.checkpoint import SUFFIX, read_checkpoint
from petrograd.agents.roster import Roster
from petrograd.envs.batch.players import NO_CAP
from petrograd.envs.registry import game_spec
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.lab import Lab
from petrograd.evaluation.probe.trials import Mix, Strategy

_LEAST_STEPS = 50_000
_LEAST_SECONDS = 15.0
_TO_CLONE = 6  # times as much, if there is no network to start from
_WORTH_A_ROUND = 5  # times the least
_MOST_ROUNDS = 4
_START_UP = 12.0  # seconds, to import torch and set the games out


def search_by_ppo(lab: Lab, table: CrossPlay, share: float) -> None:
    """Train each side against the other's mix, with this share of the budget that is left."""
    budget = lab.budget
    decisions = [
        sum(r.outcome.decisions) / 2 for cell in table.cells.values() for r in cell.results
    ]
    length, turns = max(1.0, fmean(decisions)), 1 if lab.workers.size > 1 else 2
    if budget.games:
        amount, least = 0.8 * share * budget.left() * length / 2, float(_LEAST_STEPS)
    else:
        amount, least = 0.8 * share * budget.seconds_left() / turns - _START_UP, _LEAST_SECONDS
    least *= 1 if _start(table, 0) else _TO_CLONE
    if amount < least:
        lab.caveats.append("The budget was too small to train best responses by PPO.")
        return
    rounds = max(1, min(_MOST_ROUNDS, int(amount / (_WORTH_A_ROUND * least))))
    limit = {"steps": int(amount / rounds)} if budget.games else {"minutes": amount / rounds / 60}
    for_the_table = 0.2 * share * budget.left() / rounds
    for number in range(1, rounds + 1):
        trained = lab.workers.map([_job(lab, table, side, limit) for side in range(2)])
        found = []
        for side, (checkpoint, steps) in enumerate(trained):
            budget.trained += int(limit.get("steps", 0) / length)
            lab.searched["steps of PPO"] += steps
            found.append([network(lab, f"{lab.spec.sides[side]} ppo {number}", checkpoint)])
        table.add(found[0], found[1], for_the_table * 0.6)
        table.sharpen(for_the_table * 0.4)
        lab.searched["best responses by PPO"] += 2


def network(lab: Lab, name: str, checkpoint: bytes) -> Strategy:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"trained{SUFFIX}")
        file.write_bytes(checkpoint)
        return Strategy(name, lab.roster.player(file), name, checkpoint=checkpoint, trained=True)


def _start(table: CrossPlay, side: int) -> bytes | None:
    ranked = table.best(side, len(table.strategies[side]))
    return next((strategy.checkpoint for strategy in ranked if strategy.checkpoint), None)


def _job(
    lab: Lab, table: CrossPlay, side: int, limit: Mapping[str, Any]
) -> "partial[tuple[bytes, int]]":
    settings = {
        **limit,
        "side": lab.spec.sides[side],
        "seed": lab.fresh_seed() % 2**31,
        "max_rounds": 0 if lab.cap == NO_CAP else lab.cap,
    }
    scenario, opponents = json.dumps(table.document), table.mix(1 - side)
    return partial(_train, lab.spec.name, scenario, _start(table, side), opponents, settings)


def _train(
    game: str, scenario: str, start: bytes | None, mix: Mix, settings: dict[str, Any]
) -> tuple[bytes, int]:
    """A worker may share no disk, so files travel as bytes. A changed script plays unchanged."""
    from petrograd.training import train

    with tempfile.TemporaryDirectory() as folder:

        def stored(name: str, data: bytes) -> str:
            Path(folder, name).write_bytes(data)
            return str(Path(folder, name))

        opponents: dict[str, float] = {}
        for n, (strategy, weight) in enumerate(mix):
            file = strategy.checkpoint
            name = stored(f"opponent{n}{SUFFIX}", file) if file else strategy.origin
            if name.startswith("script:") and name not in Roster(game).training_scripts():
                name = "script"  # a held-out script trains nobody
            opponents[name] = opponents.get(name, 0.0) + weight
        if start:
            settings = settings | _fine_tuning(game, stored(f"start{SUFFIX}", start))
        figures = train(
            game,
            Path(folder, "run"),
            scenario=stored("scenario.json", scenario.encode()),
            opponents=opponents,
            yardstick=next(iter(opponents)),
            evaluations=1,
            num_envs=64,
            device="cpu",
            **settings,
        )
        if figures["interrupted"]:
            raise KeyboardInterrupt
        return Path(figures["checkpoint"]).read_bytes(), figures["steps"]


def _fine_tuning(game: str, file: str) -> dict[str, Any]:
    """Gentle steps, or PPO's own noise undoes a trained policy; and the rewards that it knows."""
    own = read_checkpoint(file, game_spec(game)).card.get("settings", {})
    inherited = {key: own[key] for key in ("gamma", "shaping") if key in own}
    return {"start": file, "learning_rate": 2e-4, "exploration": 0.0, "entropy": 0.001, **inherited}
