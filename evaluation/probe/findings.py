"""A finding, and the wording of metrics."""

from collections.abc import Mapping
from typing import Any, NamedTuple

Metrics = Mapping[str, Any]


class Finding(NamedTuple):
    """`effect` is how much score hangs on it, from 0 to 1."""

    kind: str  # docs/designers/guide.md lists them
    subject: str
    effect: float
    text: str


def score_text(metrics: Metrics, spec: str = ".2f") -> str:
    score, low, high = (format(n, spec) for n in (metrics["score"], *metrics["interval"]))
    return f"{score} (95%: {low} to {high}; {metrics['games']:,} games)"


def change_text(metrics: Metrics, digits: int = 2) -> str:
    change, low, high = (f"{n:+z.{digits}f}" for n in (metrics["difference"], *metrics["interval"]))
    return f"{change}, 95%: {low} to {high}; {metrics['games']:,} games each way"


def smallest_effect(metrics: Metrics) -> float:
    """The size that a difference is sure to have, in either direction."""
    low, high = metrics["interval"]
    return float(max(low, -high, 0.0))
