"""The candidates for a leader's move, assessed: stay, join a unit, or leave for one."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.unit_values import chance_of, health, propose, strength
from petrograd.envs.red_and_white.rules.geometry import CONTACT, between, length, within
from petrograd.envs.red_and_white.rules.leaders import can_attach, must_leave_first
from petrograd.envs.red_and_white.rules.movement import move_dice
from petrograd.envs.red_and_white.rules.paths import lay_straight, survey_path
from petrograd.envs.red_and_white.rules.units import (
    enemies_of,
    leader_near,
    leads_itself,
    units_of,
)
from petrograd.envs.red_and_white.state import MAX_BASIC

_FRONT = 36.0  # inches at which the enemy stops counting as near


@compiled
def offer_leader_moves(g: Record, r: Record, leader: int) -> None:
    piece, side = g.pieces[leader], r.profiles[leader].side
    g.n_near = 0  # the units that only this leader could lead
    for u in units_of(r, side):
        unit = g.pieces[u]
        needs = unit.place == k.ON_TABLE and not leads_itself(g, r, u)
        if needs and not leader_near(g, r, side, unit.x, unit.y, leader):
            g.near[g.n_near] = u
            g.n_near += 1
    row = g.figures[propose(g, k.HOLD, leader, piece.carrier, 0.0, 0.0)]
    _weigh_post(g, r, row, piece.x, piece.y, piece.carrier, 1.0)
    row[Column.STILL] = 1.0
    for u in units_of(r, side):
        if can_attach(g, r, leader, u) and g.n_candidates < MAX_BASIC:
            unit, gap = g.pieces[u], between(piece, g.pieces[u]) - CONTACT
            lay_straight(g, leader, unit.x, unit.y)
            if survey_path(g, r, leader)[0] >= gap:
                chance = max(0.2, chance_of(move_dice(g, r, leader, k.CLEAR), gap))
                if must_leave_first(g, r, leader):  # it can join in only one of these two phases
                    row, chance = (
                        g.figures[propose(g, k.MOVE, leader, u, unit.x, unit.y)],
                        chance / 2,
                    )
                else:
                    row = g.figures[propose(g, k.ATTACH, leader, u, 0.0, 0.0)]
                _weigh_post(g, r, row, unit.x, unit.y, u, chance)


@compiled
def _weigh_post(
    g: Record, r: Record, row: Array, x: float, y: float, u: int, chance: float
) -> None:
    row[Column.CHANCE] = chance
    for n in range(g.n_near):
        other = g.pieces[g.near[n]]
        if within(other.x - x, other.y - y, r.tables.command_radius):
            row[Column.LEADS] += chance / 4
    if u == k.NONE:
        return
    unit, nearest = g.pieces[u], _FRONT
    for e in enemies_of(r, u):
        if g.pieces[e].place == k.ON_TABLE:
            nearest = min(nearest, length(g.pieces[e].x - x, g.pieces[e].y - y))
    fit = health(g, r, u)
    row[Column.HEROIC], row[Column.FRONT] = (
        chance * strength(g, r, u),
        chance * (1 - nearest / _FRONT),
    )
    row[Column.STEADIES] = chance * fit * (1.0 if unit.pinned or unit.falling_back else 1 - fit)
