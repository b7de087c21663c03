"""Work that takes a while: its bar, and what is said if it is stopped."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

from petrograd.cli.output import say
from petrograd.cli.paths import path_option

ReportFolder = Annotated[
    Path | None,
    path_option(
        metavar="DIR", help="Write a report and each game's row here, or resume from them."
    ),
]
Advance = Callable[[int, int], None]  # takes how much is done, and of how much

_SECONDS_PER_LINE = 10


@contextmanager
def progress(label: str, unit: str) -> Iterator[Advance]:
    """A bar on a terminal, and elsewhere a line every few seconds. Its total may grow.

    Meanwhile, what a user's own agent prints goes to standard error too.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, last_line = Console(stderr=True), time.monotonic()
    columns, hidden = (
        (*Progress.get_default_columns(), MofNCompleteColumn()),
        not console.is_terminal,
    )
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=hidden)
    task = bar.add_task(label, total=None)

    def advance(done: int, total: int) -> None:
        nonlocal last_line
        bar.update(task, completed=done, total=total)
        if hidden and time.monotonic() - last_line >= _SECONDS_PER_LINE:
            last_line = time.monotonic()
            say(f"{label} [{'#' * (20 * done // total):20}] {done:,} of {total:,} {unit}")

    with bar, redirect_stdout(sys.stderr):
        yield advance


@contextmanager
def playing(option: str, path: Path | None) -> Iterator[Advance]:
    """The progress of games that can be resumed, if `option` has named a place to keep them."""
    with resumable(option, path), progress("Playing", "games") as advance:
        yield advance


@contextmanager
def resumable(option: str, path: Path | None) -> Iterator[None]:
    """Say how to go on after Ctrl-C."""
    try:
        yield
    except KeyboardInterrupt:
        how = "Run the same command to go on." if path else f"With {option}, it could resume."
        say(f"Stopped. {how}")
        raise
