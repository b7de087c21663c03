"""One place's row of the board."""

import numpy as np

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    N_POWERS,
    N_SLOTS,
    N_TERRITORIES,
    NOBODY,
)
from petrograd.envs.ww1.observation.features import BOARD, put, squashed
from petrograd.envs.ww1.rules.status import is_unmobilized

_UNMOVED, _BY_SEA, _BOUGHT, _CONTROL, _CARGO, _DAMAGED, _PLACED, _DECLARED, _MAP = map(
    BOARD.index,
    ("unmoved_infantry", "by_sea_infantry", "bought_infantry", "control_austria", "cargo_austria",
     "damaged_central", "placed", "declared", "sea"),
)  # fmt: skip
_HALF = 8.0  # units


@compiled
def markers_of(g: Record, place: int) -> int:
    """All of a place's row that can change with no piece moving, as one number."""
    markers = int(g.declared[place]) | int(g.fought[place]) << 1 | int(g.mined[place]) << 2
    if place < N_TERRITORIES:
        markers |= int(g.mobilized[place]) << 3 | int(g.relied[place]) << 4
        markers |= (int(g.control[place]) + 2) << 8 | (int(g.start_control[place]) + 2) << 16
    return markers


@compiled
def observe_place(g: Record, r: Record, place: int, row: Array) -> None:
    row[:_MAP].fill(0)
    at_sea = place >= N_TERRITORIES
    kinds = r.ship_kinds[: r.n_ship_kinds] if at_sea else r.army_kinds[: r.n_army_kinds]
    for power in range(N_POWERS):
        if g.strength[place, power] > 0:
            _put_units(r, kinds, g.units[power, place], row[power * N_SLOTS :])
    if place == (r.home_zone[g.power] if at_sea else r.capital[g.power]):
        _put_units(r, kinds, g.bought, row[_BOUGHT:])
    put(row, _DECLARED, (1.0 * g.declared[place], 1.0 * g.fought[place], 1.0 * g.mined[place]))
    if at_sea:
        _observe_zone(g, r, place, row)
    else:
        _observe_territory(g, r, place, row)


@compiled
def _put_units(r: Record, kinds: Array, units: Array, out: Array) -> None:
    for kind in kinds:
        if units[kind] > 0:
            out[r.slot[kind]] = squashed(units[kind], _HALF)


@compiled
def _observe_territory(g: Record, r: Record, territory: int, row: Array) -> None:
    for kind in r.army_kinds[: r.n_army_kinds]:
        by_sea = g.arriving[territory, kind] + g.landed[territory, kind]
        row[_UNMOVED + r.slot[kind]] = squashed(g.unmoved[territory, kind], _HALF)
        row[_BY_SEA + r.slot[kind]] = squashed(by_sea, _HALF)
    control, start = g.control[territory], g.start_control[territory]
    if control >= 0:
        row[_CONTROL + control] = 1
    put(row, _PLACED, (
        squashed(g.placed[territory], _HALF), 1.0 * (control == CONTESTED),
        1.0 * g.shared[territory], 1.0 * is_unmobilized(g, r, territory),
        _sign(r, start) * (0.5 + 0.5 * (start == control)), 1.0 * (start == CONTESTED),
        squashed(g.start_units[territory], _HALF), 1.0 * g.relied[territory],
    ))  # fmt: skip


@compiled
def _observe_zone(g: Record, r: Record, zone: int, row: Array) -> None:
    for ship in g.ships[: g.n_ships]:
        if ship.zone != zone:
            continue
        row[_UNMOVED + r.slot[ship.kind]] += ship.owner == g.power and ship.n_route == 1
        row[_DAMAGED + r.side[ship.owner]] += ship.damaged
        for cargo in ship.cargo[: ship.berths]:
            if cargo.owner != NOBODY:
                row[_BY_SEA + r.slot[cargo.kind]] += 1
                row[_CARGO + cargo.owner] += 1
    for start, end in ((_UNMOVED, _BOUGHT), (_CARGO, _PLACED)):
        for column in range(start, end):
            row[column] /= row[column] + np.float32(_HALF)


@compiled
def _sign(r: Record, power: int) -> float:
    return 0.0 if power < 0 else 1.0 if r.side[power] == CENTRAL else -1.0


@compiled
def observe_map(r: Record, place: int, row: Array) -> None:
    """The columns that the scenario fixes."""
    row[_MAP:].fill(0)
    row[_MAP] = place >= N_TERRITORIES
    for base in r.bases[: r.n_bases]:
        if place == base.zone or place == base.territory:
            row[len(row) - 1] = _sign(r, r.owner[base.territory])
    if place >= N_TERRITORIES:
        return
    owner, limit = r.owner[place], 0
    for power in range(N_POWERS):
        limit = max(limit, r.build_limit[power, place])
    put(row, _MAP + 1, (
        1.0 * r.impassable[place], squashed(r.value[place], 3),
        _sign(r, owner) + 0.5 * _sign(r, r.aligned[place]) * (owner < 0),
        1.0 * (owner >= 0 and r.capital[owner] == place),
        0.5 * (r.goal[CENTRAL, place] + r.key_goal[CENTRAL, place]),
        0.5 * (r.goal[ALLIES, place] + r.key_goal[ALLIES, place]),
        squashed(r.objective_share[CENTRAL, place], 3),
        squashed(r.objective_share[ALLIES, place], 3),         squashed(limit, _HALF),
    ))  # fmt: skip
