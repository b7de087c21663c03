"""A sweep from start to end."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from petrograd.agents.arena import Pairing
from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.evaluation.match import check_games
from petrograd.evaluation.match_file import agent_digest
from petrograd.evaluation.report.folder import archived_inputs, claim_folder, write_report
from petrograd.evaluation.sweep.even_point import check_searchable, find_even
from petrograd.evaluation.sweep.findings import findings
from petrograd.evaluation.sweep.fine_tuning import FineTuner
from petrograd.evaluation.sweep.metrics import differences, point_metrics
from petrograd.evaluation.sweep.points import Point, SweepDesign, SweepRunner, as_number
from petrograd.evaluation.sweep.report import make_report
from petrograd.evaluation.workers.scheduler import Workers


def play_sweep(
    game: str,
    a: object,
    b: object,
    vary: Mapping[str, Sequence[Any]],
    games: int = 100,
    *,
    even: bool = False,
    fine_tune: float | None = None,
    swap: bool = False,
    seed: int = 0,
    scenario: Scenario | Sequence[Scenario] = None,
    changes: Mapping[str, Any] | None = None,
    behaviours: Sequence[str] = (),
    max_rounds: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    out: str | os.PathLike[str] | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    say: Callable[[str], None] = lambda line: None,
) -> dict[str, Any]:
    """Return the metrics of `petrograd sweep --json`. Each point is a `play_match` on this seed.

    :param vary: values by scenario key, for one key or two. `scenario` and `behaviour` vary too.
    :param even: search between the first key's values for the one that makes the game even.
    :param fine_tune: minutes of training, at each point, for each agent that has a network.
    :param out: a folder for the report and each game's row. Its games are not played again.
    :param on_progress: called with the games finished and the games planned so far.
    :param say: called with each line of progress.
    """
    check_games(games, swap)
    registry = PinnedRegistry(game, archived_inputs(out))
    rules: dict[str, Any] = {"scenario": scenario, "changes": changes, "behaviours": behaviours}
    rules |= {"max_rounds": max_rounds, "swap": swap, "seed": seed}
    design = checked_design(registry, a, b, vary, rules)
    if even:
        check_searchable(design)
    first = design.pairing(design.grid()[0])
    _check_tuning(first, fine_tune, (design.settings["a"], design.settings["b"]))
    settings = design_settings(design) | {"fine_tune": fine_tune}
    stored = {"kind": "sweep", **settings, "agents": [agent_digest(first.a), agent_digest(first.b)]}
    claim = nullcontext() if out is None else claim_folder(out, stored, registry.inputs)
    with Workers(workers, cluster) as pool, claim as folder, TemporaryDirectory() as scratch:
        tuned = (folder or Path(scratch)) / "agents"
        tuner = fine_tune and FineTuner(registry, pool, tuned, fine_tune, say)
        sweep = SweepRunner(design, games, pool, folder, tuner or dict, on_progress)
        sweep.play(design.grid())
        evens = find_even(sweep) if even else []
        warnings = _warnings(first, fine_tune)
        metrics = sweep_metrics(sweep, settings, differences(sweep), warnings, evens)
        return with_report(sweep, metrics, folder, say)


def checked_design(
    registry: PinnedRegistry,
    a: object,
    b: object,
    vary: Mapping[str, Sequence[Any]],
    given: Mapping[str, Any],
) -> SweepDesign:
    """`given` holds the other arguments of `make_pairing`."""
    a, b, scenario = registry.known_as([a, b, given["scenario"]])
    vary, changes = registry.known_changes(vary), registry.known_changes(given["changes"])
    rules = {"game": registry, "a": a, "b": b, **given, "scenario": scenario}
    rules |= {"changes": dict(changes or {}), "behaviours": list(given["behaviours"])}
    SweepDesign(vary, rules).check()
    rules["changes"] = {key: as_number(value) for key, value in rules["changes"].items()}
    return SweepDesign({key: as_number(list(values)) for key, values in vary.items()}, rules)


def design_settings(design: SweepDesign) -> dict[str, Any]:
    """As JSON values."""
    first = design.pairing(design.grid()[0])
    names = {"game": first.registry.spec.name, "a": first.a.name, "b": first.b.name}
    return {**design.settings, **names, "keys": list(design.axes)}


def sweep_metrics(
    sweep: SweepRunner,
    settings: Mapping[str, Any],
    compared: list[dict[str, Any]],
    warnings: Sequence[str],
    evens: Sequence[dict[str, Any]] = (),
) -> dict[str, Any]:
    design, points = sweep.design, list(sweep.points.values())
    listed = [sweep[values] for values in design.grid()]
    sides = list(listed[0].pairing.registry.spec.sides)
    metrics = {**settings, "sides": sides, "games": max(len(point.results) for point in points)}
    metrics["points"] = [point_metrics(design, point) for point in listed]
    metrics["searched"] = [point_metrics(design, point) for point in points[len(listed) :]]
    metrics |= {"differences": compared, "even": list(evens)}
    return metrics | {"findings": findings(metrics), "warnings": [*_cautions(points), *warnings]}


def with_report(
    sweep: SweepRunner, metrics: dict[str, Any], folder: Path | None, say: Callable[[str], None]
) -> dict[str, Any]:
    if folder is None:
        return {**metrics, "report": None}
    say("Writing the report")
    return {**metrics, "report": str(write_report(folder, make_report(sweep, metrics)))}


def _check_tuning(pairing: Pairing, minutes: float | None, given: Sequence[object]) -> None:
    if minutes is None:
        return
    if not (math.isfinite(minutes) and minutes > 0):
        raise InputError(f"fine-tuning takes a number of minutes above 0, not {minutes}")
    if not (pairing.a.checkpoint or pairing.b.checkpoint):
        raise InputError("only a trained agent can be fine-tuned, and neither of these is one")
    if not all(isinstance(agent, str | os.PathLike) for agent in given):
        raise InputError("to fine-tune, give both agents by name or path, not as objects")


def _cautions(points: list[Point]) -> list[str]:
    """Each that the scenarios draw, with the points at which it holds."""
    labels: dict[str, list[str]] = {}
    for point in points:
        for caution in point.pairing.cautions:
            labels.setdefault(caution, []).append(point.label)
    return [
        f"At {'every point' if len(held) == len(points) else ' and '.join(held)}, {caution}"
        for caution, held in labels.items()
    ]


def _warnings(pairing: Pairing, fine_tune: float | None) -> list[str]:
    players = (pairing.a, pairing.b)
    trained = " and ".join(dict.fromkeys(p.name for p in players if p.checkpoint))
    warnings = []
    if trained and fine_tune:
        warnings.append(
            f"Each point has its own {trained}, fine-tuned there for {fine_tune:g} minutes. The "
            "intervals cover the dice, not the luck of that training, which ignores any behaviour."
        )
    elif trained:
        warnings.append(
            f"An agent trained under other rules, as {trained} may have been, can miss what a "
            "change allows. --fine-tune MINUTES trains it further at each point."
        )
    if any(player.plans for player in players):
        warnings.append(
            "A script's plan was tuned under other rules, and can miss what a change allows. Name "
            "no agents, and the sweep asks a panel of three."
        )
    if pairing.a.name != pairing.b.name and not pairing.swap:
        warnings.append(
            "The sides had different agents, so a score reflects their skill as well as the "
            "rules. To judge balance, give both sides the same one."
        )
    return warnings
