"""The numbers in the held-out scripts' rules, for each side."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from petrograd.envs.core.jit.structs import record

BY_DOCTRINE, SPEARHEAD, HARVEST = range(3)


@dataclass(frozen=True)
class Parameters:
    """Worth is in IPCs, and distance in moves. A short search over games set the values."""

    step: float = 0.4  # for each unit that comes one move nearer to its stack's goal
    land: float = 1.3  # the weight of territory against units
    fear: float = 0.4  # the weight of the enemy's reply
    rear: float = 0.3  # and of its reply in the place left
    help: float = 1.4  # the weight of what other stacks could add
    press: float = 0.15  # for each unit that attacks where it could stand still
    ring: float = 0.0  # for each of Moscow's neighbours that the Central Powers come to hold
    alarm: float = 1.0  # attackers to each defender, above which a capital recalls armies
    recall: float = 2.0  # from how many moves away
    # Spearhead.
    mass: float = 0.15  # for each unit that joins a larger army
    foragers: float = 4.0  # the largest stack that is left to take land as it finds it
    defenders: float = 1.5  # how much they count against the choice of a capital
    key: float = 5.0  # units' worth of preference for a capital that victory needs
    # Harvest.
    lead: float = 1.3  # the ratio of armies at which it strikes
    patience: float = 12.0  # the round in which it strikes anyway
    odds: float = 1.3  # units to each defender before land counts as ripe
    greed: float = 0.4  # moves that it will march for each IPC of income
    homeland: float = 1.0  # and to meet an invader
    grain: float = 0.0  # and for Russian land, whose loss brings the revolution
    submarines: float = 0.0  # how many Germany keeps at sea


PARAMETERS = record(*((field.name, "f4") for field in fields(Parameters)))


class Strategy(NamedTuple):
    about: str
    method: int
    parameters: tuple[Parameters, Parameters]


STRATEGIES = {
    "spearhead": Strategy(
        "gathers each power into one army, and marches it on the weakest capital",
        SPEARHEAD,
        (
            Parameters(step=0.17, land=1.4, fear=0.18, rear=0.15, help=2.1, alarm=0.95, recall=3,
                  mass=0.05, foragers=6, defenders=2, ring=15),
            Parameters(step=0.27, fear=0.45, rear=0.2, help=1.5, alarm=1.1, defenders=1.1),
        ),
    ),
    "harvest": Strategy(
        "takes weakly held land and meets invaders, and strikes only once it is well ahead",
        HARVEST,
        (
            Parameters(step=0.18, fear=0.33, rear=0.2, help=1.2, recall=3, patience=7, ring=11,
                  grain=2.2, submarines=2),
            Parameters(step=0.36, land=1.4, fear=0.32, alarm=1.6, homeland=1.4),
        ),
    ),
}  # fmt: skip
