"""The rules in force, as numbers."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    ERRATA,
    MAX_BERTHS,
    MAX_MOVE,
    N_POWERS,
    N_SLOTS,
)
from petrograd.envs.ww1.observation.features import RULE_COLUMNS, UNIT_TYPE_COLUMNS, put, squashed

_PRICES = UNIT_TYPE_COLUMNS.index("cost_austria")
_TURNS = RULE_COLUMNS.index("turn_austria")


@compiled
def observe_rules(r: Record, unit_types: Array, out: Array) -> None:
    unit_types.fill(0)
    for kind in range(r.n_army_kinds + r.n_ship_kinds):
        _observe_kind(r, kind, unit_types[kind])
    options = r.options
    put(out, 0, (
        options.revolution / ERRATA, squashed(options.revolution_earliest_round, 4),
        squashed(options.revolution_neighbours, 3), squashed(options.revolution_others, 1),
        squashed(options.max_rounds, 20), options.mines_hit_on / 6, 1.0 * options.low_luck,
        1.0 * options.submerge_before_fire, 1.0 * options.tournament_mines,
        1.0 * options.tournament_movement, 1.0 * r.revolution_wins,
        0.0 if r.holds_out == NO_WINNER else 1.0 - 2.0 * r.holds_out,
        squashed(r.goals_needed[CENTRAL], 2), squashed(r.goals_needed[ALLIES], 2),
        squashed(r.income_needed[CENTRAL], 100), squashed(r.income_needed[ALLIES], 100),
    ))  # fmt: skip
    for power in range(N_POWERS):
        out[_TURNS + power] = r.turn_of[power] / (N_POWERS - 1)
        out[_TURNS + N_POWERS + power] = squashed(r.entry_round[power], 4)


@compiled
def _observe_kind(r: Record, kind: int, row: Array) -> None:
    put(row, 0, (
        1.0, 1.0 * r.is_ship[kind], r.slot[kind] / (N_SLOTS - 1), r.attack[kind] / 6,
        r.defence[kind] / 6, r.move[kind] / MAX_MOVE, 1.0 * r.counts_as_infantry[kind],
        r.supports[kind] / 6, 1.0 * r.supported[kind], 1.0 * r.air_bonus[kind],
        1.0 * r.strikes_landings[kind], 1.0 * r.flies[kind], 1.0 * r.absorbs_hit[kind],
        r.carries[kind] / MAX_BERTHS, 1.0 * r.submerges[kind], 1.0 * r.bombards[kind],
    ))  # fmt: skip
    for power in range(N_POWERS):
        row[_PRICES + power] = squashed(r.cost[power, kind], 6)
        row[_PRICES + N_POWERS + power] = squashed(r.first_round[power, kind], 4)
