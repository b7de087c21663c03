"""Reinforcements (S13), and the special rules that a scenario can give a unit."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import luck
from petrograd.envs.red_and_white.rules.casualties import remove
from petrograd.envs.red_and_white.rules.geometry import CONTACT, within
from petrograd.envs.red_and_white.rules.units import leaders_of, unit_within, units_of
from petrograd.envs.red_and_white.rules.victory import end_game

AT_EXIT = 0.5  # inches: how near to an exit counts as at it


@compiled
def roll_for_arrivals(g: Record, r: Record) -> None:
    """At the start of a turn, one D6 decides on all the pieces that may or may not come in it."""
    die = 0
    for p in range(r.leaders_from[2]):
        profile = r.profiles[p]
        if g.pieces[p].place == k.ABSENT and profile.arrives == g.round:
            if die == 0:
                die = roll(g.dice, 6)
                log_event(g, events.ARRIVAL_ROLL, p, 0, 0, die)
            if profile.arrives_on[0] <= die <= profile.arrives_on[1]:
                g.pieces[p].place = k.WAITING


@compiled
def place_reinforcements(g: Record, r: Record) -> None:
    """S13. The second pass brings passengers that are listed before their carriers."""
    for pieces in (units_of(r, g.active), units_of(r, g.active), leaders_of(r, g.active)):
        for p in pieces:
            piece = g.pieces[p]
            if (
                piece.place == k.WAITING
                and r.profiles[p].arrives <= g.round
                and _has_way_in(g, r, p)
            ):
                rides = piece.carrier != k.NONE and r.profiles[p].type != k.LEADER
                piece.place = k.ABOARD if rides else k.ON_TABLE
                log_event(g, events.ARRIVES, p, 0, 0, 0)


@compiled
def _has_way_in(g: Record, r: Record, p: int) -> bool:
    piece = g.pieces[p]
    if piece.carrier != k.NONE:
        return bool(g.pieces[piece.carrier].place <= k.ABOARD)
    if r.profiles[p].type == k.LEADER:
        return True
    for side in range(2):
        if unit_within(g, r, side, piece.x, piece.y, CONTACT):
            return False
    return True


@compiled
def roll_for_repairs(g: Record, r: Record) -> None:
    for u in units_of(r, g.active):
        unit, profile = g.pieces[u], r.profiles[u]
        if unit.immobile and unit.place == k.ON_TABLE and profile.repairer != k.NONE:
            helper = g.pieces[profile.repairer]
            near = within(helper.x - unit.x, helper.y - unit.y, profile.repair_within)
            if near and helper.place == k.ON_TABLE:
                unit.immobile = roll(g.dice, 10) < profile.repair_roll
                luck.note_test(
                    g, r, luck.REPAIR, u, 1.1 - profile.repair_roll / 10, not unit.immobile
                )
                log_event(g, events.REPAIR, u, 0, int(not unit.immobile), 0)


@compiled
def exit_at(r: Record, u: int, x: float, y: float) -> int:
    """M14: the exit at a point that a unit may use, or NONE."""
    for n in range(r.n_exits):
        if r.profiles[u].exits[n] and within(r.exits[n].x - x, r.exits[n].y - y, AT_EXIT):
            return n
    return k.NONE


@compiled
def leave_table(g: Record, r: Record, u: int) -> None:
    """M14: a unit leaves by an exit, with its passengers."""
    side, wins = r.profiles[u].side, False
    for p in units_of(r, side):
        if p == u or g.pieces[p].carrier == u:
            remove(g, r, p, k.EXITED)
            wins = wins or bool(r.profiles[p].wins_by_exit)
    if wins:
        end_game(g, side, k.BY_ESCAPE)


@compiled
def check_errand(g: Record, r: Record, u: int) -> None:
    """A unit has ended a move: does that earn its errand's points?"""
    unit, errand = g.pieces[u], r.profiles[u].errand
    there = within(unit.x - errand.x, unit.y - errand.y, errand.within)
    if errand.points and there and unit.place == k.ON_TABLE and not unit.errand_done:
        unit.errand_done = True
        log_event(g, events.ERRAND, u, 0, 0, errand.points)
