"""The board's questions about a position: what a piece can do, and what an order would bring."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.geometry import point_at
from petrograd.envs.red_and_white.rules.morale import ACTIVATES_ON, activation_modifier
from petrograd.envs.red_and_white.rules.transport import room
from petrograd.envs.red_and_white.rules.units import is_led
from petrograd.web.red_and_white import measures, moves, shots
from petrograd.web.red_and_white.bench import Bench, Json, Number, Order, Place
from petrograd.web.red_and_white.view import idle_because
from petrograd.web.red_and_white.wording import Point, count, percent, sentence, spelt, spot

_LEVELS = (0.999999, 0.5, 1e-9)  # a sure move, an even chance, the best roll
_DIRECTIONS = 240
_CHANGES = (k.UNLIMBER, k.MOUNT, k.DISMOUNT)


class _Selection(Form):
    piece: Number


class _Aim(_Selection):
    at: Place = (0, 0)
    target: Number | None = None
    exits: list[Number] = Field(default_factory=list)  # whose marks the pointer is on


class _Barrage(Form):
    guns: list[Number] = Field(min_length=1)
    at: Place | None = None
    north_south: bool = False


class _Candidate(Form):
    action: Number


def piece(game: Game, args: Json) -> Json:
    """A piece's figures, its sight and, if it can act now, its reach and its choices."""
    bench = Bench(game)
    p = bench.known(validated(_Selection, args).piece)
    answer: Json = {"facts": [], "arms": [], "plans": []}
    if bench.profiles[p].type != k.LEADER and bench.pieces[p].place <= k.ABOARD:
        answer |= {"facts": list(_facts(bench, p)), "arms": list(_arms(bench, p))}
        answer["unseen"] = _runs(~_field(bench, p, bombarding=False))
    step, asked = bench.g.step, bench.g.question != k.NO_QUESTION
    if game.over or asked or bench.profiles[p].side != bench.g.side:
        return answer
    if (why := idle_because(bench, p)) == no.NO_ENEMY:
        answer["idle"] = f"{bench.piece_names[p]} has no target that it can fire at."
    elif why:
        return answer | {"idle": bench.reason(why, p)}
    if step in (k.LEADERS, k.MOVEMENT):
        answer |= _reach(bench, p)
    if step != k.BOMBARDMENT:
        hold = bench.plan(Order(unit=p), "Hold")["order"]
        answer |= {"plans": list(_choices(bench, p)), "hold": hold}
    return answer


def _facts(bench: Bench, u: int) -> Iterator[str]:
    g, r = bench.g, bench.r
    passes, cover, immobile = measures.standing(g, r, u, *bench.at(u))
    activates = min(10, max(0, 11 - ACTIVATES_ON + activation_modifier(g, r, u))) / 10
    yield f"Activates {percent(activates)}"
    yield f"Morale {percent(passes / 10)}"
    if cover and bench.pieces[u].place == k.ON_TABLE:
        yield "Soft cover" if cover == k.SOFT_COVER else "Hard cover"
    if not is_led(g, r, u):
        yield "No leader near"
    if immobile:
        yield "Cannot move"
    if bench.profiles[u].capacity:
        yield f"Room for {count(room(g, r, u), 'stand')}"


def _arms(bench: Bench, u: int) -> Iterator[Json]:
    for arm in range(k.N_ARMS):
        weapon, stands = measures.armament(bench.g, bench.r, u, arm)
        if stands:
            chart = bench.r.tables.weapons[weapon]
            yield dict(zip(chart.dtype.names, chart.item(), strict=True)) | {
                "name": sentence(spelt(k.WEAPONS[weapon])),
                "stands": stands,
                "ready": bool(bench.pieces[u].readiness[arm] == k.READY),
            }


def _field(bench: Bench, u: int, bombarding: bool) -> Array:
    cells = np.zeros((bench.r.width, bench.r.depth), bool)
    measures.field_of_view(bench.g, bench.r, u, bombarding, cells)
    return cells


def _runs(cells: Array) -> list[list[int]]:
    """Marked cells, as [x, first y, last y + 1]."""
    x, y = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    runs: list[list[int]] = np.column_stack((x[::2], y[::2], y[1::2])).tolist()
    return runs


def _reach(bench: Bench, p: int) -> Json:
    if bench.pieces[p].place == k.ABOARD:
        around = np.mgrid[-6:6.1:0.5, -6:6.1:0.5].reshape(2, -1).T + bench.at(p)
        return {"landings": [spot(x, y) for x, y in around.tolist()
                             if not bench.refusal(Order(x, y, k.LAND, p))]}  # fmt: skip
    rims, rim = [], np.zeros((_DIRECTIONS, 2))
    for least in _LEVELS if bench.profiles[p].route == k.NONE else ():
        measures.reach(bench.g, bench.r, p, least, rim)
        rims.append(rim.round(2).tolist())
    return {"reach": rims, "roads": list(_roads(bench, p))}


def _roads(bench: Bench, p: int) -> Iterator[Json]:
    """The stretches of road, or of its own line, that a piece has an even or a lesser chance of."""

    def level(at: Point) -> int:
        if bench.refusal(Order(*at, k.FOLLOW, p)):
            return len(_LEVELS)
        chance = measures.survey_move(bench.g, bench.r, p, *at, True)[0]
        return 1 + sum(chance < least for least in _LEVELS[1:])

    own = bench.profiles[p].route
    for n, route in enumerate(bench.r.routes[: bench.r.n_routes]):
        if n == own or (own == k.NONE and route.kind == k.HIGHWAY):
            steps = np.arange(0, route.along[route.n - 1] + 0.5, 0.5).tolist()
            for grade, line in groupby((point_at(route, along) for along in steps), level):
                if grade < len(_LEVELS):
                    yield {"level": grade, "line": [spot(*at) for at in line]}


def _choices(bench: Bench, p: int) -> Iterator[Json]:
    """Every order that needs no point. Those at an enemy are listed even if refused."""
    step = bench.g.step
    for t in bench.enemies(p) if step != k.LEADERS else ():
        yield from _orders_on(bench, p, t)
    if step not in (k.LEADERS, k.MOVEMENT):
        return
    plans = [plan for friend in bench.friends(p) for plan in _orders_on(bench, p, friend)]
    plans += [bench.plan(Order(kind=kind, unit=p), k.ORDERS[kind].title()) for kind in _CHANGES]
    plans += [moves.leaving(bench, p, n) for n in range(bench.r.n_exits)]
    yield from (plan for plan in plans if "order" in plan)


def _orders_on(bench: Bench, p: int, t: int) -> list[Json]:
    """What a piece could do to another in this step."""
    name, step = bench.piece_names[t], bench.g.step
    if step == k.LEADERS:
        order = Order(*bench.at(t), k.ATTACH, p, t)
        return [moves.journey(bench, order, f"Join {name}") | {"target": t}]
    if step != k.MOVEMENT:
        return shots.shots_at(bench, p, t)
    if bench.profiles[t].side != bench.profiles[p].side:
        return [moves.charge(bench, p, t)]
    plan = bench.plan(Order(kind=k.BOARD, unit=p, target=t), f"Board {name}")
    return [plan | {"target": t, "path": [spot(*bench.at(p)), spot(*bench.at(t))]}]


def aim(game: Game, args: Json) -> list[Json]:
    """The orders that send a piece to a point or against another, the best first."""
    bench, form = Bench(game), validated(_Aim, args)
    p = bench.known(form.piece)
    if game.over:
        return []
    if form.target is not None:
        return _orders_on(bench, p, bench.known(form.target))
    plans = moves.moves_to(bench, p, bench.on_table(form.at))
    ways = (moves.leaving(bench, p, n) for n in range(bench.r.n_exits) if n in form.exits)
    if not (leave := next((plan for plan in ways if "order" in plan), None)):
        return plans
    legal = [plan for plan in plans if "order" in plan]
    return [leave, *legal] if leave["chance"] else [*legal, leave]


def bombard(game: Game, args: Json) -> Any:
    """With a centre, the order to bombard it. Without, the guns' chance and what is beyond them."""
    bench, form = Bench(game), validated(_Barrage, args)
    if not set(form.guns) <= set(shots.gunners(bench)):
        raise InputError("only guns of the side that decides, and fit to bombard, can join in")
    guns = sorted(set(form.guns))
    if form.at:
        return [shots.bombardment(bench, guns, bench.on_table(form.at), form.north_south)]
    chance, dice = shots.barrage(bench, guns)
    reached = np.logical_and.reduce([_field(bench, u, bombarding=True) for u in guns])
    return {"odds": f"{dice} That is {percent(chance)}.", "unseen": _runs(~reached)}


def candidate(game: Game, args: Json) -> Json:
    """The piece that a candidate orders, and what it points at: to show a hint."""
    order = game.state.candidates[game.checked_action(validated(_Candidate, args).action)]
    answer: Json = {"piece": int(order.unit), "kind": k.ORDERS[order.kind]}
    if order.kind in (k.CHARGE, k.BOARD, k.ATTACH, k.SHOOT, k.SHELL):
        return answer | {"at": spot(*Bench(game).at(int(order.target)))}
    if order.kind in (k.MOVE, k.FOLLOW, k.PUSH, k.EXIT, k.LAND, k.BOMBARD):
        return answer | {"at": spot(order.x, order.y)}
    return answer
