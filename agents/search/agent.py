"""Search: where a prior is in doubt, its best few actions race each other in rollouts.

Each decision is searched from the position alone, so anyone may move in between.
"""

import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from petrograd.agents.builtin import check_turn
from petrograd.agents.search.rollouts import RolloutEnds, Rollouts
from petrograd.agents.settings import Search
from petrograd.envs.batch.players import PYTHON, AgentSource, Player
from petrograd.envs.core.actions import ELEMENTARY, offered
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed

MAX_ROLLOUTS, MAX_SECONDS = 1_000_000, 3600

_HEATS = 3  # the first heat takes this part of a decision's rollouts
_MOST = 100_000  # rollouts for one decision, whose ends must all fit in memory
_FIRST_GUESS = 0.002  # seconds a rollout, until one is timed
_FEWEST = 2  # rollouts of an action; one alone would show no spread
_SMALLEST_RACE = 4 * _FEWEST  # two actions in two heats


class SearchBudget(NamedTuple):
    """The most that one turn's search may spend: rollouts, which repeat exactly, or seconds."""

    amount: float
    timed: bool = False


def read_budget(text: str) -> SearchBudget:
    """`2000` is so many rollouts, and `5s` or `0.5s` so many seconds."""
    if re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= MAX_ROLLOUTS:
        return SearchBudget(int(text))
    if re.fullmatch(r"[0-9]*\.?[0-9]+s", text) and 0 < float(text[:-1]) <= MAX_SECONDS:
        return SearchBudget(float(text[:-1]), timed=True)
    raise InputError(
        f"a turn's budget is 1 to {MAX_ROLLOUTS:,} simulations, as in champion:2000, or up to "
        f"{MAX_SECONDS} seconds, as in champion:5s; not {text!r}"
    )


class Prior(Protocol):
    """What a search knows of good play."""

    player: Player  # plays both sides in rollouts

    def propose(self, game: Game, seed: int, salt: int) -> dict[int, float]:
        """The actions worth a rollout, the favourite first, and how much the prior doubts each.

        `salt` differs at each decision.
        """

    def worth(self, ends: RolloutEnds) -> Array:
        """How good each end of a rollout is."""


@dataclass(frozen=True)
class Searcher:
    """A searching agent before it has a seed."""

    name: str
    registry: AgentSource
    prior: Prior
    settings: Search
    budget: SearchBudget

    @property
    def player(self) -> Player:
        # With the plans or the checkpoint, a match's ledger sees when the agent has changed.
        model, make = self.prior.player, partial(SearchAgent, self)
        return Player(
            self.name,
            PYTHON,
            model.plans,
            make=make,
            checkpoint=model.checkpoint,
            actions=model.actions,
        )


class SearchAgent:
    """Plays its prior's favourite, unless rollouts show that another action is better."""

    def __init__(self, searcher: Searcher, seed: int) -> None:
        self.player, self.game = searcher.player, searcher.registry.spec.name
        self._prior, self._settings, self._budget = (
            searcher.prior,
            searcher.settings,
            searcher.budget,
        )
        self._rollouts, self._seed = Rollouts(searcher.registry, self._prior.player, seed), seed
        flags, lesser = searcher.registry.spec.features.summary, self._settings.lesser
        self._lesser = {flags.index(flag): part for flag, part in lesser.items()}
        self._turn, self._spent = 0, 0.0
        self._price = _FIRST_GUESS if self._budget.timed else 1.0  # of one rollout

    def choose(self, game: Game) -> int:
        """One of `game.legal_actions()`."""
        check_turn(self.game, game)
        if game.state.actions[game.state.side] == ELEMENTARY:
            raise InputError(f"{self.player.name} does not know the elementary actions")
        if (count := offered(game.state, self.player.actions)) == 1:
            return 0
        turn = game.spec.engine.turn_number(game.state)
        if turn != self._turn:
            if self._budget.timed and not self._spent:
                # One stall must not make rollouts look too dear ever to be timed again.
                self._price = min(self._price, _FIRST_GUESS)
            self._turn, self._spent = turn, 0.0
        summary, _ = game.features(game.state.side)
        salt = derive_seed(self._seed, turn, summary.tobytes().hex())
        doubts, generator = self._prior.propose(game, self._seed, salt), np.random.default_rng(salt)
        if self._settings.strays:
            for action in generator.permutation(count).tolist():
                doubts.setdefault(action, 0.0)
        part = min((part for flag, part in self._lesser.items() if summary[flag]), default=1.0)
        allowed = int(part * self._allowance())
        likely = [action for action, doubt in doubts.items() if doubt <= self._settings.doubt]
        actions = likely[: self._field(allowed)]
        if len(actions) == 1:
            return actions[0]

        def try_each(runners: Array, count: int) -> Array:
            worths = self._try(game, runners, generator.integers(2**62, size=count))
            worths -= self._settings.trust * np.array([[doubts[action]] for action in runners])
            return worths

        return sequential_halving(np.array(actions), try_each, allowed, self._settings.caution)

    def _allowance(self) -> int:
        """The rollouts for this decision. Late in a long turn they dwindle, and never run out."""
        amount = self._budget.amount
        usual = max(self._settings.share * amount / self._price, _SMALLEST_RACE)
        return int(min(_MOST, usual, (amount - self._spent) / 3 / self._price))

    def _field(self, allowed: int) -> int:
        """How many actions race. Four times the usual rollouts double the rivals."""
        settings = self._settings
        rivals = round(
            settings.rivals * math.sqrt(max(0, allowed) / (settings.share * settings.rollouts))
        )
        return max(1, min(1 + rivals, allowed // (2 * _FEWEST)))

    def _try(self, game: Game, actions: Array, dice: Array) -> Array:
        """The worth of each action, a row each, under each of the same `dice`."""
        started, count = time.perf_counter(), len(actions) * len(dice)
        pairs = np.tile(dice, len(actions)), np.repeat(actions, len(dice))
        ends = self._rollouts.play(game, int(game.state.side), self._settings.turns, *pairs)
        if self._budget.timed:
            self._price = max(time.perf_counter() - started, 1e-6) / count
        self._spent += self._price * count
        return self._prior.worth(ends).reshape(len(actions), len(dice))

    def __repr__(self) -> str:
        return f"<agent {self.player.name} for {self.game}>"


def sequential_halving(
    actions: Array, try_each: Callable[[Array, int], Array], allowed: int, caution: float
) -> int:
    """The best of `actions` by sequential halving, in `allowed` rollouts or fewer.

    The first action runs in every heat, and the others are measured by their lead over it. One
    that has no lead drops out, so most races end after one heat.
    """
    leads = np.zeros((len(actions) - 1, 0))
    favourite, rivals = int(actions[0]), actions[1:]
    count = max(_FEWEST, allowed // (_HEATS * len(actions)))
    while count > 0:
        worths = try_each(np.append(favourite, rivals), count)
        allowed -= worths.size
        leads = np.hstack([leads, worths[1:] - worths[0]])
        means = leads.mean(1)
        kept = np.argsort(-means, kind="stable")[: min((means > 0).sum(), (len(rivals) + 1) // 2)]
        if not len(kept):
            return favourite
        rivals, leads = rivals[kept], leads[kept]
        count = min(leads.shape[1], allowed // (1 + len(rivals)))
    sure = leads.mean(1) - caution * leads.std(1, ddof=1) / math.sqrt(leads.shape[1])
    return int(rivals[sure.argmax()]) if sure.max() > 0 else favourite
