"""A probe from start to end."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.games import round_cap
from petrograd.envs.batch.players import POLICY, SCRIPT
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import Scenario, load_setup, load_setups
from petrograd.envs.core.spec import Document
from petrograd.evaluation.match_file import agent_digest
from petrograd.evaluation.probe.balance import Balance, measure_balance
from petrograd.evaluation.probe.best_responses import search_by_ppo
from petrograd.evaluation.probe.budget import BudgetSpent, ProbeBudget
from petrograd.evaluation.probe.causes import confirm_edits, is_unbalanced, screen_edits
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.edits import edits_of
from petrograd.evaluation.probe.habits import forbid_habits
from petrograd.evaluation.probe.matchups import Matchup, Strategy, play, pure_mix, warm_up
from petrograd.evaluation.probe.own_changes import try_own_changes
from petrograd.evaluation.probe.progress import Progress
from petrograd.evaluation.probe.purchases import try_purchases
from petrograd.evaluation.probe.report import write_probe
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.probe.strategies import tell_strategy
from petrograd.evaluation.report.folder import claim_folder, close_folder
from petrograd.evaluation.workers.scheduler import Workers

_LEAST_FOR_NETWORKS = 10_000  # scripted games in the whole budget
_PILOTS = 8  # changes that are played first, to learn the pace


def run_probe(
    game: str,
    out: str | os.PathLike[str],
    *,
    minutes: float | None = None,
    games: int | None = None,
    agents: Sequence[str] | None = None,
    seed: int = 0,
    scenario: Scenario = None,
    changes: Mapping[str, Any] | None = None,
    against: Scenario = None,
    max_rounds: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    say: Callable[[str], None] = lambda line: None,
    on_progress: Callable[[float], None] = lambda used: None,
) -> dict[str, Any]:
    """Search for what dominates a game, and return the metrics of `petrograd probe --json`.

    :param out: a folder for the report. A probe that was stopped goes on there.
    :param minutes: the budget. Compiling is not counted.
    :param games: a budget in games instead, which repeats exactly with any workers.
    :param agents: networks to start from beside the scripts; by default `ppo`, if it ships.
    :param against: a base scenario. The probe then says which differences from it matter.
    :param say: called as each stage begins.
    :param on_progress: called with the share of the budget that is used.
    """
    registry, budget = AgentRegistry(game), ProbeBudget(minutes, games)
    setups = load_setups(registry.spec, scenario, changes)
    if len(setups) != 1:
        raise InputError("a probe takes one scenario")
    ((name, setup),) = setups.items()
    cap, networks = round_cap(registry.spec, max_rounds, [setup]), _networks(registry, agents)
    base = None if against is None else load_setup(registry.spec, against).document
    facts = {"game": registry.spec.name, "scenario": name, "changes": dict(changes or {})}
    settings = {"kind": "probe", **facts, "rules": setup.document, "against": base, "seed": seed}
    settings |= {"budget": str(budget), "cap": cap}
    settings |= {"agents": [agent_digest(network.player) for network in networks]}
    with Workers(workers, cluster) as pool, claim_folder(out, settings) as folder:
        runner = Runner(registry, cap, seed, budget, pool)
        runner.on_progress, runner.progress = on_progress, Progress(budget, folder)
        runner.caveats += registry.spec.cautions(setup)
        run = _Run(runner, setup.document, networks, base)
        run.finish(say)
        metrics = write_probe(runner, run.table, run.balances, folder, facts)
        close_folder(folder)
        runner.progress.discard()
        return metrics


def _networks(registry: AgentRegistry, names: Sequence[str] | None) -> list[Strategy]:
    networks = []
    for name in ["ppo"] * ("ppo" in registry.about()) if names is None else dict.fromkeys(names):
        player = registry.player(name)
        if player.kind == POLICY and player.checkpoint:
            networks.append(Strategy(name, player, Path(player.checkpoint).read_bytes()))
        elif player.kind != SCRIPT:  # the scripts take part anyway
            raise InputError(f"a probe starts from scripts and networks, and {name} is neither")
    return networks


class _Run:
    """Each stage has a weight, and gets that share of what the stages before it have left."""

    def __init__(
        self, runner: Runner, document: Document, networks: list[Strategy], base: Document | None
    ) -> None:
        self.runner, self.networks, self.narrowed = runner, networks, base is not None
        standard = runner.spec.standard_form(document)
        self.base = base or (standard if runner.is_valid(standard) else document)
        self.table = CrossPlay(runner, document)
        self.scripts = [
            runner.strategy(name) for name in runner.registry.about() if "script:" in name
        ]
        self.script = self.self_play(runner.strategy("script"))
        self.balances: list[Balance] = []

    def self_play(self, agent: Strategy) -> Matchup:
        return Matchup(self.table.document, (pure_mix(agent), pure_mix(agent)))

    def finish(self, say: Callable[[str], None]) -> None:
        runner = self.runner
        warm_up(runner.spec.name)
        for network in self.networks:  # to compile before the clock starts
            play(runner.settings._replace(cap=1), self.self_play(network), [1], watched=True)
        runner.budget.start()
        try:
            learns = runner.afford(1, [self.script], 20) >= _LEAST_FOR_NETWORKS
        except BudgetSpent:
            learns = False
        if not learns:
            runner.caveats.append("The budget was too small for networks: only scripts played.")
            self.networks = []
        stages = self.stages(learns)
        for n, (description, weight, stage) in enumerate(stages):
            say(f"{description.capitalize()}...")
            try:
                stage(weight / sum(weight for _, weight, _ in stages[n:]))
            except BudgetSpent:
                runner.caveats.append(f"The budget ran out while {description}.")
                if not self.balances:
                    return

    def stages(self, learns: bool) -> list[tuple[str, float, Callable[[float], None]]]:
        differs = self.narrowed or self.base != self.table.document
        stages: list[tuple[str, float, Callable[[float], None]]] = [
            ("playing the scripts against each other", 4 if learns else 15, self.cross_play),
            ("trying each difference from the base", 50 * differs, self.own_changes),
            (
                "testing what is worth buying",
                6 * bool(self.runner.behaviours.purchases),
                self.purchases,
            ),
            ("forbidding habits", 3, self.habits),
            ("adding networks, and training best responses", 35 * learns, self.learn),
            ("trying changes to every key", 35 * (not self.narrowed), self.find_causes),
            ("testing the strongest strategies", 10, self.strategies),
        ]
        return [stage for stage in stages if stage[1]]

    def cross_play(self, share: float) -> None:
        runner, allowance = self.runner, share * self.runner.budget.left()
        self.table.add(self.scripts, self.scripts, 0.4 * allowance)
        self.table.refine(0.15 * allowance)
        self.balances.append(measure_balance(runner, self.table, "scripts", 0.45 * allowance))

    def own_changes(self, share: float) -> None:
        agents = [self.script, *map(self.self_play, self.networks)]
        try_own_changes(self.runner, self.base, agents, self.runner.afford(share, agents))

    def purchases(self, share: float) -> None:
        matchup = self.balances[0].matchup
        try_purchases(self.runner, matchup, self.runner.afford(share, [matchup]))

    def habits(self, share: float) -> None:
        _, matchup, _, sample = self.balances[0]
        forbid_habits(self.runner, matchup, sample.stats, self.runner.afford(share, [matchup]))

    def learn(self, share: float) -> None:
        runner, table, scripts = self.runner, self.table, len(self.scripts)
        allowance = runner.afford(
            share, [self.self_play(n) for n in self.networks] or [self.script]
        )
        if self.networks:
            table.add(self.networks, self.networks, 0.1 * allowance)
        search_by_ppo(runner, table, 0.75 * share)
        if len(table.strategies[0]) > scripts:
            among = "scripts and networks"
            self.balances.append(measure_balance(runner, table, among, 0.15 * allowance))
            runner.caveats.append("Purchases and habits were tried among scripts only.")

    def find_causes(self, share: float) -> None:
        """Scripts screen the changes, since they are quick, unless they see the game otherwise."""
        runner, scripts, best = self.runner, self.balances[0], self.balances[-1]
        if runner.remedies or not is_unbalanced(best.sample):
            return
        agree = (scripts.sample.score() > 0.5) == (best.sample.score() > 0.5)
        screen = scripts if agree and is_unbalanced(scripts.sample) else best
        edits = edits_of(
            self.table.document, runner.spec.spell_out(runner.setup(self.table.document))
        )
        pilots = [screen.matchup.with_scenario(edit.document) for edit in edits[:_PILOTS]]
        finalists = screen_edits(runner, screen, edits, runner.afford(0.75 * share, pilots))
        rest = 0.25 * share / (1 - 0.75 * share)
        confirm_edits(runner, best.matchup, finalists, runner.afford(rest, [best.matchup]))

    def strategies(self, share: float) -> None:
        allowance = self.runner.afford(share, [self.table.equilibrium()])
        for side in range(2):
            tell_strategy(self.runner, self.table, side, 0.45 * allowance)
