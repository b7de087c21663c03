"""The command `record`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, score_text
from petrograd.cli.paths import path_option
from petrograd.cli.progress import progress


def record(
    game: options.GameName,
    a: Annotated[str, Argument(metavar="A", help="The agent whose decisions are recorded.")],
    b: Annotated[str, Argument(metavar="B", help="Its opponent.")],
    out: Annotated[Path, path_option(metavar="DIR", help="A new folder for the data set.")],
    games: Annotated[int, Option(help="How many games in all.")] = 100,
    side: Annotated[str | None, Option(help="A's, or both.  [default: the first side]")] = None,
    actions: Annotated[str, Option(help="all, assessed or elementary.")] = "all",
    board: Annotated[bool, Option(help="Record the whole position too.")] = True,
    seed: options.Seed = 0,
    scenario: options.Scenarios = None,
    changes: options.Changes = None,
    max_rounds: options.MaxRounds = None,
    as_json: options.AsJson = False,
) -> None:
    """Record A's observations, masks, actions and rewards as a Minari data set."""
    from petrograd.evaluation.datasets import record_games

    with progress("Recording", "games") as advance:
        metrics = record_games(
            game, a, b, out, games, side=side, seed=seed, scenario=scenario,
            changes=options.read_changes(changes), max_rounds=max_rounds, actions=actions,
            board=board, on_progress=lambda done: advance(done, games),
        )  # fmt: skip
    if as_json:
        print_json(metrics)
        return
    print(f"{metrics['a']} against {b}, recorded in {out}")
    print_table([("score", score_text(metrics)), ("steps", f"{metrics['steps']:,}")])
