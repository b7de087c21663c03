"""E: a power's entry into the war, and submarine warfare."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    BRITAIN,
    CENTRAL,
    GERMANY,
    N_PLACES,
    N_TERRITORIES,
    NOWHERE,
    USA,
    EventKind,
    Step,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import recount
from petrograd.envs.ww1.rules.sea_movement import find_mines
from petrograd.envs.ww1.rules.status import is_yet_to_enter
from petrograd.envs.ww1.rules.volleys import fire


@compiled
def enter_war(g: Record, r: Record, power: int) -> None:
    """E1, E2, H25."""
    if is_yet_to_enter(g, power):
        g.camp[power] = r.side[power]
        recount(g, r)
        log_event(g, EventKind.ENTRY, power, NOWHERE, r.side[power], 0)


@compiled
def refusal_of_submarine_warfare(g: Record) -> int:
    """E6: at the start of a German turn, so before anything is bought."""
    in_time = g.step == Step.PURCHASE and total(g.bought) == 0
    allowed = (
        in_time and g.power == GERMANY and g.camp[GERMANY] == CENTRAL and not g.submarine_warfare
    )
    return no.LEGAL if allowed else no.NOT_GERMANY


@compiled
def declare_submarine_warfare(g: Record, r: Record) -> None:
    g.submarine_warfare = True
    log_event(g, EventKind.SUBMARINE_WARFARE, GERMANY, NOWHERE, 0, 0)
    enter_war(g, r, USA)
    find_mines(g, r)


@compiled
def raiders(g: Record, r: Record) -> int:
    """E7: German submarines on the shipping lanes."""
    count = 0
    for zone in range(N_TERRITORIES, N_PLACES):
        if r.raided[zone]:
            count += among(g.units[GERMANY, zone], r.submerges)
    return count


@compiled
def shipping_losses(g: Record, r: Record) -> int:
    """E7, E9: what the submarines cost the active power this turn."""
    victim = (g.power == BRITAIN or g.power == USA) and g.camp[g.power] == ALLIES
    if not (victim and g.submarine_warfare and raiders(g, r) > 0):
        return 0
    g.scratch.line[0, 0], g.scratch.line[0, 1] = raiders(g, r), 2
    return fire(g, r, 1, EventKind.RAID, g.power, NOWHERE)
