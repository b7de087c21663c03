"""The candidates of step 3, assessed."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.charges import (
    WORTH_OFFERING,
    charge_prospects,
    note_charge,
)
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.destinations import (
    LONG,
    main_goal,
    propose_changes,
    propose_landings,
    propose_marches,
    propose_other_objective,
    propose_roads,
    propose_voyages,
)
from petrograd.envs.red_and_white.candidates.place_values import (
    list_foes,
    weigh_company,
    weigh_fire,
    weigh_progress,
)
from petrograd.envs.red_and_white.candidates.scenario_tasks import must_leave, nearest_exit
from petrograd.envs.red_and_white.candidates.unit_values import (
    MEAN_D6,
    chance_of,
    hundredths,
    list_arms,
    propose,
)
from petrograd.envs.red_and_white.rules.bombardment import path_bombarded_at
from petrograd.envs.red_and_white.rules.geometry import (
    FAR,
    between,
    full_length,
    point_at,
    project,
)
from petrograd.envs.red_and_white.rules.movement import PUSH, ground_of_path, move_dice, pace
from petrograd.envs.red_and_white.rules.paths import (
    backed_off,
    gather_near,
    halted_at,
    lay_route,
    lay_straight,
    route_to,
    survey_path,
)
from petrograd.envs.red_and_white.rules.units import enemies_of, is_immobile, is_ship, is_vehicle
from petrograd.envs.red_and_white.state import MAX_CANDIDATES

_WORTH_MOVING = 0.5  # inches
_NOWHERE = -1.0
_LONG_ODDS = 0.02


@compiled
def offer_moves(g: Record, r: Record, u: int) -> None:
    reach = g.outlook.stride * LONG + 6
    list_foes(g, r, u, reach)
    gather_near(g, r, u, reach)
    propose(g, k.HOLD, u, k.NONE, 0.0, 0.0)
    if g.pieces[u].place == k.ABOARD:
        propose_landings(g, r, u)
    else:
        propose_changes(g, r, u)
        if r.profiles[u].route == k.NONE:
            propose_marches(g, r, u)
            propose_roads(g, r, u)
        else:
            propose_voyages(g, r, u)
        _propose_charges(g, r, u, WORTH_OFFERING, 2.0)
    _keep_useful(g, r, 0)


@compiled
def add_moves(g: Record, r: Record, u: int) -> None:
    """The added candidates: a march on another objective, and charges that seldom reach."""
    basic, g.list_limit = int(g.n_candidates), MAX_CANDIDATES - 1
    if g.pieces[u].place == k.ON_TABLE and r.profiles[u].route == k.NONE:
        propose_other_objective(g, r, u)
        _propose_charges(g, r, u, _LONG_ODDS, WORTH_OFFERING)
        _keep_useful(g, r, basic)
    g.n_added = g.n_candidates - basic


@compiled
def _keep_useful(g: Record, r: Record, first: int) -> None:
    """Assess the candidates from `first` on. Drop those that get nowhere, or repeat another."""
    kept = first
    for n in range(first, g.n_candidates):
        if kept != n:
            g.candidates[kept] = g.candidates[n]
            for figure in range(g.figures.shape[1]):
                g.figures[kept, figure] = g.figures[n, figure]
        if _assess(g, r, g.candidates[kept], g.figures[kept]) and not _repeats(g, kept):
            kept += 1
    g.n_candidates = kept


@compiled
def _repeats(g: Record, n: int) -> bool:
    order = g.candidates[n]
    for other in g.candidates[:n]:
        same_point = other.x == order.x and other.y == order.y
        if same_point and other.kind == order.kind and other.target == order.target:
            return True
    return False


@compiled
def _propose_charges(g: Record, r: Record, u: int, least: float, below: float) -> None:
    """Those whose chance of reaching lies in this range."""
    for t in enemies_of(r, u):
        reaches, wins, gain = charge_prospects(g, r, u, t, least)
        if not 0 < reaches < below or g.n_candidates == g.list_limit:
            continue
        gap = full_length(g.path)
        if backed_off(g, halted_at(g, r, u, gap, True)) > gap - 0.001:  # nothing is in the way
            x, y = point_at(g.path, gap)
            row = g.figures[propose(g, k.CHARGE, u, t, x, y)]
            note_charge(g, r, t, row, reaches, wins, gain)
            row[Column.CHANCE], row[Column.SHELLED] = reaches, path_bombarded_at(g) < FAR


@compiled
def _assess(g: Record, r: Record, order: Record, row: Array) -> bool:
    """Fill in a candidate's figures. Returns False for a move that would get nowhere."""
    u, kind = order.unit, order.kind
    unit = g.pieces[u]
    if kind == k.BOARD or (kind == k.HOLD and unit.place == k.ABOARD):
        _assess_ride(g, r, u, order.target if kind == k.BOARD else unit.carrier, row)
        return True
    x, y = unit.x, unit.y
    if k.MOVE <= kind <= k.EXIT:
        x, y = _expected_end(g, r, order, row)
        if x == _NOWHERE:
            return False
    elif kind == k.CHARGE or kind == k.LAND:
        x, y = order.x, order.y
    moves = k.MOVE <= kind <= k.CHARGE or kind == k.LAND
    changes = kind == k.MOUNT or kind == k.DISMOUNT
    if changes:
        _remount(g, r, u)
    weigh_fire(g, r, u, row, x, y, moves and kind != k.PUSH)
    if changes:
        _remount(g, r, u)
        row[Column.MOUNTS] = min(1.0, main_goal(g).distance / 36) * (1 if kind == k.MOUNT else -1)
    weigh_company(g, r, u, row, x, y)
    weigh_progress(g, r, u, row, x, y)
    _weigh_readiness(g, r, order, row, moves)
    if kind == k.EXIT:
        wanted = g.outlook.on_errand and between(g.outlook.aim, order) < 0.1
        row[Column.ERRAND] += row[Column.CHANCE] if wanted else -1.0
    return True


@compiled
def _remount(g: Record, r: Record, u: int) -> None:
    """Mount or dismount a unit for the sake of argument. A second call undoes it."""
    g.pieces[u].mounted = not g.pieces[u].mounted
    list_arms(g, r, u, g.outlook, False)


@compiled
def _expected_end(g: Record, r: Record, order: Record, row: Array) -> tuple[float, float]:
    """Where a move is likely to end."""
    u, step = order.unit, 0.0
    by_route = order.kind == k.FOLLOW or r.profiles[u].route != k.NONE
    if by_route:
        route = r.routes[route_to(g, r, u, order.x, order.y)]
        step = lay_route(g, u, route, project(route, order.x, order.y)[0])
    else:
        lay_straight(g, u, order.x, order.y)
    stop, rough, wire = survey_path(g, r, u)
    share, limit = pace(g, r, u), min(stop, rough)
    slow = share * MEAN_D6 * move_dice(g, r, u, k.ROUGH)
    if order.may_trim and limit < full_length(g.path):
        if rough > slow:
            stop, rough = limit - 0.1, FAR
        x, y = point_at(g.path, stop)
        order.x, order.y = hundredths(x), hundredths(y)
    dice = move_dice(g, r, u, ground_of_path(rough, wire, by_route))
    mean = PUSH if order.kind == k.PUSH else step + share * MEAN_D6 * dice
    along = backed_off(g, halted_at(g, r, u, stop if stop < mean + 1 else mean, False))
    if along < _WORTH_MOVING and order.kind != k.EXIT:
        return _NOWHERE, _NOWHERE
    needed = stop if order.kind == k.EXIT else along
    row[Column.CHANCE] = 1.0 if order.kind == k.PUSH else chance_of(dice, (needed - step) / share)
    row[Column.SHELLED] = g.n_areas > 0 and not is_ship(r, u) and path_bombarded_at(g) < along
    return point_at(g.path, along)


@compiled
def _weigh_readiness(g: Record, r: Record, order: Record, row: Array, moves: bool) -> None:
    u, kind = order.unit, order.kind
    unit, troops = g.pieces[u], r.profiles[u].type
    row[Column.STILL] = kind == k.HOLD
    if kind == k.UNLIMBER or (kind == k.HOLD and troops != k.BATTERY):
        row[Column.SETS_UP] = row[Column.FIELD] - row[Column.READY_FIELD]
    if moves and (is_vehicle(r, u) or (unit.mounted and kind != k.CHARGE)):
        row[Column.DEALT] = row[Column.FIELD]
    elif moves and kind != k.PUSH and troops != k.CAVALRY:
        for arm in (k.MACHINE_GUNS, k.GUNS):
            if g.outlook.dice[arm] and unit.readiness[arm] != k.PACKED:
                row[Column.PACKS] = 0.4 if troops == k.INFANTRY else 1.0


@compiled
def _assess_ride(g: Record, r: Record, u: int, carrier: int, row: Array) -> None:
    """Boarding, or staying aboard."""
    vehicle, goal, row[Column.LED] = g.pieces[carrier], main_goal(g), 1.0
    if must_leave(g, r, u) and nearest_exit(g, r, carrier) != k.NONE:
        row[Column.ERRAND] = row[Column.RIDES] = 1.0
        return
    ahead = between(vehicle, goal) - 12
    if r.profiles[carrier].route != k.NONE:
        route = r.routes[r.profiles[carrier].route]
        ahead = between(vehicle, goal) - max(6.0, project(route, goal.x, goal.y)[1])
    # A carrier that could have moved on and chose not to has gone as far as it dares.
    going_on = vehicle.inactive or not vehicle.done
    useful = g.pieces[u].place == k.ABOARD and going_on and not is_immobile(g, r, carrier)
    row[Column.RIDES] = 1.0 if useful and ahead > 2 else -1.0
