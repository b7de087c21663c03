"""The names of the observation's columns, in the order in which they are written."""

from petrograd.envs.core.actions import ADDED
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, flat_names
from petrograd.envs.core.spec import Features
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.state import (
    MAX_CANDIDATES,
    MAX_EXITS,
    MAX_OBJECTIVES,
    MAX_PIECES,
    MAX_UNITS,
    SHOWN,
    STATUSES,
)


def _prefixed(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}".replace(" ", "_") for name in names)


_DECISIONS = ("leader", "fire", "bombard", "move", "defensive fire", "attacking fire", "react",
              "special stand")  # fmt: skip
_BATTLE = ("deciding", "own_phase", "moves_last", "time_gone", "turns_left", "points_lead",
           "ahead_on_points", "advantage", "own_losses", "enemy_losses")  # fmt: skip
_ARMY = ("strength", "line_strength", "to_come", "to_evacuate", "evacuees_aboard", "prize_health",
         "prize_mobile", "nearness_to_aims", "in_cover", "units", "brink", "armour", "suppressed",
         "yet_to_act", "guns", "packed_guns", "guns_yet_to_act", "machine_guns")  # fmt: skip
_PIECE = ("health", "quality", "foot", "mounted", "support", "vehicle", "transport", "cover",
          "short_fire", "long_fire", "suppressed", "falling_back")  # fmt: skip
_SELF = ("led", "heroic", "emplaced", "aboard", "tank", "guns", "stride", "on_errand", "haste")
_GOAL = ("pull", "distance", "value", "friends", "enemies", "menace", "guarded", "contested")
_BEARING = ("nearness", "ahead", "left")
_AROUND = ("friends_8", "enemies_8", "friends_18", "enemies_18")
_GROUND = tuple(f"{what}_{where}" for where in ("ahead", "left", "behind", "right")
                for what in ("cover", "going"))  # fmt: skip
_SUMMARY = (
    *_prefixed("decision", _DECISIONS), *_BATTLE, *_prefixed("own", _ARMY),
    *_prefixed("enemy", _ARMY), *_prefixed("self", _PIECE + _SELF), *_prefixed("aim", _GOAL),
    *_prefixed("post", _GOAL), *_AROUND, *_GROUND, *_prefixed("nearest_enemy", _BEARING + _PIECE),
)  # fmt: skip

_KINDS = ("holds", "goes", "charges", "changes", "fires", "in_fire_step", "in_movement")
_TARGET = ("reach", "target_health", "target_cover", "target_line", "target_vehicle",
           "target_guns", "target_machine_guns", "target_suppressed", "target_brink")  # fmt: skip
_DETAILS = ("east", "north", "by_road", "pushes", "exits", "indirect", "ends_step", "north_south",
            "cavalry_order", "special_stand", "guns")  # fmt: skip
_ESTIMATES = (*(figure.name.lower() for figure in Column), ADDED)
_STEPS = ("opens_steps", "goes_back", "more", "other_piece", "picks", "adds_gun", "turns_area",
          "aims", "nudges", "route", "nudged_east", "nudged_north")  # fmt: skip
# The details. A spot is the acting piece's, or where a candidate ends or aims.
SPOT = ("friends_6", "enemies_6", "friends_12", "enemies_12", "friends_24", "enemies_24",
        "enemy_cavalry", "enemy_weapons", "seen_by", "nearest_enemy", "nearest_leader", "to_take_6",
        "to_take_18", "to_hold_6", "to_hold_18", "denies", "cover", "forward")  # fmt: skip
UNIT_DETAILS = ("worth", "quality", "morale", "activation", "lost", "pinned", "falling_back",
                "mounted", "cavalry", "in_contact", "points")  # fmt: skip
ARMY_DETAILS = ("foot", "mounted", "support", "led", "quality", "fire", "outnumbered", "engaged",
                "spread", "near_breaking")  # fmt: skip
_OUTLOOK = ("last_turns", "forecast_4", "forecast_10", "forecast_24", "forecast_in_time",
            "points_at_risk", "points_in_reach")  # fmt: skip
_ROW = ("present", "own", "acting", "leader", "objective_value")
_STATE = (
    "x", "y", "facing_x", "facing_y", "place", "stands", "carrier", "defender", "hit_by", "rank",
    "from_x", "from_y", "silenced", "lost", "transfers", "loaded", "in_contact", "in_draft",
    *_prefixed("has", k.SPECIALS), *_prefixed("readiness", ("small arms", "machine guns", "guns")),
    *_prefixed("is", STATUSES),
)  # fmt: skip
AREAS = ("side", "falling", "x", "y", "half_x", "half_y", *(f"gun_{n}" for n in range(MAX_UNITS)))
STATUS = (
    "round", "turns", "width", "depth", "red_home_x", "red_home_y", "white_home_x", "white_home_y",
    "active", "step", "cursor", "question", "asker", "victim", "picks", "unspent", "steps_open",
    "steps_closed", "draft_stage", "draft_page", "draft_picked", "draft_order", "draft_target",
    "draft_route", "draft_east", "draft_north", "draft_nudge", "draft_north_south",
)  # fmt: skip
FIRST_OBJECTIVE, FIRST_EXIT = MAX_PIECES, MAX_PIECES + MAX_OBJECTIVES  # rows of the board

FEATURES = Features(
    summary=_SUMMARY,
    candidate=(*_KINDS, *_TARGET, *_DETAILS, *_ESTIMATES, *_STEPS),
    board=_ROW + _BEARING + _PIECE + _STATE,
    max_candidates=MAX_CANDIDATES,
    board_rows=FIRST_EXIT + MAX_EXITS,
    tables={"areas": AREAS, "status": STATUS}
    | {key: tuple(flat_names(row)) for key, (row, _) in SHOWN.items()},
    n_estimates=len(_ESTIMATES),
    n_step_columns=len(_STEPS),
    summary_details=(
        *_OUTLOOK,
        *_prefixed("own_army", ARMY_DETAILS),
        *_prefixed("enemy_army", ARMY_DETAILS),
        *_prefixed("here", SPOT),
        *_prefixed("actor", UNIT_DETAILS),
    ),
    candidate_details=(
        *_prefixed("there", SPOT),
        *_prefixed("other", UNIT_DETAILS),
        "fire_to_come",
    ),
)
N_DECISIONS, N_ARMY = len(_DECISIONS), len(_ARMY)
CONDITION = _ARMY.index("units")


@compiled
def put(out: Array, at: int, values: tuple[float, ...]) -> int:
    for value in values:
        out[at] = max(-1.0, min(1.0, value))
        at += 1
    return at


@compiled
def put_flags(out: Array, at: int, flags: tuple[bool, ...]) -> int:
    for index in range(len(flags)):
        out[at + index] = flags[index]
    return at + len(flags)


@compiled
def one(flag: bool) -> float:
    return 1.0 if flag else 0.0
