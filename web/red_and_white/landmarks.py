"""Places on a real table, in inches from things that a player can see on it."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white.analysis.sandbox import Point
from petrograd.web.red_and_white.wording import compass

_NAMED = ("hill", "woods", "buildings", "trench", "breastwork", "wire")


class Feature(NamedTuple):
    name: str  # in a sentence
    label: str
    form: Document


def quarter_inches(distance: float) -> str:
    """A distance to the nearest quarter inch, as a tape measure shows it."""
    whole, quarters = divmod(round(abs(distance) * 4), 4)
    return f'{whole if whole or not quarters else ""}{("", "¼", "½", "¾")[quarters]}"'


def _corners(area: list[float], of: str) -> dict[str, Point]:
    west, south, east, north = area
    return {
        f"the {row}-{column} corner of {of}": (x, y)
        for row, y in (("south", south), ("north", north))
        for column, x in (("west", west), ("east", east))
    }


class Landmarks:
    def __init__(self, setup: Setup) -> None:
        r, document = setup.rules[0], setup.document
        self._size = float(r.width), float(r.depth)
        features = [item for item in document.get("terrain", ()) if item["kind"] in _NAMED]
        self.features = list(_named(features))
        self._points = {
            name: tuple(aim["at"]) for name, aim in document.get("objectives", {}).items()
        }
        for name, _, feature in self.features:
            self._points |= _corners(feature["area"], name)
        self._table_corners = _corners([0, 0, *self._size], "the table")
        self._points |= self._table_corners

    def labels(self) -> list[Document]:
        return [{"name": label, "area": feature["area"]} for _, label, feature in self.features]

    def locate(self, at: Point) -> str:
        """A point from its nearest landmark, and from the nearer edges as a check."""
        name, (x, y) = min(self._points.items(), key=lambda item: math.dist(item[1], at))
        legs = ((at[0] - x, "east", "west"), (at[1] - y, "north", "south"))
        offsets = [f"{quarter_inches(way)} {on if way > 0 else back}" for way, on, back in legs
                   if round(way * 4)]  # fmt: skip
        words = f"{' and '.join(offsets)} of {name}" if offsets else name
        return words if name in self._table_corners else f"{words} ({self.from_edges(at)})"

    def from_edges(self, at: Point) -> str:
        x, column = min((at[0], "west"), (self._size[0] - at[0], "east"))
        y, row = min((at[1], "south"), (self._size[1] - at[1], "north"))
        return f"{quarter_inches(x)} from the {column} edge, {quarter_inches(y)} from the {row}"


def _named(features: list[Document]) -> Iterator[Feature]:
    """By kind if that is enough, or else by its side of its like, or else by number."""
    numbers = Counter[str]()
    for feature in features:
        kind = feature["kind"]
        numbers[kind] += 1
        like = [_centre(other) for other in features if other["kind"] == kind]
        x, y = (sum(axis) / len(like) for axis in zip(*like, strict=True))
        sides = [compass(at[0] - x, at[1] - y) for at in like]
        if len(set(sides)) < len(sides):
            yield Feature(f"{kind} {numbers[kind]}", f"{kind} {numbers[kind]}", feature)
        else:
            label = kind if len(like) == 1 else f"{sides[numbers[kind] - 1]} {kind}"
            yield Feature(f"the {label}", label, feature)


def _centre(feature: Document) -> Point:
    west, south, east, north = feature["area"]
    return (west + east) / 2, (south + north) / 2
