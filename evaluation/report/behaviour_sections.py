"""Sections on what the sides do: what they buy, where they fight, and when things happen."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from petrograd.agents.scores import interval
from petrograd.envs.core.spec import GameSpec, Setup
from petrograd.evaluation.report.parts import Curves, FightMap, Part, Section, Series, Table

PlaySummary = Mapping[str, Any]  # as `summarize_play` gives it
Watched = Mapping[str, tuple[Setup, PlaySummary]]  # by label

_ENDED = "A game that has ended counts as buying nothing."


def play_sections(watched: Watched, spec: GameSpec) -> list[Section]:
    """A section for which the game has no metrics is left out."""
    summaries = {label: summary for label, (_, summary) in watched.items()}
    maps = [_map(spec, label, *seen) for label, seen in watched.items()]
    found: dict[str, list[Part]] = {
        "What the sides do": [*_events(summaries), *_endings(summaries), *_descriptions(summaries)],
        "Purchases over time": list(_purchases(summaries)),
        "Where the fighting happens": [part for part in maps if part.weights],
    }
    return [Section(title, parts) for title, parts in found.items() if parts]


def _over(*summaries: PlaySummary) -> str:
    counts = dict.fromkeys(f"{summary['games']:,}" for summary in summaries)
    return f"Over {' and '.join(counts)} games."


def _events(summaries: Mapping[str, PlaySummary]) -> Iterator[Curves]:
    for name in dict.fromkeys(name for c in summaries.values() for name in c.get("events", ())):
        counts = {k: c["events"].get(name, {}).get("by_round", []) for k, c in summaries.items()}
        rounds = range(1, max(map(len, counts.values())) + 1)
        lines = []
        for label, by_round in counts.items():
            games, padded = summaries[label]["games"], [*by_round, *[0] * len(rounds)]
            shares = [so_far / games for so_far in accumulate(padded[: len(rounds)])]
            lines.append(Series(label, rounds, shares, [interval(s, games) for s in shares]))
        if rounds:
            title, note = f"When the {name} comes", _over(*summaries.values())
            yield Curves(name, title, "round", "share of games so far", lines, note, share=True)


def _endings(summaries: Mapping[str, PlaySummary]) -> Iterator[Table]:
    endings = dict.fromkeys(ending for each in summaries.values() for ending in each["endings"])
    shares = {
        ending: [c["endings"].get(ending, 0) / c["games"] for c in summaries.values()]
        for ending in endings
    }
    if ranked := sorted(shares, key=lambda ending: -sum(shares[ending])):
        rows = [(ending, *shares[ending]) for ending in ranked]
        note = f"Shares of the games. {_over(*summaries.values())}"
        yield Table("decided", "What decides the game", ("ending", *summaries), rows, note)


def _descriptions(summaries: Mapping[str, PlaySummary]) -> Iterator[Table]:
    for label, summary in summaries.items():
        if rows := [(side, " ".join(text)) for side, text in summary["sides"].items() if text]:
            columns = ("side", "what it does")
            yield Table(f"conduct {label}", f"In words: {label}", columns, rows, _over(summary))


def _purchases(summaries: Mapping[str, PlaySummary]) -> Iterator[Curves]:
    charts = [
        (label, side, {kind: units for kind, units in kinds.items() if any(units)})
        for label, summary in summaries.items()
        for side, kinds in summary.get("purchases", {}).items()
    ]
    # Every chart lists the same kinds, so that a kind keeps its colour.
    kinds = list(dict.fromkeys(kind for _, _, bought in charts for kind in bought))
    for label, side, bought in charts:
        if bought:
            units = {kind: bought.get(kind, []) for kind in kinds}
            bars = [Series(kind, range(1, len(n) + 1), n) for kind, n in units.items()]
            title, note = f"{side.capitalize()}: {label}", f"{_over(summaries[label])} {_ENDED}"
            name = f"purchases {side} {label}"
            yield Curves(name, title, "round", "units bought", bars, note, stacked=True)


def _map(spec: GameSpec, label: str, setup: Setup, summary: PlaySummary) -> FightMap:
    places = summary.get("map", {}).get("places", ())
    weights = {p["name"] or (p["x"], p["y"]): p["losses"] for p in places if p["losses"]}
    return FightMap(f"fighting {label}", label, spec.name, setup, weights, note=_over(summary))
