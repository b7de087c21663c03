"""Reading a force as people type it: "6 infantry, 2 artillery and a loaded transport"."""

import re
import unicodedata
from typing import NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.names import shown
from petrograd.envs.ww1.board import KINDS
from petrograd.envs.ww1.form import MAX_TYPED_UNITS
from petrograd.envs.ww1.terms import BATTLESHIP, N_KINDS, TRANSPORT

_MAX_LENGTH = 1000
_NUMBERS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        "one two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        start=1,
    )
}
_STATES = {"empty": TRANSPORT, "loaded": TRANSPORT, "damaged": BATTLESHIP, "undamaged": BATTLESHIP}
_UNIT = rf"(?:(?P<state>{'|'.join(_STATES)}) )?(?P<kind>[^\W\d_]\D*?)"
_COUNT_FIRST = re.compile(rf"(?P<count>\d+|(?:{'|'.join(_NUMBERS)})(?= )) ?(?:[x*] ?)?{_UNIT}")
_COUNT_LAST = re.compile(rf"{_UNIT} ?[x*:] ?(?P<count>\d+)")
_SEPARATOR = re.compile(r"(?: ?(?:[,;+&/]|\band\b) ?)+", re.I)
_MISSING_COMMA = re.compile(r"(?<=[a-wyz.]) ?(?=\d+ ?[a-z])(?<!\d\.)")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+")
_MARKS = str.maketrans(
    dict.fromkeys('"\u201c\u201d\u2018\u2019\u200b\ufeff', "")
    | {"\N{MULTIPLICATION SIGN}": "x", "\N{RIGHTWARDS ARROW}": "->"}
)


class Group(NamedTuple):
    number: int
    kind: int
    state: str | None  # of a ship, where it was given


def tidied(text: str) -> str:
    """Text without quotes, odd spaces and closing punctuation."""
    words = unicodedata.normalize("NFKC", text).translate(_MARKS).split()
    return " ".join(words).strip("' ").rstrip(".!,; ")


def read_list(text: str) -> list[str]:
    return _SEPARATOR.split(text.strip(" ,"))


def read_groups(text: str) -> list[Group]:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"a list of units has at most {_MAX_LENGTH:,} characters")
    words = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), tidied(text).lower())
    groups = [_group(item) for item in read_list(_MISSING_COMMA.sub(", ", words))]
    if not any(group.number for group in groups):
        raise InputError(f"{shown(text)} names no units")
    return groups


def _group(item: str) -> Group:
    match = _COUNT_FIRST.fullmatch(item) or _COUNT_LAST.fullmatch(item)
    if not match:
        raise InputError(
            f"cannot read {shown(item)}: write units as in '6 infantry, 2 artillery', "
            "each with a whole number"
        )
    number = _NUMBERS.get(match["count"]) or int(match["count"])
    kind, state = KINDS.index(match["kind"]), match["state"]
    if number > MAX_TYPED_UNITS:
        raise InputError(f"{shown(item)}: at most {MAX_TYPED_UNITS:,} units can be named at once")
    if state and _STATES[state] != kind:
        raise InputError(f"{shown(item)}: only a {KINDS[_STATES[state]]} can be {state}")
    return Group(number, kind, state)


def read_units(text: str) -> list[int]:
    """How many of each kind, where the state of a ship means nothing."""
    counts = [0] * N_KINDS
    for number, kind, state in read_groups(text):
        if state:
            raise InputError(f"{state!r} means nothing here; leave it out")
        counts[kind] += number
    return counts
