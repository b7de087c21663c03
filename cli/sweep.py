"""The command `sweep`."""

import re
from typing import Annotated, Any

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, say
from petrograd.cli.progress import ReportFolder, playing

_RANGE = re.compile(r"(-?\d{1,9})\s*(?:\.{2,3}|\u2026)\s*(-?\d{1,9})(?:\s*:\s*(\d{1,9}))?")
# A quote opens only where a value or an item can start, so that an apostrophe is a letter.
_TOKEN = re.compile(r"""(?<!\w)(?:"(?:\\.|[^"\\])*"|'[^']*'|\u201c[^\u201d]*\u201d)|.""", re.DOTALL)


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
    swap: options.Swap = False,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    scenario: options.Scenarios = None,
    changes: options.Changes = None,
    behaviours: options.Behaviours = None,
    max_rounds: options.MaxRounds = None,
    out: ReportFolder = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a match for each value of a scenario key, and say what the change does."""
    from petrograd.evaluation.sweep import play_sweep

    settings: dict[str, Any] = {"swap": swap, "seed": seed, "scenario": scenario}
    settings |= {"changes": options.read_changes(changes), "behaviours": behaviours or ()}
    settings |= {"max_rounds": max_rounds, "even": even, "fine_tune": fine_tune, "out": out}
    settings |= {"workers": workers or options.cores(), "cluster": cluster}
    with playing("--out DIR", out) as advance:
        metrics = play_sweep(
            game, a, b, read_axes(vary), games, on_progress=advance, say=say, **settings
        )
    (print_json if as_json else _print_sweep)(metrics)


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

    if re.fullmatch(r"0\d\d", item):
        raise InputError(f"--vary: is {item} part of a thousand? Commas part values; write 1000")
    if not (ends := _RANGE.fullmatch(item)):
        return [options.read_value(item)]
    low, high, step = (int(number) for number in ends.groups("1"))
    if not step or not 0 <= (high - low) // step < MOST_POINTS:
        raise InputError(f"{item}: a range rises, by a step of 1 or more, to {MOST_POINTS} values")
    return list(range(low, high + 1, step))


def _print_sweep(metrics: dict[str, Any]) -> None:
    from petrograd.evaluation.sweep.findings import difference_text, interval_text, scored_name
    from petrograd.evaluation.sweep.points import value_text
    from petrograd.evaluation.sweep.report import ordered_points

    keys, tallies = metrics["keys"], list(metrics["points"][0]["tallies"])
    print(f"{metrics['a']} against {metrics['b']}, {metrics['games']} games at each point\n")
    head = (*keys, f"score of {scored_name(metrics)} (95%)", "rounds", *metrics["sides"])
    rows = [
        (
            *map(value_text, p["changes"].values()),
            interval_text(p),
            f"{p['rounds']:.1f}",
            *p["wins"].values(),
            *(p[key] for key in ("draws", "capped", *tallies)),
        )
        for p in ordered_points(metrics)[0]
    ]
    print_table([(*head, "draws", "capped", *tallies), *rows])
    gaps = [
        (
            difference_text(keys, d),
            interval_text(d, "difference", "+.3f"),
            interval_text(d["rounds"], "difference", "+.1f"),
        )
        for d in metrics["differences"]
    ]
    if gaps:
        print()
        print_table([("difference", "in score (95%)", "in rounds"), *gaps])
    print("", *(f"- {finding}" for finding in metrics["findings"]), sep="\n")
    print("", *(f"Note: {warning}" for warning in metrics["warnings"]), sep="\n")
    print(f"Report: {metrics['report'] or 'add --out DIR for one'}")
