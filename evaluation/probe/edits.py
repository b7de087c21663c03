"""The changes that the probe tries. They follow from the shape of a scenario, whatever its keys."""

import json
from collections import defaultdict
from collections.abc import Iterator
from statistics import median_low
from typing import Any, NamedTuple

from petrograd.envs.core.spec import Document
from petrograd.evaluation.key_text import is_number, key_words
from petrograd.evaluation.probe.scenario_changes import ABSENT, KeyPath, walk, with_value

# Many changes even out a lopsided game. These weights prefer one that makes it more ordinary.
_TO_PEERS, _LEFT_OUT, _ARBITRARY = 1.0, 0.85, 0.6
_NO_RULES = ("game", "version", "edition", "title", "about")


class Edit(NamedTuple):
    scenario: Document
    path: KeyPath
    old: Any
    new: Any
    weight: float = _LEFT_OUT

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def document(self) -> Document:
        return dict(with_value(self.scenario, self.path, self.new))

    @property
    def words(self) -> str:
        name = key_words(self.key)
        if self.new is ABSENT and isinstance(self.old, dict | list):
            return f"without {name}"
        if self.new is ABSENT:
            return f"with {name} at its default in place of {_shown(self.old)}"
        if self.old is ABSENT:
            return f"with {name} put back"
        return f"with {name} at {_shown(self.new)} in place of {_shown(self.old)}"

    def steps(self) -> list["Edit"]:
        """Smaller changes of the same kind, the smallest first, and then this one."""
        if not (is_number(self.old) and is_number(self.new)):
            return [self]
        values = (round(self.old + (self.new - self.old) * part / 4) for part in range(1, 5))
        return [self._replace(new=value) for value in dict.fromkeys(values) if value != self.old]


def is_rule(path: KeyPath) -> bool:
    return path[0] not in _NO_RULES


def edits_of(written: Document, whole: Document) -> list[Edit]:
    """The likeliest first. `whole` is the scenario with its defaults spelt out."""
    left_out = [
        Edit(written, path, value, ABSENT)
        for path, value in walk(written)
        if len(path) > 1 or not isinstance(value, dict | list)
    ]
    found = [edit for edit in (*left_out, *_other_values(whole)) if is_rule(edit.path)]
    return sorted(found, key=lambda edit: (-edit.weight, len(edit.path)))


def _other_values(whole: Document) -> Iterator[Edit]:
    values = dict(walk(whole))
    numbers = {path: value for path, value in values.items() if is_number(value)}
    usual = _usual(numbers)
    for path, value in numbers.items():
        peer = usual.get(path, value)
        odd = abs(value - peer) >= 2 and not peer / 2 < value < peer * 2
        if odd:
            yield Edit(whole, path, value, peer, _TO_PEERS)
        for other in dict.fromkeys((int(value / 2), 2 * value or 1)):
            if other != value and not (odd and other == peer):
                yield Edit(whole, path, value, other, _ARBITRARY)
    for path, value in values.items():
        if isinstance(value, bool):
            yield Edit(whole, path, value, not value, _ARBITRARY)


def _usual(numbers: dict[KeyPath, float]) -> dict[KeyPath, float]:
    """The middle of a key's peers: the same key of two or more other things in the same table."""
    groups = defaultdict[KeyPath, list[KeyPath]](list)
    for path in numbers:
        if len(path) > 2:
            groups[(*path[:-2], path[-1])].append(path)
    return {
        path: median_low(numbers[other] for other in group if other != path)
        for group in groups.values()
        if len(group) > 2
        for path in group
    }


def _shown(value: Any) -> str:
    return f"{value:g}" if is_number(value) else json.dumps(value, ensure_ascii=False)
