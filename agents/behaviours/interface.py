"""What a game provides so that play can be described, steered and probed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, cast

from petrograd.agents.behaviours.stats import PlayStats
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document, GameSpec, Setup
from petrograd.envs.registry import GAMES, game_part

ODD = 2.0  # the oddness from which an element stands out from its peers


class ScriptParameter(NamedTuple):
    """One parameter of a script's plan."""

    cell: Array  # a view of it, of one element
    step: float  # a sensible change; 0 for a switch


@dataclass(frozen=True)
class StrategyVariant:
    """A change of strategy that is worth trying."""

    description: str  # such as "marching on Paris"
    behaviours: tuple[str, ...] = ()
    parameters: Mapping[str, float] = field(default_factory=dict)
    designed: bool = True  # not a change at random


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


class Symptom(NamedTuple):
    """Something that a suspect may be keeping from ever happening."""

    key: tuple[Any, ...]  # of `PlayStats`; it counts 1 in a game at most
    event: str  # "White takes the Mill"
    urged: str  # the behaviour that tries to bring it about


@dataclass(frozen=True)
class Suspect:
    """An element of a scenario that may decide its games, and the scenario without its edge.

    `oddness` compares it with its peers in the same scenario, or with what happens in its games:
    1 is ordinary. Nothing is compared with the shipped rules.
    """

    family: str
    subject: str  # "the border between Berlin and Paris"
    evidence: str  # a clause on why it stands out
    remedy: str  # "with that border closed"
    document: Document
    oddness: float = 1.0
    helps: int | None = None  # the side that it can be favouring, if only one
    timed: bool = False  # it sets the games' length, so a change in that shows nothing
    symptom: Symptom | None = None
    about: Collection[str] = ()  # the names of the places and pieces that it concerns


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
    # Each of these four takes a side last.
    describe: Callable[[Setup, PlayStats, int], list[str]]
    habits: Callable[[Setup, PlayStats, int], list[Habit]]
    parameters: Callable[[Array, int], dict[str, ScriptParameter]]  # of a script's plan
    variants: Callable[[Setup, int], list[StrategyVariant]]
    # The behaviour that makes a side use what a key changes, or "". It takes the key's parts.
    forcing: Callable[[Setup, list[str], int], str]
    suspects: Callable[[Setup, PlayStats], list[Suspect]]
    # Each rule that can be switched or shifted, to learn whether it matters at all.
    rule_changes: Callable[[Setup, PlayStats], list[Suspect]]
    purchases: Callable[[Setup, PlayStats], list[Purchase]] | None = None  # if units are bought


def has_behaviours(spec: GameSpec) -> bool:
    return GAMES[spec.name].behaviours is not None


def behaviours_of(spec: GameSpec) -> GameBehaviours:
    if not has_behaviours(spec):
        raise InputError(f"{spec.name} has no behaviours, which probes and --behaviour need")
    return cast(GameBehaviours, game_part(spec.name, "behaviours"))


def join_words(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
