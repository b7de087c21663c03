"""What a game provides so that play can be described, steered and probed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, Protocol, TypeAlias, cast

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document, GameSpec, Setup
from petrograd.envs.registry import GAMES, game_part

# Sums over watched games. A key starts with a word; each game gives the rest its meaning.
Tally: TypeAlias = Counter[tuple[Any, ...]]
GAMES_WATCHED, ROUNDS_WATCHED = ("games",), ("rounds",)

ODD = 2.0  # the oddness from which an element stands out from its peers


class ScriptParameter(NamedTuple):
    """One parameter of a script's plan."""

    cell: Array  # a view of it, of one element
    step: float  # a sensible change; 0 for a switch


@dataclass(frozen=True)
class StrategyVariant:
    """A change of strategy that is worth trying."""

    doing: str  # such as "marching on Paris"
    behaviours: tuple[str, ...] = ()
    knobs: Mapping[str, float] = field(default_factory=dict)
    designed: bool = True  # not a change at random


@dataclass(frozen=True)
class Habit:
    """Something that a side was seen to do, and the behaviour that forbids it."""

    doing: str  # such as "attacking Poland"
    forbidden: str
    about: str = ""  # the place or piece that it concerns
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

    key: tuple[Any, ...]  # of a tally; it counts 1 in a game at most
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


class Vocabulary(Protocol):
    """A game's package of behaviours, which stands beside the package of its scripts."""

    SIDES: tuple[str, str]  # as they read in a sentence
    ROUND: str
    BUYS: bool  # whether units are bought

    # Compiled: the record LIMITS, `rank(g, r, limits, index)` and `shift(g, to, origin)`.
    constraints: ModuleType

    def read_behaviours(self, setup: Setup, texts: Iterable[str]) -> Array:
        """Behaviours in words, as one record of limits."""

    def digest(self, setup: Setup, tape: Array, g: Record) -> Tally:
        """One game, from its journal entries and its last state. It holds one ("ending", words)."""

    def charts(self, setup: Setup, tally: Tally) -> dict[str, Any]:
        """The keys `purchases`, `map` and `events` of `conduct`."""

    def describe(self, setup: Setup, tally: Tally, side: int) -> list[str]:
        """Sentences on what a side does."""

    def knobs(self, plan: Array, side: int) -> dict[str, ScriptParameter]: ...

    def ploys(self, setup: Setup, side: int) -> list[StrategyVariant]: ...

    def habits(self, setup: Setup, tally: Tally, side: int) -> list[Habit]: ...

    def purchases(self, setup: Setup, tally: Tally) -> list[Purchase]: ...

    def suspects(self, setup: Setup, tally: Tally) -> list[Suspect]: ...

    def rules(self, setup: Setup, tally: Tally) -> list[Suspect]:
        """Each rule that can be switched or shifted, to learn whether it matters at all."""


def has_vocabulary(spec: GameSpec) -> bool:
    return GAMES[spec.name].behaviours is not None


def vocabulary(spec: GameSpec) -> Vocabulary:
    if not has_vocabulary(spec):
        raise InputError(f"{spec.name} has no behaviours, which probes and --behaviour need")
    return cast(Vocabulary, game_part(spec.name, "behaviours"))


def means(tally: Tally, *start: Any) -> dict[tuple[Any, ...], float]:
    """The means over games of the keys that begin with `start`, by the rest of the key."""
    games, cut = tally[GAMES_WATCHED], len(start)
    return {key[cut:]: total / games for key, total in tally.items() if key[:cut] == start}


def mean(tally: Tally, *key: Any) -> float:
    return tally[key] / tally[GAMES_WATCHED]


def largest(figures: Mapping[Any, float], count: int) -> list[Any]:
    """The keys of the largest figures above 0. Ties go by key, so that runs repeat."""
    present = [key for key in figures if figures[key] > 0]
    return sorted(present, key=lambda key: (-figures[key], key))[:count]


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
