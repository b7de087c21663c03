"""Changing a document by dotted keys, as `--set treasury.germany=47` does."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from petrograd.envs.core.errors import InputError, MissingKey
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.io.syntax import MAX_DEPTH, check_size
from petrograd.envs.core.names import Layered, Names, merged, normalized, quoted
from petrograd.envs.core.spec import Document

_TOP = 1_000  # a layer above those of any files
_PART = re.compile(r"""\s*(?:["'\u201c\u2018](.*?)["'\u201d\u2019]\s*|([^.]*))(?:\.|$)""")


def key_parts(key: object) -> list[str]:
    """The names in a dotted key. One in quotes may hold dots."""
    if not isinstance(key, str) or key.count(".") >= MAX_DEPTH or len(key) > 1000:
        raise InputError(f"expected a dotted key such as treasury.germany, not {quoted(key)}")
    parts = [(match[1] or match[2] or "").strip() for match in _PART.finditer(key) if match[0]]
    if not parts or not all(parts) or key.endswith("."):
        raise InputError(f"{quoted(key)}: a name is missing from this key")
    return parts


def apply_overrides(document: Document, changes: Mapping[str, Any]) -> Document:
    """`document` with each dotted key set. A number in a key picks from a list, counting from 1."""
    check_size(dict(changes))
    done: dict[tuple[str, ...], str] = {}  # every start of a key that is set -> that key
    for key, value in changes.items():
        parts = key_parts(key)
        path = tuple(map(normalized, parts))
        if path in done:
            raise InputError(f"{key}: this would undo the change to {done[path]}")
        done |= {path[:length]: key for length in range(1, len(path) + 1)}
        with error_context(key):
            document = _with(document, parts, value)
    return document


def differing(value: Any, usual: Any, key: str = "") -> Iterator[str]:
    """A line for each dotted key of a document whose value is not the usual one."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from differing(inner, (usual or {}).get(name), f"{key}.{name}".lstrip("."))
    elif value != usual:
        now, before = (_as_typed(each) for each in (value, usual))
        yield f"{key} = {now}" + f", in place of {before}" * (usual not in (None, []))


def _as_typed(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def blame_misspelt_name(
    document: Document, changes: Mapping[str, Any], error: MissingKey
) -> InputError:
    """A change to a misspelt name makes a new table, which the form then finds incomplete."""
    for key in changes:
        table: Any = document
        for part in key_parts(key)[:-1]:
            if not isinstance(table, Mapping):
                break
            names = Names("name", map(str, table))
            if part in error.key[:-1] and Layered(table).spelling(part) not in table:
                return InputError(names.refusal(part), [key])
            table = table.get(names.proper(part)) if part in names else None
    return error


def _with(holder: Any, parts: list[str], value: Any) -> Any:
    if not parts:
        return merged(holder, value)
    part, *rest = parts
    if isinstance(holder, Mapping | None):
        table = Layered(holder or {})
        key = table.spelling(part)
        table[key], table.layers[key] = _with(table.get(key), rest, value), _TOP
        return table
    if not isinstance(holder, list | tuple):
        raise InputError(f"{part!r} is below a key that holds a single value")
    if not part.isdecimal() or not 1 <= int(part) <= len(holder):
        raise InputError(f"{part!r} should be a number from 1 to {len(holder)}")
    index = int(part) - 1
    entry = _with(holder[index], rest, value) if rest else value
    return [*holder[:index], entry, *holder[index + 1 :]]
