"""The double oracle among scripts: each side in turn seeks a best response to the other's mix."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from petrograd.agents.behaviours.interface import StrategyVariant, listed
from petrograd.envs.core.jit.structs import duplicate
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.matchups import Strategy
from petrograd.evaluation.probe.runner import Runner, capacity

_MOST_ROUNDS = 6
_GAMES_PER_ROUND = 2500  # more go to further rounds
_MOST_CANDIDATES = 48
_UNBEATEN = 0.95  # a side that scores this has nothing to gain


def starting(lab: Runner, name: str) -> Strategy:
    return Strategy(name, lab.registry.player(name), name)


def with_ploys(lab: Runner, side: int, origin: str, ploys: Sequence[StrategyVariant]) -> Strategy:
    """A script, changed by each ploy in turn."""
    player = lab.registry.player(origin)
    assert player.plans is not None
    plan = duplicate(player.plans[side])
    knobs = lab.words.knobs(plan, side)
    for ploy in ploys:
        for name, value in ploy.knobs.items():
            knobs[name].cell[:] = value
    return Strategy(origin, replace(player, plans=(plan, plan)), origin, tuple(ploys))


def search_scripts(
    lab: Runner, table: CrossPlay, leads: Sequence[Sequence[StrategyVariant]], allowance: float
) -> None:
    """`leads` are each side's ploys to try first.

    The side that is behind has the first turn and the last, so that no edge goes unanswered.
    """
    turns = 1 + 2 * min(_MOST_ROUNDS, 1 + int(allowance / _GAMES_PER_ROUND))
    side, end = 0, lab.budget.played + allowance
    for turn in range(turns):
        side = int(table.value(0) > 0.5) if turn in (0, turns - 1) else 1 - side
        share = (end - lab.budget.played) / (turns - turn)
        if table.value(side) < _UNBEATEN:
            _respond(lab, table, side, leads[side], first=turn < 2, allowance=share)
            lab.searched["turns of the double oracle"] += 1


def _respond(
    lab: Runner,
    table: CrossPlay,
    side: int,
    leads: Sequence[StrategyVariant],
    first: bool,
    allowance: float,
) -> None:
    tunable = lab.registry.training_scripts()
    ranked = table.best(side, len(table.strategies[side]))
    parent = next(strategy for strategy in ranked if strategy.origin in tunable)
    rng, room = np.random.default_rng(lab.fresh_seed()), capacity(0.7 * allowance)
    ploys = [*leads, *lab.words.ploys(lab.setup(table.document), side)]
    ploys = [ploy for ploy in ploys if ploy not in parent.ploys]
    if not first:
        ploys = [ploys[n] for n in rng.permutation(len(ploys))][: room // 2]
    while len(ploys) < min(room, _MOST_CANDIDATES):
        ploys.append(_mutation(lab, parent, side, rng))
    candidates = [with_ploys(lab, side, parent.origin, [*parent.ploys, p]) for p in ploys[:room]]
    base = table.equilibrium()
    entries = [(strategy, base.seating(side, strategy)) for strategy in candidates]
    ((best, sample),) = lab.race(entries, lambda _, sample: sample.score(side), 0.7 * allowance, 1)
    lab.searched["changed scripts"] += len(candidates)
    if sample.score(side) > table.value(side):
        count = sum(bool(strategy.ploys) for strategy in table.strategies[side])
        named = [replace(best, name=f"{lab.spec.sides[side]} search {count + 1}")]
        table.add(*((named, []) if side == 0 else ([], named)), 0.15 * allowance)
        table.sharpen(0.15 * allowance)


def _mutation(
    lab: Runner, parent: Strategy, side: int, rng: np.random.Generator
) -> StrategyVariant:
    """A few of a script's parameters, moved at random."""
    assert parent.player.plans is not None
    knobs, values = lab.words.knobs(parent.player.plans[side], side), {}
    for name in rng.choice(list(knobs), rng.integers(2, 6), replace=False).tolist():
        now, step = float(knobs[name].cell[0]), knobs[name].step
        values[name] = round(now + step * rng.normal(), 2) if step else float(not now)
    return StrategyVariant(f"retuning {listed(list(values))}", knobs=values, designed=False)
