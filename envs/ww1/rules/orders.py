"""One order, from a person or an agent: whether it is legal, and carrying it out."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import N_KINDS, NOBODY, Act, EventKind, Question, Stage, Step
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.amphibious import refusal_to_bombard
from petrograd.envs.ww1.rules.battles import (
    declare_attack,
    open_battle,
    refusal_to_attack,
    refusal_to_fight,
)
from petrograd.envs.ww1.rules.capture import give, refusal_to_name_taker
from petrograd.envs.ww1.rules.casualties import lose, lose_cheapest, refusal_to_lose
from petrograd.envs.ww1.rules.deployment import (
    cheapest_present,
    deploy,
    deploy_by_default,
    exchange,
    refusal_to_place,
)
from petrograd.envs.ww1.rules.entry import declare_submarine_warfare, refusal_of_submarine_warfare
from petrograd.envs.ww1.rules.forces import total
from petrograd.envs.ww1.rules.minors import mobilize, refusal_to_name_owner
from petrograd.envs.ww1.rules.movement import march, must_attack_serbia, refusal_to_march
from petrograd.envs.ww1.rules.purchase import (
    buy,
    close_bid,
    place_bid,
    refusal_to_bid,
    refusal_to_buy,
)
from petrograd.envs.ww1.rules.revolution import decline_armistice, sign_armistice
from petrograd.envs.ww1.rules.sea_combat import (
    assign_hit,
    can_dive,
    dive,
    hit_cheapest,
    refusal_to_hit,
)
from petrograd.envs.ww1.rules.sea_movement import refusal_to_sail, sail
from petrograd.envs.ww1.rules.sequence import next_step
from petrograd.envs.ww1.rules.transports import load, offload, refusal_to_load, refusal_to_offload


@entry
def refusal_of(g: Record, r: Record, order: Record) -> int:
    """Why an order is illegal. The caller has checked that it answers the open question."""
    act, units = order.act, order.units
    if act == Act.DEFAULT:
        owed = g.question == Question.MOVE and must_attack_serbia(g, r)
        return no.SERBIA_FIRST if owed else no.LEGAL
    if act == Act.BID:
        return refusal_to_bid(g, r, order.power, order.place, units)
    if act == Act.SUBMARINE_WARFARE:
        return refusal_of_submarine_warfare(g)
    if act == Act.BUY:
        return refusal_to_buy(g, r, units)
    if act == Act.MARCH:
        return refusal_to_march(g, r, order.place, order.target, units)
    if act == Act.ATTACK:
        return refusal_to_attack(g, r, order.target, order.power)
    if act == Act.FIGHT:
        return refusal_to_fight(g, r, order.target)
    if act == Act.LOSE:
        return refusal_to_lose(g, r, order.power, units)
    if act == Act.NAME and g.question == Question.TAKER:
        return refusal_to_name_taker(g, order.power)
    if act == Act.NAME:
        return refusal_to_name_owner(g, r, order.power)
    if act == Act.EXCHANGE:
        there = total(units) == 1 and g.units[g.power, g.place, _kind_of(units)] > 0
        return no.LEGAL if there else no.NO_EXCHANGE
    if act == Act.PLACE:
        return refusal_to_place(g, r, order.target, units)
    return no.LEGAL if order.ship < 0 else _refusal_for_ship(g, r, order, g.ships[order.ship])


@compiled
def _refusal_for_ship(g: Record, r: Record, order: Record, ship: Record) -> int:
    if order.act == Act.SAIL:
        return refusal_to_sail(g, r, ship, order.target)
    if order.act == Act.LOAD:
        return refusal_to_load(g, r, ship, order.place, order.units)
    if order.act == Act.OFFLOAD:
        return refusal_to_offload(g, r, ship, order.target, order.units)
    if order.act == Act.BOMBARD:
        return refusal_to_bombard(g, r, ship, order.target)
    if order.act == Act.HIT_SHIP:
        return refusal_to_hit(g, r, ship)
    return no.LEGAL if can_dive(g, r, ship) else no.CANNOT_DIVE


@compiled
def _kind_of(units: Array) -> int:
    kind = 0
    while units[kind] == 0:
        kind += 1
    return kind


@compiled
def carry_out(g: Record, r: Record, order: Record) -> None:
    """Carry out a legal order."""
    act = order.act
    if act == Act.DEFAULT:
        _answer_by_default(g, r)
    elif act == Act.SUBMARINE_WARFARE:
        declare_submarine_warfare(g, r)
    elif act == Act.BUY:
        buy(g, r, order.units)
    elif act == Act.MARCH:
        march(g, r, order.place, order.target, order.units)
    elif act == Act.ATTACK:
        declare_attack(g, r, order.target, order.power)
    elif act == Act.FIGHT:
        open_battle(g, r, order.target)
    elif act == Act.BREAK_OFF:
        g.battle.stage = Stage.OUTCOME  # B7
        log_event(g, EventKind.BREAK_OFF, g.power, g.place, 0, 0)
    elif act == Act.NAME:
        _name(g, r, order.power)
    elif act == Act.EXCHANGE:
        exchange(g, r, g.place, _kind_of(order.units))
    elif act == Act.ACCEPT:
        sign_armistice(g, r)
    elif order.ship >= 0:
        _carry_out_for_ship(g, r, order, g.ships[order.ship])
    else:
        for kind in range(N_KINDS):
            _carry_out_for_kind(g, r, order, kind, order.units[kind])


@compiled
def _carry_out_for_ship(g: Record, r: Record, order: Record, ship: Record) -> None:
    if order.act == Act.SAIL:
        sail(g, r, ship, order.target)
    elif order.act == Act.BOMBARD:
        ship.target = order.target
    elif order.act == Act.HIT_SHIP:
        assign_hit(g, r, ship)
    elif order.act == Act.SUBMERGE:
        dive(g, ship)
    else:
        for kind in range(N_KINDS):
            for _ in range(order.units[kind]):
                if order.act == Act.LOAD:
                    load(g, r, ship, order.place, kind)
                else:
                    offload(g, r, ship, order.target, kind)


@compiled
def _carry_out_for_kind(g: Record, r: Record, order: Record, kind: int, count: int) -> None:
    if order.act == Act.BID:
        place_bid(g, r, order.power, order.place, kind, count)
    elif order.act == Act.PLACE:
        deploy(g, r, order.target, kind, count)
    elif count > 0:
        lose(g, r, order.power, kind, count)


@compiled
def _name(g: Record, r: Record, power: int) -> None:
    if g.question == Question.TAKER:
        give(g, r, g.place, power)
    else:
        mobilize(g, r, g.place, power)


@compiled
def _answer_by_default(g: Record, r: Record) -> None:
    question = g.question
    if question == Question.BID:
        close_bid(g, r)
    elif question == Question.NEXT_BATTLE:
        open_battle(g, r, g.place)
    elif question == Question.CASUALTIES:
        lose_cheapest(g, r, g.side, NOBODY)
    elif question == Question.SHIP_HITS:
        hit_cheapest(g, r, g.side)
    elif question == Question.SUBMERGE:
        g.battle.stage += 1
    elif question == Question.PRESS_ON:
        g.battle.stage = Stage.SEA_ROUND
    elif question in (Question.MINOR_OWNER, Question.TAKER):
        _name(g, r, g.decider)
    elif question == Question.EXCHANGE:
        exchange(g, r, g.place, cheapest_present(g, r, g.place))
    elif question == Question.PLACEMENT and g.step == Step.MOBILIZE:
        deploy_by_default(g, r)
    elif question == Question.ARMISTICE:
        decline_armistice(g)
    else:
        next_step(g)
