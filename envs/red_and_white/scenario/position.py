"""A game in play, written in the scenario form."""

import copy
import math

import numpy as np

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.piece_options import LEADER_STATUSES
from petrograd.envs.red_and_white.state import STATUSES


def position(setup: Setup, g: Record) -> Document:
    r, piece_names = setup.rules[0], PieceNames(setup.document)
    document = copy.deepcopy(setup.document)
    for p, name in enumerate(piece_names.names):
        _update(document[k.SIDES[r.profiles[p].side]][name], _piece(g, r, p, piece_names))
    for n, objective in enumerate(document.get("objectives", {}).values()):
        _update(objective, {"held_by": None if g.holders[n] == k.NONE else k.SIDES[g.holders[n]]})
    areas = [area for area in g.areas[: g.n_areas] if area.falling]
    _update(document, {
        "table": [int(r.width), int(r.depth)],
        "turns": int(r.turns),
        "turn": int(g.round),
        "phase": k.SIDES[g.active],
        "step": k.STEPS[g.step],
        "bombardments": [{"by": k.SIDES[area.side], "area": _corners(r, area)} for area in areas],
        "cut_wire": cut_cells_of(g),
    })  # fmt: skip
    return document


def cut_cells_of(g: Record) -> list[list[int]]:
    cells: list[list[int]] = np.argwhere(np.unpackbits(g.cut_wire, 1, bitorder="little")).tolist()
    return cells


def _update(table: Document, values: Document) -> None:
    """Set keys, leaving out those whose value is false, empty or None."""
    for key, value in values.items():
        if value is None or value is False or value == []:
            table.pop(key, None)
        else:
            table[key] = value


def _corners(r: Record, area: Record) -> list[float]:
    west, south = max(0, area.x - area.half_x), max(0, area.y - area.half_y)
    east, north = min(r.width, area.x + area.half_x), min(r.depth, area.y + area.half_y)
    return [round(float(edge), 6) for edge in (west, south, east, north)]


def _piece(g: Record, r: Record, p: int, piece_names: PieceNames) -> Document:
    piece, profile = g.pieces[p], r.profiles[p]
    leader = profile.type == k.LEADER
    carrier = None if piece.carrier == k.NONE else piece_names[piece.carrier]
    awaited = piece.place in (k.WAITING, k.ABSENT)
    keys: Document = {
        "at": not carrier and [float(piece.x), float(piece.y)],
        "attached_to" if leader else "aboard": carrier,
        "place": None if piece.place <= k.ABOARD or carrier else k.PLACES[piece.place],
        "status": [status for status in (LEADER_STATUSES if leader else STATUSES) if piece[status]],
    }
    if not awaited:
        keys |= {"arrives": None, "arrives_on": None}
    return keys if leader else keys | _troops(piece, profile, piece_names)


def _troops(piece: Record, profile: Record, piece_names: PieceNames) -> Document:
    has_guns = profile.type == k.BATTERY or piece.attached[k.GUN_SECTION] > 0
    shells = has_guns or profile.type == k.MORTAR_UNIT or profile.fitted[k.GUNS] > 0
    packs = profile.type in (k.MG_COMPANY, k.MORTAR_UNIT) or piece.attached[k.HMG] > 0
    packed_arm = k.GUNS if profile.type == k.MORTAR_UNIT else k.MACHINE_GUNS
    commanded = profile.type in (k.MG_COMPANY, k.BATTERY)
    start = [float(piece.from_x), float(piece.from_y)]
    return {
        "facing": round(math.degrees(math.atan2(piece.facing_x, piece.facing_y)), 6) % 360,
        "stands": int(piece.stands),
        "command_lost": bool(commanded and not piece.attached[k.COMMAND]),
        "attached": [k.SPECIALS[n] for n in range(k.HERO) if piece.attached[n]],
        "barges": int(piece.attached[k.BARGE]) or None,
        "dismounted": bool(profile.type == k.CAVALRY and not piece.mounted),
        "limbered": bool(has_guns and piece.readiness[k.GUNS] == k.PACKED),
        "unlimbering": bool(has_guns and piece.readiness[k.GUNS] == k.UNLIMBERING),
        "packed": bool(packs and piece.readiness[packed_arm] == k.PACKED),
        "silenced": int(piece.silenced * shells) or None,
        "charge": None
        if piece.defender == k.NONE
        else {"defender": piece_names[piece.defender], "start": start},
    }
