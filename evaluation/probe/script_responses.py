"""The double oracle among scripts: each side in turn seeks a best response to the other's mix."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from petrograd.agents.behaviours.interface import StrategyVariant, join_words
from petrograd.envs.core.jit.structs import duplicate
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.matchups import Strategy
from petrograd.evaluation.probe.runner import Runner, race_capacity

_MOST_ROUNDS = 6
_GAMES_PER_ROUND = 2500  # more go to further rounds
_MOST_CANDIDATES = 48
_UNBEATEN = 0.95  # a side that scores this has nothing to gain


def script_strategy(runner: Runner, name: str) -> Strategy:
    return Strategy(name, runner.registry.player(name), name)


def with_variants(
    runner: Runner, side: int, origin: str, variants: Sequence[StrategyVariant]
) -> Strategy:
    """A script, changed by each variant in turn."""
    player = runner.registry.player(origin)
    assert player.plans is not None
    plan = duplicate(player.plans[side])
    parameters = runner.behaviours.parameters(plan, side)
    for variant in variants:
        for name, value in variant.parameters.items():
            parameters[name].cell[:] = value
    return Strategy(origin, replace(player, plans=(plan, plan)), origin, tuple(variants))


def search_scripts(
    runner: Runner, table: CrossPlay, leads: Sequence[Sequence[StrategyVariant]], allowance: float
) -> None:
    """`leads` are each side's variants to try first.

    The side that is behind has the first turn and the last, so that no edge goes unanswered.
    """
    turns = 1 + 2 * min(_MOST_ROUNDS, 1 + int(allowance / _GAMES_PER_ROUND))
    side, end = 0, runner.budget.played + allowance
    for turn in range(turns):
        side = int(table.value(0) > 0.5) if turn in (0, turns - 1) else 1 - side
        share = (end - runner.budget.played) / (turns - turn)
        if table.value(side) < _UNBEATEN:
            _respond(runner, table, side, leads[side], first=turn < 2, allowance=share)
            runner.searched["turns of the double oracle"] += 1


def _respond(
    runner: Runner,
    table: CrossPlay,
    side: int,
    leads: Sequence[StrategyVariant],
    first: bool,
    allowance: float,
) -> None:
    tunable = runner.registry.training_scripts()
    ranked = table.best(side, len(table.strategies[side]))
    parent = next(strategy for strategy in ranked if strategy.origin in tunable)
    rng, places = np.random.default_rng(runner.fresh_seed()), race_capacity(0.7 * allowance)
    variants = [*leads, *runner.behaviours.variants(runner.setup(table.document), side)]
    variants = [variant for variant in variants if variant not in parent.variants]
    if not first:
        variants = [variants[n] for n in rng.permutation(len(variants))][: places // 2]
    while len(variants) < min(places, _MOST_CANDIDATES):
        variants.append(_mutation(runner, parent, side, rng))
    candidates = [
        with_variants(runner, side, parent.origin, [*parent.variants, p]) for p in variants[:places]
    ]
    base = table.equilibrium()
    entries = [(strategy, base.with_strategy(side, strategy)) for strategy in candidates]
    ((best, sample),) = runner.race(entries, lambda _, s: s.score(side), 0.7 * allowance, 1)
    runner.searched["changed scripts"] += len(candidates)
    if sample.score(side) > table.value(side):
        count = sum(bool(strategy.variants) for strategy in table.strategies[side])
        named = [replace(best, name=f"{runner.spec.sides[side]} search {count + 1}")]
        table.add(*((named, []) if side == 0 else ([], named)), 0.15 * allowance)
        table.refine(0.15 * allowance)


def _mutation(
    runner: Runner, parent: Strategy, side: int, rng: np.random.Generator
) -> StrategyVariant:
    """A few of a script's parameters, moved at random."""
    assert parent.player.plans is not None
    parameters, values = runner.behaviours.parameters(parent.player.plans[side], side), {}
    for name in rng.choice(list(parameters), rng.integers(2, 6), replace=False).tolist():
        now, step = float(parameters[name].cell[0]), parameters[name].step
        values[name] = round(now + step * rng.normal(), 2) if step else float(not now)
    return StrategyVariant(
        f"retuning {join_words(list(values))}", parameters=values, designed=False
    )
