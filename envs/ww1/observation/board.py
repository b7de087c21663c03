"""The board as numbers, a row for each place, for learners that bring their own network.

Most steps change two or three places, so the rows are kept in the state and only those redrawn.
"""

from petrograd.envs.core.jit.array_ops import copy_table
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.board import KINDS, SIDES
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    INFANTRY,
    N_ARMY_KINDS,
    N_PLACES,
    N_TERRITORIES,
    NEUTRAL,
    SUBMARINE,
)
from petrograd.envs.ww1.rules.status import is_at_peace, is_unmobilized

# At sea the four kinds are submarines, transports, cruisers and battleships.
BOARD = (
    *(f"{side}_{kind}" for side in SIDES.names for kind in KINDS.names[:N_ARMY_KINDS]),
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
    first = INFANTRY if place < N_TERRITORIES else SUBMARINE
    for slot in range(N_ARMY_KINDS):
        allies = (
            g.camp_units[ALLIES, place, first + slot] + g.camp_units[NEUTRAL, place, first + slot]
        )
        row[slot], row[N_ARMY_KINDS + slot] = (
            _count(g.camp_units[CENTRAL, place, first + slot]),
            _count(allies),
        )
    row[_ACTIVE] = _count(g.strength[place, g.power])
    if place < N_TERRITORIES:
        control = g.control[place]
        closed = g.shared[place] or is_at_peace(g, place)
        row[_CONTROL] = 0.0 if control < 0 else 1.0 if r.side[control] == CENTRAL else -1.0
        row[_VALUE] = r.value[place] / (r.value[place] + 3.0)
        row[_STATUS] = -1.0 if closed else 1.0 if is_unmobilized(g, r, place) else 0.0
