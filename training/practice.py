"""What a run plays: its scenarios, its opponents and its batch of games."""

from petrograd.agents.roster import Roster
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.scenarios import Scenario, load_setups
from petrograd.training.settings import Settings
from petrograd.training.vec_env import GameVecEnv


class Practice:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.roster = roster = Roster(settings.game)
        self.scenarios = settings.scenario or list(roster.spec.training_scenarios)
        scripts = roster.training_scripts()
        others = dict.fromkeys(scripts, (1 - settings.script_share) / len(scripts))
        self.opponents = settings.opponents or {"script": settings.script_share, **others}
        for agent in (settings.teacher, settings.yardstick, *self.opponents):
            name = roster.player(agent).name
            if name.startswith("script:") and name not in scripts:
                raise InputError(f"{name} is held out: it measures agents, and trains none")
        self._setups = load_setups(
            roster.spec, [*self.scenarios, *self._varied()], settings.changes
        )

    def batch(self, size: int, taught: bool = False) -> GameVecEnv:
        settings = self._settings
        env = GameVecEnv(
            self.roster,
            size,
            side=settings.side,
            opponent=self.opponents,
            _setups=self._setups,
            max_rounds=settings.max_rounds,
            shaping=settings.shaping,
            teacher=settings.teacher if taught else None,
            board=False,
            threads=settings.workers,
        )
        if settings.varied:
            named = [(1 - settings.varied_share) / len(self.scenarios)] * len(self.scenarios)
            varied = [settings.varied_share / settings.varied] * settings.varied
            env.episodes.weigh_scenarios(named + varied)
        return env

    def _varied(self) -> list[Scenario]:
        vary = self.roster.spec.vary
        if vary is None and self._settings.varied:
            raise InputError(f"varied: {self.roster.spec.name} has no generator of scenarios")
        return [vary(number) for number in range(self._settings.varied)] if vary else []
