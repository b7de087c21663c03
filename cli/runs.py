"""The command `runs`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, score_text
from petrograd.cli.paths import path_option


def runs(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Runs, or folders of runs.")],
    plot: Annotated[
        Path | None,
        path_option(metavar="FILE", help="Draw the learning curves: .png, .svg or .pdf."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Tabulate training runs, with a mean and an interval over seeds."""
    from petrograd.evaluation.run_comparison import compare_runs, plot_runs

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
