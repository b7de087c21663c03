"""Where a move or a charge would end, found by playing it on a copy with each total of its dice."""

import math
from bisect import bisect_left
from collections.abc import Callable

from petrograd.envs.core.jit.structs import duplicate
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.rules.geometry import CONTACT
from petrograd.envs.red_and_white.rules.paths import KEEP_OFF
from petrograd.envs.red_and_white.rules.terrain import sees
from petrograd.web.red_and_white import measures
from petrograd.web.red_and_white.bench import Bench, Json, Order, totals
from petrograd.web.red_and_white.wording import Point, inches, percent, spot

_GROUND = ("over clear ground", "over rough ground", "by road")
_COVER = ("", "It would be in soft cover there.", "It would be in hard cover there.")
_SHELLED = "A bombardment is in the way. These figures suppose that it is not pinned."
_THERE = 0.03  # inches: the journal rounds to hundredths


class _Trials:
    """One order under each total of its dice. Any morale test on the way is passed."""

    def __init__(self, bench: Bench, order: Order) -> None:
        self._bench, self._order = bench, order
        events = bench.attempt(order, [1] * 12)
        self.dice = len(events[0].dice) if events[0].kind == e.MOVE_ROLL else 0
        self.best = 6 * self.dice
        self._tried = {self.dice: events}

    def find(self, total: int, kind: int) -> Event | None:
        if total not in self._tried:
            faces = [(total + n) // self.dice for n in range(self.dice)]
            self._tried[total] = self._bench.attempt(self._order, [*faces, 1])
        own = (event for event in self._tried[total] if event.who == self._order.unit)
        return next((event for event in own if event.kind == kind), None)

    def end(self, total: int) -> Point:
        moved = self.find(total, e.MOVED)
        return (moved.where / 100, moved.what / 100) if moved else self._bench.at(self._order.unit)

    def chance(self, succeeds: Callable[[int], bool]) -> float:
        least = self.dice + bisect_left(range(self.dice, self.best + 1), True, key=succeeds)
        return float(totals(self.dice)[least:].sum())

    def chance_of(self, kind: int) -> float:
        return self.chance(lambda total: self.find(total, kind) is not None)

    def stops(self) -> list[list[float]]:
        """Where the worst, a middling and the best roll end."""
        return [spot(*self.end(total)) for total in (self.dice, 7 * self.dice // 2, self.best)]


def moves_to(bench: Bench, u: int, at: Point) -> list[Json]:
    """Each legal way to a point, the likeliest first, or else the refusal."""
    if bench.pieces[u].place == k.ABOARD:
        return [_short_move(bench, Order(*at, k.LAND, u), "Land here")]
    plans = [journey(bench, Order(*at, k.MOVE, u), "Move here")]
    if bench.profiles[u].route == k.NONE:
        plans.append(journey(bench, Order(*at, k.FOLLOW, u), "Move by road"))
        plans.insert(0, _short_move(bench, Order(*at, k.PUSH, u), "Push the guns here"))
    legal = [plan for plan in plans if "order" in plan]

    def merit(plan: Json) -> tuple[float, float]:
        return -round(plan["chance"], 6), round(math.dist(plan["stops"][1], plan["path"][-1]))

    return sorted(legal, key=merit) or [next(plan for plan in plans if plan["kind"] == "move")]


def leaving(bench: Bench, u: int, n: int) -> Json:
    """M14: only this order takes a unit off the table. A move to the same point stops there."""
    x, y = float(bench.r.exits[n].x), float(bench.r.exits[n].y)
    return journey(bench, Order(x, y, k.EXIT, u), f"Leave by the exit at {x:g}, {y:g}")


def _short_move(bench: Bench, order: Order, title: str) -> Json:
    """A move without dice."""
    u, at = order.unit, (order.x, order.y)
    plan: Json = bench.plan(order, title) | {"path": [spot(*bench.at(u)), spot(*at)]}
    if "refusal" in plan:
        return plan
    stops = _Trials(bench, order).stops()
    arrives = math.dist(stops[0], at) < _THERE
    summary = f"{inches(math.dist(bench.at(u), stops[0]))}, with no roll"
    plan |= {"chance": float(arrives), "stops": stops, "summary": summary}
    return _with_outlook(bench, plan, u, at)


def journey(bench: Bench, order: Order, title: str) -> Json:
    """A MOVE, FOLLOW, EXIT or ATTACH."""
    u, at = order.unit, (order.x, order.y)
    plan: Json = bench.plan(order, title) | {"path": [spot(*bench.at(u)), spot(*at)]}
    if "refusal" in plan:
        return plan
    on_line = bool(bench.profiles[u].route != k.NONE)
    by_route = on_line or order.kind == k.FOLLOW
    _, ground, stopped, halted, shelled = measures.survey_move(bench.g, bench.r, u, *at, by_route)
    laid = bench.g.path
    path = [spot(laid.x[n], laid.y[n]) for n in range(laid.n)]
    length, trials = float(laid.along[laid.n - 1]), _Trials(bench, order)
    if order.kind in (k.EXIT, k.ATTACH):
        chance = trials.chance_of(e.EXITS if order.kind == k.EXIT else e.ATTACHES)
    else:
        chance = trials.chance(lambda total: math.dist(trials.end(total), path[-1]) < _THERE)
    facts: list[str] = []
    if trials.dice:
        way = "along its line" if on_line else _GROUND[ground]
        facts.append(f"It rolls {trials.dice}D6 {way}.")
    if not chance:
        facts.append(_obstacle(bench, u, at, stopped, halted))
    if shelled:
        facts.append(_SHELLED)
    stops = trials.stops()
    gained = inches(math.dist(stops[1], path[0]))
    outlook = f"{percent(chance)} to get there" if chance else f"a middling roll goes {gained}"
    plan |= {"chance": chance, "label": percent(chance), "path": path, "stops": stops,
             "facts": facts, "summary": f"{inches(length)} away: {outlook}"}  # fmt: skip
    return _with_outlook(bench, plan, u, at) if order.kind <= k.FOLLOW else plan


def _obstacle(bench: Bench, u: int, at: Point, stopped: bool, halted: bool) -> str:
    if halted:
        return f"It must stop {inches(KEEP_OFF)} from an enemy, or behind a train (M16, V4)."
    if stopped:
        return "Ground that it cannot cross is in the way (M14)."
    crowded = any(math.dist(bench.at(friend), at) < CONTACT for friend in bench.friends(u))
    if crowded and bench.profiles[u].type != k.LEADER:
        return f"It must end {inches(CONTACT)} from any other unit, so it stops short (M15)."
    return "No roll takes it so far. It goes as far as the dice allow (M11)."


def _with_outlook(bench: Bench, plan: Json, u: int, at: Point) -> Json:
    if bench.profiles[u].type == k.LEADER:
        return plan
    if cover := _COVER[measures.standing(bench.g, bench.r, u, *at)[1]]:
        plan["facts"].append(cover)
    return plan | {"sees": [t for t in bench.enemies(u) if sees(bench.r, *at, *bench.at(t))]}


def charge(bench: Bench, u: int, t: int) -> Json:
    order = Order(kind=k.CHARGE, unit=u, target=t)
    plan = bench.plan(order, f"Charge {bench.piece_names[t]}")
    plan |= {"target": t, "path": [spot(*bench.at(u)), spot(*bench.at(t))]}
    if "refusal" in plan:
        return plan
    trials = _Trials(bench, order)
    chance, contact = trials.chance_of(e.CONTACT), trials.find(trials.best, e.CONTACT)
    plan |= {"chance": chance, "label": percent(chance), "stops": trials.stops()}
    facts = [f"It rolls {trials.dice}D6 to close."]
    if contact is None:
        return plan | {"summary": "It cannot make contact: something is in the way", "facts": facts}
    if contact.where != t:
        facts.append(
            f"{bench.piece_names[contact.where]} is in the way, and would be the defender."
        )
    if trials.find(trials.best, e.MORALE):
        facts.append(_SHELLED)
    wins, attack, defence, flanked, wire = measures.clash(
        duplicate(bench.state)[0], bench.r, u, contact.where, *trials.end(trials.best)
    )
    how = ", in flank or rear" * flanked + ", through wire" * wire
    facts.append(f"Melee{how}: D6 {attack:+} against D6 {defence:+}, before any defensive fire.")
    summary = f"{percent(chance)} to reach, then {percent(wins)} to win"
    return plan | {"wins": wins, "summary": summary, "facts": facts}
