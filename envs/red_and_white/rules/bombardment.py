"""Bombardment (B): naming areas, dicing for them, and moving through them."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.geometry import FAR, within
from petrograd.envs.red_and_white.rules.morale import morale_test
from petrograd.envs.red_and_white.rules.spotting import bombarded_from, has_view, is_spotted
from petrograd.envs.red_and_white.rules.units import armed_stands, is_ship, units_of

COMES_DOWN_ON = 12  # B5
COSTLY_FACES = 2  # B13: the highest of the morale die
HALF_WIDTH = 2.0  # B7


@compiled
def sections(g: Record, r: Record, u: int) -> int:
    return max(0, armed_stands(g, r, u, k.GUNS) - int(g.pieces[u].silenced))


@compiled
def gun_size(r: Record, u: int) -> int:
    return int(r.tables.weapons[r.profiles[u].weapons[k.GUNS]].like)


@compiled
def gunner_refusal(g: Record, r: Record, u: int) -> int:
    """B6, B17, B18, V9: why a unit cannot join any bombardment."""
    unit = g.pieces[u]
    if gun_size(r, u) < k.FIELD_GUN or r.profiles[u].type == k.TANK:
        return no.LIGHT_GUNS
    if unit.place != k.ON_TABLE:
        return no.OFF_TABLE
    if unit.bombarding:
        return no.ONE_AREA
    if unit.in_contact:
        return no.FIRER_ENGAGED
    unfit = unit.shaken or unit.pinned or unit.falling_back or unit.readiness[k.GUNS] != k.READY
    return no.NO_SECTION if unfit or sections(g, r, u) == 0 else no.ALLOWED


@compiled
def reaches(g: Record, r: Record, u: int, x: float, y: float) -> bool:
    """B18: whether a unit's guns can bombard a point."""
    unit, profile = g.pieces[u], r.profiles[u]
    if not within(x - unit.x, y - unit.y, r.tables.weapons[profile.weapons[k.GUNS]].long):
        return False
    return has_view(g, r, u, x, y) or is_spotted(g, r, profile.side, x, y)


@compiled
def bit_of(r: Record, u: int) -> int:
    """A unit's bit among the guns of an order or an area."""
    return 1 << int(u - r.units_from[r.profiles[u].side])


@compiled
def section_bonus(r: Record, u: int) -> int:
    """B3, B4."""
    profile = r.profiles[u]
    return int(r.tables.weapons[profile.weapons[k.GUNS]].bombardment) + int(profile.allied)


@compiled
def half_length_for(gun: int) -> float:
    """B7: half of the long side of the area that a size of gun bombards."""
    return HALF_WIDTH + gun - k.FIELD_GUN


@compiled
def half_length(r: Record, side: int, guns: int) -> float:
    """Q14: the smallest of the guns decides."""
    smallest = k.HEAVY_GUN
    for u in units_of(r, side):
        if guns & bit_of(r, u):
            smallest = min(smallest, gun_size(r, u))
    return half_length_for(smallest)


@compiled
def name_area(g: Record, r: Record, order: Record) -> None:
    """B17."""
    area, side = g.areas[g.n_areas], 1 - g.active
    g.n_areas += 1
    half = half_length(r, side, order.guns)
    area.x, area.y, area.guns, area.side, area.falling = order.x, order.y, order.guns, side, False
    area.half_x, area.half_y = (HALF_WIDTH, half) if order.north_south else (half, HALF_WIDTH)
    for u in units_of(r, side):
        if order.guns & bit_of(r, u):
            g.pieces[u].bombarding = True


@compiled
def dice_for_areas(g: Record, r: Record) -> None:
    """B2-B5, B19, Q2."""
    for n in range(g.n_areas):
        area = g.areas[n]
        if area.falling:
            continue
        total = 0
        for u in units_of(r, area.side):
            if area.guns & bit_of(r, u):
                for _ in range(sections(g, r, u)):
                    total += roll(g.dice, 6) + section_bonus(r, u)
        area.falling = total >= COMES_DOWN_ON
        for u in units_of(r, area.side):
            if area.falling and area.guns & bit_of(r, u) and r.tables.bombardment_spends_guns:
                g.pieces[u].spent = True
        log_event(
            g, events.BOMBARDS, area.side, int(area.x * 100 + 0.5), int(area.y * 100 + 0.5), total
        )
    lift_areas(g, k.NONE)


@compiled
def lift_areas(g: Record, side: int) -> None:
    """B5, B8: drop the areas that did not come down, and all of one side's."""
    kept = 0
    for n in range(g.n_areas):
        if g.areas[n].falling and g.areas[n].side != side:
            g.areas[kept] = g.areas[n]
            kept += 1
    g.n_areas = kept


@compiled
def path_bombarded_at(g: Record) -> float:
    """The inches along the path at which it first touches a bombarded area, or FAR."""
    path = g.path
    for i in range(path.n - 1):
        x, y = path.x[i], path.y[i]
        share = bombarded_from(g, x, y, path.x[i + 1] - x, path.y[i + 1] - y)
        if share < FAR:
            return float(path.along[i] + share * (path.along[i + 1] - path.along[i]))
    return FAR


@compiled
def cross_bombardment(
    g: Record, r: Record, u: int, distance: float, stop: float
) -> tuple[float, bool]:
    """B9-B15, Q15: what bombardment leaves of a move's distance, and whether it costs a stand."""
    unit, kind = g.pieces[u], r.profiles[u].type
    edge = path_bombarded_at(g)
    if edge >= min(distance, stop) or unit.tested or is_ship(r, u):
        return distance, False
    unit.tested = True
    halved = edge + (distance - edge) / 2
    if kind == k.TANK or kind == k.ARMOURED_TRAIN:
        return halved, False
    passed, die = morale_test(g, r, u, events.UNDER_BOMBARDMENT)
    unit.pinned = not passed
    return (halved if passed else edge), bool(die > r.tables.dice.morale - COSTLY_FACES)
