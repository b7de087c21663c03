"""Making the position match a real table."""

import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form, one_of
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.field_types import SPECIALS, Side
from petrograd.envs.red_and_white.scenario.piece_options import stands_for
from petrograd.envs.red_and_white.scenario.terrain import write_rectangle
from petrograd.envs.red_and_white.state import MAX_AREAS
from petrograd.web.red_and_white import measures
from petrograd.web.red_and_white.bench import Bench, Json, Number, Place

_Flag = Literal["inactive", "shaken", "pinned", "falling_back", "immobile", "spent", "fired",
                "moved", "done", "dismounted", "packed", "limbered", "silenced"]  # fmt: skip


class _Change(Form):
    piece: Number | None = None
    at: Place | None = None
    carrier: Number | None = None
    facing: Annotated[float, Field(ge=-360, le=360)] | None = None
    stands: Annotated[Number, Field(le=20)] | None = None
    eliminated: bool = False
    status: dict[_Flag, bool] = {}  # noqa: RUF012
    attached: dict[Annotated[str, one_of(SPECIALS)], Annotated[Number, Field(le=3)]] = {}  # noqa: RUF012
    objective: Number | None = None
    side: Side | None = None  # that holds the objective, or bombards the area
    bombard: tuple[Place, Place] | None = None
    lift: Number | None = None
    wire: Place | None = None  # a cell to cut or to mend


def fittings(game: Game, p: int) -> Json:
    """The special stands that a correction may give a piece, each with the most that it takes."""
    profile = game.rules.profiles[p]
    most = dict.fromkeys(stands_for(k.TYPES[profile.type], k.SIDES[profile.side]), 1)
    if profile.type in (k.MG_COMPANY, k.BATTERY):
        most["command stand"] = 1
    return most | ({"barge": 3} if profile.type in (k.GUNBOAT, k.STEAMER) else {})


def correct(game: Game, change: Json) -> Json:
    bench, form = Bench(game), validated(_Change, change)
    g = bench.g
    if form.piece is not None:
        p = bench.known(form.piece)
        _equip(bench, p, form, fittings(game, p))
        _place(bench, p, form)
    if form.objective is not None:
        if form.objective >= bench.r.n_objectives:
            raise InputError(f"there is no objective number {form.objective}")
        g.holders[form.objective] = k.SIDES.index(form.side) if form.side else k.NONE
    _ground(bench, form)
    g.cursor = 0  # a piece that was passed over may have a choice now
    try:
        check_position(g, bench.r, bench.piece_names)
    except InputError as error:  # it begins with a scenario's key, such as "red."
        raise InputError(str(error).partition(".")[2]) from None
    return game.spec.store(bench.setup, g)


def _equip(bench: Bench, p: int, form: _Change, most: Json) -> None:
    piece = bench.pieces[p]
    if form.facing is not None:
        angle = math.radians(form.facing)
        piece.facing_x, piece.facing_y = math.sin(angle), math.cos(angle)
    if form.stands is not None:
        piece.stands = form.stands
    for stand, number in form.attached.items():
        if number > most.get(stand, -1):
            raise InputError(f"{bench.piece_names[p]} cannot have {number} of this stand: {stand}")
        if stand == "command stand":  # O15: it is a base stand too
            piece.stands += number - piece.attached[k.COMMAND]
        piece.attached[k.SPECIALS.index(stand)] = number
    for flag, on in form.status.items():
        if flag == "dismounted":
            piece.mounted = not on
        elif flag in ("packed", "limbered"):
            shells = flag == "limbered" or bench.profiles[p].type == k.MORTAR_UNIT
            piece.readiness[k.GUNS if shells else k.MACHINE_GUNS] = k.PACKED if on else k.READY
        else:
            piece[flag] = on


def _place(bench: Bench, p: int, form: _Change) -> None:
    piece, leader = bench.pieces[p], bench.profiles[p].type == k.LEADER
    if not (form.at or form.eliminated or form.carrier is not None):
        return
    if leader and piece.carrier != k.NONE:
        bench.pieces[piece.carrier].attached[k.HERO] = 0
    if form.eliminated:
        measures.destroy(bench.g, bench.r, p)
        return
    piece.carrier, piece.place = k.NONE, k.ON_TABLE
    piece.stands = max(piece.stands, piece.attached[k.COMMAND] + 1)
    if form.at:
        piece.x, piece.y = bench.on_table(form.at)
    elif form.carrier is not None:
        _embark(bench, piece, bench.known(form.carrier), leader)
    for rider in bench.pieces[: len(bench.piece_names)]:  # units come before leaders
        if rider.carrier != k.NONE:
            host = bench.pieces[rider.carrier]
            rider.x, rider.y = host.x, host.y
            if rider.place in (k.WAITING, k.ABSENT) and host.place <= k.ABOARD:
                rider.place = k.ON_TABLE if host.attached[k.HERO] else k.ABOARD


def _embark(bench: Bench, piece: Record, carrier: int, leader: bool) -> None:
    piece.carrier, piece.defender = carrier, k.NONE
    if leader:
        bench.pieces[carrier].attached[k.HERO] = 1
    else:
        piece.place = k.ABOARD


def _ground(bench: Bench, form: _Change) -> None:
    g = bench.g
    if form.lift is not None:
        if form.lift >= g.n_areas:
            raise InputError(f"there is no bombardment number {form.lift}")
        g.areas[: g.n_areas - 1] = np.delete(g.areas[: g.n_areas], form.lift)
        g.n_areas -= 1
    if form.bombard:
        if not form.side or g.n_areas == MAX_AREAS:
            raise InputError(f"a bombardment needs a side, and the table holds {MAX_AREAS}")
        area, (first, last) = g.areas[g.n_areas], (bench.on_table(at) for at in form.bombard)
        write_rectangle(bench.r, "bombard", area, (*first, *last))
        area.side, area.guns, area.falling = k.SIDES.index(form.side), 0, True
        g.n_areas += 1
    if form.wire:
        x, y = bench.on_table(form.wire)
        i, j = min(int(x), bench.r.width - 1), min(int(y), bench.r.depth - 1)
        g.cut_wire[i, j >> 3] ^= 1 << (j & 7)
