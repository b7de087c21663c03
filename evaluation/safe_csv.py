"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Numbers stay numbers. Text that a spreadsheet would run as a formula gets a quote first."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    guarded = f"'{value}" if value.lstrip(" \n").startswith(_FORMULA) else value
    return guarded.replace("\r", "\n")  # the writer would not quote a bare return
