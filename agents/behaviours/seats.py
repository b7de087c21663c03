"""The record through which Python and the steered loop talk."""

from petrograd.envs.core.jit.structs import record

NO_ACTION = -1
ENDED, TAPE_FULL = -1, -2
FORBIDDEN, FREE, FORCED = -1, 0, 1  # a candidate's rank

TABLE = record(
    ("cap", "i8"),  # the last round that is played
    ("steered", "?"),
    ("kind", "i8", (2,)),  # these four are by side
    ("seed", "i8", (2,)),
    ("weights", "i8", (2,)),  # where a policy starts in the weights
    ("decisions", "i8", (2,)),
    ("seen", "i8"),  # journal entries copied so far
    ("taped", "i8"),  # of those, how many are on the tape now
)
