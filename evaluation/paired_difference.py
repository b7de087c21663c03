"""The difference between two matches on the same seeds, with its 95% interval."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from petrograd.agents.scores import Z


def paired_difference(
    xs: Sequence[float], ys: Sequence[float], per: int = 1, z: float = Z
) -> dict[str, Any]:
    """The mean of `xs` less that of `ys`: scores from 0 to 1, of games on the same seeds.

    Each `per` games in a row share a seed, and count as one observation. The interval is Bonett
    and Price's: one pair is added for each side, so that it has width even if no pair differs.
    It reaches `z` standard errors.
    """
    gaps = np.subtract(xs, ys, dtype=float).reshape(-1, per).mean(1)
    padded, difference = np.append(gaps, (-1.0, 1.0)), float(gaps.mean())
    centre, half_width = float(padded.mean()), z * float(padded.std()) / math.sqrt(len(padded))
    low, high = min(centre - half_width, difference), max(centre + half_width, difference)
    return {
        "difference": difference,
        "interval": [max(-1.0, low), min(1.0, high)],
        "games": len(xs),
    }
