"""Why an order is refused. Compiled checks return one of these numbers, or ALLOWED."""

# Each is a rule's id and a message, which may name the {unit} and the {target}.
REASONS: list[tuple[str, str]] = [("", "")]
ALLOWED = 0


def _reason(rule: str, message: str) -> int:
    REASONS.append((rule, message))
    return len(REASONS) - 1


WRONG_STEP = _reason("S1", "that order belongs to another step; this is {step}")
QUESTION_OPEN = _reason("G7", "first answer the open question: {step}")
WRONG_SIDE = _reason("S1", "{unit} is not of the side that acts now")
OFF_TABLE = _reason("S13", "{unit} is not on the table")
ALREADY_ACTED = _reason("G7", "{unit} has already acted in this step")
INACTIVE = _reason("A4", "{unit} failed to activate, and rolls again in its next phase")
PINNED = _reason("B11", "{unit} is pinned until it rallies in step 1")
FALLING_BACK = _reason("R5", "{unit} is falling back until it rallies in step 1")
SPENT = _reason("B19", "{unit} is busy with its bombardment")
PASSENGER = _reason("V7", "{unit} is a passenger")
NO_ENEMY = _reason("F2", "{target} is no enemy unit on the table")
TARGET_ABOARD = _reason("V7", "{target} is a passenger")

HAS_FIRED = _reason("S4", "{unit} has fired in this phase, and can move in its next")
IMMOBILE = _reason("V10", "{unit} is immobile")
HAS_LOADED = _reason("V5", "{unit} has loaded or landed a unit in this phase")
NEEDS_ROUTE = _reason("V4", "{unit} moves only along its own line, and that point is not on it")
NO_ROAD = _reason("M13", 'no road runs within 1" of both {unit} and that point')
NO_EXIT = _reason("M14", "the scenario gives {unit} no exit there")
CANNOT_PUSH = _reason("M6", 'only an unlimbered battery is pushed, and by 2" at most')
NOT_LIMBERED = _reason("M7", "{unit} is no limbered battery")
CANNOT_MOUNT = _reason("M17", "only cavalry on foot mounts, and only mounted cavalry dismounts")
MOUNT_IN_WIRE = _reason("T3", "cavalry cannot mount in wire")
NOT_A_LEADER = _reason("P1", "only leaders move in step 1, and only in step 1")
CANNOT_ATTACH = _reason("P2", "a leader joins a friendly unit that is no vehicle and has no leader")
STILL_ATTACHED = _reason("P2", "{unit} is with a unit; it may move away now, and join {target} in "
                         "its next phase")  # fmt: skip

CANNOT_BOARD = _reason("V5", "{unit} cannot ride in {target}")
CARRIER_FAR = _reason("V5", 'that is too far from the carrier: 3", or 5" for a ship')
CARRIER_MOVED = _reason("V5", "the carrier has moved in this phase")
CARRIER_FULL = _reason("V5", "{target} has no room for {unit}")
LOAD_LIMIT = _reason("V5", "the scenario lets {target} load no more in this turn")
NOT_ABOARD = _reason("V5", "{unit} is not aboard anything")
NOT_FREE = _reason("V5", "that point is not free and passable")

CANNOT_CHARGE = _reason("C1", "only infantry, cavalry and tanks charge")
SHIP_CHARGED = _reason("C2", "a ship cannot be charged")
CHARGE_UNSEEN = _reason("C2", "{unit} cannot see {target}")
OUT_OF_REACH = _reason("C2", "no roll could bring {unit} to {target}")
ENGAGED = _reason("C2", "{unit} is in contact, and may charge only a unit that it touches")

NO_ATTACKING_FIRE = _reason("X5", "{unit} has no attacking fire")
NOT_THE_DEFENDER = _reason("X4", "{unit} may fire only at the unit that it charged")
FIRER_ENGAGED = _reason("F9", "{unit} is in contact, and may fire only at a unit that it touches")
TARGET_ENGAGED = _reason("F9", "{target} is in contact")
UNSEEN = _reason("F2", "{unit} cannot see {target}")
THROUGH_BOMBARDMENT = _reason("B16", "the line of fire touches a bombarded area")
NO_WEAPON = _reason("F2", "{unit} has no weapon that is ready, in range and free to fire")
NO_INDIRECT_FIRE = _reason("I6", "only guns and mortars fire indirectly, in step 2 or 4")
TARGET_IN_MELEE = _reason("I6", "{target} is in contact")
UNSPOTTED = _reason("I2", "no observer who can spot has a clear view of {target}")

LIGHT_GUNS = _reason("B6", "{unit} has no field, medium or heavy guns")
NO_SECTION = _reason("B18", "{unit} has no section that is fit to bombard")
ONE_AREA = _reason("B17", "{unit} has already joined a bombardment")
CENTRE_UNSEEN = _reason("B18", "that point is out of range of {unit}, or neither it nor an "
                        "observer has a clear view of it")  # fmt: skip
TOO_MANY_AREAS = _reason("B17", "the table holds no more bombarded areas")
NO_SUCH_STAND = _reason("P7", "the target has no such special stand")
