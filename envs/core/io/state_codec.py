"""A state record as JSON values, by name, and back.

A game describes what it stores with the classes below. Compiled code checks no bounds, so every
value is checked against its description as it is read.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Protocol

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.names import unknown_name


class Stored(Protocol):
    """How one value, `holder[key]`, is stored. `path` names it in messages."""

    def dump(self, holder: Any, key: Any) -> Any: ...

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None: ...


@dataclass(frozen=True)
class Number:
    """A number within limits: a whole one unless `low` is a float."""

    low: float
    high: float

    def dump(self, holder: Any, key: Any) -> Any:
        return holder[key].item()

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None:
        if type(data) not in (int, type(self.low)) or not self.low <= data <= self.high:
            raise InputError(f"{path}: expected a number from {self.low} to {self.high}")
        holder[key] = data


class Flag:
    """True or false."""

    def dump(self, holder: Any, key: Any) -> Any:
        return bool(holder[key])

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None:
        holder[key] = _of_type(data, bool, "true or false", path)


class Choice:
    """A code, stored as its name. `names` are those of 0, 1, ...; `others` name any more."""

    def __init__(self, names: Iterable[str] = (), others: Mapping[int, str] | None = None) -> None:
        self._names = {**dict(enumerate(names)), **(others or {})}
        self._codes = {name: code for code, name in self._names.items()}

    @classmethod
    def of(cls, codes: type[IntEnum]) -> "Choice":
        return cls(others={code.value: code.name.lower() for code in codes})

    def dump(self, holder: Any, key: Any) -> Any:
        return self._names[int(holder[key])]

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None:
        if not isinstance(data, str) or data not in self._codes:
            raise InputError(f"{path}: {unknown_name('value', data, self._codes)}")
        holder[key] = self._codes[data]


class ByName:
    """An array, stored as a table with these names for its first rows, or for `rows`.

    Rows of zero, false or nothing are left out, and read back as zero.
    """

    def __init__(
        self, names: Iterable[str], row: Stored, rows: Iterable[int] | None = None
    ) -> None:
        self._names = dict(zip(rows, names, strict=True) if rows else enumerate(names))
        self._rows = {name: index for index, name in self._names.items()}
        self._end = max(self._names, default=-1) + 1
        self._row = row
        # Most rows of a board are empty, and a game in play is stored after every order.
        self.zero_is_nothing: bool = isinstance(row, Number | Flag) or (
            isinstance(row, ByName) and row.zero_is_nothing
        )

    def dump(self, holder: Any, key: Any) -> Any:
        array = holder[key][: self._end]
        wanted: Iterable[int] = self._names
        if self.zero_is_nothing:
            wanted = dict.fromkeys(array.nonzero()[0].tolist())
        return {
            self._names[index]: row for index in wanted if (row := self._row.dump(array, index))
        }

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None:
        array = holder[key]
        array[...] = 0
        for name, row in _of_type(data, dict, "a table", path).items():
            if name not in self._rows:
                raise InputError(f"{path}: {unknown_name('key', name, self._rows)}")
            self._row.load(array, self._rows[name], row, f"{path}.{name}")


@dataclass(frozen=True)
class Listed:
    """An array, stored as a list. `length` names the field beside it that counts its rows."""

    row: Stored
    length: str | None = None

    def dump(self, holder: Any, key: Any) -> Any:
        array = holder[key]
        count = holder[self.length] if self.length else len(array)
        return [self.row.dump(array, index) for index in range(count)]

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None:
        count, capacity = len(_of_type(data, list, "a list", path)), len(holder[key])
        if count > capacity or (count < capacity and not self.length):
            most = "at most " if self.length else ""
            raise InputError(f"{path}: expected {most}{capacity} entries, not {count}")
        if self.length:
            holder[self.length] = count
        for index, row in enumerate(data):
            self.row.load(holder[key], index, row, f"{path}.{index + 1}")


class Fields:
    """A record, stored as a table of these fields. Its other fields are left alone."""

    def __init__(self, **fields: Stored) -> None:
        self._fields = fields

    def dump(self, holder: Any, key: Any) -> dict[str, Any]:
        record = holder[key]
        return {name: field.dump(record, name) for name, field in self._fields.items()}

    def load(self, holder: Any, key: Any, data: Any, path: str) -> None:
        for name in _of_type(data, dict, "a table", path).keys() - self._fields.keys():
            raise InputError(f"{path}: {unknown_name('key', name, self._fields)}")
        record = holder[key]
        for name, field in self._fields.items():
            if name not in data:
                raise InputError(f"{path}.{name} is missing")
            field.load(record, name, data[name], f"{path}.{name}")

    def store(self, g: Any) -> dict[str, Any]:
        """A whole state as JSON values."""
        return self.dump([g], 0)

    def restore(self, g: Any, data: Any) -> None:
        """Read what `store` gave into a state."""
        self.load([g], 0, data, "state")


class Draft:
    """Where an agent stands among the elementary steps: nothing, unless it has taken some.

    `blank` clears a state's draft. Every draft has the flags `is_open` and `was_closed`.
    """

    def __init__(self, blank: Callable[[Any], None], **fields: Stored) -> None:
        self._blank = blank
        self._fields = Fields(is_open=Flag(), was_closed=Flag(), **fields)

    def dump(self, g: Any, key: Any) -> Any:
        return self._fields.dump(g, key) if g[key].is_open or g[key].was_closed else None

    def load(self, g: Any, key: Any, data: Any, path: str) -> None:
        self._blank(g)
        if data is not None:
            self._fields.load(g, key, data, path)


def unpickled(array: Array, dtype: np.dtype[Any]) -> Array:
    """Records from a pickle, which is an image of memory, and so fits only its own release."""
    if array.dtype != dtype:
        raise InputError("another release of Petrograd pickled this; use `save` to keep a game")
    return array.view(dtype)  # numba knows a type at once only if it is the very same object


def _of_type(data: Any, kind: type, wording: str, path: str) -> Any:
    if not isinstance(data, kind):
        raise InputError(f"{path}: expected {wording}")
    return data
