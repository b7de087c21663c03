"""Writing an edited scenario into the file that it came from. What did not change stays as typed.

`before` is what a part of the file means, spelt properly, and `after` what it is to mean. `was`
gives, for each entry of a section, its name or its index in the file, or None if it is new.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, Key

from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white.scenario.schema import Objective, Piece, Scenario, Terrain
from petrograd.web.red_and_white.editor.toml_lines import KeyPath, Line, inline, split, written

Was = Sequence[str | int | None]

_SECTIONS = ("objectives", "red", "white", "tables")  # a new one gets a header
_ALIASES = {
    alias: key
    for form in (Scenario, Terrain, Objective, Piece)
    for alias, key in form.key_aliases.items()
}
_GAP = re.compile(r"(?:[\s,]|#.*)*")  # between the entries of an array


def rewritten(source: str, before: Document, after: Document, was: Mapping[str, Was]) -> str:
    old, ending = split(tomlkit.parse(source.removesuffix("\n") + "\n" if source else ""))
    new = _table(old, (), before, after, was, headed=_SECTIONS)
    # A comment above a deleted line may head a whole group, so it passes to the next line.
    kept, waiting = set(new), ""
    for line in old:
        if line in kept:
            line.above, waiting = waiting + line.above, ""
        elif "#" in line.above:
            waiting += line.above.rstrip(" \t")
    return "".join(line.above + line.text + line.after for line in new) + waiting + ending


def _same(before: Any, after: Any) -> bool:
    """The order of battle counts."""
    return bool(before == after and (not isinstance(after, dict) or [*before] == [*after]))


def _table(
    lines: list[Line],
    path: KeyPath,
    before: Document,
    after: Document,
    was: Mapping[str, Was] | Was | None,
    headed: Sequence[str] = (),
) -> list[Line]:
    """Revise the lines under `path`. With a list for `was`, its keys are names, in their order."""
    depth = len(path)
    header = [line for line in lines if len(line.path) == depth]
    inner = [line for line in lines if len(line.path) > depth]
    groups = _by_key(inner, depth, [*before, *after])
    bases = [line.base for line in inner if line.value is not None and line.base <= depth]
    base = depth if header else min(bases, default=depth)
    headless = bool(path and not header and not bases)

    def entry(key: str, old: Any, below: Was | None, with_header: bool) -> list[Line]:
        group = groups.pop(old, [])
        if key != old:
            _rename(group, depth, key)
        if old in before and _same(before[old], after[key]) and not (below and group):
            return group
        if group and (
            revised := _entry(group, group[0].path[: depth + 1], before.get(old), after[key], below)
        ):
            return revised
        return _with_comments_of(
            group, _new_lines((*path, tomlkit.key(key)), after[key], base, with_header)
        )

    if isinstance(was, Sequence):
        body, with_header = [], headless
        for key, old in zip(after, was, strict=True):
            group = entry(key, old if old in groups else None, None, with_header)
            if with_header and group[0].value is not None:  # or it would fall under that header
                group = _with_comments_of(
                    group, _new_lines((*path, tomlkit.key(key)), after[key], 0, True)
                )
            with_header |= any(line.value is None for line in group)
            body += group
    else:
        body = inner
        for key in [*after, *(key for key in before if key not in after)]:
            group = groups.get(key, [])
            revised = entry(key, key, (was or {}).get(key), key in headed) if key in after else []
            if revised != group:
                at = body.index(group[0]) if group else len(body)
                body = body[:at] + revised + [line for line in body[at:] if line not in group]
    own = [line for line in body if line.value is not None and line.base <= depth]
    if own and headless:
        header = [Line(path, above="\n")]
    return header + own + [line for line in body if line not in own]


def _by_key(lines: list[Line], depth: int, keys: list[str]) -> dict[Any, list[Line]]:
    """Lines by the next part of their path, spelt properly."""
    names, groups = Names("key", dict.fromkeys(keys), _ALIASES), dict[Any, list[Line]]()
    for line in lines:
        part = line.path[depth]
        key = " ".join(part.key.split()) if isinstance(part, Key) else part
        proper = names.proper(key) if key not in keys and key in names else key
        groups.setdefault(proper, []).append(line)
    return groups


def _rename(lines: list[Line], depth: int, name: str) -> None:
    for line in lines:
        line.path = (*line.path[:depth], tomlkit.key(name), *line.path[depth + 1 :])


def _entry(
    lines: list[Line], path: KeyPath, before: Any, after: Any, was: Was | None
) -> list[Line]:
    """Revise one key's lines. None are given if it has to be written anew."""
    first, depth = lines[0], len(path)
    if len(first.path) == depth and first.value is not None:
        first.value = _value(first.value, before, after, was)
        return lines
    if isinstance(before, dict) and isinstance(after, dict):
        return _table(lines, path, before, after, was)
    if not any(isinstance(part, int) for part in first.path[depth : depth + 1]):
        return lines if _same(before, after) else []
    groups, revised = _by_key(lines, depth, []), []
    for old, item in zip(was or _pairing(before, after), after, strict=True):
        if group := groups.pop(old, None):
            revised += _table(group, (*path, int(old or 0)), before[old], item, None)
        else:
            revised += _new_lines((*path, 0), item, 0, True)
    return revised


def _new_lines(path: KeyPath, value: Any, base: int, with_header: bool) -> list[Line]:
    if with_header and isinstance(value, dict):
        pairs = (Line((*path, tomlkit.key(key)), written(value[key]), len(path)) for key in value)
        return [Line(path, above="\n"), *pairs]
    text = _value("[]", None, value) if isinstance(value, list) else written(value)
    return [Line(path, text, base, above="\n" * ("\n" in text))]


def _with_comments_of(old: list[Line], new: list[Line]) -> list[Line]:
    """Lines that replace others take their comments."""
    if old:
        comments = "".join(line.after.lstrip() for line in old[1:])
        new[0].above, old[0].above = old[0].above or new[0].above, ""
        new[0].after = old[0].after + comments
    return new


def _value(text: str, before: Any, after: Any, was: Was | None = None) -> str:
    if _same(before, after) and not was:
        return text
    item = tomlkit.value(text)
    if isinstance(item, Array) and isinstance(after, list):
        before = before or []
        return _array(item, before, after, was or _pairing(before, after))
    if not (isinstance(item, InlineTable) and isinstance(before, dict) and isinstance(after, dict)):
        return text if _same(before, after) else written(after)
    old = split(item.value)[0]
    texts = [line.text for line in old]
    new = _table(old, (), before, after, was)
    return text if [line.text for line in new] == texts else inline(new)


def _pairing(before: list[Any], after: list[Any]) -> Was:
    if len(before) == len(after):
        return range(len(after))
    return [before.index(each) if each in before else None for each in after]


def _array(array: Array, before: list[Any], after: list[Any], was: Was) -> str:
    texts, gaps, rest = (
        [tomlkit.item(each).as_string() for each in array],
        [],
        array.as_string()[1:],
    )
    for text in (*texts, "]"):
        gaps += _GAP.findall(rest)[:1]
        rest = rest[len(gaps[-1]) + len(text) :]
    unused: dict[Any, int] = {n: n for n in range(min(len(texts), len(before)))}
    olds = [unused.pop(old, None) for old in was]
    entries = [
        written(each) if n is None else _value(texts[n], before[n], each)
        for n, each in zip(olds, after, strict=True)
    ]
    if olds == list(range(len(texts))):
        return "[" + "".join(map(str.__add__, gaps, [*entries, "]"]))
    if "\n" not in "".join(gaps) and not any(isinstance(each, dict) for each in after):
        return f"[{', '.join(entries)}]"
    # A gap holds the comment after one entry, and then the lines above the next.
    comments = [re.sub(r"^[^#]*?(?=[ \t]*#|$)", "", gap.partition("\n")[0]) for gap in gaps]
    above = ["".join(re.findall(r"(?m)^[ \t]*(?:#.*)?\n", gap.partition("\n")[2])) for gap in gaps]
    for n in unused:
        above[n + 1] = above[n] * ("#" in above[n]) + above[n + 1]
    indent = gaps[0].rpartition("\n")[2] if texts and "\n" in gaps[0] else "    "
    rows = [
        f"{indent}{entry},\n" if n is None else f"{above[n]}{indent}{entry},{comments[n + 1]}\n"
        for n, entry in zip(olds, entries, strict=True)
    ]
    closing = re.findall(r"\n([ \t]*)\Z", gaps[-1])
    return "".join([f"[{comments[0]}\n", *rows, above[-1], *closing, "]"])
