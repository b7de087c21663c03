"""Each side's dice against expectation."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from petrograd.envs.core.io.recording import Step, Throw
from petrograd.envs.core.spec import Document


def luck(steps: Iterable[Step], sides: Sequence[str]) -> Document:
    throws = [throw for step in steps for throw in step.throws]
    return {side: _luck_of([throw for throw in throws if throw.side == side]) for side in sides}


def _luck_of(throws: list[Throw]) -> Document:
    scored = [throw for throw in throws if throw.score is not None]
    by_noun = defaultdict(list)
    for throw in scored:
        by_noun[throw.noun].append(throw)
    total = _total(scored)
    spread = math.sqrt(sum(throw.variance for throw in scored))
    return total | {
        "deviations": (total["score"] - total["expected"]) / spread if spread else None,
        "kinds": {noun: _total(alike) for noun, alike in by_noun.items()},
        "faces": _faces(throw for throw in throws if not throw.entered),
    }


def _total(throws: list[Throw]) -> Document:
    return {
        "dice": sum(len(throw.dice) for throw in throws),
        "score": sum(throw.score or 0 for throw in throws),
        "expected": sum(throw.expected for throw in throws),
    }


def _faces(throws: Iterable[Throw]) -> dict[int, list[int]]:
    """For each size of die, how often each face came up."""
    counts = Counter(
        pair for throw in throws for pair in zip(throw.faces, throw.dice, strict=False)
    )
    sizes = sorted({size for size, _ in counts})
    return {size: [counts[size, face] for face in range(1, size + 1)] for size in sizes}
