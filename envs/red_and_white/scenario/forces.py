"""Mustering the pieces of a scenario (O, V1, P8)."""

import math

from petrograd.envs.core.errors import InputError, NoEffect
from petrograd.envs.core.io.documents import error_context, warn
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import project
from petrograd.envs.red_and_white.rules.paths import ROADSIDE
from petrograd.envs.red_and_white.scenario.equipment import write_equipment
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.piece_options import (
    ONLY_FOR,
    ROUTES_FOR,
    overridden_keys,
    piece_faults,
)
from petrograd.envs.red_and_white.scenario.schema import NEVER, Exit, Piece, Scenario
from petrograd.envs.red_and_white.scenario.table_schema import Tables
from petrograd.envs.red_and_white.scenario.terrain import check_on_table

_WORTH = (1.0, 1.0, 1.1, 0.8, 1.1, 1.3, 1.0, 2.0, 1.5, 0.8, 0.3, 0.15, 0.15, 0.3)
_ON_THE_LINE = 0.4  # inches: a train or a ship can use an exit this near to its line


def write_forces(g: Record, r: Record, scenario: Scenario, piece_names: PieceNames) -> None:
    forms = [scenario.red.get(name) or scenario.white[name] for name in piece_names.names]
    for p, form in enumerate(forms):
        r.profiles[p].side = k.RED if piece_names[p] in scenario.red else k.WHITE
        r.profiles[p].type = k.TYPES.index(form.type)
    # Carriers come before their passengers, and those before their leaders.
    for p in sorted(range(len(forms)), key=lambda p: (bool(forms[p].attached_to), not forms[p].at)):
        form, side = forms[p], k.SIDES[r.profiles[p].side]
        try:
            for fault in piece_faults(form, side, scenario):
                raise InputError(fault)
            _write_profile(r.profiles[p], form, scenario.tables)
            _equip(g.pieces[p], r.profiles[p], form)
            _special_rules(r, p, form, scenario, piece_names)
            _deploy(g, r, p, form, piece_names)
        except InputError as error:
            raise InputError(str(error), [side, piece_names[p]]) from None
        for key, reason in overridden_keys(form, scenario.turns):
            warn(NoEffect(reason, [side, piece_names[p], key]))
    _check_exits(r, scenario)
    for profile in r.profiles[: r.units_from[2]]:
        if profile.repairer != k.NONE:
            r.profiles[profile.repairer].worth += 1.0


def _write_profile(profile: Record, form: Piece, tables: Tables) -> None:
    profile.quality = k.QUALITIES.index(form.quality)
    profile.allied, profile.grenades, profile.worth = (
        form.allied,
        form.grenades,
        _WORTH[profile.type],
    )
    write_equipment(profile, form, tables)


def _equip(piece: Record, profile: Record, form: Piece) -> None:
    for stand in form.attached:
        piece.attached[k.SPECIALS.index(stand)] = 1
    piece.attached[k.BARGE] = form.barges
    piece.attached[k.COMMAND] = form.type in ONLY_FOR["command_lost"] and not form.command_lost
    piece.stands = profile.base - form.command_lost if form.stands is None else form.stands
    if piece.stands > profile.base - form.command_lost:
        raise InputError(f"stands: it has at most {profile.base - form.command_lost}")
    piece.mounted = form.type == "cavalry" and not form.dismounted
    piece.readiness[k.GUNS if form.type == "mortar" else k.MACHINE_GUNS] = form.packed
    if form.limbered or form.unlimbering:
        piece.readiness[k.GUNS] = k.UNLIMBERING if form.unlimbering else k.PACKED
    piece.silenced = form.silenced
    for status in form.status:
        piece[status] = True


def _friend(r: Record, p: int, piece_names: PieceNames, key: str, name: str) -> int:
    with error_context(key):
        other = piece_names.index(name)
    if other == p or other >= r.units_from[2] or r.profiles[other].side != r.profiles[p].side:
        raise InputError(f"{key}: {name!r} is not another unit of this side")
    return other


def _special_rules(
    r: Record, p: int, form: Piece, scenario: Scenario, piece_names: PieceNames
) -> None:
    profile = r.profiles[p]
    profile.arrives, profile.arrives_on[:] = form.arrives or 0, form.arrives_on or (1, 6)
    profile.moves_from, profile.immobile_from = form.moves_from, form.immobile_from or NEVER
    profile.loads_per_turn, profile.exit_points = form.loads_per_turn, form.exit_points
    profile.prize, profile.wins_by_exit = form.prize, form.wins_by_exit
    profile.worth += form.exit_points / 4 + form.wins_by_exit
    profile.repairer = profile.berth = k.NONE
    if form.repair:
        profile.repairer = _friend(r, p, piece_names, "repair.by", form.repair.by)
        profile.repair_within, profile.repair_roll = form.repair.within, form.repair.roll
    if form.errand:
        check_on_table(r, ["errand", "at"], form.errand.at)
        profile.errand.x, profile.errand.y = form.errand.at
        profile.errand.within, profile.errand.points = form.errand.within, form.errand.points
    for n, way_out in enumerate(scenario.exits):
        profile.exits[n] = _admits(way_out, profile)


def _admits(way_out: Exit, profile: Record) -> bool:
    return k.TYPES[profile.type] in way_out.types and way_out.side in (None, k.SIDES[profile.side])


def _check_exits(r: Record, scenario: Scenario) -> None:
    units = r.profiles[: r.units_from[2]]
    for n, way_out in enumerate(scenario.exits):
        if not any(_admits(way_out, profile) for profile in units):
            warn(NoEffect("no unit is of its types and side", ["exits", n + 1]))
        elif not units["exits"][:, n].any():
            reason = "it must lie on the line of a train or a ship that it is for (rule V4)"
            raise InputError(reason, ["exits", n + 1, "at"])


def _deploy(g: Record, r: Record, p: int, form: Piece, piece_names: PieceNames) -> None:
    piece, profile = g.pieces[p], r.profiles[p]
    piece.carrier = piece.defender = profile.route = k.NONE
    if form.at:
        check_on_table(r, ["at"], form.at)
        piece.x, piece.y = form.at
        piece.place = k.ABSENT if form.arrives_on else k.WAITING if form.arrives else k.ON_TABLE
    else:
        _ride(g, r, p, form, piece_names)
    if form.place:
        piece.place = k.PLACES.index(form.place)
    piece.facing_x, piece.facing_y = 0.0 - r.home[profile.side]
    if form.facing is not None:
        angle = math.radians(form.facing)
        piece.facing_x, piece.facing_y = round(math.sin(angle), 12), round(math.cos(angle), 12)
    if form.type in ROUTES_FOR:
        _find_route(r, profile, piece, ROUTES_FOR[form.type])
    piece.rank = p
    if form.charge:
        check_on_table(r, ["charge", "start"], form.charge.start)
        with error_context("charge.defender"):
            piece.defender = piece_names.index(form.charge.defender)
        piece.charged = piece.moved = True
        piece.from_x, piece.from_y = form.charge.start


def _ride(g: Record, r: Record, p: int, form: Piece, piece_names: PieceNames) -> None:
    key = "attached_to" if form.type == "leader" else "aboard"
    piece, u = g.pieces[p], _friend(r, p, piece_names, key, getattr(form, key))
    host = g.pieces[u]
    piece.carrier, piece.x, piece.y, piece.place = u, host.x, host.y, host.place
    r.profiles[p].arrives, r.profiles[p].arrives_on[:] = (
        r.profiles[u].arrives,
        r.profiles[u].arrives_on,
    )
    if host.place <= k.ABOARD:
        piece.place = k.ABOARD if form.aboard else k.ON_TABLE
    if form.attached_to:
        host.attached[k.HERO] += 1


def _find_route(r: Record, profile: Record, piece: Record, kinds: tuple[str, ...]) -> None:
    """V4: put a train or a ship to the line that it starts on, with the exits along that line."""
    routes = [n for n in range(r.n_routes) if k.ROUTES[r.routes[n].kind] in kinds]
    gaps = {n: project(r.routes[n], piece.x, piece.y)[1] for n in routes}
    if not gaps or min(gaps.values()) > ROADSIDE:
        names = " or ".join(kinds)
        raise InputError(f'at: it must start within 1" of the line of a {names} (rule V4)')
    profile.route = min(gaps, key=gaps.__getitem__)
    for n, way_out in enumerate(r.exits[: r.n_exits]):
        profile.exits[n] &= (
            project(r.routes[profile.route], way_out.x, way_out.y)[1] <= _ON_THE_LINE
        )
