"""The opening book of the shipped levels: first turns for Austria that a player would tell apart.

A policy has one best opening, and random moves in its place lose far more than these do.
"""

import numpy as np

from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import N_PLACES, NOWHERE, Act

# The share of games, and where stacks march. All else is left to the policy.
BOOK = (
    (0.33, {"Tyrolia": "Venice"}),
    (0.12, {"Tyrolia": "Switzerland"}),
    (0.12, {"Trieste": "Albania", "Budapest": "Serbia", "Galicia": "Romania"}),
)

_BOUNDS = np.cumsum([share for share, _ in BOOK])
_TARGETS = np.full((len(BOOK) + 1, N_PLACES), NOWHERE)
for _line, (_, _marches) in enumerate(BOOK):
    _TARGETS[_line, list(map(PLACES.index, _marches))] = list(map(PLACES.index, _marches.values()))
_DRAW = 2**40  # apart from the draws of any decision


@entry
def book_moves(g: Record, seed: int) -> int:
    """A bit for each candidate that follows the opening which `seed` draws."""
    draw, line, moves = noise(seed, _DRAW), 0, 0
    for bound in _BOUNDS:
        line += draw >= bound
    for index in range(g.n_candidates):
        order = g.candidates[index]
        if order.act == Act.MARCH and order.target == _TARGETS[line, order.place]:
            moves |= 1 << index
    return moves
