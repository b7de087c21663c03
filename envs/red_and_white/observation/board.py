"""The table as numbers, for learners that bring their own network."""

from petrograd.envs.core.jit.array_ops import clear_from
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.observation.features import one, put
from petrograd.envs.red_and_white.observation.pieces import axis, put_bearing, put_piece
from petrograd.envs.red_and_white.state import MAX_PIECES


@entry
def observe_board(g: Record, r: Record, side: int, board: Array) -> None:
    """A row for each piece on the table, then from row MAX_PIECES one for each objective."""
    clear_from(board, 0)
    if g.over:
        return
    ahead = axis(g, r)
    for p in range(r.leaders_from[2]):
        piece, profile = g.pieces[p], r.profiles[p]
        if piece.place == k.ON_TABLE:
            own = 1.0 if profile.side == side else -1.0
            at = put(board[p], 0, (1.0, own, one(p == g.actor), one(profile.type == k.LEADER), 0.0))
            put_piece(g, r, p, board[p], put_bearing(g, ahead, piece.x, piece.y, board[p], at))
    for n in range(r.n_objectives):
        out, objective = board[MAX_PIECES + n], r.objectives[n]
        own = 0.0 if g.holders[n] == k.NONE else 1.0 if g.holders[n] == side else -1.0
        at = put(out, 0, (1.0, own, 0.0, 0.0, objective.value / r.points_at_stake))
        put_bearing(g, ahead, objective.x, objective.y, out, at)
