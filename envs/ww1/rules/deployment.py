"""D: deploying new units."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    CONTESTED,
    INFANTRY,
    MAX_MONEY,
    N_KINDS,
    N_TERRITORIES,
    NO_SITE,
    NOWHERE,
    EventKind,
    Question,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.pieces import add_new_units, add_units, change_purchases, price
from petrograd.envs.ww1.rules.status import ask, is_hostile_zone


@compiled
def _can_build_in(g: Record, territory: int) -> bool:
    """D3, D4, D6: in its own or contested land, and never in a shared one."""
    control = g.control[territory]
    return bool(control == g.power or (control == CONTESTED and not g.shared[territory]))


@compiled
def is_shipyard(g: Record, r: Record, base: Record) -> bool:
    """D5."""
    return bool(r.owner[base.territory] == g.power) and _can_build_in(g, base.territory)


@compiled
def default_shipyard(g: Record, r: Record) -> int:
    """The first zone where the active power may place ships, a friendly one if it can."""
    found = NOWHERE
    for base in r.bases[: r.n_bases]:
        if is_shipyard(g, r, base):
            if not is_hostile_zone(g, r, g.power, base.zone):
                return int(base.zone)
            found = base.zone if found == NOWHERE else found
    return found


@compiled
def refusal_to_place(g: Record, r: Record, place: int, units: Array) -> int:
    for kind in range(N_KINDS):
        if units[kind] > g.bought[kind]:
            return no.NOT_BOUGHT
    if among(units, r.is_ship) > 0:
        for base in r.bases[: r.n_bases]:
            if base.zone == place and is_shipyard(g, r, base):
                return no.LEGAL if among(units, r.is_ship) == total(units) else no.NOT_A_BUILD_SITE
        return no.NOT_A_BASE
    if place >= N_TERRITORIES or r.build_limit[g.power, place] == NO_SITE:
        return no.NOT_A_BUILD_SITE  # D1, H24
    if place != r.capital[g.power] and not _can_build_in(g, place):
        return no.BUILD_SITE_CAPTURED
    return no.BUILD_SITE_FULL if total(units) > room_in(g, r, place) else no.LEGAL


@compiled
def deploy(g: Record, r: Record, place: int, kind: int, count: int) -> None:
    if count == 0:
        return
    change_purchases(g, r, kind, -count)
    if place < N_TERRITORIES:
        g.placed[place] += count
    add_new_units(g, r, g.power, place, kind, count)
    log_event(g, EventKind.PLACE, g.power, place, kind, count)


@compiled
def deploy_by_default(g: Record, r: Record) -> None:
    """D7, H24: fill the capital, then the other sites. Ships go to a base. The rest is refunded."""
    for site in r.build_sites[g.power, : r.n_build_sites[g.power]]:
        for kind in range(N_KINDS):
            if g.bought[kind] > 0 and not r.is_ship[kind]:
                deploy(g, r, site, kind, min(g.bought[kind], room_in(g, r, site)))
    zone = default_shipyard(g, r) if among(g.bought, r.is_ship) > 0 else NOWHERE
    for kind in range(N_KINDS):
        if r.is_ship[kind] and zone != NOWHERE:
            deploy(g, r, zone, kind, g.bought[kind])
    refund(g, r)


@compiled
def room_in(g: Record, r: Record, site: int) -> int:
    """D2, H24: how many more units the active power may place at one of its sites this turn."""
    usable = site == r.capital[g.power] or _can_build_in(g, site)
    return max(0, int(r.build_limit[g.power, site] - g.placed[site])) if usable else 0


@compiled
def refund(g: Record, r: Record) -> None:
    """D7, K8: give back the price of whatever is not yet placed."""
    if total(g.bought) > 0:
        amount = min(price(r, g.power, g.bought), MAX_MONEY - g.treasury[g.power])  # H2
        g.treasury[g.power] += amount
        log_event(g, EventKind.REFUND, g.power, NOWHERE, 0, amount)
        for kind in range(N_KINDS):
            change_purchases(g, r, kind, -g.bought[kind])


@compiled
def ask_for_exchange(g: Record, r: Record, territory: int) -> bool:
    """D8: without infantry, one unit is exchanged for one. False while a choice is open."""
    units = g.units[g.power, territory]
    if among(units, r.counts_as_infantry) > 0 or total(units) == 0:
        return True
    kind = cheapest_present(g, r, territory)
    if units[kind] < total(units):
        ask(g, r, Question.EXCHANGE, g.power, territory)
        return False
    exchange(g, r, territory, kind)
    return True


@compiled
def cheapest_present(g: Record, r: Record, territory: int) -> int:
    cheapest = -1
    for kind in range(N_KINDS):
        cheaper = cheapest < 0 or r.cost[g.power, kind] < r.cost[g.power, cheapest]
        if g.units[g.power, territory, kind] > 0 and cheaper:
            cheapest = kind
    return cheapest


@compiled
def exchange(g: Record, r: Record, territory: int, kind: int) -> None:
    add_units(g, r, g.power, territory, kind, -1)
    add_units(g, r, g.power, territory, INFANTRY, 1)
    if g.landed[territory, kind] > 0:  # A7: it still came from the sea
        g.landed[territory, kind] -= 1
        g.landed[territory, INFANTRY] += 1
    log_event(g, EventKind.EXCHANGE, g.power, territory, kind, 1)
