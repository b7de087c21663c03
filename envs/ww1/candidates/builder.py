"""Adding a candidate to the decision's list, with its assessment.

An assessment is the difference that a candidate makes: the prospects of the places concerned
after it, less those before. Scripts weigh these figures, and observations show them.
"""

from petrograd.envs.core.actions import BASIC
from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.candidates.land_estimates import (
    Army,
    Prospect,
    army_of,
    land_prospect,
)
from petrograd.envs.ww1.constants import (
    CENTRAL,
    INFANTRY,
    MAX_ADDED,
    MAX_CANDIDATES,
    N_KINDS,
    N_PLACES,
    RUSSIA,
    Act,
    MovePass,
)
from petrograd.envs.ww1.rules.forces import add_force, copy_force, total
from petrograd.envs.ww1.rules.revolution import is_possible
from petrograd.envs.ww1.rules.status import camp_holding

CAUTION = 0.4  # the enemy cannot strike everywhere, so a risk counts for less than a sure gain
STEPS_A_PAGE = MAX_CANDIDATES - 3  # beside the way back, the default and the next page
DRIVE = 0.3  # IPCs, for each unit that comes one move nearer to an aim


@compiled
def draft(g: Record, act: int, place: int, target: int) -> Record:
    """A blank order in the next free slot. It is listed only once `offer` is called."""
    order = g.candidates[g.n_candidates]
    order.act, order.power, order.place, order.target = act, g.decider, place, target
    order.ship = -1
    for kind in range(N_KINDS):
        order.units[kind] = 0
    return order


@compiled
def offer(g: Record) -> Record:
    """List the drafted order, if there is room, and return its blank assessment."""
    a = g.assessments[g.n_candidates]
    a.size = total(g.candidates[g.n_candidates].units)
    a.share = a.trade = a.ground = a.risk = a.left = a.left_risk = a.joint = a.clears = 0.0
    a.falls = a.ring = a.mines = a.errand = a.enemy = a.friends = a.threat = a.bargain = 0.0
    a.kind = INFANTRY
    g.n_candidates = min(g.n_candidates + 1, MAX_CANDIDATES - 1)  # the last opens the steps
    return a


@compiled
def offer_plain(g: Record, act: int, place: int) -> Record:
    draft(g, act, place, place)
    return offer(g)


@compiled
def wants_added(g: Record) -> bool:
    """Whether the added candidates are listed for this side, and there is room for one more."""
    room = g.scratch.n_added < MAX_ADDED and g.n_candidates < MAX_CANDIDATES - 1
    return bool(room and g.actions[g.side] != BASIC)


@compiled
def mark_added(g: Record) -> None:
    """Set the candidate just listed aside, since the added ones follow all the basic ones."""
    g.n_candidates -= 1
    g.scratch.added[g.scratch.n_added] = g.candidates[g.n_candidates]
    g.scratch.added_assessments[g.scratch.n_added] = g.assessments[g.n_candidates]
    g.scratch.n_added += 1


@compiled
def list_added(g: Record) -> None:
    g.n_added = min(g.scratch.n_added, MAX_CANDIDATES - 1 - g.n_candidates)
    for index in range(g.n_added):
        g.candidates[g.n_candidates] = g.scratch.added[index]
        g.assessments[g.n_candidates] = g.scratch.added_assessments[index]
        g.n_candidates += 1


@compiled
def worth_of(prospect: Prospect) -> float:
    return prospect.trade + prospect.ground - CAUTION * prospect.risk


@compiled
def balance_of(a: Record) -> float:
    """All that an assessment expects to gain or lose, in IPCs."""
    return float(a.trade + a.ground + a.left + a.joint - a.mines - CAUTION * (a.risk + a.left_risk))


@compiled
def assess_arrival(a: Record, site: Record, before: Prospect, after: Prospect) -> None:
    a.trade, a.ground = after.trade - before.trade, after.ground - before.ground
    a.risk, a.clears, a.falls = after.risk - before.risk, after.clears, after.falls
    a.enemy, a.friends, a.threat = site.enemy, site.allies, site.threat


@compiled
def assess_departure(a: Record, before: Prospect, after: Prospect) -> None:
    a.left = after.trade + after.ground - before.trade - before.ground
    a.left_risk = after.risk - before.risk


@compiled
def ring_change(g: Record, r: Record, territory: int, before: Prospect, after: Prospect) -> float:
    """The expected change in the count for R2, if this is one of Moscow's neighbours."""
    if not (r.adjacent[r.capital[RUSSIA], territory] and is_possible(g, r)):
        return 0.0
    if g.side == CENTRAL:
        return after.clears - before.clears
    if camp_holding(g, territory) == CENTRAL:
        return -1.0  # entering it contests it
    return after.falls - before.falls


@inlined
def army_in(g: Record, r: Record, territory: int) -> Army:
    """The active power's units in a territory, declared landings included."""
    force = g.scratch.force
    copy_force(g.units[g.power, territory], force)
    add_force(g.arriving[territory], 1, force)
    return army_of(r, force)


@compiled
def prospect_with(
    g: Record, r: Record, site: Record, territory: int, units: Array, sign: int
) -> Prospect:
    """The active power's prospect in a territory, with `units` added or taken away."""
    force = g.scratch.force
    copy_force(g.units[g.power, territory], force)
    add_force(g.arriving[territory], 1, force)
    add_force(units, sign, force)
    return land_prospect(r, site, army_of(r, force), -1)


@compiled
def moves_troops(g: Record, order: Record) -> bool:
    """Whether a candidate carries land units from its `place` to its `target`."""
    if order.act == Act.CONVOY:
        return bool(g.cursor // N_PLACES == MovePass.LADEN)
    return order.act in (Act.MARCH, Act.EMBARK, Act.DISEMBARK)


@compiled
def first_infantry(r: Record, units: Array) -> int:
    """The first kind in a force that counts as infantry; the printed one if it has none."""
    for kind in range(N_KINDS):
        if units[kind] > 0 and r.counts_as_infantry[kind]:
            return kind
    return INFANTRY


@compiled
def add_step(g: Record) -> None:
    """List the drafted order as an elementary step, if it falls on the open page."""
    g.n_candidates += g.scratch.steps_seen // STEPS_A_PAGE == g.draft.page
    g.scratch.steps_seen += 1
