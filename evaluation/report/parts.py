"""What a report holds. Every string is plain text, and each part's `csv_rows` are its CSV file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from petrograd.agents.arena import Pairing
from petrograd.envs.core.spec import Setup

Rows = list[list[Any]]  # the column names, then the rows
Metrics = Mapping[str, Any]


class UnroundedFloat(float):
    """A number that the page must not round, such as a value that the user gave."""


class Heading(str):
    """Words for a reader, which a CSV file replaces with the name that programs look for."""

    in_csv: str


def heading(words: str, in_csv: str) -> Heading:
    made = Heading(words)
    made.in_csv = in_csv
    return made


@dataclass(frozen=True)
class Table:
    name: str  # of its file
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    note: str = ""

    def csv_rows(self) -> Rows:
        return [list(self.columns), *map(list, self.rows)]


@dataclass(frozen=True)
class Grid:
    """Scores by row and column. A cell has `score`, `interval` and `games`."""

    name: str
    title: str
    row_label: str
    column_label: str
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Metrics | None]]
    note: str = ""

    def csv_rows(self) -> Rows:
        lines = [
            [row, column, cell["score"], *cell["interval"], cell["games"]]
            for row, cells in zip(self.rows, self.cells, strict=True)
            for column, cell in zip(self.columns, cells, strict=True)
            if cell
        ]
        return [[self.row_label, self.column_label, "score", "low", "high", "games"], *lines]


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[float | str]
    y: Sequence[float]
    intervals: Sequence[Sequence[float]] | None = None


@dataclass(frozen=True)
class Curves:
    """Lines, or `stacked` bars. A `share` runs from 0 to 1."""

    name: str
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    note: str = ""
    stacked: bool = False
    share: bool = False
    colours: Sequence[str] = ()  # by series, in place of the usual ones

    def csv_rows(self) -> Rows:
        lines = [
            [one.label, x, y, *(one.intervals[n] if one.intervals else (None, None))]
            for one in self.series
            for n, (x, y) in enumerate(zip(one.x, one.y, strict=True))
        ]
        return [["series", self.x_label, self.y_label, "low", "high"], *lines]


@dataclass(frozen=True)
class Effects:
    """Differences from zero. A row's metrics are `difference`, `interval` and `games`."""

    name: str
    title: str
    x_label: str
    rows: Sequence[tuple[str, Metrics]]
    note: str = ""

    def csv_rows(self) -> Rows:
        lines = [[what, e["difference"], *e["interval"], e["games"]] for what, e in self.rows]
        return [["what", self.x_label, "low", "high", "games"], *lines]


@dataclass(frozen=True)
class FightMap:
    """Weights by a place's name, or by a point (x, y) on a table."""

    name: str
    title: str
    game: str
    setup: Setup
    weights: Mapping[Any, float]
    unit: str = "losses a game"
    note: str = ""

    def csv_rows(self) -> Rows:
        ranked = sorted(self.weights.items(), key=lambda entry: -entry[1])
        if any(isinstance(where, tuple) for where in self.weights):
            return [["x", "y", self.unit], *([*where, weight] for where, weight in ranked)]
        return [["place", self.unit], *map(list, ranked)]


@dataclass(frozen=True)
class Replays:
    """Games for the replay viewer: each a caption, a pairing and the game's number."""

    name: str
    title: str
    games: Sequence[tuple[str, Pairing, int]]
    note: str = ""

    def csv_rows(self) -> Rows:
        lines = [[what, p.a.name, p.b.name, p.seed, number] for what, p, number in self.games]
        return [["what", "a", "b", "seed", "game"], *lines]


Part = Table | Grid | Curves | Effects | FightMap | Replays


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]
    text: str = ""


@dataclass(frozen=True)
class Report:
    kind: str  # the command that made it
    title: str
    findings: Sequence[str]
    facts: Mapping[str, object] = field(default_factory=dict)
    caveats: Sequence[str] = ()
    sections: Sequence[Section] = ()
    data: Metrics = field(default_factory=dict)  # the command's --json
