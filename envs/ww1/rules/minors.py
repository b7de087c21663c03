"""N: minor powers and neutrals. Colonies are simply captured (N9-N11): see capture.py."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    INFANTRY,
    NOBODY,
    EventKind,
    Question,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.pieces import add_units, set_control
from petrograd.envs.ww1.rules.status import (
    aligned_to,
    ask,
    deciding_power,
    enemy_of,
    has_land_units,
    is_unmobilized,
    is_yet_to_enter,
)


@compiled
def minor_army(r: Record, territory: int) -> int:
    """N2: how many units a minor raises."""
    return 2 * int(r.value[territory])


@compiled
def mobilize_if_entered(g: Record, r: Record, territory: int) -> bool:
    """N1, N8: mobilize a minor that the active power has entered. False while a choice is open."""
    if not is_unmobilized(g, r, territory) or not has_land_units(g, r, territory):
        return True
    power = aligned_to(g, r, territory)
    if power == NOBODY:  # N6
        ask(
            g,
            r,
            Question.MINOR_OWNER,
            deciding_power(g, enemy_of(r, g.power), territory),
            territory,
        )
        return False
    mobilize(g, r, territory, power)  # N4, N5
    if g.camp[power] == g.camp[g.power]:
        set_control(g, r, territory, power)
    return True


@compiled
def refusal_to_name_owner(g: Record, r: Record, power: int) -> int:
    if is_yet_to_enter(g, power) and r.side[power] == g.side:
        return no.NEUTRAL_NOT_NAMED  # N7
    return no.LEGAL if g.camp[power] == g.side else no.NOT_A_DEFENDER  # N6, R25


@compiled
def mobilize(g: Record, r: Record, territory: int, power: int) -> None:
    g.mobilized[territory] = True
    count = minor_army(r, territory)
    if count > 0:
        add_units(g, r, power, territory, INFANTRY, count - 1)
        add_units(g, r, power, territory, ARTILLERY, 1)
    log_event(g, EventKind.MOBILIZE, power, territory, 0, count)
