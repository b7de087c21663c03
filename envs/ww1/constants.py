"""The codes that the state, the rules and the scripts share."""

from enum import IntEnum

# G2: powers, in the printed turn order.
AUSTRIA, RUSSIA, GERMANY, FRANCE, BRITAIN, OTTOMAN, ITALY, USA = range(8)
N_POWERS = 8

# A power's camp is its side while it is at war, and NEUTRAL before or after (E3, R9).
CENTRAL, ALLIES, NEUTRAL = range(3)

# The printed kinds of unit. A scenario's own follow them.
INFANTRY, ARTILLERY, TANK, FIGHTER, SUBMARINE, TRANSPORT, CRUISER, BATTLESHIP = range(8)
N_PRINTED_KINDS = 8
N_KINDS = 16
N_SLOTS = 10  # the most kinds that can stand on land, or at sea

# Places are the territories, then the sea zones.
N_TERRITORIES = 96
N_PLACES = 126
NOWHERE = -1
HOLD_FIRE = -2  # as the target of a ship that bombards
NO_SITE = -1  # as a territory's build limit

# T1: what `control` holds when no power controls a territory.
NOBODY = -1
CONTESTED = -2

REVOLUTION_OFF, PRINTED, ERRATA = range(3)

# Limits of the engine.
MAX_SHIPS = 600
MAX_MOVE = 6
MAX_BERTHS = 4
MAX_KIND_NAME = 40  # letters
MAX_BUILD_SITES = 12  # of one power, besides its capital
MAX_OBJECTIVES = 64
MAX_ROUND = 100_000
MAX_LINKS = 16  # of one place, by land or by sea
MAX_BASES = 40
MAX_FLIGHTS = 256
MAX_CANDIDATES = 32
MAX_MONEY = 1_000_000
MAX_STACK = 100_000_000
UNLIMITED = 1_000_000_000

# Fronts divide the map for agents. The first seven are the lands around the capitals of powers
# 0 to 6. The last is the ground that the revolution turns on, and overlaps Russia's.
OVERSEAS, MOSCOW_RING = 7, 8
N_FRONTS = 9
PACE = 8  # marching distances count eighths of a move
SEA_PACE = 4  # for each sea zone
FAR = 60 * PACE

MAX_ADDED = 12  # candidates of one decision


class Step(IntEnum):
    """G3: the five phases of a turn, in the steps that the engine takes."""

    BID = 0
    PURCHASE = 1
    MOVEMENT = 2
    MINES = 3
    AFTER_MOVEMENT = 4
    DECLARATIONS = 5
    SEA_BATTLES = 6
    LANDINGS = 7
    AFTER_LANDINGS = 8
    LAND_BATTLES = 9
    MOBILIZE = 10
    AFTER_MOBILIZE = 11
    INCOME = 12
    REVOLUTION = 13
    AFTER_REVOLUTION = 14
    END = 15


class Question(IntEnum):
    """The question that the game waits on."""

    NOTHING = 0
    BID = 1
    PURCHASE = 2
    MOVE = 3
    ATTACKS = 4
    NEXT_BATTLE = 5
    CASUALTIES = 6
    SHIP_HITS = 7
    SUBMERGE = 8
    PRESS_ON = 9
    MINOR_OWNER = 10
    TAKER = 11
    EXCHANGE = 12
    PLACEMENT = 13
    ARMISTICE = 14


class Act(IntEnum):
    """What an order does. From PASS on, they are for agents, and stand for several or none."""

    DEFAULT = 0  # closes a phase, or gives the default answer
    BID = 1
    SUBMARINE_WARFARE = 2
    BUY = 3
    MARCH = 4
    SAIL = 5
    LOAD = 6
    OFFLOAD = 7
    ATTACK = 8
    BOMBARD = 9
    FIGHT = 10
    LOSE = 11
    HIT_SHIP = 12
    SUBMERGE = 13
    BREAK_OFF = 14
    NAME = 15
    EXCHANGE = 16
    PLACE = 17
    ACCEPT = 18
    PASS = 19
    EMBARK = 20
    CONVOY = 21
    DISEMBARK = 22
    LOSE_FIRST = 23
    OPEN_STEPS = 24
    CLOSE_STEPS = 25
    MORE = 26  # turns the page
    CANCEL = 27
    PICK = 28
    ADD = 29


class DraftStage(IntEnum):
    """What is chosen next, of a move that is made in elementary steps."""

    ORIGIN = 0
    TARGET = 1
    UNITS = 2


class Stage(IntEnum):
    """Where a battle stands."""

    NONE = 0
    STRIKE = 1
    STRIKE_LOSSES = 2
    AIR = 3
    AIR_LOSSES = 4
    FIRE = 5
    LOSSES = 6
    OUTCOME = 7
    SEA_ROUND = 8
    ATTACKER_DIVES = 9
    DEFENDER_DIVES_EARLY = 10
    ATTACKER_FIRES = 11
    DEFENDER_HIT = 12
    DEFENDER_DIVES = 13
    DEFENDER_FIRES = 14
    ATTACKER_HIT = 15
    PRESS_ON = 16


class MovePass(IntEnum):
    """The rounds of its stacks and fleets that an agent makes in Movement."""

    LOAD = 0
    LADEN = 1
    EMPTY = 2
    RELOAD = 3
    LAND = 4
    WARSHIPS = 5
    SUBMARINES = 6
    LONG_MARCH = 7  # of the units that are faster than the rest of their stack
    MARCH = 8
    FLY = 9
    OVER = 10


class EventKind(IntEnum):
    """The kinds of event in the journal."""

    TURN = 0
    BID = 1
    BUY = 2
    REPAIR = 3
    MOVE_FROM = 4
    MOVE = 5
    LOAD = 6
    OFFLOAD = 7
    MINES = 8
    MOBILIZE = 9
    BATTLE = 10
    BOMBARD = 11
    STRIKE = 12
    AIR = 13
    FIRE = 14
    TANKS = 15
    LOSE = 16
    DAMAGE = 17
    SUBMERGE = 18
    BREAK_OFF = 19
    LANDING_FAILS = 20
    CONTROL = 21
    LOOT = 22
    EXCHANGE = 23
    PLACE = 24
    REFUND = 25
    RAID = 26
    INCOME = 27
    SUBMARINE_WARFARE = 28
    ENTRY = 29
    ARMISTICE = 30
    DECLINE = 31
    VICTORY = 32
    FORCE = 33
    LEFT_ASHORE = 34
    OBJECTIVE = 35
