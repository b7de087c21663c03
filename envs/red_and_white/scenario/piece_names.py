"""The names of a scenario's pieces, in the order of their numbers."""

import re
from functools import lru_cache

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.names import Names, normalized, quoted
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k

MAX_NAME = 40


class PieceNames(Names):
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
        vars(self).update(vars(known))

    def checked(self, p: int) -> int:
        if p >= len(self):
            raise InputError(f"there is no piece number {p}")
        return p


@lru_cache(maxsize=32)
def _indexed(groups: tuple[tuple[str, ...], ...]) -> tuple[Names, tuple[str, ...]]:
    """Every order and every line of a log needs these, and indexing the names is slow."""
    stems = [side[0].upper() + mark for mark in ("", "L") for side in k.SIDES]
    names = {
        f"{stem}{n}": name
        for stem, group in zip(stems, groups, strict=True)
        for n, name in enumerate(group, 1)
    }
    return Names("unit", names.values(), names), tuple(names)


def check_names(document: Document, piece_names: PieceNames) -> None:
    """Each piece and objective needs a name that an order can tell from every other."""
    seen: dict[str, str] = {}
    own_tags = dict(zip(piece_names.names, map(normalized, piece_names.tags), strict=True))
    for key in (*k.SIDES, "objectives"):
        for name in document.get(key, ()):
            bare = normalized(name)
            if len(name) > MAX_NAME or not name.isprintable() or not any(map(str.isalpha, name)):
                raise InputError(f"{quoted(name)} is no name; use a letter, and at most "
                                 f"{MAX_NAME} characters", [key])  # fmt: skip
            if bare in seen:
                raise InputError(f"the name is used twice, here and at {seen[bare]}", [key, name])
            if bare in ("none", "null"):
                raise InputError("this word stands for no value; use another name", [key, name])
            if re.fullmatch(r"[rw]l?\d+", bare) and bare != own_tags.get(name):
                raise InputError("it reads as another's tag; use another name", [key, name])
            seen[bare] = f"{key}.{name}"


def spell_mentions(document: Document, piece_names: PieceNames) -> None:
    """Where one piece names another, use its proper name: a tag shifts when the list changes."""
    for piece in (piece for side in k.SIDES for piece in document[side].values()):
        for holder, key in (
            (piece, "aboard"),
            (piece, "attached_to"),
            (piece.get("repair") or {}, "by"),
            (piece.get("charge") or {}, "defender"),
        ):
            if holder.get(key) and holder[key] in piece_names:
                holder[key] = piece_names.proper(holder[key])
