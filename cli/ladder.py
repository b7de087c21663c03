"""The command `ladder`."""

from typing import Annotated, Any

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table
from petrograd.cli.progress import ReportFolder, playing


def ladder(
    game: options.GameName,
    agents: Annotated[
        list[str] | None,
        Argument(metavar="[AGENT]...", help="[default: the game's, but for those that search]"),
    ] = None,
    games: Annotated[int, Option(help="For each agent against each, from each side.")] = 100,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    scenario: options.Scenarios = None,
    changes: options.Changes = None,
    max_rounds: options.MaxRounds = None,
    out: ReportFolder = None,
    as_json: options.AsJson = False,
) -> None:
    """Play every agent against every other from each side, and rate them."""
    from petrograd.evaluation.ladder import play_ladder

    settings: dict[str, Any] = {"seed": seed, "scenario": scenario, "max_rounds": max_rounds}
    settings |= {"changes": options.read_changes(changes), "out": out}
    settings |= {"workers": workers or options.cores(), "cluster": cluster}
    with playing("--out DIR", out) as advance:
        metrics = play_ladder(game, agents or (), games, on_progress=advance, **settings)
    (print_json if as_json else _print_ladder)(metrics)


def _print_ladder(metrics: dict[str, Any]) -> None:
    from petrograd.evaluation.ladder import elo_text
    from petrograd.evaluation.sweep.sentences import interval_text

    (first, second), names = metrics["sides"], metrics["agents"]
    order = [names.index(row["agent"]) for row in metrics["ratings"]]
    print(
        f"The row's score as {first} against the column as {second}, over {metrics['games']} games"
    )
    cells = [[metrics["table"][row][column] for column in order] for row in order]
    rows = [
        (rank, names[n], *(f"{cell['score']:.2f}" for cell in line))
        for rank, (n, line) in enumerate(zip(order, cells, strict=True), 1)
    ]
    print_table([("", "", *range(1, len(names) + 1)), *rows])
    ends = [abs(end - c["score"]) for line in cells for c in line for end in c["interval"]]
    print(f"Each 95% interval is within {max(ends):.2f} either way.\n")
    rated = [
        (
            rank,
            row["agent"],
            elo_text(row),
            elo_text(row["lead"]) if row["lead"] else "",
            *map(interval_text, row["by_side"].values()),
        )
        for rank, row in enumerate(metrics["ratings"], 1)
    ]
    print_table(
        [("", "", "Elo (95%)", "lead over the next", f"as {first}", f"as {second}"), *rated]
    )
    print(f"Playing {first} is worth {elo_text(metrics['first_side'])}.")
    if metrics["report"]:
        print(f"\nReport: {metrics['report']}")
