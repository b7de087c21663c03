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
from petrograd.agents.behaviours import Tally, steer, watch
from petrograd.agents.behaviours.interface import StrategyVariant, vocabulary
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import scored
from petrograd.envs.batch.players import Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import load_setups
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.registry import game_spec


@dataclass(frozen=True, eq=False)
class Strategy:
    """One side's way of playing: an agent, with the changes that the search made to it."""

    name: str
    player: Player  # with the ploys' knobs set
    origin: str  # the agent that it came from
    ploys: tuple[StrategyVariant, ...] = ()
    checkpoint: bytes | None = None  # a network's file
    trained: bool = False  # by this probe

    @property
    def behaviours(self) -> tuple[str, ...]:
        return tuple(words for ploy in self.ploys for words in ploy.behaviours)


Mix = tuple[tuple[Strategy, float], ...]  # by falling weight


def pure(strategy: Strategy) -> Mix:
    return ((strategy, 1.0),)


@dataclass(frozen=True)
class Matchup:
    """A scenario, each side's mix of strategies, and behaviours that overrule theirs."""

    document: Document
    mixes: tuple[Mix, Mix]
    behaviours: tuple[str, ...] = ()

    def seating(self, side: int, strategy: Strategy) -> Self:
        mixes = list(self.mixes)
        mixes[side] = pure(strategy)
        return replace(self, mixes=(mixes[0], mixes[1]))

    def under(self, *behaviours: str) -> Self:
        return replace(self, behaviours=tuple(filter(None, behaviours)))

    def on(self, document: Document) -> Self:
        return replace(self, document=document)


@dataclass
class Sample:
    """A trial's games, in the order of their numbers. It has none if the scenario was refused."""

    results: list[Result] = field(default_factory=list)
    tally: Tally = field(default_factory=Counter)
    tallies: dict[tuple[int, str], Tally] = field(default_factory=dict)  # by side and strategy

    def __len__(self) -> int:
        return len(self.results)

    def add(self, other: "Sample") -> None:
        self.results += other.results
        self.tally.update(other.tally)
        for seat, tally in other.tallies.items():
            self.tallies.setdefault(seat, Counter()).update(tally)

    def scores(self, side: int = 0) -> Array:
        return np.array([result.outcome.score(side) for result in self.results])

    def score(self, side: int = 0) -> float:
        return float(self.scores(side).mean())

    def draws(self) -> Array:
        drawn: Array = 1.0 * (self.scores() == 0.5)
        return drawn

    def rounds(self) -> Array:
        return np.array([result.outcome.rounds for result in self.results], float)

    def figures(self, side: int = 0) -> dict[str, Any]:
        return scored(self.scores(side))


class Deal(NamedTuple):
    """What a batch of trials have in common."""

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


def play(deal: Deal, trial: Matchup, numbers: Sequence[int], watched: bool) -> tuple[Sample, float]:
    """Some games of a trial, and the seconds that they took."""
    if setup_of(deal.game, trial.document) is None:
        return Sample(), 0.0
    warm_up(deal.game)
    sample, started = Sample(), time.perf_counter()
    groups: dict[tuple[Strategy, Strategy], list[int]] = {}
    for number in numbers:
        groups.setdefault(drawn(deal, trial, number), []).append(number)
    for strategies, group in groups.items():
        pairing = pairing_of(deal, trial, *strategies)
        if watched:
            results, tally = watch(pairing, group)
            seats = ((side, strategy.name) for side, strategy in enumerate(strategies))
            sample.add(Sample(results, tally, dict.fromkeys(seats, tally)))
        else:
            sample.results += pairing.play(group)
    sample.results.sort(key=lambda result: result.number)
    return sample, time.perf_counter() - started


def drawn(deal: Deal, trial: Matchup, number: int) -> tuple[Strategy, Strategy]:
    """The strategies that the mixes give for one game."""
    chosen = []
    for side, mix in enumerate(trial.mixes):
        lot = derive_seed(deal.seed, number, "mix", side) / 2**62
        passed = int(np.searchsorted(np.cumsum([weight for _, weight in mix]), lot))
        chosen.append(mix[min(passed, len(mix) - 1)][0])
    return chosen[0], chosen[1]


def pairing_of(deal: Deal, trial: Matchup, first: Strategy, second: Strategy) -> Pairing:
    """A strategy drops a behaviour about something that this scenario no longer has."""
    text, setup = json.dumps(trial.document), setup_of(deal.game, trial.document)
    assert setup is not None
    own = [words for words in first.behaviours + second.behaviours if _fits(deal.game, text, words)]
    players = replace(first.player, name=first.name), replace(second.player, name=second.name)
    pairing = Pairing(
        AgentRegistry(deal.game), *players, {"probed": setup}, deal.cap, deal.seed, False
    )
    return steer(pairing, [*own, *trial.behaviours])


def setup_of(game: str, document: Document) -> Setup | None:
    """None if the rules refuse it, as they may a change that the probe thought up."""
    return _built(game, json.dumps(document))


@lru_cache(48)
def _built(game: str, text: str) -> Setup | None:
    try:
        return game_spec(game).build(json.loads(text))
    except InputError:
        return None


@lru_cache(1024)
def _fits(game: str, text: str, words: str) -> bool:
    setup = _built(game, text)
    assert setup is not None
    try:
        vocabulary(game_spec(game)).read_behaviours(setup, [words])
    except InputError:
        return False
    return True
