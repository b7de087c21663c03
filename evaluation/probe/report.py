"""From a probe's notebook to its report, and to the figures of `--json`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from petrograd.agents.behaviours import conduct
from petrograd.agents.behaviours.interface import GAMES_WATCHED, listed
from petrograd.agents.policy.checkpoint import SUFFIX
from petrograd.envs.core.io.atomic_io import make_folder, write_atomically
from petrograd.evaluation.probe.balance import Balance, balance_findings
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import Finding
from petrograd.evaluation.probe.matchups import Strategy, drawn, pairing_of
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.report import (
    Effects,
    Grid,
    Replays,
    Report,
    Section,
    Table,
    conduct_sections,
    drafting,
    typical_games,
    write_report,
)
from petrograd.evaluation.report.output import file_name

_TOPICS = {
    "causes": ("Changes to the scenario", "change in the score of {first}"),
    "purchases": ("A side that buys it, against one that does not", "the buyer's lead on 0.5"),
    "behaviours": ("Behaviours forbidden", "change in that side's score"),
    "rules": ("Other rules", "change in the score of {first}"),
}
_ENOUGH_TO_DESCRIBE = 20  # games
_UNCORRECTED = "Intervals are 95%, each by itself: among many, one in twenty misses."
_AGENTS = "Every figure is for these agents. People, or stronger agents, may play otherwise."


def write_probe(
    lab: Runner, table: CrossPlay, balances: list[Balance], folder: Path, facts: Mapping[str, Any]
) -> dict[str, Any]:
    """A probe cannot resume, so one that is stopped leaves its folder free for the next."""
    with drafting(folder) as draft:
        return _write(lab, table, balances, draft, facts, folder / "report.html")


def _write(
    lab: Runner,
    table: CrossPlay,
    balances: list[Balance],
    folder: Path,
    facts: Mapping[str, Any],
    page: Path,
) -> dict[str, Any]:
    found = sorted([*balance_findings(lab, balances), *lab.findings], key=lambda f: -f.effect)
    found = [*_without_repeats(found), _searched(lab, table)]
    setup = lab.setup(table.document)
    watched = {
        f"best of {balance.among}": (setup, conduct(lab.spec, setup, balance.seen.tally))
        for balance in reversed(balances)
    }
    data = {
        **facts,
        "seed": lab.seed,
        "report": str(page),
        "findings": [finding.text for finding in found],
        "details": [finding._asdict() for finding in found],
        **(balances[-1].seen.figures() if balances else {}),
        "games": lab.budget.played,
        "strategies": _strategies(lab, table, balances, folder),
        "conduct": {label: seen["sides"] for label, (_, seen) in watched.items()},
        "searched": dict(lab.searched),
        "caveats": lab.caveats,
    }
    sections = [
        *_cross_play(lab, table, data["strategies"]),
        *_tests(lab),
        *conduct_sections(watched, lab.spec),
        *_replays(balances),
    ]
    changes = ", ".join(f"{key} = {value}" for key, value in facts["changes"].items())
    shown = {**facts, "changes": changes or "none", "seed": lab.seed, "budget": str(lab.budget)}
    title, limits = f"Probe of {facts['game']}", [*lab.caveats, _AGENTS, _UNCORRECTED]
    write_report(folder, Report("probe", title, data["findings"], shown, limits, sections, data))
    return data


def _without_repeats(found: list[Finding]) -> list[Finding]:
    """That no strategy dominates is said once, of the strongest agents, and only if none does."""
    denials = [finding for finding in found if finding.kind == "no strategy"]
    refuted = any(finding.kind in ("strategy", "unit") for finding in found)
    return [finding for finding in found if finding not in denials[: None if refuted else -1]]


def _searched(lab: Runner, table: CrossPlay) -> Finding:
    counts = [f"{what} ({count:,})" for what, count in lab.searched.items() if count]
    rows, columns = map(len, table.strategies)
    what = listed([f"a table of {rows} by {columns} strategies", *counts])
    text = f"Searched, in {lab.budget.played:,} games: {what}. "
    text += " ".join([*lab.caveats, "A probe cannot prove that nothing else exists."])
    return Finding("searched", "", 0.0, text)


def _strategies(
    lab: Runner, table: CrossPlay, balances: list[Balance], folder: Path
) -> dict[str, list[dict[str, Any]]]:
    """Networks that the probe trained are written beside the report."""
    conducts = {
        (side, name): lab.words.describe(lab.setup(table.document), tally, side)
        for balance in balances
        for (side, name), tally in balance.seen.tallies.items()
        if tally[GAMES_WATCHED] >= _ENOUGH_TO_DESCRIBE
    }
    listing: dict[str, list[dict[str, Any]]] = {}
    for side, name in enumerate(lab.spec.sides):
        weights = table.weights(side).tolist() if table.cells else []
        listing[name] = [
            {
                "name": strategy.name,
                "weight": weight,
                "recipe": _recipe(strategy, folder),
                "conduct": conducts.get((side, strategy.name), []),
            }
            for strategy, weight in zip(table.strategies[side], weights, strict=True)
        ]
    return listing


def _recipe(strategy: Strategy, folder: Path) -> str:
    if strategy.trained and strategy.checkpoint:
        file = f"networks/{file_name(strategy.name)}{SUFFIX}"
        make_folder(folder / "networks")
        write_atomically(folder / file, strategy.checkpoint)
        return f"trained by PPO: {file}"
    steps = []
    for ploy in strategy.ploys:
        knobs = ", ".join(f"{name} = {value:g}" for name, value in ploy.knobs.items())
        steps.append(ploy.doing if ploy.designed else knobs)
    return "; ".join([strategy.origin, *steps])


def _cross_play(lab: Runner, table: CrossPlay, strategies: Mapping[str, Any]) -> list[Section]:
    if not table.cells:
        return []
    rows, columns = ranked = [table.best(side, len(table.strategies[side])) for side in range(2)]
    cells = [[table.cells[row, column].figures() for column in columns] for row in rows]
    names = [[strategy.name for strategy in side] for side in ranked]
    note = "The strongest come first. These games chose them, so their cells flatter them."
    title = f"The score of {lab.words.SIDES[0]}"
    grid = Grid("cross-play", title, *lab.spec.sides, names[0], names[1], cells, note)
    lines = [
        (side, entry["name"], entry["weight"], entry["recipe"], " ".join(entry["conduct"]))
        for side, listing in strategies.items()
        for entry in sorted(listing, key=lambda entry: -entry["weight"])
        if entry["weight"] or entry["recipe"] != entry["name"]
    ]
    headings = ("side", "strategy", "weight", "made from", "what it does")
    note = "The weights are the equilibrium's. Shipped agents that it never plays are left out."
    return [Section("Cross-play", [grid, Table("strategies", "Strategies", headings, lines, note)])]


def _tests(lab: Runner) -> list[Section]:
    parts = [
        Effects(topic, title, axis.format(first=lab.words.SIDES[0]), lab.tests[topic])
        for topic, (title, axis) in _TOPICS.items()
        if topic in lab.tests
    ]
    text = "Each was played on fresh seeds. A grey interval includes zero."
    return [Section("What was tested", parts, text)] if parts else []


def _replays(balances: list[Balance]) -> list[Section]:
    """Games between the equilibrium's commonest pair."""
    if not balances:
        return []
    _, trial, deal, seen = balances[-1]
    pairs = [drawn(deal, trial, result.number) for result in seen.results]
    pair = max(dict.fromkeys(pairs), key=pairs.count)
    results = [result for result, own in zip(seen.results, pairs, strict=True) if own == pair]
    games = typical_games(pairing_of(deal, trial, *pair), results)
    return [Section("Typical games", [Replays("typical", "Between the best strategies", games)])]
