"""Carrying out a legal order, whether a person typed it or an agent picked it."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.bombardment import name_area
from petrograd.envs.red_and_white.rules.charge import charge, withdraw
from petrograd.envs.red_and_white.rules.leaders import attach_if_near, detach, overrun_leaders
from petrograd.envs.red_and_white.rules.movement import change_formation, move
from petrograd.envs.red_and_white.rules.scenario_rules import check_errand, exit_at, leave_table
from petrograd.envs.red_and_white.rules.transport import board, land
from petrograd.envs.red_and_white.rules.units import touches
from petrograd.envs.red_and_white.rules.volley import shoot, take_stand
from petrograd.envs.red_and_white.state import MAX_PIECES


@compiled
def carry_out(g: Record, r: Record, order: Record) -> None:
    kind, u, target = order.kind, order.unit, order.target
    if kind == k.TAKE:
        take_stand(g, r, target)
    elif kind == k.WITHDRAW:
        withdraw(g, r)
    elif g.question != k.NO_QUESTION:  # the defender stands
        g.question = k.NO_QUESTION
    elif kind == k.END_STEP:
        g.cursor = MAX_PIECES
    elif kind == k.BOMBARD:
        name_area(g, r, order)
    else:
        g.pieces[u].done = True  # G7
        if kind == k.SHOOT or kind == k.SHELL:
            shoot(g, r, u, target, kind == k.SHELL)
        elif kind == k.CHARGE:
            charge(g, r, u, target)
        elif kind == k.BOARD:
            board(g, r, u, target)
        elif kind == k.LAND:
            land(g, r, u, order.x, order.y)
            overrun_leaders(g, r, u)
        elif kind == k.UNLIMBER or kind == k.MOUNT or kind == k.DISMOUNT:
            change_formation(g, u, kind)
        elif kind != k.HOLD:
            _go(g, r, order)
        if g.pieces[u].moved:
            check_errand(g, r, u)


@compiled
def _go(g: Record, r: Record, order: Record) -> None:
    """MOVE, FOLLOW, PUSH, EXIT and ATTACH."""
    u, piece = order.unit, g.pieces[order.unit]
    x, y, how = order.x, order.y, int(order.kind)
    if order.kind == k.ATTACH:
        x, y, how = g.pieces[order.target].x, g.pieces[order.target].y, k.MOVE
    if r.profiles[u].route != k.NONE:  # V4
        how = k.FOLLOW
    if r.profiles[u].type == k.LEADER:
        detach(g, u)
    if order.kind != k.ATTACH or not touches(piece, g.pieces[order.target]):
        move(g, r, u, x, y, how)
    if order.kind == k.ATTACH:
        attach_if_near(g, u, order.target)
    going_on = order.kind == k.EXIT and piece.place == k.ON_TABLE and not piece.pinned
    if going_on and exit_at(r, u, piece.x, piece.y) != k.NONE:
        leave_table(g, r, u)
