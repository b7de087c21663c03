"""What a run plays: its scenarios, its opponents and its batch of games."""

from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.core.actions import DETAILED
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.io.inputs import Inputs
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document, Setup
from petrograd.training.settings import Settings
from petrograd.training.vec_env import GameVecEnv

_GAMES_PER_BATCH = 256  # so many fit in a core's cache, and outweigh a step's Python


def generated_setups(registry: AgentRegistry, count: int, changes: Document) -> list[Setup]:
    if not count:
        return []
    if (vary := registry.spec.vary) is None:
        raise InputError(f"varied: {registry.spec.name} has no generator of scenarios")
    return list(registry.setups([vary(number) for number in range(count)], changes).values())


class EnvSetup:
    def __init__(self, settings: Settings, inputs: Inputs | None = None) -> None:
        self._settings = settings
        self.registry = registry = PinnedRegistry(settings.game, inputs)
        self.scenarios = settings.scenario or list(registry.spec.training_scenarios)
        scripts = registry.training_scripts()
        others = dict.fromkeys(scripts, (1 - settings.script_share) / len(scripts))
        self.opponents = settings.opponents or {"script": settings.script_share, **others}
        for agent in (settings.teacher, settings.yardstick, *self.opponents):
            name = registry.player(agent).name
            if name.startswith("script:") and name not in scripts:
                raise InputError(f"{name} is held out: it measures agents, and trains none")
        columns = Names("column", registry.spec.features.for_actions(DETAILED).candidate)
        with error_context("prior"):
            settings.prior = {columns.proper(name): odds for name, odds in settings.prior.items()}
        self.named = registry.setups(self.scenarios, settings.changes)
        self._generated = generated_setups(registry, settings.varied, settings.changes)

    def batches(self, games: int, taught: bool = False) -> list[GameVecEnv]:
        """`games` in equal parts, one for each collector. They share the varied scenarios out."""
        parts = max(n for n in range(1, max(1, games // _GAMES_PER_BATCH) + 1) if games % n == 0)
        threads = max(1, self._settings.workers // parts)
        return [
            self._batch(
                games // parts, self._generated[n::parts] or self._generated, taught, threads
            )
            for n in range(parts)
        ]

    def _batch(self, size: int, varied: list[Setup], taught: bool, threads: int) -> GameVecEnv:
        settings, named = self._settings, self.named
        env = GameVecEnv(
            self.registry,
            size,
            side=settings.side,
            opponent=self.opponents,
            _setups=named | {f"varied {n}": setup for n, setup in enumerate(varied)},
            max_rounds=settings.max_rounds,
            shaping=settings.shaping,
            teacher=settings.teacher if taught else None,
            actions="detailed",
            board=False,
            threads=threads,
        )
        if varied:
            shares = [(1 - settings.varied_share) / len(named)] * len(named)
            shares += [settings.varied_share / len(varied)] * len(varied)
            env.episodes.weigh_scenarios(shares)
        return env
