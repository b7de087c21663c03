"""Fits the chance of winning to a game's shipped policy, and puts the weights on its card.

    python -m tools.fit_odds GAME GAMES [--check]

`ppo` plays itself GAMES times on each shipped scenario, and twice that on generated ones. `--check`
fits nothing: it plays other seeds on the shipped scenarios, and prints their calibration as JSON.
"""

import argparse
import json
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from petrograd.agents.levels import shipped_file, shipped_prior
from petrograd.agents.policy.checkpoint import add_facts
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.search.rollouts import RolloutGames
from petrograd.envs.batch.games import round_cap
from petrograd.envs.batch.observations import ObservationStore
from petrograd.envs.core.io.scenarios import Scenario, load_setups, shipped_scenarios
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.registry import game_spec

_CURVES = 5  # the first columns of the evidence, which are not held back
_RIDGE = 30.0  # in games, on the others
_GENERATED, _FIRST_SEED = 100, 100_000  # no run trains on these
_EDGES = (1 / 3, 2 / 3)  # of the bins of estimates


class Sample(NamedTuple):
    """A row for the first side's first decision of each turn."""

    evidence: Array
    scores: Array  # the first side's, at the end of that game
    weights: Array  # those of one game add up to 1


def self_play(name: str, scenarios: list[Scenario], count: int, use: str) -> Sample:
    registry, prior = AgentRegistry(name), shipped_prior(name)
    spec, player = registry.spec, registry.player("ppo")
    setups = list(load_setups(spec, scenarios).values())
    games = RolloutGames(registry, setups, count, round_cap(spec, None, setups))
    for row in range(count):
        dice, *seeds = (derive_seed("odds", use, row, part) for part in range(3))
        games.start(row, row % len(setups), (player, player), dice, (seeds[0], seeds[1]))
    stops, out = games.hook_data, ObservationStore(spec, count, False, player.actions).take()
    games.slots["shaping"] = 1
    evidence, rows, live = [], [], games.rows
    while len(live := np.setdiff1d(live, games.run(live, out, acting=False))):
        evidence.append(prior.evidence(out.summary[live], games.slots["potential"][live]))
        rows.append(live)
        stops["until"][live] = [spec.engine.turn_number(games.states[row]) + 1 for row in live]
    scores, played = (
        np.array([games.outcome(row).score(0) for row in range(count)]),
        np.hstack(rows),
    )
    return Sample(np.vstack(evidence), scores[played], 1 / np.bincount(played)[played])


def fit(name: str, count: int) -> None:
    spec = game_spec(name)
    assert spec.vary
    generated: list[Scenario] = [spec.vary(_FIRST_SEED + number) for number in range(_GENERATED)]
    samples = [self_play(name, [each], count, f"fit {each}") for each in shipped_scenarios(spec)]
    samples.append(self_play(name, generated, 2 * count, "fit"))
    evidence, scores, weights = map(np.concatenate, zip(*samples, strict=True))
    scales = np.where(np.arange(evidence.shape[1]) < _CURVES, 1.0, 1 / (evidence.std(0) + 0.1))
    ridge, evidence = _RIDGE * (np.arange(len(scales)) >= _CURVES), evidence * scales

    def loss(odds: Array) -> tuple[float, Array]:
        logs = evidence @ odds
        cost = weights @ (np.logaddexp(0, logs) - scores * logs) + ridge @ odds**2 / 2
        return cost, (weights * (expit(logs) - scores)) @ evidence + ridge * odds

    odds = minimize(loss, np.zeros(len(scales)), jac=True, method="L-BFGS-B").x * scales
    add_facts(shipped_file(name), {"odds": odds.round(5).tolist()})


def calibration(name: str, scenario: str, count: int) -> dict[str, float]:
    """`error` is the mean gap between the estimate and the score, over three bins of estimates."""
    evidence, scores, weights = self_play(name, [scenario], count, f"check {scenario}")
    said = expit(evidence @ shipped_prior(name).card["odds"])
    gaps = np.bincount(np.digitize(said, _EDGES), weights * (said - scores)) / count
    return {"games": count, "error": float(np.abs(gaps).sum()), "bias": float(gaps.sum())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("games", type=int)
    parser.add_argument("--check", action="store_true")
    given = parser.parse_args()
    if given.check:
        names = shipped_scenarios(game_spec(given.game))
        found = {name: calibration(given.game, name, given.games) for name in names}
        print(json.dumps({"by_scenario": found}))
    else:
        fit(given.game, given.games)


if __name__ == "__main__":
    main()
