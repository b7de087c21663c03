"""A sweep's report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from petrograd.agents.arena import Pairing
from petrograd.agents.behaviours import PlayStats, summarize_play, watch
from petrograd.evaluation.key_text import (
    is_number,
    key_words,
    point_words,
    setting_words,
    value_text,
)
from petrograd.evaluation.report import parts
from petrograd.evaluation.report.behaviour_sections import play_sections
from petrograd.evaluation.report.typical_games import typical_games
from petrograd.evaluation.sweep.findings import Metrics, by_agent
from petrograd.evaluation.sweep.points import Point, SweepRunner
from petrograd.evaluation.sweep.sentences import difference_text, scored_name

_MOST_WATCHED = 6  # points; of a longer sweep, the ends and some between
_WATCHED_GAMES = 200
_ENDING_COLOURS = ("#a8323a", "#8fb0cc", "#cfc8b8", "#6d6557")
_PAIRED = "Game N has the same seed at every point, and each difference is taken game by game."
_UNCORRECTED = (
    "Each interval is 95% by itself. Among twenty differences, about one looks clear by chance."
)


def make_report(sweep: SweepRunner, metrics: Metrics) -> parts.Report:
    ordered = [sweep.points[point["label"]] for point in ordered_points(metrics)[0]]
    listed = {sweep.design.label(values) for values in sweep.design.grid()}
    shown = _spread([point for point in ordered if point.label in listed], _MOST_WATCHED)
    each = 2 if len(ordered) <= 2 else 1
    games = [
        game
        for p in ordered
        for game in typical_games(p.pairing, p.results, each, _words(sweep, p))
    ]
    sections = [
        parts.Section("Scores", _scores(metrics)),
        parts.Section("How games end", _endings(metrics)),
        *_play_sections(sweep, shown),
        parts.Section("Typical games", [parts.Replays("typical", "Of middling length", games)]),
    ]
    return parts.Report(
        "sweep",
        f"{metrics['game']}, varying {' and '.join(map(key_words, metrics['keys']))}",
        metrics["findings"],
        _facts(metrics, shown),
        [*metrics["warnings"], _UNCORRECTED],
        sections,
        metrics,
    )


def _words(sweep: SweepRunner, point: Point) -> str:
    return point_words(dict(zip(sweep.design.axes, point.values, strict=True)))


def _spread(points: Sequence[Point], most: int) -> list[Point]:
    step = (len(points) - 1) / (most - 1)
    return [points[n] for n in sorted({round(step * n) for n in range(most)})]


def _play_sections(sweep: SweepRunner, points: Sequence[Point]) -> list[parts.Section]:
    """Play some games again, and watch. A map shows one scenario, so that is each point's first."""
    spec, pairings = points[0].pairing.registry.spec, {}
    for point in points:
        (name, setup), *others = point.pairing.setups.items()
        label = f"{_words(sweep, point)}, on {name}" if others else _words(sweep, point)
        pairings[label] = replace(point.pairing, setups={name: setup})
    numbers = range(1, min(_WATCHED_GAMES, *(len(point.results) for point in points)) + 1)
    played = sweep.pool.play([(partial(_watch, p), numbers) for p in pairings.values()])
    watched = {}
    for (label, pairing), games in zip(pairings.items(), played, strict=True):
        (setup,), total = pairing.setups.values(), Counter[Any]()
        for stats in games:
            total.update(stats)
        watched[label] = setup, summarize_play(spec, setup, total)
    return play_sections(watched, spec)


def _watch(pairing: Pairing, numbers: Sequence[int]) -> Iterator[PlayStats]:
    return (watch(pairing, [number])[1] for number in numbers)


def _facts(metrics: Metrics, points: Sequence[Point]) -> dict[str, object]:
    first, second = metrics["sides"]
    facts: dict[str, object] = {first: metrics["a"], second: metrics["b"]}
    if metrics["swap"]:
        facts = {"agents": f"{metrics['a']} and {metrics['b']}, changing sides"}
    facts["scenario"] = ", ".join(dict.fromkeys(n for p in points for n in p.pairing.setups))
    changed = [setting_words(key, value) for key, value in metrics["changes"].items()]
    if changed or metrics["behaviours"]:
        facts["throughout"] = "; ".join([*changed, *metrics["behaviours"]])
    games = f"{metrics['games']:,}"
    if panel := metrics.get("panel"):
        facts = {"agents": "; ".join(panel)} | dict(list(facts.items())[2:])
        games = f"up to {max(p['games'] for points in panel.values() for p in points):,}"
    return facts | {"games": f"{games} at each point", "seed": metrics["seed"]}


def _scores(metrics: Metrics) -> list[parts.Part]:
    who, keys = scored_name(metrics), metrics["keys"]
    lines = [
        replace(line, label=f"{name}, {line.label}" if keys[1:] else name) if name else line
        for name, own in by_agent(metrics).items()
        for line in _lines(own, lambda p: (p["score"], p["interval"]))
    ]
    found: list[parts.Part] = [
        parts.Curves(
            "scores", f"The score of {who}", _heading(keys[0]), "score", lines, share=True
        ),
        _grid(metrics) if keys[1:] else _by_value(metrics),
    ]
    if effects := list(difference_rows(metrics)):
        title = f"Differences in the score of {who}"
        found.append(parts.Effects("differences", title, "difference", effects, _PAIRED))
    return found


def difference_rows(metrics: Metrics) -> Iterator[tuple[str, Metrics]]:
    """Each difference with its verdict. A panel has a row for each agent."""
    for d in metrics["differences"]:
        what = f"{difference_text(metrics['keys'], d)}: {d['verdict']}"
        for name, own in d.get("by_agent", {"": d}).items():
            yield (f"{what}; {name}: {own['verdict']}" if name else what), own


def _endings(metrics: Metrics) -> list[parts.Part]:
    key, points = _heading(metrics["keys"][0]), ordered_points(metrics)[0]
    labels = [", ".join(map(value_text, point["changes"].values())) for point in points]
    counts = {f"won by {side}": [p["wins"][side] for p in points] for side in metrics["sides"]}
    counts["drawn"] = [p["draws"] - p["capped"] for p in points]
    counts["stopped by the round cap"] = [p["capped"] for p in points]
    shares = [
        parts.Series(ending, labels, [n / p["games"] for n, p in zip(games, points, strict=True)])
        for ending, games in counts.items()
    ]
    keys, share = _heading(*metrics["keys"]), "share of games"
    lengths = _lines(metrics, lambda p: (p["rounds"], p["rounds_interval"]))
    style: dict[str, Any] = {"stacked": True, "share": True, "colours": _ENDING_COLOURS}
    return [
        parts.Curves("endings", "Endings", keys, share, shares, **style),
        parts.Curves("length", "Length", key, "rounds", lengths),
        *(_tally(metrics, name) for name in points[0]["tallies"]),
        _every_point(metrics),
    ]


def _tally(metrics: Metrics, name: str) -> parts.Curves:
    lines = _lines(metrics, lambda p: (p["tallies"][name]["share"], p["tallies"][name]["interval"]))
    title = f"Games with {name.replace('_', ' ')}"
    return parts.Curves(
        name, title, _heading(metrics["keys"][0]), "share of games", lines, share=True
    )


def ordered_points(metrics: Metrics) -> tuple[list[Metrics], bool]:
    """All points, and whether the first key's values are numbers, in whose order they then are."""
    key, points = metrics["keys"][0], [*metrics["points"], *metrics["searched"]]
    if all(is_number(point["changes"][key]) for point in points):
        return sorted(points, key=lambda point: point["changes"][key]), True
    return points, False


def _lines(
    metrics: Metrics, measure: Callable[[Metrics], tuple[float, Sequence[float]]]
) -> list[parts.Series]:
    """A line along the first key, for each value of any second."""
    (first, *rest), (points, numeric) = metrics["keys"], ordered_points(metrics)
    lines: dict[str, list[Any]] = {}
    for point in points:
        label = setting_words(rest[0], point["changes"][rest[0]]) if rest else _heading(first)
        x = point["changes"][first]
        lines.setdefault(label, []).append((x if numeric else value_text(x), *measure(point)))
    return [parts.Series(label, *zip(*line, strict=True)) for label, line in lines.items()]


def _grid(metrics: Metrics) -> parts.Grid:
    listed, _ = ordered_points({**metrics, "searched": []})
    cells = {tuple(map(value_text, point["value"])): point for point in listed}
    rows, columns = (list(dict.fromkeys(axis)) for axis in zip(*cells, strict=True))
    table = [[cells[row, column] for column in columns] for row in rows]
    down, across = map(_heading, metrics["keys"])
    return parts.Grid("grid", "By both keys", down, across, rows, columns, table)


def _score_columns(metrics: Metrics) -> list[str]:
    return [*map(_heading, metrics["keys"]), "score", "low", "high", "games"]


def _score_cells(p: Metrics) -> list[Any]:
    return [*map(_cell, p["changes"].values()), p["score"], *p["interval"], p["games"]]


def _by_value(metrics: Metrics) -> parts.Table:
    columns = (["agent"] if "panel" in metrics else []) + _score_columns(metrics)
    rows = [
        ([name] if name else []) + _score_cells(point)
        for name, own in by_agent(metrics).items()
        for point in ordered_points(own)[0]
    ]
    return parts.Table("values", "By value", columns, rows)


def _every_point(metrics: Metrics) -> parts.Table:
    sides, tallies = metrics["sides"], list(metrics["points"][0]["tallies"])
    columns = _score_columns(metrics)
    rows = [
        [
            *_score_cells(p),
            *p["wins"].values(),
            *(p[key] for key in ("draws", "capped", "rounds", *tallies)),
        ]
        for p in ordered_points(metrics)[0]
    ]
    columns += [*(f"{side} wins" for side in sides), "draws", "capped", "rounds"]
    columns += [name.replace("_", " ") for name in tallies]
    return parts.Table("points", "Every point", columns, rows)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return parts.UnroundedFloat(value)
    return value if is_number(value) else value_text(value)


def _heading(*keys: str) -> str:
    return parts.heading(", ".join(map(key_words, keys)), ", ".join(keys))
