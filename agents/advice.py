"""Advice for a person: what the champion would do, and who is winning. Neither reads the dice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from petrograd.agents.levels import shipped_prior
from petrograd.agents.registry import AgentRegistry, make_agent
from petrograd.agents.search.rollouts import Rollouts
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array

# The seeds of the rollouts. They are fixed, so that a figure holds still.
DICE = np.random.default_rng(0).integers(2**62, size=32) | 1


class Futures(NamedTuple):
    """How a game went on under each seed of `DICE`."""

    chances: Array  # the first side's
    positions: list[Game]


def hint(game: Game, seed: int | None = None) -> int:
    """The champion's choice among `game.legal_actions()`."""
    return make_agent("champion", game.name, seed).choose(game)


def chances(game: Game) -> float:
    """The first side's expected score, a draw counting a half, if `ppo` played both sides on."""
    if game.over:
        return 0.5 if game.winner is None else float(game.winner == game.spec.sides[0])
    # The rest of this turn is played out, since the value is known only at a side's own decisions.
    until = game.spec.engine.turn_number(game.state) + 1
    return float(futures([game], until).chances.mean())


def futures(starts: Sequence[Game], until: int) -> Futures:
    """`ppo` plays on from one game, or from one for each seed, to turn `until` or just past it."""
    prior = shipped_prior(starts[0].name)
    rollouts = Rollouts(AgentRegistry(starts[0].name), prior.player, 0)
    ends, positions = rollouts.play_each(starts, 0, until, DICE)
    log_odds = prior.evidence(ends.summary, ends.advantage) @ prior.card["odds"]
    return Futures((np.where(ends.over, ends.result, np.tanh(log_odds / 2)) + 1) / 2, positions)
