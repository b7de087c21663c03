"""The columns of 1914's observation. docs/1914/reference.md explains them.

Each column has the size that it shows as a half, or 0 if it is in range already.
"""

import numpy as np

from petrograd.envs.core.actions import ADDED
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Features
from petrograd.envs.ww1.board import KINDS, POWERS, SIDES
from petrograd.envs.ww1.constants import (
    MAX_BERTHS,
    MAX_CANDIDATES,
    N_PLACES,
    N_SLOTS,
    OVERSEAS,
    SUBMARINE,
    TANK,
    MovePass,
    Question,
)
from petrograd.envs.ww1.state import ABILITIES, FIGURES

FRONTS = (*POWERS.names[:OVERSEAS], "overseas", "moscow_ring")
_NEW = tuple(f"new_{number}" for number in range(1, N_SLOTS - 3))
# On the board, a sea zone's first four are submarines, transports, cruisers and battleships.
_SLOTS = (*KINDS.names[:SUBMARINE], *_NEW)

PER_POWER = {
    "deciding": 0, "army": 50, "navy": 6, "income": 25, "treasury": 25, "captured": 0,
    "capital_danger": 20,
}  # fmt: skip
SUMMARY = {
    "side": 0, "round": 20, "advantage": 0, "us_at_war": 0, "submarine_warfare": 0,
    "tanks_allowed": 0, "own_goals": 0, "enemy_goals": 0,
    "revolution_possible": 0, "revolution_neighbours": 0, "revolution_others": 0,
    "revolution_moscow": 0, "revolution_wait": 2, "revolution_optional": 0, "armistice": 0,
    **{f"question_{question.name.lower()}": 0 for question in list(Question)[1:]},
    **{f"tour_{move_pass.name.lower()}": 0 for move_pass in list(MovePass)[:-1]},
    **{f"{power}_{name}": half for power in POWERS.names for name, half in PER_POWER.items()},
    **{f"{whose}_force_{front}": 40 for front in FRONTS[:-1] for whose in ("own", "enemy")},
}  # fmt: skip

COMMON = {
    **{kind: 6 if index < TANK else 1 for index, kind in enumerate(KINDS.names)},
    **dict.fromkeys(_NEW, 3), "passive": 0, "size": 8, "power": 0,
    "at_sea": 0, "value": 3, "capital": 0, "hostile": 0, "contested": 0, "unclaimed": 0,
    "leaves_capital": 0,
}  # fmt: skip
ESTIMATES = {
    "share": 0, "advance": 0, "errand": 1, "outlook_whole": 2, "bargain": 1, ADDED: 0,
    "trade": 1, "ground": 1, "risk": 1, "left": 1, "left_risk": 1, "joint": 1, "mines": 1,
    "balance": 1, "outlook": 1, "momentum": 0, "errand_total": 1,
    "clears": 0, "falls": 0, "ring": 1, "enemy": 10, "friends": 10, "threat": 10, "odds": 1,
    **{f"toward_{front}": 0 for front in FRONTS},
}  # fmt: skip
STEPS = (
    "opens_steps", "goes_back", "turns_page", "picks", "adds", "sails", "loads", "offloads",
    "bombards", "ship", "ship_damaged", "ship_load", "ship_moves",
)  # fmt: skip

# The details. A place is described as the deciding power sees it.
PLACE = {
    "own": 10, "allies": 10, "enemy": 10, "largest_enemy": 15, "enemy_near": 15, "friends_near": 15,
    "unmoved_near": 15, "enemy_far": 25, "friends_far": 25, "ratio": 0, "stake": 3, "held": 0,
    "contested": 0, "capital": 0, "to_front": 2, "own_guns": 5, "own_fliers": 1, "enemy_guns": 5,
    "enemy_fliers": 1, "enemy_fliers_near": 2, "enemy_berths": 4,
    **{f"near_{power}": 0 for power in FRONTS[:OVERSEAS]},
}  # fmt: skip
POWER_DETAILS = {
    "guns": 12, "tanks": 4, "fliers": 2, "berths": 8, "afloat": 6, "lag": 60, "capital_guard": 15,
    "capital_siege": 10,
}  # fmt: skip
FRONT_DETAILS = {"land": 12, "edge": 8, "own_exposed": 5, "enemy_exposed": 5}
SUMMARY_DETAILS = {
    "turn": 0, "last_rounds": 0, "holds_out": 0, "revolution_wins": 0, "low_luck": 0,
    "own_victory": 0, "enemy_victory": 0, "own_income_goal": 0, "enemy_income_goal": 0,
    "bought_army": 8, "bought_ships": 2,
    **{f"{power}_{name}": half for power in POWERS.names for name, half in POWER_DETAILS.items()},
    **{f"{name}_{front}": half for front in FRONTS[:-1] for name, half in FRONT_DETAILS.items()},
    **{f"here_{name}": half for name, half in PLACE.items()},
}  # fmt: skip
CANDIDATE_DETAILS = {
    **{f"there_{name}": half for name, half in PLACE.items()},
    "attack_ratio": 0, "hold_ratio": 0, "left_ratio": 0, "left_friends": 6,
    "unit_attack": 0, "unit_defence": 0, "unit_absorbs": 0, "unit_supports": 0,
    "unit_price": 6, "value_for_money": 1, "kind_share": 0,
    "war_now": 0, "war_outlook": 0, "goal_now": 0, "goal_outlook": 0, "aimless": 0, "idle": 0,
    "exposure": 0, "surplus": 0,
}  # fmt: skip
_GROUPS = (*POWERS.names, "unmoved", "by_sea", "bought")
_CARGO = ("owner", "kind", "origin", "landing")
BOARD = (
    *(f"{group}_{slot}" for group in _GROUPS for slot in _SLOTS),
    *(f"{what}_{power}" for what in ("control", "cargo") for power in POWERS.names),
    "damaged_central", "damaged_allies", "placed",
    "contested", "shared", "unmobilized", "start_side", "start_contested", "start_own", "relied",
    "declared", "fought", "mined",
    "sea", "impassable", "value", "original_side", "capital", "goal_central", "goal_allies",
    "objective_central", "objective_allies", "build_limit", "naval_base",
)  # fmt: skip
SHIPS = (
    "present", "owner", "kind", "zone", "target", "damaged", "stopped", "submerged", "sinking",
    "moves_made", "started_in", "mine_rolls",
    *(f"berth_{n}_{what}" for n in range(1, MAX_BERTHS + 1) for what in _CARGO),
)  # fmt: skip
FLIGHTS = ("origin", "target", "kind", "count")
STATUS = (
    "step", "place", "battle_stage", "hits_central", "hits_allies", "held_hits", "bid_central",
    "bid_allies", "armistice_declined", "cursor", "steps_open", "steps_closed", "draft_stage",
    "first_origin", "page", "draft_origin", "draft_target", "draft_ship",
    *(f"draft_{slot}" for slot in _SLOTS),
    *(f"{power}_{what}" for what in ("has_turn", "at_war") for power in POWERS.names),
)  # fmt: skip
UNIT_TYPE_COLUMNS = (
    "exists", "is_ship", "slot", *FIGURES, *ABILITIES,
    *(f"{what}_{power}" for what in ("cost", "first_round") for power in POWERS.names),
)  # fmt: skip
RULE_COLUMNS = (
    "revolution", "revolution_earliest_round", "revolution_neighbours", "revolution_others",
    "max_rounds", "mines_hit_on", "low_luck", "submerge_before_fire", "tournament_mines",
    "tournament_movement", "revolution_wins", "holds_out",
    *(f"{what}_{side}" for what in ("goals_needed", "income_needed") for side in SIDES.names),
    *(f"{what}_{power}" for what in ("turn", "entry_round") for power in POWERS.names),
)  # fmt: skip

FEATURES = Features(
    summary=tuple(SUMMARY),
    candidate=(*COMMON, *ESTIMATES, *STEPS),
    board=BOARD,
    max_candidates=MAX_CANDIDATES,
    board_rows=N_PLACES,
    tables={
        "ships": SHIPS, "flights": FLIGHTS, "status": STATUS, "unit_types": UNIT_TYPE_COLUMNS,
        "rules": RULE_COLUMNS,
    },
    n_estimates=len(ESTIMATES),
    n_step_columns=len(STEPS),
    summary_details=tuple(SUMMARY_DETAILS),
    candidate_details=tuple(CANDIDATE_DETAILS),
)  # fmt: skip


@compiled
def squash(figures: Array, halves: Array) -> None:
    """Bring figures into (-1, 1), in one vectorised pass."""
    for index in range(len(halves)):
        figure, half = figures[index], halves[index]
        figures[index] = figure / (abs(figure) + half if half > 0 else np.float32(1))


@compiled
def squashed(figure: float, half: float) -> float:
    return figure / (abs(figure) + half)


@compiled
def put(out: Array, start: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        out[start + index] = values[index]
