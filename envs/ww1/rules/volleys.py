"""C7-C9, H29: the dice that a force rolls, and rolling them.

A *line* has a row for each group that hits on the same number: how many they are, and that number.
"""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import N_KINDS
from petrograd.envs.ww1.rules.forces import among
from petrograd.envs.ww1.rules.luck import note_volley


@entry
def firing_line(r: Record, units: Array, attacking: bool, line: Array) -> int:
    """Write a force's dice in a land battle, in the order rolled (H6). Returns the rows."""
    values = r.attack if attacking else r.defence
    support = among(units, r.supports) if attacking else 0  # C8, H5
    supremacy = among(units, r.flies) > 0  # C7: after the air battle, one side at most has any
    for index in range(r.n_army_kinds):
        kind = r.army_kinds[index]
        supported = min(support, units[kind] * r.supported[kind])
        support -= supported
        value = values[kind] + r.air_bonus[kind] * supremacy
        line[2 * index, 0], line[2 * index, 1] = supported, value + 1
        line[2 * index + 1, 0], line[2 * index + 1, 1] = units[kind] - supported, value
    return 2 * int(r.n_army_kinds)


@entry
def plain_line(units: Array, ability: Array, values: Array, line: Array) -> int:
    """Write the dice of the units that have an ability, the last kind first (H6)."""
    rows = 0
    for kind in range(N_KINDS - 1, -1, -1):
        if units[kind] > 0 and ability[kind]:
            line[rows, 0], line[rows, 1] = units[kind], values[kind]
            rows += 1
    return rows


@compiled
def fire(g: Record, r: Record, rows: int, event: int, who: int, place: int) -> int:
    """Roll `g.scratch.line`, log it, and return the hits.

    Under low luck the event's `what` is the number that the one die had to make.
    """
    hits = pips = all_pips = 0
    for row in range(rows):
        dice, hits_on = int(g.scratch.line[row, 0]), min(int(g.scratch.line[row, 1]), 6)
        all_pips += dice * hits_on
        if r.options.low_luck:
            pips += dice * hits_on
        else:
            for _ in range(dice):
                hits += int(roll(g.dice, 6) <= hits_on)
    hits += pips // 6
    if pips % 6:
        hits += int(roll(g.dice, 6) <= pips % 6)
    note_volley(g, r, event, who, place, all_pips / 6, hits)
    log_event(g, event, who, place, pips % 6, hits)
    return hits
