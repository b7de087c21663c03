"""Losing stands and units (O16, P5-P7, V3, V8)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.placing import put_nearby
from petrograd.envs.red_and_white.rules.transport import last_aboard, room
from petrograd.envs.red_and_white.rules.units import is_ship, leaders_of, units_of


@compiled
def remove(g: Record, r: Record, u: int, place: int) -> None:
    """Take a piece off the table, as ELIMINATED or EXITED, with its leader (O16)."""
    piece = g.pieces[u]
    piece.place, piece.carrier, piece.defender = place, k.NONE, k.NONE
    log_event(g, events.ELIMINATED if place == k.ELIMINATED else events.EXITS, u, 0, 0, 0)
    _remove_leader(g, r, u, place)


@compiled
def _remove_leader(g: Record, r: Record, u: int, place: int) -> None:
    g.pieces[u].attached[k.HERO] = 0
    for leader in leaders_of(r, r.profiles[u].side):
        if g.pieces[leader].carrier == u:
            g.pieces[leader].place, g.pieces[leader].carrier = place, k.NONE
            log_event(
                g, events.ELIMINATED if place == k.ELIMINATED else events.EXITS, leader, 0, 0, 0
            )


@compiled
def _remove_stands(g: Record, u: int, stands: int) -> bool:
    """O16: remove base stands, the command stand last. Returns whether the unit survives."""
    unit = g.pieces[u]
    stands = min(stands, int(unit.stands - unit.attached[k.COMMAND]))
    if stands > 0:
        unit.stands -= stands
        log_event(g, events.LOSES, u, 0, k.NONE, stands)
    return bool(unit.stands > unit.attached[k.COMMAND])


@compiled
def eliminate(g: Record, r: Record, u: int) -> None:
    """Eliminate a unit. V8: a ship's passengers drown, and others scramble out."""
    remove(g, r, u, k.ELIMINATED)
    for p in units_of(r, r.profiles[u].side):
        rider = g.pieces[p]
        if rider.carrier == u:
            rider.place, rider.carrier = k.ON_TABLE, k.NONE
            alive = not is_ship(r, u) and _remove_stands(g, p, rider.stands // 2)
            if not (alive and put_nearby(g, r, p, rider.x, rider.y)):
                remove(g, r, p, k.ELIMINATED)


@compiled
def lose_stands(g: Record, r: Record, u: int, stands: int) -> None:
    """P6: ordinary losses."""
    if not _remove_stands(g, u, stands):
        eliminate(g, r, u)


@compiled
def first_special(unit: Record) -> int:
    """P7: the default choice of special stand, or NONE."""
    for special in range(k.N_SPECIALS):
        if unit.attached[special]:
            return special
    return k.NONE


@compiled
def lose_special(g: Record, r: Record, u: int, special: int) -> None:
    """P5."""
    unit = g.pieces[u]
    unit.attached[special] -= 1
    log_event(g, events.LOSES, u, 0, special, 1)
    if special == k.HERO:
        _remove_leader(g, r, u, k.ELIMINATED)
    elif special == k.COMMAND:  # O15: it is a base stand too
        unit.stands -= 1
    elif special == k.BARGE:
        while room(g, r, u) < 0:  # V3
            remove(g, r, last_aboard(g, r, u), k.ELIMINATED)
