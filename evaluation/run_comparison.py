"""Training runs side by side. Those that differ only in their seed count as one recipe."""

import io
import json
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import BaseModel, Field

from petrograd.agents.run_record import (
    RUN_FORMAT,
    RUN_RECORD,
    RUN_VERSION,
    Count,
    Evaluation,
    Seconds,
)
from petrograd.agents.scores import interval_over_runs
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import write_atomically, write_errors
from petrograd.envs.core.io.documents import error_context, read_stored, validated

_NOT_OF_THE_RECIPE = ("seed", "workers", "device")
_PICTURES = ("png", "svg", "pdf")
_MARK = "petrograd-runs"  # a picture's title, by which we know that it is ours to replace


class _Progress(BaseModel):
    steps: Count
    seconds: Seconds
    evaluations: list[Evaluation]


class _Budget(BaseModel):
    minutes: float | None = None
    steps: Count | None = None


class _Record(BaseModel):
    settings: dict[str, Any] = Field(min_length=1)
    progress: _Progress
    inputs: dict[str, str] = {}  # a digest of each of the user's files


def compare_runs(folders: Iterable[Path]) -> dict[str, Any]:
    """Each recipe's runs, with the mean of their last evaluations and its 95% interval."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for file in dict.fromkeys(file for folder in folders for file in _records(folder)):
        record = _read(file)
        recipe = {k: v for k, v in record.settings.items() if k not in _NOT_OF_THE_RECIPE}
        recipe["inputs"] = record.inputs
        run: dict[str, Any] = {"folder": str(file.parent), "seed": record.settings.get("seed")}
        run["finished"] = _is_finished(record)
        groups.setdefault(json.dumps(recipe), []).append(run | record.progress.model_dump())
    recipes = [json.loads(recipe) for recipe in groups]
    return {
        "recipes": [
            {"name": _name(recipe, recipes), **_over_seeds(runs), "runs": runs}
            for recipe, runs in zip(recipes, groups.values(), strict=True)
        ]
    }


def plot_runs(comparison: dict[str, Any], path: Path) -> None:
    """A line for each run's evaluations, and a colour for each recipe."""
    from matplotlib.figure import Figure

    kind = path.suffix[1:].lower() or "png"
    if kind not in _PICTURES:
        raise InputError(f"{path}: a plot's name ends in .png, .svg or .pdf")
    with write_errors(path):
        if path.is_file() and _MARK.encode() not in path.read_bytes():
            raise InputError(f"{path} exists, and is no earlier plot; choose another name")
    figure = Figure(figsize=(8, 5), layout="constrained")
    axes = figure.subplots()
    for number, recipe in enumerate(comparison["recipes"]):
        for run in recipe["runs"]:
            steps, scores = ([e[key] for e in run["evaluations"]] for key in ("steps", "score"))
            label = recipe["name"].replace("$", r"\$") if run is recipe["runs"][0] else None
            axes.plot(steps, scores, f"C{number % 10}.-", alpha=0.8, label=label)
    axes.set(xlabel="PPO steps", ylabel="evaluation score", ylim=(0, 1))
    axes.grid(alpha=0.3)
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format=kind, dpi=120, metadata={"Title": _MARK})
    write_atomically(path, picture.getvalue())


def _records(folder: Path) -> list[Path]:
    found = sorted(folder.rglob(RUN_RECORD))
    if not found:
        raise InputError(f"{folder} holds no training run")
    return found


def _read(file: Path) -> _Record:
    document = read_stored(file, RUN_FORMAT, RUN_VERSION)
    with error_context(file):
        record = validated(_Record, document)
        with error_context("settings"):
            validated(_Budget, record.settings)
        return record


def _is_finished(record: _Record) -> bool:
    """Whether its last evaluation came at the end of its budget."""
    progress, budget = record.progress, _Budget(**record.settings)
    if not (progress.evaluations and progress.evaluations[-1].steps == progress.steps > 0):
        return False
    if budget.minutes:  # the time for the last evaluation was an estimate
        return progress.seconds >= 0.9 * 60 * budget.minutes
    return progress.steps >= (budget.steps or 0)


def _name(recipe: dict[str, Any], recipes: list[dict[str, Any]]) -> str:
    """The game, and the settings in which the recipes differ."""
    varied = [key for key in recipe if any(other.get(key) != recipe[key] for other in recipes)]
    parts = [f"{key}={recipe[key]}" for key in varied if key != "game"]
    return " ".join([str(recipe.get("game")), *parts])


def _over_seeds(runs: list[dict[str, Any]]) -> dict[str, Any]:
    """The last evaluation, unlike the best, was not picked for its score."""
    by_seed = {str(run["seed"]): run for run in runs if run["finished"]}
    scores = [run["evaluations"][-1]["score"] for run in by_seed.values()]
    if len(scores) < 2:
        return {"score": scores[0] if scores else None, "interval": None}
    return {"score": fmean(scores), "interval": interval_over_runs(scores)}
