"""Advice for a person: what the champion would do, and who is winning. Neither reads the dice."""

import numpy as np

from petrograd.agents.levels import shipped_prior
from petrograd.agents.registry import AgentRegistry, make_agent
from petrograd.agents.search.rollouts import Rollouts
from petrograd.envs.core.game import Game

_DICE = np.random.default_rng(0).integers(2**62, size=32)  # fixed, so that the figure holds still


def hint(game: Game, seed: int | None = None) -> int:
    """The champion's choice among `game.legal_actions()`."""
    return make_agent("champion", game.name, seed).choose(game)


def chances(game: Game) -> float:
    """The first side's expected score, a draw counting a half, if `ppo` played both sides on."""
    if game.over:
        return 0.5 if game.winner is None else float(game.winner == game.spec.sides[0])
    # The rest of this turn is played out, since the value is known only at a side's own decisions.
    prior = shipped_prior(game.name)
    ends = Rollouts(AgentRegistry(game.name), prior.player, 0).play(game, 0, 1, _DICE)
    log_odds = prior.evidence(ends.summary, ends.advantage) @ prior.card["odds"]
    return float(np.where(ends.over, ends.result, np.tanh(log_odds / 2)).mean() + 1) / 2
