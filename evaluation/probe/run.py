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
from petrograd.evaluation.probe.matchups import Matchup, Strategy, pure, warm_up
from petrograd.evaluation.probe.ppo_responses import search_by_ppo
from petrograd.evaluation.probe.purchases import try_purchases
from petrograd.evaluation.probe.report import write_probe
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.probe.script_responses import search_scripts, starting
from petrograd.evaluation.probe.unused_rules import try_rules
from petrograd.evaluation.report import claim_folder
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
    """Search for what dominates a game, and return the figures of `petrograd probe --json`.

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
        lab = Runner(registry, cap, seed, budget, pool)
        lab.on_progress = on_progress
        lab.caveats += registry.spec.cautions(setup)
        run = _Run(lab, setup.document, networks, say)
        run.finish()
        facts = {"game": registry.spec.name, "scenario": name, "changes": dict(changes or {})}
        return write_probe(lab, run.table, run.balances, folder, facts)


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
        self, lab: Runner, document: Document, networks: list[Strategy], say: Callable[[str], None]
    ) -> None:
        self.lab, self.networks, self.say = lab, networks, say
        self.table = CrossPlay(lab, document)
        self.scripts = [starting(lab, name) for name in lab.registry.about() if "script:" in name]
        self.leads: list[list[StrategyVariant]] = [[], []]
        self.suspects: list[Suspect] = []
        self.balances: list[Balance] = []
        self.causes: list[causes.Cause] = []

    def finish(self) -> None:
        lab, budget = self.lab, self.lab.budget
        script = pure(starting(lab, "script"))
        trial = Matchup(self.table.document, (script, script))
        warm_up(lab.spec.name)
        budget.start()
        if budget.minutes:
            with suppress(BudgetSpent):
                lab.play([trial], 20)  # for the pace
        stages: list[tuple[str, float, Callable[[float], None]]] = [
            ("playing the scripts against each other", 9, self.cross_play),
            *[("testing what is worth buying", 20, self.purchases)] * lab.words.BUYS,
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
            lab.caveats.append("The budget was too small for networks: only scripts played.")
        for n, (doing, weight, stage) in enumerate(stages):
            self.say(f"{doing.capitalize()}...")
            try:
                stage(budget.left() * weight / sum(weight for _, weight, _ in stages[n:]))
            except BudgetSpent:
                lab.caveats.append(f"The budget ran out while {doing}.")
                if not self.table.cells:
                    return

    def cross_play(self, allowance: float) -> None:
        self.table.add(self.scripts, self.scripts, 0.75 * allowance)
        self.table.sharpen(0.25 * allowance)

    def purchases(self, allowance: float) -> None:
        self.leads, self.suspects = try_purchases(self.lab, self.table.equilibrium(), allowance)

    def search(self, allowance: float) -> None:
        search_scripts(self.lab, self.table, self.leads, allowance)

    def balance(self, allowance: float) -> None:
        self.balances.append(measure_balance(self.lab, self.table, "scripts", allowance))

    def find_causes(self, allowance: float) -> None:
        seen = self.balanced().seen
        leads = self.suspects if causes.is_troubled(seen) else []
        self.causes = causes.find_causes(self.lab, self.table, seen, leads, allowance)

    def dominance(self, allowance: float) -> None:
        dominance.judge_dominance(self.lab, self.table, allowance)

    def habits(self, allowance: float) -> None:
        balance = self.balanced()
        dominance.forbid_habits(self.lab, balance.trial, balance.seen.tally, allowance)

    def rules(self, allowance: float) -> None:
        """After any repairs, since nothing matters in a game that one side always wins."""
        balance = self.balanced()
        if self.causes or not causes.is_troubled(balance.seen):
            trial = self.causes[-1].trial if self.causes else balance.trial
            try_rules(self.lab, trial, balance.seen.tally, bool(self.causes), allowance)

    def balanced(self) -> Balance:
        if not self.balances:
            raise BudgetSpent
        return self.balances[0]

    def learn(self, allowance: float) -> None:
        lab, table, left = self.lab, self.table, self.lab.budget.left
        scripts = len(table.strategies[0])
        if self.networks:
            lab.budget.forget_pace()
            table.add(self.networks, self.networks, 0.1 * allowance / _NETWORK_COST)
            table.sharpen(0.05 * left())
        search_by_ppo(lab, table, 0.6)
        if len(table.strategies[0]) == scripts:
            return
        balance = measure_balance(lab, table, "scripts and networks", 0.3 * left())
        self.balances.append(balance)
        lab.caveats.append("Purchases, habits and rules were tried among scripts only.")
        if self.causes:
            causes.recheck(lab, balance.trial, self.causes[0], 0.5 * left())
        else:  # networks may exploit what scripts do not
            causes.find_causes(lab, table, balance.seen, [], 0.6 * left(), ordinary=False)
        if not any(finding.kind == "strategy" for finding in lab.findings):
            self.dominance(0.8 * left())
