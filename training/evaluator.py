"""Scores a policy against the yardstick, as it would play in a match."""

from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean
from typing import Any

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.policy import network
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import summarize
from petrograd.envs.batch.games import round_cap
from petrograd.envs.batch.interrupts import in_threads
from petrograd.envs.batch.players import POLICY, PYTHON, Player
from petrograd.envs.core.actions import DETAILED
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.training.settings import Settings


class Evaluator:
    """Every evaluation of a run plays the same seeds, which neither training nor a match uses."""

    def __init__(self, registry: AgentRegistry, settings: Settings, scenarios: list[str]) -> None:
        spec = registry.spec
        setups = registry.setups(scenarios, settings.changes)
        cap = round_cap(spec, settings.max_rounds, setups.values())
        seed = derive_seed("judge", settings.seed)
        script, yardstick = registry.player("script"), registry.player(settings.yardstick)
        self._pairing = Pairing(registry, script, yardstick, setups, cap, seed, swap=True)
        self._side = spec.side_names.index(settings.side)
        self._threads = 1 if yardstick.kind == PYTHON else settings.workers

    def game_length(self) -> float:
        """About how many decisions a side makes in a game."""
        results = self._play(self._pairing, 2 * len(self._pairing.setups))
        return max(1, fmean(result.outcome.decisions[result.a_side] for result in results))

    def score(
        self, tensors: Mapping[str, Array], games: int, opponent: Player | None = None
    ) -> dict[str, Any]:
        """The metrics of a match against `opponent`, or else the yardstick."""
        policy = Player("policy", POLICY, weights=network.flatten(tensors), actions=DETAILED)
        results = self._play(replace(self._pairing, a=policy, b=opponent or self._pairing.b), games)
        return summarize(self._pairing.registry.spec, results)

    def _play(self, pairing: Pairing, games: int) -> list[Result]:
        both = self._side == 2
        numbers = range(1, games + 1) if both else pairing.numbers(self._side, games)
        shares = [numbers[start :: self._threads] for start in range(self._threads)]
        played = in_threads(lambda share: list(pairing.play(share)), shares, self._threads)
        return sorted((result for part in played for result in part), key=lambda r: r.number)
