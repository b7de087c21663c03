"""A sweep's report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from petrograd.agents.arena import Pairing
from petrograd.agents.behaviours import Tally, conduct, watch
from petrograd.evaluation import report as parts
from petrograd.evaluation.report.parts import Exact
from petrograd.evaluation.sweep.findings import Figures, change, scorer
from petrograd.evaluation.sweep.points import Point, Series, is_number, setting, spelt

_MOST_WATCHED = 6  # points; of a longer sweep, the ends and some between
_WATCHED_GAMES = 200
_ENDING_COLOURS = ("#a8323a", "#8fb0cc", "#cfc8b8", "#6d6557")
_PAIRED = "Game N has the same seed at every point, and each difference is taken game by game."
_UNCORRECTED = (
    "Each interval is 95% by itself. Among twenty differences, about one looks clear by chance."
)


def make_report(series: Series, figures: Figures) -> parts.Report:
    listed = [series[values] for values in series.plan.grid()]
    shown = _spread(listed, _MOST_WATCHED)
    games = [
        game
        for p in _spread(listed, 2)
        for game in parts.typical_games(p.pairing, p.results, 2, p.label)
    ]
    sections = [
        parts.Section("Scores", _scores(figures)),
        parts.Section("How games end", _endings(figures)),
        *_conduct(series, shown),
        parts.Section("Typical games", [parts.Replays("typical", "Of middling length", games)]),
    ]
    return parts.Report(
        "sweep",
        f"{figures['game']}, varying {' and '.join(figures['keys'])}",
        figures["findings"],
        _facts(figures, shown),
        [*figures["warnings"], _UNCORRECTED],
        sections,
        figures,
    )


def _spread(points: Sequence[Point], most: int) -> list[Point]:
    step = (len(points) - 1) / (most - 1)
    return [points[n] for n in sorted({round(step * n) for n in range(most)})]


def _conduct(series: Series, points: Sequence[Point]) -> list[parts.Section]:
    """Play some games again, and watch. A map shows one scenario, so that is each point's first."""
    spec, pairings = points[0].pairing.registry.spec, {}
    for point in points:
        (name, setup), *others = point.pairing.setups.items()
        label = f"{point.label}, on {name}" if others else point.label
        pairings[label] = replace(point.pairing, setups={name: setup})
    numbers = range(1, min(series.games, _WATCHED_GAMES) + 1)
    tallies = series.pool.play([(partial(_watch, p), numbers) for p in pairings.values()])
    watched = {}
    for (label, pairing), games in zip(pairings.items(), tallies, strict=True):
        (setup,), total = pairing.setups.values(), Counter[Any]()
        for tally in games:
            total.update(tally)
        watched[label] = setup, conduct(spec, setup, total)
    return parts.conduct_sections(watched, spec)


def _watch(pairing: Pairing, numbers: Sequence[int]) -> Iterator[Tally]:
    return (watch(pairing, [number])[1] for number in numbers)


def _facts(figures: Figures, points: Sequence[Point]) -> dict[str, object]:
    first, second = figures["sides"]
    facts: dict[str, object] = {first: figures["a"], second: figures["b"]}
    if figures["swap"]:
        facts = {"agents": f"{figures['a']} and {figures['b']}, changing sides"}
    facts["scenario"] = ", ".join(dict.fromkeys(n for p in points for n in p.pairing.setups))
    changed = [f"{key}={spelt(value)}" for key, value in figures["changes"].items()]
    if changed or figures["behaviours"]:
        facts["throughout"] = "; ".join([*changed, *figures["behaviours"]])
    return facts | {"games": f"{figures['games']:,} at each point", "seed": figures["seed"]}


def _scores(figures: Figures) -> list[parts.Part]:
    who, keys = scorer(figures), figures["keys"]
    lines = _lines(figures, lambda p: (p["score"], p["interval"]))
    found: list[parts.Part] = [
        parts.Curves("scores", f"The score of {who}", keys[0], "score", lines, share=True),
        _grid(figures) if keys[1:] else _table(figures, brief=True),
    ]
    if effects := [(change(keys, d), d) for d in figures["differences"]]:
        title = f"Differences in the score of {who}"
        found.append(parts.Effects("differences", title, "difference", effects, _PAIRED))
    return found


def _endings(figures: Figures) -> list[parts.Part]:
    key, points = figures["keys"][0], figures["points"]
    labels = [", ".join(map(spelt, point["changes"].values())) for point in points]
    counts = {f"won by {side}": [p["wins"][side] for p in points] for side in figures["sides"]}
    counts["drawn"] = [p["draws"] - p["capped"] for p in points]
    counts["stopped by the round cap"] = [p["capped"] for p in points]
    shares = [
        parts.Series(words, labels, [count / figures["games"] for count in games])
        for words, games in counts.items()
    ]
    keys, share = ", ".join(figures["keys"]), "share of games"
    lengths = _lines(figures, lambda p: (p["rounds"], p["rounds_interval"]))
    return [
        parts.Curves(
            "endings",
            "Endings",
            keys,
            share,
            shares,
            stacked=True,
            share=True,
            colours=_ENDING_COLOURS,
        ),
        parts.Curves("length", "Length", key, "rounds", lengths),
        *(_tally(figures, name) for name in points[0]["tallies"]),
        _table(figures, brief=False),
    ]


def _tally(figures: Figures, name: str) -> parts.Curves:
    lines = _lines(figures, lambda p: (p["tallies"][name]["share"], p["tallies"][name]["interval"]))
    title = f"Games with {name.replace('_', ' ')}"
    return parts.Curves(name, title, figures["keys"][0], "share of games", lines, share=True)


def ordered(figures: Figures) -> tuple[list[Figures], bool]:
    """All points, and whether the first key's values are numbers, in whose order they then are."""
    key, points = figures["keys"][0], [*figures["points"], *figures["searched"]]
    if all(is_number(point["changes"][key]) for point in points):
        return sorted(points, key=lambda point: point["changes"][key]), True
    return points, False


def _lines(
    figures: Figures, measure: Callable[[Figures], tuple[float, Sequence[float]]]
) -> list[parts.Series]:
    """A line along the first key, for each value of any second."""
    (first, *rest), (points, numeric) = figures["keys"], ordered(figures)
    lines: dict[str, list[Any]] = {}
    for point in points:
        label = setting(rest[0], point["changes"][rest[0]]) if rest else first
        x = point["changes"][first]
        lines.setdefault(label, []).append((x if numeric else spelt(x), *measure(point)))
    return [parts.Series(label, *zip(*line, strict=True)) for label, line in lines.items()]


def _grid(figures: Figures) -> parts.Grid:
    cells = {tuple(map(spelt, point["value"])): point for point in figures["points"]}
    rows, columns = (list(dict.fromkeys(axis)) for axis in zip(*cells, strict=True))
    table = [[cells[row, column] for column in columns] for row in rows]
    down, across = figures["keys"]
    return parts.Grid("grid", "By both keys", down, across, rows, columns, table)


def _table(figures: Figures, brief: bool) -> parts.Table:
    sides, tallies = figures["sides"], list(figures["points"][0]["tallies"])
    columns = [*figures["keys"], "score", "low", "high", "games"]
    rows = [
        [
            *map(_cell, p["changes"].values()),
            p["score"],
            *p["interval"],
            p["games"],
            *p["wins"].values(),
            *(p[key] for key in ("draws", "capped", "rounds", *tallies)),
        ]
        for p in ordered(figures)[0]
    ]
    if brief:
        return parts.Table("values", "By value", columns, [row[: len(columns)] for row in rows])
    columns += [*(f"{side} wins" for side in sides), "draws", "capped", "rounds"]
    columns += [name.replace("_", " ") for name in tallies]
    return parts.Table("points", "Every point", columns, rows)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return Exact(value)
    return value if is_number(value) else spelt(value)
