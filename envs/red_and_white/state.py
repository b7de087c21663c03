"""The two records: RULES, fixed by a scenario, and STATE, a game in play.

A *piece* is a unit or a leader. Pieces are numbered: Red units, White units, Red leaders, White
leaders. A table's cells are indexed [x, y].
"""

from petrograd.envs.core.jit.structs import flat_names, record
from petrograd.envs.core.spec import HEADER
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import N_FIGURES

MAX_WIDTH, MAX_DEPTH = 96, 72
MAX_UNITS = 32  # a side
MAX_LEADERS = 8  # a side
MAX_PIECES = 2 * (MAX_UNITS + MAX_LEADERS)
MAX_BLOCKERS = 60  # hills, woods and buildings: one bit of a word each
MAX_ROUTES, MAX_ROUTE_POINTS = 24, 24
MAX_OBJECTIVES, MAX_EXITS = 8, 4
MAX_GOALS = 12  # places with a distance field: the objectives, then exits and berths
MAX_AREAS = 32
MAX_ARMY_ROWS = 12
MAX_WEAPONS, MAX_BANDS = 32, 24  # the rows of the fire chart, and the range bands in a row
MAX_FACES = 20
MAX_MOVE_DICE, MAX_CHARGE_DICE = 10, 5
MAX_RANGE = 127  # inches: longer than the largest table's diagonal
MAX_SUMMARY = 128  # columns
MAX_BASIC, MAX_CANDIDATES = 24, 32  # see envs/core/actions.py

_CELLS = (MAX_WIDTH, MAX_DEPTH)
_POINT = (("x", "f8"), ("y", "f8"))

_WEAPON = record(
    ("least", "f8"), ("long", "f8"),
    ("like", "i4"),  # the one of WEAPONS whose rules it follows
    ("dice", "i4"),
    ("bombardment", "i4"),  # B3
    ("n_bands", "i4"),
    ("bands", record(("to", "f8"), ("hit", "i4")), (MAX_BANDS,)),
)  # fmt: skip


def _numbers(*names: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, "i4") for name in names)


# These three have the keys of data/tables.toml.
_DICE = record(*_numbers("fire", "morale", "activation", "melee"))
_ACTIVATION = record(
    *_numbers("needs", "raw", "elite", "heroic_leader", "no_leader", "after_melee"),
    ("casualties", "i4", (3,)),
)
_MELEE = record(
    *_numbers("losses", "losses_per", "suppressed", "raw", "elite", "no_leader", "heroic_leader",
              "grenades", "cheka_or_priest", "through_wire", "against_cavalry", "against_tank",
              "flank", "machine_gun", "hard_cover", "armoured_train"),
    ("outnumbered", "i4", (2,)),
)  # fmt: skip

_TABLES = record(
    ("dice", _DICE),
    ("activation", _ACTIVATION),
    ("melee", _MELEE),
    ("weapons", _WEAPON, (MAX_WEAPONS,)),
    ("exposed_bonus", "i4"),  # F4
    ("charging_bonus", "i4"),
    ("cover_saves", "i4", (3, 2)),  # [cover, shell]
    ("morale", "i4", (len(k.QUALITIES),)),
    ("morale_hero", "i4"),
    ("morale_inspired", "i4"),
    ("morale_cover", "i4"),
    ("morale_no_leader", "i4"),
    ("morale_bombarded", "i4"),
    ("morale_casualties", "i4", (4,)),
    ("tests_after", "i4"),  # R4
    ("n_army_rows", "i4"),
    ("army_shares", "i4", (MAX_ARMY_ROWS,)),  # per cent, rising
    ("army_breaks", "i4", (MAX_ARMY_ROWS,)),
    ("barge_capacity", "i4"),
    ("command_radius", "f8"),  # P3
    ("leaders_hop", "?"),  # P2
    ("bombardment_spends_guns", "?"),  # B19
)

_POLYLINE = (
    ("n", "i4"),
    ("x", "f8", (MAX_ROUTE_POINTS + 3,)),  # a path adds its start, its step on and its end
    ("y", "f8", (MAX_ROUTE_POINTS + 3,)),
    ("along", "f8", (MAX_ROUTE_POINTS + 3,)),  # inches from the first point
)
LINE = record(("kind", "i4"), *_POLYLINE)

# What never changes about a piece.
_PROFILE = record(
    ("type", "i2"),
    ("side", "i2"),
    ("quality", "i2"),
    ("base", "i2"),  # base stands or damage points at full strength
    ("weapons", "i2", (k.N_ARMS,)),
    ("mounted_weapon", "i2"),
    ("saves", "i2", (2,)),  # [shell]; for MG companies, mortars and guns, only while ready
    ("move_dice", "i2", (2, 3)),  # [mounted, ground]
    ("charge_dice", "i2", (2,)),  # [mounted]: what a charge adds
    ("mobility", "i2"),  # unless it is mounted
    ("fitted", "i2", (k.N_ARMS,)),  # a vehicle's weapons
    ("capacity", "i2"),
    ("route", "i2"),  # of a train or ship, else NONE
    ("allied", "?"),
    ("grenades", "?"),
    ("worth", "f8"),  # for agents: a whole infantry unit is 1
    # The scenario's special rules.
    ("arrives", "i2"),
    ("arrives_on", "i2", (2,)),  # the lowest and highest D6
    ("moves_from", "i2"),
    ("immobile_from", "i2"),
    ("loads_per_turn", "i2"),
    ("repairer", "i2"),
    ("repair_roll", "i2"),
    ("repair_within", "f8"),
    ("prize", "?"),
    ("wins_by_exit", "?"),
    ("exit_points", "i2"),
    ("exits", "i1", (MAX_EXITS,)),  # 1 for each that it may use
    ("berth", "i2"),  # the goal at a ship's starting point, else NONE
    ("errand", record(*_POINT, ("within", "f8"), ("points", "i4"))),
)

_RECTANGLE = record(*_POINT, ("half_x", "f8"), ("half_y", "f8"))
# The rules that an observation shows, a table of each.
SHOWN = {
    "unit_types": (_PROFILE, MAX_PIECES), "weapons": (_WEAPON, MAX_WEAPONS),
    "routes": (LINE, MAX_ROUTES), "blockers": (_RECTANGLE, MAX_BLOCKERS),
    "rules": (_TABLES[[name for name in _TABLES.names or () if name != "weapons"]], 1),
}  # fmt: skip
SHOWN_TABLES = tuple((key, "f4", (n, len(flat_names(row)))) for key, (row, n) in SHOWN.items())

RULES = record(
    ("width", "i4"),
    ("depth", "i4"),
    ("turns", "i4"),
    ("home", "f8", (2, 2)),  # [side]: the direction of its home edge
    ("units_from", "i4", (3,)),  # side s has the units from units_from[s] to units_from[s + 1]
    ("leaders_from", "i4", (3,)),
    ("n_routes", "i4"),
    ("n_objectives", "i4"),
    ("n_exits", "i4"),
    ("blockers", "i8"),  # a bit for each rectangle that blocks sight
    ("hills", "i8"),
    ("tables", _TABLES),
    ("profiles", _PROFILE, (MAX_PIECES,)),
    ("objectives", record(*_POINT, ("value", "i4")), (MAX_OBJECTIVES,)),
    ("exits", record(*_POINT, ("goal", "i4")), (MAX_EXITS,)),
    ("routes", LINE, (MAX_ROUTES,)),
    ("rectangles", _RECTANGLE, (MAX_BLOCKERS,)),
    # Bits of the rectangles that a column of cells lies west [0] or east [1] of; rows likewise.
    ("columns", "i8", (MAX_WIDTH, 2)),
    ("rows", "i8", (MAX_DEPTH, 2)),
    ("terrain", "i1", _CELLS),
    ("cover", "i1", _CELLS),
    ("going", "i1", (k.N_MOBILITIES, *_CELLS)),  # CLEAR, ROUGH or IMPASSABLE, with all wire whole
    # How many cells west and south of each corner are not clear, so that a box takes four reads.
    ("obstacles", "i2", (k.N_MOBILITIES, MAX_WIDTH + 1, MAX_DEPTH + 1)),
    # The rest serves agents only.
    ("points_at_stake", "f8"),
    ("shown", record(*SHOWN_TABLES)),
    ("hits", "f4", (2, MAX_WEAPONS, MAX_RANGE + 1)),  # a die's chance: [F4, weapon, inches]
    ("goals", record(*_POINT), (MAX_GOALS,)),
    ("nearest_cover", "i1", (*_CELLS, 2)),  # a cell, or NONE
    ("distance", "u2", (k.N_MOBILITIES, MAX_GOALS, *_CELLS)),  # tenths of an inch of clear going
    ("way", "i1", (k.N_MOBILITIES, MAX_GOALS, *_CELLS)),  # the next cell: 3 * (dx + 1) + dy + 1
)

STATUSES = (
    "inactive", "shaken", "pinned", "falling_back", "immobile",
    "after_melee",  # Q8
    "bombarding",  # tried to, in this phase (B19)
    "spent",  # by a bombardment that came down (B19)
    "fired", "moved", "charged",  # in this phase
    "through_wire",  # of its charge
    "reacted",  # to a charge, in this phase (C13)
    "tested",  # has met a bombardment in this move (Q15)
    "errand_done",
    "done",  # with this step
)  # fmt: skip

PIECE = record(
    *_POINT,
    ("place", "i2"),
    ("stands", "i2"),  # base stands left, with the command stand
    ("carrier", "i2"),  # the unit that it is aboard or, for a leader, attached to
    ("attached", "i1", (k.N_SPECIALS,)),
    ("readiness", "i1", (k.N_ARMS,)),
    ("mounted", "?"),
    ("in_contact", "?"),  # kept up to date in the steps that fire
    *((status, "?") for status in STATUSES),
    ("silenced", "i2"),  # gun stands (Q11)
    ("lost", "i2"),  # base stands lost to fire in this step (R4)
    ("hit_by", "i2"),
    ("defender", "i2"),  # the unit that its charge has reached
    ("transfers", "i2"),  # units that boarded or left it in this phase
    ("loaded", "i2"),  # units that boarded it in this phase
    ("rank", "i4"),  # when it boarded (V3) or charged (C16): the later, the higher
    ("facing_x", "f8"),
    ("facing_y", "f8"),
    ("from_x", "f8"),  # where its charge began
    ("from_y", "f8"),
)

AREA = record(
    *_POINT,
    ("half_x", "f8"),
    ("half_y", "f8"),
    ("guns", "i8"),  # a bit for each of the side's units that joins in
    ("side", "i2"),
    ("falling", "?"),  # False while it is named but not yet rolled for
)

ORDER = record(
    *_POINT,
    ("kind", "i2"),
    ("unit", "i2"),
    ("target", "i2"),  # a unit or, for TAKE, a special stand
    ("north_south", "?"),  # the way that a bombarded area's long side runs
    ("may_trim", "?"),  # a proposed move may stop short of rough ground, to keep the Clear dice
    ("guns", "i8"),  # as in AREA
    # For the elementary steps.
    ("step", "i2"),
    ("route", "i2"),  # that it is to follow
    ("east", "i2"),  # inches from where the search for a point began; or along the route
    ("north", "i2"),
    ("nudge", "i2"),  # the last one's inches
)
_DRAFT = record(
    ("is_open", "?"), ("was_closed", "?"), ("stage", "i2"), ("page", "i2"),
    ("picked", "?"),  # `order.unit` acts in place of the piece whose turn it is
    ("order", ORDER),
)  # fmt: skip

_GOAL = record(
    *_POINT,
    ("field", "i4"),  # its distance field, or NONE to measure straight
    ("objective", "i4"),
    ("distance", "f8"),
    ("stand_off", "f8"),  # coming nearer than this gains nothing
    ("pull", "f8"),  # 0 if there is no such goal
)
_ARMS = (("weapons", "i4", (k.N_ARMS,)), ("dice", "f8", (k.N_ARMS,)), ("longest", "f8"))
_FOE = record(
    *_POINT, *_ARMS,
    ("i", "i4"), ("j", "i4"),
    ("exposed", "i4"),
    ("bullet", "f8"), ("shell", "f8"),  # the worth that one hit on it destroys
    ("engaged", "f8"),  # its distance from the nearest of the acting unit's friends
    ("spotted", "f8"),  # the chance of indirect fire on it
    ("charge", "f8"), ("menace", "f8"),  # how far it charges, and how hard
)  # fmt: skip
_STAKE = record(
    ("friends", "f8"), ("enemies", "f8"),  # the strength close by
    ("menace", "f8"),  # the enemy strength that could come
    ("distance", "f8"),
    ("guarded", "?"), ("taken", "?"), ("contested", "?"),  # by the other units within 3"
)  # fmt: skip

# The acting piece's view of the table, worked out afresh for each decision.
_OUTLOOK = record(
    ("aim", _GOAL),  # the objective to take, or the scenario's task for this unit
    ("other", _GOAL),  # the nearest objective besides these two
    ("post", _GOAL),  # the objective to hold
    ("on_errand", "?"),
    ("behind", "?"),
    ("nearest", "i4"),  # enemy
    ("patient", "i4"),  # a friend that waits for another to come and repair it
    ("n_foes", "i4"),
    ("lead", "f8"),
    ("haste", "f8"),
    ("stride", "f8"),  # its mean move in the clear
    ("worth", "f8"),
    *_ARMS,
    ("stakes", _STAKE, (MAX_OBJECTIVES,)),
    ("foes", _FOE, (MAX_UNITS,)),
)

# A unit on the table, as the details of an observation count it.
_COUNTED = record(
    *_POINT, *_ARMS, ("unit", "i4"), ("side", "i4"), ("i", "i4"), ("j", "i4"), ("exposed", "i4"),
    ("strength", "f8"), ("bullet", "f8"), ("shell", "f8"),
)  # fmt: skip

STATE = record(
    *HEADER,
    ("active", "i4"),  # the side whose phase it is
    ("step", "i4"),
    ("cursor", "i4"),  # pieces before this one have been passed over in this step
    ("question", "i4"),
    ("asker", "i4"),  # the charger or the firer that raised the question
    ("victim", "i4"),
    ("picks", "i4"),  # special-stand choices left
    ("ranks", "i4"),  # the last rank given
    ("n_areas", "i4"),
    ("ending", "i4"),
    ("broken", "?"),
    ("unspent", "f8"),  # of the charger's move
    ("holders", "i1", (MAX_OBJECTIVES,)),
    ("pieces", PIECE, (MAX_PIECES,)),
    ("areas", AREA, (MAX_AREAS,)),
    ("cut_wire", "u1", (MAX_WIDTH, MAX_DEPTH // 8)),  # a bit for each cell
    ("draft", _DRAFT),
    # Scratch space, and what follows from the fields above. A save holds none of it.
    ("actor", "i4"),
    ("clock", "i8"),  # it rises whenever the position or the actor may have changed
    ("wire_cuts", "i4"),  # and this whenever wire is cut
    ("kept_moment", "i8"),
    ("kept_summary", "f4", (MAX_SUMMARY,)),
    ("list_limit", "i4"),
    ("steps_seen", "i4"),
    ("n_near", "i4"),
    ("near", "i4", (2 * MAX_UNITS,)),
    ("n_counted", "i4"),
    ("counted", _COUNTED, (2 * MAX_UNITS,)),
    ("path", LINE),
    ("outlook", _OUTLOOK),
    ("candidates", ORDER, (MAX_CANDIDATES + 1,)),
    ("figures", "f4", (MAX_CANDIDATES, N_FIGURES)),
)
