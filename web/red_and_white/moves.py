"""Moves, as the page offers them."""

import math

from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.moves import move_forecast, short_move
from petrograd.envs.red_and_white.analysis.odds import SUMMED_DIE
from petrograd.envs.red_and_white.analysis.sandbox import Order, Point, Sandbox
from petrograd.envs.red_and_white.rules.geometry import CONTACT
from petrograd.envs.red_and_white.rules.paths import KEEP_OFF
from petrograd.envs.red_and_white.rules.terrain import sees
from petrograd.envs.red_and_white.rules.units import cover_for
from petrograd.web.red_and_white.offers import offer_of
from petrograd.web.red_and_white.wording import inches, json_point, percent

SHELLED = "A bombardment is in the way. These figures suppose that it is not pinned."
_GROUND = ("over clear ground", "over rough ground", "by road")
_COVER = ("", "It would be in soft cover there.", "It would be in hard cover there.")
_OBSTACLES = {
    "enemy": f"It must stop {inches(KEEP_OFF)} from an enemy, or behind a train (M16, V4).",
    "ground": "Ground that it cannot cross is in the way (M14).",
    "friend": f"It must end {inches(CONTACT)} from any other unit, so it stops short (M15).",
    "distance": "No roll takes it so far. It goes as far as the dice allow (M11).",
}


def moves_to(sandbox: Sandbox, u: int, at: Point) -> list[Document]:
    """Each legal way to a point, the likeliest first, or else the refusal."""
    if sandbox.pieces[u].place == k.ABOARD:
        return [_short_move(sandbox, Order(*at, k.LAND, u), "Land here")]
    offers = [straight := rolled_move(sandbox, Order(*at, k.MOVE, u), "Move here")]
    if sandbox.profiles[u].route == k.NONE:
        offers.append(rolled_move(sandbox, Order(*at, k.FOLLOW, u), "Move by road"))
        offers.insert(0, _short_move(sandbox, Order(*at, k.PUSH, u), "Push the guns here"))

    def rank(offer: Document) -> tuple[float, float]:
        return -round(offer["chance"], 6), round(math.dist(offer["stops"][1], offer["path"][-1]))

    return sorted((offer for offer in offers if "order" in offer), key=rank) or [straight]


def exit_move(sandbox: Sandbox, u: int, n: int) -> Document:
    """Only this order takes a unit off the table. A move to the same point stops there."""
    x, y = float(sandbox.r.exits[n].x), float(sandbox.r.exits[n].y)
    return rolled_move(sandbox, Order(x, y, k.EXIT, u), f"Leave by the exit at {x:g}, {y:g}")


def _short_move(sandbox: Sandbox, order: Order, title: str) -> Document:
    offer = offer_of(sandbox, order, title, (order.x, order.y))
    if "refusal" in offer:
        return offer
    end, arrives = short_move(sandbox, order)
    summary = f"{inches(math.dist(sandbox.at(order.unit), end))}, with no roll"
    offer |= {"chance": float(arrives), "stops": [json_point(*end)] * 3, "summary": summary}
    return _with_cover_and_sight(sandbox, offer, order)


def rolled_move(sandbox: Sandbox, order: Order, title: str) -> Document:
    offer = offer_of(sandbox, order, title, (order.x, order.y))
    if "refusal" in offer:
        return offer
    move, facts = move_forecast(sandbox, order), offer["facts"]
    if move.dice:
        way = (
            _GROUND[move.ground]
            if sandbox.profiles[order.unit].route == k.NONE
            else "along its line"
        )
        facts.append(f"It rolls {move.dice}D{SUMMED_DIE} {way}.")
    if move.obstacle:
        facts.append(_OBSTACLES[move.obstacle])
    if move.meets_bombardment:
        facts.append(SHELLED)
    label, stops = percent(move.chance), [json_point(*stop) for stop in move.stops]
    gained = inches(math.dist(stops[1], move.path[0]))
    outlook = f"{label} to get there" if move.chance else f"a middling roll goes {gained}"
    offer |= {"chance": move.chance, "label": label, "path": move.path, "stops": stops}
    offer["summary"] = f"{inches(move.length)} away: {outlook}"
    return _with_cover_and_sight(sandbox, offer, order) if order.kind <= k.FOLLOW else offer


def _with_cover_and_sight(sandbox: Sandbox, offer: Document, order: Order) -> Document:
    u, at = order.unit, (order.x, order.y)
    if sandbox.profiles[u].type == k.LEADER:
        return offer
    if cover := _COVER[cover_for(sandbox.g, sandbox.r, u, *at)]:
        offer["facts"].append(cover)
    return offer | {"sees": [t for t in sandbox.enemies(u) if sees(sandbox.r, *at, *sandbox.at(t))]}
