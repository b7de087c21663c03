"""How far a piece can move. These use the state's scratch space, so give them a copy."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.sandbox import Order, Point, Sandbox
from petrograd.envs.red_and_white.candidates.unit_values import chance_of
from petrograd.envs.red_and_white.rules import paths
from petrograd.envs.red_and_white.rules.bombardment import path_bombarded_at
from petrograd.envs.red_and_white.rules.geometry import (
    FAR,
    TOLERANCE,
    full_length,
    point_at,
    project,
)
from petrograd.envs.red_and_white.rules.movement import ground_of_path, move_dice, pace
from petrograd.envs.red_and_white.state import MAX_MOVE_DICE

_FURTHEST = 6.0 * MAX_MOVE_DICE + 4  # inches: more than any roll
_LEVELS = (0.999999, 0.5, 1e-9)  # a sure move, an even chance, the best roll
_DIRECTIONS = 240


@entry
def survey_move(
    g: Record, r: Record, u: int, x: float, y: float, by_route: bool
) -> tuple[float, int, bool, bool, bool]:
    """Lay a legal move's path in `g.path`.

    Returns its chance of arriving if no bombardment hinders it, its ground, and whether the
    ground stops it, another unit stops it, and it meets a bombardment.
    """
    free = 0.0
    if by_route:
        route = r.routes[paths.route_to(g, r, u, x, y)]
        free = paths.lay_route(g, u, route, project(route, x, y)[0])
    else:
        paths.lay_straight(g, u, x, y)
    inches = full_length(g.path)
    stop, rough, wire = paths.survey_path(g, r, u)
    halt, shelled = stop, False
    if r.profiles[u].type != k.LEADER:
        paths.gather_near(g, r, u, stop)
        halt, shelled = paths.halted_at(g, r, u, stop, False), path_bombarded_at(g) < FAR
    ground = ground_of_path(rough, wire, by_route)
    chance = chance_of(move_dice(g, r, u, ground), (inches - free) / pace(g, r, u))
    stopped, halted = stop < inches - TOLERANCE, halt < stop - TOLERANCE
    return (0.0 if stopped or halted else chance), ground, stopped, halted, shelled


@entry
def _write_reach(g: Record, r: Record, u: int, least: float, rim: Array) -> None:
    """Write the furthest points, all round, that a straight move reaches with this chance."""
    piece = g.pieces[u]
    for n in range(len(rim)):
        angle = 2 * math.pi * n / len(rim)
        dx, dy, near, far = math.cos(angle), math.sin(angle), 0.0, _FURTHEST
        while far - near > 0.02:
            inches = (near + far) / 2
            x, y = piece.x + dx * inches, piece.y + dy * inches
            if survey_move(g, r, u, x, y, False)[0] >= least:
                near = inches
            else:
                far = inches
        rim[n, 0], rim[n, 1] = piece.x + dx * near, piece.y + dy * near


def outlines(sandbox: Sandbox, p: int) -> Iterator[Array]:
    """For each level of chance, the outline of where a straight move reaches."""
    for least in _LEVELS if sandbox.profiles[p].route == k.NONE else ():
        _write_reach(sandbox.g, sandbox.r, p, least, rim := np.zeros((_DIRECTIONS, 2)))
        yield rim


def roads(sandbox: Sandbox, p: int) -> Iterator[tuple[int, list[Point]]]:
    """The stretches of road, or of its own line, that a piece has an even or a lesser chance of."""

    def level(at: Point) -> int:
        if sandbox.refusal(Order(*at, k.FOLLOW, p)):
            return len(_LEVELS)
        chance = survey_move(sandbox.g, sandbox.r, p, *at, True)[0]
        return 1 + sum(chance < least for least in _LEVELS[1:])

    own = sandbox.profiles[p].route
    for n, route in enumerate(sandbox.r.routes[: sandbox.r.n_routes]):
        if n == own or (own == k.NONE and route.kind == k.HIGHWAY):
            steps = np.arange(0, route.along[route.n - 1] + 0.5, 0.5).tolist()
            for grade, line in groupby((point_at(route, along) for along in steps), level):
                if grade < len(_LEVELS):
                    yield grade, list(line)


def landings(sandbox: Sandbox, p: int) -> list[Point]:
    """Points, half an inch apart, at which a passenger may land."""
    around = np.mgrid[-6:6.1:0.5, -6:6.1:0.5].reshape(2, -1).T + sandbox.at(p)
    return [(x, y) for x, y in around.tolist() if not sandbox.refusal(Order(x, y, k.LAND, p))]
