"""Tunes a trained policy's last weights on the results of whole games, for tools/rebuild.py.

PPO improves a policy that samples its moves, by a value that looks a turn ahead. The shipped
agents take the best move, and have to win a war. So two copies that are changed in opposite ways
play each other, and the weights move toward the winner's (simultaneous perturbation, or SPSA).
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field

from petrograd.agents.arena import Pairing
from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import read_checkpoint, write_checkpoint
from petrograd.agents.policy.tensors import without_optimizer
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.settings import agent_settings
from petrograd.cli.output import say
from petrograd.envs.batch.games import Games, round_cap
from petrograd.envs.batch.interrupts import in_threads
from petrograd.envs.batch.players import POLICY, Player
from petrograd.envs.core.actions import DETAILED
from petrograd.envs.core.io.atomic_io import make_folder
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import GameSpec, Setup
from petrograd.training.env_setup import generated_setups

_CHANGED = 0.3  # the share of the weights that one trial changes


class Tuning(Form):
    games: int
    batch: int = 1000  # games for each step
    seed: int = 0
    scenario: list[str]
    varied: int = 0  # generated scenarios besides
    varied_share: float = 0.0
    spread: float = 0.4  # of a change to a column's weight, in log odds for its standard deviation
    hidden_spread: float = 0.0  # of a change to a hidden unit's weight, as a share of that weight
    rate: float = 0.12  # the first step, in spreads for each standard error of evidence
    round_cost: float = 0.0  # a win is worth this much less for each round that it takes
    # Log odds to add for these columns, whose weights then stay as they are.
    prior: dict[str, float] = Field(default_factory=dict)


class Trial(NamedTuple):
    change: Array  # in spreads
    setup: Setup
    seed: int


def tune(
    spec: GameSpec, start: Path, out: Path, settings: Mapping[str, object], workers: int = 1
) -> None:
    """Writes `out` after each step, and goes on from there if it exists."""
    tuning, (tensors, card, _) = Tuning.model_validate(settings), read_checkpoint(start, spec, True)
    tuner = _Tuner(spec, without_optimizer(tensors), card["features"]["candidate"], tuning)
    stored = read_checkpoint(out, spec).card["tuning"] if out.exists() else {}
    offset = np.array(stored.get("offset", np.zeros(len(tuner.spreads))))
    make_folder(out.parent)
    for played in range(stored.get("games", 0), tuning.games, tuning.batch):
        evidence = tuner.evidence(offset, derive_seed("tuning", tuning.seed, played), workers)
        offset += tuning.rate * (1 - played / tuning.games) * evidence
        facts = {"games": played + tuning.batch, "settings": dict(settings)}
        facts = {"settings": card["settings"], "tuning": facts | {"offset": offset.tolist()}}
        write_checkpoint(out, spec, tuner.changed(offset), facts)
        signal = np.mean(evidence[evidence != 0] ** 2)
        say(f"{played + tuning.batch:,} games: the evidence is {signal:.2f} times that of chance")


class _Tuner:
    def __init__(
        self, spec: GameSpec, tensors: dict[str, Array], columns: list[str], tuning: Tuning
    ) -> None:
        self.registry, self.tensors, self.tuning = AgentRegistry(spec.name), tensors, tuning
        prior = np.array([tuning.prior.get(column, 0.0) for column in columns], np.float32)
        tensors["direct.weight"] = tensors["direct.weight"] + prior / tensors["candidate_scale"]
        direct = [tuning.spread * (column not in tuning.prior) for column in columns]
        self.spreads = np.r_[direct, tuning.hidden_spread * tensors["score.weight"][0]]
        self.named = list(self.registry.setups(tuning.scenario, {}).values())
        self.varied = generated_setups(self.registry, tuning.varied, {})

    def changed(self, offset: Array) -> dict[str, Array]:
        tensors = self.tensors
        change = (offset * self.spreads).astype(np.float32)
        direct, score = np.split(change, [tensors["direct.weight"].size])
        return tensors | {
            "direct.weight": tensors["direct.weight"] + direct,
            "score.weight": tensors["score.weight"] + score,
        }

    def evidence(self, offset: Array, seed: int, workers: int) -> Array:
        """How much a rise of each weight helps, in standard errors."""
        rng = np.random.default_rng(seed)
        trials = [self._trial(rng) for _ in range(self.tuning.batch // 2)]
        outcomes = np.array(in_threads(partial(self._play, offset), trials, workers))
        leads, luck = outcomes[:, 0], outcomes[:, 1:]
        leads = leads - luck @ np.linalg.lstsq(luck, leads)[0]
        changes = np.array([trial.change for trial in trials])
        found: Array = changes.T @ leads / (np.linalg.norm(changes, axis=0) * leads.std() + 1e-9)
        return found

    def _trial(self, rng: np.random.Generator) -> Trial:
        changed = (rng.random(len(self.spreads)) < _CHANGED) & (self.spreads != 0)
        setups = self.varied if rng.random() < self.tuning.varied_share else self.named
        setup, seed = setups[rng.integers(len(setups))], int(rng.integers(2**62))
        return Trial(rng.standard_normal(len(changed)) * changed, setup, seed)

    def _play(self, offset: Array, trial: Trial) -> Array:
        """The lead of the copy with the change, over a game from each side, and then its luck."""
        a, b = (self._player(offset + sign * trial.change) for sign in (1, -1))
        cap = round_cap(self.registry.spec, None, [trial.setup])
        pairing = Pairing(self.registry, a, b, {"": trial.setup}, cap, trial.seed, swap=True)
        games, parts = Games(self.registry, [trial.setup], 1, cap), []
        for result in pairing.play_in(games, [1, 2]):
            lead = (2 * result.score - 1) * (1 - self.tuning.round_cost * result.outcome.rounds)
            parts.append(np.r_[lead, (1 - 2 * result.a_side) * games.states["dice"]["luck"][0]])
        total: Array = np.sum(parts, axis=0)
        return total

    def _player(self, offset: Array) -> Player:
        hard = agent_settings(self.registry.spec.name).hard
        weights = network.flatten(self.changed(offset), hard.temperature, hard.reach)
        return Player("trial", POLICY, weights=weights, actions=DETAILED)
