"""The arrays that the compiled loop writes observations into."""

import sys
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from petrograd.envs.core.actions import ALL
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import GameSpec

_KEPT = 3  # a learner holds the last observation, and often the one before


class Observations(NamedTuple):
    """A row for each game. `whole` holds the whole position, or has no rows."""

    summary: Array
    candidates: Array
    whole: Array


class ObservationStore:
    """Hands out arrays that nobody else holds, so that an observation is never overwritten.

    Megabytes fresh from the system cost more in page faults than the games cost to play. So
    arrays come round again, but only once every reference to them, or to a view, is gone.
    """

    def __init__(self, spec: GameSpec, size: int, board: bool, actions: int = ALL) -> None:
        self._spec, self._size, self._board = spec, size, board
        self.features = spec.features.for_actions(actions)
        self._kept = deque([self._allocate()], _KEPT)
        self._unheld = _references(self._kept[0])

    def take(self) -> Observations:
        """Arrays with anything in them, but for `whole`: that is as the loop last left it."""
        for arrays in self._kept:
            if _references(arrays) == self._unheld:
                return Observations(*arrays)
        self._kept.append(self._allocate())
        return Observations(*self._kept[-1])

    def _allocate(self) -> tuple[Array, ...]:
        shapes = ((self._size, *array.shape) for array in self.features.blank())
        whole = np.zeros(self._size * self._board, self._spec.engine.WHOLE)
        return *(np.empty(shape, np.float32) for shape in shapes), whole

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": deque(maxlen=_KEPT)}


def _references(arrays: tuple[Array, ...]) -> int:
    return sum(map(sys.getrefcount, arrays))
