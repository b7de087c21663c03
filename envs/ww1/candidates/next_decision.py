"""The candidates of the open decision, and playing one of them."""

from petrograd.envs.core.actions import ALL
from petrograd.envs.core.jit.decorators import compiled, inlined
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.builder import list_added, offer_plain
from petrograd.envs.ww1.candidates.combat import (
    list_attacks,
    list_casualties,
    list_dives,
    list_powers,
    list_press_on,
)
from petrograd.envs.ww1.candidates.convoys import is_in_pass, list_convoys, sail_convoy
from petrograd.envs.ww1.candidates.front_distances import make_survey
from petrograd.envs.ww1.candidates.marches import list_flights, list_long_marches, list_marches
from petrograd.envs.ww1.candidates.purchases import list_bids, list_placements, list_purchases
from petrograd.envs.ww1.candidates.steps import is_spelling, list_steps, offer_steps
from petrograd.envs.ww1.candidates.transports import (
    disembark,
    embark,
    list_embarkations,
    list_landings,
)
from petrograd.envs.ww1.constants import N_PLACES, NOWHERE, Act, MovePass, Question
from petrograd.envs.ww1.rules.casualties import lose_cheapest
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.movement import must_attack_serbia
from petrograd.envs.ww1.rules.orders import carry_out
from petrograd.envs.ww1.rules.sea_combat import can_dive, dive


@compiled
def list_candidates(g: Record, r: Record) -> None:
    g.n_candidates = g.n_added = g.n_steps = g.scratch.n_added = 0
    if g.over:
        return
    if is_spelling(g):
        list_steps(g, r)
        return
    _list_assessed(g, r)
    list_added(g)
    if g.actions[g.side] == ALL:
        offer_steps(g, r)


@compiled
def _list_assessed(g: Record, r: Record) -> None:
    question = g.question
    if question in (Question.PURCHASE, Question.MOVE) and not g.survey.fresh:
        make_survey(g, r)
    if question == Question.MOVE:
        _list_moves(g, r)
    elif question == Question.BID:
        list_bids(g, r)
    elif question == Question.PURCHASE:
        list_purchases(g, r)
    elif question == Question.ATTACKS:
        list_attacks(g, r)
    elif question == Question.CASUALTIES:
        list_casualties(g, r)
    elif question == Question.SUBMERGE:
        list_dives(g, r)
    elif question == Question.PRESS_ON:
        list_press_on(g, r)
    elif question in (Question.MINOR_OWNER, Question.TAKER):
        list_powers(g, r)
    elif question == Question.PLACEMENT:
        list_placements(g, r)
    else:
        offer_plain(g, Act.DEFAULT, g.place)
        if question == Question.ARMISTICE:
            offer_plain(g, Act.ACCEPT, g.place)


@compiled
def _list_moves(g: Record, r: Record) -> None:
    """The cursor holds a pass and a stop on it. It runs on to a stop that offers a choice."""
    while g.cursor < MovePass.OVER * N_PLACES:
        move_pass, stop = divmod(g.cursor, N_PLACES)
        stop = _next_stop(g, r, move_pass, stop)
        g.cursor = move_pass * N_PLACES + stop
        if stop == N_PLACES:
            continue
        if move_pass == MovePass.LONG_MARCH:
            list_long_marches(g, r, g.survey.stacks[stop])
        elif move_pass == MovePass.MARCH:
            list_marches(g, r, g.survey.stacks[stop], NOWHERE)
        elif move_pass == MovePass.FLY:
            list_flights(g, r, g.survey.stacks[stop])
        elif move_pass == MovePass.LAND:
            list_landings(g, r, stop)
        elif move_pass in (MovePass.LOAD, MovePass.RELOAD):
            list_embarkations(g, r, stop, move_pass == MovePass.RELOAD)
        else:
            list_convoys(g, r, stop, move_pass)
        if g.n_candidates + g.scratch.n_added > 1:
            return
        g.n_candidates = 0
        g.cursor += 1
    if must_attack_serbia(g, r):  # G7: every stack has passed it by
        for origin in r.lands[r.serbia, : r.n_lands[r.serbia]]:
            list_marches(g, r, origin, r.serbia)
    else:
        offer_plain(g, Act.DEFAULT, NOWHERE)


@inlined
def _next_stop(g: Record, r: Record, move_pass: int, start: int) -> int:
    """The first stack or sea zone from `start` on with units for this pass, or else N_PLACES."""
    if move_pass == MovePass.LONG_MARCH and not r.has_fast_units:
        return N_PLACES
    if move_pass >= MovePass.LONG_MARCH:
        for stop in range(start, g.survey.n_stacks):
            if move_pass != MovePass.FLY or among(g.unmoved[g.survey.stacks[stop]], r.flies) > 0:
                return stop
        return N_PLACES
    first = N_PLACES
    for index in g.survey.ships[: g.survey.n_ships]:
        ship = g.ships[index]
        if is_in_pass(g, r, ship, move_pass) and start <= ship.zone < first:
            first = ship.zone
    return first


@compiled
def play_order(g: Record, r: Record, order: Record) -> None:
    """Carry out a legal order, or the several that an agent's shorthand stands for."""
    act = order.act
    if act == Act.PASS:
        g.cursor += 1
    elif act == Act.EMBARK:
        embark(g, r, order.place, order.target, order.units)
    elif act == Act.CONVOY:
        sail_convoy(g, r, order.place, order.target, order.units)
    elif act == Act.DISEMBARK:
        disembark(g, r, order.place, order.target, order.units)
    elif act == Act.LOSE_FIRST:
        lose_cheapest(g, r, g.side, order.power)
    elif act == Act.SUBMERGE and order.ship < 0:
        for ship in g.ships[: g.n_ships]:
            if can_dive(g, r, ship):
                dive(g, ship)
    else:
        carry_out(g, r, order)


@compiled
def leaves_a_guard(g: Record, r: Record, order: Record) -> bool:
    """Whether a candidate just played left one infantry on purpose, which needs no asking again."""
    if order.act != Act.MARCH or g.cursor // N_PLACES != MovePass.MARCH:
        return False
    return bool(total(order.units) > 1 and among(g.unmoved[order.place], r.is_land_unit) == 1)
