"""What guides a search: the scripts for `lookahead`, and the policy and its value for the rest."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import Checkpoint
from petrograd.agents.search.rollouts import RolloutEnds
from petrograd.agents.settings import Skill, agent_settings
from petrograd.envs.batch.players import POLICY, AgentSource, Player
from petrograd.envs.core.actions import ASSESSED, BASIC, DETAILED, offered
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.decorators import bulk_entry
from petrograd.envs.core.jit.structs import Array, as_bytes
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.registry import game_spec

_VARIANTS = 6  # of each plan
_SPREAD = 1.0  # of the logarithm of the factor on each of a variant's weights


class ScriptPrior:
    """Asks several plans, and variants of each, what they would do."""

    def __init__(self, registry: AgentSource, plans: Sequence[Array]) -> None:
        self.player, self._registry = registry.player("script"), registry
        variants = [_varied(plan, number) for number, plan in enumerate([*plans] * _VARIANTS)]
        # For each side: its own plan, and then the others.
        self._plans = [
            np.concatenate([as_bytes(plan) for plan in (own, *plans, *variants)])
            for own in self.player.plans or ()
        ]
        self._judgement = _judgement(registry.spec.name)

    def propose(self, game: Game, seed: int, salt: int) -> dict[int, float]:
        scripts, engine = self._registry.scripts, self._registry.spec.engine
        plans = self._plans[game.state.side].view(scripts.PLAN)[:, 0]
        seeds, choices = salt + np.arange(len(plans)), np.zeros(len(plans), np.int64)
        seeds[0] = seed
        state, rules = game.state_array.view(engine.STATE), game.setup.rules.view(engine.RULES)
        _make_poll(scripts)(state, rules, plans, seeds, choices)
        favourite, *others = choices.tolist()
        votes = Counter(others).most_common()
        return dict.fromkeys([favourite, *(action for action, _ in votes)], 0.0)

    def worth(self, ends: RolloutEnds) -> Array:
        judged = self._judgement.any()
        guess = np.tanh(ends.summary @ self._judgement) if judged else ends.advantage
        return np.where(ends.over, ends.result, guess)


@cache
def _make_poll(scripts: Any) -> Callable[..., None]:
    @bulk_entry
    def poll(state: Array, rules: Array, plans: Array, seeds: Array, choices: Array) -> None:
        """Each plan's choice. A call for each would cost Python fifty times as much."""
        for i in range(len(plans)):
            choices[i] = scripts.choose(state[0], rules[0], plans[i], seeds[i])

    return poll


def _judgement(game: str) -> Array:
    """A weight for each figure of the summary."""
    names = game_spec(game).features.summary
    weights = np.zeros(len(names))
    for name, weight in agent_settings(game).judgement.items():
        weights[names.index(name)] = weight
        if name.startswith("own_"):
            weights[names.index(name.replace("own_", "enemy_"))] = -weight
    return weights


def _varied(plan: Array, number: int) -> Array:
    """A plan with each of its weights made larger or smaller."""
    varied = plan.copy()
    fields = [("", varied)]
    while fields:
        name, field = fields.pop()
        fields += [(inner, field[inner]) for inner in field.dtype.names or ()]
        if field.dtype.kind == "f":
            generator = np.random.default_rng(derive_seed(number, name))
            field *= generator.lognormal(0, _SPREAD, field.shape)
    return varied


def weights_for_skill(checkpoint: Checkpoint, skill: Skill) -> Array:
    """The weights that play a policy with this skill."""
    names, tensors = checkpoint.card["features"]["candidate"], dict(checkpoint.tensors)
    heeded = [not any(fnmatchcase(name, pattern) for pattern in skill.overlooks) for name in names]
    tensors["candidate_scale"] = tensors["candidate_scale"] * heeded
    return network.flatten(tensors, skill.temperature, skill.reach, skill.opening, skill.book)


class PolicyPrior:
    """Proposes the policy's likeliest candidates, and judges by its value network."""

    def __init__(self, file: Path, checkpoint: Checkpoint, skill: Skill) -> None:
        self._tensors = tensors = checkpoint.tensors
        self.card = checkpoint.card
        try:
            self._shaping = float(checkpoint.card["settings"]["shaping"])
            self.value(tensors["summary_mean"][None])
        except (KeyError, IndexError, TypeError, ValueError):
            raise InputError(
                f"{file}: a search needs the value network and the settings that "
                "`petrograd train` stores"
            ) from None
        self._weights = weights_for_skill(checkpoint, skill)
        if checkpoint.actions not in (BASIC, ASSESSED, DETAILED):
            raise InputError(f"{file}: a search needs a policy for the assessed actions")
        weights, actions = network.flatten(tensors), checkpoint.actions
        self.player = Player("policy", POLICY, weights=weights, checkpoint=file, actions=actions)

    def propose(self, game: Game, seed: int, salt: int) -> dict[int, float]:
        """An action's doubt is how far it scores below the likeliest. The favourite has none."""
        count, scratch = (
            offered(game.state, self.player.actions),
            np.empty(network.SCRATCH, np.float32),
        )
        seen = game.features(game.state.side, self.player.actions)
        favourite = network.best(self._weights, *seen, count, scratch, salt, 0, game.round == 1)
        doubts = scratch[:count].max() - scratch[:count]
        doubts[favourite] = 0
        likeliest = np.argsort(doubts, kind="stable")
        return {action: float(doubts[action]) for action in [favourite, *likeliest.tolist()]}

    def scores(self, game: Game) -> Array:
        """The logits of the candidates that the policy knows."""
        count = offered(game.state, self.player.actions)
        scratch = np.empty(network.SCRATCH, np.float32)
        seen = game.features(game.state.side, self.player.actions)
        network.best(self._weights, *seen, count, scratch, 0, 0, False)
        return scratch[:count]

    def standing(self, game: Game) -> float:
        """The position's `worth` to the side that decides, scaled to lie from -1 to 1."""
        side = int(game.state.side)
        advantage = game.spec.engine.advantage(game.state, game.rules) * (1 - 2 * side)
        summary, _ = game.features(side, self.player.actions)
        worth = self.value(summary[None]).item() + self._shaping * advantage
        return float(min(1.0, max(-1.0, worth / (1 + self._shaping))))

    def worth(self, ends: RolloutEnds) -> Array:
        """The shaped return to come, with the shaping so far added back."""
        ongoing = self.value(ends.summary) + self._shaping * ends.advantage
        return np.where(ends.over, (1 + self._shaping) * ends.result, ongoing)

    def value(self, summary: Array) -> Array:
        """The value network's estimate for each row, at a decision of the side that sees it."""
        values: Array = self._layers(summary)[-1].reshape(len(summary))
        return values

    def evidence(self, summary: Array, advantage: Array) -> Array:
        """What tells of the chance of winning: the standing, and the value's last hidden layer."""
        *_, hidden, value = self._layers(summary)
        standing = (value[:, 0] + self._shaping * advantage) / (1 + self._shaping)
        curves = [standing, np.tanh(4 * standing), standing**3, advantage, np.ones(len(value))]
        return np.column_stack([*curves, hidden])

    def _layers(self, summary: Array) -> list[Array]:
        tensors, means = self._tensors, self._tensors["summary_mean"]
        signals = [(summary[:, : len(means)] - means) * tensors["summary_scale"]]
        for layer in itertools.count():
            signal = (
                signals[-1] @ tensors[f"value.{layer}.weight"].T + tensors[f"value.{layer}.bias"]
            )
            if f"value.{layer + 1}.weight" not in tensors:
                break
            signals.append(np.maximum(signal, 0))
        return [*signals, signal]
