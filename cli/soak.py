"""The command `soak`."""

import os
import sys
from typing import Annotated

from typer import Exit, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table
from petrograd.cli.progress import progress

_MOST_SHOWN = 20


def soak(
    game: options.GameName,
    games: Annotated[int, Option(min=1, help="How many to play.")] = 1000,
    every: Annotated[int, Option(min=1, help="Inspect one decision in so many.")] = 200,
    only: Annotated[
        int | None, Option(min=1, metavar="N", help="Play game N alone; inspect every decision.")
    ] = None,
    bounds_checks: Annotated[bool, Option(help="They compile the game a second time.")] = True,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    as_json: options.AsJson = False,
) -> None:
    """Look for faults in an engine, across agents and scenarios. Exits 1 if there are any."""
    if bounds_checks and "numba" not in sys.modules:  # it reads this as it is imported
        os.environ["NUMBA_BOUNDSCHECK"] = "1"
    from petrograd.evaluation.soak import soak as play

    with progress("Playing", "games") as advance:
        found = play(
            game, games, seed=seed, every=every, only=only, workers=workers or options.cores(),
            on_progress=lambda done: advance(done, 1 if only else games),
        )  # fmt: skip
    faults = found["faults"]
    if as_json:
        print_json(found)
    else:
        rows = [(key, f"{found[key]:,}") for key in ("games", "capped", "decisions", "inspected")]
        checks = "on" if found["bounds_checks"] else "off"
        print_table([*rows, ("bounds checks", checks), ("faults", f"{len(faults):,}")])
        for fault in faults[:_MOST_SHOWN]:
            print(
                f"\nGame {fault['number']}, {' against '.join(fault['agents'])} on "
                f"{fault['scenario']}, round {fault['round']}, decision {fault['decision']}\n"
                f"  {fault['fault']}\n"
                f"  petrograd soak {found['game']} --seed {seed} --only {fault['number']}"
            )
    if faults:
        raise Exit(1)
