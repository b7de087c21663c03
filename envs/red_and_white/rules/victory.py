"""Army morale (Y) and victory (W)."""

from petrograd.envs.core.dice import note_luck, roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.core.spec import NO_WINNER
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import luck
from petrograd.envs.red_and_white.rules.geometry import within
from petrograd.envs.red_and_white.rules.units import (
    all_units,
    casualty_band,
    is_line,
    is_transport,
    unit_within,
    units_of,
)

HOLDING = 3.0  # W2


@compiled
def end_game(g: Record, winner: int, ending: int) -> None:
    g.over, g.winner, g.ending, g.broken = True, winner, ending, ending == k.BY_ARMY_MORALE
    log_event(g, events.ENDS, winner, 0, ending, 0)


@entry
def loss_percent(g: Record, r: Record, side: int) -> int:
    """Y1, Y2: the loss share, rounded down to a whole per cent."""
    halves = counted = 0
    for u in units_of(r, side):
        unit = g.pieces[u]
        if is_transport(r, u) or unit.place == k.ABSENT:
            continue
        counted += 1
        if unit.place == k.ELIMINATED:
            halves += 2
        elif unit.place != k.EXITED and (unit.falling_back or casualty_band(g, r, u) >= 2):
            halves += 1
    return 50 * halves // max(1, counted)


@compiled
def army_breaks_on(r: Record, percent: int) -> int:
    """Y3: the lowest die that breaks an army with this loss share, or 0 if it need not test."""
    breaks_on = 0
    for row in range(r.tables.n_army_rows):
        if percent >= r.tables.army_shares[row]:
            breaks_on = int(r.tables.army_breaks[row])
    return breaks_on


@compiled
def chance_to_hold(r: Record, breaks_on: int) -> float:
    return min(1.0, (breaks_on - 1) / int(r.tables.dice.morale)) if breaks_on else 1.0


@compiled
def test_army_morale(g: Record, r: Record, side: int) -> None:
    """Y3, W1. An army that breaks on any die needs none."""
    percent = loss_percent(g, r, side)
    breaks_on = army_breaks_on(r, percent)
    if breaks_on:
        holds = breaks_on > 1 and roll(g.dice, int(r.tables.dice.morale)) < breaks_on
        note_luck(g.dice, luck.ARMY_MORALE, side, holds - chance_to_hold(r, breaks_on))
        log_event(g, events.ARMY_MORALE, side, breaks_on, int(holds), percent)
        if not holds:
            end_game(g, 1 - side, k.BY_ARMY_MORALE)


@compiled
def can_take(g: Record, r: Record, u: int) -> bool:
    """W2."""
    unit = g.pieces[u]
    return is_line(r, u) and bool(unit.place == k.ON_TABLE and not unit.falling_back)


@compiled
def take_objectives(g: Record, r: Record) -> None:
    """W2."""
    for n in range(r.n_objectives):
        x, y = r.objectives[n].x, r.objectives[n].y
        for side in range(2):
            claims = g.holders[n] != side and _has_taker(g, r, side, x, y)
            if claims and not unit_within(g, r, 1 - side, x, y, HOLDING):
                g.holders[n] = side
                log_event(g, events.TAKES, side, n, 0, 0)


@compiled
def _has_taker(g: Record, r: Record, side: int, x: float, y: float) -> bool:
    for u in units_of(r, side):
        if within(g.pieces[u].x - x, g.pieces[u].y - y, HOLDING) and can_take(g, r, u):
            return True
    return False


@entry
def points(g: Record, r: Record, side: int) -> int:
    """W3: what a side would score if the game ended now."""
    total = 0
    for n in range(r.n_objectives):
        if g.holders[n] == side:
            total += r.objectives[n].value
    for u in all_units(r):
        unit, profile = g.pieces[u], r.profiles[u]
        if (profile.side == side) == (unit.place == k.EXITED) and unit.place != k.ABSENT:
            total += profile.exit_points
        if unit.errand_done and profile.side == side:
            total += profile.errand.points
    return total


@compiled
def count_points(g: Record, r: Record) -> None:
    """W3."""
    lead = points(g, r, k.RED) - points(g, r, k.WHITE)
    end_game(g, NO_WINNER if lead == 0 else k.RED if lead > 0 else k.WHITE, k.BY_POINTS)
