"""The rows of a match's CSV file, as a spreadsheet may have saved them."""

import codecs
import csv
import io
import re
from collections import UserString
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import decoded
from petrograd.envs.core.names import normalized
from petrograd.evaluation.safe_csv import csv_bytes

_DELIMITERS = ",;\t|"
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column; empty where the column is gone
    added: list[str]  # in the columns that a user has added


class EditableCsv:
    """Our columns, in any order, and all that a user has put beside, above or below them."""

    def __init__(self, columns: Sequence[str], data: bytes | None = None) -> None:
        self.columns = columns
        self.header = list(columns)
        self.rows: list[Row] = []
        self.delimiter = ","
        self._titles: list[list[str]] = []
        self._added: list[str] = []
        self._bom = b""
        if data is not None:
            text = decoded(self._without_torn_line(data))
            # Without its mark, Excel would garble the user's letters.
            self._bom = codecs.BOM_UTF8 * (data.startswith(_BOMS) and not text.isascii())
            self._read(text)

    def to_bytes(self, rows: Iterable[Sequence[object]]) -> bytes:
        """The file, with our columns first."""
        header = verbatim([*self.columns, *self._added])
        return self._bom + csv_bytes([*map(verbatim, self._titles), header, *rows])

    def added_cells(self, added: Sequence[str] = ()) -> list[UserString]:
        """What follows our cells in a row."""
        return verbatim(added or [""] * len(self._added))

    def _without_torn_line(self, data: bytes) -> bytes:
        """A row that we were appending may be cut short. Its last figure is a single digit."""
        whole, newline, last = data.rpartition(b"\n")
        known = ",".join(self.columns).encode() in whole and re.match(rb"\d+(?:,|$)|\0", last)
        if not known or whole.count(b'"') % 2:  # the line then ends a cell of several lines
            return data
        cells = re.sub(rb'"[^"]*(?:"|$)|\0', b"", last).split(b",")
        return data if any(cells[len(self.columns) - 1 :]) else whole + newline

    def _read(self, text: str) -> None:
        self.delimiter = max(_DELIMITERS, key=lambda mark: self._header_match(text, mark))
        lines = list(_lines(text, self.delimiter))
        headers = (n for n, (_, cells) in enumerate(lines) if self._known(cells) > 2)
        if (start := next(headers, None)) is None:
            raise InputError(f"no line names the columns, which are {', '.join(self.columns)}")
        self._titles = [cells for _, cells in lines[:start] if not cells[0].startswith("sep=")]
        width = max(len(cells) for _, cells in lines[start:])
        (_, header), *body = (
            (n, cells + [""] * (width - len(cells))) for n, cells in lines[start:]
        )
        positions = self._positions(header)
        others = [
            at
            for at in range(width)
            if at not in positions.values() and (header[at] or any(cells[at] for _, cells in body))
        ]
        self.header, self._added = list(positions), [header[at] for at in others]
        for line, cells in body:
            known = dict.fromkeys(self.columns, "") | {k: cells[at] for k, at in positions.items()}
            self.rows.append(Row(line, known, [cells[at] for at in others]))

    def _header_match(self, text: str, delimiter: str) -> int:
        lines = text.split("\n", 100)[:100]
        return max(self._known(line.split(delimiter)) for line in lines)

    def _known(self, cells: list[str]) -> int:
        return len({*map(normalized, cells)} & {*map(normalized, self.columns)})

    def _positions(self, header: list[str]) -> dict[str, int]:
        names = [normalized(cell) for cell in header]
        for name in self.columns:
            if names.count(normalized(name)) > 1:
                raise InputError(f"two columns are named `{name}`; rename the one that you added")
        return {k: names.index(normalized(k)) for k in self.columns if normalized(k) in names}


def verbatim(cells: Iterable[str]) -> list[UserString]:
    """A user's own cells go back as they came. As plain text, -5 would be guarded as a formula."""
    return list(map(UserString, cells))


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None
