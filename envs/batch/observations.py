"""The arrays that the compiled loop writes observations into."""

import sys
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Features

_KEPT = 3  # a learner holds the last observation, and often the one before


class Observations(NamedTuple):
    """A row for each game. `board` has no rows where it is not wanted."""

    summary: Array
    candidates: Array
    board: Array


class ObservationStore:
    """Hands out arrays that nobody else holds, so that an observation is never overwritten.

    Megabytes fresh from the system cost more in page faults than the games cost to play. So
    arrays come round again, but only once every reference to them, or to a view, is gone.
    """

    def __init__(self, features: Features, size: int, board: bool) -> None:
        self._shapes = (
            (size, len(features.summary)),
            (size, features.max_candidates, len(features.candidate)),
            (size * board, features.board_rows, len(features.board)),
        )
        self._kept = deque([self._allocate()], _KEPT)
        self._unheld = _references(self._kept[0])

    def take(self) -> Observations:
        """Arrays with anything in them."""
        for arrays in self._kept:
            if _references(arrays) == self._unheld:
                return Observations(*arrays)
        self._kept.append(self._allocate())
        return Observations(*self._kept[-1])

    def _allocate(self) -> tuple[Array, ...]:
        return tuple(np.empty(shape, np.float32) for shape in self._shapes)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": deque(maxlen=_KEPT)}


def _references(arrays: tuple[Array, ...]) -> int:
    return sum(map(sys.getrefcount, arrays))
