"""A sweep's findings, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from petrograd.envs.core.names import normalized
from petrograd.evaluation.sweep.points import BEHAVIOUR, setting, spelt

Figures = Mapping[str, Any]

_MOST_EFFECTS = 8


def span(figures: Figures, key: str = "score", form: str = ".3f") -> str:
    low, high = figures["interval"]
    return f"{figures[key]:{form}} ({low:{form}} to {high:{form}})"


def change(keys: Sequence[str], difference: Figures) -> str:
    """Such as `bid.allies=12 in place of 0`."""
    key, n = difference["key"], keys.index(difference["key"])
    new, old = (difference[end] if keys[1:] else [difference[end]] for end in ("value", "against"))
    before = setting(key, old[n]) if normalized(key) == BEHAVIOUR else spelt(old[n])
    held = f" (at {setting(keys[1 - n], new[1 - n])})" if keys[1:] else ""
    return f"{setting(key, new[n])} in place of {before}{held}"


def scorer(figures: Figures) -> str:
    """Whose the scores are."""
    return str(figures["a"] if figures["swap"] else figures["sides"][0])


def findings(figures: Figures) -> list[str]:
    """Any even values; then the effects, largest first; then the balance."""
    even = [_even(figures, found) for found in figures["even"]]
    return [*even, *_effects(figures), *_balance(figures), *_tallies(figures), *_capped(figures)]


def _even(figures: Figures, found: Figures) -> str:
    where = ", ".join(setting(key, value) for key, value in found["changes"].items())
    fresh = f"{figures['sides'][0]} scores {span(found)} over {found['games']:,} fresh games"
    if not found["crosses"]:
        return (
            f"The lead never changes sides over these values. Nearest to even is {where}: {fresh}."
        )
    (low, high), (least, most) = found["between"], found["interval"]
    verdict = "is even" if least <= 0.5 <= most else "comes nearest to even"
    bounds = [f"{word} {end}" for word, end in (("above", low), ("below", high)) if end is not None]
    within = f" The even point lies {' and '.join(bounds)}." if bounds else ""
    return f"The game {verdict} at {where}: {fresh}.{within}"


def _effects(figures: Figures) -> Iterator[str]:
    keys, who = figures["keys"], scorer(figures)
    compared = [d for d in figures["differences"] if d["from_first"]]
    clear = [d for d in compared if not d["interval"][0] <= 0 <= d["interval"][1]]
    for d in sorted(clear, key=lambda d: -abs(d["difference"]))[:_MOST_EFFECTS]:
        verb = "raises" if d["difference"] > 0 else "lowers"
        low, high = sorted(map(abs, d["interval"]))
        yield (
            f"Playing with {change(keys, d)} {verb} the score of {who} by "
            f"{abs(d['difference']):.3f} ({low:.3f} to {high:.3f}; {d['games']:,} pairs of games)."
        )
    if same := [d for d in compared if d["identical"]]:
        yield f"Every game ended exactly as before with {_some(keys, same)}."
    if unclear := [d for d in compared if d not in clear and not d["identical"]]:
        low, high = (pick(d["interval"][n] for d in unclear) for n, pick in enumerate((min, max)))
        yield (
            f"No clear change in the score of {who} comes from {_some(keys, unclear)}. Over "
            f"{figures['games']:,} pairs of games, any change is within "
            f"{low:+.3f} to {high:+.3f}."
        )


def _some(keys: Sequence[str], differences: Sequence[Figures]) -> str:
    more = f"; or {len(differences) - 3} more" if len(differences) > 3 else ""
    return "; or ".join(change(keys, d) for d in differences[:3]) + more


def _balance(figures: Figures) -> Iterator[str]:
    points, sides = figures["points"], figures["sides"]
    for side, pick in enumerate((max, min)):
        favoured = [p for p in points if _favoured(p["first_side"]) == side]
        if favoured:
            most = pick(favoured, key=lambda p: p["first_side"]["score"])
            yield (
                f"The {sides[side]} side is ahead at {len(favoured)} of {len(points)} points, most "
                f"at {most['label']}, where {sides[0]} scores {span(most['first_side'])} over "
                f"{most['games']:,} games."
            )
    if all(_favoured(p["first_side"]) is None for p in points):
        yield f"Neither side is clearly ahead at any point, over {figures['games']:,} games each."


def _favoured(scored: Figures) -> int | None:
    low, high = scored["interval"]
    return 0 if low > 0.5 else 1 if high < 0.5 else None


def _tallies(figures: Figures) -> Iterator[str]:
    for name in figures["points"][0]["tallies"]:
        ranked = sorted(figures["points"], key=lambda p: p["tallies"][name]["share"])
        least, most = (ranked[n]["tallies"][name] for n in (0, -1))
        if least["interval"][1] < most["interval"][0]:
            yield (
                f"The share of games with {name.replace('_', ' ')} runs from "
                f"{span(least, 'share')} at {ranked[0]['label']} to {span(most, 'share')} at "
                f"{ranked[-1]['label']}, over {figures['games']:,} games each."
            )


def _capped(figures: Figures) -> Iterator[str]:
    most = max(figures["points"], key=lambda p: p["capped"])
    if most["capped"] > 0.1 * most["games"]:
        yield (
            f"At {most['label']} the round cap stopped {most['capped']:,} of {most['games']:,} "
            "games. They count as draws, which pulls the score toward a half."
        )
