"""Places on a real table, in inches from things that a player can see on it."""

import math
from collections import Counter

from petrograd.envs.core.spec import Document, Setup
from petrograd.web.red_and_white.wording import Point, compass

_NAMED = ("hill", "woods", "buildings", "trench", "breastwork", "wire")


def tape(distance: float) -> str:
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
        self.features = dict(zip(self._names(features), features, strict=True))
        self._points = {
            name: tuple(aim["at"]) for name, aim in document.get("objectives", {}).items()
        }
        for name, feature in self.features.items():
            self._points |= _corners(feature["area"], name)
        self._points |= _corners([0, 0, *self._size], "the table")

    def _names(self, features: list[Document]) -> list[str]:
        """By kind if that is enough, or else by its side of its like, or else by number."""
        names = []
        for feature in features:
            kind = feature["kind"]
            like = [_centre(other) for other in features if other["kind"] == kind]
            x, y = (sum(axis) / len(like) for axis in zip(*like, strict=True))
            sides = Counter(compass(at[0] - x, at[1] - y) for at in like)
            side = compass(_centre(feature)[0] - x, _centre(feature)[1] - y)
            if len(like) == 1:
                names.append(f"the {kind}")
            elif max(sides.values()) == 1:
                names.append(f"the {side} {kind}")
            else:
                names.append(f"{kind} {1 + sum(name.startswith(kind) for name in names)}")
        return names

    def labels(self) -> list[Document]:
        return [{"name": name.removeprefix("the "), "area": feature["area"]}
                for name, feature in self.features.items()]  # fmt: skip

    def locate(self, at: Point) -> str:
        """A point from its nearest landmark, and from the nearer edges as a check."""
        name, (x, y) = min(self._points.items(), key=lambda item: math.dist(item[1], at))
        legs = ((at[0] - x, "east", "west"), (at[1] - y, "north", "south"))
        offsets = [f"{tape(way)} {on if way > 0 else back}" for way, on, back in legs
                   if round(way * 4)]  # fmt: skip
        words = f"{' and '.join(offsets)} of {name}" if offsets else name
        return words if name.endswith("the table") else f"{words} ({self.from_edges(at)})"

    def from_edges(self, at: Point) -> str:
        across = min((at[0], "west"), (self._size[0] - at[0], "east"))
        up = min((at[1], "south"), (self._size[1] - at[1], "north"))
        return f"{tape(across[0])} from the {across[1]} edge, {tape(up[0])} from the {up[1]}"


def _centre(feature: Document) -> Point:
    west, south, east, north = feature["area"]
    return (west + east) / 2, (south + north) / 2
