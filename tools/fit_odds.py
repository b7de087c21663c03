"""Fits the `[odds]` of a game's settings.toml to the shipped policy, and checks their calibration.

    python tools/fit_odds.py GAME GAMES

`ppo` plays itself on the training scenarios. Half of the games are fitted, and half check the fit.
"""

import sys

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from petrograd.agents.advice import evidence
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.search.rollouts import RolloutGames
from petrograd.agents.settings import Odds
from petrograd.envs.batch.games import round_cap
from petrograd.envs.batch.observations import ObservationStore
from petrograd.envs.core.io.scenarios import load_setups
from petrograd.envs.core.seeds import derive_seed


def self_play(name, count):
    """The evidence at the first side's first decision of each turn, its game, and the score."""
    registry = AgentRegistry(name)
    spec, player = registry.spec, registry.player("ppo")
    setups = list(load_setups(spec, spec.training_scenarios).values())
    games = RolloutGames(registry, setups, count, round_cap(spec, None, setups))
    for row in range(count):
        dice, *seeds = (derive_seed("odds", row, use) for use in range(3))
        games.start(row, row % len(setups), (player, player), dice, tuple(seeds))
    stops, out = games.hook_data, ObservationStore(spec.features, count, False).take()
    games.slots["shaping"] = 1
    features, numbers, live = [], [], games.rows
    while len(live := np.setdiff1d(live, games.run(live, out, acting=False))):
        features.append(evidence(name, out.summary[live], games.slots["potential"][live]))
        numbers.append(live)
        stops["until"][live] = [spec.engine.turn_number(games.states[row]) + 1 for row in live]
    scores, numbers = [games.outcome(row).score(0) for row in range(count)], np.hstack(numbers)
    return np.vstack(features), numbers, np.array(scores)[numbers]


def main(name, count):
    features, numbers, scores = self_play(name, int(count))
    fitted = numbers < int(count) // 2

    def loss(weights):
        log_odds = features[fitted] @ weights
        return np.mean(np.logaddexp(0, log_odds) - scores[fitted] * log_odds)

    weights = minimize(loss, np.zeros(features.shape[1])).x
    print("[odds]")
    for key, weight in zip(Odds.model_fields, weights, strict=True):
        print(f"{key} = {weight:.2f}")
    predicted, scored = expit(features[~fitted] @ weights), scores[~fitted]
    print(
        f"\nBrier score {np.mean((predicted - scored) ** 2):.3f}; of a constant, {scored.var():.3f}"
    )
    for fifth in np.unique(fifths := (predicted * 5).astype(int).clip(max=4)):
        among = fifths == fifth
        means = f"said {predicted[among].mean():.2f}, scored {scored[among].mean():.2f}"
        print(f"{among.sum():6} turns: {means}")


if __name__ == "__main__":
    main(*sys.argv[1:])
