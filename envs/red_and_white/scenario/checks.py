"""Whether a state is a possible position. Scenarios and saves both pass through here."""

import math
from collections.abc import Iterator

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import CONTACT, TOLERANCE, project
from petrograd.envs.red_and_white.rules.paths import ROADSIDE
from petrograd.envs.red_and_white.rules.placing import is_passable
from petrograd.envs.red_and_white.rules.transport import room
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames


def check_position(g: Record, r: Record, piece_names: PieceNames) -> None:
    for p, name in enumerate(piece_names.names):
        for fault in _faults(g, r, p, piece_names):
            raise InputError(fault, [k.SIDES[r.profiles[p].side], name])


def _faults(g: Record, r: Record, p: int, piece_names: PieceNames) -> Iterator[str]:
    piece, profile = g.pieces[p], r.profiles[p]
    if piece.stands > profile.base:
        yield f"it has at most {profile.base} stands"
    if piece.place >= k.EXITED:
        if piece.carrier != k.NONE or piece.defender != k.NONE:
            yield "it has left the table, so it neither rides nor charges"
        return
    if piece.stands <= piece.attached[k.COMMAND]:
        yield 'it has no stand left to fight; give it place = "eliminated" (rule O16)'
    if piece.mounted and profile.type != k.CAVALRY:
        yield "only cavalry is mounted"
    leaders = (g.pieces[r.leaders_from[0] : r.leaders_from[2]]["carrier"] == p).sum()
    if leaders > 1 or leaders != piece.attached[k.HERO] or (leaders and profile.type >= k.TANK):
        yield "a unit takes one leader at most, and a vehicle none (rule P2)"
    if profile.type != k.LEADER and room(g, r, p) < 0:
        cause = "has no room for its passengers" if profile.capacity else "can carry no passengers"
        yield f"it {cause} (rule V5)"
    if piece.defender != k.NONE:
        enemy = piece.defender < r.units_from[2] and r.profiles[piece.defender].side != profile.side
        if (
            not enemy
            or profile.side != g.active
            or g.step < k.MOVEMENT
            or piece.place != k.ON_TABLE
        ):
            yield "only an active unit charges, at an enemy unit, from step 3 on (rule C2)"
    if piece.carrier != k.NONE:
        yield from _riding_faults(g, r, p)
    elif piece.place == k.ABOARD:
        yield "it is aboard nothing"
    else:
        yield from _standing_faults(g, r, p, piece_names)


def _riding_faults(g: Record, r: Record, p: int) -> Iterator[str]:
    piece, profile = g.pieces[p], r.profiles[p]
    host, kind = g.pieces[piece.carrier], r.profiles[piece.carrier].type
    if r.profiles[piece.carrier].side != profile.side or kind == k.LEADER:
        yield "it can ride only with a unit of its own side"
    carried = k.ON_TABLE if profile.type == k.LEADER else k.ABOARD
    if piece.place != (carried if host.place <= k.ABOARD else host.place):
        yield "it must be where the unit that carries it is"
    if profile.type != k.LEADER:
        foot = profile.type <= k.MORTAR_UNIT and not piece.mounted
        shipped = (
            profile.type >= k.TANK and profile.route == k.NONE and k.GUNBOAT <= kind <= k.STEAMER
        )
        if not (foot or shipped) or host.carrier != k.NONE:
            yield "carriers take foot, and ships take empty land vehicles too (rules V5, V6)"


def _standing_faults(g: Record, r: Record, p: int, piece_names: PieceNames) -> Iterator[str]:
    piece, route = g.pieces[p], r.profiles[p].route
    if route == k.NONE and not is_passable(g, r, p, piece.x, piece.y):
        yield f"({piece.x:g}, {piece.y:g}) is impassable to it (rule T3)"
    if route != k.NONE and project(r.routes[route], piece.x, piece.y)[1] > ROADSIDE:
        yield "it is off its line (rule V4)"
    if piece.place == k.ON_TABLE and p < r.units_from[2]:
        for n, other in enumerate(g.pieces[:p]):
            gap = math.hypot(other.x - piece.x, other.y - piece.y)
            if other.place == k.ON_TABLE and gap < CONTACT - 2 * TOLERANCE:
                yield f'it is less than 2" from {piece_names[n]} (rule M15)'
