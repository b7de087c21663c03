"""Fits the points of Red & White's units to games of the shipped policy against itself.

    python -m tools.fit_points TABLES [--agent AGENT]

Each generated table loses a few units at random, so that its armies differ, and is played twice.
The attacker's log odds are taken to rise with the log of the ratio of the armies' points, less
what its mission needs. Four fifths of the tables are fitted, and the rest check the fit.
"""

import argparse
from collections import Counter
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.red_and_white.scenario.generator import MISSIONS
from petrograd.envs.red_and_white.scenario.points import parts
from petrograd.envs.red_and_white.scenario.tables import EDITION, house_tables
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.evaluation.match import make_pairing

FIRST_SEED = 10**6  # far from the tables that tests and measurements use
PRICES = house_tables().points
PARTS = list(PRICES)
PRIOR = 0.02  # a weak pull towards today's prices, which settles those of rare parts
MAY_BE_NEGATIVE = ("raw", "late")


def thinned(document, rng):
    for side in SPEC.sides:
        army = document[side]
        needed = str([unit.get(key) for unit in army.values() for key in ("aboard", "attached_to")])
        spare = [
            name
            for name, unit in army.items()
            if repr(name) not in needed and unit["type"] not in ("plain train", "steamer")
        ]
        for name in rng.sample(spare, min(rng.randint(0, 2), len(spare) // 3)):
            del army[name]
    return document


def battles(agent, count):
    """For each table: the attacker's and the defender's parts, its mission and its score."""
    registry, seed = AgentRegistry(SPEC.name), FIRST_SEED
    while count:
        document = SPEC.vary(seed := seed + 1)
        if document["edition"] != EDITION or "tables" in document:
            continue
        document, count = thinned(document, Random(seed)), count - 1
        pairing = make_pairing(registry, agent, agent, False, seed, document, None, None)
        sides = list(document["home"])  # the attacker is first
        score = np.mean([r.outcome.score(SPEC.sides.index(sides[0])) for r in pairing.play((1, 2))])
        armies = [
            sum((parts(unit, house_tables()) for unit in document[side].values()), Counter())
            for side in sides
        ]
        mission = list(MISSIONS).index(document["title"].partition(" (")[0])
        yield [[army[part] for part in PARTS] for army in armies], mission, score


def fit(counts, missions, scores):
    """The prices, the log of the ratio that each mission needs, and the slope."""
    today = np.array(list(PRICES.values()), float)

    def loss(values):
        odds = log_odds(values, counts, missions)
        drift = PRIOR * np.sum((values[: len(PARTS)] - today) ** 2 / (1 + abs(today) / 10))
        return 2 * np.sum(np.logaddexp(0, odds) - scores * odds) + drift

    limits = [(None if part in MAY_BE_NEGATIVE else 0, None) for part in PARTS]
    limits[PARTS.index("infantry")] = 10, 10
    limits += [(0, 0), *[(None, None)] * len(MISSIONS)]  # a meeting engagement is even
    return minimize(loss, [*today, *[0] * len(MISSIONS), 3], bounds=limits).x


def log_odds(values, counts, missions):
    totals = np.maximum(1, counts @ values[: len(PARTS)])
    return values[-1] * (np.log(totals[:, 0] / totals[:, 1]) - values[len(PARTS) + missions])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int)
    parser.add_argument("--agent", default="ppo")
    arguments = parser.parse_args()
    data = [
        np.array(part) for part in zip(*battles(arguments.agent, arguments.tables), strict=True)
    ]
    held = np.arange(arguments.tables) % 5 == 0
    values = fit(*(part[~held] for part in data))
    print("[tables.points]")
    for part, price in zip(PARTS, values, strict=False):
        print(f"{part.replace(' ', '_')} = {round(price)}")
    for mission, ratio in zip(MISSIONS, np.exp(values[len(PARTS) :]), strict=False):
        print(f"{mission}: the attacker needs {ratio:.2f} times the defender's points")
    print(f"A tenth more points turns an even game into {expit(values[-1] * np.log(1.1)):.2f}")
    counts, missions, scores = (part[held] for part in data)
    error = np.mean((expit(log_odds(values, counts, missions)) - scores) ** 2)
    print(f"Squared error, {held.sum()} other tables: {error:.3f}; a constant: {scores.var():.3f}")


if __name__ == "__main__":
    main()
