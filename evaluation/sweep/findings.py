"""A sweep's findings, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from petrograd.envs.core.names import normalized
from petrograd.evaluation.sweep.points import BEHAVIOUR, setting_text, value_text

Metrics = Mapping[str, Any]

_MOST_EFFECTS = 8


def interval_text(metrics: Metrics, key: str = "score", form: str = ".3f") -> str:
    low, high = metrics["interval"]
    return f"{metrics[key]:{form}} ({low:{form}} to {high:{form}})"


def difference_text(keys: Sequence[str], difference: Metrics) -> str:
    """Such as `bid.allies=12 in place of 0`."""
    key, n = difference["key"], keys.index(difference["key"])
    new, old = (difference[end] if keys[1:] else [difference[end]] for end in ("value", "against"))
    before = setting_text(key, old[n]) if normalized(key) == BEHAVIOUR else value_text(old[n])
    held = f" (at {setting_text(keys[1 - n], new[1 - n])})" if keys[1:] else ""
    return f"{setting_text(key, new[n])} in place of {before}{held}"


def scored_name(metrics: Metrics) -> str:
    """Whose the scores are."""
    return str(metrics["a"] if metrics["swap"] else metrics["sides"][0])


def findings(metrics: Metrics) -> list[str]:
    """Any even values; then the effects, largest first; then the balance."""
    even = [_even(metrics, found) for found in metrics["even"]]
    return [*even, *_effects(metrics), *_balance(metrics), *_tallies(metrics), *_capped(metrics)]


def _even(metrics: Metrics, found: Metrics) -> str:
    where = ", ".join(setting_text(key, value) for key, value in found["changes"].items())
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


def _effects(metrics: Metrics) -> Iterator[str]:
    keys, who = metrics["keys"], scored_name(metrics)
    compared = [d for d in metrics["differences"] if d["from_first"]]
    clear = [d for d in compared if not d["interval"][0] <= 0 <= d["interval"][1]]
    for d in sorted(clear, key=lambda d: -abs(d["difference"]))[:_MOST_EFFECTS]:
        verb = "raises" if d["difference"] > 0 else "lowers"
        low, high = sorted(map(abs, d["interval"]))
        yield (
            f"Playing with {difference_text(keys, d)} {verb} the score of {who} by "
            f"{abs(d['difference']):.3f} ({low:.3f} to {high:.3f}; {d['games']:,} pairs of games)."
        )
    if same := [d for d in compared if d["identical"]]:
        yield f"Every game ended exactly as before with {_some(keys, same)}."
    if unclear := [d for d in compared if d not in clear and not d["identical"]]:
        low, high = (pick(d["interval"][n] for d in unclear) for n, pick in enumerate((min, max)))
        yield (
            f"No clear change in the score of {who} comes from {_some(keys, unclear)}. Over "
            f"{metrics['games']:,} pairs of games, any change is within "
            f"{low:+.3f} to {high:+.3f}."
        )


def _some(keys: Sequence[str], differences: Sequence[Metrics]) -> str:
    more = f"; or {len(differences) - 3} more" if len(differences) > 3 else ""
    return "; or ".join(difference_text(keys, d) for d in differences[:3]) + more


def _balance(metrics: Metrics) -> Iterator[str]:
    points, sides = metrics["points"], metrics["sides"]
    for side, pick in enumerate((max, min)):
        favoured = [p for p in points if _favoured(p["first_side"]) == side]
        if favoured:
            most = pick(favoured, key=lambda p: p["first_side"]["score"])
            yield (
                f"The {sides[side]} side is ahead at {len(favoured)} of {len(points)} points, most "
                f"at {most['label']}, where {sides[0]} scores {interval_text(most['first_side'])} "
                f"over {most['games']:,} games."
            )
    if all(_favoured(p["first_side"]) is None for p in points):
        yield f"Neither side is clearly ahead at any point, over {metrics['games']:,} games each."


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
                f"{interval_text(least, 'share')} at {ranked[0]['label']} to "
                f"{interval_text(most, 'share')} at {ranked[-1]['label']}, "
                f"over {metrics['games']:,} games each."
            )


def _capped(metrics: Metrics) -> Iterator[str]:
    most = max(metrics["points"], key=lambda p: p["capped"])
    if most["capped"] > 0.1 * most["games"]:
        yield (
            f"At {most['label']} the round cap stopped {most['capped']:,} of {most['games']:,} "
            "games. They count as draws, which pulls the score toward a half."
        )
