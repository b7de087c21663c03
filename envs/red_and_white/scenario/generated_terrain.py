"""The ground of a generated table.

It is laid out with the attacker in the west and the defender in the east, and turned afterwards.
"""

from random import Random

import numpy as np

from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white.scenario.schema import Terrain
from petrograd.envs.red_and_white.scenario.terrain import write_landscape
from petrograd.envs.red_and_white.state import RULES

Point = tuple[float, float]
Area = tuple[int, int, int, int]

# Each kind of scattered feature: its weight, and its least and greatest side.
_SCATTER = {"woods": (4, 5, 12), "buildings": (4, 3, 8), "hill": (3, 6, 12), "water": (1, 3, 6)}
_CLEAR_EDGE = 4  # inches left open at each home edge, where reinforcements arrive


class Ground:
    def __init__(self, rng: Random, length: int, breadth: int) -> None:
        self.rng, self.length, self.breadth = rng, length, breadth
        self.terrain: list[Document] = []
        self.landmarks: list[tuple[str, Point]] = []  # where an objective could stand
        self.railway: int | None = None  # how far north one runs from home to home
        self.waterway: int | None = None  # likewise, a river for ships
        self._taken: list[Area] = []

    def add_area(self, kind: str, area: Area) -> None:
        self.terrain.append({"kind": kind, "area": list(area)})
        self._taken.append(area)

    def add_line(self, kind: str, *points: Point, **more: int) -> None:
        self.terrain.append({"kind": kind, "line": [list(point) for point in points], **more})

    def add_road(self, bend: int) -> Point:
        """A road from home to home. Returns its bend, which lies `bend` inches east."""
        middle = self.rng.randint(12, self.breadth - 12)
        west, east = (middle + self.rng.randint(-4, 4) for _ in range(2))
        self.add_line("road", (0, west), (bend, middle), (self.length, east))
        return bend, middle

    def add_crossing_line(self, kind: str) -> None:
        x = self.rng.randint(self.length // 3, self.length - 8)
        self.add_line(kind, (x, 0), (x, self.breadth))

    def add_railway(self) -> None:
        y = self.railway = self.rng.randint(11, self.breadth - 11)
        self.add_line("railway", (0, y), (self.length, y))
        self._taken.append((0, y - 1, self.length, y + 1))

    def add_river(self, x: int) -> None:
        """A river between the armies, with a bridge or two."""
        bends = [(x + self.rng.randint(-1, 1), self.breadth * n // 3) for n in range(4)]
        self.add_line("river", *bends, width=self.rng.randint(2, 3))
        self._taken.append((x - 3, 0, x + 3, self.breadth))
        _, y = self.add_road(x)
        self.landmarks.append(("Bridge", (x + 3, y)))
        if self.rng.random() < 0.6:
            other = (y + self.breadth // 2) % (self.breadth - 10) + 5
            self.add_line("road", (x - 8, other), (x + 8, other))

    def add_waterway(self) -> None:
        y = self.waterway = self.rng.choice((3, self.breadth - 3))
        self.add_line("river", (0, y), (self.length, y), width=6)
        self._taken.append((0, y - 3, self.length, y + 3))

    def add_coast(self) -> int:
        """The sea, behind the defender. Returns how far east its shipping lane runs."""
        self.add_area("water", (self.length - 6, 0, self.length, self.breadth))
        self.add_line("lane", (self.length - 5, 0), (self.length - 5, self.breadth))
        return self.length - 5

    def add_works(self, x: int, wired: bool) -> None:
        """A broken line of trenches or breastworks, with any wire just in front."""
        kind = self.rng.choice(("trench", "trench", "breastwork"))
        south = self.rng.randint(7, 10)
        while south + 5 <= self.breadth - 7:
            north = min(south + self.rng.randint(6, 16), self.breadth - 7)
            self.add_area(kind, (x, south, x + 2, north))
            self.landmarks.append((kind.title(), (x + 1, (south + north) // 2)))
            if wired:
                self.add_area("wire", (x - 3, south, x - 2, north))
            south = north + self.rng.randint(4, 8)

    def scatter(self, count: int) -> None:
        """Add up to `count` woods, villages, hills and ponds, where there is room."""
        weights = [weight for weight, _, _ in _SCATTER.values()]
        for kind in self.rng.choices(list(_SCATTER), weights, k=count):
            for _ in range(8):
                area = self._some_area(*_SCATTER[kind][1:])
                if not any(_touch(area, other) for other in self._taken):
                    self.add_area(kind, area)
                    self._mark(kind, area)
                    break

    def _some_area(self, least: int, most: int) -> Area:
        width, depth = self.rng.randint(least, most), self.rng.randint(least, most)
        west = self.rng.randint(_CLEAR_EDGE, self.length - _CLEAR_EDGE - width)
        south = self.rng.randint(0, self.breadth - depth)
        return west, south, west + width, south + depth

    def _mark(self, kind: str, area: Area) -> None:
        names = {"woods": "Wood", "buildings": "Village", "hill": "Hill"}
        if kind in names:
            centre = (area[0] + area[2]) / 2, (area[1] + area[3]) / 2
            self.landmarks.append((names[kind], centre))

    def cells(self) -> tuple[Array, Array]:
        """The going of each cell for each mobility, and its cover, as the rules see them."""
        r = np.zeros(1, RULES)[0]
        r.width, r.depth = self.length, self.breadth
        write_landscape(r, [Terrain(**feature) for feature in self.terrain])
        return r.going[:, : self.length, : self.breadth], r.cover[: self.length, : self.breadth]


def _touch(one: Area, other: Area) -> bool:
    """Whether two areas leave no 2" lane between them."""
    return all(one[n] < other[n + 2] + 2 and other[n] < one[n + 2] + 2 for n in (0, 1))
