"""What guides a search: the scripts for `lookahead`, and the policy and its value for the rest."""

import itertools
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from petrograd.agents import network
from petrograd.agents.checkpoint import Checkpoint
from petrograd.agents.trials import Ends
from petrograd.agents.tuning import Skill
from petrograd.envs.batch.players import POLICY, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.records import Array
from petrograd.envs.registry import game_scripts

_VARIANTS = 6  # of each plan
_SPREAD = 0.7  # of the logarithm of the factor on each of a variant's weights
_WIN = 0.25  # what the result adds to the advantage, for the scripts
_DOUBT = 5.0  # a candidate that scores more than this below the policy's best gets no trial


class ScriptGuide:
    """Asks several plans, and variants of each, what they would do. Judges by the advantage."""

    def __init__(self, game: str, player: Player, plans: Sequence[Array]) -> None:
        self.player = player
        generator = np.random.default_rng(0)
        variants = [_varied(plan, generator) for plan in plans for _ in range(_VARIANTS)]
        self._game, self._plans = game, np.concatenate([*plans, *variants])

    def propose(self, game: Game, seed: int, salt: int) -> list[int]:
        assert self.player.plans is not None
        scripts, g, r = game_scripts(self._game), game._g, game._r
        favourite = scripts.choose(g, r, self.player.plans[g.side].view(scripts.PLAN)[0], seed)
        plans = enumerate(self._plans.view(scripts.PLAN))
        votes = Counter(scripts.choose(g, r, plan, salt + number) for number, plan in plans)
        return [favourite, *(action for action, _ in votes.most_common() if action != favourite)]

    def worth(self, ends: Ends) -> Array:
        worth: Array = ends.advantage + _WIN * ends.result
        return worth


def _varied(plan: Array, generator: np.random.Generator) -> Array:
    """A plan with each of its weights made larger or smaller."""
    varied = plan.copy()
    fields = [varied]
    while fields:
        field = fields.pop()
        fields += [field[name] for name in field.dtype.names or ()]
        if field.dtype.kind == "f":
            field *= generator.lognormal(0, _SPREAD, field.shape)
    return varied


class PolicyGuide:
    """Proposes the policy's likeliest candidates, and judges by its value network."""

    def __init__(self, file: Path, checkpoint: Checkpoint, skill: Skill) -> None:
        self._tensors = tensors = checkpoint.tensors
        try:
            self._shaping = float(checkpoint.card["settings"]["shaping"])
            self.value(tensors["summary_mean"][None])
        except (KeyError, IndexError, TypeError, ValueError):
            raise InputError(
                f"{file}: a search needs the value network and the settings that "
                "`petrograd train` stores"
            ) from None
        self._weights = network.flatten(tensors, skill.temperature, skill.reach)
        self.player = Player("policy", POLICY, weights=network.flatten(tensors), checkpoint=file)

    def propose(self, game: Game, seed: int, salt: int) -> list[int]:
        count, scratch = int(game._g.n_candidates), np.empty(network.SCRATCH, np.float32)
        seen = game._observe(game._g.side)
        favourite = network.best(self._weights, *seen, count, scratch, salt, 0)
        scores = scratch[:count]
        likeliest = np.argsort(-scores, kind="stable")[: (scores >= scores.max() - _DOUBT).sum()]
        return [favourite, *(action for action in likeliest.tolist() if action != favourite)]

    def worth(self, ends: Ends) -> Array:
        """The shaped return to come, with the shaping so far added back."""
        worth: Array = np.where(ends.over, ends.result, self.value(ends.summary))
        return worth + self._shaping * ends.advantage

    def value(self, summary: Array) -> Array:
        """The value network's estimate for each row, at a decision of the side that sees it."""
        tensors = self._tensors
        signal = (summary - tensors["summary_mean"]) * tensors["summary_scale"]
        for layer in itertools.count():
            signal = signal @ tensors[f"value.{layer}.weight"].T + tensors[f"value.{layer}.bias"]
            if f"value.{layer + 1}.weight" not in tensors:
                break
            signal = np.maximum(signal, 0)
        values: Array = signal.reshape(len(summary))
        return values
