"""Names and keys, read as people type them."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from petrograd.envs.core.errors import InputError

_SPELLINGS = {
    "armor": "armour",
    "behavior": "behaviour",
    "defense": "defence",
    "mobilis": "mobiliz",
    "neighbor": "neighbour",
}
_AFFIXES = (
    (r"^the(?=...)", ""),
    (r"(?<=..)ies$", "y"),
    (r"(?<=ch|sh|ss)es$", ""),
    (r"(?<=..[^s])s$", ""),
)
_LISTED = 24  # valid names in a message, at most
_LONGEST = 1000
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 80


def normalized(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).casefold().replace("&", "and"))


@lru_cache(maxsize=4096)
def _stem(name: str) -> str:
    """A plain name in the singular, without "the", and in this project's spelling."""
    for theirs, ours in _SPELLINGS.items():
        name = name.replace(theirs, ours)
    for affix, bare in _AFFIXES:
        name = re.sub(affix, bare, name)
    return name


def _text(name: object) -> str:
    """A name may come as a number or a bool, as in `game = 1914`. Nothing else is a name."""
    if isinstance(name, float) and name.is_integer():
        name = int(name)
    if isinstance(name, int) and not 0 <= name < 2**64:
        return ""
    return str(name) if isinstance(name, str | int) else ""


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        return str(value).lower() if isinstance(value, bool) else _SHORT.repr(value)
    except ValueError:
        return "a number of thousands of digits"


class Names:
    """The names of one kind of thing, in index order, and what else people call them.

    Case, accents, spaces and punctuation never matter. Plurals and American spellings do not
    either, unless they tell two names apart.
    """

    def __init__(
        self, what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> None:
        self.what = what
        self.names = tuple(names)
        exact = {normalized(name): index for index, name in enumerate(self.names)}
        for alias, name in (aliases or {}).items():
            if normalized(name) in exact:
                exact.setdefault(normalized(alias), exact[normalized(name)])
        stems: dict[str, set[int]] = {}
        for spelling, index in exact.items():
            stems.setdefault(_stem(spelling), set()).add(index)
        self._indices = {stem: min(found) for stem, found in stems.items() if len(found) == 1}
        self._indices |= exact

    def __getitem__(self, index: int) -> str:
        return self.names[index]

    def __len__(self) -> int:
        return len(self.names)

    def __contains__(self, name: object) -> bool:
        return self._find(name) is not None

    def _find(self, name: object) -> int | None:
        if not 0 < len(text := _text(name)) <= _LONGEST:
            return None
        spelling = normalized(text)
        index = self._indices.get(spelling)
        return self._indices.get(_stem(spelling)) if index is None else index

    def index(self, name: object) -> int:
        if (index := self._find(name)) is None:
            raise InputError(self.refusal(name))
        return index

    def proper(self, name: object) -> str:
        """The name as the game spells it."""
        return self.names[self.index(name)]

    def fitting(self, text: str) -> list[int]:
        """This very name; or else all that start so; or else all with a word that starts so."""
        if (index := self._find(text)) is not None:
            return [index]
        start = normalized(re.sub(r"(?i)^\s*the ", "", text[:_LONGEST]))
        if not any(map(str.isalpha, start)):
            return []
        tails = (
            (normalized(name[gap.end() :]), index)
            for index, name in enumerate(self.names)
            for gap in re.finditer(r"[ -]", name)
        )
        return _starting(start, self._indices.items()) or _starting(start, tails)

    def completed(self, text: str) -> int:
        """The index of a name that may be cut short, as in an order. A file spells names out."""
        if len(found := self.fitting(text)) != 1:
            raise InputError(self.short_refusal(text))
        return found[0]

    def short_refusal(self, text: str) -> str:
        """Word the refusal of a name that may be cut short."""
        if len(found := self.fitting(text)) > 1:
            return f"{quoted(text)} could be {self._either(found)}; type more of it"
        return self.refusal(text)

    def refusal(self, name: object) -> str:
        """Word the refusal of a name, with a valid one that is close, or the few that there are."""
        message, text = f"unknown {self.what} {quoted(name)}", _text(name)[:80]
        if meant := self._close_to(normalized(text)) or self.fitting(text):
            return f"{message}; did you mean {self._either(meant)}?"
        if 0 < len(self.names) <= _LISTED:
            return f"{message}; choose from {', '.join(self.names)}"
        return message

    def _close_to(self, typed: str) -> list[int]:
        """The name that a slip or two would explain. Only a long one may start otherwise."""
        alike = [spelling for spelling in self._indices if spelling[:1] == typed[:1]]
        close = get_close_matches(typed, alike, 1, 0.75 if len(typed) > 3 else 0.66)
        if not close and len(typed) > 4:
            close = get_close_matches(typed, self._indices, 1, 0.8)
        return [self._indices[spelling] for spelling in close]

    def _either(self, indices: list[int]) -> str:
        *others, last = (repr(self.names[index]) for index in indices)
        if len(others) >= _LISTED:
            others, last = others[: _LISTED - 1], "another"
        return f"{', '.join(others)} or {last}" if others else last

    def proper_keys(self, table: Any) -> Any:
        """`table` with its keys spelt properly. What is no table is left for pydantic to refuse."""
        if not isinstance(table, Mapping):
            return table
        spellings: dict[str, list[Any]] = {}
        for key in table:
            spellings.setdefault(self.proper(key), []).append(key)
        return {name: _one_value(table, name, keys) for name, keys in spellings.items()}


def _starting(start: str, spellings: Iterable[tuple[str, int]]) -> list[int]:
    """A number is never cut short: Company 1 is not Company 12."""
    cut = re.compile(re.escape(start) + r"(?!\d)" * start[-1].isdecimal())
    return sorted({index for spelling, index in spellings if cut.match(spelling)})


def unknown_name(what: str, name: object, valid: Iterable[str]) -> str:
    """Word the refusal of a name that has to be spelt exactly."""
    return Names(what, valid).refusal(name)


class Layered(dict[Any, Any]):
    """A table with changes laid over it, which remembers the layer that each key came from.

    Only a form knows that `uk` and `britain` are one key. When it finds both, the higher layer
    wins; in one layer they are a mistake.
    """

    def __init__(self, table: Mapping[Any, Any]) -> None:
        super().__init__(table)
        self.layers: dict[Any, int] = dict(getattr(table, "layers", {}))

    def spelling(self, key: Any) -> Any:
        """`key` as this table spells it, if it is there."""
        if key in self:
            return key
        return next(
            (known for known in self if normalized(str(known)) == normalized(str(key))), key
        )


def _layer(table: Mapping[Any, Any], key: Any) -> int:
    return table.layers.get(key, 0) if isinstance(table, Layered) else 0


def _twice(name: Any, first: Any, second: Any) -> str:
    return f"{name!r} is given twice, as {quoted(first)} and as {quoted(second)}"


def _one_value(table: Mapping[Any, Any], name: str, keys: list[Any]) -> Any:
    below, *above = sorted(keys, key=lambda key: _layer(table, key))
    value = table[below]
    for key in above:
        if _layer(table, key) == _layer(table, below):
            raise InputError(_twice(name, below, key))
        below, value = key, merged(value, table[key])
    return value


def merged(base: Any, changes: Any, path: str = "") -> Any:
    """`base`, with `changes` in place of the values that it names, table within table."""
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    table = Layered(base)
    above = max(table.layers.values(), default=0) + 1
    spellings = {normalized(str(key)): key for key in base}
    laid: dict[Any, Any] = {}
    for key, value in changes.items():
        known = key if key in base else spellings.get(normalized(str(key)), key)
        if known in laid:
            raise InputError(f"{path}: " * bool(path) + _twice(known, laid[known], key))
        table[known] = merged(table.get(known), value, f"{path}.{known}".lstrip("."))
        laid[known], table.layers[known] = key, above + _layer(changes, key)
    return table
