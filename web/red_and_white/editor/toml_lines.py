"""A TOML file as a list of lines, each with its comments, so that they move together.

tomlkit's own tree files a comment under the table before it, and cannot rename or reorder keys.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Item, Key, Table

KeyPath = tuple[Key | int, ...]  # a number counts the tables of a [[list]]


@dataclass(eq=False)
class Line:
    """A key and its value or, without a value, a table's header."""

    path: KeyPath
    value: str | None = None
    base: int = 0  # how much of a key's path its header gives
    above: str = ""  # comments, blank lines and the indent
    after: str = "\n"

    @property
    def text(self) -> str:
        keys = [part for part in self.path[self.base :] if isinstance(part, Key)]
        dotted = ".".join(key.as_string() for key in keys)
        if self.value is not None:
            return f"{dotted}{keys[-1].sep}{self.value}"
        return f"[[{dotted}]]" if isinstance(self.path[-1], int) else f"[{dotted}]"


def split(container: Container) -> tuple[list[Line], str]:
    """The lines of a file or of an inline table, and the comments that follow the last."""
    lines, waiting = [], ""
    for found in _walk(container, (), 0):
        if isinstance(found, str):
            waiting += found
        else:
            found.above, waiting = waiting + found.above, ""
            lines.append(found)
    return lines, waiting


def _walk(container: Container, path: KeyPath, base: int) -> Iterator[Line | str]:
    for key, item in container.body:
        if key is None:
            yield item.as_string()
        elif isinstance(item, AoT):
            for n, table in enumerate(item.body):
                yield _line((*path, key, n), None, 0, table)
                yield from _walk(table.value, (*path, key, n), len(path) + 2)
        elif not isinstance(item, Table):
            yield _line((*path, key), item.as_string(), base, item)
        elif item.is_super_table():  # only a part of a dotted key, or of a header
            yield from _walk(item.value, (*path, key), base)
        else:
            yield _line((*path, key), None, 0, item)
            yield from _walk(item.value, (*path, key), len(path) + 1)


def _line(path: KeyPath, value: str | None, base: int, item: Item) -> Line:
    trivia = item.trivia
    return Line(path, value, base, trivia.indent, trivia.comment_ws + trivia.comment + trivia.trail)


def written(value: Any) -> str:
    """A value on one line, spaced as in the shipped scenarios."""
    if isinstance(value, dict):
        return inline(Line((tomlkit.key(key),), written(each)) for key, each in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    whole = isinstance(value, float) and value.is_integer()
    return tomlkit.item(int(value) if whole else value).as_string()


def inline(lines: Iterable[Line]) -> str:
    pairs = ", ".join(line.text.strip() for line in lines)
    return f"{{ {pairs} }}" if pairs else "{}"
