"""Measures whether good play in Red & White is a game of movement.

    python benchmarks/red_and_white_play.py [--agent AGENT] [--games N]

The agent plays itself on each shipped scenario. Then the same seeds are played with one side
forbidden to charge or to bombard, and `the-winter-steppe` with infantry for White's cavalry.
"""

import argparse
import json
from typing import Any

from petrograd.agents.behaviours.steering import watch
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import scored
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.evaluation.match import make_pairing
from petrograd.evaluation.paired_difference import paired_difference

SEED = 1921  # used by nothing that trains, tunes or selects
WATCHED = 200  # games whose events are counted
STEPPE = "the-winter-steppe"
HABITS = {"charges": "never charges", "bombardments": "never bombards"}


def on_foot() -> Document:
    """The steppe with White's cavalry as infantry, and an HMG for each tchanka."""
    document = load_setup(SPEC, STEPPE).document
    for unit in document["white"].values():
        if unit["type"] == "cavalry":
            stands = ["hmg" if stand == "tchanka" else stand for stand in unit.get("attached", ())]
            unit |= {"type": "infantry", "attached": stands}
    return document


def measure(agent: str, name: str, games: int) -> dict[str, Any]:
    registry = AgentRegistry(SPEC.name)

    def pairing(scenario: str | Document, *behaviours: str) -> Any:
        return make_pairing(registry, agent, agent, False, SEED, scenario, None, None, behaviours)

    def loss(side: int, scenario: str | Document, *behaviours: str) -> dict[str, Any]:
        """How much lower a side scores than in the usual games."""
        others = pairing(scenario, *behaviours).play(range(1, games + 1))
        scores = ([result.outcome.score(side) for result in each] for each in (usual, others))
        return paired_difference(*scores)

    usual, stats = watch(pairing(name), range(1, min(games, WATCHED) + 1))
    watched = len(usual)
    usual += pairing(name).play(range(watched + 1, games + 1))
    found: dict[str, Any] = {
        "red": scored([result.score for result in usual]),
        "army morale": scored([result.outcome.tallies["broken_armies"] for result in usual]),
        "capped": sum(result.outcome.capped for result in usual),
        "in a game": {
            key: {side: stats[key, n] / watched for n, side in enumerate(SPEC.sides)}
            for key in (*HABITS, "leaders joined")
        },
    }
    for key, habit in HABITS.items():
        users = [(n, side) for n, side in enumerate(SPEC.sides) if stats[key, n]]
        found[habit] = {side: loss(n, name, f"{side} {habit}") for n, side in users}
    if name == STEPPE:
        found["infantry for cavalry"] = {"white": loss(1, on_foot())}
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agent", default="ppo")
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    agent, games = arguments.agent, arguments.games
    print(json.dumps({"scenarios": {n: measure(agent, n, games) for n in shipped_scenarios(SPEC)}}))


if __name__ == "__main__":
    main()
