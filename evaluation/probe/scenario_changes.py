"""The differences between two scenarios, as changes that can be made one at a time."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

from petrograd.envs.core.spec import Document

KeyPath = tuple[str, ...]
ABSENT: Any = object()  # in place of a value: the key is left out


def _entries(old: Any, new: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """Both by key, if both are tables, or lists of things. Anything else changes as a whole."""
    given = [value for value in (old, new) if value is not ABSENT]
    if all(isinstance(value, dict) for value in given):
        return ({} if old is ABSENT else old), ({} if new is ABSENT else new)
    if all(isinstance(v, list) and all(isinstance(i, dict | list) for i in v) for v in given):
        return _by_name(old), _by_name(new)
    return None


def _by_name(items: Any) -> dict[str, Any]:
    named, seen = {}, Counter[str]()
    for item in () if items is ABSENT else items:
        name = item.get("name") if isinstance(item, dict) else None
        name = str(name or json.dumps(item, sort_keys=True, ensure_ascii=False))
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name} ({seen[name]})"] = item
    return named


def _leaves(old: Any, new: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    if old == new:
        return
    if (entries := _entries(old, new)) is None:
        yield path
        return
    listed = isinstance(old, list) or isinstance(new, list)
    for key in entries[1] | entries[0]:
        before, after = (side.get(key, ABSENT) for side in entries)
        if listed and ABSENT in (before, after):
            yield (*path, key)
        else:
            yield from _leaves(before, after, (*path, key))


def walk(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Every key and listed thing, with its value."""
    for key, inner in (_entries(value, ABSENT) or ({}, {}))[0].items():
        yield (*path, key), inner
        if not isinstance(value, list):
            yield from walk(inner, (*path, key))


def with_value(holder: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    entries = dict(holder) if isinstance(holder, dict) else _by_name(holder)
    entries[path[0]] = with_value(entries.get(path[0], {}), path[1:], value)
    kept = {key: inner for key, inner in entries.items() if inner is not ABSENT}
    return kept if isinstance(holder, dict) else list(kept.values())


def with_changes(old: Any, new: Any, chosen: Collection[KeyPath], path: KeyPath = ()) -> Any:
    """`old`, with what `new` has at the chosen paths."""
    if path in chosen:
        return new
    entries = _entries(old, new)
    if entries is None or not any(each[: len(path)] == path for each in chosen):
        return old
    was, now = entries
    merged = {
        key: with_changes(was.get(key, ABSENT), now.get(key, ABSENT), chosen, (*path, key))
        for key in was | now
    }
    kept = {key: value for key, value in merged.items() if value is not ABSENT}
    return list(kept.values()) if isinstance(old, list) or isinstance(new, list) else kept


def changes_between(
    old: Document, new: Document, is_valid: Callable[[Document], bool]
) -> list[KeyPath]:
    """Keys that make no sense apart, such as those of a new kind of unit, are one change."""
    paths = list(_leaves(old, new))
    for path in list(paths):
        while path in paths and len(path) > 1:
            others = [other for other in paths if other != path]
            if all(is_valid(with_changes(old, new, part)) for part in ([path], others)):
                break
            path = path[:-1]
            paths = [path, *(other for other in paths if other[: len(path)] != path)]
    return sorted(paths)
