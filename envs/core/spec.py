"""What a game provides. Adapters, arena, trainer and command line know a game only by this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, Protocol, cast

import numpy as np

from petrograd.envs.core.actions import ALL, DETAILED, ELEMENTARY
from petrograd.envs.core.dice import DICE
from petrograd.envs.core.jit.structs import Array, Record, record
from petrograd.envs.core.journal import JOURNAL, Event
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.names import Names

NO_WINNER = -1

# Every game's state record begins with these fields. A side is 0 (the first side) or 1.
HEADER = (
    ("side", "i4"),  # decides next
    ("n_candidates", "i4"),  # the legal actions are 0 to n_candidates - 1; 0 once over
    ("n_added", "i4"),  # of those; see actions.py
    ("n_steps", "i4"),  # likewise: the one that opens the elementary steps, or those steps
    ("actions", "i4", (2,)),  # the set that is listed for each side
    ("round", "i4"),  # from 1
    ("over", "?"),
    ("winner", "i1"),  # a side, or NO_WINNER
    ("dice", DICE),
    ("journal", JOURNAL),
)

Document = dict[str, Any]


class Engine(Protocol):
    """A game's compiled entry points: a module. `g` is a state record and `r` a rules record.

    `begin` and `play` run on to the next decision and list its candidates. Where only a person
    has a choice, there may be a single candidate; environments and matches play that at once.
    """

    STATE: np.dtype[Any]
    RULES: np.dtype[Any]
    WHOLE: np.dtype[Any]  # from `whole_record`

    def begin(self, g: Record, r: Record) -> None:
        """Start play from a set-up whose dice are seeded, or list a decision's candidates again."""

    def play(self, g: Record, r: Record, action: int) -> None:
        """Play one candidate. The caller has checked that it is legal."""

    def observe(self, g: Record, r: Record, side: int, summary: Array, candidates: Array) -> None:
        """Write all of `summary`, and the first `n_candidates` rows of `candidates`.

        The columns are those of the deciding side's set of actions. Values are float32 from
        -1 to 1, as `side` sees the game, and never depend on the dice.
        """

    def observe_details(
        self, g: Record, r: Record, side: int, summary: Array, candidates: Array
    ) -> None:
        """After `observe`, write the columns that follow the assessed ones in the detailed set."""

    def observe_board(self, g: Record, r: Record, side: int, whole: Record, anew: bool) -> None:
        """Write the whole position. Unless `anew`, `whole` has an earlier one of it."""

    def advantage(self, g: Record, r: Record) -> float:
        """How far the first side is ahead, from -1 to 1: the potential for shaped rewards."""

    def turn_number(self, g: Record) -> int:
        """It rises by one with each turn, whoever's it is."""

    def moment(self, g: Record) -> int:
        """A number for the turn, and for what the next dice in it are rolled."""

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class Setup:
    """A scenario, checked and ready to play. Its arrays hold one record each and never change."""

    document: Document  # the scenario form from which the rest was built
    rules: Array
    state: Array  # before the dice are seeded and `begin` is called
    derived: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)  # a cache


@dataclass(frozen=True)
class Features:
    """The names of an observation's columns, and its sizes."""

    summary: tuple[str, ...]
    candidate: tuple[str, ...]
    board: tuple[str, ...]
    max_candidates: int
    board_rows: int
    tables: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the other keys' columns
    n_estimates: int = 0  # `candidate` ends with so many estimates,
    n_step_columns: int = 0  # and then with so many columns for the elementary steps
    summary_details: tuple[str, ...] = ()  # what the detailed set adds to the assessed one
    candidate_details: tuple[str, ...] = ()

    def for_actions(self, actions: int) -> "Features":
        """With the candidates' columns of one set of actions."""
        end = len(self.candidate) - self.n_step_columns
        if actions == DETAILED:
            summary = self.summary + self.summary_details
            columns = self.candidate[:end] + self.candidate_details
            return replace(self, summary=summary, candidate=columns, n_step_columns=0)
        if actions == ELEMENTARY:
            columns = self.candidate[: end - self.n_estimates] + self.candidate[end:]
            return replace(self, candidate=columns, n_estimates=0)
        return (
            self
            if actions == ALL
            else replace(self, candidate=self.candidate[:end], n_step_columns=0)
        )

    def widest(self) -> "Features":
        """With every column of every set, so that its `blank` has room for any of them."""
        summary, candidate = self.summary_details, self.candidate_details
        return replace(self, summary=self.summary + summary, candidate=self.candidate + candidate)

    def blank(self) -> tuple[Array, Array]:
        """Room for a summary and for the candidates' features."""
        candidates = np.zeros((self.max_candidates, len(self.candidate)), np.float32)
        return np.zeros(len(self.summary), np.float32), candidates


class Graph(NamedTuple):
    """How the rows of `board` are joined."""

    names: tuple[str, ...]  # one for each row
    edges: Array  # 2 by E, in both directions
    edge_kinds: Array  # for each edge, an index into `kinds`
    kinds: tuple[str, ...]


def whole_record(max_candidates: int, *fields: tuple[Any, ...]) -> np.dtype[Any]:
    """What `board=False` leaves out of an observation. A field named `memo` is the engine's own."""
    return record(("episode", "i8"), ("targets", "i8", (max_candidates, 2)), *fields)


@dataclass(frozen=True)
class GameSpec:
    """One game. Functions that read a user's input raise `InputError` or `IllegalOrder`."""

    name: str
    module: str  # which holds it as SPEC
    sides: tuple[str, str]
    env_id: str
    engine: Engine
    features: Features
    die_faces: int  # of the largest die
    scenario_folder: Path  # the shipped scenarios, as NAME.toml
    default_scenario: str
    training_scenarios: tuple[str, ...]
    round_cap: int | None  # where environments and matches stop a game by default
    tallies: Mapping[str, str]  # a figure that matches count -> the state's flag behind it

    build: Callable[[Document], Setup]
    position: Callable[[Setup, Record], Document]  # in the scenario form
    render: Callable[[Setup, Record], str]  # the position, for a person to read
    describe: Callable[[Setup, Record, int], str]  # a candidate
    # Works on a copy, which is dropped at a refusal. With the flag, it settles only the decisions
    # of the seat that gives it, and raises `Interrupted` at another's.
    order: Callable[[Setup, Record, str, bool], None]
    narrate: Callable[[Setup, list[Event]], list[LogLine]]
    store: Callable[[Setup, Record], Document]  # all but the dice, as JSON values
    restore: Callable[[Setup, Record, Document], None]  # onto a copy of the set-up; validates
    resume: Callable[[Setup, Record], None] = lambda setup, g: None  # runs on, after `restore`
    actor: Callable[[Setup, Record], str | None] = lambda setup, g: None  # None: the side itself
    graph: Callable[[Setup], Graph] | None = None
    draw: Callable[[Setup, Record], Array] | None = None  # a picture: uint8, height x width x 3
    vary: Callable[[int], Document] | None = None  # a varied scenario to train on, from a seed
    # For saves: the scenario with no default left out, and the shipped data on which it rests;
    pin: Callable[[Setup], tuple[Document, Document]] = lambda setup: (setup.document, {})
    # and from those two, a scenario with the same rules on this release's data.
    unpin: Callable[[Document, Document], Document] = lambda scenario, printed: scenario
    last_round: Callable[[Setup], int | None] = lambda setup: None  # if the scenario sets one
    # What a valid scenario does that its author may not have meant, in sentences.
    cautions: Callable[[Setup], list[str]] = lambda setup: []
    differences: Callable[[Setup], list[str]] = lambda setup: []  # from `standard`, a line each
    summary: Callable[[Setup], list[str]] = lambda setup: []  # more lines for `check`
    # For the probe: the scenario with the figures that it leaves to their defaults written in;
    spell_out: Callable[[Setup], Document] = lambda setup: setup.document
    # and the scenario without its departures from `standard`.
    standard_form: Callable[[Document], Document] = lambda scenario: scenario
    # The fields of the state that the rules own. Two rules that leave them alike have acted alike.
    rule_fields: tuple[str, ...] = ("over", "winner")
    # Whether these rules allow a candidate that others listed. None: as `order` takes `describe`.
    allows: Callable[[Setup, Record, int], bool] | None = None
    standard: str = "the printed game"
    side_aliases: Mapping[str, str] = field(default_factory=dict)  # another name -> a side

    def graph_of(self, setup: Setup) -> Graph:
        """Kept with the set-up, and so read-only. A game without a `graph` has no edges."""
        if "graph" not in setup.derived:
            rows = tuple(map(str, range(self.features.board_rows)))
            bare = Graph(rows, np.zeros((2, 0), np.int64), np.zeros(0, np.int64), ())
            setup.derived["graph"] = graph = self.graph(setup) if self.graph else bare
            graph.edges.flags.writeable = graph.edge_kinds.flags.writeable = False
        return cast(Graph, setup.derived["graph"])

    @property
    def side_names(self) -> Names:
        """The two sides, then `both`."""
        return Names("side", [*self.sides, "both"], {**self.side_aliases, "both sides": "both"})

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (f"{self.module}:SPEC",)  # its engine, a module, cannot be pickled
