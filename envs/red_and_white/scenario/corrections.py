"""Making the position match a real table."""

import math
from typing import Annotated

import numpy as np
from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form, one_of
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.bombardment import HALF_WIDTH, half_length_for
from petrograd.envs.red_and_white.rules.casualties import eliminate
from petrograd.envs.red_and_white.rules.terrain import cell
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.field_types import SPECIALS, Side
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.piece_options import ONLY_FOR, can_have, stands_for
from petrograd.envs.red_and_white.scenario.schema import MAX_BARGES
from petrograd.envs.red_and_white.scenario.table_schema import MAX_STANDS
from petrograd.envs.red_and_white.scenario.terrain import nearest_on_table, write_rectangle
from petrograd.envs.red_and_white.state import MAX_AREAS

Index = Annotated[int, Field(ge=0, strict=True)]
_Inches = Annotated[float, Field(ge=-1000, le=1000)]
TablePoint = tuple[_Inches, _Inches]

_MARKERS = ("inactive", "shaken", "pinned", "falling_back", "spent", "immobile", "fired", "moved")
_POSTURES = ("dismounted", "limbered", "packed", "silenced")
_Flag = Annotated[str, one_of(Names("status", (*_MARKERS, *_POSTURES, "done")))]


class _Change(Form):
    piece: Index | None = None
    at: TablePoint | None = None
    carrier: Index | None = None
    facing: Annotated[float, Field(ge=-360, le=360)] | None = None
    stands: Annotated[Index, Field(le=MAX_STANDS)] | None = None
    eliminated: bool = False
    status: dict[_Flag, bool] = {}  # noqa: RUF012
    attached: dict[Annotated[str, one_of(SPECIALS)], Annotated[Index, Field(le=MAX_BARGES)]] = {}  # noqa: RUF012
    objective: Index | None = None
    side: Side | None = None  # that holds the objective, or bombards the area
    bombard: tuple[TablePoint, TablePoint] | None = None
    lift: Index | None = None
    wire: TablePoint | None = None  # a cell to cut or to mend


def optional_stands(game: Game, p: int) -> Document:
    """The special stands that a correction may give a piece, each with the most that it takes."""
    profile = game.rules.profiles[p]
    kind = k.TYPES[profile.type]
    most = dict.fromkeys(stands_for(kind, k.SIDES[profile.side]), 1)
    if kind in ONLY_FOR["command_lost"]:
        most["command stand"] = 1
    return most | ({"barge": MAX_BARGES} if kind in ONLY_FOR["barges"] else {})


def markers(kind: str, attached: list[str], statuses: list[str]) -> list[str]:
    """The statuses that a correction may give to a piece, or take from it."""
    postures = [key for key in _POSTURES if can_have(key, kind, attached) or key in statuses]
    return [] if kind == "leader" else [*_MARKERS, *postures]


def bombardment_sizes() -> list[tuple[float, float]]:
    """B7: the sides of each area that guns may bombard, from west to east and south to north."""
    lengths = [2 * half_length_for(gun) for gun in range(k.FIELD_GUN, len(k.WEAPONS))]
    sizes = (size for long in lengths for size in ((long, 2 * HALF_WIDTH), (2 * HALF_WIDTH, long)))
    return list(dict.fromkeys(sizes))


def correct(game: Game, change: Document) -> Document:
    """The corrected position, as a save stores it. `game` is spoilt."""
    g, form, piece_names = game.state, validated(_Change, change), PieceNames(game.setup.document)
    if form.piece is not None:
        p = piece_names.checked(form.piece)
        _equip(game, p, form, piece_names[p])
        _place(game, p, form, piece_names)
    if form.objective is not None:
        if form.objective >= game.rules.n_objectives:
            raise InputError(f"there is no objective number {form.objective}")
        g.holders[form.objective] = k.SIDES.index(form.side) if form.side else k.NONE
    _ground(game, form)
    g.cursor = 0  # a piece that was passed over may have a choice now
    try:
        check_position(g, game.rules, piece_names)
    except InputError as error:  # a player knows the piece without its side
        raise InputError(error.reason, error.key[1:]) from None
    return game.spec.store(game.setup, g)


def _equip(game: Game, p: int, form: _Change, name: str) -> None:
    piece, most = game.state.pieces[p], optional_stands(game, p)
    if form.facing is not None:
        angle = math.radians(form.facing)
        piece.facing_x, piece.facing_y = math.sin(angle), math.cos(angle)
    if form.stands is not None:
        piece.stands = form.stands
    for stand, number in form.attached.items():
        if number > most.get(stand, -1):
            raise InputError(f"{name} cannot have {number} of this stand: {stand}")
        if stand == "command stand":  # O15: it is a base stand too
            piece.stands += number - piece.attached[k.COMMAND]
        piece.attached[k.SPECIALS.index(stand)] = number
    for flag, on in form.status.items():
        if flag == "dismounted":
            piece.mounted = not on
        elif flag in ("packed", "limbered"):
            shells = flag == "limbered" or game.rules.profiles[p].type == k.MORTAR_UNIT
            piece.readiness[k.GUNS if shells else k.MACHINE_GUNS] = k.PACKED if on else k.READY
        else:
            piece[flag] = on


@entry
def _eliminate(g: Record, r: Record, u: int) -> None:
    eliminate(g, r, u)


def _place(game: Game, p: int, form: _Change, piece_names: PieceNames) -> None:
    piece, leader = game.state.pieces[p], game.rules.profiles[p].type == k.LEADER
    if not (form.at or form.eliminated or form.carrier is not None):
        return
    if leader and piece.carrier != k.NONE:
        game.state.pieces[piece.carrier].attached[k.HERO] = 0
    if form.eliminated:
        _eliminate(game.state, game.rules, p)
        return
    piece.carrier, piece.place = k.NONE, k.ON_TABLE
    piece.stands = max(piece.stands, piece.attached[k.COMMAND] + 1)
    if form.at:
        piece.x, piece.y = nearest_on_table(game.rules, form.at)
    elif form.carrier is not None:
        _embark(game, piece, piece_names.checked(form.carrier), leader)
    for rider in game.state.pieces[: len(piece_names)]:  # units come before leaders
        if rider.carrier != k.NONE:
            host = game.state.pieces[rider.carrier]
            rider.x, rider.y = host.x, host.y
            if rider.place in (k.WAITING, k.ABSENT) and host.place <= k.ABOARD:
                rider.place = k.ON_TABLE if host.attached[k.HERO] else k.ABOARD


def _embark(game: Game, piece: Record, carrier: int, leader: bool) -> None:
    piece.carrier, piece.defender = carrier, k.NONE
    if leader:
        game.state.pieces[carrier].attached[k.HERO] = 1
    else:
        piece.place = k.ABOARD


def _ground(game: Game, form: _Change) -> None:
    g = game.state
    if form.lift is not None:
        if form.lift >= g.n_areas:
            raise InputError(f"there is no bombardment number {form.lift}")
        g.areas[: g.n_areas - 1] = np.delete(g.areas[: g.n_areas], form.lift)
        g.n_areas -= 1
    if form.bombard:
        if not form.side or g.n_areas == MAX_AREAS:
            raise InputError(f"a bombardment needs a side, and the table holds {MAX_AREAS}")
        area, (first, last) = (
            g.areas[g.n_areas],
            (nearest_on_table(game.rules, at) for at in form.bombard),
        )
        write_rectangle(game.rules, ["bombard"], area, (*first, *last))
        area.side, area.guns, area.falling = k.SIDES.index(form.side), 0, True
        g.n_areas += 1
    if form.wire:
        i, j = cell(game.rules, *nearest_on_table(game.rules, form.wire))
        g.cut_wire[i, j >> 3] ^= 1 << (j & 7)
