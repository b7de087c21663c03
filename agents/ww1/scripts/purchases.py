"""What a script buys, and where it places it."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import (
    ALLIES,
    ARTILLERY,
    BATTLESHIP,
    CRUISER,
    FIGHTER,
    INFANTRY,
    N_TERRITORIES,
    TANK,
    TRANSPORT,
    USA,
    Act,
)

_SAFE_YARD = 0.6  # the enemy's chance of sinking the fleet, above which it needs warships


@compiled
def score_purchase(g: Record, doctrine: Record, order: Record, a: Record) -> float:
    """In falling order: defend the capital, escorts, transports, fighters, and then the army."""
    units = order.units
    if order.act == Act.SUBMARINE_WARFARE:
        return 9.0 if doctrine.raids and g.camp[USA] == ALLIES and a.errand > 0 else -1.0
    if order.act == Act.DEFAULT:
        return 0.0
    besieged = a.enemy + a.threat > 1.4 * a.friends
    if a.size > 1:
        if units[TANK] > 0:
            return 3.0 if _wants_tanks(g, doctrine) and not besieged else -1.0
        return 2.0 if units[ARTILLERY] == 0 else 2.5 if a.errand > -0.4 and not besieged else 1.5
    if units[INFANTRY] + units[ARTILLERY] > 0:
        return 0.6 if units[ARTILLERY] > 0 else 0.5
    if besieged:
        return -1.0
    if a.falls > _SAFE_YARD:
        return 7.0 if units[BATTLESHIP] > 0 else 6.0 if units[CRUISER] > 0 else -1.0
    if units[TRANSPORT] > 0:
        return 5.0 if a.errand >= 1.5 else -1.0
    return 4.0 if units[FIGHTER] > 0 and a.errand >= 0.0 and g.bought[FIGHTER] == 0 else -1.0


@compiled
def _wants_tanks(g: Record, doctrine: Record) -> bool:
    count = g.count[g.power]
    return bool(doctrine.tanks and 4 * count[TANK] < count[INFANTRY])


@compiled
def score_placement(doctrine: Record, order: Record, a: Record) -> float:
    if order.target >= N_TERRITORIES:
        return float(a.errand - a.risk)
    if order.act == Act.DEFAULT:  # in the capital, if it is in danger or transports await them
        return float(-a.risk + (1.5 if a.errand > 0 else 0.0))
    return float(-0.3 * a.risk + a.share * (0.5 + doctrine.india))
