"""K: capture, liberation and capitals, and the outcome of a battle (C13-C15)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    MAX_MONEY,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    EventKind,
    Question,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import refund
from petrograd.envs.ww1.rules.forces import total
from petrograd.envs.ww1.rules.pieces import set_control
from petrograd.envs.ww1.rules.status import (
    ask,
    camp_holding,
    deciding_power,
    has_land_units,
    is_at_peace,
)


@compiled
def settle(g: Record, r: Record, territory: int) -> bool:
    """Bring a territory's control in line with its units. False while a choice is open."""
    central, allies = g.force[CENTRAL, territory] > 0, g.force[ALLIES, territory] > 0
    control = g.control[territory]
    if g.shared[territory] or is_at_peace(g, territory):
        return True  # R24, R27, R28
    if central and allies:
        set_control(g, r, territory, CONTESTED)  # T2
    elif central or allies:
        side = CENTRAL if central else ALLIES
        if camp_holding(g, territory) != side:  # M12
            return _take(g, r, territory, side)
    elif control == CONTESTED:  # C14; otherwise it stays as it was (C15, T6)
        give(g, r, territory, r.owner[territory])
    return True


@compiled
def _take(g: Record, r: Record, territory: int, side: int) -> bool:
    owner = r.owner[territory]
    ours = owner != NOBODY and g.camp[owner] == side  # R18 leaves Russia out
    if ours and (not g.captured[owner] or territory == r.capital[owner]):
        give(g, r, territory, owner)  # K2, K5, K6, K10
        return True
    taker = deciding_power(g, side, territory)
    if g.camp[g.power] == side and has_land_units(g, r, territory):
        taker = g.power  # K1, K3, N9
    elif total(g.units[taker, territory]) < g.force[side, territory]:
        ask(g, r, Question.TAKER, taker, territory)  # K4, K5
        return False
    give(g, r, territory, taker)
    return True


@compiled
def refusal_to_name_taker(g: Record, power: int) -> int:
    there = total(g.units[power, g.place]) > 0
    return no.LEGAL if there and g.camp[power] == g.side else no.NOT_A_TAKER


@compiled
def give(g: Record, r: Record, territory: int, power: int) -> None:
    """Hand a territory to a power, or to NOBODY, with all that follows if it is a capital."""
    set_control(g, r, territory, power)
    owner = r.owner[territory]
    if owner == NOBODY or territory != r.capital[owner]:
        return
    if r.side[power] != r.side[owner] and not g.captured[owner]:  # K10
        _capture_capital(g, r, owner, power)
    elif power == owner and g.captured[owner]:
        _liberate_capital(g, r, owner)


@compiled
def _capture_capital(g: Record, r: Record, owner: int, captor: int) -> None:
    """K7, K8, K11."""
    if owner == g.power:
        refund(g, r)
    g.captured[owner] = True
    log_event(g, EventKind.LOOT, captor, r.capital[owner], owner, g.treasury[owner])
    g.treasury[captor] = min(g.treasury[captor] + g.treasury[owner], MAX_MONEY)
    g.treasury[owner] = 0


@compiled
def _liberate_capital(g: Record, r: Record, owner: int) -> None:
    """K6, K10: the lands that allies held for the owner go back to it."""
    g.captured[owner] = False
    for territory in range(N_TERRITORIES):
        held_by_ally = camp_holding(g, territory) == g.camp[owner] != NEUTRAL
        if held_by_ally and r.owner[territory] == owner:
            set_control(g, r, territory, owner)
