"""Every agent against every other, from each side."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import interval, summarize
from petrograd.envs.batch.players import POLICY, RANDOM, SCRIPT, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.evaluation.match import check_games, make_pairing, match_csv_path, play_pairings
from petrograd.evaluation.ratings import Ratings
from petrograd.evaluation.report.folder import archived_inputs, claim_folder, write_report
from petrograd.evaluation.report.parts import Effects, Grid, Report, Section
from petrograd.evaluation.workers.scheduler import Workers

_MOST_AGENTS = 50


def play_ladder(
    game: str,
    agents: Sequence[object] = (),
    games: int = 100,
    *,
    seed: int = 0,
    scenario: Scenario | Sequence[Scenario] = None,
    changes: Mapping[str, Any] | None = None,
    max_rounds: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    out: str | os.PathLike[str] | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """Return the metrics of `petrograd ladder --json`. Each cell is a `play_match` on this seed.

    :param agents: two or more; by default the game's own, apart from those that search.
    :param games: for each agent as the first side against each as the second, itself included.
    :param out: a folder for the report and each game's row. Its games are not played again.
    :param on_progress: called with the games finished and the games in all.
    """
    check_games(games, swap=False)
    registry = PinnedRegistry(game, archived_inputs(out))
    scenario, changes = registry.known_as(scenario), registry.known_changes(changes)
    base = make_pairing(registry, "random", "random", False, seed, scenario, changes, max_rounds)
    spec, players = registry.spec, _players(registry, registry.known_as(agents))
    pairings = [replace(base, a=a, b=b) for a, b in product(players, repeat=2)]
    settings = {"game": spec.name, "seed": seed, "scenario": list(base.setups)}
    settings |= {"changes": dict(changes or {}), "max_rounds": max_rounds}
    stored = {"kind": "ladder", **settings}
    claim = nullcontext() if out is None else claim_folder(out, stored, registry.inputs)
    with Workers(workers, cluster) as pool, claim as folder:
        files = [match_csv_path(folder, f"{p.a.name} v {p.b.name}") for p in pairings]
        total = games * len(pairings)
        played = play_pairings(pool, pairings, games, files, lambda done: on_progress(done, total))
        cells = [summarize(spec, results) for results in played]
        table = [
            cells[start : start + len(players)] for start in range(0, len(cells), len(players))
        ]
        names = [player.name for player in players]
        metrics = {**settings, "sides": list(spec.sides), "games": games, "agents": names}
        metrics |= {**_rated(names, spec.sides, table, games), "table": table}
        return {**metrics, "report": folder and str(_report(folder, metrics, base.cautions))}


def _players(registry: AgentRegistry, agents: Sequence[object]) -> list[Player]:
    if not agents:
        # `script` and `hard` would repeat others, and a search takes seconds a game.
        known = [
            registry.player(name) for name in registry.about() if name not in ("script", "hard")
        ]
        return [player for player in known if player.kind in (RANDOM, SCRIPT, POLICY)]
    players = [registry.player(agent) for agent in agents]
    if not 2 <= len(players) <= _MOST_AGENTS:
        raise InputError(f"a ladder has 2 to {_MOST_AGENTS} agents, not {len(players)}")
    names = [player.name for player in players]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]} is named twice")
    return players


def _rated(
    names: list[str], sides: Sequence[str], table: list[list[dict[str, Any]]], games: int
) -> dict[str, Any]:
    """The agents from best to worst, each with its scores against the others."""
    scores = np.array([[cell["score"] for cell in row] for row in table])
    ratings = Ratings(scores, games)
    order = sorted(range(len(names)), key=lambda n: -round(ratings.of(n)["rating"], 6))
    leads = {n: ratings.lead(n, below) for n, below in pairwise(order)}

    def scored(against: Any, n: int) -> dict[str, Any]:
        score, played = fmean(np.delete(against, n)), games * (len(names) - 1)
        return {"score": score, "interval": interval(score, played), "games": played}

    rows = [
        {"agent": names[n], **ratings.of(n), "lead": leads.get(n)}
        | {"by_side": {sides[0]: scored(scores[n], n), sides[1]: scored(1 - scores[:, n], n)}}
        for n in order
    ]
    return {"ratings": rows, "first_side": ratings.first_side()}


def elo_text(estimate: Mapping[str, Any]) -> str:
    low, high = map(round, estimate["interval"])
    return f"{round(estimate['rating']):+d} ({low:+d} to {high:+d})"


def _report(folder: Path, metrics: dict[str, Any], cautions: list[str]) -> Path:
    (first, second), names, rated = metrics["sides"], metrics["agents"], metrics["ratings"]
    each = metrics["games"] * 2 * (len(names) - 1)
    findings = [
        f"{upper['agent']} {'leads' if upper['lead']['interval'][0] > 0 else 'is close to'}"
        f" {lower['agent']}: {elo_text(upper['lead'])} Elo, over {each:,} games each."
        for upper, lower in pairwise(rated)
    ]
    findings.append(f"Playing {first} is worth {elo_text(metrics['first_side'])} Elo.")
    rows = [(row["agent"], {**row, "difference": row["rating"], "games": each}) for row in rated]
    title = f"The score as {first}, over {metrics['games']:,} games"
    table = Grid("cross-play", title, first, second, names, names, metrics["table"])
    sections = [
        Section("Cross-play", [table]),
        Section("Ratings", [Effects("ratings", "Above or below the mean", "Elo", rows)]),
    ]
    facts = {"game": metrics["game"], "scenario": ", ".join(metrics["scenario"])}
    facts |= {**metrics["changes"], "seed": metrics["seed"]}
    limit = "A rating is one number. Where agents beat each other in a circle, read the table."
    heading = f"{len(names)} agents of {metrics['game']}, rated"
    return write_report(
        folder, Report("ladder", heading, findings, facts, [*cautions, limit], sections, metrics)
    )
