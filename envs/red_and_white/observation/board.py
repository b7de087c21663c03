"""The board: a row for each piece, then for each objective and each exit."""

from petrograd.envs.core.jit.checksum import checksum
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.actors import is_fire_step
from petrograd.envs.red_and_white.observation.features import (
    FEATURES,
    FIRST_EXIT,
    FIRST_OBJECTIVE,
    one,
    put,
    put_flags,
)
from petrograd.envs.red_and_white.observation.pieces import axis, put_bearing, put_piece
from petrograd.envs.red_and_white.rules.bombardment import bit_of
from petrograd.envs.red_and_white.state import MAX_PIECES, MAX_UNITS, MAX_WIDTH

_BEARING, _CONDITION, _STATE = map(FEATURES.board.index, ("nearness", "health", "x"))


@compiled
def observe_pieces(g: Record, r: Record, side: int, board: Array, checksums: Array) -> None:
    """The columns before `x` are 0 for a piece that is not on the table.

    Those from `health` on are written only if the piece's checksum has changed.
    """
    ahead = (1.0, 0.0) if g.over else axis(g, r)
    for p in range(r.leaders_from[2]):
        piece, profile, out = g.pieces[p], r.profiles[p], board[p]
        present = piece.place == k.ON_TABLE and not g.over
        if present:
            out[0], out[1] = 1.0, 1.0 if profile.side == side else -1.0
            out[2], out[3] = p == g.actor, profile.type == k.LEADER
            put_bearing(g, ahead, piece.x, piece.y, out, _BEARING)
        in_contact, in_draft = piece.in_contact and is_fire_step(g), _is_in_draft(g, r, p)
        now = checksum(piece) ^ (present + 2 * in_contact + 4 * in_draft)
        if now != checksums[p]:
            checksums[p] = now
            _put_state(piece, in_contact, in_draft, out)
            if present:
                put_piece(g, r, p, out, _CONDITION)
            else:
                out[:_STATE].fill(0)
    for n in range(r.n_objectives):
        out, objective = board[FIRST_OBJECTIVE + n], r.objectives[n]
        own = 0.0 if g.holders[n] == k.NONE else 1.0 if g.holders[n] == side else -1.0
        put(out, 0, (1.0, own, 0.0, 0.0, objective.value / r.points_at_stake))
        _put_place(g, ahead, objective.x, objective.y, out)
    for n in range(r.n_exits):
        board[FIRST_EXIT + n, 0] = 1.0
        _put_place(g, ahead, r.exits[n].x, r.exits[n].y, board[FIRST_EXIT + n])


@compiled
def _put_place(g: Record, ahead: tuple[float, float], x: float, y: float, out: Array) -> None:
    out[_STATE], out[_STATE + 1] = x / MAX_WIDTH, y / MAX_WIDTH
    if g.over:
        out[_BEARING:_CONDITION].fill(0)
    else:
        put_bearing(g, ahead, x, y, out, _BEARING)


@compiled
def _is_in_draft(g: Record, r: Record, p: int) -> bool:
    guns = g.draft.order.guns
    return bool(
        guns and r.units_from[g.side] <= p < r.units_from[g.side + 1] and guns & bit_of(r, p)
    )


@compiled
def _put_state(piece: Record, in_contact: bool, in_draft: bool, out: Array) -> None:
    """What no rule will read again, such as where an old charge began, shows as 0."""
    charge, ranked = one(piece.charged) / MAX_WIDTH, piece.charged or piece.place == k.ABOARD
    at = put(out, _STATE, (
        piece.x / MAX_WIDTH, piece.y / MAX_WIDTH, piece.facing_x, piece.facing_y,
        piece.place / k.ELIMINATED, piece.stands / 20, row_share(piece.carrier),
        row_share(piece.defender), row_share(piece.hit_by if piece.lost else k.NONE),
        squashed(piece.rank * ranked), piece.from_x * charge, piece.from_y * charge,
        piece.silenced / 20, piece.lost / 20, piece.transfers / MAX_UNITS, piece.loaded / MAX_UNITS,
        one(in_contact), one(in_draft),
    ))  # fmt: skip
    for special in range(k.N_SPECIALS):
        out[at + special] = piece.attached[special] / 3
    for arm in range(k.N_ARMS):
        out[at + k.N_SPECIALS + arm] = piece.readiness[arm] / k.UNLIMBERING
    put_flags(out, at + k.N_SPECIALS + k.N_ARMS, (
        piece.inactive, piece.shaken, piece.pinned, piece.falling_back, piece.immobile,
        piece.after_melee, piece.bombarding, piece.spent, piece.fired, piece.moved, piece.charged,
        piece.through_wire, piece.reacted, piece.tested, piece.errand_done, piece.done,
    ))  # fmt: skip


@compiled
def row_share(p: int) -> float:
    """A piece's row as a share, where 0 is none."""
    return (p + 1) / MAX_PIECES


@compiled
def squashed(count: int) -> float:
    return count / (count + 8)
