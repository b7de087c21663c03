"""Sections on what the sides do: what they buy, where they fight, and when things happen."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from petrograd.agents.scores import interval
from petrograd.envs.core.spec import GameSpec, Setup
from petrograd.evaluation.report.parts import Curves, FightMap, Part, Section, Series, Table

Conduct = Mapping[str, Any]  # as `behaviours.conduct` gives it
Watched = Mapping[str, tuple[Setup, Conduct]]  # by label

_ENDED = "A game that has ended counts as buying nothing."


def conduct_sections(watched: Watched, spec: GameSpec) -> list[Section]:
    """A section for which the game has no figures is left out."""
    conducts = {label: conduct for label, (_, conduct) in watched.items()}
    maps = [_map(spec, label, *seen) for label, seen in watched.items()]
    found: dict[str, list[Part]] = {
        "What the sides do": [*_events(conducts), *_endings(conducts), *_accounts(conducts)],
        "Purchases over time": list(_purchases(conducts)),
        "Where the fighting happens": [part for part in maps if part.weights],
    }
    return [Section(title, parts) for title, parts in found.items() if parts]


def _over(*conducts: Conduct) -> str:
    counts = dict.fromkeys(f"{conduct['games']:,}" for conduct in conducts)
    return f"Over {' and '.join(counts)} games."


def _events(conducts: Mapping[str, Conduct]) -> Iterator[Curves]:
    for name in dict.fromkeys(name for c in conducts.values() for name in c.get("events", ())):
        counts = {k: c["events"].get(name, {}).get("by_round", []) for k, c in conducts.items()}
        rounds = range(1, max(map(len, counts.values())) + 1)
        lines = []
        for label, by_round in counts.items():
            games, padded = conducts[label]["games"], [*by_round, *[0] * len(rounds)]
            shares = [so_far / games for so_far in accumulate(padded[: len(rounds)])]
            lines.append(Series(label, rounds, shares, [interval(s, games) for s in shares]))
        if rounds:
            title, note = f"When the {name} comes", _over(*conducts.values())
            yield Curves(name, title, "round", "share of games so far", lines, note, share=True)


def _endings(conducts: Mapping[str, Conduct]) -> Iterator[Table]:
    endings = dict.fromkeys(words for conduct in conducts.values() for words in conduct["endings"])
    shares = {
        words: [c["endings"].get(words, 0) / c["games"] for c in conducts.values()]
        for words in endings
    }
    if ranked := sorted(shares, key=lambda words: -sum(shares[words])):
        rows = [(words, *shares[words]) for words in ranked]
        note = f"Shares of the games. {_over(*conducts.values())}"
        yield Table("decided", "What decides the game", ("ending", *conducts), rows, note)


def _accounts(conducts: Mapping[str, Conduct]) -> Iterator[Table]:
    for label, conduct in conducts.items():
        if rows := [(side, " ".join(said)) for side, said in conduct["sides"].items() if said]:
            yield Table(
                f"conduct {label}",
                f"In words: {label}",
                ("side", "what it does"),
                rows,
                _over(conduct),
            )


def _purchases(conducts: Mapping[str, Conduct]) -> Iterator[Curves]:
    charts = [
        (label, side, {kind: units for kind, units in kinds.items() if any(units)})
        for label, conduct in conducts.items()
        for side, kinds in conduct.get("purchases", {}).items()
    ]
    # Every chart lists the same kinds, so that a kind keeps its colour.
    kinds = list(dict.fromkeys(kind for _, _, bought in charts for kind in bought))
    for label, side, bought in charts:
        if bought:
            units = {kind: bought.get(kind, []) for kind in kinds}
            bars = [Series(kind, range(1, len(n) + 1), n) for kind, n in units.items()]
            title, note = f"{side.capitalize()}: {label}", f"{_over(conducts[label])} {_ENDED}"
            name = f"purchases {side} {label}"
            yield Curves(name, title, "round", "units bought", bars, note, stacked=True)


def _map(spec: GameSpec, label: str, setup: Setup, conduct: Conduct) -> FightMap:
    places = conduct.get("map", {}).get("places", ())
    weights = {p["name"] or (p["x"], p["y"]): p["losses"] for p in places if p["losses"]}
    return FightMap(f"fighting {label}", label, spec.name, setup, weights, note=_over(conduct))
