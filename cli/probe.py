"""The command `probe`."""

import textwrap
from pathlib import Path
from typing import Annotated

from typer import Option

from petrograd.cli import options
from petrograd.cli.output import print_json, say
from petrograd.cli.paths import path_option
from petrograd.cli.progress import progress


def probe(
    game: options.GameName,
    out: Annotated[
        Path,
        path_option(metavar="DIR", help="A folder for the report. A stopped probe goes on there."),
    ],
    minutes: Annotated[float | None, Option(help="The budget.  [default: 10]")] = None,
    games: Annotated[
        int | None, Option(help="A budget in games instead, which repeats exactly.")
    ] = None,
    agent: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A network to start from, beside the scripts.  [default: ppo]"),
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    scenario: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="The scenario to probe.")
    ] = None,
    changes: options.Changes = None,
    against: Annotated[
        str | None,
        Option(
            metavar="NAME_OR_FILE", help="A base scenario; say which differences from it matter."
        ),
    ] = None,
    max_rounds: options.MaxRounds = None,
    as_json: options.AsJson = False,
) -> None:
    """Search for dominant strategies, and say in words what decides the game."""
    from petrograd.evaluation.probe import run_probe

    with progress("Probing", "parts of the budget") as advance:
        metrics = run_probe(
            game,
            out,
            minutes=10 if minutes is None and games is None else minutes,
            games=games,
            agents=agent,
            seed=seed,
            scenario=scenario,
            changes=options.read_changes(changes),
            against=against,
            max_rounds=max_rounds,
            workers=workers or options.cores(),
            cluster=cluster,
            say=say,
            on_progress=lambda used: advance(min(100, round(100 * used)), 100),
        )
    if as_json:
        print_json(metrics)
        return
    for finding in metrics["findings"]:
        _item(finding)
    for side, strategies in metrics["strategies"].items():
        if played := [one for one in strategies if one["weight"] and one["conduct"]]:
            print(f"\nThe best play found for {side}:")
            for one in sorted(played, key=lambda one: -one["weight"]):
                _item(f"{one['weight']:.0%}: {one['recipe']}. {' '.join(one['conduct'])}")
    print(f"\nReport: {metrics['report']}")


def _item(text: str) -> None:
    print(textwrap.fill(text, 100, initial_indent="- ", subsequent_indent="  "))
