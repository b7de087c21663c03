"""What a unit is made of (O), and the plain questions that other rules ask about it."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import CONTACT, within
from petrograd.envs.red_and_white.rules.terrain import cover_at


@compiled
def units_of(r: Record, side: int) -> range:
    return range(r.units_from[side], r.units_from[side + 1])


@compiled
def leaders_of(r: Record, side: int) -> range:
    return range(r.leaders_from[side], r.leaders_from[side + 1])


@compiled
def enemies_of(r: Record, u: int) -> range:
    return units_of(r, 1 - r.profiles[u].side)


@compiled
def all_units(r: Record) -> range:
    return range(r.units_from[2])


@compiled
def is_vehicle(r: Record, u: int) -> bool:
    """V1."""
    return bool(k.TANK <= r.profiles[u].type <= k.WAGON)


@compiled
def is_ship(r: Record, u: int) -> bool:
    return bool(k.GUNBOAT <= r.profiles[u].type <= k.STEAMER)


@compiled
def is_train(r: Record, u: int) -> bool:
    return bool(r.profiles[u].type == k.ARMOURED_TRAIN or r.profiles[u].type == k.PLAIN_TRAIN)


@compiled
def is_transport(r: Record, u: int) -> bool:
    """A plain train, a truck or a wagon."""
    return bool(k.PLAIN_TRAIN <= r.profiles[u].type <= k.WAGON)


@compiled
def is_line(r: Record, u: int) -> bool:
    """Infantry or cavalry."""
    return bool(r.profiles[u].type <= k.CAVALRY)


@compiled
def is_foot(g: Record, r: Record, u: int) -> bool:
    """O13."""
    return bool(r.profiles[u].type <= k.MORTAR_UNIT and not g.pieces[u].mounted)


@compiled
def is_limbered(g: Record, r: Record, u: int) -> bool:
    return bool(r.profiles[u].type == k.BATTERY and g.pieces[u].readiness[k.GUNS] == k.PACKED)


@compiled
def is_suppressed(unit: Record) -> bool:
    """S12."""
    return bool(unit.inactive or unit.shaken or unit.pinned)


@compiled
def is_immobile(g: Record, r: Record, u: int) -> bool:
    """V10, and the turns in which a scenario holds a unit still."""
    profile = r.profiles[u]
    return bool(g.pieces[u].immobile or not profile.moves_from <= g.round < profile.immobile_from)


@compiled
def is_inspired(unit: Record) -> bool:
    """P8."""
    return bool(unit.attached[k.CHEKA] or unit.attached[k.PRIEST])


@compiled
def mobility_of(g: Record, r: Record, u: int) -> int:
    """T3: which kinds of ground stop or slow a piece."""
    return k.HOOVES if g.pieces[u].mounted else int(r.profiles[u].mobility)


@compiled
def cover_for(g: Record, r: Record, u: int, x: float, y: float) -> int:
    """T5: the cover that a unit would have at a point."""
    if is_foot(g, r, u) or r.profiles[u].type == k.BATTERY:
        return cover_at(r, x, y)
    return k.NO_COVER


@compiled
def casualty_band(g: Record, r: Record, u: int) -> int:
    """O15, Q7: 0, or 1, 2 or 3 from 25%, 50% or 75% casualties."""
    base = r.profiles[u].base
    return min(3, int(4 * (base - g.pieces[u].stands) // base))


@compiled
def fighting_stands(g: Record, r: Record, u: int) -> int:
    """O3, Q17: base stands, less horse holders."""
    stands = int(g.pieces[u].stands)
    if r.profiles[u].type == k.CAVALRY and not g.pieces[u].mounted:
        return stands - stands // 4
    return stands


@compiled
def weapon_of(g: Record, r: Record, u: int, arm: int) -> int:
    if arm == k.SMALL_ARMS and g.pieces[u].mounted:
        return int(r.profiles[u].mounted_weapon)
    return int(r.profiles[u].weapons[arm])


@compiled
def armed_stands(g: Record, r: Record, u: int, arm: int) -> int:
    """How many stands of a unit carry the weapon of one arm, ready or not."""
    unit, kind = g.pieces[u], r.profiles[u].type
    if kind <= k.CAVALRY:
        if arm == k.SMALL_ARMS:
            return fighting_stands(g, r, u)
        if arm == k.MACHINE_GUNS:
            return int(unit.attached[k.HMG] + unit.attached[k.TCHANKA])
        return int(unit.attached[k.GUN_SECTION])
    if kind <= k.BATTERY:
        own_arm = k.MACHINE_GUNS if kind == k.MG_COMPANY else k.GUNS
        return int(unit.stands - unit.attached[k.COMMAND]) if arm == own_arm else 0
    return int(r.profiles[u].fitted[arm])


@compiled
def leader_near(g: Record, r: Record, side: int, x: float, y: float, other_than: int) -> bool:
    for leader in leaders_of(r, side):
        piece = g.pieces[leader]
        near = within(piece.x - x, piece.y - y, r.tables.command_radius)
        if near and piece.place == k.ON_TABLE and leader != other_than:
            return True
    return False


@compiled
def leads_itself(g: Record, r: Record, u: int) -> bool:
    return bool(g.pieces[u].attached[k.COMMAND]) or is_vehicle(r, u)


@entry
def is_led(g: Record, r: Record, u: int) -> bool:
    """P3."""
    unit = g.pieces[u]
    return leads_itself(g, r, u) or leader_near(g, r, r.profiles[u].side, unit.x, unit.y, k.NONE)


@compiled
def touches(a: Record, b: Record) -> bool:
    """G4."""
    return within(a.x - b.x, a.y - b.y, CONTACT)


@compiled
def unit_within(g: Record, r: Record, side: int, x: float, y: float, limit: float) -> bool:
    """Whether one of a side's units is on the table within `limit` of a point."""
    for u in units_of(r, side):
        unit = g.pieces[u]
        if unit.place == k.ON_TABLE and within(unit.x - x, unit.y - y, limit):
            return True
    return False


@compiled
def mark_contacts(g: Record, r: Record) -> None:
    for u in all_units(r):
        g.pieces[u].in_contact = False
    for u in units_of(r, k.RED):
        red = g.pieces[u]
        if red.place == k.ON_TABLE:
            for e in units_of(r, k.WHITE):
                white = g.pieces[e]
                if touches(red, white) and white.place == k.ON_TABLE:
                    red.in_contact = white.in_contact = True
