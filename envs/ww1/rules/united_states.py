"""E: the entry of the United States, and submarine warfare."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    BRITAIN,
    GERMANY,
    N_PLACES,
    N_TERRITORIES,
    NEUTRAL,
    NOWHERE,
    SUBMARINE,
    USA,
    EventKind,
    Step,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.land_combat import volley
from petrograd.envs.ww1.rules.pieces import recount, total
from petrograd.envs.ww1.rules.sea_movement import find_mines


@compiled
def bring_in_united_states(g: Record, r: Record) -> None:
    """E1, E2."""
    if g.camp[USA] == NEUTRAL:
        g.camp[USA] = ALLIES
        recount(g, r)
        log_event(g, EventKind.US_ENTRY, USA, NOWHERE, 0, 0)


@compiled
def refusal_of_submarine_warfare(g: Record) -> int:
    """E6: at the start of a German turn, so before anything is bought."""
    in_time = g.step == Step.PURCHASE and total(g.bought) == 0
    allowed = in_time and g.power == GERMANY and not g.submarine_warfare
    return no.LEGAL if allowed else no.NOT_GERMANY


@compiled
def declare_submarine_warfare(g: Record, r: Record) -> None:
    g.submarine_warfare = True
    log_event(g, EventKind.SUBMARINE_WARFARE, GERMANY, NOWHERE, 0, 0)
    bring_in_united_states(g, r)
    find_mines(g, r)


@compiled
def raiders(g: Record, r: Record) -> int:
    """E7: German submarines on the shipping lanes."""
    count = 0
    for zone in range(N_TERRITORIES, N_PLACES):
        if r.raided[zone]:
            count += g.units[GERMANY, zone, SUBMARINE]
    return count


@compiled
def shipping_losses(g: Record, r: Record) -> int:
    """E7, E9: what the submarines cost the active power this turn."""
    victim = g.power == BRITAIN or g.power == USA
    if not (victim and g.submarine_warfare and raiders(g, r) > 0):
        return 0
    lost = volley(g, raiders(g, r), 2)
    log_event(g, EventKind.RAID, g.power, NOWHERE, 0, lost)
    return lost
