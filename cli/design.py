"""The commands `ladder` and `sweep`."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import games_bar, print_json, print_table, say

_Out = Annotated[
    Path | None,
    Option(metavar="DIR", help="Write a report and each game's row here, or resume from them."),
]
_RANGE = re.compile(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(?:\s*:\s*(\d{1,9}))?")
# A quote opens only where a value or an item can start, so that an apostrophe is a letter.
_TOKEN = re.compile(r"""(?<!\w)"(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|.""", re.DOTALL)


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
    out: _Out = None,
    as_json: options.AsJson = False,
) -> None:
    """Play every agent against every other from each side, and rate them."""
    from petrograd.evaluation.ladder import play_ladder

    terms: dict[str, Any] = {"seed": seed, "scenario": scenario, "max_rounds": max_rounds}
    terms |= {"changes": options.read_changes(changes), "out": out}
    terms |= {"workers": workers or options.cores(), "cluster": cluster}
    with _playing(out) as advance:
        figures = play_ladder(game, agents or (), games, on_progress=advance, **terms)
    (print_json if as_json else _print_ladder)(figures)


def sweep(
    game: options.GameName,
    a: Annotated[str, Argument(metavar="A", help="The agent that plays the first side.")],
    b: Annotated[str, Argument(metavar="B", help="Its opponent.")],
    vary: Annotated[
        list[str],
        Option(
            metavar="KEY=V1,V2,...",
            help="A scenario key, `scenario` or `behaviour`, and its values; 0..20:5 counts in "
            "fives. Give it twice for a grid.",
        ),
    ],
    games: Annotated[int, Option(help="How many games at each point.")] = 100,
    even: Annotated[
        bool, Option("--even", help="Search between the first key's values for an even game.")
    ] = False,
    fine_tune: Annotated[
        float | None, Option(metavar="MINUTES", help="First train any network at each point.")
    ] = None,
    swap: Annotated[bool, Option("--swap", help="Play each seed from both sides.")] = False,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    scenario: options.Scenarios = None,
    changes: options.Changes = None,
    behaviours: options.Behaviours = None,
    max_rounds: options.MaxRounds = None,
    out: _Out = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a match for each value of a scenario key, and say what the change does."""
    from petrograd.evaluation.sweep import play_sweep

    terms: dict[str, Any] = {"swap": swap, "seed": seed, "scenario": scenario}
    terms |= {"changes": options.read_changes(changes), "behaviours": behaviours or ()}
    terms |= {"max_rounds": max_rounds, "even": even, "fine_tune": fine_tune, "out": out}
    terms |= {"workers": workers or options.cores(), "cluster": cluster}
    with _playing(out) as advance:
        figures = play_sweep(
            game, a, b, read_axes(vary), games, on_progress=advance, say=say, **terms
        )
    (print_json if as_json else _print_sweep)(figures)


def read_axes(pairs: list[str]) -> dict[str, list[Any]]:
    """`--vary` pairs by key. Each value is read as `--set` reads it."""
    from petrograd.envs import InputError

    axes: dict[str, list[Any]] = {}
    for pair in pairs:
        key, _, text = (part.strip() for part in pair.partition("="))
        items = _items(text)
        if not (key and all(items)):
            raise InputError(f"--vary takes KEY=V1,V2,..., such as bid.allies=0,6,12; not {pair!r}")
        if (key := options.read_key(key)) in axes:
            raise InputError(f"{key} is given twice; list all of its values at once")
        axes[key] = [value for item in items for value in _values(item)]
    return axes


def _items(text: str) -> list[str]:
    """Split at the commas that are outside quotes and brackets."""
    items, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in "[{") - (token in "]}")
        if token == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += token
    return [item.strip() for item in items]


def _values(item: str) -> list[Any]:
    from petrograd.envs import InputError
    from petrograd.evaluation.sweep.points import MOST_POINTS

    if not (ends := _RANGE.fullmatch(item)):
        return [options.read_value(item)]
    low, high, step = (int(number) for number in ends.groups("1"))
    if not step or not 0 <= (high - low) // step < MOST_POINTS:
        raise InputError(f"{item}: a range rises, by a step of 1 or more, to {MOST_POINTS} values")
    return list(range(low, high + 1, step))


@contextmanager
def _playing(out: Path | None) -> Iterator[Callable[[int, int], None]]:
    try:
        # What a user's own agent prints is not part of the result.
        with redirect_stdout(sys.stderr), games_bar() as advance:
            yield advance
    except KeyboardInterrupt:
        kept = "Run the same command to go on." if out else "With --out DIR, it could resume."
        say(f"Stopped. {kept}")
        raise


def _print_ladder(figures: dict[str, Any]) -> None:
    from petrograd.evaluation.ladder import elo_text
    from petrograd.evaluation.sweep.wording import span

    (first, second), names = figures["sides"], figures["agents"]
    order = [names.index(row["agent"]) for row in figures["ratings"]]
    print(
        f"The row's score as {first} against the column as {second}, over {figures['games']} games"
    )
    cells = [[figures["table"][row][column] for column in order] for row in order]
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
            *map(span, row["by_side"].values()),
        )
        for rank, row in enumerate(figures["ratings"], 1)
    ]
    print_table(
        [("", "", "Elo (95%)", "lead over the next", f"as {first}", f"as {second}"), *rated]
    )
    print(f"Playing {first} is worth {elo_text(figures['first_side'])}.")
    if figures["report"]:
        print(f"\nReport: {figures['report']}")


def _print_sweep(figures: dict[str, Any]) -> None:
    from petrograd.evaluation.sweep.points import spelt
    from petrograd.evaluation.sweep.sections import ordered
    from petrograd.evaluation.sweep.wording import change, scorer, span

    keys, tallies = figures["keys"], list(figures["points"][0]["tallies"])
    print(f"{figures['a']} against {figures['b']}, {figures['games']} games at each point\n")
    head = (*keys, f"score of {scorer(figures)} (95%)", "rounds", *figures["sides"])
    rows = [
        (
            *map(spelt, p["changes"].values()),
            span(p),
            f"{p['rounds']:.1f}",
            *p["wins"].values(),
            *(p[key] for key in ("draws", "capped", *tallies)),
        )
        for p in ordered(figures)[0]
    ]
    print_table([(*head, "draws", "capped", *tallies), *rows])
    gaps = [
        (change(keys, d), span(d, "difference", "+.3f"), span(d["rounds"], "difference", "+.1f"))
        for d in figures["differences"]
    ]
    if gaps:
        print()
        print_table([("difference", "in score (95%)", "in rounds"), *gaps])
    print("", *(f"- {finding}" for finding in figures["findings"]), sep="\n")
    print("", *(f"Note: {warning}" for warning in figures["warnings"]), sep="\n")
    print(f"Report: {figures['report'] or 'add --out DIR for one'}")
