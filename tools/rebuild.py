"""Trains a game's shipped policy again, by its recipe in checkpoints/.

    python -m tools.rebuild GAME OUT [--workers N] [--ship]

Each table of the recipe is a stage, with a folder in OUT. After a stop or a kill, the same command
goes on. `--ship` then makes the last stage's policy the shipped one, and fits its odds.

A stage holds training settings. Its `start` names an earlier stage, or a file beside the recipe.
With `keep = "last"` it hands on its last policy, and not its best. A stage with `games` holds the
settings of tools/tune_scores.py instead.
"""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from petrograd.agents.levels import shipped_path
from petrograd.agents.policy.checkpoint import SUFFIX, read_checkpoint, write_checkpoint
from petrograd.agents.policy.tensors import without_optimizer
from petrograd.cli.output import say
from petrograd.envs.core.io.documents import read_document
from petrograd.envs.core.spec import Document, GameSpec
from petrograd.envs.registry import game_spec
from petrograd.training import train
from petrograd.training.run_folder import RunFolder
from tools.fit_odds import fit
from tools.tune_scores import tune

_GAMES_FOR_ODDS = {"1914": 250, "red-and-white": 1000}  # on each scenario


def read_recipe(spec: GameSpec) -> Document:
    return read_document(shipped_path(spec.name).with_suffix(".toml"))


def policies(recipe: Document, out: Path) -> dict[str, Path]:
    """The file that each stage hands on."""
    return {
        name: out / name / f"{stage.get('keep', 'best')}{SUFFIX}" for name, stage in recipe.items()
    }


def rebuild(spec: GameSpec, recipe: Document, out: Path, workers: int = 1) -> None:
    files, beside = policies(recipe, out), shipped_path(spec.name).parent
    for name, stage in recipe.items():
        say(f"Stage {name}")
        settings = {key: value for key, value in stage.items() if key != "keep"}
        if "start" in stage:
            settings["start"] = str(files.get(stage["start"], beside / stage["start"]))
        if "games" in stage:
            tune(spec, Path(settings.pop("start")), files[name], settings, workers)
            continue
        folder = RunFolder(out / name, spec)
        given = {"resume": True} if folder.last.exists() else settings
        if train(spec.name, folder.path, say=say, workers=workers, **given)["interrupted"]:
            raise SystemExit("Stopped and saved. The same command goes on.")


def ship(spec: GameSpec, files: Mapping[str, Path], shipped: Path) -> None:
    """Store the last stage's policy, with a card that has no scores yet."""
    stages = {name: _stage(read_checkpoint(file, spec).card) for name, file in files.items()}
    *_, last = files
    *_, trained = (stage for stage in stages.values() if "steps" in stage)
    facts = {
        "recipe": f"python -m tools.rebuild {spec.name} OUT",
        "steps": sum(stage.get("steps", 0) for stage in stages.values()),
        "settings": trained["settings"],
        "stages": stages,
        "scores": {},
    }
    weights = without_optimizer(read_checkpoint(files[last], spec).tensors)
    write_checkpoint(shipped, spec, weights, facts)


def _stage(card: dict[str, Any]) -> dict[str, Any]:
    if "tuning" in card:
        return {key: card["tuning"][key] for key in ("games", "settings")}
    settings = {key: value for key, value in card["settings"].items() if key != "start"}
    return {"steps": card["progress"]["steps"], "settings": settings, "versions": card["versions"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("out", type=Path)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--ship", action="store_true")
    arguments = parser.parse_args()
    spec = game_spec(arguments.game)
    recipe = read_recipe(spec)
    rebuild(spec, recipe, arguments.out, arguments.workers)
    if arguments.ship:
        ship(spec, policies(recipe, arguments.out), shipped_path(spec.name))
        fit(spec.name, _GAMES_FOR_ODDS[spec.name])


if __name__ == "__main__":
    main()
