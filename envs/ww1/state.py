"""The two records that compiled code works on: the rules `r` and the game's state `g`."""

from petrograd.envs.core.jit.structs import record
from petrograd.envs.core.spec import HEADER
from petrograd.envs.ww1.constants import (
    MAX_ADDED,
    MAX_BASES,
    MAX_BERTHS,
    MAX_BUILD_SITES,
    MAX_CANDIDATES,
    MAX_FLIGHTS,
    MAX_KIND_NAME,
    MAX_LINKS,
    MAX_MOVE,
    MAX_OBJECTIVES,
    MAX_SHIPS,
    N_FRONTS,
    N_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
)

_ROUTE = MAX_MOVE + 2  # the starting zone, and the extra move of V7
_INDEX = "u1"  # unsigned, so that numba need not allow for counting from the end
_FLAG = "u1"  # numba takes no array of bools inside a record

OPTIONS = record(
    ("revolution", "i4"),
    ("revolution_earliest_round", "i4"),
    ("revolution_neighbours", "i4"),
    ("revolution_others", "i4"),
    ("max_rounds", "i4"),
    ("mines_hit_on", "i4"),
    ("low_luck", "?"),
    ("submerge_before_fire", "?"),
    ("tournament_mines", "?"),
    ("tournament_movement", "?"),
)

# The table of unit types has a column for each of these. Multiplied by a force, the column of an
# ability counts the units that have it.
FIGURES = ("attack", "defence", "move")
LAND_ABILITIES = (
    "counts_as_infantry", "supports", "supported", "air_bonus", "strikes_landings", "flies",
)  # fmt: skip
SEA_ABILITIES = ("carries", "submerges", "bombards")
ABILITIES = (*LAND_ABILITIES, "absorbs_hit", *SEA_ABILITIES)
_CLASSES = ("is_land_unit", "is_ship", "is_transport", "is_warship", "is_surface_warship")

_OBJECTIVE = record(("power", "i4"), ("income", "i4"), ("territories", _FLAG, (N_TERRITORIES,)))

RULES = record(
    ("options", OPTIONS),
    *((column, "i4", (N_KINDS,)) for column in (*FIGURES, *ABILITIES, *_CLASSES)),
    ("cost", "i4", (N_POWERS, N_KINDS)),
    ("usual_cost", "i4", (N_KINDS,)),  # where no power is named
    ("first_round", "i4", (N_POWERS, N_KINDS)),  # in which it is on sale
    ("printed_kind", _INDEX, (N_KINDS,)),  # itself, or the one that it is like
    ("slot", _INDEX, (N_KINDS,)),  # its number among the kinds on land, or those at sea
    ("kind_names", "u1", (N_KINDS, 4 * MAX_KIND_NAME)),  # UTF-8
    ("n_army_kinds", "i4"),
    ("army_kinds", _INDEX, (N_KINDS,)),  # land units and those that fly, in firing order (H6)
    ("n_ship_kinds", "i4"),
    ("ship_kinds", _INDEX, (N_KINDS,)),  # likewise
    ("turn_order", _INDEX, (N_POWERS,)),
    ("turn_of", _INDEX, (N_POWERS,)),  # a power's place in that order
    ("entry_round", "i4", (N_POWERS,)),
    ("side", _INDEX, (N_POWERS,)),
    ("capital", "i4", (N_POWERS,)),
    ("build_limit", "i4", (N_POWERS, N_TERRITORIES)),  # D2: units a turn, or NO_SITE
    ("n_build_sites", "i4", (N_POWERS,)),
    ("build_sites", _INDEX, (N_POWERS, 1 + MAX_BUILD_SITES)),  # D1: the capital first
    ("n_objectives", "i4"),
    ("objectives", _OBJECTIVE, (MAX_OBJECTIVES,)),
    ("value", "i4", (N_TERRITORIES,)),
    ("owner", "i1", (N_TERRITORIES,)),  # T4
    ("aligned", "i1", (N_TERRITORIES,)),  # N3
    ("minor", _FLAG, (N_TERRITORIES,)),  # the capital territory of a minor power
    ("impassable", _FLAG, (N_TERRITORIES,)),
    ("adjacent", _FLAG, (N_PLACES, N_PLACES)),
    ("n_lands", "i4", (N_PLACES,)),
    ("lands", _INDEX, (N_PLACES, MAX_LINKS)),  # the territories next to a place
    ("n_seas", "i4", (N_PLACES,)),
    ("seas", _INDEX, (N_PLACES, MAX_LINKS)),
    ("n_bases", "i4"),
    ("bases", record(("territory", _INDEX), ("zone", _INDEX)), (MAX_BASES,)),
    ("canal", record(("territory", "i4"), ("zones", "i4", (2,)))),
    ("raided", _FLAG, (N_PLACES,)),  # E7
    ("serbia", "i4"),  # G6
    ("goal", _FLAG, (2, N_TERRITORIES)),  # W1, W2: a side needs `goals_needed` of these,
    ("key_goal", _FLAG, (2, N_TERRITORIES)),  # one of these among them
    ("goals_needed", "i4", (2,)),
    ("income_needed", "i4", (2,)),  # H28
    ("revolution_wins", "?"),  # H21
    ("holds_out", "i1"),  # H21: the side that wins when the rounds run out, or NO_WINNER
    # For agents, worked out from the above.
    ("worth", "i4", (N_KINDS,)),  # what a unit's figures are worth in IPCs, whatever its price
    ("army_figures", "i4", (N_KINDS, N_KINDS)),  # what one unit adds to each sum of an `Army`
    ("value_for_money", "f4", (N_POWERS, N_KINDS)),  # in a land battle; an infantry's is 1
    ("transport_move", "i4"),  # of the fastest kind
    ("warship_move", "i4"),
    ("has_fast_units", "?"),  # some land units move further than others
    ("loading_order", _INDEX, (N_KINDS,)),  # army kinds: heavy, flying, then infantry
    ("home_zone", "i4", (N_POWERS,)),  # where the board shows the ships that a power has bought
    ("objective_share", "f8", (2, N_TERRITORIES)),  # by side
    ("stake", "f8", (N_TERRITORIES,)),  # its income, and its share of any objectives
    ("front", _INDEX, (N_TERRITORIES,)),
    ("distance", "i1", (N_PLACES, N_PLACES)),  # in moves, all by land or all by sea
    ("nearest", _INDEX, (N_PLACES, N_PLACES)),  # places, by rising distance
    ("march", "i2", (N_TERRITORIES, N_TERRITORIES)),  # [to, from] in paces; neutrals cost more
    ("voyage", "i2", (2, N_PLACES, N_PLACES)),  # [side, to, from] in paces; mines cost more
)

CARGO = record(
    ("owner", "i1"),  # NOBODY in an empty berth
    ("kind", "i1"),
    ("origin", "i1"),  # where it boarded, if that was this turn
    ("leg", "i1"),  # the transport's `n_route` then
    ("landing", "?"),  # declared to offload at the transport's `target`
)

SHIP = record(
    ("owner", "i1"),
    ("kind", "i1"),
    ("zone", _INDEX),
    ("target", "i1"),  # where a transport offloads or a warship bombards this turn
    ("damaged", "?"),
    ("stopped", "?"),  # S2, V3
    ("submerged", "?"),
    ("sinking", "?"),  # B3: hit, and fires once more
    ("n_route", "i1"),
    ("route", "i1", (_ROUTE,)),  # the zones of this turn's move, from where it started
    ("berths", "i1"),
    ("cargo", CARGO, (MAX_BERTHS,)),
)

FLIGHT = record(("origin", "i1"), ("target", "i1"), ("kind", "i1"), ("count", "i4"))

BATTLE = record(
    ("place", "i4"),
    ("stage", "i4"),
    ("hits", "i4", (2,)),  # that each side has yet to take
    ("held_hits", "i4"),  # A5
)

ORDER = record(
    ("act", "i4"),
    ("power", "i4"),
    ("place", "i4"),
    ("target", "i4"),
    ("ship", "i4"),
    ("units", "i4", (N_KINDS,)),
)

# What a candidate is expected to change, in IPCs unless noted. See candidates/builder.py.
ASSESSMENT = record(
    ("size", "f4"),  # units moved
    ("share", "f4"),  # of those that could
    ("trade", "f4"),  # enemy losses less ours, in this turn's battle at the target
    ("ground", "f4"),  # territory won or denied there
    ("risk", "f4"),  # what the enemy gains by attacking there next
    ("left", "f4"),  # trade and ground given up in the place left
    ("left_risk", "f4"),
    ("joint", "f4"),  # this stack's share of the gain, if all stacks that can join do so
    ("clears", "f4"),  # the chance of taking the target
    ("falls", "f4"),  # the chance that the enemy then holds it after its turn
    ("ring", "f4"),  # expected change in the Central Powers' count for R2
    ("mines", "f4"),
    ("errand", "f4"),  # moves gained toward waiting troops, or toward a warship's work
    ("enemy", "f4"),  # units at the target
    ("friends", "f4"),
    ("threat", "f4"),  # enemy units that can enter it
    ("kind", "i4"),  # that a purchase is mainly of
    ("bargain", "f4"),  # by what share that kind's worth exceeds its price
)

# A territory or sea zone as the deciding power sees it, leaving out its own units.
SITE = record(
    ("enemy", "f8"),
    ("enemy_hits", "f8"),  # expected, in defence
    ("enemy_attack", "f8"),
    ("enemy_artillery", "f8"),
    ("enemy_fighters", "f8"),
    ("enemy_worth", "f8"),
    ("allies", "f8"),
    ("allies_hits", "f8"),
    ("allies_worth", "f8"),
    ("threat", "f8"),
    ("threat_hits", "f8"),
    ("threat_worth", "f8"),
    ("gain", "f8"),  # from holding it, against its being contested
    ("loss", "f8"),  # from the enemy's holding it
    ("vacant", "f8"),  # which of these, if any, holds with no friendly unit there
    ("edge", "f8"),  # an enemy unit's worth in ours: the stronger side gains by even trades
    ("mobilized_worth", "f8"),  # the worth to us of the units that entering it raises
    ("must_attack", "?"),
)

# Where armies are wanted, for one power's purchase and movement. See candidates/front_distances.py.
SURVEY = record(
    ("fresh", "?"),
    ("n_stacks", "i4"),
    ("stacks", _INDEX, (N_TERRITORIES,)),  # the largest first
    ("n_ships", "i4"),
    ("ships", "u2", (MAX_SHIPS,)),  # the power's own, and any that carry its units
    ("friends", "i4", (N_TERRITORIES,)),  # the side's units at the start of the turn
    ("pull", "i2", (N_FRONTS, N_PLACES)),  # in paces
    ("best_pull", "i2", (N_PLACES,)),
    ("pickup", "i2", (N_PLACES,)),
    ("waiting", "i4"),  # units that only transports can bring to a front
    ("detours_known", "?"),
    ("detours", "i2", (N_TERRITORIES, N_TERRITORIES)),  # `r.march` around a closed Russia
)

# Some of a stack, and what its going would change in the place that it leaves.
PART = record(("units", "i4", (N_KINDS,)), ("left", "f4"), ("left_risk", "f4"), ("ring", "f4"))

# Where an agent stands among the elementary steps. Any order that is carried out blanks it.
DRAFT = record(
    ("is_open", "?"),
    ("was_closed", "?"),  # with nothing done, so it is not offered again
    ("stage", "i4"),
    ("first_origin", "i4"),  # those before it have been given up: territories, then ships
    ("page", "i4"),
    ("order", ORDER),
)

SCRATCH = record(
    ("steps", "i1", (N_PLACES,)),
    ("queue", _INDEX, (N_PLACES,)),
    ("mines", "i1", (_ROUTE, N_PLACES)),  # [legs, zone]: fewest mine rolls; see sea_movement.py
    ("previous", "i1", (_ROUTE, N_PLACES)),
    ("line", "i4", (2 * N_KINDS, 2)),  # see land_combat.firing_line
    ("firers", "i4", (N_KINDS,)),
    ("force", "i4", (N_KINDS,)),
    ("joiners", "i4", (N_KINDS,)),
    ("fleet", "i4", (N_KINDS,)),
    ("transports", "i4", (N_KINDS,)),
    ("probe", "i4", (N_KINDS,)),
    ("targets", _INDEX, (N_PLACES,)),
    ("nearby", "i4", (N_POWERS,)),
    ("shore", "i4", (N_FRONTS,)),
    ("leanings", "i4", (N_FRONTS,)),  # a script's
    ("parts", PART, (6,)),
    ("to_front", "i1", (2, N_TERRITORIES)),  # by side; see observation/places.py
    ("steps_seen", "i4"),
    ("n_added", "i4"),
    ("added", ORDER, (MAX_ADDED,)),
    ("added_assessments", ASSESSMENT, (MAX_ADDED,)),
    ("here", SITE),
    ("there", SITE),
    ("order", ORDER),
)

STATE = record(
    *HEADER,
    ("power", _INDEX),  # the active power
    ("turn", "i4"),  # its place in the turn order
    ("step", "i4"),
    ("question", "i4"),
    ("decider", "i4"),  # the power that answers it
    ("place", "i4"),  # that it concerns
    ("cursor", "i4"),  # how far an agent has gone through its stacks, or through its attacks
    ("armistice", "?"),
    ("declined", "?"),  # R30
    ("submarine_warfare", "?"),
    ("bid", "i4", (2,)),
    ("treasury", "i4", (N_POWERS,)),
    ("camp", _INDEX, (N_POWERS,)),
    ("captured", _FLAG, (N_POWERS,)),  # K10
    ("control", "i1", (N_TERRITORIES,)),  # changes only once movement is over
    ("mobilized", _FLAG, (N_TERRITORIES,)),
    ("shared", _FLAG, (N_TERRITORIES,)),  # R16; their `control` stays CONTESTED
    ("units", "i4", (N_POWERS, N_PLACES, N_KINDS)),  # at sea, a count of `ships`
    ("n_ships", "i4"),
    ("ships", SHIP, (MAX_SHIPS,)),
    # This turn.
    ("bought", "i4", (N_KINDS,)),
    ("placed", "i4", (N_TERRITORIES,)),
    ("by_hand", "?"),  # a person has given an order, so the turn waits to be ended
    ("start_control", "i1", (N_TERRITORIES,)),
    ("start_units", "i4", (N_TERRITORIES,)),  # the active power's
    ("unmoved", "i4", (N_TERRITORIES, N_KINDS)),
    ("landed", "i4", (N_TERRITORIES, N_KINDS)),  # A7
    ("relied", _FLAG, (N_TERRITORIES,)),  # a move out of it needed R12
    ("declared", _FLAG, (N_PLACES,)),
    ("fought", _FLAG, (N_PLACES,)),
    ("n_flights", "i4"),
    ("flights", FLIGHT, (MAX_FLIGHTS,)),  # A10
    ("battle", BATTLE),
    # Totals of the above, kept up by rules/pieces.py and never saved.
    ("camp_units", "i4", (3, N_PLACES, N_KINDS)),
    ("force", "i4", (3, N_PLACES)),
    ("strength", "i4", (N_PLACES, N_POWERS)),
    ("count", "i4", (N_POWERS, N_KINDS)),
    ("front_force", "i4", (3, N_FRONTS)),
    ("income", "i4", (N_POWERS,)),
    ("arriving", "i4", (N_TERRITORIES, N_KINDS)),  # declared landings
    ("mined", _FLAG, (N_PLACES,)),  # against the active power
    # For agents, and never saved.
    ("candidates", ORDER, (MAX_CANDIDATES + 1,)),  # the last is for drafts that find no room
    ("assessments", ASSESSMENT, (MAX_CANDIDATES + 1,)),
    ("survey", SURVEY),
    ("draft", DRAFT),  # this one is saved
    ("clock", "i8"),  # counts the actions played
    ("changed", "i8", (N_PLACES,)),  # when the pieces in a place last did
    ("scratch", SCRATCH),
)
