"""Candidates for the questions that come up in combat."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.builder import (
    army_in,
    assess_arrival,
    draft,
    offer,
    offer_plain,
    ring_change,
)
from petrograd.envs.ww1.candidates.land_estimates import land_prospect
from petrograd.envs.ww1.candidates.sea_estimates import own_fleet, read_zone, sea_prospect
from petrograd.envs.ww1.candidates.territory_stats import read_territory
from petrograd.envs.ww1.constants import (
    CENTRAL,
    CONTESTED,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    Act,
    Question,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.battles import refusal_to_attack
from petrograd.envs.ww1.rules.capture import refusal_to_name_taker
from petrograd.envs.ww1.rules.casualties import is_engaged
from petrograd.envs.ww1.rules.minors import refusal_to_name_owner
from petrograd.envs.ww1.rules.sea_combat import afloat
from petrograd.envs.ww1.rules.sea_movement import has_landing
from petrograd.envs.ww1.rules.status import enemy_of


@compiled
def list_attacks(g: Record, r: Record) -> None:
    """The next battle that is optional (C2, B1): leave it, or declare it."""
    enemy = enemy_of(r, g.power)
    for place in range(g.cursor, N_PLACES):
        if min(g.force[enemy, place], g.force[1 - enemy, place]) == 0 or g.declared[place]:
            continue
        optional = place >= N_TERRITORIES or g.start_control[place] == CONTESTED
        if optional and refusal_to_attack(g, r, place, NOBODY) == no.LEGAL:
            g.cursor = place
            holding = offer_plain(g, Act.PASS, place)
            draft(g, Act.ATTACK, place, place).power = NOBODY
            _assess_battle(g, r, holding, offer(g), place)
            return
    offer_plain(g, Act.DEFAULT, NOWHERE)


@compiled
def _assess_battle(g: Record, r: Record, holding: Record, attacking: Record, place: int) -> None:
    site = g.scratch.there
    if place < N_TERRITORIES:
        read_territory(g, r, g.power, place, site)
        army = army_in(g, r, place)
        before, after = land_prospect(r, site, army, 0), land_prospect(r, site, army, 1)
    else:
        read_zone(g, r, place, site)
        fleet = own_fleet(g, r, place)
        before, after = sea_prospect(site, fleet, 0), sea_prospect(site, fleet, 1)
    assess_arrival(holding, site, before, before)
    assess_arrival(attacking, site, before, after)
    attacking.size = g.strength[place, g.power]
    if place < N_TERRITORIES and g.side == CENTRAL:
        attacking.ring = ring_change(g, r, place, before, after)


@compiled
def list_press_on(g: Record, r: Record) -> None:
    attacking = offer_plain(g, Act.DEFAULT, g.place)
    _assess_battle(g, r, offer_plain(g, Act.BREAK_OFF, g.place), attacking, g.place)
    attacking.errand = has_landing(g, g.place)


@compiled
def list_dives(g: Record, r: Record) -> None:
    """Stay, with the chance of winning the battle as `clears`, or submerge them all."""
    staying = offer_plain(g, Act.DEFAULT, g.place)
    offer_plain(g, Act.SUBMERGE, g.place)
    read_zone(g, r, g.place, g.scratch.there)
    chance = sea_prospect(g.scratch.there, own_fleet(g, r, g.place), 1).clears
    staying.clears = chance if g.side == r.side[g.power] else 1.0 - chance
    staying.errand = afloat(g, r, g.side)[1] > 0  # transports to shield


@compiled
def list_casualties(g: Record, r: Record) -> None:
    """The cheapest, from the largest group or else from one of the smaller contingents."""
    offer_plain(g, Act.DEFAULT, g.place)
    for power in range(N_POWERS):
        there = g.strength[g.place, power] > 0 and is_engaged(g, r, power, g.side)
        if there and power != g.decider:
            draft(g, Act.LOSE_FIRST, g.place, g.place).power = power
            offer(g).share = g.strength[g.place, power] / g.force[g.side, g.place]


@compiled
def list_powers(g: Record, r: Record) -> None:
    """N6, K5. `errand` is higher the nearer a power's capital is, and lowest if it is lost."""
    for power in range(N_POWERS):
        taking = g.question == Question.TAKER
        refusal = refusal_to_name_taker(g, power) if taking else refusal_to_name_owner(g, r, power)
        if refusal == no.LEGAL:
            draft(g, Act.NAME, g.place, g.place).power = power
            distance = min(r.distance[r.capital[power], g.place], 8)
            offer(g).errand = -2.5 if g.captured[power] else -distance / 4
