"""What the dice gave each side, for learners. No rule reads it."""

import math

from petrograd.envs.core.dice import note_luck
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import N_TERRITORIES, EventKind

LAND, CONTROL, CAPITAL, AIR, SEA, MINES = range(6)


@compiled
def note_volley(
    g: Record, r: Record, event: int, who: int, place: int, mean: float, hits: int
) -> None:
    if event == EventKind.RAID:
        return
    side = r.side[who] if event == EventKind.BOMBARD else who
    spare = (g.force[1 - side, place] - mean) / math.sqrt(mean + 1.0)  # targets, beyond the mean
    surprise, useful = hits - mean, min(1.0, max(0.0, 0.5 + spare / 2))
    if event == EventKind.AIR:
        note_luck(g.dice, AIR, side, surprise)
    elif place >= N_TERRITORIES:
        note_luck(g.dice, SEA, side, surprise * useful)
    else:
        close = surprise * max(0.0, 1 - abs(spare) / 1.5) / math.sqrt(mean + 1.0)
        note_luck(g.dice, LAND, side, surprise * useful)
        note_luck(g.dice, CONTROL, side, close * r.stake[place])
        note_luck(g.dice, CAPITAL, side, close * (r.goal[0, place] | r.goal[1, place]))


@compiled
def note_mine(g: Record, r: Record, ship: Record, struck: bool) -> None:
    surprise = r.options.mines_hit_on / 6 - struck
    note_luck(g.dice, MINES, r.side[ship.owner], surprise * (1 + ship.berths))
