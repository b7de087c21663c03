"""A probe from start to end."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from petrograd.agents.behaviours.interface import StrategyVariant, Suspect
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.games import round_cap
from petrograd.envs.batch.players import POLICY, SCRIPT
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import Scenario, load_setups
from petrograd.envs.core.spec import Document
from petrograd.evaluation.probe import causes, dominance
from petrograd.evaluation.probe.balance import Balance, measure_balance
from petrograd.evaluation.probe.budget import BudgetSpent, ProbeBudget
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.matchups import Matchup, Strategy, pure_mix, warm_up
from petrograd.evaluation.probe.ppo_responses import search_by_ppo
from petrograd.evaluation.probe.purchases import try_purchases
from petrograd.evaluation.probe.report import write_probe
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.probe.script_responses import script_strategy, search_scripts
from petrograd.evaluation.probe.unused_rules import try_rules
from petrograd.evaluation.report.folder import claim_folder, staging_folder
from petrograd.evaluation.workers.scheduler import Workers

_LEAST_FOR_NETWORKS = 10_000  # scripted games in the whole budget
_NETWORK_COST = 4  # a game of theirs, in scripted ones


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
    max_rounds: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    say: Callable[[str], None] = lambda line: None,
    on_progress: Callable[[float], None] = lambda used: None,
) -> dict[str, Any]:
    """Search for what dominates a game, and return the metrics of `petrograd probe --json`.

    :param out: a new folder for the report.
    :param minutes: the budget. Compiling is not counted.
    :param games: a budget in games instead, which repeats exactly with any workers.
    :param agents: networks to start from beside the scripts; by default `ppo`, if it ships.
    :param say: called as each stage begins.
    :param on_progress: called with the share of the budget that is used.
    """
    registry, budget = AgentRegistry(game), ProbeBudget(minutes, games)
    setups = load_setups(registry.spec, scenario, changes)
    if len(setups) != 1:
        raise InputError("a probe takes one scenario")
    ((name, setup),) = setups.items()
    cap, networks = round_cap(registry.spec, max_rounds, [setup]), _networks(registry, agents)
    with Workers(workers, cluster) as pool, claim_folder(out) as folder:
        runner = Runner(registry, cap, seed, budget, pool)
        runner.on_progress = on_progress
        runner.caveats += registry.spec.cautions(setup)
        run = _Run(runner, setup.document, networks, say)
        run.finish()
        facts = {"game": registry.spec.name, "scenario": name, "changes": dict(changes or {})}
        with staging_folder(folder) as staged:  # it cannot resume, so a stop leaves the folder free
            return write_probe(runner, run.table, run.balances, staged, facts)


def _networks(registry: AgentRegistry, names: Sequence[str] | None) -> list[Strategy]:
    networks = []
    for name in ["ppo"] * ("ppo" in registry.about()) if names is None else dict.fromkeys(names):
        player = registry.player(name)
        if player.kind == POLICY and player.checkpoint:
            networks.append(Strategy(name, player, name, (), Path(player.checkpoint).read_bytes()))
        elif player.kind != SCRIPT:  # the scripts take part anyway
            raise InputError(f"a probe starts from scripts and networks, and {name} is neither")
    return networks


class _Run:
    """Each stage has a weight, and gets that part of what the stages before it have left."""

    def __init__(
        self,
        runner: Runner,
        document: Document,
        networks: list[Strategy],
        say: Callable[[str], None],
    ) -> None:
        self.runner, self.networks, self.say = runner, networks, say
        self.table = CrossPlay(runner, document)
        names = runner.registry.about()
        self.scripts = [script_strategy(runner, name) for name in names if "script:" in name]
        self.leads: list[list[StrategyVariant]] = [[], []]
        self.suspects: list[Suspect] = []
        self.balances: list[Balance] = []
        self.causes: list[causes.Cause] = []

    def finish(self) -> None:
        runner, budget = self.runner, self.runner.budget
        script = pure_mix(script_strategy(runner, "script"))
        matchup = Matchup(self.table.document, (script, script))
        warm_up(runner.spec.name)
        budget.start()
        if budget.minutes:
            with suppress(BudgetSpent):
                runner.play([matchup], 20)  # for the pace
        stages: list[tuple[str, float, Callable[[float], None]]] = [
            ("playing the scripts against each other", 9, self.cross_play),
            *[("testing what is worth buying", 20, self.purchases)]
            * bool(runner.behaviours.purchases),
            ("searching the scripts for best responses", 24, self.search),
            ("measuring the balance", 5, self.balance),
            ("looking for causes", 30, self.find_causes),
            ("testing the strongest strategy", 6, self.dominance),
            ("forbidding habits", 5, self.habits),
            ("trying other rules", 10, self.rules),
        ]
        if budget.left() >= _LEAST_FOR_NETWORKS:
            weight = 90 / (_NETWORK_COST if budget.games else 1)
            stages.append(("adding networks, and training more", weight, self.learn))
        else:
            runner.caveats.append("The budget was too small for networks: only scripts played.")
        for n, (description, weight, stage) in enumerate(stages):
            self.say(f"{description.capitalize()}...")
            try:
                stage(budget.left() * weight / sum(weight for _, weight, _ in stages[n:]))
            except BudgetSpent:
                runner.caveats.append(f"The budget ran out while {description}.")
                if not self.table.cells:
                    return

    def cross_play(self, allowance: float) -> None:
        self.table.add(self.scripts, self.scripts, 0.75 * allowance)
        self.table.refine(0.25 * allowance)

    def purchases(self, allowance: float) -> None:
        self.leads, self.suspects = try_purchases(self.runner, self.table.equilibrium(), allowance)

    def search(self, allowance: float) -> None:
        search_scripts(self.runner, self.table, self.leads, allowance)

    def balance(self, allowance: float) -> None:
        self.balances.append(measure_balance(self.runner, self.table, "scripts", allowance))

    def find_causes(self, allowance: float) -> None:
        baseline = self.balanced().sample
        leads = self.suspects if causes.is_unbalanced(baseline) else []
        self.causes = causes.find_causes(self.runner, self.table, baseline, leads, allowance)

    def dominance(self, allowance: float) -> None:
        dominance.check_dominance(self.runner, self.table, allowance)

    def habits(self, allowance: float) -> None:
        balance = self.balanced()
        dominance.forbid_habits(self.runner, balance.matchup, balance.sample.stats, allowance)

    def rules(self, allowance: float) -> None:
        """After any repairs, since nothing matters in a game that one side always wins."""
        balance = self.balanced()
        if self.causes or not causes.is_unbalanced(balance.sample):
            matchup = self.causes[-1].matchup if self.causes else balance.matchup
            try_rules(self.runner, matchup, balance.sample.stats, bool(self.causes), allowance)

    def balanced(self) -> Balance:
        if not self.balances:
            raise BudgetSpent
        return self.balances[0]

    def learn(self, allowance: float) -> None:
        runner, table, left = self.runner, self.table, self.runner.budget.left
        scripts = len(table.strategies[0])
        if self.networks:
            runner.budget.forget_pace()
            table.add(self.networks, self.networks, 0.1 * allowance / _NETWORK_COST)
            table.refine(0.05 * left())
        search_by_ppo(runner, table, 0.6)
        if len(table.strategies[0]) == scripts:
            return
        balance = measure_balance(runner, table, "scripts and networks", 0.3 * left())
        self.balances.append(balance)
        runner.caveats.append("Purchases, habits and rules were tried among scripts only.")
        if self.causes:
            causes.recheck(runner, balance.matchup, self.causes[0], 0.5 * left())
        else:  # networks may exploit what scripts do not
            causes.find_causes(runner, table, balance.sample, [], 0.6 * left(), ordinary=False)
        if not any(finding.kind == "strategy" for finding in runner.findings):
            self.dominance(0.8 * left())
