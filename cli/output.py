"""Results for standard output, and remarks for standard error."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def print_json(metrics: Mapping[str, Any]) -> None:
    print(json.dumps(metrics))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """Columns padded with spaces. A name is never wrapped, cut or read as markup."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def score_text(metrics: Mapping[str, Any]) -> str:
    low, high = metrics["interval"]
    return f"{metrics['score']:.3f} (95%: {low:.3f} to {high:.3f}) over {metrics['games']} games"
