"""Results for standard output, and progress for standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

_SECONDS_PER_LINE = 10


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def print_json(figures: Mapping[str, Any]) -> None:
    print(json.dumps(figures))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """Columns padded with spaces. A name is never wrapped, cut or read as markup."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def score_text(figures: Mapping[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{figures['score']:.3f} (95%: {low:.3f} to {high:.3f}) over {figures['games']} games"


@contextmanager
def progress_bar(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and nothing elsewhere. Yields the function that moves it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def games_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar whose total may grow. Off a terminal, it is a line every few seconds."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, said = Console(stderr=True), time.monotonic()
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
    ) as bar:
        task = bar.add_task("Playing", total=None)

        def advance(done: int, total: int) -> None:
            nonlocal said
            bar.update(task, completed=done, total=total)
            if hidden and time.monotonic() - said >= _SECONDS_PER_LINE:
                said = time.monotonic()
                say(f"Playing [{'#' * (20 * done // total):20}] {done:,} of {total:,} games")

        yield advance
