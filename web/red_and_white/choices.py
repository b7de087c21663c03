"""The board's questions about a position: what a piece can do, and what an order would bring."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Document
from petrograd.envs.core.wording import capitalized
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis import reach
from petrograd.envs.red_and_white.analysis.odds import activation_chance
from petrograd.envs.red_and_white.analysis.pieces import field_of_view, gunners, idle_because
from petrograd.envs.red_and_white.analysis.sandbox import Order, Sandbox
from petrograd.envs.red_and_white.candidates.unit_values import pass_chance
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules import units
from petrograd.envs.red_and_white.rules.transport import room
from petrograd.envs.red_and_white.scenario.corrections import Index, TablePoint
from petrograd.envs.red_and_white.scenario.terrain import nearest_on_table
from petrograd.envs.red_and_white.text.position import counted
from petrograd.web.red_and_white import combat, moves
from petrograd.web.red_and_white.offers import offer_of, offer_on, refusal_text
from petrograd.web.red_and_white.wording import in_words, json_point, percent

_CHANGES = (k.UNLIMBER, k.MOUNT, k.DISMOUNT)


class _Selection(Form):
    piece: Index


class _Aim(_Selection):
    at: TablePoint = (0, 0)
    target: Index | None = None
    exits: list[Index] = Field(default_factory=list)  # whose marks the pointer is on


class _Bombardment(Form):
    guns: list[Index] = Field(min_length=1)
    at: TablePoint | None = None
    north_south: bool = False


def piece(game: Game, args: Document) -> Document:
    """A piece's figures, its sight and, if it can act now, its reach and its choices."""
    sandbox = Sandbox(game)
    p = sandbox.piece_names.checked(validated(_Selection, args).piece)
    answer: Document = {"facts": [], "weapons": [], "offers": []}
    if sandbox.profiles[p].type != k.LEADER and sandbox.pieces[p].place <= k.ABOARD:
        answer |= {"facts": list(_facts(sandbox, p)), "weapons": list(_weapons(sandbox, p))}
        answer["unseen"] = _cell_runs(~field_of_view(sandbox, p, bombarding=False))
    step, asked = sandbox.g.step, sandbox.g.question != k.NO_QUESTION
    if game.over or asked or sandbox.profiles[p].side != sandbox.g.side:
        return answer
    if (why := idle_because(sandbox, p)) == no.NO_ENEMY:
        answer["idle"] = f"{sandbox.piece_names[p]} has no target that it can fire at."
    elif why:
        return answer | {"idle": refusal_text(sandbox, why, p)}
    if step in (k.LEADERS, k.MOVEMENT):
        answer |= _reach(sandbox, p)
    if step != k.BOMBARDMENT:
        hold = offer_of(sandbox, Order(unit=p), "Hold")["order"]
        answer |= {"offers": list(_choices(sandbox, p)), "hold": hold}
    return answer


def _facts(sandbox: Sandbox, u: int) -> Iterator[str]:
    g, r = sandbox.g, sandbox.r
    yield f"Activates {percent(activation_chance(g, r, u))}"
    yield f"Morale {percent(pass_chance(g, r, u))}"
    cover = units.cover_for(g, r, u, *sandbox.at(u))
    if cover and sandbox.pieces[u].place == k.ON_TABLE:
        yield "Soft cover" if cover == k.SOFT_COVER else "Hard cover"
    if not units.is_led(g, r, u):
        yield "No leader near"
    if units.is_immobile(g, r, u):
        yield "Cannot move"
    if sandbox.profiles[u].capacity:
        yield f"Room for {counted(room(g, r, u), 'stand')}"


def _weapons(sandbox: Sandbox, u: int) -> Iterator[Document]:
    faces = sandbox.r.tables.dice.fire
    for arm in range(k.N_ARMS):
        if stands := units.armed_stands(sandbox.g, sandbox.r, u, arm):
            weapon = units.weapon_of(sandbox.g, sandbox.r, u, arm)
            chart = sandbox.r.tables.weapons[weapon]
            bands = chart.bands[: chart.n_bands if chart.long > chart.bands[0].to else 1].tolist()
            yield {
                "name": capitalized(in_words(sandbox.weapon_name(weapon))),
                "dice": f"{stands} \N{MULTIPLICATION SIGN} {chart.dice}d{faces}",
                "least": float(chart.least),
                "bands": [{"to": float(to), "hits_on": int(hit)} for to, hit in bands],
                "ready": bool(sandbox.pieces[u].readiness[arm] == k.READY),
            }


def _cell_runs(cells: Array) -> list[list[int]]:
    """Marked cells, as [x, first y, last y + 1]."""
    x, y = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    runs: list[list[int]] = np.column_stack((x[::2], y[::2], y[1::2])).tolist()
    return runs


def _reach(sandbox: Sandbox, p: int) -> Document:
    if sandbox.pieces[p].place == k.ABOARD:
        return {"landings": [json_point(*at) for at in reach.landings(sandbox, p)]}
    return {
        "reach": [outline.round(2).tolist() for outline in reach.outlines(sandbox, p)],
        "roads": [
            {"level": level, "line": [json_point(*at) for at in line]}
            for level, line in reach.roads(sandbox, p)
        ],
    }


def _choices(sandbox: Sandbox, p: int) -> Iterator[Document]:
    """Every order that needs no point. Those at an enemy are listed even if refused."""
    step = sandbox.g.step
    for t in sandbox.enemies(p) if step != k.LEADERS else ():
        yield from _orders_on(sandbox, p, t)
    if step not in (k.LEADERS, k.MOVEMENT):
        return
    offers = [offer for friend in sandbox.friends(p) for offer in _orders_on(sandbox, p, friend)]
    offers += [
        offer_of(sandbox, Order(kind=kind, unit=p), k.ORDERS[kind].title()) for kind in _CHANGES
    ]
    offers += [moves.exit_move(sandbox, p, n) for n in range(sandbox.r.n_exits)]
    yield from (offer for offer in offers if "order" in offer)


def _orders_on(sandbox: Sandbox, p: int, t: int) -> list[Document]:
    """What a piece could do to another in this step."""
    name, step = sandbox.piece_names[t], sandbox.g.step
    if step == k.LEADERS:
        order, title = Order(*sandbox.at(t), k.ATTACH, p, t), f"Join {name}"
        if sandbox.refusal(order) == no.STILL_ATTACHED:
            order, title = order._replace(kind=k.MOVE), f"Go to {name}, to join it next turn"
        return [moves.rolled_move(sandbox, order, title) | {"target": t}]
    if step != k.MOVEMENT:
        return combat.shots_at(sandbox, p, t)
    if sandbox.profiles[t].side != sandbox.profiles[p].side:
        return [combat.charge(sandbox, p, t)]
    return [offer_on(sandbox, k.BOARD, p, t, f"Board {name}")]


def aim(game: Game, args: Document) -> list[Document]:
    """The orders that send a piece to a point or against another, the best first."""
    sandbox, form = Sandbox(game), validated(_Aim, args)
    p = sandbox.piece_names.checked(form.piece)
    if game.over:
        return []
    if form.target is not None:
        return _orders_on(sandbox, p, sandbox.piece_names.checked(form.target))
    offers = moves.moves_to(sandbox, p, nearest_on_table(sandbox.r, form.at))
    ways = (moves.exit_move(sandbox, p, n) for n in range(sandbox.r.n_exits) if n in form.exits)
    if not (leave := next((offer for offer in ways if "order" in offer), None)):
        return offers
    legal = [offer for offer in offers if "order" in offer]
    return [leave, *legal] if leave["chance"] else [*legal, leave]


def bombard(game: Game, args: Document) -> Any:
    """With a centre, the order to bombard it. Without, the guns' chance and what is beyond them."""
    sandbox, form = Sandbox(game), validated(_Bombardment, args)
    if not set(form.guns) <= set(gunners(sandbox)):
        raise InputError("only guns of the side that decides, and fit to bombard, can join in")
    guns = sorted(set(form.guns))
    if form.at:
        return [
            combat.bombardment(
                sandbox, guns, nearest_on_table(sandbox.r, form.at), form.north_south
            )
        ]
    chance, dice = combat.bombardment_dice(sandbox, guns)
    reached = np.logical_and.reduce([field_of_view(sandbox, u, bombarding=True) for u in guns])
    return {"odds": f"{dice} That is {percent(chance)}.", "unseen": _cell_runs(~reached)}
