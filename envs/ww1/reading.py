"""Reading a force as people type it: "6 infantry, 2 artillery and a loaded transport"."""

import re
from typing import NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.ww1.board import KINDS
from petrograd.envs.ww1.form import MAX_TYPED_UNITS
from petrograd.envs.ww1.terms import BATTLESHIP, N_KINDS, TRANSPORT

_ITEM = re.compile(
    r"(?:(\d{1,30})\s*(?:x\s+)?|(an?|one)\s+)?(?:(empty|loaded|damaged|undamaged)\s+)?(\D.*)", re.I
)
_SEPARATOR = re.compile(r"(?:\s*(?:[,;+&]|\band\b)\s*)+", re.I)
_MISSING_COMMA = re.compile(r"(?<=[a-z])\s+(?=\d)", re.I)
_STATES = {"empty": TRANSPORT, "loaded": TRANSPORT, "damaged": BATTLESHIP, "undamaged": BATTLESHIP}


class Group(NamedTuple):
    number: int
    kind: int
    state: str | None  # of a ship, where it was given


def read_list(text: str) -> list[str]:
    return _SEPARATOR.split(text.strip(" ,"))


def read_groups(text: str) -> list[Group]:
    groups = []
    for item in read_list(_MISSING_COMMA.sub(", ", text)):
        match = _ITEM.fullmatch(item.strip())
        if not match or not (match[1] or match[2]):
            raise InputError(f"cannot read {item!r}: write units as in '6 infantry, 2 artillery'")
        number, state = int(match[1]) if match[1] else 1, match[3] and match[3].lower()
        kind = KINDS.index(match[4])
        if number > MAX_TYPED_UNITS:
            raise InputError(f"{item!r}: at most {MAX_TYPED_UNITS:,} units can be named at once")
        if state and _STATES[state] != kind:
            raise InputError(f"{item!r}: only a {KINDS[_STATES[state]]} can be {state}")
        groups.append(Group(number, kind, state))
    if not any(group.number for group in groups):
        raise InputError(f"{text!r} names no units")
    return groups


def read_units(text: str) -> list[int]:
    """How many of each kind."""
    counts = [0] * N_KINDS
    for group in read_groups(text):
        counts[group.kind] += group.number
    return counts
