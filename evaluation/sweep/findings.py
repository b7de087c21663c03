"""A sweep's findings, in sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

from petrograd.evaluation.key_text import point_words
from petrograd.evaluation.sweep.sentences import interval_text, verdict_sentences

Metrics = Mapping[str, Any]


def findings(metrics: Metrics) -> list[str]:
    """Any even values; then the effects, largest first; then the balance."""
    even = [_even(metrics, found) for found in metrics["even"]]
    return [*even, *verdict_sentences(metrics), *_of_points(metrics)]


def by_agent(metrics: Metrics) -> dict[str, Metrics]:
    """The metrics with each agent's own points. A sweep with no panel has one entry, unnamed."""
    panel = metrics.get("panel", {"": metrics["points"]})
    return {name: {**metrics, "points": points} for name, points in panel.items()}


def _of_points(metrics: Metrics) -> Iterator[str]:
    """Who is ahead depends on who plays, so a panel says it of each agent."""
    for describe in (_balance, _tallies, _capped):
        for name, own in by_agent(metrics).items():
            for text in describe(own):
                yield f"With {name}: {text[0].lower()}{text[1:]}" if name else text


def _where(point: Metrics) -> str:
    return point_words(point["changes"])


def _even(metrics: Metrics, found: Metrics) -> str:
    where = _where(found)
    fresh = (
        f"{metrics['sides'][0]} scores {interval_text(found)} over {found['games']:,} fresh games"
    )
    if not found["crosses"]:
        return (
            f"The lead never changes sides over these values. Nearest to even is {where}: {fresh}."
        )
    (low, high), (least, most) = found["between"], found["interval"]
    verdict = "is even" if least <= 0.5 <= most else "comes nearest to even"
    bounds = [f"{word} {end}" for word, end in (("above", low), ("below", high)) if end is not None]
    within = f" The even point lies {' and '.join(bounds)}." if bounds else ""
    return f"The game {verdict} at {where}: {fresh}.{within}"


def _balance(metrics: Metrics) -> Iterator[str]:
    points, sides = metrics["points"], metrics["sides"]
    for side, pick in enumerate((max, min)):
        favoured = [p for p in points if _favoured(p["first_side"]) == side]
        if favoured:
            most = pick(favoured, key=lambda p: p["first_side"]["score"])
            yield (
                f"The {sides[side]} side is ahead at {len(favoured)} of {len(points)} points, most "
                f"at {_where(most)}, where {sides[0]} scores {interval_text(most['first_side'])} "
                f"over {most['games']:,} games."
            )
    if all(_favoured(p["first_side"]) is None for p in points):
        yield f"Neither side is clearly ahead at any point, over {_fewest(metrics)} games each."


def _fewest(metrics: Metrics) -> str:
    counts = {point["games"] for point in metrics["points"]}
    return f"{min(counts):,}{' or more' if len(counts) > 1 else ''}"


def _favoured(scored: Metrics) -> int | None:
    low, high = scored["interval"]
    return 0 if low > 0.5 else 1 if high < 0.5 else None


def _tallies(metrics: Metrics) -> Iterator[str]:
    for name in metrics["points"][0]["tallies"]:
        ranked = sorted(metrics["points"], key=lambda p: p["tallies"][name]["share"])
        least, most = (ranked[n]["tallies"][name] for n in (0, -1))
        if least["interval"][1] < most["interval"][0]:
            yield (
                f"The share of games with {name.replace('_', ' ')} runs from "
                f"{interval_text(least, 'share')} at {_where(ranked[0])} to "
                f"{interval_text(most, 'share')} at {_where(ranked[-1])}, "
                f"over {_fewest(metrics)} games each."
            )


def _capped(metrics: Metrics) -> Iterator[str]:
    most = max(metrics["points"], key=lambda p: p["capped"])
    if most["capped"] > 0.1 * most["games"]:
        yield (
            f"At {_where(most)} the round cap stopped {most['capped']:,} of {most['games']:,} "
            "games. They count as draws, which pulls the score toward a half."
        )
