"""The whole position, for learners that bring their own network.

A step changes two or three places, so only those rows of the board are written again.
"""

from petrograd.envs.core.actions import ALL
from petrograd.envs.core.jit.array_ops import clear_from
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record, record
from petrograd.envs.core.spec import whole_record
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    HOLD_FIRE,
    MAX_CANDIDATES,
    MAX_FLIGHTS,
    MAX_SHIPS,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    DraftStage,
    MovePass,
    Stage,
    Step,
)
from petrograd.envs.ww1.observation.board import markers_of, observe_map, observe_place
from petrograd.envs.ww1.observation.features import (
    BOARD,
    FLIGHTS,
    RULE_COLUMNS,
    SHIPS,
    STATUS,
    UNIT_TYPE_COLUMNS,
    put,
    squashed,
)
from petrograd.envs.ww1.observation.rules import observe_rules

_MEMO = record(
    ("clock", "i8"),
    ("phase", "i8"),
    ("n_ships", "i4"),
    ("n_flights", "i4"),
    ("markers", "u4", (N_PLACES,)),
)
WHOLE = whole_record(
    MAX_CANDIDATES,
    ("memo", _MEMO),
    ("status", "f4", (len(STATUS),)),
    ("board", "f4", (N_PLACES, len(BOARD))),
    ("ships", "i1", (MAX_SHIPS, len(SHIPS))),
    ("flights", "i4", (MAX_FLIGHTS, len(FLIGHTS))),
    ("unit_types", "f4", (N_KINDS, len(UNIT_TYPE_COLUMNS))),
    ("rules", "f4", (len(RULE_COLUMNS),)),
)
_DRAFT, _HAS_TURN = map(STATUS.index, ("draft_infantry", "austria_has_turn"))
_BERTHS = SHIPS.index("berth_1_owner")


@entry
def observe_board(g: Record, r: Record, side: int, whole: Record, anew: bool) -> None:
    """The same for both sides."""
    memo = whole.memo
    if anew:
        memo.clock, memo.n_ships, memo.n_flights = -1, MAX_SHIPS, MAX_FLIGHTS
        observe_rules(r, whole.unit_types, whole.rules)
        for place in range(N_PLACES):
            observe_map(r, place, whole.board[place])
    # While a power buys or moves, markers and ships change only where pieces do.
    phase, at_sea = _phase(g), False
    quiet = not anew and phase == memo.phase and g.step in (Step.PURCHASE, Step.MOVEMENT)
    for place in range(N_PLACES):
        if g.changed[place] > memo.clock or not (
            quiet or markers_of(g, place) == memo.markers[place]
        ):
            memo.markers[place], at_sea = markers_of(g, place), place >= N_TERRITORIES
            observe_place(g, r, place, whole.board[place])
    for index in range(g.n_candidates):
        order = g.candidates[index]
        whole.targets[index, 0], whole.targets[index, 1] = order.place, max(-1, order.target)
    if at_sea or not quiet:
        _observe_ships(g, whole.ships, memo.n_ships, memo.clock if quiet else -1)
    _observe_flights(g, whole.flights, memo.n_flights)
    _observe_status(g, r, whole.status)
    memo.clock, memo.phase, memo.n_ships, memo.n_flights = g.clock, phase, g.n_ships, g.n_flights


@compiled
def _phase(g: Record) -> int:
    """A number for this step of this turn, with these powers at war."""
    phase = (int(g.round) * N_POWERS + int(g.power)) * (Step.END + 1) + int(g.step)
    for power in range(N_POWERS):
        phase = 2 * phase + int(g.camp[power] == NEUTRAL)
    return phase


@compiled
def _observe_ships(g: Record, table: Array, rows_before: int, since: int) -> None:
    for index in range(g.n_ships):
        ship, row, mine_rolls = g.ships[index], table[index], 0
        if g.changed[ship.zone] <= since:
            continue
        for leg in range(1, ship.n_route if g.step <= Step.MINES else 0):
            mine_rolls += g.mined[ship.route[leg]]
        row[0], row[1], row[2], row[3] = 1, ship.owner, ship.kind, ship.zone
        row[4] = ship.zone if ship.target == HOLD_FIRE else ship.target
        row[5], row[6], row[7], row[8] = ship.damaged, ship.stopped, ship.submerged, ship.sinking
        row[9], row[10], row[11] = ship.n_route - 1, ship.route[0], mine_rolls
        row[_BERTHS:].fill(-1)
        at = _BERTHS
        for cargo in ship.cargo[: ship.berths]:
            if cargo.owner != NOBODY:
                row[at], row[at + 1] = cargo.owner, cargo.kind
                row[at + 2], row[at + 3] = cargo.origin, cargo.landing
                at += 4
    clear_from(table[:rows_before], min(g.n_ships, rows_before))


@compiled
def _observe_flights(g: Record, table: Array, rows_before: int) -> None:
    for index in range(g.n_flights):
        flight, row = g.flights[index], table[index]
        row[0], row[1], row[2], row[3] = flight.origin, flight.target, flight.kind, flight.count
    clear_from(table[:rows_before], min(g.n_flights, rows_before))


@compiled
def _observe_status(g: Record, r: Record, out: Array) -> None:
    battle, draft, order = g.battle, g.draft, g.draft.order
    fighting, stage = battle.stage != Stage.NONE, draft.stage
    held_hits = battle.held_hits * (Stage.NONE < battle.stage < Stage.LOSSES)
    put(out, 0, (
        g.step / Step.END, (g.place + 1) / N_PLACES * (not g.over), battle.stage / Stage.PRESS_ON,
        squashed(battle.hits[CENTRAL] * fighting, 4), squashed(battle.hits[ALLIES] * fighting, 4),
        squashed(held_hits, 2), squashed(g.bid[CENTRAL], 25), squashed(g.bid[ALLIES], 25),
        1.0 * g.declined, g.cursor / (MovePass.OVER * N_PLACES + N_PLACES),
        1.0 * (draft.is_open and g.actions[g.side] == ALL), 1.0 * draft.was_closed, stage / 2,
        draft.first_origin / (N_TERRITORIES + MAX_SHIPS), squashed(draft.page, 2),
        (order.place + 1) / N_PLACES * (stage > 0), (order.target + 1) / N_PLACES * (stage > 0),
        (order.ship + 1) / MAX_SHIPS * (stage > 0),
    ))  # fmt: skip
    out[_DRAFT:_HAS_TURN].fill(0)
    for kind in r.army_kinds[: r.n_army_kinds if stage == DraftStage.UNITS else 0]:
        out[_DRAFT + r.slot[kind]] = squashed(order.units[kind], 8)
    for power in range(N_POWERS):
        out[_HAS_TURN + power] = power == g.power
        out[_HAS_TURN + N_POWERS + power] = g.camp[power] != NEUTRAL
