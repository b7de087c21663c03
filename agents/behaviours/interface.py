"""What a game provides so that play can be described, steered and probed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple, cast

from petrograd.agents.behaviours.stats import PlayStats
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document, GameSpec, Setup
from petrograd.envs.registry import GAMES, game_part


@dataclass(frozen=True)
class Habit:
    """Something that a side was seen to do, and the behaviour that forbids it."""

    description: str  # such as "attacking Poland"
    forbidden: str
    about: str = ""  # the name of the place or piece that it concerns
    notable: bool = False  # a designer wants to hear of it even in a balanced game
    basic: bool = False  # any way of winning needs it, so it is no strategy


@dataclass(frozen=True)
class Purchase:
    """A kind of unit that can be bought. The behaviours are by side."""

    name: str  # plural
    values: str
    uses: Mapping[str, tuple[str, str]]  # by the amount, largest first; "" leaves a side free
    abstains: tuple[str, str]
    abstaining: str  # "buys none"
    dearer: Mapping[int, Document]  # the scenario at some higher costs
    needed: bool  # no army can do without it


class GameBehaviours(NamedTuple):
    """All that is particular to one game. `GameParts.behaviours` says where it is."""

    side_names: tuple[str, str]  # as they read in a sentence
    round_name: str
    # Compiled: the record LIMITS, `rank_candidate` and `move_candidate`.
    constraints: ModuleType
    # Behaviours in words, as one record of limits.
    read_behaviours: Callable[[Setup, Iterable[str]], Array]
    # From one game's journal and last state. It holds one key ("ending", text).
    game_stats: Callable[[Setup, Array, Record], PlayStats]
    # The keys `purchases`, `map` and `events` of `summarize_play`.
    chart_data: Callable[[Setup, PlayStats], dict[str, Any]]
    # Each of these two takes a side last.
    describe: Callable[[Setup, PlayStats, int], list[str]]
    habits: Callable[[Setup, PlayStats, int], list[Habit]]
    # The behaviour that makes a side use what a key changes, or "". It takes the key's parts.
    forcing: Callable[[Setup, list[str], int], str]
    purchases: Callable[[Setup, PlayStats], list[Purchase]] | None = None  # if units are bought


def has_behaviours(spec: GameSpec) -> bool:
    return GAMES[spec.name].behaviours is not None


def behaviours_of(spec: GameSpec) -> GameBehaviours:
    if not has_behaviours(spec):
        raise InputError(f"{spec.name} has no behaviours, which probes and --behaviour need")
    return cast(GameBehaviours, game_part(spec.name, "behaviours"))
