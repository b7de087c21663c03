"""Lines of fire past bombarded areas (B16, Q18), and forward observers (I1, I2, I8)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import FAR, entry_share
from petrograd.envs.red_and_white.rules.terrain import sees
from petrograd.envs.red_and_white.rules.units import units_of


@compiled
def bombarded_from(g: Record, x: float, y: float, dx: float, dy: float) -> float:
    """How far along a segment, from 0 to 1, it first touches a bombarded area, or FAR."""
    first = FAR
    for n in range(g.n_areas):
        if g.areas[n].falling:
            first = min(first, entry_share(g.areas[n], x, y, dx, dy))
    return first


@compiled
def has_view(g: Record, r: Record, u: int, x: float, y: float) -> bool:
    """Whether a unit sees a point along a line that touches no bombarded area."""
    unit = g.pieces[u]
    if not sees(r, unit.x, unit.y, x, y):
        return False
    return bombarded_from(g, unit.x, unit.y, x - unit.x, y - unit.y) == FAR


@compiled
def is_spotted(g: Record, r: Record, side: int, x: float, y: float) -> bool:
    """I1, I2, I8, Q10: whether one of a side's observers can bring fire on a point."""
    for u in units_of(r, side):
        unit = g.pieces[u]
        if unit.attached[k.OBSERVER] and unit.place == k.ON_TABLE:
            fit = not (unit.pinned or unit.falling_back)
            if fit and has_view(g, r, u, x, y):
                return True
    return False
