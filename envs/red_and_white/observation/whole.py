"""The whole position, for learners that bring their own network."""

from petrograd.envs.core.actions import ALL
from petrograd.envs.core.jit.array_ops import clear_from, copy_table
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record, record
from petrograd.envs.core.spec import whole_record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.steps import LONGEST_NUDGE
from petrograd.envs.red_and_white.observation.board import observe_pieces, row_share, squashed
from petrograd.envs.red_and_white.observation.features import AREAS, FEATURES, STATUS, one, put
from petrograd.envs.red_and_white.rules.terrain import is_cut
from petrograd.envs.red_and_white.state import (
    MAX_AREAS,
    MAX_CANDIDATES,
    MAX_DEPTH,
    MAX_PIECES,
    MAX_ROUTES,
    MAX_UNITS,
    MAX_WIDTH,
    SHOWN_TABLES,
)

_MEMO = record(
    ("clock", "i8"), ("side", "i4"), ("n_areas", "i4"), ("wire_cuts", "i4"),
    ("checksums", "i8", (MAX_PIECES,)),
)  # fmt: skip
WHOLE = whole_record(
    MAX_CANDIDATES,
    ("memo", _MEMO),
    ("status", "f4", (len(STATUS),)),
    ("board", "f4", (FEATURES.board_rows, len(FEATURES.board))),
    ("areas", "f4", (MAX_AREAS, len(AREAS))),
    ("terrain", "i1", (MAX_WIDTH, MAX_DEPTH)),
    *SHOWN_TABLES,
)


@entry
def observe_board(g: Record, r: Record, side: int, whole: Record, anew: bool) -> None:
    """Only what may have changed is written again."""
    memo = whole.memo
    if anew:
        memo.clock, memo.wire_cuts, memo.n_areas = -1, -1, MAX_AREAS
        memo.checksums.fill(0)
        clear_from(whole.board, 0)
        _observe_rules(r.shown, whole)
    if memo.wire_cuts != g.wire_cuts:
        _observe_terrain(g, r, whole.terrain)
    if memo.clock != g.clock or memo.side != side or g.step == k.BOMBARDMENT:
        observe_pieces(g, r, side, whole.board, memo.checksums)
        _observe_areas(g, whole.areas, memo.n_areas)
    for n in range(g.n_candidates):
        order = g.candidates[n]
        whole.targets[n, 0] = g.actor if order.kind == k.BOMBARD else order.unit
        whole.targets[n, 1] = g.victim if order.kind == k.TAKE else order.target
    _observe_status(g, r, whole.status)
    memo.clock, memo.side, memo.n_areas, memo.wire_cuts = g.clock, side, g.n_areas, g.wire_cuts


@compiled
def _observe_rules(shown: Record, whole: Record) -> None:
    copy_table(shown.unit_types, whole.unit_types)
    copy_table(shown.weapons, whole.weapons)
    copy_table(shown.routes, whole.routes)
    copy_table(shown.blockers, whole.blockers)
    copy_table(shown.rules, whole.rules)


@compiled
def _observe_terrain(g: Record, r: Record, out: Array) -> None:
    out.fill(-1)
    for i in range(r.width):
        for j in range(r.depth):
            cut = r.terrain[i, j] == k.WIRE and is_cut(g, i, j)
            out[i, j] = k.OPEN if cut else r.terrain[i, j]


@compiled
def _observe_areas(g: Record, table: Array, rows_before: int) -> None:
    for n in range(g.n_areas):
        area = g.areas[n]
        at = put(table[n], 0, (
            1.0 - 2.0 * area.side, one(area.falling), area.x / MAX_WIDTH, area.y / MAX_WIDTH,
            area.half_x / MAX_WIDTH, area.half_y / MAX_WIDTH,
        ))  # fmt: skip
        for unit in range(MAX_UNITS):
            table[n, at + unit] = area.guns >> unit & 1
    clear_from(table[:rows_before], min(g.n_areas, rows_before))


@compiled
def _observe_status(g: Record, r: Record, out: Array) -> None:
    draft, order, asked = g.draft, g.draft.order, one(g.question != k.NO_QUESTION)
    aimed = one(draft.stage == k.CHOOSING_POINT)
    put(out, 0, (
        squashed(g.round), squashed(r.turns), r.width / MAX_WIDTH, r.depth / MAX_WIDTH,
        r.home[k.RED, 0], r.home[k.RED, 1], r.home[k.WHITE, 0], r.home[k.WHITE, 1],
        1.0 - 2.0 * g.active, g.step / k.ATTACKING_FIRE, g.cursor / MAX_PIECES,
        g.question / k.SPECIAL_STAND, row_share(g.asker) * asked, row_share(g.victim) * asked,
        squashed(g.picks) * asked, g.unspent / MAX_WIDTH * asked,
        one(draft.is_open and g.actions[g.side] == ALL), one(draft.was_closed),
        draft.stage / k.CHOOSING_POINT, squashed(draft.page), row_share(g.actor) * draft.picked,
        order.kind / k.END_STEP * aimed, row_share(order.target) * aimed, order.route / MAX_ROUTES,
        order.east / (abs(order.east) + 32), order.north / (abs(order.north) + 32),
        order.nudge / LONGEST_NUDGE, one(order.north_south),
    ))  # fmt: skip
