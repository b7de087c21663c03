"""The commands `runs` and `bench`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, say, score_text
from petrograd.cli.paths import path_option

_MEASURES = {
    "peer": "OpenSpiel's backgammon",
    "scripted": "script against script",
    "single": "one env, through gym.make",
    "batch": "batch of 256",
    "batch_without_board": "batch of 256, without the board",
    "batch_two_cores": "batch of 256, on two cores",
    "large_batch": "batch of 4,096",
    "cartpole": "SB3's PPO on CartPole",
    "ppo": "our PPO phase",
}


def runs(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Runs, or folders of runs.")],
    plot: Annotated[
        Path | None,
        path_option(metavar="FILE", help="Draw the learning curves: .png, .svg or .pdf."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Tabulate training runs, with a mean and an interval over seeds."""
    from petrograd.evaluation.runs import compare_runs, plot_runs

    comparison = compare_runs(folders)
    if plot:
        plot_runs(comparison, plot)
    if as_json:
        print_json(comparison)
        return
    for recipe in comparison["recipes"]:
        print(recipe["name"])
        print_table([("", "run", "seed", "steps", "last score"), *map(_run_row, recipe["runs"])])
        if recipe["interval"]:
            low, high = recipe["interval"]
            print(f"  mean {recipe['score']:.3f} (95% over seeds: {low:.3f} to {high:.3f})")


def _run_row(run: dict[str, Any]) -> tuple[object, ...]:
    score = score_text(run["evaluations"][-1]) if run["evaluations"] else "not evaluated yet"
    if not run["finished"]:
        score += ", unfinished"
    return "", run["folder"], run["seed"], f"{run['steps']:,}", score


def bench(
    games: Annotated[list[str] | None, Argument(metavar="[GAME]...", help="[default: all]")] = None,
    seconds: Annotated[float, Option(min=0.01, max=600, help="For each measure.")] = 3,
    training: Annotated[bool, Option(help="Measure PPO too.")] = True,
    as_json: options.AsJson = False,
) -> None:
    """Measure the speed of the environments and of training, beside the peers."""
    from petrograd.envs.registry import GAMES
    from petrograd.evaluation.bench import RATIOS
    from petrograd.evaluation.bench import bench as measure

    if options.cores() < 2:
        say("This process may use only one core, so two threads will gain nothing.")
    figures = measure(games or GAMES, seconds, training, say)
    if as_json:
        print_json(figures)
        return
    for game, found in figures["games"].items():
        against = {
            RATIOS[name][0]: f"{ratio:.2f} x {_MEASURES[RATIOS[name][1]]}"
            for name, ratio in found["ratios"].items()
        }
        rows = [
            (_MEASURES[name], f"{speed:11,.0f}", against.get(name, ""))
            for name, speed in found["per_second"].items()
        ]
        print_table([(game, "steps a sec", ""), *rows])
        print()
