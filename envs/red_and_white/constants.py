"""The game's vocabulary: each list of names, and the numbers that stand for them."""

NONE = -1

SIDES = ("red", "white")
RED, WHITE = range(2)

# Units of the types up to STEAMER count for army morale; TANK to WAGON are vehicles.
TYPES = ("infantry", "cavalry", "mg company", "mortar", "battery", "tank", "armoured car",
         "armoured train", "gunboat", "steamer", "plain train", "truck", "wagon",
         "leader")  # fmt: skip
(INFANTRY, CAVALRY, MG_COMPANY, MORTAR_UNIT, BATTERY, TANK, ARMOURED_CAR, ARMOURED_TRAIN, GUNBOAT,
 STEAMER, PLAIN_TRAIN, TRUCK, WAGON, LEADER) = range(len(TYPES))  # fmt: skip

QUALITIES = ("raw", "regular", "elite")
RAW, REGULAR, ELITE = range(3)

# The special stands, in the order of P7.
SPECIALS = ("hmg", "tchanka", "light gun", "observer", "cheka", "priest", "heroic leader",
            "command stand", "barge")  # fmt: skip
N_SPECIALS = len(SPECIALS)
HMG, TCHANKA, GUN_SECTION, OBSERVER, CHEKA, PRIEST, HERO, COMMAND, BARGE = range(N_SPECIALS)

WEAPONS = ("rifles", "mounted cavalry", "hmg", "vehicle mg", "mortar", "light gun", "field gun",
           "medium gun", "heavy gun")  # fmt: skip
(RIFLES, CARBINES, HEAVY_MG, VEHICLE_MG, MORTAR, LIGHT_GUN, FIELD_GUN, MEDIUM_GUN,
 HEAVY_GUN) = range(len(WEAPONS))  # fmt: skip

# A unit has at most one weapon of each arm. GUNS fire shells, and the others bullets.
N_ARMS = 3
SMALL_ARMS, MACHINE_GUNS, GUNS = range(N_ARMS)
READINESS = ("ready", "packed", "unlimbering")  # a limbered gun is packed
READY, PACKED, UNLIMBERING = range(3)

# Where a piece is. An absent one comes only if the scenario's die says so.
PLACES = ("on table", "aboard", "waiting", "absent", "exited", "eliminated")
ON_TABLE, ABOARD, WAITING, ABSENT, EXITED, ELIMINATED = range(len(PLACES))

TERRAIN = ("clear", "hill", "woods", "buildings", "trench", "breastwork", "wire", "water")
OPEN, HILL, WOODS, BUILDINGS, TRENCH, BREASTWORK, WIRE, WATER = range(len(TERRAIN))
NO_COVER, SOFT_COVER, HARD_COVER = range(3)
CLEAR, ROUGH, ROAD, IMPASSABLE = range(4)  # the first three are the columns of M1
N_MOBILITIES = 4
FEET, HOOVES, WHEELS, TRACKS = range(N_MOBILITIES)
ROUTES = ("road", "railway", "river", "lane")
HIGHWAY, RAILWAY, RIVER, LANE = range(len(ROUTES))

# The parts of a phase. Step 1 is START and LEADERS, and step 2 is FIRE and BOMBARDMENT.
STEPS = ("start", "leaders", "fire", "bombardment", "movement", "defensive fire",
         "attacking fire")  # fmt: skip
START, LEADERS, FIRE, BOMBARDMENT, MOVEMENT, DEFENSIVE_FIRE, ATTACKING_FIRE = range(len(STEPS))

# A question that interrupts a step.
QUESTIONS = ("none", "withdraw", "retire", "special stand")
NO_QUESTION, WITHDRAWAL, RETIREMENT, SPECIAL_STAND = range(len(QUESTIONS))

ORDERS = ("hold", "move", "follow", "push", "exit", "charge", "unlimber", "mount", "dismount",
          "board", "land", "attach", "shoot", "shell", "bombard", "withdraw", "take",
          "end step")  # fmt: skip
(HOLD, MOVE, FOLLOW, PUSH, EXIT, CHARGE, UNLIMBER, MOUNT, DISMOUNT, BOARD, LAND, ATTACH, SHOOT,
 SHELL, BOMBARD, WITHDRAW, TAKE, END_STEP) = range(len(ORDERS))  # fmt: skip

# What a candidate does with its order. All but the first only add to a draft of it.
(CARRY_OUT, OPEN_STEPS, CLOSE_STEPS, MORE, OTHER_PIECE, PICK, ADD_GUN, TURN_AREA, AIM,
 NUDGE) = range(10)  # fmt: skip
DRAFT_STAGES = ("order", "piece", "point")
CHOOSING_ORDER, CHOOSING_PIECE, CHOOSING_POINT = range(len(DRAFT_STAGES))

# The manner of a move.
ORDERED, CHARGING, WITHDRAWING, FALLING_BACK, PLACED, LANDING = range(6)

ENDINGS = ("none", "army morale", "capture", "escape", "points")
NOT_ENDED, BY_ARMY_MORALE, BY_CAPTURE, BY_ESCAPE, BY_POINTS = range(len(ENDINGS))
