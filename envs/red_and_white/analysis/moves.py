"""Where a move or a charge would end, found by playing it on a copy with each total of its dice."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import Literal, NamedTuple

from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Record, duplicate
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.analysis.odds import SUMMED_DIE, chance_of_total
from petrograd.envs.red_and_white.analysis.reach import survey_move
from petrograd.envs.red_and_white.analysis.sandbox import Order, Point, Sandbox
from petrograd.envs.red_and_white.candidates.charges import melee_odds
from petrograd.envs.red_and_white.candidates.unit_values import MOST_D6
from petrograd.envs.red_and_white.rules import melee
from petrograd.envs.red_and_white.rules.geometry import CONTACT
from petrograd.envs.red_and_white.rules.placing import carry_along
from petrograd.envs.red_and_white.rules.terrain import trace

_THERE = 0.03  # inches: the journal rounds to hundredths

Obstacle = Literal["enemy", "ground", "friend", "distance"]


class MoveForecast(NamedTuple):
    path: list[Point]
    length: float
    dice: int
    ground: int  # CLEAR, ROUGH or ROAD
    chance: float
    stops: list[Point]
    obstacle: Obstacle | None  # if it has no chance
    meets_bombardment: bool


class Melee(NamedTuple):
    wins: float
    attack: int  # the two modifiers
    defence: int
    flanked: bool
    through_wire: bool


class ChargeForecast(NamedTuple):
    dice: int
    chance: float
    stops: list[Point]
    meets_bombardment: bool
    defender: int  # with the best roll; NONE if even that makes no contact
    melee: Melee | None


class _Rolls:
    """One order under each total of its dice. Any morale test on the way is passed."""

    def __init__(self, sandbox: Sandbox, order: Order) -> None:
        self._sandbox, self._order = sandbox, order
        events = sandbox.try_order(order, [1] * (MOST_D6 + 4))
        self.dice = len(events[0].dice) if events[0].kind == e.MOVE_ROLL else 0
        self.best = SUMMED_DIE * self.dice
        self._tried = {self.dice: events}

    def find(self, total: int, kind: int) -> Event | None:
        if total not in self._tried:
            faces = [(total + n) // self.dice for n in range(self.dice)]
            self._tried[total] = self._sandbox.try_order(self._order, [*faces, 1])
        own = (event for event in self._tried[total] if event.who == self._order.unit)
        return next((event for event in own if event.kind == kind), None)

    def end(self, total: int) -> Point:
        moved = self.find(total, e.MOVED)
        return (
            (moved.where / 100, moved.what / 100) if moved else self._sandbox.at(self._order.unit)
        )

    def chance(self, succeeds: Callable[[int], bool]) -> float:
        least = self.dice + bisect_left(range(self.dice, self.best + 1), True, key=succeeds)
        return chance_of_total(self.dice, least)

    def chance_of(self, kind: int) -> float:
        return self.chance(lambda total: self.find(total, kind) is not None)

    def stops(self) -> list[Point]:
        """Where the worst, a middling and the best roll end."""
        return [self.end(total) for total in (self.dice, (self.dice + self.best) // 2, self.best)]


def short_move(sandbox: Sandbox, order: Order) -> tuple[Point, bool]:
    """Where a legal PUSH or LAND ends, which rolls no dice, and whether that is where it aims."""
    end = _Rolls(sandbox, order).stops()[0]
    return end, math.dist(end, (order.x, order.y)) < _THERE


def move_forecast(sandbox: Sandbox, order: Order) -> MoveForecast:
    """For a legal MOVE, FOLLOW, EXIT or ATTACH."""
    u, at = order.unit, (order.x, order.y)
    by_route = bool(sandbox.profiles[u].route != k.NONE) or order.kind == k.FOLLOW
    _, ground, stopped, halted, shelled = survey_move(sandbox.g, sandbox.r, u, *at, by_route)
    laid = sandbox.g.path
    path = [(round(float(laid.x[n]), 2), round(float(laid.y[n]), 2)) for n in range(laid.n)]
    length, rolls = float(laid.along[laid.n - 1]), _Rolls(sandbox, order)
    if order.kind in (k.EXIT, k.ATTACH):
        chance = rolls.chance_of(e.EXITS if order.kind == k.EXIT else e.ATTACHES)
    else:
        chance = rolls.chance(lambda total: math.dist(rolls.end(total), path[-1]) < _THERE)
    obstacle = None if chance else _obstacle(sandbox, u, at, stopped, halted)
    return MoveForecast(path, length, rolls.dice, ground, chance, rolls.stops(), obstacle, shelled)


def _obstacle(sandbox: Sandbox, u: int, at: Point, stopped: bool, halted: bool) -> Obstacle:
    if halted or stopped:
        return "enemy" if halted else "ground"
    crowded = any(math.dist(sandbox.at(friend), at) < CONTACT for friend in sandbox.friends(u))
    return "friend" if crowded and sandbox.profiles[u].type != k.LEADER else "distance"  # M15


def charge_forecast(sandbox: Sandbox, order: Order) -> ChargeForecast:
    rolls = _Rolls(sandbox, order)
    defender, fight = k.NONE, None
    if contact := rolls.find(rolls.best, e.CONTACT):
        g, defender = duplicate(sandbox.state)[0], contact.where
        fight = Melee(*melee_figures(g, sandbox.r, order.unit, defender, *rolls.end(rolls.best)))
    chance, shelled = rolls.chance_of(e.CONTACT), bool(rolls.find(rolls.best, e.MORALE))
    return ChargeForecast(rolls.dice, chance, rolls.stops(), shelled, defender, fight)


@entry
def melee_figures(
    g: Record, r: Record, a: int, d: int, x: float, y: float
) -> tuple[float, int, int, bool, bool]:
    """Put a charger at its point of contact, and give the fields of a `Melee`."""
    unit = g.pieces[a]
    flanked = melee.is_flanked(g, r, d, unit.x, unit.y)
    wire = trace(g, r, k.FEET, unit.x, unit.y, x - unit.x, y - unit.y)[2]
    unit.x, unit.y = x, y
    carry_along(g, r, r.profiles[a].side)
    attack = melee.attack_modifier(g, r, a, d, wire)
    defence = melee.defence_modifier(g, r, d, a, flanked)
    return melee_odds(g, r, a, d, flanked, wire)[0], attack, defence, flanked, wire
