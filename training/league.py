"""A league: the scripts, past selves and exploiters, met more often the harder they are."""

from collections.abc import Iterable, Mapping
from typing import Any

from petrograd.agents.policy import network
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.players import LEARNER, POLICY, Player
from petrograd.envs.core.actions import DETAILED
from petrograd.envs.core.jit.structs import Array
from petrograd.training.progress import Progress
from petrograd.training.run_folder import RunFolder
from petrograd.training.settings import Settings

_SELF = Player("self", LEARNER, actions=DETAILED)
_TEMPERATURE = 0.4  # members vary their play, and lose little strength by it
_MEMORY = 300  # games over which a score against one opponent fades
_LEAST_HARDNESS = 0.02  # a beaten opponent is still met, so that beating it is not forgotten


def frozen_player(name: str, tensors: Mapping[str, Array]) -> Player:
    return Player(name, POLICY, weights=network.flatten(tensors, _TEMPERATURE), actions=DETAILED)


class League:
    """Its members are files in the run's folder, and their scores are part of its progress."""

    def __init__(
        self,
        registry: AgentRegistry,
        fixed: Mapping[str, float],
        settings: Settings,
        progress: Progress,
        folder: RunFolder,
    ) -> None:
        self._settings, self._progress, self._folder = settings, progress, folder
        self._fixed = {registry.player(name): weight for name, weight in fixed.items()}
        self._members = [frozen_player(n, folder.read(folder.member(n))) for n in progress.members]

    def add_member(self, name: str, tensors: Mapping[str, Array]) -> None:
        self._folder.write_member(name, tensors)
        self._progress.members.append(name)
        self._members.append(frozen_player(name, tensors))

    def record(self, endings: Iterable[Mapping[str, Any]]) -> None:
        scores = self._progress.league_scores
        for ending in endings:
            before = scores.get(ending["opponent"], 0.5)
            scores[ending["opponent"]] = before + (ending["score"] - before) / _MEMORY

    def mix(self) -> dict[Player, float]:
        """Whom to meet, and how often. Each group keeps its share; within it, hardness decides."""
        fixed_share = self._settings.league_script_share
        past_share = (1 - fixed_share) * (1 - self._settings.league_self_share)
        past = self._shared(past_share, dict.fromkeys(self._members, 1.0))
        own = {_SELF: max(0.0, 1 - fixed_share - sum(past.values()))}
        return self._shared(fixed_share, self._fixed) | past | own

    def _shared(self, share: float, priors: Mapping[Player, float]) -> dict[Player, float]:
        scores = self._progress.league_scores
        weights = {
            player: prior * ((1 - scores.get(player.name, 0.5)) ** 2 + _LEAST_HARDNESS)
            for player, prior in priors.items()
        }
        total = sum(weights.values())
        return {player: share * weight / total for player, weight in weights.items()}
