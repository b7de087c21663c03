"""Leaders (P1, P2, P4)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.casualties import remove
from petrograd.envs.red_and_white.rules.units import is_vehicle, leaders_of, touches, unit_within

ESCORT = 3.0  # P4


@compiled
def can_attach(g: Record, r: Record, leader: int, u: int) -> bool:
    """P2."""
    unit = g.pieces[u]
    friendly = r.profiles[u].side == r.profiles[leader].side and r.profiles[u].type != k.LEADER
    free = unit.place == k.ON_TABLE and not unit.attached[k.HERO]
    return bool(friendly and free) and not is_vehicle(r, u)


@compiled
def must_leave_first(g: Record, r: Record, leader: int) -> bool:
    """P2: a leader does not leave one unit and join another in the same phase."""
    return bool(g.pieces[leader].carrier != k.NONE and not r.tables.leaders_hop)


@compiled
def is_carried(g: Record, leader: int) -> bool:
    """V7: whether a leader is aboard a carrier with its unit."""
    unit = g.pieces[leader].carrier
    return bool(unit != k.NONE and g.pieces[unit].place == k.ABOARD)


@compiled
def detach(g: Record, leader: int) -> None:
    """P1."""
    piece = g.pieces[leader]
    if piece.carrier != k.NONE:
        g.pieces[piece.carrier].attached[k.HERO] = 0
        piece.carrier = k.NONE


@compiled
def attach_if_near(g: Record, leader: int, u: int) -> None:
    """P2."""
    piece, unit = g.pieces[leader], g.pieces[u]
    if touches(piece, unit):
        piece.carrier, piece.x, piece.y, unit.attached[k.HERO] = u, unit.x, unit.y, 1
        log_event(g, events.ATTACHES, leader, u, 0, 0)


@compiled
def overrun_leaders(g: Record, r: Record, u: int) -> None:
    """P4: a unit has ended a move."""
    enemy = 1 - r.profiles[u].side
    for leader in leaders_of(r, enemy):
        piece = g.pieces[leader]
        caught = touches(piece, g.pieces[u]) and piece.carrier == k.NONE
        if not caught or piece.place != k.ON_TABLE:
            continue
        if not unit_within(g, r, enemy, piece.x, piece.y, ESCORT):
            remove(g, r, leader, k.ELIMINATED)
