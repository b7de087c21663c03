"""The elementary steps, by which an agent can give any order that a person can.

A march takes several steps: its origin, its target, and its units. Every other order is one step,
for one unit or one leg of a voyage. A long list comes in pages. No step can be undone: to cancel a
move gives up that origin until some order is carried out, so every turn ends.
"""

from petrograd.envs.core.actions import ELEMENTARY
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.builder import STEPS_A_PAGE, add_step, draft
from petrograd.envs.ww1.candidates.move_steps import (
    is_first_of_its_like,
    list_entries_to_serbia,
    list_move_steps,
)
from petrograd.envs.ww1.constants import (
    HOLD_FIRE,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    NOWHERE,
    Act,
    DraftStage,
    Question,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.casualties import expendable
from petrograd.envs.ww1.rules.forces import among, total
from petrograd.envs.ww1.rules.movement import must_attack_serbia
from petrograd.envs.ww1.rules.orders import refusal_of
from petrograd.envs.ww1.rules.status import enemy_of, is_yet_to_enter

_NO_PAGE = 1_000_000  # on this page nothing is listed, so the steps are only counted


@compiled
def is_spelling(g: Record) -> bool:
    return bool(g.draft.is_open or g.actions[g.side] == ELEMENTARY)


@compiled
def blank_draft(g: Record) -> None:
    if g.draft.is_open:
        order = g.draft.order
        order.place = order.target = order.ship = 0
        order.units.fill(0)
    g.draft.is_open = g.draft.was_closed = False
    g.draft.stage = g.draft.first_origin = g.draft.page = 0


@compiled
def take_step(g: Record, step: Record) -> None:
    """One that changes only the draft."""
    state, order = g.draft, g.draft.order
    state.is_open, state.page = True, state.page + 1 if step.act == Act.MORE else 0
    if step.act == Act.CLOSE_STEPS:
        blank_draft(g)
        state.was_closed = True
    elif step.act == Act.CANCEL:
        state.stage = DraftStage.ORIGIN
        state.first_origin = 1 + (order.place if order.ship < 0 else N_TERRITORIES + order.ship)
    elif step.act == Act.PICK or step.act == Act.ADD:
        state.stage += step.act == Act.PICK
        order.place, order.target, order.ship = step.place, step.target, step.ship
        for kind in range(N_KINDS):
            order.units[kind] = step.units[kind] * (step.act == Act.ADD)


@compiled
def offer_steps(g: Record, r: Record) -> None:
    """End the assessed list with the way into the steps, if they hold anything that it lacks."""
    question = g.question
    if g.draft.was_closed or question in (Question.PURCHASE, Question.PRESS_ON, Question.ARMISTICE):
        return
    if question in (Question.MINOR_OWNER, Question.TAKER):
        return
    g.scratch.steps_seen = int(question == Question.MOVE and g.n_candidates > 1)
    if g.scratch.steps_seen == 0:
        g.draft.page = _NO_PAGE
        _list_page(g, r)
        g.draft.page = 0
    if g.scratch.steps_seen > 0:
        draft(g, Act.OPEN_STEPS, NOWHERE, NOWHERE)
        g.n_candidates += 1
        g.n_steps = 1


@compiled
def list_steps(g: Record, r: Record) -> None:
    if g.actions[g.side] != ELEMENTARY:
        _always(g, Act.CLOSE_STEPS, NOWHERE)
    start = g.n_candidates
    if g.draft.stage != DraftStage.ORIGIN:
        _always(g, Act.CANCEL, g.draft.order.place)
    elif not (g.question == Question.MOVE and must_attack_serbia(g, r)):
        _always(g, Act.DEFAULT, g.place)
    g.scratch.steps_seen = 0
    _list_page(g, r)
    if g.scratch.steps_seen > STEPS_A_PAGE * (g.draft.page + 1):
        _always(g, Act.MORE, NOWHERE)
    if g.n_candidates == start:  # G7: every origin has been given up
        list_entries_to_serbia(g, r)
    g.n_steps = g.n_candidates - 1


@compiled
def _always(g: Record, act: int, place: int) -> None:
    draft(g, act, place, place)
    g.n_candidates += 1


@compiled
def _list_page(g: Record, r: Record) -> None:
    question = g.question
    if question == Question.MOVE:
        list_move_steps(g, r)
    elif question == Question.ATTACKS:
        _list_attacks(g, r)
    elif question == Question.PURCHASE:
        _try(g, r, draft(g, Act.SUBMARINE_WARFARE, NOWHERE, NOWHERE))
        _try_each_kind(g, r, Act.BUY, g.power, NOWHERE)
    elif question == Question.PLACEMENT:
        _list_placements(g, r)
    elif question == Question.BID or question == Question.CASUALTIES:
        _list_by_power(g, r)
    elif question == Question.SHIP_HITS or question == Question.SUBMERGE:
        _list_ships_in_battle(
            g, r, Act.HIT_SHIP if question == Question.SHIP_HITS else Act.SUBMERGE
        )
    else:
        _list_answers(g, r)


@compiled
def _try(g: Record, r: Record, order: Record) -> None:
    if refusal_of(g, r, order) == no.LEGAL:
        add_step(g)


@compiled
def _try_each_kind(g: Record, r: Record, act: int, power: int, place: int) -> None:
    """One unit; and for casualties and placing, as many as can be."""
    for kind in range(r.n_army_kinds + r.n_ship_kinds):
        most = 1
        if act == Act.LOSE:
            most = min(expendable(g, r, power, kind), g.battle.hits[g.side])
        elif act == Act.PLACE:
            most = g.bought[kind]
        for count in range(1, most + 1, max(1, most - 1)):
            order = draft(g, act, place, place)
            order.power, order.units[kind] = power, count
            _try(g, r, order)


@compiled
def _list_attacks(g: Record, r: Record) -> None:
    for place in range(N_PLACES):
        others = g.force[enemy_of(r, g.power), place] + g.force[NEUTRAL, place]
        ours = g.strength[place, g.power] > 0 or (others > 0 and _is_landed_on(g, place))
        for named in range(NOBODY, N_POWERS if others > 0 and ours else NOBODY):
            if (
                (is_yet_to_enter(g, named) and place >= N_TERRITORIES)
                if named >= 0
                else not g.declared[place]
            ):
                order = draft(g, Act.ATTACK, place, place)
                order.power = named
                _try(g, r, order)
    for index in range(g.n_ships):
        ship = g.ships[index]
        if ship.owner == g.power and r.bombards[ship.kind] and is_first_of_its_like(g, index):
            _list_bombardments(g, r, index)


@compiled
def _is_landed_on(g: Record, place: int) -> bool:
    return place < N_TERRITORIES and total(g.arriving[place]) > 0


@compiled
def _list_bombardments(g: Record, r: Record, index: int) -> None:
    """A4. Holding fire matters only where there is a landing to fire at."""
    zone, aimed = g.ships[index].zone, False
    for coast in r.lands[zone, : r.n_lands[zone]]:
        if _is_landed_on(g, coast):
            order = draft(g, Act.BOMBARD, zone, coast)
            order.ship, aimed = index, True
            _try(g, r, order)
    if aimed:
        order = draft(g, Act.BOMBARD, zone, HOLD_FIRE)
        order.ship = index
        _try(g, r, order)


@compiled
def _list_placements(g: Record, r: Record) -> None:
    for site in r.build_sites[g.power, : r.n_build_sites[g.power]]:
        _try_each_kind(g, r, Act.PLACE, g.power, site)
    for zone in range(N_TERRITORIES, N_PLACES if among(g.bought, r.is_ship) else 0):
        _try_each_kind(g, r, Act.PLACE, g.power, zone)


@compiled
def _list_by_power(g: Record, r: Record) -> None:
    bidding = g.question == Question.BID
    for power in range(N_POWERS):
        for place in range(0 if bidding else g.place, N_PLACES if bidding else g.place + 1):
            if g.strength[place, power] > 0 and g.camp[power] == g.side:
                _try_each_kind(g, r, Act.BID if bidding else Act.LOSE, power, place)


@compiled
def _list_ships_in_battle(g: Record, r: Record, act: int) -> None:
    for index in range(g.n_ships):
        if g.ships[index].zone == g.place and is_first_of_its_like(g, index):
            order = draft(g, act, g.place, g.place)
            order.ship, order.power = index, g.ships[index].owner
            _try(g, r, order)


@compiled
def _list_answers(g: Record, r: Record) -> None:
    """Those besides the default."""
    question = g.question
    if question == Question.NEXT_BATTLE:
        for place in range(N_PLACES):
            if g.declared[place] and place != g.place:
                _try(g, r, draft(g, Act.FIGHT, place, place))
    elif question == Question.EXCHANGE:
        _try_each_kind(g, r, Act.EXCHANGE, g.power, g.place)
    elif question == Question.PRESS_ON or question == Question.ARMISTICE:
        act = Act.BREAK_OFF if question == Question.PRESS_ON else Act.ACCEPT
        _try(g, r, draft(g, act, g.place, g.place))
    else:
        for power in range(N_POWERS):
            order = draft(g, Act.NAME, g.place, g.place)
            order.power = power
            if power != g.decider:
                _try(g, r, order)
