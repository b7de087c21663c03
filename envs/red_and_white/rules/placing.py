"""Putting pieces down: what goes with a unit, and where there is room."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.geometry import CONTACT, FAR, TOLERANCE, length
from petrograd.envs.red_and_white.rules.terrain import cell, going_at, on_table
from petrograd.envs.red_and_white.rules.units import all_units, leaders_of, mobility_of, units_of


@compiled
def put(g: Record, r: Record, u: int, x: float, y: float, manner: int) -> None:
    """Set a piece down, with its passengers (V7) and its leader (P2)."""
    x, y = min(max(x, 0.0), float(r.width)), min(max(y, 0.0), float(r.depth))
    g.pieces[u].x, g.pieces[u].y = x, y
    carry_along(g, r, r.profiles[u].side)
    log_event(g, events.MOVED, u, int(x * 100 + 0.5), int(y * 100 + 0.5), manner)


@compiled
def carry_along(g: Record, r: Record, side: int) -> None:
    for pieces in (units_of(r, side), leaders_of(r, side)):
        for p in pieces:
            piece = g.pieces[p]
            if piece.carrier != k.NONE:
                piece.x, piece.y = g.pieces[piece.carrier].x, g.pieces[piece.carrier].y


@compiled
def overlaps(dx: float, dy: float) -> bool:
    """M15: whether two units this far apart would be too close."""
    return dx * dx + dy * dy < (CONTACT - TOLERANCE) ** 2


@entry
def is_passable(g: Record, r: Record, u: int, x: float, y: float) -> bool:
    return on_table(r, x, y) and going_at(g, r, mobility_of(g, r, u), x, y) != k.IMPASSABLE


@compiled
def is_free(g: Record, r: Record, u: int, x: float, y: float) -> bool:
    """Whether a unit could stand at a point: it is passable, and 2" from every other unit."""
    if not is_passable(g, r, u, x, y):
        return False
    for other in all_units(r):
        piece = g.pieces[other]
        if other != u and piece.place == k.ON_TABLE and overlaps(piece.x - x, piece.y - y):
            return False
    return True


@compiled
def put_nearby(g: Record, r: Record, u: int, x: float, y: float) -> bool:
    """C17, V8: put a unit on the free cell centre nearest to a point, if the table has one."""
    centre_i, centre_j = cell(r, x, y)
    best, best_x, best_y = FAR, x, y
    for ring in range(max(r.width, r.depth)):
        if ring - 1 > best:
            break
        for i in range(centre_i - ring, centre_i + ring + 1):
            stride = 1 if abs(i - centre_i) == ring else 2 * ring
            for j in range(centre_j - ring, centre_j + ring + 1, stride):
                gap = length(i + 0.5 - x, j + 0.5 - y)
                if gap < best and is_free(g, r, u, i + 0.5, j + 0.5):
                    best, best_x, best_y = gap, i + 0.5, j + 0.5
    if best < FAR:
        put(g, r, u, best_x, best_y, k.PLACED)
    return best < FAR


@compiled
def pack_up(g: Record, r: Record, u: int) -> None:
    """M18: pack a unit's HMGs, mortars and guns. Vehicles and tchankas stay ready."""
    kind = r.profiles[u].type
    if kind <= k.BATTERY and kind != k.CAVALRY:
        g.pieces[u].readiness[k.MACHINE_GUNS] = g.pieces[u].readiness[k.GUNS] = k.PACKED
