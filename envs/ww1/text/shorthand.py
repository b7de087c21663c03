"""Moves as players jot them down: "Budapest -> Serbia: 12 inf", "all from Kiel to Ruhr"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.board import PLACES, kinds_of
from petrograd.envs.ww1.text.unit_lists import (
    ALL_OF,
    SHIP,
    read_groups,
    read_list,
    starts_with_units,
)

_ROUTE = re.compile(r"(?P<from>from )?(?P<start>.+?) (?:to|into) (?P<end>.+)", re.I)
_BEFORE_UNITS = re.compile(r" ?: ?| with ", re.I)


def is_a_move(r: Record, text: str) -> bool:
    """Whether words without a verb are a move, and not an order with a mistyped verb."""
    if not (route := _ROUTE.fullmatch(text)):
        return False
    origin, _ = _place_and_units(r, route["start"])
    return bool(
        route["from"] or starts_with_units(text) or _is_place(origin) or ":" in route["end"]
    )


def longhand(r: Record, move: str) -> str:
    """What follows the verb, as "UNITS from PLACE to PLACE". Anything else is left as it is."""
    route = _ROUTE.fullmatch(move)
    if not route or " from " in move.lower():
        return move
    start, (target, units) = route["start"], _place_and_units(r, route["end"])
    if units or route["from"]:
        return f"{units or 'all'} from {start} to {target}"
    if (
        re.fullmatch(r"(?:ship|#)[ #\d]*", start, re.I)
        or start in kinds_of(r)
        or _is_units(r, start)
    ):
        return move
    origin, units = _units_and_place(r, start) or _place_and_units(r, start)
    if starts_with_units(origin) and not _is_place(origin):
        return move
    return f"{units or 'all'} from {origin} to {target}"


def _units_and_place(r: Record, text: str) -> tuple[str, str] | None:
    """The place and the units in "2 inf Kiel". A mistyped place is left for its own refusal."""
    splits = [(place, units) for units, place in _cuts(text) if _is_units(r, units)]
    return next((split for split in splits if _is_place(split[0])), splits[-1] if splits else None)


def _place_and_units(r: Record, text: str) -> tuple[str, str]:
    """Those in "Kiel: 2 inf" or "Kiel 2 inf". There may be no units."""
    place, *units = _BEFORE_UNITS.split(text, maxsplit=1)
    if units:
        return place, units[0]
    splits = (split for split in _cuts(text) if _is_place(split[0]) and _is_units(r, split[1]))
    return next(splits, (text, ""))


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    return ((text[: gap.start()], text[gap.end() :]) for gap in re.finditer(" ", text))


def _is_place(text: str) -> bool:
    return bool(PLACES.fitting(text) or re.fullmatch(SHIP, text, re.I))


def _is_units(r: Record, text: str) -> bool:
    with suppress(InputError):
        items = (ALL_OF.sub(lambda each: f"1 {each[1] or 'infantry'}", i) for i in read_list(text))
        return bool(read_groups(r, ", ".join(items)))
    return False
