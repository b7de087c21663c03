"""Who can sit at a game, and the record through which Python and the compiled loop talk."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from petrograd.envs.core.actions import ALL
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, record
from petrograd.envs.core.spec import GameSpec

# Kinds of player. The loop plays the last three itself, and stops for the first two.
LEARNER, PYTHON, RANDOM, SCRIPT, POLICY = range(5)

# Where a game stands. The loop leaves none FRESH.
LEARNER_TO_ACT, FRESH, PAUSED, PYTHON_TO_ACT, OVER, CAPPED = range(6)

NO_CAP = 2**31 - 1

SLOT = record(
    ("scenario", "i4"),  # a row of the batch's rules
    ("episode", "i8"),  # rises with each game that is started here
    ("cap", "i4"),  # the last round that is played
    ("kind", "i4", (2,)),  # these are by side
    ("choice", "i4", (2,)),  # the kind of compiled player that chooses, or a learner's teacher
    ("knows", "i4", (2,)),  # the set of actions that it chooses among
    ("seed", "i8", (2,)),
    ("weights", "i8", (2,)),  # where a policy starts in the batch's weights
    ("decisions", "i8", (2,)),  # made so far, among two candidates or more
    ("status", "i4"),
    ("action", "i8"),  # the answer of whoever the loop stopped for
    ("illegal", "?"),  # the learner's last action was, so candidate 0 was played
    ("label", "i8"),  # the teacher's choice
    ("count", "i8"),  # the learner's candidates; 0 once the game has ended
    ("shaping", "f8"),
    ("potential", "f8"),  # these two are the first side's
    ("reward", "f8"),
)


@runtime_checkable
class Agent(Protocol):
    """Anything that plays: it gets a game, and returns one of `game.legal_actions()`."""

    def choose(self, game: Game) -> int: ...


@runtime_checkable
class BatchAgent(Protocol):
    """An agent that answers many games at once, from their observations alone."""

    actions: str
    board: bool

    def choose_batch(self, observations: dict[str, Array]) -> Array: ...


@dataclass(frozen=True, eq=False)
class Player:
    """An agent before it is given a seed and a side."""

    name: str
    kind: int
    plans: tuple[Array, Array] | None = None  # a script's, by side
    weights: Array | None = None  # a policy's
    make: Callable[[int], Agent] | None = None  # builds a Python agent from a seed
    checkpoint: Path | None = None  # the file of the network that it rests on
    actions: int = ALL  # the set that it is offered
    teacher: "Player | None" = None  # a learner's


class AgentSource(Protocol):
    """One game's agents. They live in a higher package, which hands this to an environment."""

    @property
    def spec(self) -> GameSpec: ...

    @property
    def scripts(self) -> Any:
        """The module of its scripts, with the record PLAN, `choose` and `book_moves`."""

    @property
    def network(self) -> Any:
        """The module that plays a policy."""

    def training_scripts(self) -> list[str]:
        """The scripts that training may meet."""

    def player(self, agent: object) -> Player:
        """The player that a name, a path or an agent stands for."""
