"""A finding, and the wording of figures."""

from collections.abc import Mapping
from typing import Any, NamedTuple

Figures = Mapping[str, Any]


class Finding(NamedTuple):
    """`effect` is how much score hangs on it, from 0 to 1."""

    kind: str  # docs/probe.md lists them
    subject: str
    effect: float
    text: str


def score_text(figures: Figures) -> str:
    low, high = figures["interval"]
    return f"{figures['score']:.2f} (95%: {low:.2f} to {high:.2f}; {figures['games']:,} games)"


def share_text(figures: Figures) -> str:
    low, high = figures["interval"]
    return f"{figures['score']:.0%} (95%: {low:.0%} to {high:.0%}; {figures['games']:,} games)"


def change_text(figures: Figures, digits: int = 2) -> str:
    change, low, high = (f"{n:+z.{digits}f}" for n in (figures["difference"], *figures["interval"]))
    return f"{change}, 95%: {low} to {high}; {figures['games']:,} games each way"


def at_least(figures: Figures) -> float:
    """The size that a difference is sure to have, in either direction."""
    low, high = figures["interval"]
    return float(max(low, -high, 0.0))


def opening(words: str) -> str:
    return words[:1].upper() + words[1:]
