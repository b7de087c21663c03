"""Lengths and points, as people write them."""

import re

MAX_INCHES = 1000

_LONGEST = 1000  # characters
_MARKS = '"\u201c\u201d\u2033'  # straight and curly quotes, and the double prime
_LENGTH = re.compile(
    rf"(-?(?:\d+(?:\.\d*)?|\.\d+))(?: ?(?:[{_MARKS}]|''|\u2019\u2019|in(?:ch(?:es)?)?\b))?"
)
_SEPARATOR = re.compile(r" ?(?:[,;x\u00d7 ]|by) ?")


def numbers_in(text: str) -> list[float]:
    """The inches in `12`, `(24, 3.5")` or `48 x 36 in`. Any other text, even `+6`, holds none."""
    if len(text) > _LONGEST:
        return []
    bare = " ".join(text.casefold().split()).strip(f"()[] {_MARKS}")
    parts = _LENGTH.split(bare)
    if parts[0] or parts[-1] or not all(map(_SEPARATOR.fullmatch, parts[2:-1:2])):
        return []
    return [float(number) for number in parts[1::2]]
