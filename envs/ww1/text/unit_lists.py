"""Reading forces and names as people type them: "6 inf, 2 art and a loaded transport", "Meso"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names, quoted
from petrograd.envs.ww1.board import PLACES, POWERS, SIDES, kinds_of
from petrograd.envs.ww1.constants import N_KINDS
from petrograd.envs.ww1.scenario.schema import MAX_TYPED_UNITS

SHIP = r"(?:ship ?#?|#)\d{1,9}"
ALL_OF = re.compile(r"^(?:everything|all(?: of)?(?: the| my)?(?: units| ships| (.+))?)$", re.I)

_MAX_LENGTH = 1000
_NUMBERS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        "one two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        start=1,
    )
}
# The state of a ship -> the ability that it needs.
_STATES = dict.fromkeys(("empty", "loaded"), "carries")
_STATES |= dict.fromkeys(("damaged", "undamaged"), "absorbs_hit")
_UNIT = rf"(?:(?P<state>{'|'.join(_STATES)}) )?(?P<kind>[^\W\d_]\D*?)"
_COUNT_FIRST = re.compile(rf"(?P<count>\d+|(?:{'|'.join(_NUMBERS)})(?= )) ?(?:[x*] ?)?{_UNIT}")
_ANY_NUMBER = re.compile(_UNIT)
_COUNT_LAST = re.compile(rf"{_UNIT} ?[x*:] ?(?P<count>\d+)")
_SEPARATOR = re.compile(r"(?: ?(?:[,;+&/]|\band\b) ?)+", re.I)
_MISSING_COMMA = re.compile(r"(?<=[a-wyz.]) ?(?=\d+ ?[a-z])(?<!\d\.)")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+")
_MARKS = str.maketrans(
    dict.fromkeys('"\u201c\u201d\u2018\u2019\u200b\ufeff', "") | {"\N{MULTIPLICATION SIGN}": "x"}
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


def read_place(text: str, among: Names = PLACES) -> int:
    """A power's name is never the start of a place's: UK is not Ukraine."""
    if text in POWERS and text not in among:
        raise InputError(f"{quoted(text)} is a power; name a {among.what}")
    return among.completed(text)


def read_power(text: str) -> int:
    if text in SIDES:
        raise InputError(f"{quoted(text)} is a side; name one of its powers")
    return POWERS.completed(text)


def starts_with_units(text: str) -> bool:
    word = text.lower().partition(" ")[0]
    return word[:1].isdecimal() or word in (*_NUMBERS, "all", "everything")


def counted(r: Record, text: str, stock: Iterable[Group]) -> str:
    """A list of units, with the numbers in `stock` in place of "all" or "all infantry"."""
    items = read_list(text)
    if not any(map(ALL_OF.match, items)):
        return text
    numbers: Counter[tuple[int, str | None]] = Counter()
    for number, kind, state in stock:
        numbers[kind, state] += number
    return ", ".join(_all_of(r, item, +numbers) if ALL_OF.match(item) else item for item in items)


def _all_of(r: Record, item: str, numbers: Counter[tuple[int, str | None]]) -> str:
    if words := ALL_OF.sub(r"\1", item).lower():
        if not _ANY_NUMBER.fullmatch(words):
            raise InputError(f"cannot read {quoted(item)}: write 'all', or as in 'all infantry'")
        _, kind, state = _group(r, f"1 {words}")
        wanted = [key for key in numbers if key[0] == kind and state in (None, key[1])]
    else:
        wanted = list(numbers)
    if not wanted:
        raise InputError(f"{quoted(item)} names no units: the power has none there that can go")
    return ", ".join(
        " ".join(filter(None, (str(numbers[k, s]), s, kinds_of(r)[k]))) for k, s in wanted
    )


def read_groups(r: Record, text: str) -> list[Group]:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"a list of units has at most {_MAX_LENGTH:,} characters")
    words = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), tidied(text).lower())
    groups = [_group(r, item or words) for item in read_list(_MISSING_COMMA.sub(", ", words))]
    if not any(group.number for group in groups):
        raise InputError(f"{quoted(text)} names no units")
    return groups


def _group(r: Record, item: str) -> Group:
    match = _COUNT_FIRST.fullmatch(item) or _COUNT_LAST.fullmatch(item)
    if not match:
        raise InputError(
            f"cannot read {quoted(item)}: write units as in '6 infantry, 2 artillery', "
            "each with a whole number"
        )
    number = _NUMBERS.get(match["count"]) or int(match["count"])
    kind, state = kinds_of(r).completed(match["kind"]), match["state"]
    if number > MAX_TYPED_UNITS:
        raise InputError(f"{quoted(item)}: at most {MAX_TYPED_UNITS:,} units can be named at once")
    if state and not (able := r[_STATES[state]] * r.is_ship)[kind]:
        names = " or ".join(kinds_of(r)[each] for each in able.nonzero()[0])
        raise InputError(
            f"{quoted(item)}: {f'only a {names}' if names else 'no ship'} can be {state}"
        )
    return Group(number, kind, state)


def read_units(r: Record, text: str) -> list[int]:
    """How many of each kind, where the state of a ship means nothing."""
    counts = [0] * N_KINDS
    for number, kind, state in read_groups(r, text):
        if state:
            raise InputError(f"{state!r} means nothing here; leave it out")
        counts[kind] += number
    return counts
