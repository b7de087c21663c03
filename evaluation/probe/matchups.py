"""Strategies, and the games between them. `play` is what a worker runs."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.behaviours import PlayStats, steer, watch
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import scored
from petrograd.envs.batch.players import Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import load_setups
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.registry import game_spec
from petrograd.evaluation.paired_difference import paired_difference


@dataclass(frozen=True, eq=False)
class Strategy:
    """One side's way of playing."""

    name: str
    player: Player
    checkpoint: bytes | None = None  # a network's file
    trained: bool = False  # by this probe


Mix = tuple[tuple[Strategy, float], ...]  # by falling weight


def pure_mix(strategy: Strategy) -> Mix:
    return ((strategy, 1.0),)


@dataclass(frozen=True)
class Matchup:
    """A scenario, each side's mix of strategies, and behaviours that overrule theirs."""

    document: Document
    mixes: tuple[Mix, Mix]
    behaviours: tuple[str, ...] = ()

    def with_strategy(self, side: int, strategy: Strategy) -> Self:
        mixes = list(self.mixes)
        mixes[side] = pure_mix(strategy)
        return replace(self, mixes=(mixes[0], mixes[1]))

    def with_behaviours(self, *behaviours: str) -> Self:
        return replace(self, behaviours=tuple(filter(None, behaviours)))

    def with_scenario(self, document: Document) -> Self:
        return replace(self, document=document)

    def as_json(self) -> list[Any]:
        mixes = [[(strategy.name, weight) for strategy, weight in mix] for mix in self.mixes]
        return [self.document, mixes, self.behaviours]


@dataclass
class Sample:
    """A matchup's games, in the order of their numbers. It has none if the scenario was refused."""

    results: list[Result] = field(default_factory=list)
    stats: PlayStats = field(default_factory=Counter)
    by_strategy: dict[tuple[int, str], PlayStats] = field(default_factory=dict)  # side and name

    def __len__(self) -> int:
        return len(self.results)

    def add(self, other: "Sample") -> None:
        self.results += other.results
        self.stats.update(other.stats)
        for seat, stats in other.by_strategy.items():
            self.by_strategy.setdefault(seat, Counter()).update(stats)

    def scores(self, side: int = 0) -> Array:
        return np.array([result.outcome.score(side) for result in self.results])

    def score(self, side: int = 0) -> float:
        return float(self.scores(side).mean())

    def draws(self) -> Array:
        drawn: Array = 1.0 * (self.scores() == 0.5)
        return drawn

    def rounds(self) -> Array:
        return np.array([result.outcome.rounds for result in self.results], float)

    def metrics(self, side: int = 0) -> dict[str, Any]:
        return scored(self.scores(side))

    def change_from(self, before: "Sample", side: int = 0) -> dict[str, Any]:
        """In a side's score, from games on the same seeds."""
        return paired_difference(self.scores(side).tolist(), before.scores(side).tolist())


class MatchSettings(NamedTuple):
    """What a batch of matchups have in common."""

    game: str
    cap: int
    seed: int


@cache
def warm_up(game: str) -> None:
    """Compile, or load what is compiled. Timed with a worker's games, it would spoil the pace."""
    registry = AgentRegistry(game)
    script = registry.player("script")
    pairing = Pairing(registry, script, script, load_setups(registry.spec, None, None), 1, 0, False)
    next(pairing.play([1]))
    watch(pairing, [1])


def play(
    settings: MatchSettings, matchup: Matchup, numbers: Sequence[int], watched: bool
) -> tuple[Sample, float]:
    """Some games of a matchup, and the seconds that they took."""
    warm_up(settings.game)
    sample, started = Sample(), time.perf_counter()
    if setup_of(settings.game, matchup.document) is None:
        return sample, time.perf_counter() - started
    groups: dict[tuple[Strategy, Strategy], list[int]] = {}
    for number in numbers:
        groups.setdefault(sample_strategies(settings, matchup, number), []).append(number)
    for strategies, group in groups.items():
        pairing = pairing_of(settings, matchup, *strategies)
        if watched:
            results, stats = watch(pairing, group)
            seats = ((side, strategy.name) for side, strategy in enumerate(strategies))
            sample.add(Sample(results, stats, dict.fromkeys(seats, stats)))
        else:
            sample.results += pairing.play(group)
    sample.results.sort(key=lambda result: result.number)
    return sample, time.perf_counter() - started


def sample_strategies(
    settings: MatchSettings, matchup: Matchup, number: int
) -> tuple[Strategy, Strategy]:
    """The strategies that the mixes give for one game."""
    chosen = []
    for side, mix in enumerate(matchup.mixes):
        lot = derive_seed(settings.seed, number, "mix", side) / 2**62
        passed = int(np.searchsorted(np.cumsum([weight for _, weight in mix]), lot))
        chosen.append(mix[min(passed, len(mix) - 1)][0])
    return chosen[0], chosen[1]


def pairing_of(
    settings: MatchSettings, matchup: Matchup, first: Strategy, second: Strategy
) -> Pairing:
    setup = setup_of(settings.game, matchup.document)
    assert setup is not None
    players = replace(first.player, name=first.name), replace(second.player, name=second.name)
    game, cap, seed = settings
    pairing = Pairing(AgentRegistry(game), *players, {"probed": setup}, cap, seed, False)
    return steer(pairing, matchup.behaviours)


def setup_of(game: str, document: Document) -> Setup | None:
    """None if the rules refuse it, as they may a change that the probe thought up."""
    return _built(game, json.dumps(document))


@lru_cache(48)
def _built(game: str, text: str) -> Setup | None:
    try:
        return game_spec(game).build(json.loads(text))
    except InputError:
        return None
