"""Assessing a place: the progress made in reaching it, the fire there, and what it holds."""

import math

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.goals import is_support, path_distance
from petrograd.envs.red_and_white.candidates.unit_values import (
    MEAN_D6,
    health,
    list_arms,
    stand_worth,
    strength,
    unsaved_shares,
    vulnerability,
    whole_inches,
)
from petrograd.envs.red_and_white.rules.charge import can_charge, charge_dice
from petrograd.envs.red_and_white.rules.fire import contact_on, is_emplaced, is_exposed
from petrograd.envs.red_and_white.rules.geometry import (
    CONTACT,
    FAR,
    between,
    length,
    project,
    within,
)
from petrograd.envs.red_and_white.rules.spotting import is_spotted
from petrograd.envs.red_and_white.rules.terrain import cell, cells_see
from petrograd.envs.red_and_white.rules.units import (
    cover_for,
    enemies_of,
    is_line,
    is_vehicle,
    leader_near,
    leads_itself,
    mobility_of,
    units_of,
)
from petrograd.envs.red_and_white.rules.victory import HOLDING

_SUPPORTING = 8.0


@compiled
def list_foes(g: Record, r: Record, u: int, reach: float) -> None:
    """List in `g.outlook` the enemies that matter to a unit that may go `reach` inches."""
    outlook, unit = g.outlook, g.pieces[u]
    list_arms(g, r, u, outlook, False)
    outlook.worth, outlook.n_foes = stand_worth(g, r, u), 0
    shells = outlook.dice[k.GUNS] > 0 and r.profiles[u].type != k.TANK
    for e in enemies_of(r, u):
        enemy, foe = g.pieces[e], outlook.foes[outlook.n_foes]
        if enemy.place != k.ON_TABLE:
            continue
        list_arms(g, r, e, foe, True)
        if enemy.pinned or enemy.falling_back:
            for arm in range(k.N_ARMS):
                foe.dice[arm] *= 0.4
        foe.charge = 0.0
        if can_charge(r, e):
            foe.charge = CONTACT + 1.3 * MEAN_D6 * charge_dice(g, r, e, k.CLEAR)
        if between(enemy, unit) - reach > max(foe.longest, foe.charge, outlook.longest):
            continue
        outlook.n_foes += 1
        foe.x, foe.y, foe.exposed = enemy.x, enemy.y, is_exposed(g, r, e)
        foe.i, foe.j = cell(r, enemy.x, enemy.y)
        bullet, shell = vulnerability(g, r, e)
        worth = stand_worth(g, r, e)
        foe.bullet, foe.shell, foe.menace = bullet * worth, shell * worth, strength(g, r, e)
        foe.engaged = _nearest_friend(g, r, u, enemy)
        spotted = shells and is_spotted(g, r, r.profiles[u].side, enemy.x, enemy.y)
        foe.spotted = contact_on(r, u) / 10 if spotted else 0.0


@compiled
def _nearest_friend(g: Record, r: Record, u: int, enemy: Record) -> float:
    least = FAR
    for other in units_of(r, r.profiles[u].side):
        friend = g.pieces[other]
        if other != u and friend.place == k.ON_TABLE:
            least = min(least, (friend.x - enemy.x) ** 2 + (friend.y - enemy.y) ** 2)
    return math.sqrt(least)


@compiled
def _hits(r: Record, arms: Record, arm: int, exposed: int, inches: int) -> float:
    return float(arms.dice[arm] * r.hits[exposed, arms.weapons[arm], inches])


@compiled
def unsaved_hits(
    r: Record, foe: Record, exposed: int, inches: int, bullet: float, shell: float
) -> float:
    rifles = _hits(r, foe, k.SMALL_ARMS, exposed, inches)
    mgs = _hits(r, foe, k.MACHINE_GUNS, exposed, inches)
    return (rifles + mgs) * bullet + _hits(r, foe, k.GUNS, exposed, inches) * shell


@compiled
def _posture(g: Record, r: Record, u: int, packs: bool) -> tuple[bool, bool, int, bool]:
    """Whether a unit would have its MGs ready, its guns ready, be exposed, and be emplaced."""
    readiness, troops = g.pieces[u].readiness, r.profiles[u].type
    packs = packs and not is_vehicle(r, u) and troops != k.CAVALRY
    return (
        not packs and readiness[k.MACHINE_GUNS] == k.READY,
        not packs and readiness[k.GUNS] == k.READY,
        int(is_exposed(g, r, u) or (packs and troops == k.BATTERY)),
        is_emplaced(g, r, u) and not packs,
    )


@compiled
def weigh_fire(g: Record, r: Record, u: int, row: Array, x: float, y: float, packs: bool) -> None:
    """The figures from THREAT to COVER, if the unit packs up or not."""
    outlook, unit = g.outlook, g.pieces[u]
    mgs_ready, guns_ready, exposed, emplaced = _posture(g, r, u, packs)
    cover = cover_for(g, r, u, x, y)
    bullet, shell = unsaved_shares(r, u, cover, emplaced)
    i, j = cell(r, x, y)
    lost = alone = risk = field = ready_field = 0.0
    nearest = 36.0
    for n in range(outlook.n_foes):
        foe = outlook.foes[n]
        inches = length(foe.x - x, foe.y - y)
        nearest, at = min(nearest, inches), whole_inches(inches)
        if inches > max(foe.longest, foe.charge, outlook.longest):
            continue
        rifles, mgs, guns = 0.0, 0.0, _hits(r, outlook, k.GUNS, foe.exposed, at) * foe.shell
        if cells_see(r, i, j, foe.i, foe.j):
            rifles = _hits(r, outlook, k.SMALL_ARMS, foe.exposed, at) * foe.bullet
            mgs = _hits(r, outlook, k.MACHINE_GUNS, foe.exposed, at) * foe.bullet
            hits = unsaved_hits(r, foe, exposed, at, bullet, shell)
            lost += hits
            alone += hits * max(0.0, min(1.0, 0.5 + (foe.engaged - inches) / 8))
            if inches < foe.charge:
                risk += foe.menace * (1 - inches / foe.charge)
        else:
            guns *= foe.spotted
        field = max(field, rifles + mgs + guns)
        ready_field = max(ready_field, rifles + mgs * mgs_ready + guns * guns_ready)
    worth = outlook.worth / (1 + lost / unit.stands)  # losses level off at all that there is
    row[Column.THREAT], row[Column.ALONE] = lost * worth, alone * worth
    row[Column.FRAIL], row[Column.CHARGE_RISK] = (
        lost * worth * (1 - health(g, r, u)),
        min(1.0, risk / 2),
    )
    row[Column.FIELD], row[Column.READY_FIELD] = field, ready_field
    row[Column.COVER] = cover / 2 * (1 - nearest / 48)


@compiled
def weigh_company(g: Record, r: Record, u: int, row: Array, x: float, y: float) -> None:
    """TAKES, GUARDS, LED and SUPPORT. Friends are drawn from `g.near`."""
    side = r.profiles[u].side
    for n in range(r.n_objectives):
        objective, stake = r.objectives[n], g.outlook.stakes[n]
        if within(objective.x - x, objective.y - y, HOLDING):
            share = objective.value / r.points_at_stake
            if g.holders[n] == side:
                row[Column.GUARDS] += 0.0 if stake.guarded else share * min(1.0, stake.menace)
            elif is_line(r, u) and not (stake.contested or stake.taken):
                row[Column.TAKES] += share
    led = leads_itself(g, r, u) or g.pieces[u].attached[k.HERO] > 0
    row[Column.LED] = led or leader_near(g, r, side, x, y, k.NONE)
    for n in range(g.n_near):
        friend = g.pieces[g.near[n]]
        if r.profiles[g.near[n]].side == side and within(friend.x - x, friend.y - y, _SUPPORTING):
            row[Column.SUPPORT] += strength(g, r, g.near[n]) / 4


@compiled
def note_gains(g: Record, r: Record, u: int, row: Array, to_aim: float, to_post: float) -> None:
    """Turn inches gained towards the unit's two goals into figures."""
    outlook = g.outlook
    gain = outlook.aim.pull * max(-1.5, min(1.5, to_aim / outlook.stride))
    row[Column.POST] = outlook.post.pull * max(-1.5, min(1.5, to_post / outlook.stride))
    if outlook.on_errand:
        row[Column.ERRAND] = gain
    elif is_support(r, u):
        row[Column.HAUL] = gain
    else:
        row[Column.ADVANCE] = gain
        row[Column.PRESS] = gain if outlook.behind else 0.0
        row[Column.RUSH] = row[Column.PRESS] * outlook.haste


@compiled
def _gain(r: Record, mobility: int, goal: Record, x: float, y: float) -> float:
    if goal.pull == 0:
        return 0.0
    after = path_distance(r, mobility, goal, x, y)
    return float(max(goal.distance, goal.stand_off) - max(after, goal.stand_off))


@compiled
def _blocks_repair(g: Record, r: Record, patient: int, x: float, y: float) -> bool:
    """Whether a unit here stands on the line where a repairer has to stop (M15)."""
    profile, route = r.profiles[patient], r.profiles[r.profiles[patient].repairer].route
    near = within(g.pieces[patient].x - x, g.pieces[patient].y - y, profile.repair_within + CONTACT)
    return near and route != k.NONE and project(r.routes[route], x, y)[1] < CONTACT


@compiled
def weigh_progress(g: Record, r: Record, u: int, row: Array, x: float, y: float) -> None:
    outlook, mobility = g.outlook, mobility_of(g, r, u)
    to_aim, to_post = _gain(r, mobility, outlook.aim, x, y), _gain(r, mobility, outlook.post, x, y)
    note_gains(g, r, u, row, to_aim, to_post)
    if outlook.patient != k.NONE and _blocks_repair(g, r, outlook.patient, x, y):
        row[Column.ERRAND] -= 0.1
    if outlook.nearest != k.NONE:
        enemy = g.pieces[outlook.nearest]
        closed = between(enemy, g.pieces[u]) - length(enemy.x - x, enemy.y - y)
        row[Column.CLOSE] = max(-1.0, min(1.0, closed / outlook.stride))
