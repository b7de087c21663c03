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
    vary: Annotated[
        list[str],
        Option(
            metavar="KEY=V1,V2,...",
            help="A scenario key, `scenario` or `behaviour`, and its values; 0..20:5 counts in "
            "fives. Give it twice for a grid.",
        ),
    ],
    a: Annotated[
        str | None,
        Argument(metavar="A", help="The first side's agent. With none, a panel of three is asked."),
    ] = None,
    b: Annotated[str | None, Argument(metavar="B", help="Its opponent.")] = None,
    games: Annotated[
        int | None, Option(help="How many games at each point; 100 by default.")
    ] = None,
    minutes: Annotated[float | None, Option(help="A panel's budget; 10 by default.")] = None,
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
    from petrograd.envs import InputError
    from petrograd.evaluation.sweep import play_panel, play_sweep

    settings: dict[str, Any] = {"seed": seed, "scenario": scenario, "max_rounds": max_rounds}
    settings |= {"changes": options.read_changes(changes), "behaviours": behaviours or ()}
    settings |= {"workers": workers or options.cores(), "cluster": cluster, "out": out, "say": say}
    of_pair = {"games": games, "even": even or None, "fine_tune": fine_tune, "swap": swap or None}
    given: dict[str, Any] = {key: value for key, value in of_pair.items() if value is not None}
    if a is None and given:
        raise InputError(
            f"--{min(given).replace('_', '-')} needs two agents; a panel takes --minutes"
        )
    if a is not None and (b is None or minutes is not None):
        raise InputError("name two agents and give --games, or name none and give --minutes")
    with playing("--out DIR", out) as advance:
        if a is None:
            metrics = play_panel(
                game, read_axes(vary), 10 if minutes is None else minutes, **settings
            )
        else:
            metrics = play_sweep(
                game, a, b, read_axes(vary), on_progress=advance, **given, **settings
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
    from petrograd.evaluation.key_text import value_text
    from petrograd.evaluation.sweep.report import difference_rows, ordered_points
    from petrograd.evaluation.sweep.sentences import interval_text, scored_name

    keys, tallies = metrics["keys"], list(metrics["points"][0]["tallies"])
    most = "up to " * ("panel" in metrics)
    print(f"{metrics['a']} against {metrics['b']}, {most}{metrics['games']} games at each point\n")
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
            what,
            interval_text(d, "difference", "+.3f"),
            interval_text(d["rounds"], "difference", "+.1f"),
        )
        for what, d in difference_rows(metrics)
    ]
    if gaps:
        print()
        print_table([("difference", "in score (95%)", "in rounds"), *gaps])
    print("", *(f"- {finding}" for finding in metrics["findings"]), sep="\n")
    print("", *(f"Note: {warning}" for warning in metrics["warnings"]), sep="\n")
    print(f"Report: {metrics['report'] or 'add --out DIR for one'}")
