"""The board as numbers, a row for each place, for learners that bring their own network.

Most steps change two or three places, so the rows are kept in the state and only those redrawn.
"""

from petrograd.envs.core.jit.array_ops import copy_table
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.board import KINDS, SIDES
from petrograd.envs.ww1.constants import (
    CENTRAL,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    SUBMARINE,
)
from petrograd.envs.ww1.rules.status import is_at_peace, is_unmobilized

# At sea the four kinds are submarines, transports, cruisers and battleships. A scenario's own
# kinds count as those that they are like.
BOARD = (
    *(f"{side}_{kind}" for side in SIDES.names for kind in KINDS.names[:SUBMARINE]),
    *("active_units", "control", "value", "status"),
)
_ACTIVE, _CONTROL, _VALUE, _STATUS = map(BOARD.index, BOARD[-4:])


@entry
def observe_board(g: Record, r: Record, side: int, board: Array) -> None:
    """The same for both sides."""
    drawn = g.drawn
    if drawn.moment == 0:  # never drawn, or a power has changed camp
        drawn.stale.fill(True)
    elif drawn.moment != 1 + g.power:
        for place in range(N_PLACES):
            drawn.rows[place, _ACTIVE] = _count(g.strength[place, g.power])
    drawn.moment = 1 + g.power
    for place in range(N_PLACES):
        if drawn.stale[place]:
            drawn.stale[place] = False
            _redraw(g, r, place, drawn.rows[place])
    copy_table(drawn.rows, board)


@compiled
def _count(units: int) -> float:
    return units / (units + 8.0) if units else 0.0


@compiled
def _redraw(g: Record, r: Record, place: int, row: Array) -> None:
    counts = g.scratch.firers
    counts.fill(0)
    for power in range(N_POWERS):
        for kind in range(N_KINDS if g.strength[place, power] else 0):
            column = SUBMARINE * r.side[power] + r.printed_kind[kind] % SUBMARINE
            counts[column] += g.units[power, place, kind]
    for column in range(_ACTIVE):
        row[column] = _count(counts[column])
    row[_ACTIVE] = _count(g.strength[place, g.power])
    if place < N_TERRITORIES:
        control = g.control[place]
        closed = g.shared[place] or is_at_peace(g, place)
        row[_CONTROL] = 0.0 if control < 0 else 1.0 if r.side[control] == CENTRAL else -1.0
        row[_VALUE] = r.value[place] / (r.value[place] + 3.0)
        row[_STATUS] = -1.0 if closed else 1.0 if is_unmobilized(g, r, place) else 0.0
