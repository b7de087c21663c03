"""What agents take each kind of unit to be worth, judged from its figures. No rule uses this."""

import math

import numpy as np

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import KINDS, UNIT_TYPES
from petrograd.envs.ww1.constants import INFANTRY, N_KINDS
from petrograd.envs.ww1.rules.movement import land_move
from petrograd.envs.ww1.state import ABILITIES, FIGURES

_MEAN_PIPS = 2.9  # of a unit in a usual army


def add_unit_values(r: Record) -> None:
    """A kind is worth the printed price of the one that it is like, scaled by their strengths."""
    army, ships = r.army_kinds[: r.n_army_kinds].tolist(), r.ship_kinds[: r.n_ship_kinds].tolist()
    strengths = np.zeros(N_KINDS)
    for kind in army + ships:
        printed, is_ship = UNIT_TYPES[KINDS[r.printed_kind[kind]]], kind in ships
        strengths[kind] = _strength({key: r[key][kind] for key in (*FIGURES, *ABILITIES)}, is_ship)
        usual = _strength(dict.fromkeys(ABILITIES, 0) | printed, is_ship)
        r.worth[kind] = max(1, round(printed["cost"] * strengths[kind] / usual))
    for_money = strengths / r.cost
    r.value_for_money[:] = for_money / for_money[:, [INFANTRY]] * r.is_land_unit
    moves = {land_move(r, kind) for kind in army if r.is_land_unit[kind]}
    r.has_fast_units = len(moves) > 1
    r.transport_move, r.warship_move = (
        (r.move * r.is_transport).max(),
        (r.move * r.is_warship).max(),
    )
    order = sorted(
        army, key=lambda kind: (r.counts_as_infantry[kind], r.flies[kind], -r.worth[kind])
    )
    r.loading_order[: len(order)] = order


def _strength(row: Document, is_ship: bool) -> float:
    """By Lanchester's square law, a force is as strong as its hits times its lives."""
    mobility = 1 + 0.08 * (int(row["move"]) - 1)
    if is_ship:
        fighting = math.sqrt((1 + row["absorbs_hit"]) * (row["attack"] + row["defence"]) / 2)
        return mobility * (0.05 + fighting + 0.1 * int(row["bombards"]) + 0.7 * int(row["carries"]))
    attack = min(6, row["attack"] + 0.5 * row["supported"] + 0.25 * row["air_bonus"])
    attack += row["supports"] + 12 * row["absorbs_hit"]  # games show a hit saved to be worth two
    defence = min(6, row["defence"] + 0.25 * row["air_bonus"])
    return float(mobility * (1 + (attack + defence) / 2 / _MEAN_PIPS))
