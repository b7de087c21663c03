"""What both held-out scripts read from the table."""

from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.rules.geometry import length

_JITTER = 0.01  # the most that chance adds to a move's worth


@compiled
def is_own_decision(g: Record, r: Record) -> bool:
    """A shot or a move by a fighting unit that is on its own feet and has no special task."""
    if g.question != k.NO_QUESTION or g.step in (k.LEADERS, k.BOMBARDMENT):
        return False
    fights = r.profiles[g.actor].type <= k.GUNBOAT and g.pieces[g.actor].place == k.ON_TABLE
    return bool(fights and not g.outlook.on_errand)


@compiled
def jitter(g: Record, seed: int, n: int) -> float:
    return _JITTER * noise(seed, (int(g.round) * 128 + int(g.actor)) * 32 + n)


@compiled
def is_late(g: Record, parameters: Record) -> bool:
    """Whether the acting unit must go for its objective now, or lose on points."""
    return bool(g.outlook.behind and g.outlook.haste >= parameters.late)


@compiled
def moves_nearer(g: Record, order: Record, x: float, y: float, enough: float) -> float:
    """How far an order takes the acting unit towards a point, in mean moves, up to `enough` off."""
    if not k.MOVE <= order.kind <= k.FOLLOW:
        return 0.0
    unit = g.pieces[g.actor]
    dx, dy = order.x - unit.x, order.y - unit.y
    share = min(1.0, g.outlook.stride / (length(dx, dy) + 0.01))
    before = length(x - unit.x, y - unit.y)
    after = length(x - unit.x - share * dx, y - unit.y - share * dy)
    return float((max(before, enough) - max(after, enough)) / g.outlook.stride)


@compiled
def best_charge(g: Record, parameters: Record) -> int:
    """The charge that gains most, among those at good odds; or else 0."""
    found, best = 0, 0.0
    for n in range(1, offered(g, BASIC)):
        row = g.figures[n]
        good = g.candidates[n].kind == k.CHARGE and is_good_charge(parameters, row)
        if good and row[Column.MELEE_GAIN] > best:
            found, best = n, row[Column.MELEE_GAIN]
    return found


@compiled
def is_good_charge(parameters: Record, row: Array) -> bool:
    return bool(row[Column.MELEE_ODDS] > parameters.odds and row[Column.MELEE_GAIN] > 0)


@compiled
def is_ordinary(order: Record) -> bool:
    """Not a charge, nor a way off the table or onto a carrier."""
    return order.kind not in (k.CHARGE, k.EXIT, k.BOARD)


@compiled
def exchange(parameters: Record, row: Array) -> float:
    """The fire that a unit would give from a place, less the fire that it would draw there."""
    given = (
        row[Column.DEALT]
        + row[Column.READY_FIELD]
        + 0.4 * row[Column.FIELD]
        + 1.5 * row[Column.SETS_UP]
    )
    drawn = row[Column.ALONE] + 0.4 * row[Column.THREAT] + 0.3 * row[Column.SHELLED]
    return float(
        given
        - parameters.fear * drawn
        + parameters.shelter * row[Column.COVER]
        - 0.1 * row[Column.PACKS]
    )


@compiled
def holds_fire(g: Record, shot: int, parameters: Record, urge: float) -> bool:
    """S4: whether a unit gives up a shot in step 2, to move or charge. `urge` is a move's worth."""
    hold, row = g.figures[0], g.figures[shot]
    if g.step != k.FIRE:
        return False
    instead = hold[Column.DEFERS] * 1.05 + urge
    if is_good_charge(parameters, hold):
        instead += hold[Column.MELEE_GAIN]
    return bool(instead > row[Column.DEALT] + row[Column.SILENCES] + 0.5 * row[Column.SHAKES])
