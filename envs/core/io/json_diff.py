"""The difference between two JSON values, as a list of edits.

An edit is `[path, value]`, which sets a value or appends to a list, or `[path]`, which removes one.
A path is a list of keys and indices.
"""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

from petrograd.envs.core.errors import InputError

Edit = list[Any]


def diff(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> Iterator[Edit]:
    """What turns `old` into `new`."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                yield [[*path, key], value]
            elif old[key] != value:
                yield from diff(old[key], value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_edits(list(old), new, path)
    elif old != new:
        yield [list(path), new]


def _list_edits(old: list[Any], new: list[Any], path: tuple[str | int, ...]) -> Iterator[Edit]:
    for index, value in enumerate(new):
        while len(old) > len(new) and old[index] != value:
            del old[index]
            yield [[*path, index]]
        if index == len(old):
            old.append(value)
            yield [[*path, index], value]
        elif old[index] != value:
            yield from diff(old[index], value, (*path, index))
    yield from ([[*path, len(new)]] for _ in old[len(new) :])


def apply(table: dict[str, Any], changes: Iterable[Edit]) -> None:
    """Edit `table` in place."""
    for edit in changes:
        try:
            (*parents, key), *value = edit
            holder: Any = table
            for parent in parents:
                holder = holder[parent]
            if not value:
                del holder[key]
            elif isinstance(holder, list) and key == len(holder):
                holder.append(copy.deepcopy(value[0]))
            else:
                holder[key] = copy.deepcopy(value[0])
        except (LookupError, TypeError, ValueError, RecursionError):
            raise InputError(f"the edit {edit!r:.80} does not fit the position") from None
