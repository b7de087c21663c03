"""From a probe's findings to its report, and to the metrics of `--json`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from petrograd.agents.behaviours import summarize_play
from petrograd.agents.behaviours.stats import GAMES_WATCHED
from petrograd.agents.policy.checkpoint import SUFFIX
from petrograd.envs.core.io.atomic_io import make_folder, write_atomically
from petrograd.envs.core.wording import join_words
from petrograd.evaluation.key_text import point_words
from petrograd.evaluation.probe.balance import Balance, balance_findings
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import Finding
from petrograd.evaluation.probe.matchups import Strategy, pairing_of, sample_strategies
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.report.behaviour_sections import play_sections
from petrograd.evaluation.report.folder import safe_stem, write_report
from petrograd.evaluation.report.parts import Effects, Grid, Replays, Report, Section, Table
from petrograd.evaluation.report.typical_games import typical_games

_TOPICS = {
    "changes": ("Differences from the base", "change in the score of {first}"),
    "causes": ("Changes to the scenario", "change in the score of {first}"),
    "purchases": ("A side that buys it, against one that does not", "the buyer's lead on 0.5"),
    "behaviours": ("Behaviours forbidden", "change in that side's score"),
}
_ENOUGH_TO_DESCRIBE = 20  # games
_UNCORRECTED = "Intervals are 95%, each by itself: among many, one in twenty misses."
_AGENTS = "Every figure is for these agents. People, or stronger agents, may play otherwise."


def write_probe(
    runner: Runner,
    table: CrossPlay,
    balances: list[Balance],
    folder: Path,
    facts: Mapping[str, Any],
) -> dict[str, Any]:
    found = sorted([*balance_findings(runner, balances), *runner.findings], key=lambda f: -f.effect)
    found = [*found, _searched(runner, table)]
    setup = runner.setup(table.document)
    watched = {
        f"best of {among}": (setup, summarize_play(runner.spec, setup, sample.stats))
        for among, _, _, sample in reversed(balances)
    }
    data = {
        **facts,
        "seed": runner.seed,
        "report": str(folder / "report.html"),
        "findings": [finding.text for finding in found],
        "details": [finding._asdict() for finding in found],
        **(balances[-1].sample.metrics() if balances else {}),
        "games": runner.budget.played,
        "strategies": _strategies(runner, table, balances, folder),
        "conduct": {label: sample["sides"] for label, (_, sample) in watched.items()},
        "searched": dict(runner.searched),
        "caveats": runner.caveats,
    }
    sections = [
        *_cross_play(runner, table, data["strategies"]),
        *_tests(runner),
        *play_sections(watched, runner.spec),
        *_replays(runner, balances),
    ]
    changes = point_words(facts["changes"])
    shown = dict(facts, changes=changes or "none", seed=runner.seed, budget=str(runner.budget))
    title, caveats = f"Probe of {facts['game']}", [*runner.caveats, _AGENTS, _UNCORRECTED]
    write_report(folder, Report("probe", title, data["findings"], shown, caveats, sections, data))
    return data


def _searched(runner: Runner, table: CrossPlay) -> Finding:
    counts = [f"{what} ({count:,})" for what, count in runner.searched.items() if count]
    rows, columns = map(len, table.strategies)
    what = join_words([f"a table of {rows} by {columns} strategies", *counts])
    text = f"Searched, in {runner.budget.played:,} games: {what}. "
    text += " ".join([*runner.caveats, "A probe cannot prove that nothing else exists."])
    return Finding("searched", "", 0.0, text)


def _strategies(
    runner: Runner, table: CrossPlay, balances: list[Balance], folder: Path
) -> dict[str, list[dict[str, Any]]]:
    """Networks that the probe trained are written beside the report."""
    descriptions = {
        (side, name): runner.describe(table.document, stats, side)
        for balance in balances
        for (side, name), stats in balance.sample.by_strategy.items()
        if stats[GAMES_WATCHED] >= _ENOUGH_TO_DESCRIBE
    }
    listing: dict[str, list[dict[str, Any]]] = {}
    for side, name in enumerate(runner.spec.sides):
        weights = table.weights(side).tolist() if table.cells else []
        listing[name] = [
            {
                "name": strategy.name,
                "weight": weight,
                "recipe": _recipe(strategy, folder),
                "conduct": descriptions.get((side, strategy.name), []),
            }
            for strategy, weight in zip(table.strategies[side], weights, strict=True)
        ]
    return listing


def _recipe(strategy: Strategy, folder: Path) -> str:
    if strategy.trained and strategy.checkpoint:
        file = f"networks/{safe_stem(strategy.name)}{SUFFIX}"
        make_folder(folder / "networks")
        write_atomically(folder / file, strategy.checkpoint)
        return f"trained by PPO: {file}"
    return strategy.name


def _cross_play(runner: Runner, table: CrossPlay, strategies: Mapping[str, Any]) -> list[Section]:
    if not table.cells:
        return []
    rows, columns = ranked = [table.best(side, len(table.strategies[side])) for side in range(2)]
    cells = [[table.cells[row, column].metrics() for column in columns] for row in rows]
    names = [[strategy.name for strategy in side] for side in ranked]
    note = "The strongest come first. These games chose them, so their cells flatter them."
    title = f"The score of {runner.side_names[0]}"
    grid = Grid("cross-play", title, *runner.spec.sides, names[0], names[1], cells, note)
    lines = [
        (side, entry["name"], entry["weight"], entry["recipe"], " ".join(entry["conduct"]))
        for side, listing in strategies.items()
        for entry in sorted(listing, key=lambda entry: -entry["weight"])
        if entry["weight"] or entry["recipe"] != entry["name"]
    ]
    headings = ("side", "strategy", "weight", "made from", "what it does")
    note = "The weights are the equilibrium's. Shipped agents that it never plays are left out."
    return [Section("Cross-play", [grid, Table("strategies", "Strategies", headings, lines, note)])]


def _tests(runner: Runner) -> list[Section]:
    parts = [
        Effects(topic, title, axis.format(first=runner.side_names[0]), runner.tests[topic])
        for topic, (title, axis) in _TOPICS.items()
        if topic in runner.tests
    ]
    text = "Each was played on fresh seeds. A grey interval includes zero."
    return [Section("What was tested", parts, text)] if parts else []


def _replays(runner: Runner, balances: list[Balance]) -> list[Section]:
    """Games between the equilibrium's commonest pair, and of each side's strongest strategy."""
    if not balances:
        return []
    _, matchup, settings, sample = balances[-1]
    pairs = [sample_strategies(settings, matchup, result.number) for result in sample.results]
    pair = max(dict.fromkeys(pairs), key=pairs.count)
    results = [result for result, own in zip(sample.results, pairs, strict=True) if own == pair]
    games = typical_games(pairing_of(settings, matchup, *pair), results)
    return [
        Section(
            "Typical games",
            [Replays("typical", "Between the best strategies", games + runner.replays)],
        )
    ]
