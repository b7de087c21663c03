"""The names of a scenario's pieces, in the order of their numbers."""

from functools import lru_cache

from petrograd.envs.core.forms import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import kinds as k


class Roster(Names):
    """A piece answers to its name, and to a tag: R1, R2... for units and RL1... for leaders."""

    def __init__(self, document: Document) -> None:
        groups = tuple(
            tuple(
                name
                for name, piece in document[side].items()
                if (piece["type"] == "leader") == leaders
            )
            for leaders in (False, True)
            for side in k.SIDES
        )
        known, self.tags = _indexed(groups)
        self.what, self.names, self._indices = known.what, known.names, known._indices


@lru_cache(maxsize=32)
def _indexed(groups: tuple[tuple[str, ...], ...]) -> tuple[Names, tuple[str, ...]]:
    """Every order and every line of a log needs a roster, and indexing the names is slow."""
    stems = [side[0].upper() + mark for mark in ("", "L") for side in k.SIDES]
    names = {
        f"{stem}{n}": name
        for stem, group in zip(stems, groups, strict=True)
        for n, name in enumerate(group, 1)
    }
    return Names("unit", names.values(), names), tuple(names)
