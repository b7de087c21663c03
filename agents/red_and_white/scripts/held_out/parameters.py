"""The numbers in the held-out scripts' rules."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from petrograd.envs.core.jit.structs import record

BY_DOCTRINE, HAMMER, AMBUSH = range(3)


@dataclass(frozen=True)
class Parameters:
    """Worth is in whole infantry units."""

    pace: float = 0.2  # the worth of a full move towards the objective
    fear: float = 0.6  # the weight of the fire that a place draws, against the fire that it gives
    shelter: float = 0.3  # the worth of hard cover near the enemy
    guns: float = 3.0  # how much an enemy's firepower adds to its worth as a target
    odds: float = 0.2  # the least lead in the chances of a melee at which it charges
    late: float = 0.7  # the share of the time left that an objective must need, to make it urgent
    # Hammer.
    hunt: float = 0.15  # the worth of a full move towards the quarry
    herd: float = 0.08  # and towards the army's centre
    focus: float = 0.5  # the share of its best shot that a unit accepts, to fire on the quarry
    sally: float = 14.0  # inches within which an army that is ahead still goes for its quarry
    # Ambush.
    spent: float = 0.65  # the share of its stands at which a unit leaves the line
    lead: float = 0.15  # the lead in the armies' casualties at which it strikes


PARAMETERS = record(*((field.name, "f4") for field in fields(Parameters)))


class Strategy(NamedTuple):
    about: str
    method: int
    parameters: Parameters


STRATEGIES = {
    "hammer": Strategy(
        "masses on the end of the enemy's line, and destroys one unit at a time",
        HAMMER,
        Parameters(),
    ),
    "ambush": Strategy(
        "lies low, hunts the guns and spares its worn units, then strikes all at once",
        AMBUSH,
        Parameters(),
    ),
}
