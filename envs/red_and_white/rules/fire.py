"""Direct, indirect and attacking fire (F, I, X): who may fire at what, and with which dice."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.geometry import (
    FAR,
    TOLERANCE,
    between,
    length,
    nearest_share,
)
from petrograd.envs.red_and_white.rules.spotting import has_view, is_spotted
from petrograd.envs.red_and_white.rules.terrain import sees
from petrograd.envs.red_and_white.rules.units import (
    armed_stands,
    is_limbered,
    is_vehicle,
    touches,
    weapon_of,
)

POINT_BLANK = 6.0  # Q11


@compiled
def firer_refusal(g: Record, r: Record, u: int) -> int:
    """S12, R5, B19, V7, X: why a unit can fire at nothing in this step."""
    unit = g.pieces[u]
    if unit.place != k.ON_TABLE:
        return no.PASSENGER if unit.place == k.ABOARD else no.OFF_TABLE
    if unit.pinned:
        return no.PINNED
    if unit.falling_back:
        return no.FALLING_BACK
    if g.step == k.DEFENSIVE_FIRE:  # Q6: being inactive is no bar
        return no.SPENT if unit.bombarding else no.ALLOWED
    if unit.inactive:
        return no.INACTIVE
    if unit.spent:
        return no.SPENT
    if g.step == k.ATTACKING_FIRE and not has_attacking_fire(g, r, u):
        return no.NO_ATTACKING_FIRE
    return no.ALLOWED


@compiled
def has_attacking_fire(g: Record, r: Record, u: int) -> bool:
    """X1-X5."""
    unit, profile = g.pieces[u], r.profiles[u]
    if unit.fired or not unit.moved:
        return False
    if profile.type == k.INFANTRY:
        return bool(unit.defender != k.NONE and (profile.quality == k.ELITE or profile.grenades))
    if profile.type == k.CAVALRY:
        return bool(unit.attached[k.TCHANKA] and not unit.charged)
    return is_vehicle(r, u)


@compiled
def direct_range(g: Record, r: Record, u: int, t: int) -> tuple[int, float]:
    """F2, F9, B16, X4: why a unit has no line of fire to an enemy, or else the range."""
    unit, target = g.pieces[u], g.pieces[t]
    if not touches(unit, target):
        if unit.in_contact:
            return no.FIRER_ENGAGED, FAR
        if target.in_contact and g.step != k.DEFENSIVE_FIRE:
            return no.TARGET_ENGAGED, FAR
    if g.step == k.ATTACKING_FIRE and r.profiles[u].type == k.INFANTRY and t != unit.defender:
        return no.NOT_THE_DEFENDER, FAR
    nearest = between(unit, target) if has_view(g, r, u, target.x, target.y) else FAR
    if g.step == k.DEFENSIVE_FIRE and target.defender != k.NONE:  # C4, C5
        dx, dy = target.x - target.from_x, target.y - target.from_y
        for share in (0.0, nearest_share(unit.x - target.from_x, unit.y - target.from_y, dx, dy)):
            x, y = target.from_x + share * dx, target.from_y + share * dy
            if has_view(g, r, u, x, y):
                nearest = min(nearest, length(x - unit.x, y - unit.y))
    if nearest < FAR:
        return no.ALLOWED, nearest
    seen = g.n_areas > 0 and sees(r, unit.x, unit.y, target.x, target.y)
    return (no.THROUGH_BOMBARDMENT if seen else no.UNSEEN), FAR


@compiled
def indirect_range(g: Record, r: Record, u: int, t: int) -> tuple[int, float]:
    """I1, I2, I6, V9: the same for indirect fire."""
    unit, target = g.pieces[u], g.pieces[t]
    if g.step == k.ATTACKING_FIRE or r.profiles[u].type == k.TANK:
        return no.NO_INDIRECT_FIRE, FAR
    if armed_stands(g, r, u, k.GUNS) == 0:
        return no.NO_INDIRECT_FIRE, FAR
    if unit.in_contact:
        return no.FIRER_ENGAGED, FAR
    if target.in_contact:
        return no.TARGET_IN_MELEE, FAR
    if not is_spotted(g, r, r.profiles[u].side, target.x, target.y):
        return no.UNSPOTTED, FAR
    return no.ALLOWED, between(unit, target)


@compiled
def firing_stands(g: Record, r: Record, u: int, arm: int, inches: float, indirect: bool) -> int:
    """F2, S10, Q5, Q11, X3, X4: how many stands of one arm take part in a shot."""
    unit, weapon = g.pieces[u], r.tables.weapons[weapon_of(g, r, u, arm)]
    if not weapon.least - TOLERANCE <= inches <= weapon.long + TOLERANCE:
        return 0
    if unit.readiness[arm] != k.READY or (indirect and arm != k.GUNS):
        return 0
    stands = armed_stands(g, r, u, arm)
    if g.step == k.ATTACKING_FIRE and r.profiles[u].type == k.INFANTRY:
        return stands // 2 if arm == k.SMALL_ARMS else 0
    if g.step == k.ATTACKING_FIRE and r.profiles[u].type == k.CAVALRY:
        return stands if arm == k.MACHINE_GUNS else 0
    self_defence = g.step == k.DEFENSIVE_FIRE and not indirect and inches <= POINT_BLANK + TOLERANCE
    if arm == k.GUNS and not self_defence:
        stands = max(0, stands - int(unit.silenced))
    return stands // 2 if unit.shaken and arm != k.MACHINE_GUNS else stands


@compiled
def fire_dice(g: Record, r: Record, u: int, arm: int, stands: int) -> int:
    """F3, F5."""
    dice = stands * int(r.tables.weapons[weapon_of(g, r, u, arm)].dice)
    return dice - 1 if arm == k.SMALL_ARMS and r.profiles[u].quality == k.RAW and dice > 1 else dice


@compiled
def is_exposed(g: Record, r: Record, u: int) -> bool:
    """F4."""
    return bool(g.pieces[u].mounted) or is_limbered(g, r, u)


@compiled
def hits_on(g: Record, r: Record, u: int, t: int, arm: int, inches: float, indirect: bool) -> int:
    """F3, F4, I7: the lowest die that hits."""
    weapon = r.tables.weapons[weapon_of(g, r, u, arm)]
    band = 0
    while band < weapon.n_bands - 1 and (indirect or inches > weapon.bands[band].to + TOLERANCE):
        band += 1
    number = int(weapon.bands[band].hit)
    if g.pieces[t].mounted and g.pieces[t].charged:
        number -= int(r.tables.charging_bonus)
    return number - int(r.tables.exposed_bonus) if is_exposed(g, r, t) else number


@compiled
def contact_on(r: Record, u: int) -> int:
    """I3, I4: the highest die that brings indirect fire down."""
    return 7 if r.profiles[u].allied else 3


@compiled
def is_emplaced(g: Record, r: Record, u: int) -> bool:
    """F6: whether a unit has the saves of its type. MG companies, mortars and guns, if ready."""
    arm = k.MACHINE_GUNS if r.profiles[u].type == k.MG_COMPANY else k.GUNS
    return bool(g.pieces[u].readiness[arm] == k.READY)


@compiled
def saves_on(r: Record, u: int, shell: int, cover: int, emplaced: bool) -> int:
    """F6: the highest die that cancels a hit by a bullet (0) or a shell (1)."""
    save = int(r.tables.cover_saves[cover, shell])
    return max(save, int(r.profiles[u].saves[shell])) if emplaced else save
