"""The armies of a generated table: buying units to a budget, and finding each a place."""

from random import Random

import numpy as np

from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.generated_terrain import Ground, Point
from petrograd.envs.red_and_white.scenario.points import cost
from petrograd.envs.red_and_white.scenario.table_schema import Tables

_ODDS = {"infantry": 40, "cavalry": 22, "mg company": 7, "mortar": 6, "battery": 10, "tank": 5,
         "armoured car": 8}  # fmt: skip
_STANDS = {
    "infantry": {"hmg": 0.3, "light gun": 0.12, "observer": 0.12},
    "cavalry": {"tchanka": 0.5},
}
_MOBILITY = {"cavalry": k.HOOVES, "battery": k.WHEELS, "armoured car": k.WHEELS,
             "truck": k.WHEELS, "wagon": k.WHEELS, "tank": k.TRACKS}  # fmt: skip
_DRAFTS = 12  # armies drawn, of which the nearest to the budget is kept
_SPACING = 3.0


def recruit(
    rng: Random, side: str, budget: float, tables: Tables, on_time: bool = False
) -> list[Document]:
    """Land units worth about `budget`, at least two of them infantry that start on the table."""
    odds = [weight * rng.choice((0.3, 1, 1, 2)) for weight in _ODDS.values()]
    lateness = 0 if on_time else rng.choice((0, 0, 0.15, 0.3))
    drafts = []
    for _ in range(_DRAFTS):
        units = [_unit(rng, side, "infantry") for _ in range(2)]
        left = budget - cost(units, tables)
        while left > tables.points["infantry"] / 2 and len(units) < 18:
            units.append(_unit(rng, side, rng.choices(list(_ODDS), odds)[0]))
            if rng.random() < lateness:
                units[-1]["arrives"] = rng.randint(2, 4)
            left -= cost(units[-1:], tables)
        drafts.append(units)
    return min(drafts, key=lambda units: abs(cost(units, tables) - budget))


def _unit(rng: Random, side: str, kind: str) -> Document:
    unit: Document = {"type": kind}
    stands = [stand for stand, chance in _STANDS.get(kind, {}).items() if rng.random() < chance]
    if kind in _STANDS and rng.random() < 0.15:
        stands.append("cheka" if side == "red" else "priest")
    if stands:
        unit["attached"] = stands
    if quality := rng.choices(("raw", None, "elite"), (2, 6, 2) if kind in _STANDS else (1, 9, 1))[
        0
    ]:
        unit["quality"] = quality
    if kind == "battery":
        unit["guns"] = rng.choices(("light", "field", "medium", "heavy"), (2, 6, 2, 1))[0]
    flags = {"infantry": "grenades", "cavalry": "dismounted", "battery": "limbered"}
    if kind in flags and rng.random() < 0.2:
        unit[flags[kind]] = True
    if side == "white" and rng.random() < 0.08:
        unit["allied"] = True
    return unit


class Deployment:
    """Both armies, as they are put on the ground."""

    def __init__(self, ground: Ground) -> None:
        self.armies: dict[str, dict[str, Document]] = {side: {} for side in k.SIDES}
        self._rng = ground.rng
        self._going, self._cover = ground.cells()
        # Pieces stand on the centres of cells, which stay in their cells when the table is turned.
        self._x, self._y = np.indices(self._cover.shape) + 0.5
        self._free = np.ones(self._cover.shape, bool)
        if ground.railway:
            self._free &= abs(self._y - ground.railway) > 2  # trains need it

    def add(self, side: str, unit: Document) -> str:
        """Enlist a piece that already has its place, and return its name."""
        army = self.armies[side]
        number = 1 + sum(other["type"] == unit["type"] for other in army.values())
        name = f"{side} {unit['type']} {number}".title().replace("Mg", "MG")
        army[name] = unit
        if "at" in unit:
            self._free &= np.hypot(self._x - unit["at"][0], self._y - unit["at"][1]) >= _SPACING
        return name

    def place(self, side: str, unit: Document, near: Point, dug_in: bool = False) -> str:
        """Enlist a piece on the nearest cell that it can stand on, or on cover close by."""
        passable = self._going[_MOBILITY.get(unit["type"], k.FEET)] != k.IMPASSABLE
        gaps = np.hypot(self._x - near[0], self._y - near[1]) - 7 * dug_in * (self._cover > 0)
        cell = np.where(self._free & passable, gaps, np.inf).argmin()
        unit["at"] = [float(self._x.flat[cell]), float(self._y.flat[cell])]
        return self.add(side, unit)

    def add_leaders(self, side: str) -> None:
        troops = {
            name: unit
            for name, unit in self.armies[side].items()
            if unit["type"] in _STANDS and "at" in unit and "arrives" not in unit
        }
        count = min(len(troops), 1 + len(self.armies[side]) // 9)
        for name in self._rng.sample(list(troops), count):
            if self._rng.random() < 0.25:
                self.add(side, {"type": "leader", "attached_to": name})
            else:
                self.place(side, {"type": "leader"}, troops[name]["at"])
